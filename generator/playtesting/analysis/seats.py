"""Whether the seats win alike, and what gap a run could have missed."""

import math
from typing import Literal, NamedTuple

from generator.playtesting.batch.totals import PlaytestTotals
from generator.playtesting.stats.estimates import ALPHA, holm
from generator.playtesting.stats.tails import binomial_tails, z_critical

FAIR_MARGIN = 0.03
"""Seats are called balanced if every win share is known to lie this close to an even one."""


class Balance(NamedTuple):
    """`edge` says that a seat clearly differs, as it may by a little among balanced seats.

    `largest_gap` is the furthest from an even share that a seat could lie, given these games.
    """

    verdict: Literal["balanced", "uneven", "inconclusive"]
    words: str
    edge: bool
    largest_gap: float


def balance_of(totals: PlaytestTotals, players: int, games_a_deal: int) -> Balance:
    samples = [totals.sample("seat win", seat) for seat in range(players)]
    even = sum(sample.average for sample in samples) / players
    shares = [sample.share() for sample in samples]
    tests = 1 if players == 2 else players  # two seats' shares are one fact
    edge = any(holm(_p_values(totals, players)[:tests]))
    gap = max(abs((end or 0) - even) for one in samples for end in one.share(ALPHA / tests))
    best = max(range(players), key=lambda seat: shares[seat].value)
    worst = min(range(players), key=lambda seat: shares[seat].value)
    extremes = (
        f"Seat {best + 1} wins {shares[best].value:.1%} and seat {worst + 1} wins "
        f"{shares[worst].value:.1%}"
    )
    if all(abs((end or 0) - even) <= FAIR_MARGIN for share in shares for end in share):
        words = f"Every seat is within {FAIR_MARGIN * 100:g} points of an even share."
        if edge:
            words += f" {extremes}: a real edge, but a small one."
        return Balance("balanced", words, edge, gap)
    if edge:
        words = (
            f"{extremes}, which is more than noise. "
            f"No seat is more than {gap * 100:.1f} points from an even share."
        )
        return Balance("uneven", words, edge, gap)
    # With this many deals, an interval that reaches past the margin also shows a clear edge.
    reach = z_critical(ALPHA) + z_critical(ALPHA / tests)
    needed = even * (1 - even) * (reach / FAIR_MARGIN) ** 2 * games_a_deal
    games = math.ceil(max(needed, 2 * totals.games) / 500) * 500
    words = (
        f"No seat is clearly better, but one could be as much as {gap * 100:.1f} points from an "
        f"even share. About {games:,} games would settle it."
    )
    return Balance("inconclusive", words, edge, gap)


def _p_values(totals: PlaytestTotals, players: int) -> list[float]:
    """Deals that every seat won or lost alike say nothing about seats, and are left out."""
    wins = [totals.sample("seat decisive win", seat).sum for seat in range(players)]
    return [binomial_tails(won, round(sum(wins)), 1 / players) for won in wins]
