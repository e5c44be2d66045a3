"""XBoard plays against the Windows program under Wine, from the manual's engine-list lines."""

import os
import re

import pytest
from conftest import ROOT
from test_xboard_matches import MATCH, assert_played_properly
from xboard_rig import XBOARD, XBoard

PROGRAM = os.environ.get("CARAVAN_WINDOWS")
MANUAL = (ROOT / "docs" / "installing.md").read_text()
pytestmark = pytest.mark.skipif(not PROGRAM, reason="scripts/test_windows.sh runs this")


@pytest.mark.parametrize("game", ["modern-kamil", "jamal", "camelopard", "oblong"])
def test_a_headline_game_is_played_to_its_end(screen, tmp_path, game):
    line = re.search(
        rf'^"caravan.exe(.*?)" -fd ".*?" -fn ".*?" (-variant {game}( .*)?)$', MANUAL, re.M
    )
    engine = f"wine {PROGRAM}{line[1]}"
    command = [XBOARD, "-fcp", engine, "-scp", engine, *line[2].split(), *MATCH]
    with XBoard(command, screen, tmp_path) as xboard:
        assert_played_properly(xboard)
