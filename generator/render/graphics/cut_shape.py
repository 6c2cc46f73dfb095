"""The cut edge of a face, and how close to it things may come.

Whatever differs between a rectangle, a circle, a net and any other outline is decided here.
Lengths are in millimetres from the top left corner of the box round the cut.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from generator.model import Size
from generator.render.graphics.geometry import Box, Matrix
from generator.render.graphics.paths import (
    Point,
    Polyline,
    is_inside,
    passes_through,
    path_polylines,
)

SAFE_ZONE = 3.0
SMALL_SAFE_ZONE = 1.5
SMALL_PIECE = 30
"""Under this many millimetres across, a piece has no room for the full safe zone."""
NET_SAFE_ZONE = 1.0
"""A box is cut by hand along its printed line, and its sides may be only a few millimetres wide."""

_CIRCLE_HANDLE = 0.55228475
"""How far a Bézier's handles reach, in radii, to draw a quarter circle."""
_CIRCLE_ERROR = 0.01
"""The most that a circle's polyline strays from it."""
_SAMPLES_A_SIDE = 40

Loop = list[tuple[Point, ...]]
"""A closed path. After its start, one point is a line, and three are a Bézier curve."""


class Net(NamedTuple):
    """The flat form of a piece that folds up, such as a tuck box.

    Only `areas` are printed. `cuts` and `folds` are SVG paths, and `panels` are the sides that show
    once it is folded. `first_seen` is the index of the one that stands for it in a picture.
    """

    areas: tuple[Box, ...]
    cuts: str
    folds: str
    panels: tuple[Box, ...]
    first_seen: int = 0

    @property
    def lines(self) -> bytes:
        """The cut and fold lines, as SVG."""
        return "".join(
            f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{dashes}/>'
            for path, dashes in ((self.folds, ' stroke-dasharray="1.5 1.5"'), (self.cuts, ""))
            for colour, width in (("#fff", 0.4), ("#000", 0.18))
        ).encode()

    def applied_to(self, svg: bytes) -> bytes:
        """Crops artwork to the printed areas, and draws the cut and fold lines on it."""
        areas = "".join(f"M{x:g} {y:g}h{w:g}v{h:g}h{-w:g}z" for x, y, w, h in self.areas)
        # The id is in every box's digest, so another would make `--changed` reprint them all.
        clip = f'<clipPath id="cardmill-die"><path d="{areas}"/></clipPath>'
        return f'{clip}<g clip-path="url(#cardmill-die)">'.encode() + svg + b"</g>" + self.lines


class Trim(NamedTuple):
    """The cut shape of a face: a rectangle, unless it is `round`, a `net` or has an `outline`."""

    size: Size
    round: bool = False
    net: Net | None = None
    uncut: bool = False
    """True for a drawing on a page, which needs no bleed and no safe zone."""
    outline: tuple[Polyline, ...] = ()
    """Closed polylines: the outer edge clockwise, then each hole the other way."""

    @property
    def is_rectangle(self) -> bool:
        return not (self.round or self.net or self.outline)

    @property
    def is_cut_out(self) -> bool:
        """True if its artwork has no cut line of its own, and should run on past the cut."""
        return not (self.net or self.uncut)

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    @property
    def shown_part(self) -> Box:
        """What a picture shows: all of it, or one side of a die or a box, which is folded up."""
        return self.net.panels[self.net.first_seen] if self.net else self.box

    @property
    def safe_zone(self) -> float:
        if self.uncut:
            return 0
        if self.net:
            return NET_SAFE_ZONE
        return SMALL_SAFE_ZONE if min(self.size) < SMALL_PIECE else SAFE_ZONE

    def from_behind(self) -> "Trim":
        """The cut of the back: the same piece, turned over like the page of a book."""
        width = self.size.width
        mirrored = (
            tuple((round(width - x, 4), y) for x, y in reversed(ring)) for ring in self.outline
        )
        outline = tuple(mirrored)
        is_symmetric = _edges(outline) == _edges(self.outline)
        return self if is_symmetric else self._replace(outline=outline)

    def rings(self, bleed: float = 0) -> tuple[Polyline, ...]:
        """The cut as closed polylines, moved out by `bleed`: the outer edge, then the holes.

        A negative `bleed` moves it in, which may part it or leave nothing.
        """
        if rings := self._free_rings():
            if not bleed:
                return rings
            from generator.render.graphics import polygons

            return polygons.grown(rings, bleed)
        box = self.box.grown(bleed)
        if min(box.width, box.height) <= 0:
            return ()
        corners = _round_corners(box) if self.round else box.corners()
        return ((*corners, corners[0]),)

    def _free_rings(self) -> tuple[Polyline, ...]:
        return path_polylines(self.net.cuts) if self.net else self.outline

    def path(self, bleed: float = 0) -> str:
        """The cut as SVG path data, moved out by `bleed`. A circle has true arcs."""
        if self.net and not bleed:
            return self.net.cuts
        box = self.box.grown(bleed)
        if self.net or self.outline or min(box.width, box.height) <= 0:
            return path_of(self.rings(bleed))
        return _circle_path(box) if self.round else _rectangle_path(box)

    def loops(self, matrix: Matrix, bleed: float = 0) -> list[Loop]:
        """The cut as lines and Bézier curves for a PDF, transformed by `matrix`."""
        if self.round:
            loops = [_circle_loop(self.box.grown(bleed))]
        else:
            loops = [[(point,) for point in ring[:-1]] for ring in self.rings(bleed)]
        return [[tuple(matrix.apply(*at) for at in step) for step in loop] for loop in loops]

    def folds(self) -> tuple[Polyline, ...]:
        return path_polylines(self.net.folds) if self.net else ()

    def safe_path(self) -> str:
        """The edge of the safe zone. Each panel of a net has one, to keep text off the folds."""
        if self.net:
            return "".join(_rectangle_path(one.grown(-self.safe_zone)) for one in self.net.panels)
        return self.path(-self.safe_zone)

    def safe_box(self) -> Box:
        """A large upright box inside the safe zone."""
        if self.outline:
            from generator.render.graphics import polygons

            return polygons.largest_box(self.outline, self.safe_zone)
        box = self.box.grown(-self.safe_zone)
        return box.grown(-box.width * (1 - math.sqrt(0.5)) / 2) if self.round else box

    def finish(self, svg: bytes) -> bytes:
        """Artwork as it is printed. A net's is cropped, and gets its cut and fold lines."""
        return self.net.applied_to(svg) if self.net else svg

    def clearance(self, box: Box, to_millimetres: Matrix) -> float:
        """How far inside the cut a box stays, or the box round a net. Negative if it crosses."""
        width, height = self.size
        corners = box.corners_through(to_millimetres)
        if not (self.outline or self.round):
            xs, ys = zip(*corners, strict=True)
            return float(min(*xs, *ys, width - max(xs), height - max(ys)))
        if self.outline:
            from generator.render.graphics import polygons

            return polygons.clearance(self.outline, corners)
        return width / 2 - max(math.hypot(x - width / 2, y - height / 2) for x, y in corners)

    def crossed_by(self, box: Box, to_millimetres: Matrix) -> Literal["cut", "fold"] | None:
        """Which of a net's own lines a box lies on. One in the waste counts as on a cut."""
        if not self.net:
            return None
        corners = box.corners_through(to_millimetres)
        if passes_through(self.rings(), corners) or not is_inside(corners[0], self.rings()):
            return "cut"
        return "fold" if passes_through(self.folds(), corners) else None

    def edge_samples(self) -> Iterator[tuple[float, float, float, float]]:
        """Points in order round the cut, each with its outward direction."""
        if self.outline:
            from generator.render.graphics import polygons

            yield from polygons.edge_samples(self.outline, 4 * _SAMPLES_A_SIDE)
            return
        width, height = self.size
        shares = [(step + 0.5) / _SAMPLES_A_SIDE for step in range(_SAMPLES_A_SIDE)]
        if self.round:
            for share in shares:
                dx, dy = math.cos(share * math.tau), math.sin(share * math.tau)
                yield width / 2 * (1 + dx), height / 2 * (1 + dy), dx, dy
            return
        yield from ((width * share, 0, 0, -1) for share in shares)
        yield from ((width, height * share, 1, 0) for share in shares)
        yield from ((width * share, height, 0, 1) for share in reversed(shares))
        yield from ((0, height * share, -1, 0) for share in reversed(shares))


def hexagon(size: Size) -> Trim:
    """A hexagon that fills the size, with its points at the two ends of the longer side."""
    width, height = size
    if width >= height:
        shares = [(0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5)]
    else:
        shares = [(0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25)]
    return _polygon(size, shares)


def triangle(size: Size) -> Trim:
    return _polygon(size, [(0.5, 0), (1, 1), (0, 1)])


def _polygon(size: Size, shares: Sequence[Point]) -> Trim:
    corners = [(round(x * size.width, 4), round(y * size.height, 4)) for x, y in shares]
    return Trim(size, outline=((*corners, corners[0]),))


def path_of(rings: Iterable[Polyline]) -> str:
    """Closed polylines as SVG path data."""
    return "".join(f"M{'L'.join(f'{x:.7g} {y:.7g}' for x, y in ring[:-1])}z" for ring in rings)


def _edges(rings: Iterable[Polyline]) -> set[frozenset[Point]]:
    """The edges of some rings, whichever way they run, to a hundredth of a millimetre."""
    rounded = ([(round(x, 2), round(y, 2)) for x, y in ring] for ring in rings)
    return {frozenset(edge) for ring in rounded for edge in pairwise(ring)}


def _rectangle_path(box: Box) -> str:
    return f"M{box.x:g} {box.y:g}H{box.right:g}V{box.bottom:g}H{box.x:g}z"


def _circle_path(box: Box) -> str:
    radius, middle = box.width / 2, box.centre[1]
    arc = f"A{radius:g} {radius:g} 0 0 1"
    return f"M{box.x:g} {middle:g}{arc} {box.right:g} {middle:g}{arc} {box.x:g} {middle:g}z"


def _circle_loop(box: Box) -> Loop:
    (x, y), r = box.centre, box.width / 2
    handle = r * _CIRCLE_HANDLE
    quarters = [
        (
            (x + dx * r - dy * handle, y + dy * r + dx * handle),
            (x - dy * r + dx * handle, y + dx * r + dy * handle),
            (x - dy * r, y + dx * r),
        )
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
    ]
    return [((x + r, y),), *quarters]


def _round_corners(box: Box) -> Polyline:
    (x, y), radius = box.centre, box.width / 2
    steps = 4 * math.ceil(math.pi / 4 / math.acos(max(1 - _CIRCLE_ERROR / radius, 0)))
    angles = (math.tau * step / steps for step in range(steps))
    return tuple((x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles)
