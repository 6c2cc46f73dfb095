"""The outlines of spaces, as polygons that run clockwise."""

import math

from generator.model.geometry import Box
from generator.model.spaces import Point

ALTITUDE = math.sqrt(3) / 2
"""Of a hexagon: across the flats, as a share of across the points."""

_FLATNESS = 0.02
"""The most that a curve's polygon strays from it, in millimetres."""


def on_circle(centre: Point, radius: float, degrees: float) -> Point:
    """The point at an angle that runs clockwise from the top."""
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    step = 2 * math.degrees(math.acos(max(1 - _FLATNESS / max(radius, _FLATNESS), 0)))
    steps = math.ceil(abs(end - start) / step) or 1
    return [on_circle(centre, radius, start + (end - start) * n / steps) for n in range(steps + 1)]


def circle(centre: Point, diameter: float) -> tuple[Point, ...]:
    return tuple(arc(centre, diameter / 2, 0, 360)[:-1])


def hexagon(box: Box) -> tuple[Point, ...]:
    """A hexagon that fills a box, with its points at the ends of the longer side."""
    shares: tuple[Point, ...]
    if box.width >= box.height:
        shares = ((0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5))
    else:
        shares = ((0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25))
    return tuple((box.x + x * box.width, box.y + y * box.height) for x, y in shares)


def rounded(box: Box, radii: tuple[float, float, float, float]) -> tuple[Point, ...]:
    """A rectangle with a radius for each corner, from the top left."""
    points: list[Point] = []
    inwards = ((1, 1), (-1, 1), (-1, -1), (1, -1))
    for turn, ((x, y), (dx, dy), r) in enumerate(zip(box.corners(), inwards, radii, strict=True)):
        points += arc((x + dx * r, y + dy * r), r, 90 * turn - 90, 90 * turn) if r else [(x, y)]
    return tuple(points)


def inside(box: Box) -> Box:
    """The box for the words of a rectangular space."""
    return box.grown(-min(min(box.size) * 0.08, 3))
