"""Packs tokens, boards and boxes on one-sided sheets. Two-sided pieces fold over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

from generator.model import Size
from generator.press.imposition.page import TOLERANCE, F, Layout, Line, Note, Outline, Slot, fits
from generator.press.imposition.tiles import tile
from generator.press.options import PrintOptions
from generator.render.graphics.cut_shape import Trim
from generator.render.graphics.geometry import Box

LEAST_BLEED = 2.0

_GAP = 2.0
_CAPTION_ROOM = 4.0
_NOTE_HEIGHT = 4.0
_OPEN_SHELVES = 20


@dataclass(frozen=True)
class Pieces(Generic[F]):
    """The copies of one piece: a front and perhaps a back for each."""

    name: str
    trim: Trim
    copies: Sequence[tuple[F, F | None]]


@dataclass
class _Shelf(Generic[F]):
    page: Layout[F]
    y: float
    height: float
    used: float = 0


class PieceSheets(Generic[F]):
    """`add` each piece, then take the `pages`."""

    def __init__(self, options: PrintOptions) -> None:
        self._options = options
        self._bleed = max(options.bleed, LEAST_BLEED)
        self._room = Size(options.printable.width, options.printable.height - 2 * _CAPTION_ROOM)
        self._blocks: list[tuple[Layout[F], bool]] = []
        self._whole_pages: list[Layout[F]] = []

    def add(self, pieces: Pieces[F]) -> None:
        pairs = [(front, back) for front, back in pieces.copies if back is not None]
        singles = [(front, pieces.name) for front, back in pieces.copies if back is None]
        if pairs and not self._add_folded(pairs, pieces.trim):
            for front, back in pairs:  # too large to fold: they are glued back to back
                singles += [(front, f"{pieces.name}, front"), (back, f"{pieces.name}, back")]
        for face, name in singles:
            self._add_single(face, name, pieces.trim)

    def _slot(self, face: F, trim: Trim, x: float, y: float, angle: int = 0) -> Slot[F]:
        size = trim.size.turned() if angle else trim.size
        box = Box(x + self._bleed, y + self._bleed, *size)
        rim = self._bleed if trim.round else 0
        return Slot(face, box, angle, box.grown(self._bleed), rim)

    def _add_single(self, face: F, name: str, trim: Trim) -> None:
        slot = self._slot(face, trim, 0, 0)
        block = Layout(Size(slot.clip.width, slot.clip.height), [slot])
        block.outlines += _outlines([slot], trim)
        if self._shelve(block):
            return
        room = self._options.printable
        if fits(trim.size, room) or fits(trim.size.turned(), room):
            page = Layout[F](self._options.page, captions=[name])
            page.add_centred(block, turned=not fits(trim.size, room))
            self._whole_pages.append(page)
        else:
            self._whole_pages += tile(face, trim.size, name, self._options, round=trim.round)

    def _add_folded(self, pairs: Sequence[tuple[F, F]], trim: Trim) -> bool:
        """Strips with fronts above a fold and backs below it. False if not even one pair fits."""
        for angle, length in (
            (0, self._room.width),
            (90, self._room.width),
            (0, self._room.height),
        ):
            pitch = self._slot(pairs[0][0], trim, 0, 0, angle).clip.width
            in_a_strip = max(int((length + TOLERANCE) // pitch), 1)
            strips = [
                self._strip(pairs[start : start + in_a_strip], trim, angle, pitch)
                for start in range(0, len(pairs), in_a_strip)
            ]
            if self._shelve(strips[0]):
                for strip in strips[1:]:  # none is larger than the first
                    self._shelve(strip)
                return True
        return False

    def _strip(
        self, pairs: Sequence[tuple[F, F]], trim: Trim, angle: int, pitch: float
    ) -> Layout[F]:
        fronts = [
            self._slot(front, trim, index * pitch, _NOTE_HEIGHT, angle)
            for index, (front, _) in enumerate(pairs)
        ]
        fold, width = fronts[0].clip.bottom, pitch * len(pairs)
        backs = [slot.behind(pair[1], "y", fold) for slot, pair in zip(fronts, pairs, strict=True)]
        advice = "Fold on the dashes, glue, then cut out" if width > 45 else "Fold, glue, cut"
        return Layout(
            Size(width, backs[0].clip.bottom),
            fronts + backs,
            [Line("fold", (-_GAP / 2, fold), (width + _GAP / 2, fold))],
            list(_outlines(fronts, trim)),
            [Note(advice, (width / 2, _NOTE_HEIGHT / 2), width)],
        )

    def _shelve(self, block: Layout[F]) -> bool:
        for turned in (False, True):
            if fits(block.size.turned() if turned else block.size, self._room):
                self._blocks.append((block, turned))
                return True
        return False

    def pages(self) -> list[Layout[F]]:
        """Blocks go on shelves, tallest first, each on the first shelf that has room."""
        sized = [(b.size.turned() if turned else b.size, b, turned) for b, turned in self._blocks]
        pages: list[Layout[F]] = []
        shelves: list[_Shelf[F]] = []
        left, top = self._options.margin, self._options.margin + _CAPTION_ROOM
        for size, block, turned in sorted(sized, key=lambda one: -one[0].height):
            shelf = self._shelf_for(size, shelves, pages)
            shelf.page.add(block, left + shelf.used, top + shelf.y, turned=turned)
            shelf.used += size.width + _GAP
        return pages + self._whole_pages

    def _shelf_for(self, size: Size, shelves: list[_Shelf[F]], pages: list[Layout[F]]) -> _Shelf[F]:
        del shelves[:-_OPEN_SHELVES]
        for shelf in shelves:
            if fits(size, Size(self._room.width - shelf.used, shelf.height)):
                return shelf
        lowest = {id(shelf.page): shelf for shelf in shelves}
        for above in lowest.values():
            y = above.y + above.height + _GAP
            if y + size.height <= self._room.height + TOLERANCE:
                shelves.append(_Shelf(above.page, y, size.height))
                return shelves[-1]
        pages.append(Layout(self._options.page))
        shelves.append(_Shelf(pages[-1], 0, size.height))
        return shelves[-1]


def _outlines(slots: list[Slot[F]], trim: Trim) -> Iterator[Outline]:
    if not trim.die:  # a box carries its own lines
        yield from (Outline("circle" if trim.round else "rectangle", slot.box) for slot in slots)
