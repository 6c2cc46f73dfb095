"""Lays cards of one size out on sheets: fronts only, duplex, or to fold over."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from generator.model import Size
from generator.press.imposition.chosen_grid import ChosenGrid, chosen_grid
from generator.press.imposition.nesting import LEAST_BLEED, Nest, nest
from generator.press.imposition.page import (
    TOLERANCE,
    Axis,
    F,
    GuideLine,
    PageLayout,
    Slot,
    mirror_about,
)
from generator.press.options import PrintOptions
from generator.problems import Refusal
from generator.render import Box, Trim

OUTER_BLEED = 3.0
"""Where cards share their cuts, an edge with no neighbour still gets this much."""

_TICK = 1.0
_MARK_GAP = 0.5
_MARK_LENGTH = 8.0


class Grid(NamedTuple):
    """A grid of cards. A cell is the card's size as it lies, with `bleed` all round."""

    x: float
    y: float
    columns: int
    rows: int
    cell: Size
    bleed: float
    turn: int
    fold: Axis | None = None

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    def slot(self, face: F, index: int, filled: int) -> Slot[F]:
        """The place of card `index`, on a sheet that has `filled` cards."""
        row, column = divmod(index, self.columns)
        width, height = self.cell
        x = self.x + column * (width + 2 * self.bleed) + self.bleed
        y = self.y + row * (height + 2 * self.bleed) + self.bleed
        box = Box(x, y, width, height)
        if self.bleed:
            return Slot(face, box, self.turn, box.grown(self.bleed))
        left = OUTER_BLEED if column == 0 else 0
        top = OUTER_BLEED if row == 0 else 0
        right = OUTER_BLEED if column == self.columns - 1 or index == filled - 1 else 0
        bottom = OUTER_BLEED if index + self.columns >= filled else 0
        clip = Box(x - left, y - top, width + left + right, height + top + bottom)
        return Slot(face, box, self.turn, clip)


Places = Grid | Nest | ChosenGrid
"""Where the cards of a sheet lie."""


def best_places(trim: Trim, options: PrintOptions, *, folded: bool) -> Places:
    """The user's own grid, or else what gets most cards on a sheet. Upright wins a tie."""
    if options.has_grid:
        return chosen_grid(trim, options, folded=folded)

    def best(*folds: Axis | None) -> Grid | Nest:
        choices: list[Grid | Nest]
        if trim.is_rectangle:
            choices = [_grid(trim.size, options, turn, fold) for fold in folds for turn in (0, 90)]
        else:
            choices = [_nest(trim, options, fold) for fold in folds]
        return max(choices, key=lambda one: one.capacity)

    places = best("x", "y") if folded else best(None)
    if not places.capacity:
        raise _too_large(trim.size, options, fits_unfolded=best(None).capacity > 0)
    return places


def _nest(trim: Trim, options: PrintOptions, fold: Axis | None) -> Nest:
    """Shaped cards, nested on the page. Bleed that was not asked for may run into the margin."""
    bleed = max(options.bleed, LEAST_BLEED)
    width, height = (
        side / 2 - options.bleed - bleed if axis == fold else side - 2 * options.bleed
        for axis, side in zip("xy", options.printable, strict=True)
    )
    nested = nest(trim, Size(width, height), bleed)
    _, _, *taken = nested.box
    x, y = (
        page / 2 - bleed - side if axis == fold else (page - side) / 2
        for axis, side, page in zip("xy", taken, options.page, strict=True)
    )
    return nested.moved_to(x, y)._replace(fold=fold)


def _too_large(card: Size, options: PrintOptions, *, fits_unfolded: bool) -> Refusal:
    what = f"a card of {card}"
    if options.bleed:
        what += f" with {options.bleed:g} mm of bleed"
    if fits_unfolded:
        return Refusal(
            f"{what} does not fit beside its back: {options.room()}. Use --layout duplex."
        )
    return Refusal(
        f"{what} does not fit: {options.room()}. Use a smaller size, bleed or margin, or list it "
        'under "pieces", which are tiled.'
    )


def _grid(card: Size, options: PrintOptions, angle: int, fold: Axis | None) -> Grid:
    cell = card.turned() if angle else card
    half_gutter = 0 if options.bleed else OUTER_BLEED
    starts, counts = [], []
    for axis, side, room, page in zip("xy", cell, options.printable, options.page, strict=True):
        pitch = side + 2 * options.bleed
        if axis == fold:
            room = room / 2 - half_gutter
        count = max(int((room + TOLERANCE) // pitch), 0)
        length = count * pitch
        starts.append(page / 2 - half_gutter - length if axis == fold else (page - length) / 2)
        counts.append(count)
    return Grid(starts[0], starts[1], counts[0], counts[1], cell, options.bleed, angle, fold)


def lay_out_cards(
    cards: Sequence[tuple[F, F | None]], grid: Places, options: PrintOptions, *, duplex: bool
) -> Iterator[tuple[PageLayout[F], ...]]:
    """Each sheet's pages: its front, and its back if `duplex`, even when that is blank."""
    page, across, down = options.page, options.page.width / 2, options.page.height / 2
    axis = grid.fold or options.flip_axis
    middle = across if axis == "x" else down
    mirror = mirror_about(axis, middle)
    marks_on = options.marks_on if duplex or grid.fold else "fronts"
    for start in range(0, len(cards), grid.capacity):
        batch = cards[start : start + grid.capacity]
        fronts = [grid.slot(front, index, len(batch)) for index, (front, _) in enumerate(batch)]
        front, back = PageLayout(page, [*fronts]), PageLayout[F](page)
        reverse = front if grid.fold else back
        reverse.slots += slots_behind(fronts, batch, axis, page)
        if duplex:  # a caption must not land on the blank reverse of a card
            bare = [slot for slot, (_, one) in zip(fronts, batch, strict=True) if one is None]
            back.reserved += [slot.clip.through(mirror) for slot in bare]
        if isinstance(grid, ChosenGrid):
            front.reserved.append(grid.box.grown(grid.bleed))
            reverse.reserved.append(grid.box.grown(grid.bleed).through(mirror))
        lines, shape = _marks_for(grid, front.inked(), fronts, options.marks)
        if marks_on != "backs":
            front.lines += lines
            front.outlines += [slot.outline(shape) for slot in fronts] if shape else []
        if marks_on != "fronts":
            behind = [slot.behind(slot.face, axis, middle) for slot in fronts]
            reverse.reserved += [slot.clip for slot in behind]
            reverse.lines += [
                GuideLine(kind, mirror.apply(*a), mirror.apply(*b)) for kind, a, b in lines
            ]
            if shape:
                reverse.outlines += [slot.outline(shape.from_behind()) for slot in behind]
        if grid.fold == "x":
            front.lines.append(GuideLine("fold", (across, 0), (across, page.height)))
        elif grid.fold == "y":
            front.lines.append(GuideLine("fold", (0, down), (page.width, down)))
        yield (front, back_page(back, options)) if duplex else (front,)


def _marks_for(
    grid: Places, inked: Box, fronts: Sequence[Slot[F]], marks: str
) -> tuple[list[GuideLine], Trim | None]:
    """The lines that show where to cut, or else the shape to draw round each card."""
    boxes = tuple(slot.box for slot in fronts)
    if isinstance(grid, Grid):
        return _cut_marks(inked, boxes, grid.bleed), None
    # Round labels come ready cut, and an outline would show on them. Other shapes do not.
    if isinstance(grid, ChosenGrid) and (
        grid.trim.is_rectangle or (grid.trim.round and marks == "margin")
    ):
        return _cut_marks(inked, boxes, grid.inner_bleed if grid.inner_bleed >= _TICK else 0), None
    return [], grid.trim


def slots_behind(
    fronts: Sequence[Slot[F]], cards: Sequence[tuple[F, F | None]], axis: Axis, page: Size
) -> list[Slot[F]]:
    """Where the cards' backs go, if the page is turned over or folded about its middle."""
    middle = (page.width if axis == "x" else page.height) / 2
    pairs = zip(fronts, cards, strict=True)
    return [slot.behind(back, axis, middle) for slot, (_, back) in pairs if back is not None]


def back_page(back: PageLayout[F], options: PrintOptions) -> PageLayout[F]:
    """The back of a sheet, moved to make up for the printer's drift."""
    page = PageLayout[F](options.page)
    page.add(back, *options.back_offset)
    return page


@lru_cache(maxsize=8)
def _cut_marks(inked: Box, cards: tuple[Box, ...], bleed: float) -> list[GuideLine]:
    """Marks in the margin, and ticks at the corners, which survive the first cut."""
    inked = inked.grown(_MARK_GAP)
    corners = sorted({(round(x, 4), round(y, 4)) for card in cards for x, y in card.corners()})
    lines = []
    for x in dict.fromkeys(x for x, _ in corners):
        lines.append(GuideLine("mark", (x, inked.y - _MARK_LENGTH), (x, inked.y)))
        lines.append(GuideLine("mark", (x, inked.bottom), (x, inked.bottom + _MARK_LENGTH)))
    for y in dict.fromkeys(y for _, y in corners):
        lines.append(GuideLine("mark", (inked.x - _MARK_LENGTH, y), (inked.x, y)))
        lines.append(GuideLine("mark", (inked.right, y), (inked.right + _MARK_LENGTH, y)))
    if bleed:
        return lines + [line for card in cards for line in _corner_marks(card, bleed)]
    for x, y in corners:
        lines.append(GuideLine("cut", (x - _TICK, y), (x + _TICK, y)))
        lines.append(GuideLine("cut", (x, y - _TICK), (x, y + _TICK)))
    return lines


def _corner_marks(box: Box, reach: float) -> Iterator[GuideLine]:
    """Marks that point at each corner from the bleed, and stop short of the card."""
    gap = min(_TICK, reach / 2)
    for (x, y), (dx, dy) in zip(box.corners(), ((-1, -1), (1, -1), (1, 1), (-1, 1)), strict=True):
        yield GuideLine("cut", (x + dx * gap, y), (x + dx * reach, y))
        yield GuideLine("cut", (x, y + dy * gap), (x, y + dy * reach))
