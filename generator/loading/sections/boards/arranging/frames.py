"""The room inside a board: within its margins, its border track and its cut."""

import math
from typing import NamedTuple

from generator.loading.sections.boards.outlines import ALTITUDE
from generator.loading.sections.boards.parts import paths
from generator.loading.sections.boards.parts.tracks import TrackPlan
from generator.model import Size
from generator.model.game import Shape
from generator.model.geometry import TOLERANCE, Box


class Spacing(NamedTuple):
    """How much is spent round the parts. A board gets the most that it has room for.

    Without `extras`, it loses the headings and keys that were neither asked for nor needed.
    `least_scale` is how far its parts may shrink to keep this spacing.
    """

    margin: float
    gap: float
    padding: float
    title: float
    border: float
    """How deep a border track may be, as a multiple of what suits it."""
    least_scale: float
    extras: bool = True


ROOMY = Spacing(margin=8, gap=4, padding=4, title=14, border=1.5, least_scale=0.55)
SNUG = Spacing(margin=5.5, gap=2.5, padding=2.5, title=12, border=1, least_scale=0.4)
TIGHT = Spacing(margin=5, gap=3, padding=0, title=9, border=1, least_scale=0.02)
BARE = Spacing(margin=3.2, gap=1.5, padding=0, title=8, border=0, least_scale=0.02, extras=False)
EDGE_TO_EDGE = BARE._replace(margin=0, gap=0)

_ASPECTS = (1, 1.35, 0.75, 1.9, 0.55)


def _reach(shape: Shape, size: Size, room: Size) -> float:
    """How much of a shape an upright rectangle inside it takes. At 1, it touches the cut."""
    across, down = room.width / size.width, room.height / size.height
    if shape == "circle":
        return math.hypot(across, down)
    if shape == "triangle":
        return across + down
    if shape == "hexagon":
        points, flats = (across, down) if size.width >= size.height else (down, across)
        return max(flats, points + flats / 2)
    return max(across, down)


def rooms_within(shape: Shape, edge: Box) -> list[Box]:
    """Upright rectangles of several proportions that fill a shape."""
    if shape in ("rectangle", "drawn") or min(edge.size) <= 0:
        return [edge]
    found = []
    for aspect in _ASPECTS:
        height = 1 / _reach(shape, edge.size, Size(aspect, 1))
        room = Box.about(edge.centre, aspect * height, height)
        found.append(room._replace(y=edge.bottom - height) if shape == "triangle" else room)
    return found


def inset(shape: Shape, size: Size, margin: float) -> Box:
    """The box round a shape that lies this far inside the cut."""
    whole = Box(0, 0, *size)
    if shape == "triangle":
        side = margin / math.tan(math.atan2(size.height, size.width / 2) / 2)
        width = size.width - 2 * side
        height = width * size.height / size.width
        return Box(side, size.height - margin - height, width, height)
    if shape == "hexagon":
        share = 1 - 2 * margin / min(size)
        return Box.about(whole.centre, size.width * share, size.height * share)
    return whole.grown(-margin)


def size_round(shape: Shape, room: Size, border: TrackPlan | None, spacing: Spacing) -> Size:
    """The size of a regular shape that holds a room, inside its border track if it has one."""
    unit = {"hexagon": Size(1, ALTITUDE), "triangle": Size(1, ALTITUDE)}.get(shape)
    depth = border.space.best if border else 0
    rim = 2 * (spacing.margin + (depth + spacing.gap if border else 0))
    if unit:
        width = _reach(shape, unit, room) + rim * (
            2 * ALTITUDE if shape == "triangle" else 1 / ALTITUDE
        )
        return Size(math.ceil(width), round(math.ceil(width) * ALTITUDE, 3))
    if shape == "circle":
        ring = paths.ring_diameter(len(border.fields)) * depth + 2 * spacing.margin if border else 0
        diameter = math.ceil(max(math.hypot(*room) + rim, ring))
        return Size(diameter, diameter)
    width, height = room.width + rim, room.height + rim
    if border:
        columns, rows = (
            max(math.ceil((one - 2 * spacing.margin) / depth), 3) for one in (width, height)
        )
        while 2 * (columns + rows) - 4 < len(border.fields):
            columns, rows = (columns + 1, rows) if columns < rows * 1.35 else (columns, rows + 1)
        width, height = (count * depth + 2 * spacing.margin for count in (columns, rows))
    return Size(math.ceil(width - 1e-6), math.ceil(height - 1e-6))


def border_depth(border: TrackPlan, edge: Box, most: float, *, is_round: bool) -> float | None:
    """How deep a border's spaces are, up to `most`. None if the edge is too short for them."""
    least = border.space.least
    depth = border.space.nearest(min(border.depth_round(edge.size, is_round=is_round), most))
    if min(edge.size) < 3 * depth - TOLERANCE:
        return None
    count = len(border.fields)
    if is_round:
        length = math.pi * (edge.width - depth) / count
    else:
        sides = zip(paths.border_sides(count, edge, depth), (*edge.size, *edge.size), strict=True)
        length = min((side - 2 * depth) / spaces for spaces, side in sides)
    # Sides stretch and squeeze a little to fit, unless something must lie on the spaces.
    return depth if length >= least * (1 if border.keys.holds else 0.9) - TOLERANCE else None
