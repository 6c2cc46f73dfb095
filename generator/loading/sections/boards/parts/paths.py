"""The four ways in which a track can run: where each of its spaces lies."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from generator.loading.sections.boards import outlines
from generator.model.geometry import Box
from generator.model.spaces import Point

_ROAD = 0.86
"""The share of a snake's row that is track. The rest parts it from the next row."""


class TrackCell(NamedTuple):
    """The shape of one space of a track."""

    centre: Point
    outline: tuple[Point, ...]
    box: Box
    row: int = 0
    column: int = 0


def snake(count: int, columns: int, box: Box) -> Iterator[TrackCell]:
    """Rows that run to the right and to the left in turn. One row or one column is a line."""
    cells = [(n // columns, n % columns) for n in range(count)]
    cells = [(row, columns - 1 - step if row % 2 else step) for row, step in cells]
    width, height = box.width / columns, box.height / (cells[-1][0] + 1)
    road = _ROAD if 1 < columns < count else 1
    for number, (row, column) in enumerate(cells):
        x, y = box.x + (column + 0.5) * width, box.y + (row + 0.5) * height
        beside = cells[max(number - 1, 0) : number + 2]
        left, top, right, bottom = (
            (row + down, column + across) in beside
            for across, down in ((-1, 0), (0, -1), (1, 0), (0, 1))
        )
        sides = zip((left, top, right, bottom), (width, height, width, height), strict=True)
        reach = [length / 2 * (1 if is_open else road) for is_open, length in sides]
        whole = Box.between(x - reach[0], y - reach[1], x + reach[2], y + reach[3])
        curve = min(width, height) * 0.21
        radii = (
            0 if left or top else curve,
            0 if top or right else curve,
            0 if right or bottom else curve,
            0 if bottom or left else curve,
        )
        inner = Box.about((x, y), width * 0.75, height * (road - 0.14))
        yield TrackCell((x, y), outlines.rounded(whole, radii), inner, row + 1, column + 1)


def ring_diameter(count: int) -> float:
    """The outer diameter of a ring whose spaces are 1 deep, and about as long."""
    return max(count / math.pi, 2.2) + 1


def ring(count: int, box: Box, depth: float) -> Iterator[TrackCell]:
    """A circle, with the first space at the top."""
    outer, step = box.width / 2, 360 / count
    inner, middle = outer - depth, outer - depth / 2
    length = min(2 * (middle - depth / 4) * math.tan(math.radians(min(step, 90) / 2)), depth * 1.1)
    for number in range(count):
        angle = number * step
        start, end = angle - step / 2, angle + step / 2
        outline = outlines.arc(box.centre, outer, start, end)
        outline += outlines.arc(box.centre, inner, end, start)
        centre = outlines.on_circle(box.centre, middle, angle)
        # An upright square has the least room where the ring runs at 45 degrees.
        side = min(length, depth) * 0.7
        yield TrackCell(centre, tuple(outline), Box.about(centre, side * 1.08, side * 0.92))


def border_sides(count: int, box: Box, depth: float) -> list[int]:
    """How many spaces lie between the corners: along the top, right, bottom and left."""
    across, down = max(box.width - 2 * depth, 1), max(box.height - 2 * depth, 1)
    pairs, odd = divmod(count - 4, 2)
    upright = min(max(round((count - 4) / 2 * down / (across + down)), 1), pairs - 1)
    level = pairs - upright
    if across / (level + 1) >= down / (upright + 1):
        return [level + odd, upright, level, upright]
    return [level, upright + odd, level, upright]


def border(count: int, box: Box, depth: float) -> Iterator[TrackCell]:
    """A frame with a square at each corner, from the top left. Its sides stretch to fit."""
    centres = box.grown(-depth / 2).corners()
    for turn, between in enumerate(border_sides(count, box, depth)):
        (x, y), (to_x, to_y) = centres[turn], centres[(turn + 1) % 4]
        corner, curve = Box.about((x, y), depth, depth), depth * 0.22
        radii = (curve * (turn == 0), curve * (turn == 1), curve * (turn == 2), curve * (turn == 3))
        yield TrackCell((x, y), outlines.rounded(corner, radii), outlines.inside(corner))
        whole = math.dist((x, y), (to_x, to_y))
        length = (whole - depth) / between
        for number in range(between):
            share = (depth / 2 + (number + 0.5) * length) / whole
            centre = x + (to_x - x) * share, y + (to_y - y) * share
            cell = Box.about(centre, *((depth, length) if turn % 2 else (length, depth)))
            yield TrackCell(centre, cell.corners(), outlines.inside(cell))
