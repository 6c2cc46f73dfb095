"""The cut edge of a face, and how close to it things may come."""

import math
from typing import NamedTuple

from generator.model import Size
from generator.render.geometry import Box, Matrix

SAFE_ZONE = 3.0
SMALL_SAFE_ZONE = 1.5
SMALL_PIECE = 30
"""Under this many millimetres across, a piece has no room for the full safe zone."""


class Trim(NamedTuple):
    size: Size
    round: bool = False

    @property
    def safe_zone(self) -> float:
        return SMALL_SAFE_ZONE if min(self.size) < SMALL_PIECE else SAFE_ZONE

    def clearance(self, box: Box, to_millimetres: Matrix) -> float:
        """How far inside the cut a box stays. It is negative if the box crosses it."""
        width, height = self.size
        corners = [to_millimetres.apply(x, y) for x, y in box.corners()]
        if self.round:
            return width / 2 - max(math.hypot(x - width / 2, y - height / 2) for x, y in corners)
        return min(min(x, y, width - x, height - y) for x, y in corners)

    def is_covered_by(self, box: Box, to_millimetres: Matrix, bleed: float) -> bool:
        if to_millimetres.b or to_millimetres.c:
            return False
        xs, ys = zip(*(to_millimetres.apply(x, y) for x, y in box.corners()), strict=True)
        width, height = self.size
        return bool(min(-min(xs), -min(ys), max(xs) - width, max(ys) - height) >= bleed - 0.01)
