"""Real cutechess-cli hosts every game that it shares with Caravan. $CUTECHESS gives its path."""

import json
import os
import re
import subprocess

import pytest

CUTECHESS = os.environ.get("CUTECHESS")
GAMES = """
    standard fischerandom caparandom capablanca gothic embassy janus chancellor modern losalamos
    shatranj courier amazon almost knightmate hoppelpoppel newzealand gustav3 berolina chigorin
    grand kingofthehill racingkings jesonmor losers giveaway antichess suicide codrus extinction
    kinglet threekings horde coregal atomic 3check 5check crazyhouse loop chessgi pocketknight
    shogi minishogi judkins euroshogi dobutsu
    makruk asean ai-wok cambodian karouk sittuyin seirawan placement
""".split()
# docs/uci.md lists how the rules differ.
ENDS_SOONER = {"jesonmor"}
FAULTS = re.compile(r"illegal|stall|disconnect|on time|invalid|claim|warning|error", re.IGNORECASE)

pytestmark = pytest.mark.skipif(not CUTECHESS, reason="CUTECHESS is not set")


@pytest.mark.parametrize("variant", GAMES)
def test_each_protocol_plays_each_side(caravan, tmp_path, variant):
    pgn = tmp_path / "games.pgn"
    command = (
        f"-variant {variant} -games 2 -maxmoves 150 -each tc=inf"
        " -engine name=uci proto=uci depth=2 -engine name=xboard proto=xboard depth=3"
    ).split()
    command.insert(command.index("-each") + 1, f"cmd={caravan}")
    run = subprocess.run(
        [CUTECHESS, *command, "-pgnout", pgn], capture_output=True, text=True, timeout=600
    )
    ends = re.findall(r"^Finished game .*", run.stdout, re.MULTILINE)
    assert len(ends) == 2 and not FAULTS.search(" ".join(ends) + run.stderr), (ends, run.stderr)

    # Caravan reads what cutechess has written, and sees each win as cutechess did.
    for number, end in enumerate(ends, 1):
        analyse = [caravan, "analyse", "--pgn", pgn, "--game", str(number), "--depth", "1"]
        read = json.loads(subprocess.check_output([*analyse, "--json"]))
        if "1/2-1/2" not in end and variant not in ENDS_SOONER:
            assert f": {read['result']} " in end, (end, read)
