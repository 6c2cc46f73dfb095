"""Which harvests a field offers, and what they score."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from generator.engine import Card
from generator.games.hot_potato_harvest.components import VEGETABLE, Settings
from generator.games.hot_potato_harvest.moves import Cell, Harvest

SCORE_PARTS = ("harvests", "one colour", "potatoes", "all potatoes")


def harvests(up: Mapping[Cell, Card], settings: Settings) -> list[Harvest]:
    """Every harvest of these face-up cards, with every choice of potatoes to poison."""
    found: list[Harvest] = []
    if len(up) < settings.harvest_size:
        return found
    for cells in _groups(up, settings):
        cards = tuple([up[cell] for cell in cells])
        potatoes = [cell for cell in cells if up[cell].kind != VEGETABLE]
        for count in range(len(potatoes) + 1):
            for poisoned in combinations(potatoes, count):
                unpoisoned = [up[cell] for cell in cells if cell not in poisoned]
                if len({card.season for card in unpoisoned}) <= 1:
                    found.append(Harvest(cells, cards, poisoned, sum(points(unpoisoned, settings))))
    return found


def _groups(up: Mapping[Cell, Card], settings: Settings) -> Iterator[tuple[Cell, ...]]:
    if settings.poison_fits_any_season:
        yield from combinations(sorted(up), settings.harvest_size)
    else:
        for season in settings.seasons:
            cells = [cell for cell, card in up.items() if card.season == season]
            if len(cells) >= settings.harvest_size:
                yield from combinations(sorted(cells), settings.harvest_size)


def points(unpoisoned: Sequence[Card], settings: Settings) -> tuple[int, int, int, int]:
    """The SCORE_PARTS of a harvest, given those of its cards that are not poisoned."""
    colours = {card.colour for card in unpoisoned}
    if len(unpoisoned) < settings.harvest_size:
        colours.add(settings.poison_colour)
    potatoes = sum(card.kind != VEGETABLE for card in unpoisoned)
    return (
        settings.harvest_points,
        settings.one_colour_points if len(colours) == 1 else 0,
        settings.potato_points * potatoes,
        settings.all_potato_points if potatoes == settings.harvest_size else 0,
    )


def score_parts(stacks: Sequence[Harvest], settings: Settings) -> dict[str, float]:
    parts: dict[str, float] = dict.fromkeys(SCORE_PARTS, 0)
    for stack in stacks:
        crops = zip(stack.cells, stack.cards, strict=True)
        unpoisoned = [card for cell, card in crops if cell not in stack.poisoned]
        for part, value in zip(SCORE_PARTS, points(unpoisoned, settings), strict=True):
            parts[part] += value
    return parts
