"""Where else the cards that a player has not seen could be."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import attrgetter
from random import Random

from generator.engine import Card
from generator.games.harvest_island.components import FRUIT
from generator.games.harvest_island.farm import Farm


def redeal_unseen(
    rivals: Sequence[Farm], piles: Sequence[list[Card]], season_of: Mapping[Card, str], rng: Random
) -> None:
    """Backs show the season, so cards only change places within one. Hands hold no weather.

    Score piles stay as they are: each of their cards once lay face up in a field.
    """
    in_piles = [card for pile in piles for card in pile]
    in_hands = [card for farm in rivals for card in farm.hand[farm.shown :]]
    pools: defaultdict[str, list[Card]] = defaultdict(list)
    # Sorted, so that the result tells nothing of where the cards really were.
    for card in sorted(in_hands + in_piles, key=attrgetter("serial")):
        pools[season_of[card]].append(card)

    for farm in rivals:
        for at in range(farm.shown, len(farm.hand)):
            pool = pools[season_of[farm.hand[at]]]
            farm.hand[at] = rng.choice([card for card in pool if card.kind == FRUIT])
            pool.remove(farm.hand[at])
    for pool in pools.values():
        rng.shuffle(pool)
    for pile in piles:
        pile[:] = [pools[season_of[card]].pop() for card in pile]
