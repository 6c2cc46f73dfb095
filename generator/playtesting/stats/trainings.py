"""How far the learned bot's trainings disagree on a figure.

All the deals of one training share its habits, so more deals do not average those away. The
trainings are independent, which makes them the sample for a second interval and a second test.
A figure gets the wider interval, and must pass both tests.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from generator.playtesting.stats.tails import t_critical, t_tails


class Disagreement(NamedTuple):
    """`error` is the standard error of a figure, as so many `trainings` put it."""

    error: float = 0
    trainings: int = 0

    def reach(self, alpha: float) -> float:
        return t_critical(self.trainings - 1, alpha) * self.error if self.error else 0

    def p_value(self, gap: float) -> float:
        """Of a gap this large, by habit and luck alone. It is 0 if no trainings disagree."""
        return t_tails(abs(gap) / self.error, self.trainings - 1) if self.error else 0


def disagreement(ratios: Iterable[tuple[float, float]]) -> Disagreement:
    """Of a figure that is one total over another, given both totals for each training."""
    parts = [(top, bottom) for top, bottom in ratios if bottom]
    if len(parts) < 2:
        return Disagreement()
    tops, bottoms = map(math.fsum, zip(*parts, strict=True))
    squares = math.fsum((top - tops / bottoms * bottom) ** 2 for top, bottom in parts)
    return Disagreement(math.sqrt(squares * len(parts) / (len(parts) - 1)) / bottoms, len(parts))
