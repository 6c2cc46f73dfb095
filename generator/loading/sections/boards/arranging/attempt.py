"""One attempt to lay a board out, at one size and with one spacing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from generator.loading.sections.boards.arranging import packing
from generator.loading.sections.boards.arranging.board_plan import (
    HEADING,
    BoardPlan,
    has_rulers,
    key_padding,
)
from generator.loading.sections.boards.arranging.frames import (
    Spacing,
    border_depth,
    inset,
    rooms_within,
)
from generator.loading.sections.boards.arranging.packing import Panel
from generator.loading.sections.boards.plan import PartPlan
from generator.model import Size
from generator.model.geometry import Box, fits
from generator.model.space_labels import RULER
from generator.model.spaces import Captions

_SAFE_ZONE = 3.2
_LARGEST_SCALE = 40
_SHARES = (1, 0.85, 0.7, 0.55, 0.4, 0.25)
"""How much of its room a part with an `at` may fill. It leaves the rest to those with none."""


@dataclass
class Arrangement:
    """Where everything on a board goes. `depth` is that of a border track."""

    size: Size
    boxes: dict[str, Box] = field(default_factory=dict)
    captions: dict[str, Captions] = field(default_factory=dict)
    title_box: Box | None = None
    depth: float = 0


class Attempt:
    """Lays a board out, or finds that it does not fit. Without `fills`, parts keep their size."""

    def __init__(self, board: BoardPlan, size: Size, spacing: Spacing, *, fills: bool) -> None:
        self._board, self._size, self._spacing, self._fills = board, size, spacing, fills
        self._edge = inset(board.shape, size, spacing.margin)
        corners = {name: board.corner_of(plan) for name, plan in board.parts.items()}
        self._corners = {name: corner for name, corner in corners.items() if corner}

    def arrangement(self) -> Arrangement | None:
        stretching = (self._stretches(self._board.parts[name]) for name in self._corners)
        for share in _SHARES if any(stretching) else _SHARES[:1]:
            if found := self._with(share):
                return found
        return None

    def _stretches(self, plan: PartPlan) -> bool:
        return self._fills and plan.grows

    def _with(self, share: float) -> Arrangement | None:
        made = Arrangement(self._size)
        made.boxes = self.pinned_at_least()
        inner = self._inside_border(made)
        if inner is None:
            return None
        self._fill_rooms(made.boxes, inner, share)
        if any(not fits(Size(box.right, box.bottom), self._size) for box in made.boxes.values()):
            return None
        taken = self._caption_pinned(made, inner)
        if border := self._board.border:
            made.boxes[border.keys.id] = self._edge
        shaped = rooms_within(self._board.shape, inner)
        # A grid in the shape of its board fits no rectangle inside it. The cut is checked later.
        for rooms in [shaped] if self._spacing.extras else [shaped, [inner]]:
            tries = [self._in_room(room, taken, made) for room in rooms]
            if found := max(filter(None, tries), key=lambda one: one[0], default=None):
                return found[1]
        return None

    def pinned_at_least(self) -> dict[str, Box]:
        """The box of each pinned part, before any grows to fill its room."""
        boxes = {}
        for name, (x, y) in self._corners.items():
            plan = self._board.parts[name]
            if plan.keys.size:
                size = plan.size_in(plan.keys.size)
            elif self._stretches(plan):
                size = plan.sizes(0)[0]
            else:
                size = plan.sizes(1)[0]
            boxes[name] = Box(x, y, *size)
        return boxes

    def _fill_rooms(self, boxes: dict[str, Box], inner: Box, share: float) -> None:
        """Lets each pinned part use the room to the right of its corner and below it."""
        for name, box in boxes.items():
            plan = self._board.parts[name]
            if plan.keys.size or not self._fills:
                continue
            free = [Box.between(box.x, box.y, inner.right, inner.bottom)]
            for other in boxes.values():
                if other is not box and not other.has_room_for(box._replace(width=1, height=1)):
                    free = packing.without(free, _with_heading(other).grown(self._spacing.gap))
            rooms = [room.size for room in free if room[:2] == box[:2]]
            if self._stretches(plan):
                sizes = [plan.size_in(Size(w * share, h * share)) for w, h in rooms]
                size = max(sizes, key=lambda one: one.width * one.height, default=box.size)
            else:
                choices = (*plan.sizes(1), *plan.sizes(0))
                size = next((one for one in choices for r in rooms if fits(one, r)), box.size)
            boxes[name] = Box(box.x, box.y, *size)

    def _inside_border(self, made: Arrangement) -> Box | None:
        border, edge, spacing = self._board.border, self._edge, self._spacing
        if border is None:
            return edge
        most = border.space.best * (spacing.border if self._fills else 1)
        for name, box in made.boxes.items():
            clear = [box.x - edge.x, box.y - edge.y]
            if not self._stretches(self._board.parts[name]):
                clear += [edge.right - box.right, edge.bottom - box.bottom]
            most = min(most, min(clear) - 1)
        depth = border_depth(border, edge, most, is_round=self._board.shape == "circle")
        made.depth = depth or 0
        return None if depth is None else edge.grown(-depth - spacing.gap)

    def _caption_pinned(self, made: Arrangement, inner: Box) -> list[Box]:
        """Gives pinned parts their rulers and headings where there is room. Returns all in use."""
        safe = (
            inner.grown(self._spacing.gap)
            if made.depth
            else inset("rectangle", self._size, _SAFE_ZONE)
        )
        taken = list(made.boxes.values())

        def is_free(wanted: Box, box: Box) -> bool:
            others = (one for one in taken if not one.has_room_for(box))
            return safe.has_room_for(wanted) and not any(one.overlaps(wanted) for one in others)

        for name, box in made.boxes.items():
            plan, whole = self._board.parts[name], box
            ruled = Box.between(box.x - RULER, box.y - RULER, box.right, box.bottom)
            if rulers := has_rulers(plan, box.size) and is_free(ruled, box):
                whole = ruled
            title, heading = self._board.heading_of(plan, self._spacing), None
            above = Box(whole.x, whole.y - HEADING, self._board.heading_width(title), HEADING - 1.5)
            for wanted in (above, above._replace(y=whole.bottom + 1.5)) if title else ():
                heading = heading or (wanted if is_free(wanted, box) else None)
            taken += [whole, heading] if heading else [whole]
            made.captions[name] = Captions(title=title, heading=heading, rulers=rulers)
        return taken

    def _in_room(
        self, room: Box, taken: Sequence[Box], pinned: Arrangement
    ) -> tuple[float, Arrangement] | None:
        """Adds the title and all that arranges itself. The scale says how well that went."""
        board, spacing = self._board, self._spacing
        made = replace(pinned, boxes=dict(pinned.boxes), captions=dict(pinned.captions))
        free = [room]
        for box in taken:
            free = packing.without(free, box.grown(spacing.gap))
        if board.border:
            name, title = board.border.keys.id, board.border.keys.title or ""
            width = board.heading_width(title)
            heading = _top_strip(free, width, HEADING - 1.5) if title else None
            if heading:
                free = packing.without(free, heading.grown(1.5))
                heading = heading._replace(width=width)
            made.captions[name] = Captions(title=title, heading=heading)
        if board.title and (height := board.title_height(spacing)):
            strip = _top_strip(free, min(board.title.width, room.width), height)
            if strip and (board.title.asked or strip.y < room.y + HEADING + 1):
                made.title_box = strip
                free = packing.without(free, strip.grown(spacing.gap / 2))
            elif board.title.asked:
                return None
        tree = board.tree(spacing)
        if tree == ():
            return 1, made
        scales = (spacing.least_scale, _LARGEST_SCALE) if self._fills else (1, 1)
        fitting = [(packing.largest(tree, one.size, spacing.gap, scales), one) for one in free]
        found = [(best[0], one.width * one.height, best[1], one) for best, one in fitting if best]
        if not found:
            return None
        scale, _, laid, where = max(found, key=lambda one: one[:2])
        if taken:  # what is left over may be far larger than they need
            size = Size(laid.size.width * 1.15, laid.size.height * 1.15)
            where = where.within(Box(where.x, where.y, *size)) if laid.appetite <= 1 else where
        for panel, own in packing.rooms(laid, where, spacing.gap):
            self._give(panel, own, made)
        return scale, made

    def _give(self, panel: Panel, room: Box, made: Arrangement) -> None:
        name, spacing = panel.part, self._spacing
        captions = made.captions.get(name, Captions())
        if panel.is_key:
            key = self._board.keys[name].lay(room.grown(-key_padding(spacing)))
            made.captions[name] = replace(captions, key=key, key_panel=room)
            return
        plan = self._board.parts[name]
        title, inner = self._board.heading_of(plan, spacing), room.grown(-spacing.padding)
        top = HEADING * bool(title)
        size = plan.size_in(plan.keys.size or Size(inner.width, inner.height - top))
        ruler = RULER * (spacing.extras and has_rulers(plan, size))
        body = Box.between(inner.x + ruler, inner.y + top + ruler, inner.right, inner.bottom)
        box = Box.about(body.centre, *plan.size_in(plan.keys.size or body.size))
        made.boxes[name] = box
        # With no panel behind them, a heading stays by its part.
        x, y = inner[:2] if spacing.padding else (box.x - ruler, box.y - ruler - top)
        width = self._board.heading_width(title)
        heading = Box(min(x, inner.right - width), y, width, HEADING - 1.5) if title else None
        panel_box = room if spacing.padding else None
        made.captions[name] = replace(
            captions, title=title, heading=heading, panel=panel_box, rulers=bool(ruler)
        )


def _with_heading(box: Box) -> Box:
    return Box.between(box.x, box.y - HEADING, box.right, box.bottom)


def _top_strip(free: Sequence[Box], width: float, height: float) -> Box | None:
    """The highest strip of this height, as wide as its room."""
    wide = (room for room in free if fits(Size(width, height), room.size))
    room = min(wide, key=lambda one: (one.y, -one.width), default=None)
    return room and room._replace(height=height)
