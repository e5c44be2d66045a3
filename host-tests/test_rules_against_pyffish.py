"""Holds Caravan's rules against Fairy-Stockfish's in the games that Caravan has as Diagrams.

A call to pyffish takes milliseconds. So Caravan plays each random game, pyffish replays all its
moves, and whole move lists are compared at a sample of positions.
$RULES_GAMES raises the number of games, and $RULES_STRIDE=1 compares every position.
"""

import os
import random
import re

import pyffish
import pytest
from judges import DRAW, peer_result, playing

GAMES = """standard capablanca gothic embassy janus chancellor modern losalamos shatranj courier
amazon almost knightmate hoppelpoppel newzealand gustav3""".split()
WITHOUT_CASTLING = {"losalamos", "shatranj", "courier"}
GAMES_EACH = int(os.environ.get("RULES_GAMES", 4))
STRIDE = int(os.environ.get("RULES_STRIDE", 6))

# cutechess gives Courier Chess the 70 moves of shatranj, and Fairy-Stockfish gives it 50.
pyffish.load_variant_config("[courier70:courier]\nnMoveRule = 70\n")
PEER_NAMES = {"standard": "chess", "courier": "courier70"}


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def peer(game):
    return PEER_NAMES.get(game, game)


@pytest.fixture
def ours(caravan, game):
    with playing(caravan, game) as ours:
        yield ours


def squares(fen):
    """The board as a dictionary from (file, rank) to a letter, or to `.` if empty."""
    rows = re.sub(r"\d+", lambda run: "." * int(run[0]), fen.split()[0]).split("/")
    return {(f, r): x for r, row in enumerate(reversed(rows), 1) for f, x in enumerate(row)}


def edited(fen, change):
    """The FEN with `change(square, letter)` on each square that exists."""
    rows = {}
    for square, letter in squares(fen).items():
        letter = letter if letter == "*" else change(square, letter)
        rows[square[1]] = rows.get(square[1], "") + letter
    board = "/".join(reversed(rows.values()))
    return " ".join([re.sub(r"\.+", lambda run: str(len(run[0])), board), *fen.split()[1:]])


def keeping(fen, letters):
    return edited(fen, lambda _, letter: letter if letter.upper() in letters else ".")


def ends(move):
    return [(ord(file) - ord("a"), int(rank)) for file, rank in re.findall(r"([a-z])(\d+)", move)]


def special_kind(board, move):
    origin, target = ends(move)
    piece, files = board[origin].upper(), abs(target[0] - origin[0])
    if move[-1].isalpha():
        return "promotion"
    if piece == "K" and files > 1 and origin[1] == target[1]:
        return "castling"
    if piece == "P" and files and board[target] == ".":
        return "en passant"
    return None


def assert_same_position(ours, peer, start, moves):
    """Returns Caravan's result."""
    fen, legal, result = ours.look(start, moves)
    where = f"{start} moves {' '.join(moves)}"
    their_fen = pyffish.get_fen(peer, start, moves)
    # Programs differ on naming an en passant square that no pawn can use.
    fields = [text.split()[:3] + text.split()[4:] for text in (fen, their_fen)]
    assert fields[0] == fields[1], where
    their_legal = sorted(pyffish.legal_moves(peer, start, moves))
    their_result = peer_result(peer, start, moves, bool(their_legal))
    if result and "baring" in result:
        # pyffish lists no moves once a king is bare. It lets the bare king make one more move
        # even if that cannot save it, and plays on with two bare kings.
        if their_result is None and result.startswith(DRAW):
            assert sum(letter.isalpha() for letter in squares(fen).values()) == 2, where
        elif their_result is None:
            for reply in their_legal:
                assert peer_result(peer, start, [*moves, reply], False) == result.split()[0], where
        else:
            assert result.split()[0] == their_result, where
        return result
    assert legal == their_legal, where
    if result and "insufficient" in result:
        assert all(pyffish.has_insufficient_material(peer, start, moves)), where
    else:
        assert (result and result.split()[0]) == their_result, where
    return result


def play_and_compare(ours, peer, start, seed):
    """Plays a random game to its end. Returns the kinds of special move that came up."""
    rng, moves, seen = random.Random(seed), [], set()
    while True:
        fen, legal, result = ours.look(start, moves)
        if result:
            break
        board = squares(fen)
        special = {move: kind for move in legal if (kind := special_kind(board, move))}
        if len(moves) % STRIDE == seed % STRIDE or not seen.issuperset(special.values()):
            assert legal == sorted(pyffish.legal_moves(peer, start, moves)), (fen, moves)
        seen.update(special.values())
        captures = [move for move in legal if board[ends(move)[1]] != "."]
        moves.append(rng.choice(rng.choice([legal, list(special) or captures or legal])))
    assert assert_same_position(ours, peer, start, moves[:-1]) is None
    assert_same_position(ours, peer, start, moves)
    return seen


def test_random_games_have_the_same_moves_and_endings(ours, peer):
    start, seen = pyffish.start_fen(peer), set()
    assert ours.look(None)[0] == start
    for seed in range(GAMES_EACH):
        # Kings and pawns alone come to promotions soon.
        array = keeping(start, "KP").replace("KQkq", "-") if seed % 2 else start
        seen |= play_and_compare(ours, peer, array, seed)
    assert "promotion" in seen


def test_each_side_castles_the_same_way(ours, game, peer):
    bare = keeping(pyffish.start_fen(peer), "KRP")
    castlings = 0
    for start in (bare, bare.replace(" w ", " b ")):
        legal = ours.look(start)[1]
        assert legal == sorted(pyffish.legal_moves(peer, start, []))
        for move in legal:
            if special_kind(squares(start), move) == "castling":
                assert ours.look(start, [move])[0] == pyffish.get_fen(peer, start, [move])
                castlings += 1
    assert castlings == (0 if game in WITHOUT_CASTLING else 4)


def test_a_double_step_can_be_taken_in_passing(ours, game, peer):
    array = pyffish.start_fen(peer)
    start = edited(array, lambda square, letter: "p" if square == (3, 4) else letter)
    if game in WITHOUT_CASTLING:
        assert "c2c4" not in ours.look(start)[1]
    else:
        assert_same_position(ours, peer, start, ["c2c4", "d4c3"])


def test_repetition_and_the_move_count_draw_at_the_same_move(ours, game, peer):
    start = keeping(pyffish.start_fen(peer), "KP").replace("KQkq", "-")
    there = []
    for _ in range(2):
        fen, legal, _ = ours.look(start, there)
        there.append(next(move for move in legal if squares(fen)[ends(move)[0]] in "Kk"))
    back = ["".join(reversed(re.findall(r"[a-z]\d+", move))) for move in there]
    moves = (there + back) * 2
    assert assert_same_position(ours, peer, start, moves[:-1]) is None
    assert "repetition" in assert_same_position(ours, peer, start, moves)

    plies = 140 if game in ("shatranj", "courier") else 100
    late = start.replace(" 0 1", f" {plies - 2} 90")
    assert assert_same_position(ours, peer, late, there[:1]) is None
    assert "move-count" in assert_same_position(ours, peer, late, there)


@pytest.mark.parametrize(
    ("game", "fen", "move", "result"),
    [
        ("standard", "k7/8/1K6/8/8/8/8/7R", "h1h8", "1-0 {White mates}"),
        ("standard", "k7/8/1K6/8/8/8/8/2Q5", "c1c7", "1/2-1/2 {Draw by stalemate}"),
        ("standard", "k7/8/8/8/8/8/p7/KN6", "a1a2", "1/2-1/2 {Draw by insufficient"),
        ("knightmate", "k7/8/1M6/3K4/8/8/8/8", "b6b7", "1-0 {White mates}"),
        ("gustav3", "k9/*8*/*1K6*/*8*/*8*/*8*/*8*/3R6", "c6c7", "1/2-1/2 {Draw by stalemate}"),
        ("shatranj", "k7/p7/P1K5/8/8/8/8/8", "c6c7", "1-0 {White wins by stalemate}"),
        ("shatranj", "k7/8/8/7p/8/8/8/K6R", "h1h5", "1-0 {White wins by baring"),
        ("shatranj", "k7/p7/8/8/8/8/8/R6K", "a1a7", None),
        ("shatranj", "k7/p7/8/8/8/8/8/R6K", "a1a7 a8a7", "1/2-1/2 {Draw by baring"),
        ("shatranj", "k7/p7/8/8/8/8/8/R6K", "a1a7 a8b8", "1-0 {White wins by baring"),
        ("courier", "k11/p11/P1K9/12/12/12/12/12", "c6c7", "1-0 {White wins by stalemate}"),
        ("courier", "k11/12/12/7p4/12/12/12/K6R4", "h1h5", "1-0 {White wins by baring"),
    ],
)
def test_rare_endings(ours, peer, fen, move, result):
    found = assert_same_position(ours, peer, f"{fen} w - - 0 1", move.split())
    assert found.startswith(result) if result else found is None
