"""Plays deals and counts what happened. Tallies merge exactly, however the work was split."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from generator.engine import Move, State
from generator.playtesting.play.match import Match
from generator.playtesting.play.setup import Setup
from generator.playtesting.stats.card_effects import Design, Designs, Slope
from generator.playtesting.stats.estimates import Sample

Key = tuple[str, str]
"""A kind of figure, and which one of that kind: ("event", "thefts") or ("seat score", "0")."""

_DEALS_WITH_OFFERS = 100
"""Listing the kind of every legal move is slow, and a few games show them all."""


@dataclass
class PlaytestTotals:
    """`figures` has one value a deal, since games that share a deal are not independent."""

    games: int = 0
    stalled: int = 0
    decisions: int = 0
    deals: int = 0
    first_stalled: int | None = None
    scores: Sample = field(default_factory=Sample)
    lengths: Sample = field(default_factory=Sample)
    figures: dict[Key, Sample] = field(default_factory=lambda: defaultdict(Sample))
    slopes: dict[Design, Slope] = field(default_factory=lambda: defaultdict(Slope))
    used: Counter[Design] = field(default_factory=Counter)
    offered: set[str] = field(default_factory=set)

    def merge(self, later: "PlaytestTotals") -> None:
        self.games += later.games
        self.stalled += later.stalled
        self.decisions += later.decisions
        self.deals += later.deals
        if self.first_stalled is None:
            self.first_stalled = later.first_stalled
        self.scores.update(later.scores)
        self.lengths.update(later.lengths)
        self.used.update(later.used)
        self.offered |= later.offered
        for key, sample in later.figures.items():
            self.figures[key].update(sample)
        for design, slope in later.slopes.items():
            self.slopes[design].merge(slope)

    def note(self, figures: Mapping[Key, float]) -> None:
        self.deals += 1
        for key, value in figures.items():
            self.figures[key][value] += 1

    def sample(self, kind: str, name: object = "") -> Sample:
        return self.figures.get((kind, str(name)), Sample()).with_zeros(self.deals)

    def names(self, kind: str) -> list[str]:
        return sorted(name for other, name in self.figures if other == kind)


@dataclass(frozen=True)
class DealBatch:
    """Deals of one setup. With `details`, it also follows each card and kind of move.

    With a `base`, each deal is played in both, and the figures are the differences from it.
    """

    setup: Setup
    details: bool = False
    base: Setup | None = None

    def play(self, deals: range) -> PlaytestTotals:
        tally = PlaytestTotals()
        designs = Designs(self.setup.game, self.setup.players) if self.details else None
        for deal in deals:
            figures = _play_deal(self.setup, deal, tally, designs)
            if self.base:
                before = _play_deal(self.base, deal, tally, None)
                figures = before and figures and _differences(before, figures)
            if figures:
                tally.note(figures)
        return tally


def _differences(before: Mapping[Key, float], after: Mapping[Key, float]) -> dict[Key, float]:
    changes = {key: after.get(key, 0) - before.get(key, 0) for key in (*before, *after)}
    return changes | {(f"base {kind}", name): value for (kind, name), value in before.items()}


def _play_deal(
    setup: Setup, deal: int, tally: PlaytestTotals, designs: Designs | None
) -> dict[Key, float]:
    """The deal's figures, averaged over those of its games that finished."""
    totals: dict[Key, float] = defaultdict(float)
    excesses: dict[Design, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    finished = 0
    for number in range(deal * setup.games_a_deal, (deal + 1) * setup.games_a_deal):
        match = Match(setup, number)
        usage = _Usage(designs, tally.offered if deal < _DEALS_WITH_OFFERS else None)
        ended = match.play(usage.watch if designs else None)
        tally.games += 1
        tally.decisions += match.decisions
        if not ended:
            tally.stalled += 1
            tally.first_stalled = number if tally.first_stalled is None else tally.first_stalled
            continue
        finished += 1
        scores, wins = match.result()
        tally.scores.update(scores)
        tally.lengths[match.decisions] += 1
        tally.used.update(usage.cards)
        with match.tracing():
            _add_figures(totals, match, scores, wins)
            for kind, times in usage.kinds.items():
                totals["move", kind] += times
            for design, excess in designs.excesses(match.state.dealt, len(wins)) if designs else ():
                excesses[design][0].extend(excess)
                excesses[design][1].extend(wins if setup.players > 1 else scores)
    for design, (excess, outcomes) in excesses.items():
        tally.slopes[design].add(excess, outcomes)
    return {key: total / finished for key, total in totals.items()}


def _add_figures(
    totals: dict[Key, float], match: Match, scores: Sequence[float], wins: Sequence[float]
) -> None:
    players, bots = len(scores), match.setup.seating(match.number)
    totals["score", ""] += sum(scores) / players
    totals["winning score", ""] += max(scores)
    totals["length", ""] += match.decisions
    if players > 1:
        totals["margin", ""] += max(scores) - sorted(scores)[-2]
    for seat, bot in enumerate(bots):
        totals["seat score", str(seat)] += scores[seat]
        totals["seat win", str(seat)] += wins[seat]
        totals["bot score", bot] += scores[seat] / bots.count(bot)
        totals["bot win", bot] += wins[seat]
    for event, times in match.state.events.items():
        totals["event", str(event)] += times
    for parts in match.state.score_parts():
        for part, points in parts.items():
            totals["part", str(part)] += points / players


class _Usage:
    """The kinds of move that one game's bots chose, and the cards that they put to use."""

    def __init__(self, designs: Designs | None, offered: set[str] | None) -> None:
        self._designs = designs.by_number if designs else []
        self._offered = offered
        self.kinds: dict[str, int] = defaultdict(int)
        self.cards: set[Design] = set()

    def watch(self, _state: State, _seat: int, moves: Sequence[Move], move: Move) -> None:
        self.kinds[move.kind()] += 1
        self.cards.update(self._designs[card.design] for card in move.uses())
        if self._offered is not None:
            self._offered.update(other.kind() for other in moves)
