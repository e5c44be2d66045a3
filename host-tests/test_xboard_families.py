"""Real XBoard in games with hands, turned pieces, shuffled arrays and other goals."""

import json
import re
import subprocess

import pytest
from test_xboard_matches import MATCH, assert_played_properly
from xboard_rig import XBOARD, XBoard


def assert_shows(caravan, player, variant, moves, *flags):
    """XBoard's board and hands are Caravan's after these moves, and the engine plays on."""
    command = [caravan, "analyse", "--variant", variant, *flags, "--depth", "1", "--json"]
    fen = json.loads(subprocess.check_output([*command, "--moves", *moves.split()]))["fen"]

    def parts(text):
        board, _, hands = text.partition("[")
        if variant == "xiangqi":
            board = board.translate(str.maketrans("HEhe", "NBnb"))
        return board, sorted(hands.strip("-]"))

    assert parts(player.board()) == parts(fen.split()[0])
    player.press("ctrl+w" if " w " in fen else "ctrl+b")
    player.xboard.expect("move")


@pytest.mark.parametrize("by_hand", [False, True])
def test_crazyhouse(caravan, seat, by_hand):
    with seat("crazyhouse", 8, has_hands=True, by_hand=by_hand) as player:
        opening = "e2e4 d7d5 e4d5 g8f6 g1f3 f6d5 f1c4 b7b6 e1g1 c8b7 c4d5 b7d5"
        player.play(opening)
        assert player.lift("j1").startswith("8/1Y1Y4/Y1YYYYYY/")
        player.xboard.photograph(f"crazyhouse-{by_hand}")
        assert player.put("b7") == "P@b7"
        assert player.move("_6", "g4") == "B@g4"
        assert player.move("b7", "a8") == "b7a8q"
        player.play("d5a8")
        assert_shows(caravan, player, "crazyhouse", f"{opening} P@b7 B@g4 b7a8q d5a8")


@pytest.mark.parametrize("by_hand", [False, True])
def test_shogi(caravan, seat, by_hand):
    with seat("shogi", 9, has_hands=True, by_hand=by_hand) as player:
        player.play("c3c4 g7g6")
        assert player.promote("b2", "h8") == "b2h8+"
        player.play("g9h8")
        player.lift("k3")
        player.xboard.photograph(f"shogi-{by_hand}")
        assert player.put("e5") == "B@e5"
        assert player.move("_7", "d5") == "B@d5"
        assert player.promote("e5", "c7", declines=True).rstrip("=") == "e5c7"
        assert_shows(caravan, player, "shogi", "c3c4 g7g6 b2h8+ g9h8 B@e5 B@d5 e5c7")


def test_xiangqi(caravan, seat):
    with seat("xiangqi", 9) as player:
        moves = "h3e3 h10g8 e3e7 g8e7 c1e3 f10e9 e4e5 a7a6 e5e6 a6a5"
        player.play(moves)
        player.lift("e6")
        player.xboard.photograph("xiangqi")
        assert player.put("d6") == "e5d5"
        assert_shows(caravan, player, "xiangqi", f"{moves} e6d6")


def test_chess960(caravan, seat):
    with seat("fischerandom", 8, flags=["-defaultFrcPosition", "0"]) as player:
        fen = re.findall(r"setboard (.*)", player.xboard.log())[-1]
        assert fen.startswith("bbqnnrkr/")
        moves = "d1c3 d8c6 e1f3 e8f6 d2d3 d7d6 c1d2 c8d7"
        player.play(moves)
        assert player.move("g1", "f1") == "O-O-O"
        player.xboard.photograph("chess960")
        assert_shows(caravan, player, "fischerandom", f"{moves} O-O-O", "--fen", fen)


def test_a_shogi_that_xboard_does_not_know(caravan, seat):
    with seat("minishogi", 5, has_hands=True) as player:
        player.play("a2a3 e4e3 a3a4 e3e2")
        assert player.move("a4", "a5") == "a4a5+"
        assert player.move("e2", "e1") == "e2e1+"
        assert "Y" in player.lift("g3")
        player.xboard.photograph("minishogi")
        assert player.put("c3") == "R@c3"
        assert_shows(caravan, player, "minishogi", "a2a3 e4e3 a3a4 e3e2 a4a5+ e2e1+ R@c3")


@pytest.mark.parametrize(
    "variant",
    """
    crazyhouse shogi xiangqi fischerandom atomic giveaway 3check spartan berolina
    minishogi kyotoshogi capahouse pocketknight antichess horde minixiangqi
    """.split(),
)
def test_a_game_started_by_gui_is_played_to_its_end(caravan, screen, tmp_path, variant):
    with XBoard([caravan, "gui", "--variant", variant, "--", *MATCH], screen, tmp_path) as xboard:
        assert_played_properly(xboard)


@pytest.mark.parametrize("variant", ["crazyhouse", "shogi"])
def test_xboards_own_rules_agree(caravan, screen, tmp_path, variant):
    command = [XBOARD, "-fcp", caravan, "-scp", caravan, "-variant", variant, *MATCH]
    with XBoard(command, screen, tmp_path) as xboard:
        assert_played_properly(xboard)
