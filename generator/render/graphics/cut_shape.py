"""The cut edge of a face, and how close to it things may come."""

import math
from typing import NamedTuple

from generator.model import Size
from generator.render.graphics.geometry import Box, Matrix

SAFE_ZONE = 3.0
SMALL_SAFE_ZONE = 1.5
SMALL_PIECE = 30
"""Under this many millimetres across, a piece has no room for the full safe zone."""
DIE_SAFE_ZONE = 1.0
"""A box is cut by hand along its printed line, and its sides may be only a few millimetres wide."""


class Die(NamedTuple):
    """The shape of a folded piece. Only `areas` are printed; `cuts` and `folds` are SVG paths."""

    areas: tuple[Box, ...]
    cuts: str
    folds: str

    def applied_to(self, svg: bytes) -> bytes:
        areas = "".join(f"M{x:g} {y:g}h{w:g}v{h:g}h{-w:g}z" for x, y, w, h in self.areas)
        lines = "".join(
            f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{dashes}/>'
            for path, dashes in ((self.folds, ' stroke-dasharray="1.5 1.5"'), (self.cuts, ""))
            for colour, width in (("#fff", 0.4), ("#000", 0.18))
        )
        clip = f'<clipPath id="cardmill-die"><path d="{areas}"/></clipPath>'
        return f'{clip}<g clip-path="url(#cardmill-die)">'.encode() + svg + f"</g>{lines}".encode()


class Trim(NamedTuple):
    size: Size
    round: bool = False
    die: Die | None = None
    uncut: bool = False
    """True for a drawing on a page, which needs no bleed and no safe zone."""

    @property
    def safe_zone(self) -> float:
        if self.uncut:
            return 0
        if self.die:
            return DIE_SAFE_ZONE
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
