"""One player's cards, and what they can do with them."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from generator.engine import Card, Move
from generator.games.harvest_island.components import Plot, Settings
from generator.games.harvest_island.moves import Fertilise, MoveBook, Plant, Sow


@dataclass(slots=True, init=False)
class Field:
    """A plot and what grows there. It is replaced, never changed, so views and copies share it."""

    plot: Plot
    seed: Card | None
    fruit: tuple[Card, ...]
    fertilisers: tuple[Card, ...]
    size: int
    wants: str | None
    """The fruit that may be planted: the seed's, while there is room."""

    def __init__(
        self,
        plot: Plot,
        seed: Card | None = None,
        fruit: tuple[Card, ...] = (),
        fertilisers: tuple[Card, ...] = (),
    ) -> None:
        self.plot = plot
        self.seed = seed
        self.fruit = fruit
        self.fertilisers = fertilisers
        self.size = len(fruit) + len(fertilisers)
        self.wants = seed.name if seed and self.size < plot.holds else None

    @property
    def room(self) -> float:
        return self.plot.holds - self.size

    def cards(self) -> list[Card]:
        seed = [self.seed] if self.seed else []
        return [*seed, *self.fruit, *self.fertilisers]

    def medal_sum(self, settings: Settings) -> int:
        return len(self.fruit) + len(self.fertilisers) * settings.fertiliser_for_medals

    def at_risk(self) -> list[Card]:
        """What a catastrophe here would destroy."""
        if self.size < 2:
            return []
        return sorted(self.fruit, key=attrgetter("points"), reverse=True)[: self.size // 2]


class Claim(NamedTuple):
    """Who holds a medal, and where its marker stands."""

    seat: int
    marker: int


def medal_sums(fields: Iterable[Field], settings: Settings) -> dict[str, int]:
    """What harvesting these fields together would count towards each fruit's medal."""
    sums: dict[str, int] = {}
    picked = []
    for field in fields:
        if field.seed:
            name = field.seed.name
            sums[name] = sums.get(name, 0) + field.medal_sum(settings)
            if field.fruit:
                picked.append(name)
    return {name: min(sums[name], settings.medal_maximum) for name in picked}


def sum_to_claim(claim: Claim | None, settings: Settings) -> int:
    return claim.marker + 1 if claim else settings.medal_minimum


@dataclass(slots=True)
class Farm:
    fields: list[Field]
    hand: list[Card]
    """The fruit in hand. Those that everyone saw taken from the Supply come first."""
    shown: int
    """How many those are."""
    fertilisers: list[Card]
    """The rest of the hand."""
    harvested: list[Card]

    def copy(self) -> "Farm":
        return Farm(
            self.fields[:], self.hand[:], self.shown, self.fertilisers[:], self.harvested[:]
        )

    def give_up(self, card: Card) -> None:
        at = self.hand.index(card)
        del self.hand[at]
        if at < self.shown:
            self.shown -= 1

    def fullest(self) -> list[Field]:
        most = max([field.size for field in self.fields])
        return [field for field in self.fields if field.size == most]

    def options(self, book: MoveBook, plays_left: int, may_harvest: bool) -> list[Move]:
        """The legal ways to play a card, and to harvest instead."""
        sown = 0
        growing: dict[str, tuple[int, ...]] = {}
        for field in self.fields:
            if field.seed is not None:
                sown |= field.plot.bit
                if (name := field.wants) is not None:
                    index = field.plot.index
                    growing[name] = (*growing[name], index) if name in growing else (index,)

        moves: list[Move] = []
        labels = []
        for card in self.hand:
            its = book.fruit[card]
            # Of two alike only the first is offered. That is the shown one, if there is one,
            # so playing it does not give away the other.
            if its.label not in labels:
                labels.append(its.label)
                if its.name in growing:
                    for index in growing[its.name]:
                        moves.append(its.plant[index])
                moves += its.sow_or_release[sown]
        if self.fertilisers and growing:
            fertilise = book.fertilise[self.fertilisers[-1]]
            for indexes in growing.values():
                for index in indexes:
                    moves.append(fertilise[index])

        # Fruit can always be released, so only a hand short of fruit can get stuck.
        if len(self.hand) < plays_left:
            moves = self._leaving_plays(moves, plays_left - 1)
        if may_harvest:
            moves += book.harvests[sown]
        return moves

    def _leaving_plays(self, moves: list[Move], plays: int) -> list[Move]:
        return [move for move in moves if self._plays_after(move) >= plays]

    def _plays_after(self, move: Move) -> float:
        """The most cards that could follow a play. Each Fertiliser needs room beside a seed."""
        fruit, fertilisers = len(self.hand), len(self.fertilisers)
        room = sum(field.room for field in self.fields if field.seed)
        unsown = [field.room for field in self.fields if not field.seed]
        if isinstance(move, Fertilise):
            fertilisers -= 1
        else:
            fruit -= 1
        if isinstance(move, Sow):
            unsown.remove(move.plot.holds)
            room += move.plot.holds
        elif isinstance(move, Plant | Fertilise):
            room -= 1
        room += sum(sorted(unsown, reverse=True)[:fruit])
        return fruit + min(fertilisers, room)
