"""What one player may know."""

from enum import Enum
from typing import NamedTuple

from generator.engine import Card
from generator.games.hot_potato_harvest.components import CardSet
from generator.games.hot_potato_harvest.moves import Cell, Harvest
from generator.games.hot_potato_harvest.weather import Weather


class Step(Enum):
    """Something that a player has yet to do."""

    PLANT = "plant a seed"
    RIPEN = "turn up a card, or not"
    LOSE_CROP = "discard a face-up card"
    WORK = "Sow or Reap"
    MORE_WORK = "take another action, or stop"
    SOW = "sow another seed"
    HARVEST = "harvest, or not"
    MEDDLE = "Gossip or Till"
    PENALTY = "take a card from the tiller, or sow one"
    PLACE = "place the card won"
    DRAW = "draw"

    __hash__ = object.__hash__  # Enum's own is slow, and a step is looked up at every move


Deed = tuple[Step, Cell, Card | None, tuple[str, ...]]
"""A card sown or turned up, as everyone saw it happen.

The step, the cell, the card turned up (None for a seed sown), and the seasons that were ripe.
"""


class FarmView(NamedTuple):
    """A farm as everyone sees it. Each face-down card has a clue: the packets it could be."""

    up: dict[Cell, Card]
    clues: dict[Cell, CardSet]
    hand_size: int
    harvests: tuple[Harvest, ...]
    score: int
    deeds: tuple[Deed, ...]


class View(NamedTuple):
    seat: int
    hand: tuple[Card, ...]
    down: dict[Cell, Card]
    farms: list[FarmView]
    agenda: tuple[tuple[Step, int], ...]
    """The steps left in this round, each with its seat. The last is due now."""
    season: str
    weather: Weather
    past_weather: tuple[Card, ...]
    rounds_left: int
    """Not counting this one."""
    seeds_left: int
    discards: tuple[Card, ...]
    loot: Card | None
    unseen: CardSet
    """The packets that this player has not located."""

    @property
    def step(self) -> Step:
        """What is due now, in a game that is not over."""
        return self.agenda[-1][0]
