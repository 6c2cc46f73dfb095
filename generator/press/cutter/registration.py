"""The three marks by which Silhouette Studio finds a sheet, and the room that they leave."""

import math
from typing import NamedTuple

from generator.model import Size
from generator.model.phrases import OwnPhrase
from generator.model.sizes import MM_PER_INCH
from generator.press.imposition.page import Note
from generator.press.options import PrintOptions
from generator.render import Box

SQUARE = 5.0
ARM = 6.0
"""The longest that leaves eight poker cards on Letter."""
STROKE = 0.5
_HALF = STROKE / 2
LEAST_INSET = 10
CLEARANCE = 1.5

_NOTE_ROOM = 3.6
"""Small print goes between the printer's margin and the marks' inset."""
_NOTE_ASIDE = 2.7
_NOTE_DISTANCE = 12
"""From a mark, so that the sensor does not take a letter for it."""


class Registration(NamedTuple):
    """A page's registration marks. Each outer stroke is centred `inset` from the edge."""

    page: Size
    inset: float

    @classmethod
    def of(cls, options: PrintOptions) -> "Registration":
        return cls(options.page, max(LEAST_INSET, math.ceil(options.margin + _NOTE_ROOM)))

    @property
    def frame(self) -> Box:
        return Box(0, 0, *self.page).grown(-self.inset)

    @property
    def frame_size(self) -> Size:
        return Size(self.frame.width, self.frame.height)

    def squares(self) -> list[Box]:
        """The box round each mark."""
        outer, side = self.frame.grown(_HALF), ARM + _HALF
        corners = (outer.x, outer.y), (outer.right - side, outer.y), (outer.x, outer.bottom - side)
        return [Box(x, y, side, side) for x, y in corners]

    def bars(self) -> list[Box]:
        """The marks as boxes: a square at top left, and an L at top right and at bottom left.

        Each is stroked, so it reaches half a stroke past the frame.
        """
        frame, (_, right, bottom) = self.frame, self.squares()
        return [
            Box(frame.x, frame.y, SQUARE, SQUARE).grown(_HALF),
            right._replace(height=STROKE),
            right._replace(x=frame.right - _HALF, width=STROKE),
            bottom._replace(y=frame.bottom - _HALF, height=STROKE),
            bottom._replace(width=STROKE),
        ]

    def rooms(self) -> tuple[Size, Size]:
        """The two centred areas clear of the marks: between left and right, and top and bottom."""
        _, _, width, height = self.frame
        corners = 2 * (ARM + CLEARANCE)
        return (
            Size(max(width - corners, 0), max(height, 0)),
            Size(max(width, 0), max(height - corners, 0)),
        )

    def figures(self, paper: str) -> str:
        """The marks' measurements in both units, to type into the cutter's program."""
        length, thickness, inset = (
            OwnPhrase("{mm} mm ({inches} in)", mm=f"{mm:g}", inches=f"{mm / MM_PER_INCH:.3f}")
            for mm in (ARM, STROKE, self.inset)
        )
        return OwnPhrase(
            "Silhouette Studio marks, type 1: length {length}, thickness {thickness}, "
            "inset {inset}. {paper}, landscape, at actual size (100%)",
            length=length,
            thickness=thickness,
            inset=inset,
            paper=paper,
        )

    def notes(self, above: str, below: str) -> list[Note]:
        frame = self.frame
        room = frame.width - 2 * (ARM + _NOTE_DISTANCE)
        return [
            Note(above, (frame.centre[0], frame.y - _NOTE_ASIDE), room),
            Note(below, (frame.centre[0], frame.bottom + _NOTE_ASIDE), room),
        ]
