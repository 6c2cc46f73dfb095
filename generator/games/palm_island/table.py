"""The table as `play` draws it: only what a player holding the deck could see."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from generator.engine import Area
from generator.games.palm_island.cards import LEADS_TO, Half
from generator.games.palm_island.catalogue import Catalogue
from generator.games.palm_island.island import Held, Island, View

_WIDTH = 72


def draw(view: View, catalogue: Catalogue) -> Iterator[Area]:
    for seat, island in enumerate(view.islands):
        if seat != view.seat:
            yield Area(_heading(seat, island), [])
    island = view.own
    ahead = island.cards_left
    if island.finished:
        yield Area(_heading(view.seat, island), _scoring_rows(island))
        return
    yield Area(_heading(view.seat, island), [(f"Cards before the round card: {ahead}",)])
    if island.round == 1 and ahead == len(island.deck) - 1:
        names = ", ".join(held.card.name for held in island.deck)
        yield Area("The deck, to look through before the start", _lines(names))
    for place, held in enumerate(island.deck[:3]):
        if held.card is island.round_card:
            yield Area(f"Card {place + 1}: the round card", [])
        else:
            title = f"Card {place + 1}: {held.card.name}{', stored' if held.stored else ''}"
            yield Area(title, list(_card_rows(held, catalogue, both_sides=place < 2)))
    stock = [
        (f"card {place + 1}", held.card.name, held.face.half.produces_text)
        for place, held in island.stock
    ]
    yield Area(f"Stored: {len(stock)} of {catalogue.limit}", stock)


def _heading(seat: int, island: Island) -> str:
    when = "finished" if island.finished else f"round {island.round} of {island.rounds}"
    return f"Player {seat + 1}: {when}, {_stars(island.stars)}"


def _scoring_rows(island: Island) -> list[Sequence[str]]:
    halves = [held.face.half for held in island.buildings]
    halves.sort(key=lambda half: (-half.stars, half.name, -half.level))
    return [(half.name, f"level {half.level}", _stars(half.stars)) for half in halves]


def _card_rows(held: Held, catalogue: Catalogue, both_sides: bool) -> Iterator[Sequence[str]]:
    """The active half with its costs, then what each arrow would make of it."""
    half = held.face.half
    sides = catalogue.sides[held.face.design]
    yield ("now", _summary(half))
    for action, _, cost, to in half.arrows:
        yield (action, cost if cost == "free" else f"pay {cost}")
        if action != "store" and (both_sides or to == LEADS_TO["rotate"][half.side]):
            yield ("", f"-> {_summary(sides[to].half)}")


def _summary(half: Half) -> str:
    parts = [f"level {half.level}"]
    if half.stars:
        parts.append(_stars(half.stars))
    if half.produces:
        parts.append(f"produces {half.produces_text}")
    return ", ".join(parts)


def _stars(number: int) -> str:
    return f"{number} star{'' if number == 1 else 's'}"


def _lines(text: str) -> list[Sequence[str]]:
    return [(line,) for line in wrap(text, _WIDTH)]
