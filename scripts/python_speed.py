#!/usr/bin/env python3
"""Measures the Python package beside python-chess and pyffish, in alternating turns.

Each lists the legal moves of every position of the same random games of chess, and plays one.
"""

import random
import time
from collections.abc import Callable
from statistics import median

import caravan
import chess
import pyffish

PLIES = 100


def random_game(seed: int) -> list[str]:
    rng, board = random.Random(seed), chess.Board()
    while len(board.move_stack) < PLIES and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return [move.uci() for move in board.move_stack]


def with_caravan(game: list[str]) -> None:
    board = caravan.Board("chess")
    for played in game:
        moves = list(board.legal_moves)
        board.push(moves[-1])
        board.pop()
        board.push_uci(played)


def with_python_chess(game: list[str]) -> None:
    board = chess.Board()
    for played in game:
        moves = list(board.legal_moves)
        board.push(moves[-1])
        board.pop()
        board.push_uci(played)


def with_pyffish(game: list[str]) -> None:
    fen = chess.STARTING_FEN
    for played in game:
        moves = pyffish.legal_moves("chess", fen, [])
        pyffish.get_fen("chess", fen, moves[-1:])
        fen = pyffish.get_fen("chess", fen, [played])


def rate(play: Callable[[list[str]], None], game: list[str]) -> float:
    started = time.perf_counter()
    play(game)
    return len(game) / (time.perf_counter() - started)


def main() -> None:
    players = {"caravan": with_caravan, "python-chess": with_python_chess, "pyffish": with_pyffish}
    turns = [[rate(play, random_game(seed)) for play in players.values()] for seed in range(40)]
    for index, name in enumerate(players):
        own, ratio = median(t[index] for t in turns), median(t[0] / t[index] for t in turns)
        print(f"{name:13} {own:9.0f} positions a second; Caravan is {ratio:.1f} times as fast")


if __name__ == "__main__":
    main()
