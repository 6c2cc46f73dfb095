"""Measures and offsets outlines that are neither rectangles nor circles.

shapely is slow to import, so import this module only where such an outline is met.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from generator.render.graphics.paths import Point, Polyline

Rings = tuple[Polyline, ...]

_STEPS_IN_A_CORNER = 12
_SMOOTHING = 0.005
_PROBE_STEP = 0.5


@lru_cache(maxsize=256)
def area_of(rings: Rings) -> Polygon:
    """The first ring is the outer edge, and the others are holes."""
    return Polygon(rings[0], rings[1:])


def rings_of(area: BaseGeometry) -> Rings:
    """Outer edges run clockwise on the page and holes the other way, so any fill rule will do."""
    rings = []
    for part in shapely.get_parts(shapely.orient_polygons(area)):
        if not part.is_empty:
            rings += [part.exterior, *part.interiors]
    return tuple(tuple((round(x, 4) + 0, round(y, 4) + 0) for x, y in r.coords) for r in rings)


@lru_cache(maxsize=256)
def grown(rings: Rings, by: float) -> Rings:
    return rings_of(area_of(rings).buffer(by, quad_segs=_STEPS_IN_A_CORNER).simplify(_SMOOTHING))


def clearance(rings: Rings, corners: Sequence[Point]) -> float:
    """How far inside the outline the corners' polygon stays, or minus how far it leaves it."""
    area, inner = area_of(rings), shapely.MultiPoint(corners).convex_hull
    if area.covers(inner):
        return float(area.boundary.distance(inner))
    outside = inner.difference(area)
    rim = shapely.points(shapely.get_coordinates(outside.segmentize(_PROBE_STEP)))
    # The rim of a hole lies on the cut, so its middle is measured too.
    middles = shapely.point_on_surface(shapely.get_parts(outside))
    return -float(max(shapely.distance(area, points).max() for points in (rim, middles)))


def edge_samples(rings: Rings, count: int) -> Iterator[tuple[float, float, float, float]]:
    """Points spread evenly along the cut, each with its outward direction."""
    edge = area_of(rings).boundary
    for step in range(count):
        at = edge.length * (step + 0.5) / count
        start, end = edge.interpolate(at), edge.interpolate(at + 1e-3)
        if run := start.distance(end):
            yield start.x, start.y, (end.y - start.y) / run, (start.x - end.x) / run
