"""Tables to write in or to look things up in, and panels of text."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

from generator import limits
from generator.loading.schema.board_keys import TABLE
from generator.loading.sections.boards.parts.grids import cell_id
from generator.loading.sections.boards.plan import Laid, PartPlan, first_that_fits
from generator.loading.sections.boards.reading import PartReader, parse_number
from generator.loading.source.nodes import Items, Node, as_list, value_of
from generator.model import Size
from generator.model.board_wording import AS_WRITTEN, BoardWording
from generator.model.geometry import Box, fits
from generator.model.space_labels import height_of, width_of, words_of
from generator.model.spaces import BoardPart, Space
from generator.model.values import Fields, ValueList, as_text

TEXT_SIZE = 3.6

_SMALL_TEXT = 2.5
_PADDING = 3.0
_TEXT_WIDTHS = (90, 70, 55, 42, 120, 160, 220, 300, 30)
_CELL_PADDING = 1.2


@dataclass(kw_only=True, eq=False)
class TextPlan(PartPlan):
    """The plan of a panel of text. `words` are as long as those that will print."""

    words: str

    def sizes(self, scale: float) -> list[Size]:
        size = max(TEXT_SIZE * min(scale, 1.25), _SMALL_TEXT)
        longest = size * max(map(width_of, self.words.split("\n"))) + 0.1
        widest_word = size * max(map(width_of, self.words.split()), default=1) + 0.1
        widths = dict.fromkeys(min(max(width, widest_word), longest) for width in _TEXT_WIDTHS)
        heights = ((width, height_of(self.words, size, width)) for width in widths)
        return [Size(w + 2 * _PADDING, h * 1.1 + 2 * _PADDING) for w, h in heights if h < math.inf]

    def size_in(self, room: Size) -> Size:
        size = first_that_fits([*self.sizes(1), *self.sizes(0.85), *self.sizes(0)], room)
        return room if fits(size, room) else size

    def lay(self, box: Box) -> Laid:
        return Laid([])

    def reworded(
        self, part: BoardPart, wording: BoardWording, spelt_out: Callable[[str], str]
    ) -> Self:
        return replace(self, words=spelt_out(wording.value(part.fields, "text")))

    def is_legible_in(self, part: BoardPart) -> bool:
        width, height = part.box.grown(-_PADDING).size
        return height_of(self.words, _SMALL_TEXT, width) <= height


def read_text(part: PartReader) -> TextPlan | None:
    text = "\n".join(part.reader.texts(part.given["text"], "text"))
    if not text:
        return None
    part.note(text, part.reader.at(part.given["text"]))
    keys = replace(part.keys, fields={**part.keys.fields, "text": text})
    return TextPlan(keys=keys, words=part.sources.spelt_out(text))


@dataclass(kw_only=True, eq=False)
class TablePlan(PartPlan):
    """The plan of a table.

    Its spaces are the cells. The names of its rows and columns lie before and above them.

    `cell` is the best size of a cell, and is fixed if it was `stated`.
    """

    rows: Sequence[str]
    columns: Sequence[str]
    has_top: bool
    side: float
    cell: Size
    stated: bool
    fields: Mapping[str, Fields]

    def sizes(self, scale: float) -> list[Size]:
        scale = 1 if self.stated else min(max(scale, 0.7), 1.6)
        width = self.side + len(self.columns) * self.cell.width
        return [Size(width * scale, (len(self.rows) + self.has_top) * self.cell.height * scale)]

    def size_in(self, room: Size) -> Size:
        (least,), (best,) = self.sizes(0), self.sizes(1)
        if self.stated or not fits(least, room):
            return least
        if self.keys.size:
            return room
        return Size(min(room.width, best.width * 2.5), min(room.height, best.height * 2.2))

    def lay(self, box: Box) -> Laid:
        side = self.side * box.width / self.sizes(1)[0].width
        width = (box.width - side) / len(self.columns)
        height = box.height / (len(self.rows) + self.has_top)
        spaces = []
        for row, column in product(range(len(self.rows)), range(len(self.columns))):
            x, y = box.x + side + column * width, box.y + (row + self.has_top) * height
            cell, name = Box(x, y, width, height), cell_id(column, row)
            beside = ((column, row - 1), (column + 1, row), (column, row + 1), (column - 1, row))
            near = (cell_id(*one) for one in beside if min(one) >= 0)
            neighbours = tuple(one for one in near if one in self.fields)
            inner, fields = cell.grown(-min(_CELL_PADDING, min(cell.size) / 8)), self.fields[name]
            spaces.append(
                Space(
                    name,
                    *cell.centre,
                    cell.corners(),
                    inner,
                    neighbours,
                    fields,
                    "",
                    row + 1,
                    column + 1,
                )
            )
        return Laid(spaces)

    def reworded(
        self, part: BoardPart, wording: BoardWording, spelt_out: Callable[[str], str]
    ) -> Self:
        rows, columns = ([*map(wording.words, names)] for names in (self.rows, self.columns))
        side, cell = _measures(rows, columns, _written(self.fields, wording))
        cell = self.cell if self.stated else cell
        return replace(self, rows=rows, columns=columns, side=side, cell=cell)

    def is_legible_in(self, part: BoardPart) -> bool:
        first = Box.around(next(iter(part.spaces.values())).outline)
        return all(
            height_of(name, _SMALL_TEXT, width - 2 * _CELL_PADDING) <= first.height
            for names, width in ((self.rows, first.x - part.box.x), (self.columns, first.width))
            for name in names
        )


def read_table(part: PartReader) -> TablePlan | None:
    example = "{rows: [Salt, Silk, Total], columns: 4}"
    given = part.reader.section(part.given["table"], "a table", TABLE, example)
    if "rows" not in given:
        return None
    lines = _labels(given["rows"], "rows", part)
    filled = max((len(line) - 1 for line in lines), default=0)
    tops = _labels(given["columns"], "columns", part) if "columns" in given else []
    columns = [line[0] for line in tops] or [""] * max(filled, 1)
    if not lines:
        return None
    if filled > len(columns):
        text = f"a row has {filled} cells after its name, which is more than the table has columns."
        part.reader.error(given["rows"], f"{text} Add a column, or remove a cell.")
    part.count(len(lines) * len(columns))
    cells: dict[str, Fields] = {}
    for (row, line), column in product(enumerate(lines), range(len(columns))):
        words = line[column + 1] if column + 1 < len(line) else ""
        cells[cell_id(column, row)] = {"name": words} if words else {}
    cells, rows = part.with_own_fields(cells), [line[0] for line in lines]
    written = _written(cells, AS_WRITTEN)
    side, cell = _measures(rows, columns, written)
    stated = part.stated_space()
    names = {"rows": ValueList(rows), "columns": ValueList(columns)}
    return TablePlan(
        keys=replace(part.keys, fields={**part.keys.fields, **names}),
        rows=rows,
        columns=columns,
        has_top=any(columns) or (len(columns) > 1 and any(rows) and not written),
        side=side,
        cell=stated or cell,
        stated=stated is not None,
        fields=cells,
    )


def _labels(node: Node, key: str, part: PartReader) -> list[list[str]]:
    """Each row or column: its name, and then any cells that were listed with it."""
    if not isinstance(node, Items):
        count = part.reader.parsed(node, key, parse_number) or 0
        return [[""]] * min(count, limits.SPACES + 1)  # which is then refused
    if not node.items:
        part.reader.error(node, f"a table needs {key}. Name them, or say how many.")
    for item in node.items:
        for cell in as_list(item):
            part.note(value_of(cell), part.reader.at(cell))
    return [[as_text(value_of(cell)) for cell in as_list(item)] or [""] for item in node.items]


def _written(cells: Mapping[str, Fields], wording: BoardWording) -> list[str]:
    """The words in each cell that has fields."""
    return [
        "\n".join(filter(None, words_of(one, (), wording)[1:])) for one in cells.values() if one
    ]


def _measures(
    rows: Sequence[str], columns: Sequence[str], written: Sequence[str]
) -> tuple[float, Size]:
    """The width that suits the names of the rows, and the size that suits a cell."""
    side, width = _column_width(rows) if any(rows) else 0, _column_width([*columns, *written])
    width = max(width, 14 if written else 20)
    height = max(9, _row_height(rows, side), _row_height([*columns, *written], width))
    return side, Size(width, height)


def _column_width(texts: Sequence[str]) -> float:
    longest = max((width_of(line) for text in texts for line in text.split("\n")), default=0)
    word = max((width_of(word) for text in texts for word in text.split()), default=0)
    return max(min(longest, 16), word) * TEXT_SIZE + 4 * _CELL_PADDING


def _row_height(texts: Sequence[str], width: float) -> float:
    heights = (height_of(text, TEXT_SIZE, width - 3 * _CELL_PADDING) for text in set(texts))
    return max(heights, default=0) + 3 * _CELL_PADDING
