"""What makes a kit unplayable, and how to mend it."""

from collections.abc import Iterator, Mapping, Sequence

from generator.engine import Card, Flaw, Kit, Unplayable
from generator.games.palm_island.cards import (
    DECK,
    LEADS_TO,
    START,
    Arrow,
    Half,
    is_round_card,
    player_decks,
    printed_sides,
    read_half,
    read_rounds,
)
from generator.games.palm_island.costs import Amount, read_resources, still_owed
from generator.games.palm_island.goals import read_achievements, read_ratings
from generator.games.palm_island.parsing import Miswritten

Halves = dict[str, Half]

# Every set of stored cards that pays a cost is a move, and their number can double with each card.
_LARGEST_STOCK = 20


def find_flaws(kit: Kit) -> Iterator[Flaw]:
    # The players' decks are usually written once, so each mistake is reported once.
    seen = set()
    for flaw in _all_flaws(kit):
        key = (flaw.message, flaw.card.name if flaw.card else None)
        if key not in seen:
            seen.add(key)
            yield flaw


def _all_flaws(kit: Kit) -> Iterator[Flaw]:
    resources = read_resources(kit)
    limit = kit.setting("storage_limit", int, at_least=1)
    yield from _deck_flaws(kit)
    for read in (read_ratings, read_achievements):
        try:
            read(kit)
        except Unplayable as unplayable:
            yield unplayable.flaw

    designs: dict[int, Halves] = {}
    faults: list[Flaw] = []
    for card in {card.design: card for card in kit.cards(DECK)}.values():
        halves = designs[card.design] = {}
        faults += [Flaw(message, card) for message in _read_card(card, resources, halves)]
    yield from faults
    # A card that cannot be read might be the very one that pays for the others.
    if not faults:
        for deck in player_decks(kit):
            buildings = {card: designs[card.design] for card in deck if not is_round_card(card)}
            yield from _stock_flaws(buildings, limit)
            yield from _unpayable_costs(buildings, limit)


def _deck_flaws(kit: Kit) -> Iterator[Flaw]:
    decks = player_decks(kit)
    if len(decks) < kit.players:
        yield Flaw(
            f"each player needs a pile of their own, but there are cards for {len(decks)} of "
            f'{kit.players}. Add a pile under "each", or lower "players".',
            deck=DECK,
        )
    if any(kit.removed(DECK, pile) for pile in kit.piles(DECK)):
        yield Flaw('every card is played in this game. Delete "remove_at_random".', deck=DECK)
    for deck in decks:
        round_cards = sum(map(is_round_card, deck))
        if round_cards != 1:
            yield Flaw(
                f'a player\'s pile has {round_cards} cards with "rounds". Give it exactly one.',
                deck=DECK,
            )
        if round_cards == len(deck):
            yield Flaw('a player\'s pile has no buildings. Add a card with a half "a".', deck=DECK)


def _read_card(card: Card, resources: Sequence[str], halves: Halves) -> Iterator[str]:
    """Fills `halves` with those that can be read, and yields what is wrong."""
    sides = printed_sides(card)
    if is_round_card(card):
        if sides:
            yield f'a round card has no halves. Remove "{sides[0]}", or remove "rounds".'
        try:
            read_rounds(card)
        except Miswritten as mistake:
            yield f'"rounds": {mistake}'
        return
    if START not in sides:
        yield f'a building starts on half "{START}". Add it, like {START}: {{level: 0, stars: 0}}.'
        return
    for side in sides:
        try:
            halves[side] = read_half(card, side, resources)
        except Miswritten as mistake:
            yield f'half "{side}": {mistake}'
    if len(halves) == len(sides):
        yield from _arrow_faults(halves)


def _arrow_faults(halves: Halves) -> Iterator[str]:
    reached = [START]
    for side in reached:
        for action, _, _, to in halves[side].arrows:
            if to not in halves:
                yield (
                    f'half "{side}": "{action}" leads to half "{to}", which is missing. '
                    f'Add that half, or remove "{action}".'
                )
            elif to not in reached:
                reached.append(to)
    for side in halves:
        if side not in reached:
            ways = (f'"{turn}" on half "{LEADS_TO[turn][side]}"' for turn in ("rotate", "flip"))
            yield (
                f'no arrow reaches half "{side}" from half "{START}". '
                f"It needs {' or '.join(ways)}, and a way to get there."
            )


def _stock_flaws(buildings: Mapping[Card, Halves], limit: int) -> Iterator[Flaw]:
    producers = sum(any(half.produces for half in card.values()) for card in buildings.values())
    if (most := min(limit, producers)) > _LARGEST_STOCK:
        yield Flaw(
            f"{most} cards could be stored at once, which gives too many ways to pay to list. "
            f'Lower "storage_limit" to {_LARGEST_STOCK} or less.',
            setting="storage_limit",
        )


def _unpayable_costs(buildings: Mapping[Card, Halves], limit: int) -> Iterator[Flaw]:
    """Grows the island from its start: each arrow that can be paid opens a half or a supply."""
    supply: dict[Card, list[Amount]] = {card: [] for card in buildings}
    reached = {(card, START) for card in buildings}
    unpaid = [(card, START, arrow) for card in buildings for arrow in buildings[card][START].arrows]
    progress = True
    while progress:
        progress = False
        waiting, unpaid = unpaid, []
        for card, side, arrow in waiting:
            if not _can_pay(arrow, [supply[other] for other in supply if other is not card], limit):
                unpaid.append((card, side, arrow))
                continue
            progress = True
            half = buildings[card][arrow.to]
            if arrow.action == "store":
                supply[card].append(half.produces)
            elif (card, arrow.to) not in reached:
                reached.add((card, arrow.to))
                unpaid += [(card, arrow.to, onward) for onward in half.arrows]
    for card, side, arrow in unpaid:
        yield Flaw(
            f'half "{side}": "{arrow.action}: {arrow.cost_text}" can never be paid by the other '
            f'cards, with at most {limit} stored. Lower the cost, raise "storage_limit", or make '
            "another card produce more.",
            card,
        )


def _can_pay(arrow: Arrow, supply: Sequence[Sequence[Amount]], limit: int) -> bool:
    """Whether `limit` cards, each on one of its halves, can cover any alternative."""
    fewest_cards = dict.fromkeys(arrow.cost, 0)  # by what is still owed
    nothing = (0,) * len(arrow.cost[0])
    for amounts in supply:
        if nothing in fewest_cards:
            break
        for owed, cards in list(fewest_cards.items()):
            if cards >= limit:
                continue
            for amount in amounts:
                rest = still_owed(owed, amount)
                fewest_cards[rest] = min(cards + 1, fewest_cards.get(rest, limit))
    return nothing in fewest_cards
