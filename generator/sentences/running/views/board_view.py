"""The board as one seat sees it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from generator.model.space_labels import NAMES, first_of
from generator.sentences.compiling.layout import Layout


class SpaceView(NamedTuple):
    """A space, with all that is on it. Cards go from the bottom up, and an unknown one is None.

    `pawns` has the name and owner of each. `counters` has the name, value and text of each that
    holds anything.
    """

    id: str
    name: str
    row: int
    column: int
    pawns: tuple[tuple[str, int | None], ...]
    counters: tuple[tuple[str, Any, str], ...]
    cards: tuple[str | None, ...]
    face_down: tuple[str | None, ...]


class PartView(NamedTuple):
    """A part of a board. `owner` is None if it is shared."""

    name: str
    owner: int | None
    kind: str
    form: str
    spaces: tuple[SpaceView, ...]


def parts_seen(
    layout: Layout, counters: Sequence[Any], cards_in: Callable[[int], tuple[str | None, ...]]
) -> tuple[PartView, ...]:
    """Each part in play. `cards_in` gives a zone's cards as the seat knows them."""
    pawns: dict[int, list[tuple[str, int | None]]] = {}
    for address in layout.pawns:
        counter, owner = layout.counters[address]
        assert counter
        pawns.setdefault(counters[address], []).append((counter.name, owner))

    def seen(number: int) -> SpaceView:
        space = layout.board.copy_of[number].map[layout.board.ids[number]]
        held = tuple(
            (counter.name, value, layout.value_text(value))
            for counter, first in layout.space_counters
            if (value := counters[first + number])
        )
        zone = layout.first_space_zone + 2 * number
        up, down = map(cards_in, (zone, zone + 1)) if layout.has_cards_on_spaces else ((), ())
        name, here = first_of(space.fields, NAMES), tuple(pawns.get(number, ()))
        return SpaceView(space.id, name, space.row, space.column, here, held, up, down)

    return tuple(
        PartView(copy.name, copy.owner, copy.map.kind, copy.map.form, tuple(map(seen, copy.spaces)))
        for copy in layout.board.copies
    )
