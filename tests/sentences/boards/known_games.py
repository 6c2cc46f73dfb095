"""Replays games that OpenSpiel recorded, and works out the exact length of the race."""

import json
import sys
from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from generator import load
from generator.engine import Kit
from generator.sentences import rules_in_sentences

HERE = Path(__file__).parent
FINISH = 20

ACTIONS = {
    "noughts": [f"Choose {column}{row}" for row in "123" for column in "ABC"],
    "connect-four": [f"Choose {column}" for column in "ABCDEFG"],
    "hex": [f"Choose {chr(65 + row // 2 + at)}{row + 1}" for row in range(11) for at in range(11)],
}
"""Our words for each of OpenSpiel's actions."""


@cache
def rules_of(name):
    game, source = load(HERE / name).game(), (HERE / name / "rules.yaml").read_text("utf-8")
    return rules_in_sentences(source)(Kit(game, game.players[0]))


def read_games(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]


def result_of(state):
    """1 if the first player won, -1 if the second did, and 0 for a draw."""
    return (0 in state.winners()) - (1 in state.winners())


def difference(game):
    """The first mover, set of moves or result that differs, or None."""
    state, actions = rules_of(game["game"]).start(Random(0)), ACTIONS[game["game"]]
    for number, turn in enumerate(game["turns"].split(), 1):
        mover, bits, action = turn.split(":")
        legal = [words for at, words in enumerate(actions) if int(bits, 16) >> at & 1]
        moves = [str(move) for move in state.moves()]
        if (state.mover(), sorted(moves)) != (int(mover), sorted(legal)):
            return f"at move {number}, seat {state.mover()} may {moves}"
        state.play(state.moves()[moves.index(actions[int(action)])])
    if state.mover() is not None or result_of(state) != game["returns"][0]:
        return f"at the end, seat {state.mover()} is to move, and {state.winners()} won"
    return None


def race_chances(space):
    """Where one spin leads from a space, and how likely that is: the race as a Markov chain."""
    chances = Counter()
    for step, fifteenths in ((1, 8), (2, 5), (5, 2)):
        to = min(space + step, FINISH)
        chances[{4: 12, 17: 6, 9: 7}.get(to, to)] += Fraction(fifteenths, 15)
    return chances


def exact_race_length():
    """The expected spins, by Gaussian elimination."""
    rows = [  # spins[space] - the mean of spins[next] = 1
        [Fraction(space == to) - race_chances(space)[to] for to in range(FINISH)] + [Fraction(1)]
        for space in range(FINISH)
    ]
    for at in range(FINISH):
        pivot = [cell / rows[at][at] for cell in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return rows[0][-1]


def race_length(games):
    """The mean spins of so many races, and its standard error."""
    spins = [rules_of("race").start(Random(seed)).scores()[0] for seed in range(games)]
    return fmean(spins), stdev(spins) / games**0.5


if __name__ == "__main__":
    played, agreed = Counter(), Counter()
    for game in read_games(sys.argv[1]):
        played[game["game"]] += 1
        agreed[game["game"]] += not (found := difference(game))
        if found and played.total() - agreed.total() <= 10:
            print(f"{game['game']} {game['number']}: {found}")
    for name, games in played.items():
        print(f"{name}: {agreed[name]:,} of {games:,} games agree.")
    (mean, error), exact = race_length(int(sys.argv[2])), float(exact_race_length())
    print(f"race: {mean:.3f} spins, standard error {error:.3f}. Exact: {exact:.3f}")
