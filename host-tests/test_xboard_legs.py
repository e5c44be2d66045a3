"""Real XBoard in games whose moves do more than take one piece to one square."""

import re

import pytest
from conftest import ROOT
from test_xboard_families import assert_shows
from test_xboard_matches import MATCH, assert_played_properly
from xboard_rig import XBoard

LION = str(ROOT / "engine-tests" / "cases" / "lion-chess.txt")
TEN_RANKS = str(ROOT / "host-tests" / "ten_rank_lion.txt")


def test_a_lion(caravan, seat):
    with seat(LION, 8) as player:
        player.play("d1d3 b7b5 d3b4 a7a6")
        assert "C" in player.lift("b4")
        player.xboard.photograph("lion-first-leg")
        assert player.lift("b5").count("R") == 9
        player.xboard.photograph("lion-second-leg")
        assert player.put("a6") == "b4b5,b5a6"
        player.play("h7h6 a6b6 g7g6")
        assert player.move("b6", "c7", "b6") == "b6c7,c7b6"
        player.play("b8a6")
        # A second click ends the move on a cyan square.
        assert player.move("b6", "a6", "a6") == "b6a6"
        player.xboard.photograph("lion-end")
        moves = "d1d3 b7b5 d3b4 a7a6 b4a6xb5 h7h6 a6b6 g7g6 b6b6xc7 b8a6 b6a6"
        assert_shows(caravan, player, LION, moves)


def test_the_engines_lion_captures_on_the_way(caravan, seat):
    with seat(LION, 8) as player:
        opening = "b1c3 d8d6 c3d5 a7a6 e2e4 a6a5 a2a3"
        player.play(opening)
        player.press("ctrl+b")
        player.xboard.expect("move d6d5,")
        assert "move d5e4" in player.xboard.expect("move")[0]
        player.press("ctrl+e")
        assert_shows(caravan, player, LION, f"{opening} d6e4xd5")


def test_seirawan(caravan, seat):
    with seat("seirawan", 8, has_hands=True) as player:
        assert player.move("j7", "g1", "f3") == "g1f3e"
        assert player.move("_3", "b8", "c6") == "b8c6h"
        opening = "g1h3 a7a6 e2e3 a6a5 f1e2 a5a4"
        player.play(opening)
        assert player.move("j6", "h1", "e1") == "h1e1h"
        player.xboard.photograph("seirawan")
        assert_shows(caravan, player, "seirawan", f"g1f3e b8c6h {opening} h1e1h")


def test_makruk(caravan, seat):
    with seat("makruk", 8) as player:
        moves = "e3e4 a6a5 e4e5 a5a4"
        player.play(moves)
        assert player.move("e5", "d6") == "e5d6m"
        player.xboard.photograph("makruk")
        assert_shows(caravan, player, "makruk", f"{moves} e5d6m")


def started_from(folder, parent, fen):
    (folder / "own.ini").write_text(f"[own:{parent}]\nstartFen = {fen}\n")
    return str(folder / "own.ini")


def test_a_sittuyin_pawn_promotes_in_place_or_by_a_step(caravan, seat, tmp_path):
    game = started_from(tmp_path, "sittuyin", "1r5k/8/8/3P4/6p1/8/8/KR6[] w - - 0 1")
    with seat(game, 8) as player:
        assert player.move("d5", "d4", "d5") == "d5d4,d4d5f"
        assert player.move("g4", "h3") == "g4h3f"
        assert_shows(caravan, player, game, "d5d5f g4h3f")


def test_a_king_that_was_dropped_castles(caravan, seat, tmp_path):
    game = started_from(tmp_path, "placement", "7r/pppppppp/8/8/8/8/PPPPPPPP/7R[Kk] w - - 0 1")
    with seat(game, 8, has_hands=True) as player:
        assert player.move("j6", "e1") == "K@e1"
        assert player.move("_3", "e8") == "K@e8"
        assert player.move("e1", "h1", "g1") == "e1g1,h1f1"
        player.xboard.photograph("placement")
        assert_shows(caravan, player, game, "K@e1 K@e8 e1g1")


def test_janggi(caravan, seat):
    with seat("janggi", 9) as player:
        player.play("a4b4 e9d8 e2f3 i7h7")
        assert player.lift("b1").count("Y") == 2
        player.xboard.photograph("janggi")
        player.lift("f3")
        assert player.put("e2") == "f2e1"
        assert_shows(caravan, player, "janggi", "a4b4 e9d8 e2f3 i7h7 f3e2")


@pytest.mark.parametrize(
    ("variant", "files", "move"), [(LION, 8, "d1c3"), ("janggi", 9, "a4b4")], ids=["lion", "janggi"]
)
def test_a_click_on_the_opponents_clock_passes(seat, variant, files, move):
    with seat(variant, files) as player:
        player.play(move)
        player.press("ctrl+b")
        player.xboard.expect("move")
        player.click_blacks_clock()
        player.xboard.expect("usermove @@@@")
        player.xboard.expect("move")


def test_a_lion_on_ten_ranks(caravan, seat):
    with seat(TEN_RANKS, 10) as player:
        opening = "e2e4 d8d6 e4d5 c8c7"
        player.play(opening)
        player.lift("d5")
        player.xboard.photograph("ten-rank-lion")
        player.lift("d6")
        assert player.put("c7") == "d4d5,d5c6"
        assert_shows(caravan, player, TEN_RANKS, f"{opening} d5c7xd6")


@pytest.mark.parametrize(
    "variant",
    [LION, *"makruk asean seirawan cambodian sittuyin placement shouse janggi shatar".split()],
    ids=lambda variant: variant.rsplit("/")[-1],
)
def test_a_game_started_by_gui_is_played_to_its_end(caravan, screen, tmp_path, variant):
    with XBoard([caravan, "gui", "--variant", variant, "--", *MATCH], screen, tmp_path) as xboard:
        assert_played_properly(xboard)


def test_the_duck_is_said_to_be_beyond_xboard(caravan, screen, tmp_path):
    with XBoard([caravan, "gui", "--variant", "duck", "--"], screen, tmp_path) as xboard:
        assert re.search("cannot move the duck", xboard.expect("telluser")[0])
        xboard.wait(xboard.windows)
        xboard.photograph("duck")
