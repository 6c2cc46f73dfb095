"""What makes a kit unplayable, and how to mend it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from generator.engine import Card, Flaw, Kit, count_text
from generator.games.harvest_island.components import (
    FERTILISERS,
    FIELDS,
    FRUIT,
    MEDALS,
    SEASONS,
    UNLIMITED,
    WEATHER,
    Settings,
)

MOST_FIELDS = 8
"""Every set of fields is a harvest move, so each further field doubles their number."""


def find_flaws(kit: Kit) -> Iterator[Flaw]:
    settings = Settings.of(kit)
    yield from _settings(kit, settings)
    yield from _season_cards(kit)
    yield from _weather(kit)
    yield from _deal(kit, settings)
    yield from _fields(kit)
    yield from _medals(kit)


def _settings(kit: Kit, settings: Settings) -> Iterator[Flaw]:
    if settings.cards_a_turn > settings.hand_size:
        yield Flaw(
            f"a hand of {settings.hand_size} cannot play {settings.cards_a_turn} cards a turn. "
            'Lower "cards_a_turn", or raise "hand_size".',
            setting="cards_a_turn",
        )
    # A refill of two cards or more always brings a fruit, and one fruit is enough for a turn.
    if len(kit.cards(FERTILISERS)) >= settings.hand_size and settings.cards_a_turn == 1:
        too_many = count_text(settings.hand_size, "Fertiliser")
        yield Flaw(
            "at 1 card a turn, a hand can fill with Fertilisers and be left with no move. "
            f'Raise "cards_a_turn", or print fewer than {too_many}.',
            setting="cards_a_turn",
        )
    if settings.medal_maximum < settings.medal_minimum:
        yield Flaw(
            f"no medal can be won: it takes a sum of {settings.medal_minimum}, and sums stop at "
            f'{settings.medal_maximum}. Raise "medal_maximum", or lower "medal_minimum".',
            setting="medal_maximum",
        )


def _season_cards(kit: Kit) -> Iterator[Flaw]:
    for card in _designs(kit.cards(SEASONS)):
        if card.kind not in (FRUIT, WEATHER):
            yield _wrong(card, "kind", f"{FRUIT} or {WEATHER}")
        elif card.kind == FRUIT and not _is_whole(card.points):
            yield _wrong(card, "points", "a whole number")


def _weather(kit: Kit) -> Iterator[Flaw]:
    cards = [card for card in kit.cards(SEASONS) if card.kind == WEATHER]
    opposites = [name for name, _ in Counter(card.name for card in cards).most_common(2)]
    for card in _designs(cards):
        if card.name not in opposites:
            yield Flaw(
                f'"{card.name}" would be a third kind of weather, and the rules know only two, '
                f'which cancel each other. Name it "{opposites[0]}" or "{opposites[1]}".',
                card,
            )


def _deal(kit: Kit, settings: Settings) -> Iterator[Flaw]:
    season, pile = next(iter(kit.piles(SEASONS).items()), ("", ()))
    fruit = sum(card.kind != WEATHER for card in pile)
    removed = kit.removed(SEASONS, season)
    needed = settings.fruit_to_deal(kit.players)
    if fruit - removed < needed:
        at_worst = f", of which {min(removed, fruit)} may be removed at random" if removed else ""
        yield Flaw(
            f"too few fruit to deal: set-up for {count_text(kit.players, 'player')} takes {needed} "
            f"from the {season or 'first'} pile, which has {fruit}{at_worst}. Add "
            f'{needed + removed - fruit} more, or lower "hand_size", "supply_at_start" or '
            '"storage_at_start".',
            deck=SEASONS,
        )


def _fields(kit: Kit) -> Iterator[Flaw]:
    cards = kit.cards(FIELDS)
    copies = Counter(card.design for card in cards)
    for card in _designs(cards):
        if card.holds != UNLIMITED and not (_is_whole(card.holds) and card.holds >= 1):
            yield _wrong(card, "holds", f"a whole number from 1 up, or {UNLIMITED}")
        if copies[card.design] % kit.players:
            yield Flaw(
                f"{kit.players} players cannot share {count_text(copies[card.design], 'field')} "
                f'called "{card.name}" equally. Write "count: 1 per player".',
                card,
            )
    if not 0 < len(cards) <= MOST_FIELDS * kit.players:
        yield Flaw(
            f"there are {len(cards)} fields for {count_text(kit.players, 'player')}. "
            f"Give each player 1 to {MOST_FIELDS}.",
            deck=FIELDS,
        )


def _medals(kit: Kit) -> Iterator[Flaw]:
    medals = Counter(str(medal.fruit) for medal in kit.cards(MEDALS))
    fruit = {card.name: card for card in reversed(kit.cards(SEASONS)) if card.kind == FRUIT}
    for name, card in sorted(fruit.items()):
        if not medals[name]:
            yield Flaw(
                f'the fruit "{name}" has no medal. Add one with "fruit: {name}" to the piece '
                f'"{MEDALS}", or mend the spelling.',
                card,
            )
        elif medals[name] > 1:
            yield Flaw(f'the fruit "{name}" has {medals[name]} medals. Keep one.', deck=MEDALS)


def _designs(cards: Iterable[Card]) -> Iterable[Card]:
    """One copy of each, so that a mistake is reported once."""
    return {card.design: card for card in cards}.values()


def _is_whole(value: object) -> bool:
    # true and false are numbers to Python, but not to a designer.
    return isinstance(value, int) and not str(value).isalpha()


def _wrong(card: Card, field: str, wanted: str) -> Flaw:
    has = f'no "{field}"' if card[field] == "" else f'"{field}: {card[field]}"'
    return Flaw(f'"{card.name}" has {has}. Make it {wanted}.', card)
