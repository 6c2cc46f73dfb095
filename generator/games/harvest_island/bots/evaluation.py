"""What each move is worth to a player, judged from their view alone."""

from math import fsum

from generator.engine import Card, Move
from generator.games.harvest_island.bots.priors import Priors
from generator.games.harvest_island.bots.weights import Weights
from generator.games.harvest_island.farm import Field, medal_sums, sum_to_claim
from generator.games.harvest_island.moves import (
    Draw,
    DrawFertiliser,
    Expose,
    Fertilise,
    Harvest,
    Plant,
    Release,
    Sow,
    Take,
)
from generator.games.harvest_island.view import View

ROOMY = 7
"""A field with more places than this is as good as a boundless one."""


class Evaluation:
    """One decision. `worth` compares moves of the same stage of a turn, and no others."""

    def __init__(self, priors: Priors, weights: Weights, view: View) -> None:
        self.priors, self.weights, self.view = priors, weights, view
        self.settings = priors.settings
        self.farm = view.farms[view.seat]
        self.growing: set[str] = set()
        """The fruit that this player could plant."""
        self.wanted: set[str] = set()
        """The fruit that a rival could."""
        for farm in view.farms:
            names = self.growing if farm is self.farm else self.wanted
            for field in farm.fields:
                if field.wants is not None:
                    names.add(field.wants)
        self.held: dict[str, list[float]] = {}
        for card in view.hand:
            self.held.setdefault(card.name, []).append(priors.worth[card])
        self.expected = priors.coming[view.cards_left].copy()
        """How many more of each fruit are likely to come to hand."""
        for card in view.supply:
            self.expected[card.name] += weights.in_supply
        for card in view.storage:
            self.expected[card.name] += weights.in_storage
        to_draw = (len(view.farms) - view.seat - 0.5) * self.settings.cards_a_turn * weights.pace
        self.ending = (
            _clamp(0.5 + (to_draw - view.cards_left) / weights.haze) if view.cards_left else 1.0
        )
        """The chance that this is the player's last turn."""
        self.storm = ((len(view.weather) + 1) / self.settings.catastrophe_at) ** 2
        """How near a catastrophe is, up to 1."""
        self._reaped: list[float] = []

    def worth(self, move: Move) -> float:
        weights = self.weights
        if type(move) is Release:
            loss = self.keeping(move.card, held=True)
            if self.view.fertiliser_due and not self.farm.fertilisers:
                loss += weights.idle
            return -loss
        if type(move) is Take:
            return self.keeping(move.card, held=False)
        if type(move) is Harvest:
            if not self._reaped:
                self._reaped = self._reaping()
            lost = self._unless_last(weights.turn_lost, weights.last_turn_lost)
            return sum([self._reaped[plot.index] for plot in move.plots]) - lost
        if type(move) is Sow:
            return self._sowing(move.card, move.plot.holds)
        if type(move) is Plant:
            field = self.farm.fields[move.plot.index]
            # Of two fields of one fruit, the fuller is nearer its harvest.
            planted = weights.plant + self.priors.worth[move.card] + field.size / 100
            return self._unless_last(planted, self.priors.unharvested)
        if type(move) is Draw:
            # fsum gives the same bits in any order, and a set's order differs from run to run.
            odds = self.priors.odds[self.view.cards_left]
            return weights.draw + weights.lucky_draw * fsum([odds[n] for n in self.growing])
        if type(move) is Fertilise:
            fed = weights.fertilise + self._feeding(self.farm.fields[move.plot.index])
            return self._unless_last(fed, self.priors.unharvested)
        if type(move) is DrawFertiliser:
            fields = [field for field in self.farm.fields if field.wants is not None]
            need = weights.fertiliser_needed * max(map(self._feeding, fields), default=0)
            return weights.fertiliser + need - weights.fertiliser_held * self.farm.fertilisers
        if type(move) is Expose:
            return -self.at_risk(self.farm.fields[move.plot.index])
        return 0.0

    def _prize(self, fruit: str) -> float:
        """What winning a fruit's medal would be worth."""
        claim = self.view.claims.get(fruit)
        if claim is None:
            return self.priors.medal
        if claim.marker >= self.settings.medal_maximum:
            return 0.0
        if claim.seat == self.view.seat:
            return self.priors.medal * self.weights.defended
        return self.priors.medal * (1 + (self.weights.stolen - 1) / (len(self.view.farms) - 1))

    def medal(self, fruit: str, total: float) -> float:
        """The prize if a sum reaches it, and a share if an expected sum nearly does."""
        short = sum_to_claim(self.view.claims.get(fruit), self.settings) - total
        return 0.0 if short >= 1 else self._prize(fruit) * _clamp(1 - short)

    def crop(self, fruit: str, held: list[float], room: float, total: int) -> float:
        """What a field may yet yield, with the medal that its sum may then reach."""
        if len(held) > room:
            held = sorted(held, reverse=True)[: int(room)]
        more = min(room - len(held), self.expected[fruit])
        medal = self.medal(fruit, total + len(held) + more)
        return sum(held) + more * self.priors.typical[fruit] + medal

    def keeping(self, card: Card, *, held: bool) -> float:
        """What a card is worth in hand, whether `held` already or still in the Supply."""
        weights, name, worth = self.weights, card.name, self.priors.worth[card]
        denied = weights.denied * worth if name in self.wanted else 0.0
        if name in self.growing:
            return weights.plantable + worth + denied
        others, expected = sum(self.held.get(name, ())), self.expected[name]
        if held:
            others -= worth
        else:
            expected -= weights.in_supply
        hope = weights.paired * others + weights.promising * expected * self.priors.typical[name]
        return (hope + weights.face_value * worth) * (1 - self.ending) + denied

    def _sowing(self, card: Card, holds: float) -> float:
        weights, worth = self.weights, self.priors.worth[card]
        others = self.held[card.name][:]
        others.remove(worth)
        gain = weights.sow + self.crop(card.name, others, holds, 0) + weights.seed_value * worth
        gain += weights.roomy * min(holds, ROOMY)
        if card.name in self.growing:
            gain -= weights.sown_twice * (1 + len(others))
        follows = bool(others) and self.view.plays_left > 1
        return self._unless_last(gain, self.priors.unharvested / 2 if follows else 0.0)

    def _feeding(self, field: Field) -> float:
        """What one more Fertiliser would add to a field's prospects."""
        assert field.seed
        name, total = field.seed.name, field.medal_sum(self.settings)
        held = self.held.get(name, [])
        fed = self.crop(name, held, field.room - 1, total + self.settings.fertiliser_for_medals)
        return fed - self.crop(name, held, field.room, total) - self.weights.crowding / field.room

    def _reaping(self) -> list[float]:
        """What harvesting each field now would gain over leaving it."""
        weights, fields = self.weights, self.farm.fields
        sums = medal_sums(fields, self.settings)
        seeds = [field.seed.name for field in fields if field.seed]
        freed = weights.field_freed
        if len(seeds) == len(fields):
            homeless = [card for card in self.view.hand if card.name not in self.growing]
            waiting = max([self.keeping(card, held=True) for card in homeless], default=0)
            freed += weights.seed_waiting * waiting
        fullest = max([field.size for field in fields])

        gains = [0.0] * len(fields)
        for field in fields:
            if not field.seed:
                continue
            name, size = field.seed.name, field.size
            picked = sum([self.priors.worth[card] for card in field.fruit])
            won = sums.get(name, 0) >= sum_to_claim(self.view.claims.get(name), self.settings)
            medal = self._prize(name) / seeds.count(name) if won else 0.0
            to_come = self.crop(
                name, self.held.get(name, []), field.room, field.medal_sum(self.settings)
            )
            gain = freed + weights.banked * picked + weights.claimed * medal
            gain -= weights.crop_forgone * (to_come - medal if field.room else 0.0)
            if size == fullest:
                gain += weights.storm * self.storm * self.at_risk(field)
            at_last = picked + medal - size * self.priors.unharvested
            gains[field.plot.index] = self._unless_last(gain, at_last)
        return gains

    def at_risk(self, field: Field) -> float:
        return sum([self.priors.worth[card] for card in field.at_risk()])

    def _unless_last(self, usually: float, at_last: float) -> float:
        return usually + self.ending * (at_last - usually)


def _clamp(share: float) -> float:
    if share < 0:
        return 0.0
    if share > 1:
        return 1.0
    return share
