"""Shared by the tests that put Caravan in front of real hosts and independent judges."""

import os
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from xboard_rig import XBOARD, Player, XBoard, display

ROOT = Path(__file__).resolve().parent.parent


def binary() -> str:
    """The binary under test: $CARAVAN, or else the release build."""
    path = Path(os.environ.get("CARAVAN", ROOT / "target" / "release" / "caravan")).resolve()
    assert path.is_file(), f"{path} is missing: run `cargo build --release` first"
    return str(path)


@pytest.fixture(scope="session")
def caravan() -> str:
    return binary()


@pytest.fixture(scope="module")
def screen():
    with display() as name:
        yield name


@pytest.fixture
def seat(caravan, tmp_path):
    """A person who moves for both sides."""

    @contextmanager
    def start(variant, files, has_hands=False, by_hand=False, flags=()):
        command = [caravan, "gui", "--variant", variant, "--"]
        if by_hand:
            command = [XBOARD, "-fcp", caravan, "-variant", variant]
        command += ["-size", "49", "-depth", "1", "-tc", "60", *flags]
        with display() as screen, XBoard(command, screen, tmp_path) as xboard:
            player = Player(xboard, files, 49, has_hands)
            player.press("ctrl+e")
            xboard.expect("force")
            yield player
            assert not re.findall(r": (?:Illegal|Error|telluser).*", xboard.log())

    return start
