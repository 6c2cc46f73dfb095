"""The table as `play` draws it: only what a player holding the deck could see."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from generator.engine import Area, count_text, player_name
from generator.games.palm_island.cards import LEADS_TO
from generator.games.palm_island.components import Components
from generator.games.palm_island.costs import Amount
from generator.games.palm_island.island import Held, Island
from generator.games.palm_island.view import View

_WIDTH = 72

# The turns that bring up each half of a card.
_FRONT = {"now": (), "rotated": ("rotate",)}
_BOTH_SIDES = {**_FRONT, "flipped": ("flip",), "both": ("rotate", "flip")}


def show_table(view: View, components: Components) -> Iterator[Area]:
    for seat, island in enumerate(view.islands):
        if seat != view.seat:
            yield Area(_heading(seat, island), [])
    island = view.own
    if island.finished:
        yield Area(_heading(view.seat, island), _scoring_rows(island))
        return
    left = f"{count_text(island.cards_left, 'card')} left in this round"
    yield Area(_heading(view.seat, island), [(left,), *_legend(components.resources)])
    if island.round == 1 and island.deck[-1].card is island.round_card:
        names = ", ".join(held.card.name for held in island.buildings)
        yield Area("The deck, to look through before the start", _lines(names))
    for place, held in enumerate(island.deck[:3]):
        if held.card is island.round_card:
            yield Area(f"Card {place + 1}: the round card", [])
        else:
            title = f"Card {place + 1}: {held.card.name}{', stored' if held.stored else ''}"
            yield Area(title, list(_card_rows(held, components, both_sides=place < 2)))
    stock = [
        (f"card {place + 1}", held.card.name, held.facing.half.produces_text)
        for place, held in island.stock
    ]
    yield Area(f"Stored: {len(stock)} of {components.limit}", stock)


def _heading(seat: int, island: Island) -> str:
    when = "finished" if island.finished else f"round {island.round} of {island.rounds}"
    return f"{player_name(seat)}: {when}, {count_text(island.stars, 'star')}"


def _scoring_rows(island: Island) -> list[Sequence[str]]:
    halves = [held.facing.half for held in island.buildings]
    halves.sort(key=lambda half: (-half.stars, half.name, -half.level))
    return [(half.name, f"level {half.level}", count_text(half.stars, "star")) for half in halves]


def _card_rows(held: Held, components: Components, both_sides: bool) -> Iterator[Sequence[str]]:
    """A row for each half in sight, with the cost of each of its arrows."""
    yield ("", "level", "stars", "produces", *LEADS_TO)
    facings, resources = components.sides[held.facing.design], components.resources
    for label, turns in (_BOTH_SIDES if both_sides else _FRONT).items():
        side = held.facing.half.side
        for turn in turns:
            side = LEADS_TO[turn][side]
        if side in facings:
            half = facings[side].half
            costs = dict.fromkeys(LEADS_TO, "-")
            for action, cost, _, _ in half.arrows:
                costs[action] = " or ".join(_short(price, resources) or "free" for price in cost)
            produces = _short(half.produces, resources) if half.produces else "-"
            yield (label, str(half.level), str(half.stars), produces, *costs.values())


def _initials(resources: Sequence[str]) -> list[str]:
    """A letter for each resource, or none at all if two would share one."""
    letters = [resource[0].upper() for resource in resources]
    return letters if len(set(letters)) == len(letters) else []


def _legend(resources: Sequence[str]) -> list[Sequence[str]]:
    pairs = zip(_initials(resources), resources, strict=False)
    return _lines(", ".join(f"{letter} is {resource}" for letter, resource in pairs))


def _short(amount: Amount, resources: Sequence[str]) -> str:
    units = _initials(resources) or [f" {resource}" for resource in resources]
    return "+".join(f"{n}{unit}" for n, unit in zip(amount, units, strict=True) if n)


def _lines(text: str) -> list[Sequence[str]]:
    return [(line,) for line in wrap(text, _WIDTH)]
