"""Picks the real faces that stand for a game on its cover, and paints them there."""

import colorsys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pikepdf
from pikepdf import Dictionary, Name

from generator.export.tables.parts import is_pad
from generator.model import Board, CardDesign, Size
from generator.model.sizes import MM_PER_POINT
from generator.press.faces.printables import Printable, by_component
from generator.press.pdf.assembly import path_operators
from generator.render import Face, FacePages, Forms, Matrix, Trim, shift, turn

_IN_A_FAN = 5
_GENERAL_BOXES = ("box.svg", "lidded-box.svg")
_CORNER = 0.04
"""The radius of a corner, as a share of the shorter side. No more than a card's is cut off."""
_SHADOW = shift(0.5, 1.1)
_HUES = 24
_DULL = 40 * 255
"""A colour whose saturation times its value, each out of 255, is less than this is a grey."""


@dataclass(frozen=True)
class Showcase:
    """A hand of `cards`, and the art of the game's box or its board, where it has them."""

    cards: Sequence[Face]
    box: Face | None
    board: Face | None
    back: Face | None

    @classmethod
    def of(cls, printables: Sequence[Printable]) -> "Showcase":
        cards = [item for item in printables if not item.is_piece]
        boards = [item for item in printables if isinstance(item.component, Board)]
        flat = [item for item in printables if not (item.front.trim.net or item.component.part_of)]
        pieces = [item for item in flat if not isinstance(item.component, Board)]
        if cards:
            boards = [item for item in boards if not is_pad(item.component)]
        board = max(boards, key=_area, default=None)
        box = next(filter(_has_box_art, printables), None)
        return cls(
            _hand(cards or pieces),
            box.front.without_net_lines() if box else None,
            board.front if board else None,
            next((item.back for item in cards if item.back), None),
        )

    def colour(self, pages: FacePages) -> str | None:
        """A strong shade of the hue that stands out, on the first of its faces to have one."""
        for face in filter(None, (self.box, self.back, self.board, *self.cards)):
            if face not in pages:  # it could not be converted
                continue
            hues: Counter[int] = Counter()
            pixels = pages.pixels(face, face.trim.shown_part, (32, 32)).convert("HSV").tobytes()
            for hue, saturation, value in zip(pixels[::3], pixels[1::3], pixels[2::3], strict=True):
                if saturation * value > _DULL:
                    hues[round(hue / 255 * _HUES) % _HUES] += saturation * value
            for hue, _ in hues.most_common(1):
                red, green, blue = colorsys.hsv_to_rgb(hue / _HUES, 0.85, 200)
                return f"#{bytes(map(round, (red, green, blue))).hex()}"
        return None


def _area(board: Printable) -> float:
    return board.front.size.width * board.front.size.height


def _has_box_art(item: Printable) -> bool:
    """A general box with no `art` shows just the title, which the cover has already."""
    is_general = item.card.front and item.card.front.name in _GENERAL_BOXES
    return item.component.shape in ("box", "lid") and bool(item.card.get("art") or not is_general)


def _hand(printables: Sequence[Printable]) -> list[Face]:
    """Fronts from all through the deck that has most designs, and then from the next."""
    first_copies: dict[CardDesign, Printable] = {}
    for item in printables:  # later copies may be marked for more players
        first_copies.setdefault(item.card, item)
    decks = [
        list(dict.fromkeys(item.front for item in group))
        for group in by_component(first_copies.values()).values()
    ]
    hand: list[Face] = []
    for fronts in sorted(decks, key=len, reverse=True):
        wanted = min(_IN_A_FAN - len(hand), len(fronts))
        hand += [fronts[number * len(fronts) // wanted] for number in range(wanted)]
    return hand


class ShownFace(NamedTuple):
    """A face on the cover. `matrix` goes from the millimetres of its shown part to the page's."""

    face: Face
    matrix: Matrix

    @classmethod
    def fitted(cls, face: Face, x: float, y: float, room: Size, angle: float) -> "ShownFace":
        """As large as fits the room, with its middle at (x, y), and turned clockwise."""
        _, _, width, height = face.trim.shown_part
        scale = min(room.width / width, room.height / height)
        centred = Matrix(a=scale, d=scale) @ shift(-width / 2, -height / 2)
        return cls(face, shift(x, y) @ turn(angle) @ centred)


def paint(page: pikepdf.Page, shown: Sequence[ShownFace], forms: Forms, *, low_ink: bool) -> None:
    """Lays the faces on a page, each with a thin edge and, unless ink is short, a shadow."""
    to_page = Matrix(1 / MM_PER_POINT, 0, 0, -1 / MM_PER_POINT, 0, float(page.mediabox[3]))
    page.add_resource(Dictionary(ca=0.22), Name.ExtGState, Name.Shadow)
    steps = []
    for face, matrix in shown:
        name, form = forms.named(face)
        page.add_resource(form, Name.XObject, Name(name))
        part, bleed = face.trim.shown_part, face.bleed
        from_form = Matrix(MM_PER_POINT, 0, 0, -MM_PER_POINT, -bleed, face.size.height + bleed)
        placed = to_page @ matrix @ shift(-part.x, -part.y) @ from_form
        edge = _edge(face, to_page @ matrix)
        if not low_ink:
            steps.append(f"q /Shadow gs 0 g {_edge(face, to_page @ _SHADOW @ matrix)} f Q")
        steps.append(f"q 1 g {edge} f {edge} W n 0 g {' '.join(f'{n:.5f}' for n in placed)} cm")
        steps.append(f"{name} Do Q q .3 G .5 w {edge} S Q")
    page.contents_add("\n".join(steps).encode())


def _edge(face: Face, matrix: Matrix) -> str:
    """The path round what shows of a face. Square corners are rounded."""
    trim, radius = face.trim, 0.0
    if trim.is_rectangle or trim.net:
        size = Size(*trim.shown_part[2:])
        radius = min(min(size) * _CORNER, 3)
        trim = Trim(size, outline=Trim(size).rings(-radius))
    return " ".join(map(path_operators, trim.loops(matrix, radius)))
