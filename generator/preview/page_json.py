"""A game as the page is told of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from generator.model import Component, Count, Deck, Game
from generator.model.counts import for_players
from generator.model.values import BLANK, as_text
from generator.press.faces.printables import Printable


def game_json(game: Game, printables: Sequence[Printable]) -> dict[str, Any]:
    groups: dict[Component, list[Printable]] = defaultdict(list)
    for item in printables:
        groups[item.component].append(item)
    return {"id": game.id, "title": game.title, "decks": [_deck(own) for own in groups.values()]}


def _deck(printables: Sequence[Printable]) -> dict[str, Any]:
    component, face = printables[0].component, printables[0].front
    return {
        "id": component.id,
        "noun": "card" if isinstance(component, Deck) else "piece",
        "size": list(face.size),
        "bleed": face.bleed,
        "safe": face.trim.safe_zone,
        "round": component.shape == "circle",
        "cards": list(_cards(printables)),
    }


def _cards(printables: Sequence[Printable]) -> Iterator[dict[str, Any]]:
    """Cards that are alike in every way, as `each: {points: [3, 3]}` makes, are shown once."""
    alike: dict[object, dict[str, Any]] = {}
    for item in printables:
        card, part = item.card, item.component
        fields = {name: as_text(value) for name, value in card.fields.items() if value != BLANK}
        # A count by players describes one design, so such a design stays apart.
        key = (item.faces, card.name, *fields.items(), bool(card.count.by_players) and card)
        if key not in alike:
            alike[key] = {
                "name": card.name,
                "pile": part.pile_of(card) if isinstance(part, Deck) else "",
                "count": 0,
                "front": item.front.digest,
                "back": item.back and item.back.digest,
                "where": str(card.location),
                "counts": _by_players(card.count),
                "fields": fields,
            }
        alike[key]["count"] += item.copies
    yield from alike.values()


def _by_players(count: Count) -> str:
    return ", ".join(f"{for_players([n])}: {copies}" for n, copies in count.by_players.items())
