"""Deals the hidden seed packets again, so that every clue still holds."""

from collections.abc import Sequence
from operator import attrgetter
from random import Random

from generator.engine import Card
from generator.games.hot_potato_harvest.components import CardSet, card_set
from generator.games.hot_potato_harvest.farm import Farm, Seeds


def redeal_seeds(rivals: Sequence[Farm], seeds: Seeds, rng: Random) -> None:
    plots = [(farm, cell) for farm in rivals for cell in sorted(farm.down)]
    stacks = [(farm.hand, farm.hand_clue) for farm in rivals]
    stacks += [(seeds.pile, seeds.pile_clue), (seeds.removed, seeds.removed_clue)]

    cards = [farm.down[cell] for farm, cell in plots]
    clues = [farm.clues[cell] for farm, cell in plots]
    for stack, clue in stacks:
        cards += stack
        clues += [clue] * len(stack)

    dealt = iter(deal_to_fit(cards, clues, rng))
    for farm, cell in plots:
        farm.down[cell] = next(dealt)
    for stack, _ in stacks:
        stack[:] = [next(dealt) for _ in stack]


def deal_to_fit(cards: Sequence[Card], clues: Sequence[CardSet], rng: Random) -> list[Card]:
    """The cards in a random order in which each fits its clue. The true order is one such."""
    spare = sorted(cards, key=attrgetter("serial"))  # forget where they really were
    pool = card_set(spare)
    holders: dict[Card, int] = {}

    def fill(slot: int, tried: set[Card]) -> bool:
        fitting = [card for card in spare if clues[slot] >> card.serial & 1]
        if fitting:
            card = rng.choice(fitting)
            spare.remove(card)
            holders[card] = slot
            return True
        # Earlier slots took every card that fits, so one of them must make do with another.
        for card, holder in list(holders.items()):
            if clues[slot] >> card.serial & 1 and card not in tried:
                tried.add(card)
                if fill(holder, tried):
                    holders[card] = slot
                    return True
        return False

    narrowed = [slot for slot, clue in enumerate(clues) if pool & ~clue]
    for slot in sorted(narrowed, key=lambda slot: (clues[slot] & pool).bit_count()):
        fill(slot, set())
    rng.shuffle(spare)
    filled = {slot: card for card, slot in holders.items()}
    return [filled.get(slot) or spare.pop() for slot in range(len(clues))]
