"""Whether a line passes through a box that may be turned, such as the box round some text."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from generator.render.graphics.paths import Point, Polyline


def passes_through(lines: Iterable[Polyline], corners: Sequence[Point]) -> bool:
    return any(_meet(step, corners) for line in lines for step in pairwise(line))


def is_inside(point: Point, rings: Iterable[Polyline]) -> bool:
    x, y = point
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for ring in rings
        for (x1, y1), (x2, y2) in pairwise(ring)
    )
    return crossings % 2 == 1


def _meet(step: Sequence[Point], corners: Sequence[Point]) -> bool:
    """Two convex shapes are apart only if there is a gap between them beside one of their edges."""
    for (x1, y1), (x2, y2) in (corners[:2], corners[1:3], step):
        own, other = ([x * (y2 - y1) - y * (x2 - x1) for x, y in one] for one in (step, corners))
        if max(own) < min(other) or max(other) < min(own):
            return False
    return True
