"""Holds the games that Caravan reads from ini text against Fairy-Stockfish, along random games.

These are the built-in ones and those of odd_games.ini. $RULES_INI names another file to try
instead, of which every section that Caravan does not refuse is played. $RULES_GAMES and
$RULES_STRIDE are as in test_rules_against_pyffish.py. docs/ini.md lists the departures.
"""

import os
import random
import re
import subprocess
from pathlib import Path

import pyffish
import pytest
from conftest import ROOT, binary
from judges import DRAW, peer_result, playing

GAMES_EACH = int(os.environ.get("RULES_GAMES", 3))
STRIDE = int(os.environ.get("RULES_STRIDE", 16))
LONGEST = 300
OTHER_FILE = os.environ.get("RULES_INI")
FILE = Path(OTHER_FILE or ROOT / "host-tests" / "odd_games.ini")


def games():
    """Each game as `--variant` takes it."""
    pyffish.load_variant_config(FILE.read_text(encoding="utf-8-sig", errors="replace"))
    if OTHER_FILE:
        listing = subprocess.check_output([binary(), "variants", FILE], text=True)
        return [f"{FILE}:{name}" for name in re.findall(r"^(\S+) +\d+x\d+$", listing, re.M)]
    texts = [path.read_text("utf-8") for path in (ROOT / "src/variant/builtin").glob("*.ini")]
    built_in = re.findall(r"^\[([\w-]+).*\ntitle", "".join(texts), re.M)
    odd = re.findall(r"^\[([\w-]+)", FILE.read_text(), re.M)
    return sorted(built_in) + [f"{FILE}:{name}" for name in odd]


def name_of(game):
    return game.rsplit(":", 1)[-1]


def is_pass(move):
    return bool(re.fullmatch(r"([a-z]\d+)\1", move))


class Pair:
    """Caravan and pyffish at one game."""

    def __init__(self, ours, name):
        self.ours, self.name = ours, name
        # Where the en passant field is missing, it takes the clock for that field.
        self.start = re.sub(r"( [wb] -)( \d+ \d+)$", r"\1 -\2", pyffish.start_fen(name))
        # pyffish goes by its caller, not by the game, in spelling castling.
        self.is_960 = bool(re.search(r" [wb] (?!DEde)[A-J]", ours.look(None)[0]))

    def their_moves(self, moves):
        return sorted(pyffish.legal_moves(self.name, self.start, moves, self.is_960))

    def their_result(self, moves, can_move):
        return peer_result(self.name, self.start, moves, can_move, self.is_960)

    def compare(self, moves):
        fen, legal, result = self.ours.look(None, moves)
        where = f"{fen} {result} after: {' '.join(moves)}"
        their_fen = pyffish.get_fen(self.name, self.start, moves, self.is_960)
        (*fields, en_passant), counters = fen.split()[:4], fen.split()[4:]
        their_counters = their_fen.split()[4:]
        their_clock = int(their_counters[-2])
        if their_clock < min(len(moves), int(counters[-2])) and is_pass(moves[-1 - their_clock]):
            # It writes a pass as a move of some piece, and if that is a pawn the clock restarts.
            their_counters[-2] = counters[-2]
        assert fields + counters == their_fen.split()[:3] + their_counters, where
        # Fairy-Stockfish also names squares on which nothing can capture.
        assert en_passant == "-" or en_passant[:2] in their_fen.split()[3], where

        theirs = self.their_moves(moves)
        mating_drops = [move for move in set(theirs) - set(legal) if "@" in move]
        for drop in mating_drops:
            # It lists a pawn drop with mate, and then scores it as the dropper's loss.
            assert not self.their_moves([*moves, drop]), where
            loss = "0-1" if fields[1] == "w" else "1-0"
            assert self.their_result([*moves, drop], False) == loss, where
        assert legal == [move for move in theirs if move not in mating_drops], where
        if mating_drops and not legal:
            return
        their_result = self.their_result(moves, bool(theirs))
        if result and "insufficient" in result and their_result is None:
            assert result.startswith(DRAW), where
            # It takes any fairy piece for enough to mate.
            assert any(pyffish.has_insufficient_material(self.name, self.start, moves)), where
        else:
            assert (result and result.split()[0]) == their_result, where


def board_of(fen):
    """Each occupied square's piece."""
    board = {}
    for rank, row in enumerate(reversed(re.split(r"[\[ ]", fen)[0].split("/")), 1):
        file = 0
        for item in re.findall(r"\d+|\+?\D~?", row):
            if not item.isdigit():
                board[f"{chr(ord('a') + file)}{rank}"] = item
            file += int(item) if item.isdigit() else 1
    return board


def sort_of(move, fen, board):
    """What is rare about a move, if anything."""
    if "@" in move:
        return move.split("@")[0] + "@"
    origin, target, suffix = re.match(r"(\w\d+)(\w\d+)([^,]*)", move).groups()
    piece, files = board.get(origin, "").upper(), abs(ord(target[0]) - ord(origin[0]))
    if origin == target:
        return "pass"
    if suffix:
        return piece + suffix
    if target in fen.split()[3]:
        return "en passant"
    is_own = target in board and board[target].isupper() == board[origin].isupper()
    return "castling" if piece == "K" and (files > 1 or is_own) else None


def play(pair, seed):
    """Plays a random game, and compares now and then, around rare moves, and at the end."""
    rng, moves, seen, was_new = random.Random(seed), [], set(), False
    while True:
        fen, legal, result = pair.ours.look(None, moves)
        if result or len(moves) == LONGEST:
            break
        board = board_of(fen)
        sorts = {move: sort_of(move, fen, board) for move in legal}
        rare = [move for move in legal if sorts[move] and sorts[move] not in seen]
        captures = [m for m in legal if "@" not in m and re.findall(r"\w\d+", m)[1] in board]
        back = "".join(reversed(re.findall(r"[a-z]\d+", moves[-2]))) if len(moves) > 1 else ""
        # One game in three is for captures, and one drifts into a repetition.
        if seed % 3 == 2 and len(moves) > 40 and back in legal:
            move = back
        else:
            move = rng.choice(rng.choice([legal, rare or seed % 3 == 1 and captures or legal]))
        is_new = move in rare
        if len(moves) % STRIDE == seed % STRIDE or was_new:
            pair.compare(moves)
        seen.add(sorts[move])
        was_new = is_new
        moves.append(move)
    pair.compare(moves[:-1])
    pair.compare(moves)


@pytest.mark.parametrize("game", games(), ids=name_of)
def test_random_games_have_the_same_moves_fens_and_results(caravan, game):
    with playing(caravan, game) as ours:
        pair = Pair(ours, name_of(game))
        pair.compare([])
        for seed in range(GAMES_EACH):
            play(pair, seed)


def reverse(move):
    return "".join(reversed(re.findall(r"[a-z]\d+", move)))


def cycle_from(name, fen, rng):
    """Four quiet moves that lead back to a position, if the first two tried can be taken back."""
    moves = []
    for _ in range(2):
        board, legal = board_of(fen), pyffish.legal_moves(name, fen, moves)
        quiet = [move for move in legal if re.findall(r"[a-z]\d+", move)[1] not in board]
        moves += [rng.choice(quiet)] if quiet else []
    for move in [reverse(move) for move in moves]:
        moves += [move] if move in pyffish.legal_moves(name, fen, moves) else []
    return moves if len(moves) == 4 else None


@pytest.mark.parametrize(
    ("name", "ending", "plies"), [("xiangqi", "chase", 8), ("janggimodern", "shuttling", 9)]
)
def test_repetitions_have_the_same_results(caravan, name, ending, plies):
    rng, endings = random.Random(1), []
    with playing(caravan, name) as ours:
        fen = None
        while len(endings) < 100 * GAMES_EACH:
            fen, legal, result = ours.look(fen)
            if result or len(board_of(fen)) < 10:
                fen = None
                continue
            cycle = cycle_from(name, fen, rng)
            for length in (plies - 2, plies, plies + 1) if cycle else ():
                moves = (cycle * 3)[:length]
                result = ours.look(fen, moves)[2]
                assert (result and result.split()[0]) == peer_result(name, fen, moves, True), (
                    f"{fen} {moves}"
                )
            endings += [result or ""] if cycle else []
            fen = ours.look(fen, [rng.choice(legal)])[0]
    assert any(ending in result for result in endings)
