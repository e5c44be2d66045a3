"""The installed wheel, as its users call it."""

import _thread
import copy
import random
import re
import threading
import time
from pathlib import Path
from xml.etree import ElementTree

import caravan
import chess
import pytest


def test_the_readme_runs(capsys):
    readme = (Path(__file__).parent.parent / "README.md").read_text()
    exec(re.search(r"```python\n(.*?)```", readme, re.S)[1], {})
    assert capsys.readouterr().out.splitlines()[-1].startswith("(16, ")


def test_chess_agrees_with_python_chess():
    rng = random.Random(1)
    ours, theirs = caravan.Board(), chess.Board()
    while not ours.is_game_over():
        assert {move.uci() for move in ours.legal_moves} == {m.uci() for m in theirs.legal_moves}
        move = rng.choice(ours.legal_moves)
        assert ours.san(move) == theirs.san(theirs.parse_uci(move.uci()))
        ours.push(move)
        theirs.push_uci(move.uci())
        assert (ours.turn, ours.is_check()) == (theirs.turn, theirs.is_check())
    assert ours.result() == theirs.result(claim_draw=True)
    assert caravan.Board.from_pgn(ours.pgn()).move_stack == ours.move_stack


def test_a_mate_is_found_played_and_taken_back():
    board = caravan.Board.from_pgn("1. f3 e5 2. g4")
    before, depths = copy.deepcopy(board), []
    analysis = board.analyse(depth=3, progress=lambda so_far: depths.append(so_far.depth))
    assert (analysis.lines[0].mate, analysis.lines[0].san, depths[0]) == (1, ["Qh4#"], 1)
    board.push(analysis.best_move)
    assert (board.outcome().winner, board.outcome().result()) == (caravan.BLACK, "0-1")
    assert board.analyse(depth=1).best_move is None
    assert (board.pop().uci(), board.fen()) == ("d8h4", before.fen())


def test_the_die_limits_the_moves():
    board = caravan.Board("oblong-dice")
    assert [line.roll for line in board.analyse(depth=1).lines] == [1, 2, 3, 4, 5, 6]
    board.roll = 1
    assert {move.uci() for move in board.legal_moves} == {"a3a4", "b3b4", "c3c4", "d3d4", "0000"}


def test_a_file_is_a_game(tmp_path):
    (tmp_path / "mine.ini").write_text("[mine:chess]\ncastling = false\n")
    assert caravan.Board(tmp_path / "mine.ini").fen().split()[2] == "-"


def test_a_notebook_gets_a_picture():
    assert ElementTree.fromstring(caravan.Board("jamal")._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: caravan.Board("no-such-game"), caravan.VariantError),
        (lambda: caravan.Variant.from_text("files=99"), caravan.VariantError),
        (lambda: caravan.Board("chess", "8/8 w"), caravan.FenError),
        (lambda: caravan.Board.from_pgn("1. e5"), caravan.PgnError),
        (lambda: caravan.Board().push("e5"), caravan.MoveError),
        (lambda: caravan.Board().push(caravan.Board("shogi").parse_uci("i3i4")), caravan.MoveError),
        (lambda: caravan.Board().push(7), TypeError),
        (lambda: caravan.Board().pop(), IndexError),
        (lambda: caravan.Board().analyse(time=-1), caravan.Error),
        (lambda: caravan.Board().analyse(multipv=0), caravan.Error),
        (lambda: caravan.Board().analyse(time=60, progress=lambda _: 1 / 0), ZeroDivisionError),
        (lambda: caravan.Analyser(level=21), caravan.Error),
        (lambda: caravan.Analyser(network=__file__), caravan.NetworkError),
        (lambda: caravan.Analyser().solve(caravan.Board()), caravan.EndingError),
    ],
)
def test_bad_input_is_an_exception(call, error):
    with pytest.raises(error):
        call()


def test_other_threads_run_during_a_search_and_ctrl_c_ends_it():
    searching, analyser = threading.Event(), caravan.Analyser()

    def interrupt():
        searching.wait()
        time.sleep(0.2)
        _thread.interrupt_main()

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        analyser.analyse(caravan.Board(), time=float("inf"), progress=lambda _: searching.set())
    assert analyser.analyse(caravan.Board(), depth=2).best_move is not None
