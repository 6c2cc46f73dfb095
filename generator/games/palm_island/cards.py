"""The cards as the rules read them: a building's halves and arrows, and the round card."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from generator.engine import Card, Kit, Unplayable
from generator.games.palm_island.costs import Amount, Cost, read_amount, read_cost
from generator.games.palm_island.parsing import Miswritten, is_count, read_count, read_pairs

T = TypeVar("T")

DECK = "island"
SIDES = ("a", "b", "c", "d")
START = "a"

# The front holds a over b, and the back c over d.
LEADS_TO = {
    "store": {"a": "a", "b": "b", "c": "c", "d": "d"},
    "rotate": {"a": "b", "b": "a", "c": "d", "d": "c"},
    "flip": {"a": "c", "b": "d", "c": "a", "d": "b"},
}


class Arrow(NamedTuple):
    action: str
    cost: Cost
    cost_text: str
    to: str


class Half(NamedTuple):
    name: str
    side: str
    level: int = 0
    stars: int = 0
    produces: Amount = ()
    produces_text: str = ""
    arrows: tuple[Arrow, ...] = ()


def player_decks(kit: Kit) -> list[tuple[Card, ...]]:
    """One pile for each seat. Any others stay in the box."""
    return [pile for pile in kit.piles(DECK).values() if pile][: kit.players]


def is_round_card(card: Card) -> bool:
    return bool(_field(card, "rounds") != "")


def printed_sides(card: Card) -> list[str]:
    return [side for side in SIDES if _field(card, side) != ""]


def _field(card: Card, name: str) -> Any:
    """Blank if this card lacks it, even when every card does: a deck may have no backs."""
    try:
        return card[name]
    except Unplayable:
        return ""


def read_half(card: Card, side: str, resources: Sequence[str]) -> Half:
    keys = ("level", "stars", "produces", *LEADS_TO)
    pairs = read_pairs(card[side], keys, "{level: 0, stars: 0}")

    def parse(key: str, reader: Callable[[str, Sequence[str]], T]) -> T:
        try:
            return reader(str(pairs[key]), resources)
        except Miswritten as mistake:
            raise Miswritten(f'cannot read "{key}: {pairs[key]}". {mistake}') from None

    if ("store" in pairs) != ("produces" in pairs):
        raise Miswritten('"store" and "produces" go together. Give both, or neither.')
    return Half(
        card.name,
        side,
        read_count(pairs, "level"),
        read_count(pairs, "stars"),
        parse("produces", read_amount) if "produces" in pairs else (),
        pairs.get("produces", ""),
        tuple(
            Arrow(action, parse(action, read_cost), pairs[action], leads_to[side])
            for action, leads_to in LEADS_TO.items()
            if action in pairs
        ),
    )


def read_rounds(card: Card) -> int:
    """How many rounds a round card counts."""
    example = "{a: [1, 3], b: [2, 4]}"
    lists = read_pairs(card["rounds"], SIDES, example).values()
    if not all(isinstance(shown, tuple) and all(map(is_count, shown)) for shown in lists):
        raise Miswritten(f"each half needs a list of whole numbers, like {example}.")
    numbers = sorted(number for shown in lists for number in shown)
    if not numbers or numbers != list(range(1, len(numbers) + 1)):
        raise Miswritten(f"it must show each round from 1 to the last once, like {example}.")
    return len(numbers)
