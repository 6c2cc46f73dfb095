"""Reads CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from generator import limits
from generator.loading.schema.node_reader import Reader
from generator.loading.spreadsheet.headings import has_a_heading
from generator.loading.spreadsheet.table import FORMULA_START, Row, Table
from generator.problems import Refusal

_DELIMITERS = ",;\t|"
_DECLARED_DELIMITER = re.compile(r'"?sep=([^\w" \n])"?[,;]*\n', re.IGNORECASE)
_MOST_ROWS = limits.CARDS_IN_A_GAME + 100
_SAMPLE = 100_000


class ParsedRow(NamedTuple):
    """`lines_read` counts to the row's end. `unclosed` are the columns with an open quotation."""

    cells: list[str]
    lines_read: int
    unclosed: Sequence[int] = ()


def read_delimited(text: str, suffix: str, reader: Reader) -> Table:
    first_line = 1
    csv.field_size_limit(limits.TEXT_FILE_BYTES)
    if declared := _DECLARED_DELIMITER.match(text):
        delimiter, text, first_line = declared[1], text[declared.end() :], 2
    else:
        delimiter = _guess_delimiter(text[:_SAMPLE], "\t" if suffix == ".tsv" else ",")
    if text.count(delimiter) + text.count("\n") > 5 * limits.VALUES:
        raise Refusal(f"this has more than the limit of {limits.VALUES:,} values. Split it.")
    try:
        rows, unclosed = _rows(_well_formed(text, delimiter), first_line)
    except csv.Error:
        rows, unclosed = _rows(_as_typed(text, delimiter), first_line)
    table = Table(rows, delimiter=delimiter)
    for row, column in unclosed:
        reader.problems.error(
            table.at(reader.location, row, column),
            "this cell opens a quotation mark that is never closed. Close it at the end of the "
            "cell, or save the file again from a spreadsheet.",
        )
    return table


def _rows(parsed: Iterator[ParsedRow], first_line: int) -> tuple[list[Row], list[tuple[Row, int]]]:
    """The rows that are not empty, and each cell that opens a quotation and never closes it."""
    line, rows = first_line, []
    unclosed: list[tuple[Row, int]] = []
    for number, (record, lines_read, open_columns) in enumerate(parsed, 1):
        cells = {
            at: cell[1:] if cell[0] == "'" and FORMULA_START.match(cell) else cell
            for at, cell in enumerate(map(str.strip, record))
            if cell
        }
        if cells:
            row = Row(number, line, cells, len(record))
            rows.append(row)
            unclosed += [(row, column) for column in open_columns]
            if len(rows) > _MOST_ROWS:
                raise Refusal(
                    f"this has more than the limit of {limits.CARDS_IN_A_GAME:,} cards. Split it."
                )
        line = first_line + lines_read
    return rows, unclosed


def _well_formed(text: str, delimiter: str) -> Iterator[ParsedRow]:
    records = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    return (ParsedRow(record, records.line_num) for record in records)


def _as_typed(text: str, delimiter: str) -> Iterator[ParsedRow]:
    """Keeps the marks in a cell like `"Boo" she said`, which the csv module would drop."""
    stop = re.escape(delimiter)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *|([^{stop}\n]*))({stop}|\n|\Z)')
    record: list[str] = []
    unclosed: list[int] = []
    lines_read = 0
    for found in cell.finditer(text):
        inside, bare, end = found.groups()
        if inside is None and bare.lstrip().startswith('"') and bare.count('"') % 2:
            unclosed.append(len(record))
        record.append(bare if inside is None else inside.replace('""', '"'))
        lines_read += found[0].count("\n")
        if end != delimiter:
            yield ParsedRow(record, lines_read, unclosed)
            record, unclosed = [], []


def _guess_delimiter(text: str, usual: str) -> str:
    """The one that splits most rows into the same number of cells as their headings."""

    def evenness(delimiter: str) -> tuple[float, bool]:
        filled = (row.cells for row in _as_typed(text, delimiter) if any(map(str.strip, row.cells)))
        rows = list(islice(filled, 50))
        widths = [len(row) for row in rows]
        # The first row with a known heading counts most, wherever a title has put it.
        for index, row in enumerate(rows[:4]):
            if (
                len(row) > 1
                and has_a_heading(row)
                and not any(has_a_heading(r) for r in rows[:index])
            ):
                return 6 + widths.count(len(row)) / len(widths) - index, delimiter == usual
        heading = next((width for width in widths[:4] if width > 1), 0)
        share = Counter(widths)[heading] / len(widths) if heading else 0
        # A first row that splits is better evidence than text that happens to hold commas.
        if heading and widths[0] > 1:
            share += 1
        return share, delimiter == usual

    scores = {delimiter: evenness(delimiter) for delimiter in _DELIMITERS if delimiter in text}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best][0] >= 0.5 else usual
