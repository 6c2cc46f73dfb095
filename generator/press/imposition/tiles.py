"""Splits a piece that is larger than the paper into numbered tiles with glue tabs."""

from collections.abc import Iterator
from itertools import product

from generator.model import Size
from generator.model.phrases import OwnPhrase
from generator.press.imposition.page import F, GuideLine, Note, Outline, PageLayout, Slot
from generator.press.imposition.tiling import TAB, ChosenTiles
from generator.press.options import PrintOptions
from generator.render import Box, Trim

_BLEED = 2.0
"""The picture runs on under its neighbour by this much, so that a loose seam shows no white."""
_ALIGNMENT_MARK = 1.5
_CUT_MARK = 6.0
_NUMBER_GAP = 3.6


def tile(
    face: F, trim: Trim, name: str, chosen: ChosenTiles, options: PrintOptions
) -> list[PageLayout[F]]:
    """A page for each of the chosen tiles, which are numbered row by row."""
    areas = chosen.tiling.rows()
    columns, rows = len(areas[0]), len(areas)
    turned = not chosen.tiling.fits(options.printable)
    pages: list[PageLayout[F]] = []
    for number in range(1, columns * rows + 1) if chosen.numbers is None else chosen.numbers:
        row, column = divmod(number - 1, columns)
        block = _tile(face, trim.size, areas[row][column], (column, row), (columns, rows))
        if not trim.is_rectangle:
            slot = block.slots[0]._replace(rim=_BLEED)
            block.slots[0] = slot
            block.outlines.append(Outline(trim, slot.box, clip=slot.clip))
        page = PageLayout[F](options.page)
        page.add_centred(block, turned=turned)
        page.captions = [
            OwnPhrase(
                "{name}: tile {number} of {count} (row {row}, column {column})",
                name=name,
                number=number,
                count=columns * rows,
                row=row + 1,
                column=column + 1,
            ),
            OwnPhrase("Cut at the marks. Keep the grey tabs, and glue the next tiles over them."),
        ]
        pages.append(page)
    return pages


def _tile(
    face: F, size: Size, area: Box, at: tuple[int, int], counts: tuple[int, int]
) -> PageLayout[F]:
    (column, row), (columns, rows) = at, counts
    width, height = area.width, area.height
    tab_right, tab_below = column < columns - 1, row < rows - 1
    number = row * columns + column + 1
    whole = Box(-area.x, -area.y, *size)
    block = PageLayout(
        Size(width + TAB if tab_right else width, height + TAB if tab_below else height),
        [Slot(face, whole, 0, Box(0, 0, width, height).grown(_BLEED))],
    )
    if tab_right:
        tab = Box(width + _BLEED, 0, TAB - _BLEED, height)
        block.tabs.append(tab)
        block.notes.append(Note(_on_tab(number, number + 1), tab.centre, height, 270))
    if tab_below:
        tab = Box(0, height + _BLEED, width, TAB - _BLEED)
        block.tabs.append(tab)
        block.notes.append(Note(_on_tab(number, number + columns), tab.centre, width))
    if not (tab_right or tab_below):  # the margin may have no room for a caption, but this has
        words = OwnPhrase("Tile {number}", number=number)
        if columns > 1:
            note = Note(words, (width + _NUMBER_GAP, height / 2), height, 270)
        else:
            note = Note(words, (width / 2, height + _NUMBER_GAP), width)
        block.notes.append(note)
    block.lines += _cut_marks(block.size)
    # Half of each alignment mark is on either tile, and the halves meet when the seam is true.
    for share in (0.2, 0.8):
        x, y = width * share, height * share
        if column > 0:
            block.lines.append(_across(0, 0, y, sideways=True))
        if tab_right:
            block.lines.append(_across(width, TAB, y, sideways=True))
        if row > 0:
            block.lines.append(_across(0, 0, x, sideways=False))
        if tab_below:
            block.lines.append(_across(height, TAB, x, sideways=False))
    return block


def _on_tab(number: int, following: int) -> str:
    return OwnPhrase("Tile {number}. Glue tile {next} here", number=number, next=following)


def _across(edge: float, tab: float, along: float, *, sideways: bool) -> GuideLine:
    start, end = edge - _ALIGNMENT_MARK, edge + (tab or _ALIGNMENT_MARK)
    if sideways:
        return GuideLine("cut", (start, along), (end, along))
    return GuideLine("cut", (along, start), (along, end))


def _cut_marks(size: Size) -> Iterator[GuideLine]:
    """A tile's corner marks. They start in the bleed, as a printer may not reach past it."""
    for (x, dx), (y, dy) in product(((0, -1), (size.width, 1)), ((0, -1), (size.height, 1))):
        yield GuideLine("cut", (x, y), (x + dx * _CUT_MARK, y))
        yield GuideLine("cut", (x, y), (x, y + dy * _CUT_MARK))
