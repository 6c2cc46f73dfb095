"""Shifts the weights towards the choices that did better than usual: REINFORCE, with AdaGrad."""

from collections import defaultdict
from collections.abc import Sequence
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

from generator.engine import Rules, Turn
from generator.engine.clues import Clue
from generator.engine.rules import Move
from generator.playtesting.learning.policy import LearnedBot, Policy, draw

_RATE = 0.5
_DOUBT = 4.0
"""Keeps a weight from leaping at its first scrap of evidence."""
_MEMORY = 0.9
"""How much of the usual results outlasts a lesson."""
_EVIDENCE_MEMORY = 0.98
_STEADINESS = 0.75
_SCORE_WEIGHT = 2.0
"""A margin tells more than a win does, so far as the two go together."""
_CURIOSITY = 0.005
"""A pull towards even chances, so that a move that was out of favour early is tried again."""

Choice = tuple[list[list[Clue]], list[float], int, float]
"""The clues and odds of each move, which was made, and the total of the odds."""


class Result(NamedTuple):
    """How a seat's choices in a game or round turned out. A greater `lead` is better."""

    seat: int
    choices: Sequence[Choice]
    lead: float
    won: float
    stalled: bool = False


class Explorer(LearnedBot):
    """A learned bot in training, which notes its choices."""

    def __init__(self, rules: Rules, rng: Random, policy: Policy) -> None:
        super().__init__(rules, rng, policy)
        self.choices: list[Choice] = []

    def choose(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        moves, clues, odds = self.policy.weigh(turn)
        chosen, total = draw(odds, self.rng)
        self.choices.append((clues, odds, chosen, total))
        return moves[chosen]


class Learner:
    def __init__(self) -> None:
        self.weights: dict[str, float] = {}
        self._evidence: dict[str, float] = {}
        self._steady: dict[str, float] = {}
        self._usual = 0.0, 0.0, 0.0, 0.0
        self._sums = [0.0] * 6
        """Fading totals of 1, lead, won, and their squares and product."""

    def learn(self, results: Sequence[Result]) -> None:
        """One lesson."""
        if finished := [result for result in results if not result.stalled]:
            self._note_usual(finished)
        pulls: dict[Clue, float] = defaultdict(float)
        for result in results:
            surprise = self.worth(result)
            for clues, odds, chosen, total in result.choices:
                even = 1 / len(odds)
                for index, own in enumerate(clues):
                    chance = odds[index] / total
                    pull = ((index == chosen) - chance) * surprise + (even - chance) * _CURIOSITY
                    for clue in own:
                        pulls[clue] += pull
        gradient: dict[str, float] = defaultdict(float)
        for clue, pull in pulls.items():
            for name, size in clue.terms:
                gradient[name] += pull * size
        weights, evidence = self.weights, self._evidence
        for name, pull in gradient.items():
            seen = evidence[name] = evidence.get(name, 0.0) * _EVIDENCE_MEMORY + pull * pull
            weights[name] = weights.get(name, 0.0) + _RATE * pull / sqrt(seen + _DOUBT)
        steady = self._steady
        for name, weight in weights.items():
            steady[name] = weight + (steady.get(name, 0.0) - weight) * _STEADINESS

    def steady_weights(self) -> dict[str, float]:
        """Averaged over the last few lessons, whose luck then matters less."""
        return dict(self._steady)

    def worth(self, result: Result) -> float:
        """How much better than usual it is, in about standard deviations."""
        if result.stalled:  # nobody gains by dragging a game out
            return -1
        lead, won, per_lead, per_win = self._usual
        return ((result.lead - lead) * per_lead + (result.won - won) * per_win) / 2

    def _note_usual(self, results: Sequence[Result]) -> None:
        """The lead counts only as far as it goes with winning, since a game may be won by something
        else. Where wins never vary, as in a solo game for points, it is all that there is.
        """
        rows = [(1, r.lead, r.won, r.lead * r.lead, r.won * r.won, r.lead * r.won) for r in results]
        columns = zip(self._sums, zip(*rows, strict=True), strict=True)
        self._sums = [old * _MEMORY + fsum(new) for old, new in columns]
        _, lead, won, lead_2, won_2, both = (total / self._sums[0] for total in self._sums)
        per_lead, per_win = _per_deviation(lead, lead_2), _per_deviation(won, won_2)
        together = (both - lead * won) * per_lead * per_win if per_win else 1.0
        per_lead *= _SCORE_WEIGHT * together * abs(together)
        self._usual = lead, won, per_lead, per_win


def _per_deviation(mean: float, mean_square: float) -> float:
    variance = mean_square - mean * mean
    return 1 / sqrt(variance) if variance > 1e-9 * mean_square else 0.0
