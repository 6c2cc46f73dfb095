"""Estimates with 95% intervals, from samples that merge exactly in any order."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import NamedTuple, Self

ALPHA = 0.05
Z = NormalDist().inv_cdf(1 - ALPHA / 2)

# Student's t, for samples so small that the series in `t_critical` is not close enough.
_SMALL_T = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


class Estimate(NamedTuple):
    """`low` and `high` are None where the sample is too small to give an interval."""

    value: float
    low: float | None = None
    high: float | None = None

    @property
    def interval(self) -> list[float] | None:
        if self.low is None or self.high is None:
            return None
        return [rounded(self.low), rounded(self.high)]

    def to_json(self) -> dict[str, object]:
        return {"mean": rounded(self.value), "ci": self.interval}


class Sample(Counter[float]):
    """How often each value came up. No sum is kept, so no rounding depends on who played what."""

    def with_zeros(self, size: int) -> Self:
        """For a figure that was only noted when it was not 0."""
        whole = self.copy()
        if size > self.total():
            whole[0] += size - self.total()
        return whole

    @property
    def average(self) -> float:
        return math.fsum(value * times for value, times in self.items()) / (self.total() or 1)

    @property
    def deviation(self) -> float:
        average = self.average
        squares = math.fsum((value - average) ** 2 * times for value, times in self.items())
        return math.sqrt(squares / max(self.total() - 1, 1))

    @property
    def error(self) -> float:
        return self.deviation / math.sqrt(self.total() or 1)

    def mean(self) -> Estimate:
        if self.total() < 2:
            return Estimate(self.average)
        average, reach = self.average, t_critical(self.total() - 1) * self.error
        return Estimate(average, average - reach, average + reach)

    def rate(self) -> Estimate:
        """The mean of a count. One that was never seen may still happen: the rule of three."""
        value, low, high = self.mean()
        if set(self) == {0}:
            return Estimate(0, 0, 3 / self.total())
        if low is not None and min(self) >= 0:
            low = max(low, 0)
        return Estimate(value, low, high)

    def share(self) -> Estimate:
        """Wilson's interval. Shared wins vary less than whole ones, so it errs on the wide side."""
        size, share = self.total(), self.average
        if not size:
            return Estimate(0, 0, 1)
        centre = (share + Z**2 / (2 * size)) / (1 + Z**2 / size)
        reach = Z * math.sqrt(max(share * (1 - share), 0) / size + (Z / size) ** 2 / 4)
        reach /= 1 + Z**2 / size
        return Estimate(share, max(centre - reach, 0), min(centre + reach, 1))

    def percentile(self, share: float) -> float:
        seen = 0
        for value in sorted(self):
            seen += self[value]
            if seen >= share * self.total():
                return value
        return 0

    def p_value(self, expected: float = 0) -> float:
        """Of a mean this far from `expected`, by chance alone."""
        if self.total() < 2:
            return 1
        if not self.error:  # every game agreed, as that many coins might
            return 1 if math.isclose(self.average, expected) else 0.5 ** (self.total() - 1)
        return p_of((self.average - expected) / self.error * Z / t_critical(self.total() - 1))


def t_critical(freedom: int) -> float:
    if freedom in _SMALL_T:
        return _SMALL_T[freedom]
    terms = ((Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96, 2.555, 1.589)
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def p_of(z: float) -> float:
    return math.erfc(abs(z) / math.sqrt(2))


def holm(p_values: Sequence[float]) -> list[bool]:
    """Which tests pass, with at most ALPHA chance that any passes by luck."""
    passed = [False] * len(p_values)
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[index] > ALPHA / (len(p_values) - rank):
            break
        passed[index] = True
    return passed


def rounded(value: float) -> float:
    return round(value, 6) + 0.0  # adding 0.0 turns -0.0 into 0.0


def means_json(estimates: Mapping[str, Estimate]) -> dict[str, object]:
    return {name: estimate.to_json() for name, estimate in estimates.items()}
