"""Runs real XBoard on a display of its own, and works its mouse and keyboard."""

import os
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

# Only a hang takes this long, however busy the machine.
PATIENCE = 120
XBOARD = shutil.which("xboard") or "/usr/games/xboard"
PLAIN = (
    "-xanimate -animateDragging false -xponder -popupExitMessage false -saveSettingsOnExit false"
    " -soundProgram true -autoDisplayTags false -matchPause 10 -debug -nameOfDebugFile log"
).split() + ["-startupMessage", ""]


@contextmanager
def display() -> Iterator[str]:
    """Starts Xvfb and gives its name."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-noreset"]
    with subprocess.Popen(
        [*command, "-nolisten", "tcp"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


class XBoard:
    """One run of XBoard, with `folder` for its home, its log and its saved games."""

    def __init__(self, command: list[str], display: str, folder: Path) -> None:
        self.folder = folder
        self.env = {**os.environ, "DISPLAY": display, "HOME": str(folder), "NO_AT_BRIDGE": "1"}
        self.env["TMPDIR"] = str(folder)
        self.heard = 0
        self.process = subprocess.Popen(
            [*command, *PLAIN, "-saveGameFile", "games.pgn"],
            cwd=folder,
            env=self.env,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def __enter__(self) -> "XBoard":
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def log(self) -> str:
        path = self.folder / "log"
        text = path.read_text(errors="replace") if path.exists() else ""
        # XBoard logs the word and the move apart.
        return re.sub(r"usermove \d+ >\w+ ?: ", "usermove ", text)

    def games(self) -> str:
        """The games of a match, once it has ended."""
        self.wait(lambda: self.process.poll() is not None)
        return (self.folder / "games.pgn").read_text()

    def copied_game(self) -> str:
        """The game as XBoard saves it. Edit > Copy Game writes a file without asking its name."""
        path = self.folder / f".xboard{self.process.pid:05}c.pgn"

        def copy() -> str:
            for window in self.windows():
                self.xdotool("windowfocus", window, "key", "ctrl+c", "sleep", 0.2)
            return path.read_text() if path.exists() else ""

        deadline = time.monotonic() + PATIENCE
        while not re.search(r"\s(\*|1-0|0-1|1/2-1/2)\s+$", text := copy()):
            assert time.monotonic() < deadline, self.log()[-3000:]
        return text

    def photograph(self, name: str) -> None:
        """Saves the window in the folder $SCREENSHOTS, if that is set."""
        if folder := os.environ.get("SCREENSHOTS"):
            command = ["import", "-window", self.windows()[0], f"{folder}/{name}.png"]
            subprocess.run(command, env=self.env, check=True)

    def windows(self) -> list[str]:
        return self.xdotool("search", "--onlyvisible", "--name", "^xboard: ").split()

    def wait(self, is_done: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            assert time.monotonic() < deadline, self.log()[-3000:]
            time.sleep(0.02)

    def expect(self, pattern: str) -> re.Match[str]:
        """The next line to or from the first engine that starts with `pattern`."""
        line = re.compile(rf"[<>]first : (?:{pattern}).*\n")
        self.wait(lambda: line.search(self.log(), self.heard))
        found = line.search(self.log(), self.heard)
        assert found
        self.heard = found.end()
        return found

    def xdotool(self, *words: object) -> str:
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout


class Player:
    """A person at XBoard's board, who has White at the bottom and counts ranks from 1."""

    def __init__(self, xboard: XBoard, files: int, size: int, has_hands: bool = False) -> None:
        self.xboard = xboard
        # Each hand takes two files beside the board.
        self.margin = 2 if has_hands else 0
        self.files = files + 2 * self.margin
        # XBoard scales the board to the width of eight squares of `-size`.
        self.pitch = int((size + 1) * 8 / self.files + 0.5)
        xboard.expect("pong")
        xboard.wait(xboard.windows)
        self.window = xboard.windows()[0]
        # With no window manager, popups open in the top left corner.
        xboard.xdotool("windowmove", self.window, 600, 0)
        xboard.wait(self.has_settled)

    def height(self) -> int:
        return int(self.xboard.xdotool("getwindowgeometry", self.window).split("x")[-1])

    def has_settled(self) -> bool:
        before = self.height()
        time.sleep(0.3)
        return self.height() == before

    def point(self, square: str) -> tuple[object, ...]:
        x = (ord(square[0]) - ord("a") + self.margin + 0.5) * self.pitch
        y = self.height() - (int(square[1:]) - 0.5) * self.pitch
        return ("mousemove", "--window", self.window, int(x), int(y))

    def lift(self, square: str) -> str:
        """Clicks a piece, and gives the engine's marks."""
        self.xboard.xdotool(*self.point(square), "click", 1)
        return self.xboard.expect(r"highlight (\S+)")[1]

    def move(self, *squares: str) -> str:
        """Clicks each square, and gives the move that the engine was sent."""
        for square in squares[:-1]:
            self.lift(square)
        return self.put(squares[-1])

    def put(self, square: str) -> str:
        self.xboard.xdotool(*self.point(square), "click", 1)
        return self.xboard.expect(r"usermove (\S+)")[1]

    def promote(self, origin: str, target: str, declines: bool = False) -> str:
        """In shogi, presses on the target, and pulls back to keep the piece as it is."""
        self.lift(origin)
        self.xboard.xdotool(*self.point(target), "mousedown", 1)
        self.xboard.expect("put")
        self.xboard.xdotool("mousemove_relative", 0, 30 * declines, "sleep", 0.3, "mouseup", 1)
        return self.xboard.expect(r"usermove (\S+)")[1]

    def play(self, moves: str) -> None:
        for move in moves.split():
            self.move(*re.findall(r"[a-p]\d+", move))

    def underpromote(self, origin: str, target: str) -> str:
        """Presses on the target and pulls back, which goes through the choices."""
        self.lift(origin)
        self.xboard.xdotool(*self.point(target), "mousedown", 1)
        self.xboard.expect("put")
        self.xboard.expect("choice")
        self.xboard.xdotool("mousemove_relative", 0, 30, "sleep", 0.3, "mouseup", 1)
        return self.xboard.expect(r"usermove (\S+)")[1]

    def click_blacks_clock(self) -> None:
        x = self.files * self.pitch * 3 // 4
        self.xboard.xdotool("mousemove", "--window", self.window, x, 38, "click", 1)

    def press(self, keys: str) -> None:
        self.xboard.xdotool(*self.point("a1"), "windowfocus", self.window, "key", keys)

    def board(self) -> str:
        """What XBoard shows, which it tells the engine on leaving Edit Position."""
        self.press("ctrl+shift+e")
        self.press("ctrl+e")
        return self.xboard.expect(r"setboard (\S+)")[1]
