"""Prints, as JSON, the most Harvest Island markers that lay on each sum at once.

    python benchmarks/markers.py GAMES

Heuristic bots play that many games at each player count, with seed 1.
"""

import json
import sys
from collections import Counter
from typing import Any

from generator.api.playing import prepare
from generator.playtesting.play.match import Match


def most_markers(games: int) -> Counter[int]:
    most: Counter[int] = Counter()

    def count(state: Any, *_: object) -> None:
        nonlocal most
        most |= Counter(claim.marker for claim in state.claims.values())

    for players in (2, 3, 4):
        setup = prepare(None, "harvest-island", players=players, contract=False)[0]
        for number in range(games):
            match = Match(setup, number)
            match.play(count)
            count(match.state)
    return most


if __name__ == "__main__":
    print(json.dumps(most_markers(int(sys.argv[1]))))
