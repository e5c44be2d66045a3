"""A game goes from Caravan to real XBoard, is saved there, and comes back with the same moves."""

import re
import subprocess

import pytest
from conftest import ROOT
from xboard_rig import XBoard

LION = str(ROOT / "engine-tests" / "cases" / "lion-chess.txt")
RACE = " ".join(f"a{rank} d{17 - rank}" for rank in range(4, 14))
# The headline games have castling, en passant and promotion, as far as their rules do.
GAMES = {
    "chess": "e4 Nf6 e5 d5 exd6 e6 dxc7 Be7 cxb8=N O-O",
    "courier": "b3 b6",
    "modern-kamil": "h3h5 a8a7 h5h6 g8g6 h6g7 a7a6 g2i4 a6a5 h2g4 b8b7 O-O i8i7 g7h8c",
    "jamal": "f3f5 b8b7 f5f6 e8e6 f6e7 b7b6 g2e4 b6b5 h2g4 c8c7 e7d8 f9e8 O-O i8i7 d8c9c",
    "camelopard": "a6 g12e10 a7 b7 axb8 l8 Zg2 l7 Gf2 k8 Aj2 k7 Lk3 j8 O-O j7 b9 h8 b10 h7"
    " b11 g8 bxa12=T",
    "oblong": f"{RACE} axb14 dxc3 bxa15 Nd13 axb16=G Kxb16 d4",
    "seirawan": "g1f3e b8c6h g1h3 a7a6 e2e3 a6a5 f1e2 a5a4 h1e1h",
    "makruk": "e3e4 a6a5 e4e5 a5a4 e5d6m",
    "janggi": "a4b4 e9d8 e2f3 i7h7 0000 a7b7",
    LION: "d1d3 b7b5 d3b4 a7a6 b4a6xb5 h7h6 a6b6 g7g6 b6b6xc7 h6h5 b6b6 h5h4 b6a5",
}


def play(caravan, flags, lines):
    command = [caravan, "play", "--side", "both", *map(str, flags)]
    said = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
    assert (said.returncode, said.stderr) == (0, "") and "Error" not in said.stdout, said.stdout
    return said.stdout


def moves_and_rolls(caravan, path, *flags):
    shown = play(caravan, ["--load", path, *flags], ["pgn"])
    movetext = re.findall(r'"\]\n\n(.*?(?:\*|1-0|0-1|1/2-1/2))\n', shown, re.DOTALL)[0]
    return re.sub(r"\{(?!roll)[^}]*\}|\d+\.+", "", movetext).split()


def saved_by_xboard(caravan, screen, path, *flags):
    with XBoard([caravan, "gui", "--load", str(path), *flags, "--"], screen, path.parent) as xboard:
        xboard.wait(lambda: "LoadGame(): on exit" in xboard.log())
        theirs = path.parent / "theirs.pgn"
        theirs.write_text(xboard.copied_game())
        assert not re.findall(r": (?:Illegal|Error|tellusererror).*", xboard.log())
    return theirs


def assert_comes_back(caravan, screen, path, *flags):
    theirs = saved_by_xboard(caravan, screen, path, *flags)
    expected = moves_and_rolls(caravan, path, *flags)
    assert moves_and_rolls(caravan, theirs, *flags) == expected, theirs.read_text()


@pytest.mark.parametrize("variant", GAMES, ids=lambda variant: variant.rsplit("/")[-1])
def test_a_game_comes_back_with_the_same_moves(caravan, screen, tmp_path, variant):
    ours, moves = tmp_path / "ours.pgn", GAMES[variant].split()
    play(caravan, ["--variant", variant, "--pgn", ours], moves)
    flags = ["--variant", variant] if variant == LION else []
    assert len(moves_and_rolls(caravan, ours, *flags)) == len(moves) + 1
    assert_comes_back(caravan, screen, ours, *flags)


def test_a_dice_game_comes_back_with_its_passes_and_rolls(caravan, screen, tmp_path):
    start, ours = tmp_path / "start.pgn", tmp_path / "ours.pgn"
    race = " ".join(f"{move} {{roll 1}}" for move in RACE.split())
    start.write_text(
        f'[Variant "oblong-dice"]\n\n-- {{roll 5}} -- {{roll 6}} {race} axb14 {{roll 1}}'
        " Nd13 {roll 3} -- {roll 2} Kc15 {roll 6} bxa15 {roll 1} -- {roll 4} axb16=G {roll 1} 1-0"
    )
    play(caravan, ["--load", start, "--pgn", ours], [])
    assert {"--", "{roll", "axb16=G"} <= set(moves_and_rolls(caravan, ours))
    assert_comes_back(caravan, screen, ours)
