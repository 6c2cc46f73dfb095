"""Reads CSV and TSV, as spreadsheets save them and as people type them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from generator import limits
from generator.loading.schema.node_reader import Reader
from generator.loading.spreadsheet.headings import has_a_heading
from generator.loading.spreadsheet.table import FORMULA_START, Row, Table
from generator.problems import Refusal

_DELIMITERS = ",;\t|"
_DECLARED_DELIMITER = re.compile(r'"?sep=([^\w" \n])"?[,;]*\n', re.IGNORECASE)
_MOST_ROWS = limits.CARDS_IN_A_GAME + 100
_SAMPLE = 100_000

ParsedRow = tuple[list[str], int]
"""A row's cells, and how many lines have been read by its end."""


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
        return Table(_rows(_well_formed(text, delimiter), first_line), delimiter=delimiter)
    except csv.Error:
        unclosed: list[tuple[int, int]] = []
        rows = _rows(_as_typed(text, delimiter, unclosed), first_line)
    table = Table(rows, delimiter=delimiter)
    by_number = {row.number: row for row in rows}
    for number, column in unclosed:
        reader.problems.error(
            table.at(reader.location, by_number[number], column),
            "this cell opens a quotation mark that is never closed. Close it at the end of the "
            "cell, or save the file again from a spreadsheet.",
        )
    return table


def _rows(records: Iterator[ParsedRow], first_line: int) -> list[Row]:
    line, rows = first_line, []
    for number, (record, lines_read) in enumerate(records, 1):
        cells = {
            at: cell[1:] if cell[0] == "'" and FORMULA_START.match(cell) else cell
            for at, cell in enumerate(map(str.strip, record))
            if cell
        }
        if cells:
            rows.append(Row(number, line, cells, len(record)))
            if len(rows) > _MOST_ROWS:
                raise Refusal(
                    f"this has more than the limit of {limits.CARDS_IN_A_GAME:,} cards. Split it."
                )
        line = first_line + lines_read
    return rows


def _well_formed(text: str, delimiter: str) -> Iterator[ParsedRow]:
    records = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    return ((record, records.line_num) for record in records)


def _as_typed(text: str, delimiter: str, unclosed: list[tuple[int, int]]) -> Iterator[ParsedRow]:
    """Keeps the marks in a cell like `"Boo" she said`, which the csv module would drop."""
    stop = re.escape(delimiter)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *|([^{stop}\n]*))({stop}|\n|\Z)')
    record: list[str] = []
    number, lines_read = 1, 0
    for found in cell.finditer(text):
        inside, bare, end = found.groups()
        if inside is None and bare.lstrip().startswith('"') and bare.count('"') % 2:
            unclosed.append((number, len(record)))
        record.append(bare if inside is None else inside.replace('""', '"'))
        lines_read += found[0].count("\n")
        if end != delimiter:
            yield record, lines_read
            record, number = [], number + 1


def _guess_delimiter(text: str, usual: str) -> str:
    """The one that splits most rows into the same number of cells as their headings."""

    def evenness(delimiter: str) -> tuple[float, bool]:
        filled = (row for row, _ in _as_typed(text, delimiter, []) if any(map(str.strip, row)))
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
        return share + (bool(heading) and widths[0] > 1), delimiter == usual

    scores = {delimiter: evenness(delimiter) for delimiter in _DELIMITERS if delimiter in text}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best][0] >= 0.5 else usual
