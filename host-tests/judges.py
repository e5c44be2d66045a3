"""Caravan's and pyffish's views of a position, in the same terms."""

import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO

import pyffish

DRAW = "1/2-1/2"


class Caravan:
    """Caravan's view of positions, asked for over UCI."""

    def __init__(self, commands: IO[str], answers: IO[str]) -> None:
        self.commands, self.answers = commands, answers

    def ask(self, command: str, last: str) -> str:
        """What it says before a line that begins with `last`."""
        print(command, file=self.commands, flush=True)
        said = ""
        for line in self.answers:
            if line.startswith(last):
                return said
            said += line
        raise AssertionError(f"Caravan ended after: {command}")

    def look(self, fen: str | None, moves: Sequence[str] = ()) -> tuple[str, list[str], str | None]:
        """The FEN, the legal moves, and the result with its reason if the game is over."""
        start = f"fen {fen}" if fen else "startpos"
        said = self.ask(f"position {start} moves {' '.join(moves)}\ngo perft 1", "Nodes searched")
        assert "error" not in said and "warning" not in said, said
        result = re.search(r"^info string result (.*)", said, re.M)
        return (
            re.findall(r"^info string fen (.*)", said, re.M)[-1],
            sorted(re.findall(r"^(\S+): 1$", said, re.M)),
            result[1] if result else None,
        )


@contextmanager
def playing(caravan: str, variant: str) -> Iterator[Caravan]:
    pipe = subprocess.PIPE
    command = [caravan, "--variant", variant]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout
        ours = Caravan(process.stdin, process.stdout)
        ours.ask("uci\ndebug on\nisready", "readyok")
        yield ours


def peer_result(
    peer: str, start: str, moves: list[str], can_move: bool, is_960: bool = False
) -> str | None:
    """The result by pyffish, apart from the draws for want of material."""
    if can_move:
        is_over, score = pyffish.is_optional_game_end(peer, start, moves, is_960)
    else:
        is_over, score = True, pyffish.game_result(peer, start, moves, is_960)
    if not is_over:
        return None
    white_to_move = (start.split()[1:2] != ["b"]) == (len(moves) % 2 == 0)
    return DRAW if score == 0 else "1-0" if (score > 0) == white_to_move else "0-1"
