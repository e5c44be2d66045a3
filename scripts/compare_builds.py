#!/usr/bin/env python3
"""Measures builds of Caravan against the first, in perft and in search with the networks on.

All builds do the same short piece of work in turn, so that they share the machine's swings.
Each figure is the median of the turns' speed ratios. Over 1 is faster than the first build.
"""

import argparse
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from speed import bench_positions
from uci_engine import Engine

# Each takes some tens of milliseconds in a middle game.
PERFT_DEPTHS = {"modern-kamil": 4, "jamal": 4, "camelopard": 3, "oblong": 5}
NODES = 60_000


def seconds(engine: Engine, fen: str, go: str, answer: str) -> float:
    engine.ask(f"ucinewgame\nposition fen {fen}\nisready", "readyok")
    started = time.perf_counter()
    engine.ask(go, answer)
    return time.perf_counter() - started


def ratios(builds: list[Path], game: str, go: str, answer: str, rounds: int) -> list[float]:
    turns: list[list[float]] = []
    for _ in range(rounds):
        # New processes each round, since where its memory lands changes a process's speed.
        with ExitStack() as stack:
            engines = [stack.enter_context(Engine(path, {"UCI_Variant": game})) for path in builds]
            for fen in bench_positions(game) * 2:
                order = engines[:: -1 if len(turns) % 2 else 1]
                times = {engine: seconds(engine, fen, go, answer) for engine in order}
                turns.append([times[engines[0]] / times[engine] for engine in engines[1:]])
    return [median(column) for column in zip(*turns, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("baseline", type=Path)
    parser.add_argument("others", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=10)
    args = parser.parse_args()

    print(" " * 20 + "".join(f"{path.name:>20}" for path in args.others))
    for game, depth in PERFT_DEPTHS.items():
        for kind, go, answer in [
            ("perft", f"go perft {depth}", "Nodes searched"),
            ("search", f"go nodes {NODES}", "bestmove"),
        ]:
            found = ratios([args.baseline, *args.others], game, go, answer, args.rounds)
            print(f"{game:13}{kind:7}" + "".join(f"{ratio:20.3f}" for ratio in found), flush=True)


if __name__ == "__main__":
    main()
