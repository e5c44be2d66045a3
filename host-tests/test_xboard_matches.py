"""Real XBoard plays Caravan against itself, to the end of each game."""

import re

import pytest
from conftest import ROOT
from xboard_rig import XBOARD, XBoard

MATCH = "-matchGames 1 -depth 2 -tc 10 -inc 1 -noGUI".split()
PROPER_END = re.compile(
    r"(White|Black) (mates|wins by [\w ]+)|Draw by [\w -]+|Draw claim: .*|Draw agreed"
    r"|Xboard adjudication: (Checkmate|Stalemate|Bare king|Insufficient mating material)"
    r"|Xboard adjudication: (King destroyed|3rd check)"
)


def assert_played_properly(xboard, proper_end=PROPER_END):
    pgn, log = xboard.games(), xboard.log()
    end = re.search(r"\{([^{}]*)\} (1-0|0-1|1/2-1/2)\s*$", pgn)
    assert end and proper_end.fullmatch(end[1]), pgn[-500:]
    assert not re.findall(r": (?:Illegal|Error|tellusererror|telluser .* needs ).*", log)
    # XBoard's record has a pass only where an engine made one.
    moves = re.sub(r"\{[^}]*\}", "", pgn)
    assert moves.count("--") == log.count(": move @@@@")
    # On the smallest boards so shallow a search can be mated on the third move.
    assert log.count(": move ") >= 5


@pytest.mark.parametrize(
    "variant",
    [
        "modern-kamil",
        "jamal",
        "camelopard",
        "oblong",
        "capablanca",
        "courier",
        str(ROOT / "examples" / "sixteen.txt"),
        str(ROOT / "examples" / "cannons.txt"),
    ],
    ids=lambda variant: variant.rsplit("/")[-1],
)
def test_a_game_started_by_gui_is_played_to_its_end(caravan, screen, tmp_path, variant):
    with XBoard([caravan, "gui", "--variant", variant, "--", *MATCH], screen, tmp_path) as xboard:
        assert_played_properly(xboard)


def test_a_dice_game_started_by_gui_is_played_out(caravan, screen, tmp_path):
    # The rolls differ in every run, and some games outlast the 500 moves that XBoard can hold.
    flags = [*MATCH, "-adjudicateDrawMoves", "400"]
    command = [caravan, "gui", "--variant", "oblong-dice", "--", *flags]
    with XBoard(command, screen, tmp_path) as xboard:
        assert_played_properly(xboard, re.compile(f"{PROPER_END.pattern}|.*: long game"))


@pytest.mark.parametrize("variant", ["modern-kamil", "camelopard", "newzealand", "gustav3"])
def test_xboards_own_checks_agree_where_no_flag_is_asked_for(caravan, screen, tmp_path, variant):
    command = [XBOARD, "-fcp", caravan, "-scp", caravan, "-variant", variant, *MATCH]
    with XBoard(command, screen, tmp_path) as xboard:
        assert_played_properly(xboard)


@pytest.mark.parametrize(
    "changes",
    [
        "queen:Q:gQK:queen: knight:N:lhNW:knight: bishop:B:fhCbW:bishop:",
        "queen:Q:[F?R]:queen: knight:N:DXNYF:knight: bishop:B:zB:bishop:",
        "queen:Q:oR:queen: knight:N:mRcpR:knight: bishop:B:nHnAjD:bishop:",
        "shuffle=QNB king:K:K:king:",
    ],
)
def test_xboard_can_judge_a_loaded_game(caravan, screen, tmp_path, changes):
    (tmp_path / "own.txt").write_text("\n".join(["parent=chess", *changes.split()]))
    engine = f"{caravan} --variant own.txt"
    command = [XBOARD, "-fcp", engine, "-scp", engine, "-variant", "own", *MATCH]
    with XBoard(command, screen, tmp_path) as xboard:
        assert_played_properly(xboard)


@pytest.mark.parametrize(
    ("variant", "flag"), [("oblong", "-rankOffset 1"), ("jamal", "-testLegality false")]
)
def test_a_missing_flag_is_named(caravan, screen, tmp_path, variant, flag):
    with XBoard([XBOARD, "-fcp", caravan, "-variant", variant], screen, tmp_path) as xboard:
        assert flag in xboard.expect("telluser")[0]
        xboard.wait(lambda: xboard.xdotool("search", "--name", "^Note$"))
