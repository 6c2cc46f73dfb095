"""The heuristic's weights. Amounts are in average fruit cards.

They are fixed numbers. No program in this project derives them, and they are not known to be the
best. To judge a change, playtest it against the heuristic as it is, with the seats rotated.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    # Foresight
    in_supply: float = 0.38  # the chance of getting a card that lies there
    in_storage: float = 0.33
    pace: float = 1.8  # cards that leave the piles for each one played, erring towards many
    haze: float = 8.0  # the span of cards over which a last turn goes from unlikely to sure

    # Medals, against 1 for an unclaimed one
    stolen: float = 2.04
    defended: float = 0.15

    # Cards to keep or take
    plantable: float = 2.4
    paired: float = 0.34  # for the others of its fruit in hand
    promising: float = 0.41  # for those still to come
    face_value: float = 0.29
    denied: float = 0.16  # for a card that a rival could plant

    # Playing
    plant: float = 2.33
    sow: float = -1.64
    seed_value: float = 0.2
    sown_twice: float = 1.31  # against a fruit that already has a field with room
    roomy: float = 0.13  # for each place in the field
    fertilise: float = -0.07
    crowding: float = 0.32  # against a Fertiliser in a field with few places left
    idle: float = 0.22  # against a turn of nothing but Releases

    # Drawing
    draw: float = 0.84
    lucky_draw: float = 1.11  # for the chance of a card to plant
    fertiliser: float = 0.61
    fertiliser_held: float = 1.25  # against, for each one already in hand
    fertiliser_needed: float = 0.95

    # Harvesting
    turn_lost: float = 1.79
    last_turn_lost: float = 0.3
    field_freed: float = 0.39
    seed_waiting: float = 0.55  # for the best card in hand that has no field
    crop_forgone: float = 1.65
    banked: float = 0.03
    claimed: float = 0.51
    storm: float = 0.8  # for the fruit that a catastrophe would take
