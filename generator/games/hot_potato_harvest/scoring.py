"""Which harvests a field offers, and what they score."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from generator.engine import Card
from generator.games.hot_potato_harvest.components import VEGETABLE, Components, Settings
from generator.games.hot_potato_harvest.moves import Cell, Harvest

SCORE_PARTS = ("harvests", "one colour", "potatoes", "all potatoes")


def harvests(up: Mapping[Cell, Card], components: Components) -> list[Harvest]:
    """Every harvest of these face-up cards, with every choice of potatoes to poison."""
    found: list[Harvest] = []
    if len(up) < components.settings.harvest_size:
        return found
    for cells in _groups(up, components):
        cards, samples = [], []
        for cell in cells:
            cards.append(up[cell])
            samples.append(components.sample[up[cell]])
        for places, total in _poisonings(tuple(samples), components):
            poisoned = tuple(map(cells.__getitem__, places)) if places else ()
            found.append(Harvest(cells, tuple(cards), poisoned, total))
    return found


def _groups(up: Mapping[Cell, Card], components: Components) -> Iterable[tuple[Cell, ...]]:
    settings = components.settings
    if settings.poison_fits_any_season:
        return combinations(sorted(up), settings.harvest_size)
    by_season: dict[str, list[Cell]] = {}
    for season in settings.seasons:
        by_season[season] = []
    for cell, card in up.items():
        by_season[components.season_of[card]].append(cell)
    groups: list[tuple[Cell, ...]] = []
    for cells in by_season.values():
        if len(cells) >= settings.harvest_size:
            groups += combinations(sorted(cells), settings.harvest_size)
    return groups


@lru_cache(maxsize=1 << 14)
def _poisonings(
    cards: tuple[Card, ...], components: Components
) -> list[tuple[tuple[int, ...], int]]:
    """Each set of potatoes, by index, whose poisoning leaves one season, with the points."""
    ways = []
    potatoes = [place for place, card in enumerate(cards) if card.kind != VEGETABLE]
    for count in range(len(potatoes) + 1):
        for places in combinations(potatoes, count):
            unpoisoned = [card for place, card in enumerate(cards) if place not in places]
            if len({card.season for card in unpoisoned}) <= 1:
                ways.append((places, sum(points(unpoisoned, components.settings))))
    return ways


def points(unpoisoned: Sequence[Card], settings: Settings) -> tuple[int, int, int, int]:
    """The SCORE_PARTS of a harvest, given those of its cards that are not poisoned."""
    colours = {settings.poison_colour} if len(unpoisoned) < settings.harvest_size else set()
    potatoes = 0
    for card in unpoisoned:
        colours.add(card.colour)
        potatoes += card.kind != VEGETABLE
    return (
        settings.harvest_points,
        settings.one_colour_points if len(colours) == 1 else 0,
        settings.potato_points * potatoes,
        settings.all_potato_points if potatoes == settings.harvest_size else 0,
    )


def score_parts(stacks: Sequence[Harvest], settings: Settings) -> dict[str, float]:
    totals = [0] * len(SCORE_PARTS)
    for stack in stacks:
        unpoisoned: Sequence[Card] = stack.cards
        if stack.poisoned:
            crops = zip(stack.cells, stack.cards, strict=True)
            unpoisoned = [card for cell, card in crops if cell not in stack.poisoned]
        for part, value in enumerate(points(unpoisoned, settings)):
            totals[part] += value
    return dict(zip(SCORE_PARTS, totals, strict=True))
