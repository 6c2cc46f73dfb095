"""Where every card is, and where else those that a player has not seen could be."""

from collections import defaultdict
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING

from generator.engine import Card
from generator.games.harvest_island.components import FRUIT, MEDALS
from generator.games.harvest_island.wording import player

if TYPE_CHECKING:
    from generator.games.harvest_island.state import Island


def places(island: "Island") -> dict[str, list[Card]]:
    box = island.box
    won = [box.medals[fruit] for fruit in island.claims]
    found = {
        "season piles": island.pile,
        "removed": island.removed,
        "Supply": island.supply,
        "Storage": island.storage,
        "weather": island.weather,
        "Fertilisers": island.fertilisers,
        "discards": island.discards,
        "medals": [medal for medal in box.kit.cards(MEDALS) if medal not in won],
    }
    for seat, farm in enumerate(island.farms):
        whose = f"{player(seat)}'s"
        found[f"{whose} hand"] = farm.hand + farm.fertilisers
        found[f"{whose} score pile"] = farm.harvested
        found[f"{whose} medals"] = [box.medals[fruit] for fruit in island.medals_of(seat)]
        for card, field in zip(box.field_cards[seat], farm.fields, strict=True):
            seed = [field.seed] if field.seed else []
            found[f"{whose} field: {field.plot}"] = [card, *seed, *field.fruit, *field.fertilisers]
    return found


def redeal_unseen(island: "Island", seat: int, rng: Random) -> None:
    """Backs show the season, so cards only change places within one. Hands hold no weather.

    Score piles stay as they are: each of their cards once lay face up in a field.
    """
    season_of = island.box.season_of
    rivals = [farm for other, farm in enumerate(island.farms) if other != seat]
    in_hands = [card for farm in rivals for card in farm.hand[farm.shown :]]
    pools: defaultdict[str, list[Card]] = defaultdict(list)
    # Sorted, so that the result tells nothing of where the cards really were.
    for card in sorted(in_hands + island.pile + island.removed, key=attrgetter("serial")):
        pools[season_of[card]].append(card)

    for farm in rivals:
        for at in range(farm.shown, len(farm.hand)):
            pool = pools[season_of[farm.hand[at]]]
            farm.hand[at] = rng.choice([card for card in pool if card.kind == FRUIT])
            pool.remove(farm.hand[at])
    for pool in pools.values():
        rng.shuffle(pool)
    for place in (island.pile, island.removed):
        place[:] = [pools[season_of[card]].pop() for card in place]
