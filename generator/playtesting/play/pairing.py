"""Checks that a deal survives a change to the card list, which `compare` relies on."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from generator.engine import Card
from generator.model import Deck
from generator.playtesting.play.match import Match
from generator.playtesting.play.setup import Setup
from generator.problems import ProjectError

_DEALS = 4
_MOST_SWAPS = 6

Layout = dict[str, list[str]]


def unpaired_decks(setup: Setup) -> list[str]:
    """The decks that are dealt differently when two of their lines change places."""
    setup = replace(setup, bots=("random",) * setup.players, rotate=False, aligned_with=None)
    deals = _deals(setup)
    # What lies the same way in every deal is laid out in the order written, and is not luck.
    shuffled = [
        place for place in deals[0] if any(deal.get(place) != deals[0][place] for deal in deals)
    ]
    unpaired = []
    for deck in setup.game.decks.values():
        changes = [
            _changes(deals, version, shuffled) for version in _reordered_versions(setup, deck)
        ]
        # One swap may hit a card that the rules pick by its place in the list.
        if changes and sum(changes) >= min(2, len(changes)):
            unpaired.append(deck.id)
    return unpaired


def _reordered_versions(setup: Setup, deck: Deck) -> Iterator[Setup]:
    """In each, two neighbours of one pile have changed places."""
    cards = deck.cards
    printed = [index for index, card in enumerate(cards) if card.count.at(setup.players)]
    if len(printed) > 5:
        printed = printed[1:-1]
    pairs = [
        (one, other)
        for one, other in zip(printed[::2], printed[1::2], strict=False)
        if deck.pile_of(cards[one]) == deck.pile_of(cards[other])
    ]
    for one, other in pairs[:: len(pairs) // _MOST_SWAPS + 1]:
        swapped = list(cards)
        swapped[one], swapped[other] = cards[other], cards[one]
        decks = {**setup.game.decks, deck.id: replace(deck, cards=tuple(swapped))}
        yield replace(setup, game=replace(setup.game, decks=decks), aligned_with=setup.game)


def _changes(deals: list[Layout], version: Setup, places: list[str]) -> bool:
    """A hand that is kept sorted may lie in another order now and then, but not in every deal."""
    try:
        others = _deals(version)
    except ProjectError:  # these rules need their cards in the order written
        return False
    piles = [
        [(deal.get(place, []), other.get(place, [])) for place in places]
        for deal, other in zip(deals, others, strict=True)
    ]
    if any(Counter(one) != Counter(other) for deal in piles for one, other in deal):
        return True
    return all(any(one != other for one, other in deal) for deal in piles)


def _deals(setup: Setup) -> list[Layout]:
    deals = []
    for number in range(_DEALS):
        match = Match(setup, number)
        with match.tracing():
            places = match.state.places()
            deals.append({place: [*map(_likeness, cards)] for place, cards in places.items()})
    return deals


def _likeness(card: Card) -> str:
    """What a card is, wherever it stands in the list."""
    return f"{card.deck_id} {card.name} {vars(card)['_fields']}"
