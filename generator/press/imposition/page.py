"""What lies on a page. Everything is in millimetres from the top left corner."""

from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from generator.model import Size
from generator.render.graphics.geometry import Box, Matrix, shift, turn

F = TypeVar("F")
"""A face. Layouts never look inside one, so they can be tested without any."""

Axis = Literal["x", "y"]
Point = tuple[float, float]

TOLERANCE = 1e-6
_NOTE_REACH = 1.3


class Slot(NamedTuple, Generic[F]):
    """A face whose cut lies on `box`, turned clockwise. Only what lies in `clip` is printed.

    A round one has a `rim`: the width of the bleed round its circle.
    """

    face: F
    box: Box
    turn: int
    clip: Box
    rim: float = 0

    def matrix(self, size: Size) -> Matrix:
        """From the millimetres of a face of this size to the page's."""
        _, _, width, height = self.box
        if self.turn % 180:
            width, height = height, width
        scale = Matrix(a=width / size.width, d=height / size.height)
        corner = shift(-size.width / 2, -size.height / 2)
        return shift(*self.box.centre) @ turn(self.turn) @ scale @ corner

    def behind(self, back: F, axis: Axis, about: float) -> "Slot[F]":
        """Where its back goes, if the paper is turned over or folded at x or y = `about`."""
        mirror = Matrix(a=-1, e=2 * about) if axis == "x" else Matrix(d=-1, f=2 * about)
        angle = (-self.turn if axis == "x" else 180 - self.turn) % 360
        return Slot(back, self.box.through(mirror), angle, self.clip.through(mirror), self.rim)


class Line(NamedTuple):
    """A `mark` stands on bare paper. A `cut` or a `fold` may cross any colour."""

    kind: Literal["mark", "cut", "fold"]
    start: Point
    end: Point


class Outline(NamedTuple):
    """A line to cut round, or a tab to spread glue on."""

    kind: Literal["rectangle", "circle", "tab"]
    box: Box
    clip: Box | None = None


class Note(NamedTuple):
    """Small print, centred on a point and shortened to `room`."""

    text: str
    centre: Point
    room: float
    turn: int = 0


@dataclass
class Layout(Generic[F]):
    """A page, or a block to be placed on one. A page's `captions` go where its margin has room."""

    size: Size
    slots: list[Slot[F]] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    outlines: list[Outline] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    captions: list[str] = field(default_factory=list)

    def add(self, block: "Layout[F]", x: float, y: float, *, turned: bool = False) -> None:
        """Puts a block's top left corner at (x, y), after a quarter turn if it is `turned`."""
        angle = 0
        if turned:
            angle = 90
            x += block.size.height
        move = shift(x, y) @ turn(angle)
        self.slots += [
            Slot(face, box.through(move), (own + angle) % 360, clip.through(move), rim)
            for face, box, own, clip, rim in block.slots
        ]
        self.lines += [Line(kind, move.apply(*a), move.apply(*b)) for kind, a, b in block.lines]
        self.outlines += [
            Outline(kind, box.through(move), clip.through(move) if clip else None)
            for kind, box, clip in block.outlines
        ]
        self.notes += [
            Note(text, move.apply(*centre), room, (own + angle) % 360)
            for text, centre, room, own in block.notes
        ]
        self.captions += block.captions

    def add_centred(self, block: "Layout[F]", *, turned: bool = False) -> None:
        width, height = block.size.turned() if turned else block.size
        self.add(
            block, (self.size.width - width) / 2, (self.size.height - height) / 2, turned=turned
        )

    def inked(self) -> Box:
        """The box round all its faces and tabs, and the notes beside them."""
        tabs = [shape.box for shape in self.outlines if shape.kind == "tab"]
        notes = [Box(*note.centre, 0, 0).grown(_NOTE_REACH) for note in self.notes]
        return around([slot.clip for slot in self.slots] + tabs + notes)


def around(boxes: list[Box]) -> Box:
    if not boxes:
        return Box(0, 0, 0, 0)
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    return Box(x, y, max(box.right for box in boxes) - x, max(box.bottom for box in boxes) - y)


def fits(size: Size, room: Size) -> bool:
    return size.width <= room.width + TOLERANCE and size.height <= room.height + TOLERANCE
