"""The heuristic's tastes, fitted by self-play. Amounts are in average fruit cards."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    # How many more of a fruit to expect, for each card...
    in_supply: float = 0.7
    in_storage: float = 0.4

    # Medals
    reach: float = 2.0
    """A medal begins to matter when a field's sum is this far short of it."""
    stolen: float = 1.5
    """The prize for a rival's medal, against 1 for an unclaimed one."""
    defended: float = 0.1
    """The same for raising one's own marker."""

    # Cards to keep or take
    plantable: float = 1.0
    paired: float = 0.4
    promising: float = 0.2
    ripe: float = 0.1
    denied: float = 0.3
    """For a card that a rival could plant."""

    # Playing
    plant: float = 1.5
    sow: float = -1.5
    seed_lost: float = 0.3
    """How much the seed's own points weigh against sowing it."""
    sown_twice: float = 1.5
    room_spent: float = 0.05
    """For each place in a field, so that a small crop goes in a small field."""
    fertilise: float = 0.0
    crowding: float = 0.5
    earning: float = 0.1
    """For a Release that may earn a Fertiliser."""

    # Drawing
    draw: float = 0.4
    lucky_draw: float = 1.0
    fertiliser: float = 0.4
    fertiliser_held: float = 1.0
    fertiliser_needed: float = 0.5

    # Harvesting
    turn_lost: float = 1.2
    field_freed: float = 0.8
    seed_waiting: float = 0.7
    crop_forgone: float = 0.6
    banked: float = 0.1
    claimed: float = 0.2
    storm: float = 0.5
    pace: float = 1.0
    """The cards that leave the piles for each one played, to foresee the last turn."""
