"""The rules and a strong engine for any chess variant."""

from collections.abc import Callable
from os import PathLike
from typing import Final, final

__all__ = [
    "BLACK",
    "WHITE",
    "Analyser",
    "Analysis",
    "Board",
    "Ending",
    "EndingError",
    "Error",
    "FenError",
    "Move",
    "MoveError",
    "NetworkError",
    "Outcome",
    "PgnError",
    "Solution",
    "Variant",
    "VariantError",
    "Variation",
    "variants",
]

WHITE: Final = True
BLACK: Final = False

class Error(ValueError): ...
class VariantError(Error): ...
class FenError(Error): ...
class PgnError(Error): ...
class MoveError(Error): ...
class NetworkError(Error): ...
class EndingError(Error): ...

def variants() -> list[str]:
    """The built-in games' names, the headline ones first."""

@final
class Variant:
    """A game's rules: a built-in name, a definition's path, or `FILE.ini:NAME`."""

    def __new__(cls, name_or_path: str | PathLike[str]) -> Variant: ...
    @staticmethod
    def from_text(definition: str, section: str | None = None) -> Variant:
        """An Interactive Diagram, a web page with one, or a variants.ini. No file is opened."""
    @property
    def name(self) -> str: ...
    @property
    def warnings(self) -> list[str]:
        """What the definition's reader passed over or assumed."""
    @property
    def has_dice(self) -> bool: ...

@final
class Move:
    """Two are equal if they are written alike."""

    def uci(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Outcome:
    """`str` gives the reason."""

    @property
    def winner(self) -> bool | None:
        """`WHITE`, `BLACK`, or `None` for a draw."""
    def result(self) -> str: ...

@final
class Board:
    """A position and the moves that led to it; by default the start of chess."""

    roll: int | None
    """The die's face for the next move. Without one, the moves of every face are legal."""

    def __new__(
        cls, variant: Variant | str | PathLike[str] | None = None, fen: str | None = None
    ) -> Board: ...
    @staticmethod
    def from_pgn(pgn: str, variant: Variant | str | PathLike[str] | None = None) -> Board:
        """The end of the first game, by default under the rules that its Variant tag names."""
    @property
    def variant(self) -> Variant: ...
    @property
    def warnings(self) -> list[str]:
        """What the reader of its FEN or PGN dropped or assumed."""
    @property
    def turn(self) -> bool: ...
    @property
    def legal_moves(self) -> list[Move]:
        """Moves can remain after a draw: `outcome` says whether the game is over."""
    @property
    def move_stack(self) -> list[Move]: ...
    def push(self, move: Move | str) -> None:
        """Makes a move, or raises `MoveError`. Text may be SAN or coordinates, here and below."""
    def push_san(self, text: str) -> Move: ...
    def push_uci(self, text: str) -> Move: ...
    def parse_san(self, text: str) -> Move: ...
    def parse_uci(self, text: str) -> Move: ...
    def pop(self) -> Move:
        """Takes the last move back, or raises `IndexError`."""
    def san(self, move: Move | str) -> str: ...
    def fen(self) -> str: ...
    def pgn(self) -> str: ...
    def piece_at(self, square: str) -> str | None:
        """The piece on a square such as `e4`, as FEN writes it."""
    def is_check(self) -> bool: ...
    def is_game_over(self) -> bool: ...
    def outcome(self) -> Outcome | None:
        """Draws need no claim."""
    def result(self) -> str: ...
    def analyse(
        self,
        *,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        multipv: int = 1,
        progress: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """Searches with a new `Analyser`."""
    def svg(self, orientation: bool = True) -> str: ...
    def copy(self) -> Board: ...
    def __copy__(self) -> Board: ...
    def __deepcopy__(self, _memo: object) -> Board: ...

@final
class Analyser:
    """An engine that remembers its searches. Its work releases the GIL and heeds Ctrl-C."""

    def __new__(
        cls,
        *,
        threads: int = 1,
        hash_mb: int = 16,
        level: int = 20,
        network: str | PathLike[str] | None = None,
    ) -> Analyser: ...
    def analyse(
        self,
        board: Board,
        *,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        multipv: int = 1,
        progress: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """Searches to the first limit, or for a second. An exception in `progress` ends it."""
    def solve(self, board: Board) -> Solution:
        """Looks a position up, and solves its ending if need be."""
    def solve_ending(self, variant: Variant | str | PathLike[str], ending: str) -> Ending:
        """Solves an ending such as `KNNvK`."""
    def clear(self) -> None:
        """Forgets the earlier searches."""

@final
class Analysis:
    @property
    def best_move(self) -> Move | None:
        """`None` when the game is over, or the die is still to be rolled."""
    @property
    def lines(self) -> list[Variation]:
        """Best first, or before the roll one for each face."""
    @property
    def depth(self) -> int: ...
    @property
    def nodes(self) -> int: ...
    @property
    def time(self) -> float: ...

@final
class Variation:
    """Scores are from the mover's side. Either `centipawns` or `mate` is given."""

    @property
    def moves(self) -> list[Move]: ...
    @property
    def san(self) -> list[str]: ...
    @property
    def centipawns(self) -> int | None: ...
    @property
    def mate(self) -> int | None:
        """Moves to a forced win of any kind; negative for a loss."""
    @property
    def wdl(self) -> tuple[int, int, int]:
        """The chances of a win, a draw and a loss, in thousandths."""
    @property
    def roll(self) -> int | None: ...

@final
class Solution:
    @property
    def mate(self) -> int | None:
        """Moves to the win; negative for a loss, and `None` for a draw."""
    @property
    def is_within_move_rule(self) -> bool: ...
    @property
    def moves(self) -> list[tuple[Move, int | None]]:
        """Best first, each with its own `mate`."""

@final
class Ending:
    """Percentages of the legal placements with White to move."""

    @property
    def won(self) -> float: ...
    @property
    def drawn(self) -> float: ...
    @property
    def lost(self) -> float: ...
    @property
    def longest_win(self) -> tuple[int, str] | None:
        """Its moves, and its FEN."""
