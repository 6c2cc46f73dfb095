"""What one seat may know."""

from typing import Any, NamedTuple

from generator.sentences.running.views.board_view import PartView


class ZoneView(NamedTuple):
    """A zone as a seat sees it: its cards in words, from the bottom up, or None if unknown."""

    name: str
    owner: int | None
    cards: tuple[str | None, ...]
    is_stack: bool


class CounterView(NamedTuple):
    """A counter, with its value in words."""

    name: str
    owner: int | None
    value: Any
    text: str


class View(NamedTuple):
    """All that a seat may know. `named` has what the pronouns of its own choice stand for."""

    seat: int
    zones: tuple[ZoneView, ...]
    counters: tuple[CounterView, ...]
    knocked_out: tuple[int, ...]
    sides: tuple[tuple[int, ...], ...]
    direction: int
    named: tuple[tuple[str, str], ...]
    designs: tuple[int, ...]
    """Those of the cards that the seat knows, in order."""
    parts: tuple[PartView, ...] = ()
