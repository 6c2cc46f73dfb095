"""Reads the outline to cut round from an SVG file. It imports shapely, so import it late."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely import Polygon
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from generator.model import Size
from generator.model.sizes import MM_PER_INCH
from generator.problems import Location, Refusal
from generator.render.faults import Fatal, Fault
from generator.render.graphics.cut_shape import Trim
from generator.render.graphics.geometry import Box, fit, length, parse_view_box
from generator.render.graphics.polygons import rings_of
from generator.render.svg.css import flatten_styles
from generator.render.svg.document import Document, Element
from generator.render.svg.drawn_lines import DrawnLine, LineReader

_JOIN = 0.001
"""Ends meet if they are within this share of the drawing's size: editors round their numbers."""
_SPECK = 1e-4
"""A loop or a hole with less than this share of the area was left by that rounding."""
_SMOOTHING_MM = 0.005
_STRETCH = 0.02
_THINNEST_MM = 1.0
_WHITE = ("white", "#fff", "#ffffff", "rgb(255,255,255)", "rgb(100%,100%,100%)")
_UNPAINTED = ("none", "transparent")


class _Part(NamedTuple):
    area: Polygon
    line: DrawnLine

    @property
    def is_white(self) -> bool:
        return self.line.fill.replace(" ", "") in _WHITE

    @property
    def is_paper(self) -> bool:
        """White with no edge, so it shows only by hiding something."""
        return self.is_white and self.line.stroke in _UNPAINTED


@lru_cache(maxsize=64)
def read_outline(
    text: str, start: Location, size: Size, keeps_proportions: bool
) -> tuple[Trim, tuple[Fault, ...]]:
    """The trim, and warnings. With `keeps_proportions`, `size` gives only the longer side."""
    document = Document(text, start, None)
    flatten_styles(document)
    try:
        page = _page(document.root)
    except Refusal as refusal:
        raise Fatal(document.locate(document.root), str(refusal)) from refusal
    lines = LineReader(document, page or Box(0, 0, *size)).lines()
    lines = [one for one in lines if len({*one.points}) > 1]  # a stray point draws nothing
    # Icon sets frame their drawings with a square that has no paint.
    lines = [one for one in lines if not {one.fill, one.stroke} <= {*_UNPAINTED}] or lines
    if not lines:
        raise Fatal(
            start,
            "this drawing has no shape to cut round. Draw a closed path, or turn its text or "
            "picture into one.",
        )
    parts = _without_backdrop([_Part(_area_inside(line), line) for line in _closed(lines)], page)
    area, warnings = _combined(parts)
    frame = _bounds(area)
    if page and _is_the_piece(document.root, page, size) and _holds(page, frame):
        frame = page
    if keeps_proportions:
        scale = size.width / max(frame.width, frame.height)
        size = Size(round(frame.width * scale, 3), round(frame.height * scale, 3))
    if min(size) < _THINNEST_MM:
        raise Fatal(start, f"this outline would be {size}, too thin to cut. Draw it wider.")
    warnings += _stretching(frame, size, start)
    a, _, _, d, e, f = fit(frame, Box(0, 0, *size), "none")
    area = affine_transform(area, (a, 0, 0, d, e, f)).normalize().simplify(_SMOOTHING_MM)
    return Trim(size, outline=rings_of(area)), tuple(warnings)


def _page(root: Element) -> Box | None:
    if root.get("viewBox"):
        return parse_view_box(root.get("viewBox", ""))
    width, height = (length(root.get(side, "0")) for side in ("width", "height"))
    return Box(0, 0, width, height) if min(width, height) > 0 else None


def _is_the_piece(root: Element, page: Box, size: Size) -> bool:
    """Such a page is a template's too, so the outline must stay where it was drawn on it.

    Many icons have a square page, so for a square the proportions alone prove nothing.
    """
    if not math.isclose(page.width / page.height, size.width / size.height, rel_tol=0.005):
        return False
    written = root.get("width", "")
    stated = length(written) * MM_PER_INCH / 96 if written.endswith(("mm", "cm", "in")) else 0
    is_true_size = any(abs(width - size.width) < 0.1 for width in (page.width, stated))
    return is_true_size or size.width != size.height


def _holds(outer: Box, inner: Box) -> bool:
    x, y, width, height = outer.grown(_JOIN * max(outer.width, outer.height))
    return x <= inner.x and y <= inner.y and inner.right <= x + width and inner.bottom <= y + height


def _bounds(area: BaseGeometry) -> Box:
    left, top, right, bottom = area.bounds
    return Box(left, top, right - left, bottom - top)


def _closed(lines: Sequence[DrawnLine]) -> Iterator[DrawnLine]:
    """CAD programs save an outline as separate lines and arcs, which are joined end to end."""
    xs, ys = zip(*(point for line in lines for point in line.points), strict=True)
    near = _JOIN * max(max(xs) - min(xs), max(ys) - min(ys))
    loose = [line for line in lines if line.points[0] != line.points[-1]]
    yield from (line for line in lines if line.points[0] == line.points[-1])
    while loose:
        first = loose.pop(0)
        points = list(first.points)
        while following := _take_next(loose, points, near):
            points += following
        if math.dist(points[0], points[-1]) > near:
            x, y = points[-1]
            raise Fatal(
                first.location,
                f"this outline is open: it stops at {x:.4g}, {y:.4g}, short of where it starts. "
                'Join its ends, or end the path with "z". Remove any line that is not to be cut.',
            )
        yield first._replace(points=tuple(points))


def _take_next(
    loose: list[DrawnLine], points: Sequence[tuple[float, float]], near: float
) -> Sequence[tuple[float, float]]:
    for index, line in enumerate(loose):
        if math.dist(points[-1], line.points[0]) <= near:
            return loose.pop(index).points
        if math.dist(points[-1], line.points[-1]) <= near:
            return loose.pop(index).points[::-1]
    return ()


def _area_inside(line: DrawnLine) -> Polygon:
    ring = shapely.LineString((*line.points, line.points[0]))
    loops = sorted(shapely.polygonize([shapely.node(ring)]).geoms, key=lambda loop: -loop.area)
    if not loops:
        raise Fatal(line.location, "this line has nothing inside it to cut out. Remove it.")
    whole = Polygon(shapely.get_exterior_ring(loops[0]))
    if sum(loop.area for loop in loops[1:]) > whole.area * _SPECK:
        x, y = shapely.get_coordinates(
            loops[0].boundary.intersection(loops[1].boundary) or loops[1]
        )[0]
        raise Fatal(line.location, _crossing(x, y))
    return whole


def _crossing(x: float, y: float) -> str:
    return (
        f"this outline crosses itself at {x:.4g}, {y:.4g}. Move its points apart, or merge it "
        "into one edge (in Inkscape, Path > Union)."
    )


def _without_backdrop(parts: list[_Part], page: Box | None) -> list[_Part]:
    """Largest first. Many programs export a white rectangle behind the drawing."""
    parts = sorted(parts, key=lambda part: -part.area.area)
    fills_page = page is not None and parts[0].area.area > 0.995 * page.width * page.height
    return parts[1:] if len(parts) > 1 and fills_page and parts[0].is_paper else parts


def _combined(parts: Sequence[_Part]) -> tuple[BaseGeometry, list[Fault]]:
    """Shapes that overlap make one piece, and a shape that lies inside it is a hole."""
    main, *others = parts
    solid: BaseGeometry = main.area
    holes: list[_Part] = []
    warnings = []
    for part in others:
        _refuse_crossing(part, (main, *holes))
        if any(hole.area.contains_properly(part.area) for hole in holes):
            raise Fatal(
                part.line.location, "this shape lies inside a hole, and would fall out. Remove it."
            )
        if not solid.covers(part.area):
            if part.is_paper and not main.is_white:
                holes.append(part)
            else:
                solid = solid.union(part.area)
        elif (
            part.is_white
            or part.line.fill in (*_UNPAINTED, main.line.fill)
            or part.line.element == main.line.element
        ):
            holes.append(part)
        else:
            text = (
                "this shape lies inside the outline and has a colour of its own, so it is not cut "
                "out. To make it a hole, fill it with white or nothing. Otherwise remove it."
            )
            warnings.append(Fault("warning", part.line.location, text))
    area = solid.difference(shapely.union_all([hole.area for hole in holes]))
    return _in_one_piece(area, parts), warnings[:1]


def _refuse_crossing(part: _Part, others: Sequence[_Part]) -> None:
    """Where two loops of one path cross, what is inside depends on how it is filled."""
    for other in others:
        if other.line.element == part.line.element and other.area.overlaps(part.area):
            x, y = shapely.get_coordinates(other.area.boundary.intersection(part.area.boundary))[0]
            raise Fatal(part.line.location, _crossing(x, y))


def _in_one_piece(area: BaseGeometry, parts: Sequence[_Part]) -> BaseGeometry:
    pieces: list[BaseGeometry] = list(shapely.get_parts(area))
    if area.is_empty:
        raise Fatal(parts[1].line.location, "this shape is drawn twice. Remove one copy.")
    largest, *rest = sorted(pieces, key=lambda piece: -piece.area)
    if strays := [piece for piece in rest if piece.area > largest.area * _SPECK]:
        stray = min(parts, key=lambda part: part.area.symmetric_difference(strays[0]).area)
        raise Fatal(
            stray.line.location,
            f"this outline falls into {len(strays) + 1} parts, and a piece must be one. Make this "
            "shape overlap the rest, or remove it.",
        )
    return largest


def _stretching(frame: Box, size: Size, start: Location) -> list[Fault]:
    true = Size(size.width, size.width * frame.height / frame.width)
    if math.isclose(true.height, size.height, rel_tol=_STRETCH):
        return []
    text = (
        f"this outline is stretched to fill {size}. To keep its proportions, write "
        f'"size: {true}", or give one length, for its longer side.'
    )
    return [Fault("warning", start, text)]
