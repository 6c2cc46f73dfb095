"""What one finished game adds to the figures, side by side. A side is a team, or a lone seat."""

import math
from collections.abc import Mapping, Sequence

from generator.playtesting.play.match import Match
from generator.playtesting.play.setup import Setup

Key = tuple[str, str]
"""A kind of figure, and which one of that kind: ("event", "thefts") or ("seat score", "0")."""

Side = tuple[int, ...]


def sides_at(setup: Setup) -> list[Side]:
    return setup.sides.at(setup.players)


def side_shares(wins: Sequence[float], sides: Sequence[Side]) -> list[float]:
    """Sides that tie split the win evenly, whatever their sizes."""
    won = [wins[side[0]] > 0 for side in sides]
    return [one / (sum(won) or 1) for one in won]


def add_figures(
    sums: dict[Key, float],
    match: Match,
    sides: Sequence[Side],
    scores: Sequence[float],
    shares: Sequence[float],
) -> None:
    """A seat's win share is its side's."""
    players, bots = len(scores), match.setup.seating(match.number)
    sums["score", ""] += sum(scores) / players
    sums["length", ""] += match.decisions
    if not any(shares):
        sums["no win", ""] += 1
    if len(sides) > 1:
        standings = match.setup.sides.standings(scores)
        *_, second, best = sorted(standings[side[0]] for side in sides)
        sums["margin", ""] += best - second
    for side, share in zip(sides, shares, strict=True):
        if len(sides) < players:
            sums["team score", str(side[0])] += sum(scores[seat] for seat in side) / len(side)
        for seat in side:
            bot = bots[seat]
            sums["seat score", str(seat)] += scores[seat]
            # A team's points are counted once, as the mean of its seats'.
            sums["table score", ""] += scores[seat] / len(side)
            sums["seat win", str(seat)] += share
            sums["bot score", bot] += scores[seat] / bots.count(bot)
            # With no rivals, every bot at the table has the whole win.
            sums["bot win", bot] += share / (len(side) if len(sides) > 1 else bots.count(bot))
    for event, times in match.state.events.items():
        sums["event", str(event)] += times
    for parts in match.state.score_parts():
        for part, points in parts.items():
            sums["part", str(part)] += points / players


def decisive_wins(figures: Mapping[Key, float], sides: Sequence[Side]) -> dict[Key, float]:
    """The sides' wins, by their first seats, unless every side fared alike."""
    wins = {str(side[0]): figures.get(("seat win", str(side[0])), 0) for side in sides}
    if math.isclose(min(wins.values()), max(wins.values())):
        return {}
    return {("seat decisive win", seat): won for seat, won in wins.items() if won}
