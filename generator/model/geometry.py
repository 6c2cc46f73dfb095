"""Upright rectangles, and the matrices that move them."""

import math
from collections.abc import Iterable, Sequence
from operator import add
from typing import NamedTuple

from generator.model.sizes import Size

TOLERANCE = 0.05
"""Lengths that differ by fewer millimetres than this are the same on paper."""


def fits(size: Size, room: Size) -> bool:
    return size.width <= room.width + TOLERANCE and size.height <= room.height + TOLERANCE


class Box(NamedTuple):
    """An upright rectangle. `x` and `y` are its top left corner."""

    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def between(left: float, top: float, right: float, bottom: float) -> "Box":
        return Box(left, top, right - left, bottom - top)

    @staticmethod
    def about(centre: tuple[float, float], width: float, height: float) -> "Box":
        return Box(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @staticmethod
    def around(points: Iterable[tuple[float, float]]) -> "Box":
        """The bounding box of one or more points."""
        xs, ys = zip(*points, strict=True)
        left, top = min(xs), min(ys)
        return Box(left, top, max(xs) - left, max(ys) - top)

    @staticmethod
    def union(boxes: Sequence["Box"]) -> "Box":
        """The bounding box of one or more boxes."""
        if len(boxes) == 1:
            return boxes[0]
        xs, ys, widths, heights = zip(*boxes, strict=True)
        return Box.between(min(xs), min(ys), max(map(add, xs, widths)), max(map(add, ys, heights)))

    def corners(self) -> tuple[tuple[float, float], ...]:
        x, y, width, height = self
        return (x, y), (x + width, y), (x + width, y + height), (x, y + height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    def through(self, matrix: "Matrix") -> "Box":
        """The upright box round this one, once transformed."""
        (a, b, c, d, e, f), (x, y, width, height) = matrix, self
        if b or c or a < 0 or d < 0 or width < 0 or height < 0:
            return Box.around(self.corners_through(matrix))
        left, top = a * x + e, d * y + f
        return Box(left, top, a * (x + width) + e - left, d * (y + height) + f - top)

    def corners_through(self, matrix: "Matrix") -> list[tuple[float, float]]:
        a, b, c, d, e, f = matrix
        return [(a * x + c * y + e, b * x + d * y + f) for x, y in self.corners()]

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def meets(self, other: "Box") -> bool:
        (x, y, width, height), (left, top, across, down) = self, other
        return x < left + across and left < x + width and y < top + down and top < y + height

    def within(self, outer: "Box") -> "Box":
        """The part of this box that is inside another. If there is none, a side is negative."""
        right, bottom = min(self.right, outer.right), min(self.bottom, outer.bottom)
        return Box.between(max(self.x, outer.x), max(self.y, outer.y), right, bottom)

    def holds(self, inner: "Box") -> bool:
        starts_before = self.x <= inner.x and self.y <= inner.y
        return starts_before and inner.right <= self.right and inner.bottom <= self.bottom

    def overlaps(self, other: "Box") -> bool:
        """Whether they meet by enough to show on paper. Both are in millimetres."""
        return min(self.within(other).size) > TOLERANCE

    def has_room_for(self, inner: "Box") -> bool:
        """Whether it holds another, as near as shows on paper. Both are in millimetres."""
        return fits(inner.size, self.within(inner).size)

    def as_view_box(self) -> str:
        return " ".join(f"{side:.7g}" for side in self)

    def as_attributes(self) -> dict[str, str]:
        """The box as the x, y, width and height of an SVG element."""
        return {name: f"{side:.7g}" for name, side in zip(self._fields, self, strict=True)}


class Matrix(NamedTuple):
    """An affine transform, as in SVG and PDF. `outer @ inner` applies `inner` first."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def __matmul__(self, inner: "Matrix") -> "Matrix":
        a, b, c, d, _, _ = self
        return Matrix(
            a * inner.a + c * inner.b,
            b * inner.a + d * inner.b,
            a * inner.c + c * inner.d,
            b * inner.c + d * inner.d,
            *self.apply(inner.e, inner.f),
        )

    def apply(self, x: float, y: float) -> tuple[float, float]:
        a, b, c, d, e, f = self
        return a * x + c * y + e, b * x + d * y + f

    @property
    def scale(self) -> float:
        """The factor by which heights grow."""
        return math.hypot(self.c, self.d)

    def inverse(self) -> "Matrix | None":
        """The matrix that undoes this. None if this flattens everything."""
        a, b, c, d, e, f = self
        size = a * d - b * c
        if abs(size) < 1e-18:
            return None
        return Matrix(*(part / size for part in (d, -b, -c, a, c * f - d * e, b * e - a * f)))

    def __str__(self) -> str:
        return f"matrix({' '.join(f'{part:.7g}' for part in self)})"
