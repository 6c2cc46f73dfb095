"""What lies on a page. Everything is in millimetres from the top left corner."""

from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from generator.model import Size
from generator.render import Box, Matrix, Point, Polyline, Trim, shift, turn

F = TypeVar("F")
"""A face. Layouts never look inside one, so they can be tested without any."""

Axis = Literal["x", "y"]

TOLERANCE = 1e-6
_NOTE_REACH = 1.3


class Slot(NamedTuple, Generic[F]):
    """A face whose cut lies on `box`, turned clockwise. Only what lies in `clip` is printed.

    With a `rim`, only that much bleed is printed round the cut, whatever its shape.
    """

    face: F
    box: Box
    turn: int
    clip: Box
    rim: float | None = None

    def matrix(self, size: Size) -> Matrix:
        """The matrix from the millimetres of the face or trim to those of the page."""
        return _placed(size, self.box, self.turn)

    def outline(self, trim: Trim) -> "Outline":
        """Its cut, if its face has this trim."""
        return Outline(trim, self.box, self.turn)

    def behind(self, back: F, axis: Axis, about: float) -> "Slot[F]":
        """Where its back goes, if the paper is turned over or folded at x or y = `about`."""
        mirror = mirror_about(axis, about)
        angle = (-self.turn if axis == "x" else 180 - self.turn) % 360
        return Slot(back, self.box.through(mirror), angle, self.clip.through(mirror), self.rim)


class GuideLine(NamedTuple):
    """A printed line. A `mark` stands on bare paper; a `cut` or a `fold` may cross colour."""

    kind: Literal["mark", "cut", "fold"]
    start: Point
    end: Point


class Outline(NamedTuple):
    """A cut to make: `trim` lies on `box`, turned clockwise. Only what lies in `clip` is drawn."""

    trim: Trim
    box: Box
    turn: int = 0
    clip: Box | None = None

    @property
    def matrix(self) -> Matrix:
        """The matrix from the millimetres of the face or trim to those of the page."""
        return _placed(self.trim.size, self.box, self.turn)

    def rings(self) -> list[Polyline]:
        """Closed polylines on the page: the outer edge, then the holes."""
        matrix = self.matrix
        return [tuple(matrix.apply(x, y) for x, y in ring) for ring in self.trim.rings()]


class Note(NamedTuple):
    """Small print, centred on a point and shortened to `room`. `scale` is of the usual size.

    One that stands on colour has a `white_height`, of the strip that is cleared behind it.
    """

    text: str
    centre: Point
    room: float
    turn: int = 0
    scale: float = 1
    white_height: float = 0


@dataclass
class PageLayout(Generic[F]):
    """A page, or a block to be placed on one. A page's `captions` go where its margin has room.

    `tabs` are grey, to spread glue on. `registration` is black, for a cutter to find. Captions and
    marks keep out of what is `reserved`, even where it is blank.
    """

    size: Size
    slots: list[Slot[F]] = field(default_factory=list)
    lines: list[GuideLine] = field(default_factory=list)
    outlines: list[Outline] = field(default_factory=list)
    tabs: list[Box] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    captions: list[str] = field(default_factory=list)
    registration: list[Box] = field(default_factory=list)
    reserved: list[Box] = field(default_factory=list)

    def add(self, block: "PageLayout[F]", x: float, y: float, *, turned: bool = False) -> None:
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
        self.lines += [
            GuideLine(kind, move.apply(*a), move.apply(*b)) for kind, a, b in block.lines
        ]
        self.outlines += [
            Outline(trim, box.through(move), (own + angle) % 360, clip and clip.through(move))
            for trim, box, own, clip in block.outlines
        ]
        self.tabs += [tab.through(move) for tab in block.tabs]
        self.reserved += [box.through(move) for box in block.reserved]
        self.notes += [
            note._replace(centre=move.apply(*note.centre), turn=(note.turn + angle) % 360)
            for note in block.notes
        ]
        self.captions += block.captions

    def add_centred(self, block: "PageLayout[F]", *, turned: bool = False) -> None:
        width, height = block.size.turned() if turned else block.size
        self.add(
            block, (self.size.width - width) / 2, (self.size.height - height) / 2, turned=turned
        )

    def inked(self) -> Box:
        """The box round all its faces and tabs, the notes beside them, and what is reserved."""
        notes = [Box(*note.centre, 0, 0).grown(_NOTE_REACH) for note in self.notes]
        return around([slot.clip for slot in self.slots] + self.tabs + notes + self.reserved)


def mirror_about(axis: Axis, about: float) -> Matrix:
    """The matrix that mirrors a page at x or y = `about`."""
    return Matrix(a=-1, e=2 * about) if axis == "x" else Matrix(d=-1, f=2 * about)


def _placed(size: Size, box: Box, angle: int) -> Matrix:
    _, _, width, height = box
    if angle % 180:
        width, height = height, width
    scale = Matrix(a=width / size.width, d=height / size.height)
    corner = shift(-size.width / 2, -size.height / 2)
    return shift(*box.centre) @ turn(angle) @ scale @ corner


def around(boxes: list[Box]) -> Box:
    if not boxes:
        return Box(0, 0, 0, 0)
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    return Box(x, y, max(box.right for box in boxes) - x, max(box.bottom for box in boxes) - y)


def fits(size: Size, room: Size) -> bool:
    return size.width <= room.width + TOLERANCE and size.height <= room.height + TOLERANCE
