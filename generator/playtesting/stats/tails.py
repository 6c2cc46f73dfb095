"""Tail chances of the t and binomial distributions, and the limits that follow from them."""

import math
from bisect import bisect_left
from functools import lru_cache
from statistics import NormalDist

_STEPS = 2**30
"""An exact limit is sought among this many shares."""


def z_critical(alpha: float) -> float:
    return NormalDist().inv_cdf(1 - alpha / 2)


@lru_cache(maxsize=4096)
def t_tails(t: float, freedom: int) -> float:
    """The chance of a Student's t this far from 0, on either side."""
    import mpmath

    if freedom > 200:
        t = min(abs(t), 12)  # the chance is under 1e-24 by here, and further out it is slow
    return float(mpmath.betainc(freedom / 2, 0.5, 0, freedom / (freedom + t * t), regularized=True))


@lru_cache(maxsize=4096)
def t_critical(freedom: int, alpha: float = 0.05) -> float:
    """The t whose two tails hold `alpha`."""
    import mpmath

    def miss(log_t: float) -> float:
        return math.log(t_tails(math.exp(log_t), freedom) / alpha)

    start = math.log(z_critical(alpha))
    return math.exp(mpmath.findroot(miss, (start, start + 0.05), tol=1e-9, verify=False))


def at_least(hits: int, tries: int, chance: float) -> float:
    """The binomial's upper tail, term by term: mpmath's takes seconds at 10,000 tries."""
    if hits <= 0 or (chance >= 1 and hits <= tries):
        return 1
    if hits > tries or chance <= 0:
        return 0
    if hits < tries * chance - 1:  # the other tail is the shorter sum
        return 1 - at_least(tries - hits + 1, tries, 1 - chance)
    ways = math.lgamma(tries + 1) - math.lgamma(hits + 1) - math.lgamma(tries - hits + 1)
    term = math.exp(ways + hits * math.log(chance) + (tries - hits) * math.log1p(-chance))
    total = 0.0
    while term > total * 1e-14:
        total += term
        term *= (tries - hits) / (hits + 1) * chance / (1 - chance)
        hits += 1
    return min(total, 1)


def binomial_tails(hits: float, tries: int, chance: float) -> float:
    """The exact two-sided test. Part of a hit, from a shared win, never counts as evidence."""
    above = at_least(math.floor(hits + 1e-4), tries, chance)
    below = at_least(math.floor(tries - hits + 1e-4), tries, 1 - chance)
    return min(2 * min(above, below), 1)


def binomial_limits(hits: float, tries: int, alpha: float) -> tuple[float, float]:
    """Clopper and Pearson's interval. Part of a hit moves each end part of the way."""

    def lowest(count: float) -> float:
        whole, part = math.floor(count), count % 1
        low = _lowest_chance(whole, tries, alpha)
        if part:
            low += part * (_lowest_chance(whole + 1, tries, alpha) - low)
        return low

    hits = min(max(hits, 0), tries)
    return lowest(hits), 1 - lowest(tries - hits)


@lru_cache(maxsize=4096)
def _lowest_chance(hits: int, tries: int, alpha: float) -> float:
    step = bisect_left(range(_STEPS), alpha / 2, key=lambda n: at_least(hits, tries, n / _STEPS))
    return step / _STEPS
