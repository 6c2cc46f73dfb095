"""How the learned bot chooses: each clue multiplies a move's odds.

The arithmetic is only +, *, / and square roots, in a fixed order, since those give the same bits on
every machine. `math.exp` does not, and `sum` of floats differs between versions of Python.
"""

from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import prod
from random import Random
from typing import NamedTuple

from generator.engine import Bot, Move, Rules, Turn
from generator.engine.clues import STAGES, Clue, ClueReader

_SHARPNESS = 3.0
"""Once trained, it keeps closer to its best moves than it did while it explored."""
_WHIM = 0.002
"""The chance of any move at all, which ends a stand-off in which every bot would pass for ever."""
_STRONGEST = 20.0
_MOST_CLUES = 100_000


class Habits(NamedTuple):
    """What one training of so many `games` taught. A seat makes about `moves` in a game."""

    weights: Mapping[str, float]
    moves: float
    games: int


class Policy(dict[Clue, float]):
    """What each clue multiplies the odds by."""

    def __init__(self, reader: ClueReader, habits: Habits, sharpness: float = _SHARPNESS) -> None:
        self._reader, self._weights, self._sharpness = reader, habits.weights, sharpness
        self._stages_a_move = STAGES / max(habits.moves, 1)

    def __missing__(self, clue: Clue) -> float:
        if len(self) > _MOST_CLUES:
            self.clear()
        total, weight_of = clue.hunch, self._weights.get
        for name, size in clue.terms:
            total += weight_of(name, 0.0) * size
        factor = self[clue] = _growth(total * self._sharpness)
        return factor

    def weigh(self, turn: Turn) -> tuple[Sequence[Move], list[list[Clue]], list[float]]:
        """The moves, with the clues and the odds of each."""
        stage = min(int(turn.moves_made * self._stages_a_move), STAGES - 1)
        moves, clues = self._reader.read(turn, stage)
        factor_of = self.__getitem__
        return moves, clues, [prod(map(factor_of, own)) for own in clues]


def _growth(power: float) -> float:
    """Close to e to that power."""
    step = min(abs(power), _STRONGEST) / 8
    factor = 1 + step * (1 + step * (0.5 + step / 6))
    factor *= factor
    factor *= factor
    factor *= factor
    return factor if power > 0 else 1 / factor


def draw(odds: Sequence[float], rng: Random) -> tuple[int, float]:
    """An index, as likely as its odds, and the total of the odds."""
    running = list(accumulate(odds))
    return bisect(running, rng.random() * running[-1], hi=len(running) - 1), running[-1]


class LearnedBot(Bot):
    """Plays as it learned to, by playing against itself."""

    def __init__(self, rules: Rules, rng: Random, policy: Policy) -> None:
        super().__init__(rules, rng)
        self.policy = policy

    def choose(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        moves, _, odds = self.policy.weigh(turn)
        if self.rng.random() < _WHIM:
            odds = [1.0] * len(odds)
        return moves[draw(odds, self.rng)[0]]
