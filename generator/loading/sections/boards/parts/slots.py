"""Slots: places the size of the cards or pieces that lie on them."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from generator.loading.sections.boards import outlines
from generator.loading.sections.boards.parts.tracks import read_listed
from generator.loading.sections.boards.plan import Laid, PartPlan, first_that_fits, row_lengths
from generator.loading.sections.boards.reading import PartReader
from generator.loading.source.nodes import Scalar
from generator.model import Deck, Size
from generator.model.board_wording import BoardWording
from generator.model.geometry import Box, fits
from generator.model.sizes import CARD_SIZES
from generator.model.spaces import BoardPart, Space
from generator.model.values import Fields

_PLAY = 1.0
"""A slot is this much larger all round than what lies on it, so that its line shows."""
_ONE_FOR_EACH = re.compile(r"one (?:for each|per) (pile|card|piece)", re.IGNORECASE)


@dataclass(kw_only=True, eq=False)
class SlotsPlan(PartPlan):
    """The plan of some slots. `form` is their shape, and `lengths` how many may lie in a row."""

    slot: Size
    fields: Mapping[str, Fields]
    lengths: Sequence[int]

    @property
    def _gap(self) -> float:
        if self.keys.size:  # they spread over it, or close up
            return 0
        return 4 if min(self.slot) > 30 else 2.5

    def sizes(self, scale: float) -> list[Size]:
        gap, (width, height) = self._gap, self.slot
        return [
            Size(n * (width + gap) - gap, math.ceil(len(self.fields) / n) * (height + gap) - gap)
            for n in self.lengths
        ]

    def size_in(self, room: Size) -> Size:
        """How much of the room it takes. With a stated `size`, the slots spread out over it."""
        size = first_that_fits(self.sizes(1), room)
        return room if self.keys.size and fits(size, room) else size

    def lay(self, box: Box) -> Laid:
        sizes, names = self.sizes(1), list(self.fields)
        columns = self.lengths[sizes.index(first_that_fits(sizes, box.size))]
        rows, spaces = math.ceil(len(names) / columns), []
        for number, name in enumerate(names):
            row, column = divmod(number, columns)
            x = box.x + _spread(column, columns, box.width, self.slot.width)
            y = box.y + _spread(row, rows, box.height, self.slot.height)
            beside = (
                number - columns,
                number + 1 if column + 1 < columns else -1,
                number + columns,
                number - 1 if column else -1,
            )
            neighbours = tuple(names[n] for n in beside if 0 <= n < len(names))
            around = Box.about((x, y), *self.slot)
            if self.form == "circle":
                outline = outlines.circle((x, y), around.width)
            elif self.form == "hexagon":
                outline = outlines.hexagon(around)
            else:
                curve = min(min(self.slot) / 12, 3)
                outline = outlines.rounded(around, (curve, curve, curve, curve))
            inner = outlines.inside(around)
            if self.form != "rectangle":
                inner = Box.about((x, y), min(self.slot) * 0.72, min(self.slot) * 0.62)
            fields, mark = self.fields[name], name if len(names) > 1 else ""
            spaces.append(
                Space(name, x, y, outline, inner, neighbours, fields, mark, row + 1, column + 1)
            )
        return Laid(spaces)

    def reworded(
        self, part: BoardPart, wording: BoardWording, spelt_out: Callable[[str], str]
    ) -> Self:
        return replace(self, lengths=[max(space.column for space in part.spaces.values())])


def _spread(number: int, count: int, length: float, side: float) -> float:
    """The middle of one of several things that are spread evenly along a length."""
    return length / 2 if count == 1 else side / 2 + number * (length - side) / (count - 1)


def read_slots(part: PartReader) -> SlotsPlan | None:
    listed = _read_list(part)
    if not listed:
        return None
    fields = part.with_own_fields({str(n): one for n, one in enumerate(listed, 1)})
    shapes = {held.shape for held in part.held}
    form = str(shapes.pop()) if shapes in ({"circle"}, {"hexagon"}) else "rectangle"
    slot, needed = part.stated_space(), _size_to_hold(part)
    if slot and needed and not (fits(needed, slot) or fits(needed.turned(), slot)):
        part.too_small(slot, str(needed))
    if slot and needed and abs(slot.width / slot.height - needed.width / needed.height) > 0.02:
        form = "rectangle"
    width, height = needed or CARD_SIZES["poker"]
    columns = part.number("columns")
    return SlotsPlan(
        keys=part.keys,
        form=form,
        slot=slot or Size(width + 2 * _PLAY, height + 2 * _PLAY),
        fields=fields,
        lengths=[min(columns, len(fields))] if columns else row_lengths(len(fields)),
    )


def _size_to_hold(part: PartReader) -> Size | None:
    sizes = [
        Size(held.size.width, held.size.width) if held.shape == "standee" else held.size
        for held in part.held
    ]
    if not sizes:
        return None
    return Size(max(size.width for size in sizes), max(size.height for size in sizes))


def _read_list(part: PartReader) -> list[Fields]:
    node = part.given["slots"]
    if not isinstance(node, Scalar):
        return read_listed(part, "slots")
    if found := _ONE_FOR_EACH.fullmatch(node.text.strip()):
        names = _names_held(part, by_pile=found[1].lower() == "pile")
        part.count(len(names))
        return [{"name": name} for name in names]
    count = part.number("slots") or 0
    part.count(count)
    return [{}] * count


def _names_held(part: PartReader, *, by_pile: bool) -> list[str]:
    if not part.held:
        part.error("slots", 'say of which deck or piece. Add a line like "holds: goods".')
    names = []
    for held in part.held:
        if not by_pile:
            names += [card.name for card in held.cards if card.count.at(None)]
        elif isinstance(held, Deck) and held.pile_field:
            names += list(held.piles(None))
        else:
            names.append(held.id)
    return list(dict.fromkeys(names))
