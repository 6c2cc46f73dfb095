"""Gives each cell of a list or table its column. Pure geometry, in user units."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from generator.render.text.lines.line_breaking import MeasuredWord
from generator.render.text.spans import Paragraph

_MARKER_GAP, _LEAST_GUTTER, _MOST_GUTTER = 0.45, 0.7, 1.6
"""In ems."""
_SIDES = {"left": 0.0, "center": 0.5, "right": 1.0}


class TextCell(NamedTuple):
    """A paragraph, split into words. An ordinary one is a row's only cell."""

    paragraph: Paragraph
    words: list[MeasuredWord]

    @property
    def natural_width(self) -> float:
        return sum(word.width for word in self.words)

    @property
    def least_width(self) -> float:
        return max((word.width - word.gap for word in self.words), default=0)


class TextColumn(NamedTuple):
    """Where a cell goes. `anchor` is the share of a line's spare room that comes before it."""

    x: float
    width: float
    anchor: float


Row = Sequence[TextCell]


def rows_of(cells: Sequence[TextCell]) -> list[Row]:
    rows: list[list[TextCell]] = []
    for cell in cells:
        if not (rows and cell.paragraph.cell) or cell.paragraph.new_line:
            rows.append([])
        rows[-1].append(cell)
    return [*rows]


def is_in_table(row: Row) -> bool:
    return row[0].paragraph.cell in _SIDES


def columns_of(rows: Sequence[Row], width: float, anchor: float) -> Iterator[list[TextColumn]]:
    """Each row's columns. A list or table is aligned as a whole, by `anchor`."""
    for (cells, is_table), group in groupby(rows, lambda row: (len(row), is_in_table(row))):
        block = list(group)
        if is_table:
            yield from [_table(block, width, anchor)] * len(block)
        elif cells == 2:
            yield from _list(block, width, anchor)
        else:
            yield from ([TextColumn(0, width, anchor)] * len(row) for row in block)


def _list(rows: Sequence[Row], width: float, anchor: float) -> Iterator[list[TextColumn]]:
    gap = _MARKER_GAP * _em(rows)
    markers = {"marker": 0.0, "inner-marker": 0.0}
    for marker, _ in rows:
        kind = marker.paragraph.cell
        markers[kind] = max(markers.get(kind, 0), marker.natural_width)
    starts = {"inner-marker": markers["marker"] + gap}
    indents = [
        starts.get(row[0].paragraph.cell, 0) + markers[row[0].paragraph.cell] for row in rows
    ]
    widest = max(at + gap + row[1].natural_width for at, row in zip(indents, rows, strict=True))
    left = max(width - widest, 0) * anchor
    for indent, (marker, _) in zip(indents, rows, strict=True):
        own, text = markers[marker.paragraph.cell], left + indent + gap
        yield [TextColumn(left + indent - own, own, 1), TextColumn(text, max(width - text, 0), 0)]


def _table(rows: Sequence[Row], width: float, anchor: float) -> list[TextColumn]:
    """A table's columns, each as wide as its text. If too wide, those that can wrap give way."""
    columns, em = list(zip(*rows, strict=True)), _em(rows)
    widths = [max(cell.natural_width for cell in column) for column in columns]
    least = [max(cell.least_width for cell in column) for column in columns]
    gutters = len(columns) - 1
    gutter = (width - sum(widths)) / max(gutters, 1)
    gutter = min(max(gutter, _LEAST_GUTTER * em), _MOST_GUTTER * em)
    room = max(width - gutter * gutters, 0)
    if sum(least) > room:  # no word fits, so the text will shrink
        widths = [one * room / sum(least) for one in least]
    elif sum(widths) > room:
        share = (room - sum(least)) / (sum(widths) - sum(least))
        widths = [low + (high - low) * share for low, high in zip(least, widths, strict=True)]
    left = (room - sum(widths)) * anchor
    starts = accumulate((one + gutter for one in widths), initial=left)
    sides = (_SIDES.get(cell.paragraph.cell, 0) for cell in rows[0])
    return [TextColumn(*column) for column in zip(starts, widths, sides, strict=False)]


def _em(rows: Sequence[Row]) -> float:
    return rows[0][0].paragraph.style.size
