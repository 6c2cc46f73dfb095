"""Where a shape can leave ink, and where it is sure to."""

import math
from functools import lru_cache
from typing import NamedTuple

from generator.problems import Refusal
from generator.render.graphics.geometry import Box, Matrix, length, numbers, parse_transform
from generator.render.legibility.hulls import hull_of
from generator.render.legibility.marks import (
    EVERYWHERE,
    Bounds,
    Drawing,
    Mark,
    bounds_of,
    inverse,
)
from generator.render.svg.attributes import REFERENCE
from generator.render.svg.document import SVG, Element
from generator.render.svg.viewport import Viewport

_MEASURES = {
    "rect": ("x", "y", "width", "height", "rx", "ry"),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
    "line": ("x1", "y1", "x2", "y2"),
    "polygon": ("points",),
    "polyline": ("points",),
    "path": ("d",),
}
_DOWNWARD = frozenset({"y", "height", "ry", "cy", "y1", "y2"})


class Area(NamedTuple):
    """A shape inside `box`, whose stroke has `reach`. `bounds` and what is tested are in mm.

    With `radii`, the shape is exactly that box with its corners rounded, as a circle is too.
    """

    bounds: Bounds
    box: Box
    radii: tuple[float, float] | None
    reach: float
    from_millimetres: Matrix

    def holds(self, bounds: Bounds) -> bool:
        """True if it is all inside the shape, and clear of the stroke."""
        if self.radii is None:
            return False
        left, top, right, bottom = bounds_of(*bounds, self.from_millimetres)
        x, y, width, height = self.box
        across = min(left - x, x + width - right) - self.reach
        down = min(top - y, y + height - bottom) - self.reach
        return across >= 0 and down >= 0 and not self._is_past_corner(across, down)

    def touches(self, bounds: Bounds) -> bool:
        left, top, right, bottom = bounds_of(*bounds, self.from_millimetres)
        x, y, width, height = self.box
        across = min(right - x, x + width - left) + self.reach
        down = min(bottom - y, y + height - top) + self.reach
        return across > 0 and down > 0 and not self._is_past_corner(across, down)

    def _is_past_corner(self, across: float, down: float) -> bool:
        """For a point that is this far in from two sides."""
        rx, ry = self.radii or (0, 0)
        return across < rx and down < ry and math.hypot(1 - across / rx, 1 - down / ry) > 1


def area_of(mark: Mark) -> Area | None:
    """None if it draws nothing."""
    element, tag, style, viewport, box, _ = mark
    matrix = viewport.matrix
    if tag == "use" or matrix is None:
        return _area(EVERYWHERE, None, 0, Matrix())
    if box:
        return _area(box, (0, 0), 0, matrix)
    stroke = "0" if style.get("stroke", "none") == "none" else style.get("stroke-width", "1")
    written = tuple(map(element.get, _MEASURES[tag]))
    return _shape_area(tag, written, stroke, style.size, viewport.port, matrix)


def stays_whole(element: Element, bounds: Bounds, drawing: Drawing) -> bool:
    """True if no clip, mask or nested <svg> round the element can cut into these bounds."""
    for owner in (element, *drawing.owners(element)):
        if frame := drawing.frames.get(owner):
            area = _area(frame.box, (0, 0), 0, frame.matrix)
            if not (area and area.holds(bounds)):
                return False
        if viewport := drawing.clips.get(owner):
            area = _clip_area(owner, viewport, drawing)
            if not (area and area.holds(bounds)):
                return False
    return True


def _clip_area(owner: Element, viewport: Viewport, drawing: Drawing) -> Area | None:
    """None for anything but a clip of one shape."""
    named = REFERENCE.search(owner.get("clip-path", ""))
    clip = drawing.by_id.get(named[1]) if named else None
    if clip is None or len(clip) != 1 or owner.get("mask") or not viewport.matrix:
        return None
    shape = clip[0]
    tag = str(shape.tag).removeprefix(SVG)
    is_relative = clip.get("clipPathUnits") == "objectBoundingBox"
    if tag not in _MEASURES or is_relative or clip.get("clip-path") or shape.get("clip-path"):
        return None
    moved = parse_transform(clip.get("transform", "")) @ parse_transform(shape.get("transform", ""))
    written = tuple(map(shape.get, _MEASURES[tag]))
    return _shape_area(tag, written, "0", 16, viewport.port, viewport.matrix @ moved)


@lru_cache(maxsize=1 << 14)
def _shape_area(
    tag: str,
    written: tuple[str | None, ...],
    stroke: str,
    em: float,
    port: tuple[float, float],
    matrix: Matrix,
) -> Area | None:
    try:
        reach = length(stroke, em, max(port)) / 2
        if tag == "path":
            box = hull_of(written[0] or "")
            return box and _area(box, None, reach, matrix)
        if tag in ("polygon", "polyline"):
            return _area_round(numbers(written[0] or ""), reach, matrix)
        sizes = [
            length(text or "0", em, port[name in _DOWNWARD])
            for name, text in zip(_MEASURES[tag], written, strict=True)
        ]
    except Refusal:  # a keyword such as "auto"
        return _area(EVERYWHERE, None, 0, matrix)
    if tag == "line":
        return _area_round(sizes, reach, matrix)
    if tag == "rect":
        x, y, width, height, rx, ry = sizes
        radii = min(rx or ry, width / 2), min(ry or rx, height / 2)
        return _area(Box(x, y, width, height), radii, reach, matrix)
    x, y, rx, ry = sizes[0], sizes[1], sizes[2], sizes[-1]
    return _area(Box(x - rx, y - ry, 2 * rx, 2 * ry), (rx, ry), reach, matrix)


def _area_round(points: list[float], reach: float, matrix: Matrix) -> Area | None:
    xs, ys = points[::2], points[1::2]
    if not ys:
        return None
    return _area(Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)), None, reach, matrix)


@lru_cache(maxsize=1024)
def _area(box: Box, radii: tuple[float, float] | None, reach: float, matrix: Matrix) -> Area | None:
    back, outer = inverse(matrix), box.grown(reach)
    if back is None or not (outer.width and outer.height):
        return None
    bounds = bounds_of(outer.x, outer.y, outer.right, outer.bottom, matrix)
    return Area(bounds, box, radii, reach, back)
