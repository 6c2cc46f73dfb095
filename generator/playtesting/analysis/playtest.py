"""What a playtest found."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from generator.playtesting.batch.totals import PlaytestTotals
from generator.playtesting.play.setup import Setup
from generator.playtesting.stats.card_effects import CardEffect, dealt_effects
from generator.playtesting.stats.estimates import Estimate, Sample, Z, holm, means_json, rounded
from generator.problems import Problem

FAIR_MARGIN = 0.03
"""Seats are called balanced if every win share is known to lie this close to an even one."""


class Standing(NamedTuple):
    """Of one seat, or of all the seats that one bot fills."""

    bot: str
    win_share: Estimate
    score: Estimate

    def to_json(self) -> dict[str, Any]:
        return {
            "bot": self.bot,
            "win_share": rounded(self.win_share.value),
            "win_share_ci": self.win_share.interval,
            "mean_score": rounded(self.score.value),
            "mean_score_ci": self.score.interval,
        }


class Balance(NamedTuple):
    verdict: Literal["balanced", "uneven", "inconclusive"]
    words: str


@dataclass(frozen=True)
class Playtest:
    """`removal_effects` stand in for the effects of being dealt a card, where none is dealt."""

    setup: Setup
    totals: PlaytestTotals
    problems: Sequence[Problem] = ()
    details: bool = False
    removal_effects: Sequence[CardEffect] = ()

    @property
    def finished(self) -> int:
        return self.totals.games - self.totals.stalled

    @property
    def seats(self) -> list[Standing]:
        bots = self.setup.bots
        mixed = self.setup.rotate and len(set(bots)) > 1
        return [self._standing("rotated" if mixed else b, "seat", s) for s, b in enumerate(bots)]

    @property
    def bots(self) -> list[Standing]:
        return [self._standing(bot, "bot", bot) for bot in dict.fromkeys(self.setup.bots)]

    def _standing(self, bot: str, kind: str, name: object) -> Standing:
        wins, scores = (self.totals.sample(f"{kind} {what}", name) for what in ("win", "score"))
        return Standing(bot, wins.share(), scores.mean())

    def means(self, kind: str, always: Sequence[str] = ()) -> dict[str, Estimate]:
        names = dict.fromkeys([*always, *self.totals.names(kind)])
        return {name: self.totals.sample(kind, name).rate() for name in names}

    @property
    def events(self) -> dict[str, Estimate]:
        return self.means("event", self.setup.rules.event_names)

    @property
    def moves(self) -> dict[str, Estimate]:
        return self.means("move", sorted(self.totals.offered))

    @property
    def cards(self) -> list[CardEffect]:
        """Strongest first, and flagged after Holm's correction."""
        average = self.totals.sample("score").average if self.setup.players == 1 else 0
        effects = self.removal_effects or dealt_effects(self.totals.slopes, average)
        flags = holm([effect.p_value for effect in effects])
        flagged = [one._replace(flagged=flag) for one, flag in zip(effects, flags, strict=True)]
        return sorted(flagged, key=lambda card: -card.effect.value)

    @property
    def cards_measure_wins(self) -> bool:
        """Otherwise their effects are in points."""
        return self.setup.players > 1 and not self.removal_effects

    def balance(self) -> Balance | None:
        """None unless several seats were played alike."""
        players = self.setup.players
        if players == 1 or not self.finished or (len(self.bots) > 1 and not self.setup.rotate):
            return None
        samples = [self.totals.sample("seat win", seat) for seat in range(players)]
        even = sum(sample.average for sample in samples) / players
        shares = [sample.share() for sample in samples]
        margin = f"{FAIR_MARGIN * 100:g} points"
        if all(abs((end or 0) - even) <= FAIR_MARGIN for share in shares for end in share):
            return Balance("balanced", f"Every seat is within {margin} of an even share.")
        tested = samples[:1] if players == 2 else samples  # two seats' shares are one fact
        if any(holm([sample.p_value(even) for sample in tested])):
            best = max(range(players), key=shares.__getitem__)
            worst = min(range(players), key=shares.__getitem__)
            return Balance(
                "uneven",
                f"Seat {best + 1} wins {shares[best].value:.1%} and seat {worst + 1} wins "
                f"{shares[worst].value:.1%}, which is more than noise.",
            )
        # An interval half as wide as the margin either fits inside it or leaves out the even share.
        needed = even * (1 - even) * (2 * Z / FAIR_MARGIN) ** 2 * self.setup.games_a_deal
        games = math.ceil(max(needed, 2 * self.totals.games) / 500) * 500
        return Balance(
            "inconclusive",
            f"No seat is clearly better, but a gap of {margin} could hide here. "
            f"About {games:,} games would settle it.",
        )

    def to_json(self) -> dict[str, Any]:
        totals, balance = self.totals, self.balance()
        document = {
            "game": self.setup.game.id,
            "players": self.setup.players,
            "seed": self.setup.seed,
            "games": totals.games,
            "finished": self.finished,
            "stalled": totals.stalled,
            "decisions": totals.decisions,
            "seats": [seat.to_json() for seat in self.seats],
            "bots": [bot.to_json() for bot in self.bots],
            "balance": balance.verdict if balance else None,
            "score": totals.sample("score").mean().to_json() | _spread(totals.scores),
            "length": totals.sample("length").mean().to_json() | _spread(totals.lengths),
            "score_parts": means_json(self.means("part")),
            "events": means_json(self.events),
        }
        if self.details:
            document["moves"] = means_json(self.moves)
            document["cards"] = [
                {
                    "deck": card.design.deck,
                    "card": card.design.label,
                    "measure": "win_share" if self.cards_measure_wins else "score",
                    "effect": rounded(card.effect.value),
                    "ci": card.effect.interval,
                    "flagged": card.flagged,
                }
                for card in self.cards
            ]
        return document


def _spread(sample: Sample) -> dict[str, object]:
    points = {"min": 0, "p10": 0.1, "median": 0.5, "p90": 0.9, "max": 1}
    spread = {name: rounded(sample.percentile(share)) for name, share in points.items()}
    return {"sd": rounded(sample.deviation), **spread}
