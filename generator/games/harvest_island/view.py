"""What one player may know."""

from typing import TYPE_CHECKING, NamedTuple

from generator.engine import Card
from generator.games.harvest_island.farm import Claim, Field

if TYPE_CHECKING:
    from generator.games.harvest_island.state import Island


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
    """In all the season piles. `Box.piles_left` divides them by season."""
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


def view_of(island: "Island", seat: int) -> View:
    season = island.box.season_of.__getitem__
    own = island.farms[seat]
    farms = [
        FarmView(
            tuple(farm.fields),
            tuple(farm.hand[: farm.shown]),
            tuple(map(season, farm.hand[farm.shown :])),
            len(farm.fertilisers),
            len(farm.harvested),
        )
        for farm in island.farms
    ]
    return View(
        seat,
        tuple(own.hand),
        tuple(own.harvested),
        tuple(farms),
        len(island.pile),
        tuple(island.supply),
        tuple(island.storage),
        tuple(island.weather),
        tuple(island.discards),
        len(island.fertilisers),
        island.claims.copy(),
        island.active,
        island.plays_left,
        island.fertiliser_due,
        tuple(island.struck),
        island.over,
    )
