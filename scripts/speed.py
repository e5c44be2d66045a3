#!/usr/bin/env python3
"""Measures Caravan's speed beside its peers', in turns, on one thread.

perft: leaves a second from the start position, with no hashing.
search: moves made a second, over the positions of `caravan bench` or else of positions.txt.
middle-games: perft over those positions, less the first.
network: the same, with Caravan's own search without a network as the peer.
Each figure but network's is the best of the rounds. A peer that is not given is left out.
"""

import argparse
import re
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from uci_engine import RELEASE_BUILD, REPOSITORY, Engine

SEARCH_MILLISECONDS = 1000
TURN_MILLISECONDS = 100
# Forced captures make a narrow tree.
MIDDLE_GAME_DEPTHS = {"antichess": 7}


@dataclass(frozen=True)
class Trial:
    game: str
    # The perft depth at which Caravan needs about a second.
    depth: int
    peer: str | None = None
    peer_depth: int = 0
    peer_rules: str | None = None


TRIALS = [
    Trial("modern-kamil", 5, "fairy_stockfish", 4, "fairy-stockfish.ini"),
    Trial("jamal", 6, "fairy_stockfish", 5, "fairy-stockfish.ini"),
    Trial("oblong", 8, "fairy_stockfish_x", 6, "fairy-stockfish-x.ini"),
    Trial("camelopard", 4),
    Trial("chess", 6, "fairy_stockfish_8x8", 5),
    Trial("crazyhouse", 6, "fairy_stockfish_8x8", 5),
    Trial("atomic", 6, "fairy_stockfish_8x8", 5),
    Trial("antichess", 6, "fairy_stockfish_8x8", 5),
    Trial("shogi", 5, "fairy_stockfish", 5),
    Trial("xiangqi", 5, "fairy_stockfish", 4),
]


def perft(engine: Engine, depth: int, position: str = "startpos") -> int:
    engine.send(f"position {position}")
    return int(engine.ask(f"go perft {depth}", "Nodes searched")[-1].split()[-1])


def perft_rate(engine: Engine, _game: str, depth: int) -> float:
    leaves, started = 0, time.perf_counter()
    while time.perf_counter() - started < 1:
        leaves += perft(engine, depth)
    return leaves / (time.perf_counter() - started)


def bench_positions(game: str) -> list[str]:
    rows = (REPOSITORY / "src" / "cli" / "bench.txt").read_text().splitlines()
    others = (REPOSITORY / "scripts" / "positions.txt").read_text().splitlines()
    return [row.split(" ", 2)[2] for row in rows if row.startswith(f"{game} ")] or [
        row.split(" ", 1)[1] for row in others if row.startswith(f"{game} ")
    ]


def middle_game_rate(engine: Engine, game: str, _depth: int) -> float:
    """Both programs count the same trees, since the leaves' cost depends on the depth."""
    fens, leaves, started = bench_positions(game)[1:], 0, time.perf_counter()
    while time.perf_counter() - started < 1:
        leaves += sum(perft(engine, MIDDLE_GAME_DEPTHS.get(game, 4), f"fen {fen}") for fen in fens)
    return leaves / (time.perf_counter() - started)


def search(engine: Engine, fen: str, milliseconds: int) -> tuple[int, int]:
    """Returns the nodes, and the nodes a second."""
    engine.ask(f"ucinewgame\nposition fen {fen}\nisready", "readyok")
    lines = "\n".join(engine.ask(f"go movetime {milliseconds}", "bestmove"))
    count, rate = re.findall(r" nodes (\d+) .*?nps (\d+)", lines)[-1]
    return int(count), int(rate)


def search_rate(engine: Engine, game: str, _depth: int) -> float:
    searches = [search(engine, fen, SEARCH_MILLISECONDS) for fen in bench_positions(game)]
    return sum(nodes for nodes, _ in searches) / sum(nodes / rate for nodes, rate in searches)


def network_rates(game: str, args: argparse.Namespace) -> tuple[float, float]:
    """The mean rates with the network and without. Short turns share the machine's swings."""
    with (
        Engine(args.caravan, {"UCI_Variant": game}) as network,
        Engine(args.caravan, {"UCI_Variant": game, "Network": "false"}) as none,
    ):
        rates = [
            [search(engine, fen, TURN_MILLISECONDS)[1] for engine in (network, none)]
            for fen in bench_positions(game) * 4 * args.rounds
        ]
    return fmean(pair[0] for pair in rates), fmean(pair[1] for pair in rates)


def measure(trial: Trial, args: argparse.Namespace) -> tuple[float, float]:
    """Returns Caravan's rate and the peer's, which is 0 if there is no peer."""
    if args.kind == "network":
        return network_rates(trial.game, args)
    rate = {"perft": perft_rate, "middle-games": middle_game_rate, "search": search_rate}[args.kind]
    program = getattr(args, trial.peer) if trial.peer else None
    rules = Path(__file__).parent / "peers" / (trial.peer_rules or "")
    options: dict[str, object] = {"VariantPath": rules} if trial.peer_rules else {}
    options |= {"UCI_Variant": trial.game, "Use NNUE": "false"}
    own = {"UCI_Variant": trial.game, "Network": not args.no_network}
    with Engine(args.caravan, own) as caravan:
        if program is None:
            return max(rate(caravan, trial.game, trial.depth) for _ in range(args.rounds)), 0
        with Engine(program, options) as peer:
            if perft(caravan, 4) != perft(peer, 4):
                raise SystemExit(f"{program} does not play {trial.game} by the same rules")
            rates = [
                (rate(caravan, trial.game, trial.depth), rate(peer, trial.game, trial.peer_depth))
                for _ in range(args.rounds)
            ]
    return max(ours for ours, _ in rates), max(theirs for _, theirs in rates)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kind", choices=["perft", "middle-games", "search", "network"])
    parser.add_argument("games", nargs="*", help="all by default")
    parser.add_argument("--caravan", type=Path, default=RELEASE_BUILD)
    parser.add_argument("--fairy-stockfish", type=Path, help="its build for large boards")
    parser.add_argument("--fairy-stockfish-8x8", type=Path, help="its build for 8x8")
    parser.add_argument("--fairy-stockfish-x", type=Path, help="the fork's build for 16x16")
    parser.add_argument("--no-network", action="store_true", help="turn Caravan's networks off")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_intermixed_args()

    trials = [trial for trial in TRIALS if trial.game in args.games or not args.games]
    if unknown := set(args.games) - {trial.game for trial in trials}:
        parser.error(f"no trial for {', '.join(sorted(unknown))}")
    print(f"{'millions a second':18}{'Caravan':>9}{'peer':>9}{'ratio':>8}  of {trials[0].game}")
    first = None
    for trial in trials:
        ours, theirs = measure(trial, args)
        first = first or ours
        comparison = f"{theirs / 1e6:9.3f}{ours / theirs:8.2f}" if theirs else " " * 17
        print(f"{trial.game:18}{ours / 1e6:9.3f}{comparison}  {ours / first:.2f}", flush=True)


if __name__ == "__main__":
    main()
