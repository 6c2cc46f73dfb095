"""The heuristic's tastes, fitted by self-play. Amounts are in average fruit cards."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    # How many more of a fruit to expect, for each card...
    in_supply: float = 0.38
    in_storage: float = 0.33

    # Medals
    reach: float = 0.98
    """A medal begins to matter when a field's sum is this far short of it."""
    stolen: float = 2.04
    """The prize for a rival's medal, against 1 for an unclaimed one."""
    defended: float = 0.15
    """The same for raising one's own marker."""

    # Cards to keep or take
    plantable: float = 2.4
    paired: float = 0.34
    promising: float = 0.41
    ripe: float = 0.29
    denied: float = 0.16
    """For a card that a rival could plant."""

    # Playing
    plant: float = 2.33
    sow: float = -1.64
    seed_lost: float = -0.2
    """How much the seed's own points weigh against sowing it."""
    sown_twice: float = 1.31
    room_spent: float = -0.13
    """For each place in a field, so that a small crop goes in a small field."""
    fertilise: float = -0.07
    crowding: float = 0.32
    earning: float = -0.22
    """For a Release that may earn a Fertiliser."""

    # Drawing
    draw: float = 0.84
    lucky_draw: float = 1.11
    fertiliser: float = 0.61
    fertiliser_held: float = 1.25
    fertiliser_needed: float = 0.95

    # Harvesting
    turn_lost: float = 1.79
    field_freed: float = 0.39
    seed_waiting: float = 0.55
    crop_forgone: float = 1.65
    banked: float = 0.03
    claimed: float = 0.51
    storm: float = 0.8
    pace: float = 2.56
    """The cards that leave the piles for each one played, to foresee the last turn."""
