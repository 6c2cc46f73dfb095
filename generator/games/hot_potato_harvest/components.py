"""All that is the same in every play: settings, the field, sets of cards and prebuilt moves."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from string import ascii_uppercase
from typing import Protocol

from generator.engine import Card, Kit
from generator.games.hot_potato_harvest.moves import (
    Cell,
    Gossip,
    Plant,
    Reap,
    Sow,
    Take,
    Till,
    packet,
)
from generator.games.hot_potato_harvest.weather import Weather

VEGETABLE, POTATO, SWEET_POTATO = KINDS = ("vegetable", "potato", "sweet potato")

CardSet = int
"""A set of seed packets, with one bit for each. Use &, |, ~ and `bit_count`."""


def card_set(cards: Iterable[Card]) -> CardSet:
    bits = 0
    for card in cards:
        bits |= 1 << card.serial
    return bits


@dataclass(frozen=True, slots=True)
class Settings:
    seasons: tuple[str, ...]
    hand_size: int
    planted_at_start: int
    field_rows: int
    field_columns: int
    seeds_a_sowing: int
    perfect_season_actions: int
    harvest_size: int
    harvest_points: int
    one_colour_points: int
    potato_points: int
    all_potato_points: int
    poison_colour: str
    penalty_only_for_wrong_guess: bool
    poison_fits_any_season: bool

    @classmethod
    def of(cls, kit: Kit) -> "Settings":
        return cls(
            seasons=kit.setting("seasons", tuple),
            hand_size=kit.setting("hand_size", int, at_least=1),
            planted_at_start=kit.setting("planted_at_start", int, at_least=0),
            field_rows=kit.setting("field_rows", int, at_least=1),
            field_columns=kit.setting("field_columns", int, at_least=1),
            seeds_a_sowing=kit.setting("seeds_a_sowing", int, at_least=1),
            perfect_season_actions=kit.setting("perfect_season_actions", int, at_least=1),
            harvest_size=kit.setting("harvest_size", int, at_least=1),
            harvest_points=kit.setting("harvest_points", int),
            one_colour_points=kit.setting("one_colour_points", int),
            potato_points=kit.setting("potato_points", int),
            all_potato_points=kit.setting("all_potato_points", int),
            poison_colour=kit.setting("poison_colour", str),
            penalty_only_for_wrong_guess=kit.setting("penalty_only_for_wrong_guess", bool),
            poison_fits_any_season=kit.setting("poison_fits_any_season", bool),
        )

    @property
    def opening_deal(self) -> int:
        return self.hand_size + self.planted_at_start

    @property
    def field_size(self) -> int:
        return self.field_rows * self.field_columns


class Components:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.settings = settings = Settings.of(kit)
        self.weather = {card: Weather.of(card) for card in kit.cards("weather")}

        self.rows = [
            [f"{letter}{column + 1}" for column in range(settings.field_columns)]
            for letter in ascii_uppercase[: settings.field_rows]
        ]
        self.cells = [cell for row in self.rows for cell in row]
        spots = {cell: (y, x) for y, row in enumerate(self.rows) for x, cell in enumerate(row)}
        self.neighbours = {
            cell: [other for other, (v, u) in spots.items() if abs(v - y) + abs(u - x) == 1]
            for cell, (y, x) in spots.items()
        }

        # Moves and ties follow this order, so the order in which cards are written changes no game.
        self.seeds = seeds = sorted(
            kit.cards("seeds"), key=lambda card: (settings.seasons.index(card.season), packet(card))
        )
        self.all_seeds = card_set(seeds)
        self.having: dict[str, dict[str, CardSet]] = {
            trait: {
                value: card_set(card for card in seeds if getattr(card, trait) == value)
                for value in dict.fromkeys(getattr(card, trait) for card in seeds)
            }
            for trait in ("name", "colour", "season", "kind")
        }
        """`having["colour"]["red"]` is the set of red packets."""
        self.potatoes = self.all_seeds & ~self.having["kind"].get(VEGETABLE, 0)

        self.season_of = {card: card.season for card in seeds}
        """Quicker than asking the card."""

        firsts: dict[str, Card] = {}
        self.sample = {card: firsts.setdefault(packet(card), card) for card in seeds}
        """The card that stands for all of its copies in a move."""
        self.named = {card.name: card for card in firsts.values()}
        self._copies = dict.fromkeys(firsts.values(), 0)
        for card, sample in self.sample.items():
            self._copies[sample] |= 1 << card.serial

        cells, seats = self.cells, range(kit.players)
        self.plants = {card: {at: Plant(card, at) for at in cells} for card in firsts.values()}
        self.sows = {card: {at: Sow(card, at) for at in cells} for card in firsts.values()}
        self.reaps = {card: {at: Reap(card, at) for at in cells} for card in firsts.values()}
        self.gossips = [self._gossips(seat) for seat in seats]
        self.tills = [{at: self._tills(seat, at) for at in cells} for seat in seats]
        self.take = cache(Take)  # too many to build ahead

    def _gossips(self, rival: int) -> list[Gossip]:
        traits = ("colour", "season")
        return [Gossip(rival, trait, value) for trait in traits for value in self.having[trait]]

    def _tills(self, rival: int, cell: Cell) -> list[Till]:
        return [Till(rival, cell, guess) for guess in (*self.named.values(), None)]

    def any_of(self, cards: CardSet) -> Card:
        """The sample of one card of a set that is not empty."""
        return next(sample for sample, copies in self._copies.items() if copies & cards)

    def season_after(self, season: str) -> str:
        seasons = self.settings.seasons
        return seasons[(seasons.index(season) + 1) % len(seasons)]

    def __deepcopy__(self, memo: object) -> "Components":
        return self


class HasComponents(Protocol):
    """All that a bot needs of the game's `Rules`."""

    components: Components
