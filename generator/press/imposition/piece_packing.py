"""Packs tokens, boards and boxes on one-sided sheets. Two-sided pieces fold over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from generator.model import Size
from generator.model.phrases import OwnPhrase
from generator.press.imposition.nesting import LEAST_BLEED, Nest, nest
from generator.press.imposition.page import TOLERANCE, F, GuideLine, Note, PageLayout, Slot, fits
from generator.press.imposition.rectangle_packing import GAP, Rectangle, pack
from generator.press.imposition.seams import choose_tiling, count_tiles
from generator.press.imposition.standees import standee_strip
from generator.press.imposition.tiles import tile
from generator.press.imposition.tiling import ChosenTiles, Tiling
from generator.press.options import PrintOptions
from generator.problems import Refusal
from generator.render import Box, Trim

_CAPTION_ROOM = 4.0
_NOTE_HEIGHT = 4.0
_WORDS_WIDTH = 92.0


@dataclass(frozen=True)
class Pieces(Generic[F]):
    """The copies of one piece: a front and perhaps a back for each. `words` go beside the first."""

    name: str
    trim: Trim
    copies: Sequence[tuple[F, F | None]]
    words: Sequence[str] = ()


class PieceSheets(Generic[F]):
    """Packs pieces on sheets: `add` each piece, then take the `pages`.

    `texts_of` says where a face has text, for seams to avoid. `tilings` has the faces it tiled.
    """

    def __init__(
        self, options: PrintOptions, texts_of: Callable[[F], Sequence[Box]] = lambda _: ()
    ) -> None:
        self.tilings: dict[F, Tiling] = {}
        self._texts_of = texts_of
        self._options = options
        self._bleed = max(options.bleed, LEAST_BLEED)
        self._room = Size(options.printable.width, options.printable.height - 2 * _CAPTION_ROOM)
        self._blocks: list[PageLayout[F]] = []
        self._rectangles: list[Rectangle] = []
        self._pieces = 0
        self._whole_pages: list[PageLayout[F]] = []

    def add(self, pieces: Pieces[F]) -> None:
        """Adds a piece's copies: nested, folded over, singly or as tiles, whichever fits."""
        self._pieces += 1
        pairs = [(front, back) for front, back in pieces.copies if back is not None]
        fronts = [front for front, back in pieces.copies if back is None]
        name, trim = pieces.name, pieces.trim
        singles = []
        if not self._add_nested([(front, None) for front in fronts], trim, folded=False):
            singles = [(front, name, trim) for front in fronts]
        if pairs and not (
            self._add_nested(pairs, trim, folded=True) or self._add_folded(pairs, trim)
        ):
            behind, (of_front, of_back) = trim.from_behind(), side_names(name)
            for front, back in pairs:  # too large to fold: they are glued back to back
                singles += [(front, of_front, trim), (back, of_back, behind)]
        if pieces.words and singles and self._add_with_words(singles[0][0], trim, pieces.words):
            del singles[0]
        for single in singles:
            self._add_single(*single)

    def add_standees(self, pieces: Pieces[F]) -> None:
        """Adds a strip for each standee. One with no back shows its front on both sides."""
        self._pieces += 1
        for front, back in pieces.copies:
            strip = standee_strip(front, back or front, pieces.trim.size, self._bleed)
            if not self._keep(strip):
                raise Refusal(
                    f"with its back and its base, this standee is {strip.size}, and does not fit: "
                    f"{self._options.room()}. Make it smaller, or use larger paper."
                )

    def _add_nested(
        self, copies: Sequence[tuple[F, F | None]], trim: Trim, *, folded: bool
    ) -> bool:
        """Adds copies nested together. False for rectangles and circles, and if none fits."""
        if not trim.outline:
            return False
        # As with cards, bleed that was not asked for may run into the side margins.
        width, height = self._room.width - 2 * self._options.bleed, self._room.height
        if folded:
            height = (height - _NOTE_HEIGHT) / 2
        nested = nest(trim, Size(width, height - 2 * self._bleed), self._bleed)
        if not nested.capacity:
            return False
        for start in range(0, len(copies), nested.capacity):
            batch = copies[start : start + nested.capacity]
            block = _nested_block(batch, nested.first(len(batch)), folded=folded)
            if not self._keep(block):
                self._whole_pages.append(PageLayout(self._options.page))
                self._whole_pages[-1].add_centred(block)
        return True

    def _slot(self, face: F, trim: Trim, x: float, y: float, angle: int = 0) -> Slot[F]:
        size = trim.size.turned() if angle else trim.size
        box = Box(x + self._bleed, y + self._bleed, *size)
        return Slot(face, box, angle, box.grown(self._bleed), self._bleed)

    def _add_with_words(self, face: F, trim: Trim, lines: Sequence[str]) -> bool:
        """Adds a piece with lines of small print on its right. False if they do not fit."""
        slot = self._slot(face, trim, 0, 0)
        height = max(slot.clip.height, len(lines) * _NOTE_HEIGHT)
        block = PageLayout(Size(slot.clip.width + _WORDS_WIDTH, height), [slot])
        block.outlines.append(slot.outline(trim))
        for number, line in enumerate(lines):
            centre = (slot.clip.width + _WORDS_WIDTH / 2, (number + 0.5) * height / len(lines))
            block.notes.append(Note(line, centre, _WORDS_WIDTH))
        return self._keep(block)

    def _add_single(self, face: F, name: str, trim: Trim) -> None:
        slot = self._slot(face, trim, 0, 0)
        block = PageLayout(Size(slot.clip.width, slot.clip.height), [slot])
        block.outlines.append(slot.outline(trim))
        if self._keep(block):
            return
        room = self._options.printable
        if fits(trim.size, room) or fits(trim.size.turned(), room):
            page = PageLayout[F](self._options.page, captions=[name])
            page.add_centred(block, turned=not fits(trim.size, room))
            self._whole_pages.append(page)
        else:
            if face not in self.tilings:
                self.tilings[face] = choose_tiling(trim, self._texts_of(face), self._options)
            self.add_tiles(face, name, trim, ChosenTiles(self.tilings[face]))

    def add_tiles(self, face: F, name: str, trim: Trim, chosen: ChosenTiles) -> None:
        self._whole_pages += tile(face, trim, name, chosen, self._options)

    def _add_folded(self, pairs: Sequence[tuple[F, F]], trim: Trim) -> bool:
        """Adds strips with fronts above a fold and backs below it. False if no pair fits."""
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
            if self._keep(strips[0]):
                for strip in strips[1:]:  # none is larger than the first
                    self._keep(strip)
                return True
        return False

    def _strip(
        self, pairs: Sequence[tuple[F, F]], trim: Trim, angle: int, pitch: float
    ) -> PageLayout[F]:
        fronts = [
            self._slot(front, trim, index * pitch, _NOTE_HEIGHT, angle)
            for index, (front, _) in enumerate(pairs)
        ]
        return _folded_over(fronts, [back for _, back in pairs], trim, pitch * len(pairs))

    def _keep(self, block: PageLayout[F]) -> bool:
        """Keeps a block to be packed. False if it is too large to share a sheet."""
        if not (fits(block.size, self._room) or fits(block.size.turned(), self._room)):
            return False
        self._blocks.append(block)
        self._rectangles.append(Rectangle(block.size, self._pieces))
        return True

    def pages(self) -> list[PageLayout[F]]:
        pages = []
        left, top = self._options.margin, self._options.margin + _CAPTION_ROOM
        for places in pack(self._rectangles, self._room):
            page = PageLayout[F](self._options.page)
            for number, x, y, turned in places:
                page.add(self._blocks[number], left + x, top + y, turned=turned)
            pages.append(page)
        return pages + self._whole_pages


def side_names(name: str) -> tuple[str, str]:
    """What the two sides of a piece are called, where they are printed apart."""
    return OwnPhrase("{name}, front", name=name), OwnPhrase("{name}, back", name=name)


def _nested_block(
    copies: Sequence[tuple[F, F | None]], nested: Nest, *, folded: bool
) -> PageLayout[F]:
    bleed = nested.bleed
    nested = nested.moved_to(bleed, bleed + _NOTE_HEIGHT if folded else bleed)
    fronts = [nested.slot(front, index) for index, (front, _) in enumerate(copies)]
    _, _, width, height = nested.box.grown(bleed)
    if folded:
        backs = [back for _, back in copies if back is not None]
        return _folded_over(fronts, backs, nested.trim, width)
    return PageLayout(
        Size(width, height), fronts, outlines=[one.outline(nested.trim) for one in fronts]
    )


def _folded_over(
    fronts: list[Slot[F]], backs: Sequence[F], trim: Trim, width: float
) -> PageLayout[F]:
    """A block with a note, then the fronts, then a fold, then their backs."""
    fold = max(slot.clip.bottom for slot in fronts)
    behind = [slot.behind(back, "y", fold) for slot, back in zip(fronts, backs, strict=True)]
    advice = OwnPhrase(
        "Fold on the dashes, glue, then cut out" if width > 45 else "Fold, glue, cut"
    )
    return PageLayout(
        Size(width, max(slot.clip.bottom for slot in behind)),
        fronts + behind,
        [GuideLine("fold", (-GAP / 2, fold), (width + GAP / 2, fold))],
        [slot.outline(trim) for slot in fronts],
        notes=[Note(advice, (width / 2, _NOTE_HEIGHT / 2), width)],
    )


def fewest_sheets(size: Size, faces: int, options: PrintOptions) -> float:
    """A lower bound on the sheets for this many faces, found without laying any out."""
    room = options.printable
    if fits(size, room) or fits(size.turned(), room):
        return faces * size.width * size.height / (room.width * room.height)
    return faces * count_tiles(size, options)
