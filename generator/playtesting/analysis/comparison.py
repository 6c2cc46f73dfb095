"""Two versions of a game on the same deals: what changed, and whether that could be noise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from generator.model import Count
from generator.model.overrides import Overrides
from generator.playtesting.analysis.bot_check import BotCheck
from generator.playtesting.analysis.cautions import cautions_for, no_verdict
from generator.playtesting.analysis.changed_cards import ChangedCard, changed_cards
from generator.playtesting.analysis.seats import side_noun
from generator.playtesting.batch.outcomes import Key, sides_at
from generator.playtesting.batch.totals import DealBatch, PlaytestTotals
from generator.playtesting.batch.workers import Workers
from generator.playtesting.play.setup import Setup
from generator.playtesting.rules.flaws import find_flaws
from generator.playtesting.stats.card_effects import FEWEST_DEALS, CardEffect, CardKind, Designs
from generator.playtesting.stats.estimates import ALPHA, Estimate, Sample, holm, rounded
from generator.problems import Problem
from generator.progress import Progress

MOST_REMOVALS = 40


class Metric(NamedTuple):
    """A difference is `clear` if it stands after Holm's correction over all the metrics.

    `largest` is the greatest change, either way, that the games leave possible after it.
    """

    key: str
    name: str
    base: float
    difference: Estimate
    clear: bool
    is_share: bool
    largest: float | None

    @property
    def changed(self) -> float:
        return self.base + self.difference.value


@dataclass(frozen=True)
class Comparison:
    base: Setup
    changed: Setup
    totals: PlaytestTotals
    problems: Sequence[Problem] = ()
    check: BotCheck = field(default_factory=BotCheck)

    @property
    def games(self) -> int:
        """Of each version."""
        return self.totals.games // 2

    @property
    def cautions(self) -> list[str]:
        return [*self.check.reasons, *cautions_for(self.base, "change")]

    @property
    def why_no_verdict(self) -> str:
        """Why no difference is called clear, however large. Blank if one may be."""
        return no_verdict(self.base, self.check)

    @cached_property
    def metrics(self) -> list[Metric]:
        totals = self.totals
        wanted = list(metrics_of(self.base, totals, can_be_lost=("no win", "") in totals.figures))
        samples = [totals.sample(*figure) for _, _, figure in wanted]
        clear = holm([sample.p_value() for sample in samples])
        return [
            Metric(
                key,
                words,
                totals.sample(f"base {kind}", name).average,
                _difference(sample, kind.endswith("win"), is_clear),
                is_clear and not self.why_no_verdict,
                kind.endswith("win"),
                _largest(sample, kind.endswith("win"), ALPHA / len(samples)),
            )
            for (key, words, (kind, name)), sample, is_clear in zip(
                wanted, samples, clear, strict=True
            )
        ]

    @cached_property
    def cards(self) -> list[ChangedCard]:
        return changed_cards(self.base, self.changed, self.totals)

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.base.game.id,
            "players": self.base.players,
            "seed": self.base.seed,
            "bots": list(self.base.bots),
            "games": self.games,
            "stalled": self.totals.stalled,
            "bot_check": self.check.status,
            "cautions": self.cautions,
            "metrics": {
                metric.key: {
                    "base": rounded(metric.base),
                    "changed": rounded(metric.changed),
                    "difference": rounded(metric.difference.value),
                    "ci": metric.difference.interval,
                    "clear": metric.clear,
                }
                for metric in self.metrics
            },
            "cards": [card.to_json() for card in self.cards],
        }


def metrics_of(
    setup: Setup, totals: PlaytestTotals, *, can_be_lost: bool
) -> Iterator[tuple[str, str, Key]]:
    """Each metric that these games have: its key, its name, and its figure in the totals."""
    yield "mean_score", "Mean score", ("score", "")
    yield "game_length", "Moves in a game", ("length", "")
    sides = sides_at(setup)
    if len(sides) > 1:
        yield "winning_margin", "Winning margin", ("margin", "")
        noun = side_noun(sides)
        for number, side in enumerate(sides, 1):
            words = f"{noun.capitalize()} {number} wins"
            yield f"{noun}_{number}_win_share", words, ("seat win", str(side[0]))
        if can_be_lost:
            yield "no_winner", "Nobody wins", ("no win", "")
    elif can_be_lost or setup.sides.teams:
        yield "win_rate", "Win rate", ("seat win", "0")
    bots = dict.fromkeys(setup.bots)
    if len(bots) > 1 and len(sides) > 1:
        for bot in bots:
            yield f"{bot}_win_share", f"{bot} wins", ("bot win", bot)
    parts = totals.names("part")
    if len(parts) > 1:
        for part in parts:
            yield f"score_parts.{part}", f"Points from {part}", ("part", part)
    for event in dict.fromkeys([*setup.rules.event_names, *totals.names("event")]):
        yield f"events.{event}", event[:1].upper() + event[1:], ("event", event)


def _difference(sample: Sample, is_share: bool, may_be_clear: bool) -> Estimate:
    estimate = sample.difference() if may_be_clear else sample.difference().holding_zero()
    return estimate.within(-1, 1) if is_share else estimate


def _largest(sample: Sample, is_share: bool, alpha: float) -> float | None:
    if sample.size < 2:
        return None
    largest = max(abs(end or 0) for end in sample.signed_mean(alpha))
    if is_share:  # a change of winner may be too rare to have come up at all
        unseen = Sample({0: sample.size}).share(alpha).high or 0
        return min(max(largest, unseen), 1)
    return largest


def removal_effects(
    setup: Setup,
    used: Sequence[CardKind],
    games: int,
    workers: Workers,
    progress: Progress,
    most_games: int | None = None,
) -> list[CardEffect]:
    """The points that one copy of each card adds: the same deals, with it and without.

    They are added up over the table, since only the seat that has the copy gains by it. A table
    with no rivals, which won some deals and lost others, is measured by its wins.
    All the cards share `most_games`, though each gets enough deals to be weighed.
    """
    designs = Designs(setup.game, setup.players)
    decks = {design.deck for design in used}
    wanted = [d for d, copies in designs.copies.items() if copies and d.deck in decks]
    if len(wanted) > MOST_REMOVALS:
        return []
    if most_games is not None and wanted:
        games = min(games, max(most_games // (2 * len(wanted)), FEWEST_DEALS))
    return effects_of_removing(setup, wanted, games, workers, progress)


def effects_of_removing(
    setup: Setup,
    wanted: Sequence[CardKind],
    games: int,
    workers: Workers,
    progress: Progress,
    in_wins: bool | None = None,
) -> list[CardEffect]:
    """In wins or in points, as `in_wins` says or else as the games suggest."""
    runs = {}
    for design in wanted:
        if batch := removal_batch(setup, design):
            totals = workers.run(batch, games, progress, f"Without {design.label}")
            if totals.deals:
                runs[design] = totals
    if in_wins is None:
        in_wins = len(sides_at(setup)) == 1 and any(map(_wins_vary, runs.values()))
    effects = []
    for design, totals in runs.items():
        gain = totals.sample("seat win", 0) if in_wins else totals.sample("table score")
        effect = _difference(gain, in_wins, True)
        effects.append(CardEffect(design, effect, gain.p_value(), gain.error, gain.size, in_wins))
    return effects


def _wins_vary(totals: PlaytestTotals) -> bool:
    without, gain = totals.sample("base seat win", 0), totals.sample("seat win", 0)
    return bool(without.deviation or gain.lowest or gain.highest)


def removal_batch(setup: Setup, design: CardKind) -> DealBatch | None:
    """The game beside itself with one copy fewer, unless that cannot be played."""
    number = Designs(setup.game, setup.players).by_number.index(design)
    lost = [card for part in setup.game.components for card in part.cards][number]
    fewer = Count(max(lost.count.at(setup.players) - 1, 0))
    game = Overrides(counts={lost: fewer}).applied_to(setup.game)
    if find_flaws(setup.engine, game, setup.players):
        return None
    base = replace(setup, game=game, aligned_with=setup.aligned_with or setup.game)
    return DealBatch(setup, base=base, follows_changes=False)
