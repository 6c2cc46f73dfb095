"""What one player may know."""

from collections.abc import Mapping
from typing import NamedTuple

from generator.engine import Card
from generator.games.harvest_island.farm import Claim, Farm, Field


class FarmView(NamedTuple):
    """What everyone can see of a farm."""

    fields: tuple[Field, ...]
    shown: tuple[Card, ...]
    """The fruit in hand that was taken from the Supply."""
    backs: tuple[str, ...]
    """The season of each other fruit in hand."""
    fertilisers: int
    harvested: int


class View(NamedTuple):
    seat: int
    hand: tuple[Card, ...]
    """The seat's own fruit. Its Fertilisers are counted in `farms`, like everyone's."""
    harvested: tuple[Card, ...]
    farms: tuple[FarmView, ...]
    cards_left: int
    """In all the season piles. `Components.piles_left` divides them by season."""
    supply: tuple[Card, ...]
    storage: tuple[Card, ...]
    weather: tuple[Card, ...]
    discards: tuple[Card, ...]
    fertilisers: int
    claims: dict[str, Claim]
    active: int
    plays_left: int
    fertiliser_due: bool
    struck: tuple[int, ...]
    over: bool


def farm_view(farm: Farm, season_of: Mapping[Card, str]) -> FarmView:
    return FarmView(
        tuple(farm.fields),
        tuple(farm.hand[: farm.shown]),
        tuple(map(season_of.__getitem__, farm.hand[farm.shown :])),
        len(farm.fertilisers),
        len(farm.harvested),
    )
