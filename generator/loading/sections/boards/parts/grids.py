"""Grids of squares and of hexagons."""

import math
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

from generator.loading.schema.board_keys import GRIDS
from generator.loading.sections.boards import outlines
from generator.loading.sections.boards.outlines import ALTITUDE
from generator.loading.sections.boards.parts.maps import NO_SPACE, MapRow, check_indents, read_map
from generator.loading.sections.boards.plan import Laid, ScaledPlan, SpaceSize
from generator.loading.sections.boards.reading import SMALLEST_SPACE, PartReader
from generator.loading.spreadsheet.table import letters
from generator.model import Component, Size
from generator.model.board_wording import AS_WRITTEN, BoardWording
from generator.model.geometry import Box
from generator.model.space_labels import COLOURS, NAMES, PICTURES, first_of, id_size, words_of
from generator.model.spaces import BoardPart, KeyEntry, Point, Space
from generator.model.values import Fields
from generator.problems import counted, listed, quoted

Cells = Mapping[tuple[int, int], str]
"""The letter of each space, by its column and row from 0."""

_OTHER_NAMES = {
    **dict.fromkeys(("hex", "hexes", "hexagonal", "flat hexagons"), "hexagons"),
    **dict.fromkeys(("pointed", "pointy", "pointy hexagons"), "pointed hexagons"),
}
_BEST_SPACE, _SMALLEST_BEST, _WIDEST_BEST_MAP = 30, 10, 480


@dataclass(kw_only=True, eq=False)
class GridPlan(ScaledPlan):
    """The plan of a grid: its cells, and the fields of each space by its id."""

    cells: Cells
    fields: Mapping[str, Fields]

    def lay(self, box: Box) -> Laid:
        _, side = self.shape_in(box.size)
        width, height = _space_shape(self.form)
        spaces = []
        for (column, row), mark in self.cells.items():
            x, y = _centre(self.form, column, row)
            centre = box.x + x * side, box.y + y * side
            around = Box.about(centre, width * side, height * side)
            if self.form == "squares":
                outline, inner = around.corners(), outlines.inside(around)
                if size := id_size(side):
                    inner = Box.about(centre, inner.width, side - 2 * (size + 0.9))
            else:
                outline = outlines.hexagon(around)
                inner = Box.about(centre, 0.77 * side, 0.62 * side)
            near = (one for one in _around(self.form, column, row) if one in self.cells)
            name, neighbours = cell_id(column, row), tuple(cell_id(*one) for one in near)
            fields = self.fields[name]
            spaces.append(
                Space(name, *centre, outline, inner, neighbours, fields, mark, row + 1, column + 1)
            )
        return Laid(spaces)

    def reworded(
        self, part: BoardPart, wording: BoardWording, spelt_out: Callable[[str], str]
    ) -> Self:
        legend = [_key_entry(one.mark, one.fields, part.unprinted, wording) for one in self.legend]
        return replace(self, legend=legend)


def _key_entry(
    mark: str, fields: Fields, unprinted: Collection[str], wording: BoardWording = AS_WRITTEN
) -> KeyEntry:
    return KeyEntry(mark, fields, *words_of(fields, unprinted, wording)[1:])


def cell_id(column: int, row: int) -> str:
    return f"{letters(column)}{row + 1}"


def _space_shape(form: str) -> Size:
    """The box round a space that is 1 across its flats."""
    return {"squares": Size(1, 1), "hexagons": Size(1 / ALTITUDE, 1)}.get(
        form, Size(1, 1 / ALTITUDE)
    )


def _centre(form: str, column: int, row: int) -> Point:
    if form == "squares":
        return column + 0.5, row + 0.5
    if form == "hexagons":
        return 0.5 / ALTITUDE + column * ALTITUDE, row + 0.5 + column % 2 / 2
    return column + 0.5 + row % 2 / 2, 0.5 / ALTITUDE + row * ALTITUDE


def _around(form: str, column: int, row: int) -> list[tuple[int, int]]:
    """The cells that share a side with one, clockwise from the top."""
    if form == "squares":
        steps = [(0, -1), (1, 0), (0, 1), (-1, 0)]
    elif form == "hexagons":
        low = column % 2
        steps = [(0, -1), (1, low - 1), (1, low), (0, 1), (-1, low), (-1, low - 1)]
    else:
        far = row % 2
        steps = [(far, -1), (1, 0), (far, 1), (far - 1, 1), (-1, 0), (far - 1, -1)]
    return [(column + across, row + down) for across, down in steps]


def read_grid(part: PartReader) -> GridPlan | None:
    form = part.choice("grid", GRIDS, _OTHER_NAMES)
    legend = _read_legend(part)
    cells = _read_cells(part, form, legend) if "map" in part.given else _plain_cells(part)
    if not (form and cells):
        return None
    if not legend and len(set(cells.values())) == 1:  # the map gives only the shape
        cells = dict.fromkeys(cells, "")
    fields = part.with_own_fields(
        {cell_id(*cell): legend.get(mark, {}) for cell, mark in cells.items()}
    )
    used = set(cells.values())
    # A letter that stands only for a colour, as on a chessboard, is not printed.
    wordless = {mark for mark, one in legend.items() if one.keys() <= {*COLOURS, *PICTURES}}
    entries = [
        _key_entry(mark, one, part.keys.unprinted)
        for mark, one in legend.items()
        if mark in used and any(words_of(one, part.keys.unprinted)[1:])
    ]
    space = _space_shape(form)
    xs, ys = zip(*(_centre(form, *cell) for cell in cells), strict=True)
    shape = Size(max(xs) + space.width / 2, max(ys) + space.height / 2)
    best = max(min(_BEST_SPACE, _WIDEST_BEST_MAP // max(shape)), _SMALLEST_BEST)
    needed = max((side_to_hold(held, form) for held in part.held), default=0)
    return GridPlan(
        keys=part.keys,
        form=form,
        legend=entries,
        space=part.space_size(SpaceSize(SMALLEST_SPACE, best, math.inf), needed),
        shapes=[shape],
        cells={cell: "" if mark in wordless else mark for cell, mark in cells.items()},
        fields=fields,
    )


def side_to_hold(held: Component, form: str) -> float:
    """The smallest space that takes a card or a piece. `form` may also be "circles"."""
    short, long = sorted(held.size)
    if held.shape == "standee":  # it stands on its base
        short = long = held.size.width
    if form == "squares" or held.shape == "circle":
        return long
    if form == "circles":
        return long if held.shape == "hexagon" else math.hypot(short, long)
    if held.shape == "hexagon":
        return max(short, long * ALTITUDE)
    return min(max(a, b * ALTITUDE + a / 2) for a, b in ((short, long), (long, short)))


def _read_legend(part: PartReader) -> dict[str, Fields]:
    written = part.reader.mapping(part.given.get("legend"), '"legend"', "{F: {name: Forest}}")
    if NO_SPACE in written.entries:
        part.reader.problems.error(
            part.reader.at_key(written, NO_SPACE),
            f'"{NO_SPACE}" on a map means that there is no space. Give these spaces a letter.',
        )
    if written.entries and "map" not in part.given:
        part.error("legend", 'a legend needs a "map" that uses its letters. Add one.')
    return {mark: part.fields(node) for mark, node in written.entries.items()}


def _plain_cells(part: PartReader) -> Cells:
    if not part.given.keys() >= {"rows", "columns"}:
        part.error("grid", 'a grid needs a "map", or both "rows" and "columns", like "rows: 6".')
    rows, columns = part.number("rows") or 0, part.number("columns") or 0
    part.count(rows * columns)
    return {(column, row): "" for row in range(rows if columns else 0) for column in range(columns)}


def _folded(word: str) -> str:
    """A word without its capitals, and with its accents in one form."""
    return unicodedata.normalize("NFC", word).casefold()


def _read_cells(part: PartReader, form: str | None, legend: Mapping[str, Fields]) -> Cells:
    names = {_folded(first_of(fields, NAMES)): mark for mark, fields in legend.items()}
    spellings = names | {_folded(mark): mark for mark in legend}
    rows = read_map(part, legend)
    if not (rows and form):
        return {}
    check_indents(rows, form, part.reader)
    for key, found in (("rows", len(rows)), ("columns", len(rows[0].cells))):
        if part.number(key) not in (None, found):
            part.error(key, f'the map has {counted(found, key[:-1])}. Remove "{key}".')
    part.count(sum(cell not in ("", NO_SPACE) for row in rows for cell in row.cells))
    cells: dict[tuple[int, int], str] = {}
    unknown: dict[str, tuple[MapRow, int, str]] = {}
    for down, row in enumerate(rows):
        for across, cell in enumerate(row.cells):
            if cell in ("", NO_SPACE):
                continue
            mark = cell if cell in legend or not legend else spellings.get(_folded(cell), "")
            cells[across, down] = mark
            if not mark:
                unknown.setdefault(cell, (row, across, cell_id(across, down)))
    for cell, (row, across, name) in list(unknown.items())[:10]:
        part.reader.problems.error(
            row.at(across),
            f"{quoted(cell)}, at {name}, is not in the legend, which has {listed(legend)}. Correct "
            f"it, or add it there, like {quoted(cell)}: {{name: ...}}. For no space, type a dot.",
        )
    if not cells:
        part.error("map", "this map has no spaces. Type a letter for each.")
    return cells
