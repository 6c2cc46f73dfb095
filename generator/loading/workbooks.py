"""Reads one sheet of an XLSX workbook, with each cell as the spreadsheet shows it."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Any

import openpyxl

from generator import limits
from generator.loading.files import read_bytes
from generator.loading.reader import Reader
from generator.loading.tables import Row, Table
from generator.problems import Location, Refusal, quoted, suggest

_NUMBER_FORMAT = re.compile(r"([^0#?]*)([#,]*0+|#[#,]*)(?:\.(0*)(#*))?([^0#?/E]*)")
_FORMAT_DECORATION = re.compile(r'\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|\\(.)|"([^"]*)"')
_ESCAPED_CHARACTER = re.compile(r"_x(00[01][0-9A-F])_")


def read_workbook(path: Path, sheet_name: str | None, reader: Reader) -> Table:
    with _opened(path, stored_results=True) as book:
        sheet = _choose(book, sheet_name)
        rows: dict[int, Row] = {}
        unsaved = set()
        for cell in _cells(sheet):
            if text := _as_shown(cell.value, cell.number_format or "").strip():
                row = rows.setdefault(cell.row, Row(cell.row, cell.row, {}))
                row.cells[cell.column - 1] = text
            elif cell.value is None and cell.data_type == "n":
                unsaved.add((cell.row, cell.column))
        table = Table(list(rows.values()), sheet.title)
    if unsaved:
        _refuse_unsaved_formulas(path, table, unsaved, reader)
    return table


def sheet_with_most_cells(path: Path) -> str:
    with _opened(path, stored_results=True) as book:
        fullest = max(
            _visible(book), key=lambda sheet: sum(cell.value is not None for cell in _cells(sheet))
        )
        return str(fullest.title)


@contextmanager
def _opened(path: Path, *, stored_results: bool) -> Iterator[Any]:
    data = io.BytesIO(read_bytes(path))
    try:
        with zipfile.ZipFile(data) as archive:
            if sum(item.file_size for item in archive.infolist()) > limits.BINARY_FILE_BYTES:
                raise Refusal(
                    f"{path.name} unpacks to more than the limit of "
                    f"{limits.BINARY_FILE_BYTES // limits.MEGABYTE} MB. "
                    "Copy the cards to a new workbook."
                )
        with warnings.catch_warnings(action="ignore"):  # about styles and charts, which go unread
            book = openpyxl.load_workbook(
                data, read_only=True, data_only=stored_results, keep_links=False
            )
            with closing(book):
                yield book
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets any error of a damaged file through
        raise Refusal(
            f"{path.name} is damaged, locked with a password, or not a workbook. Open it, and "
            "save it again as XLSX."
        ) from error


def _visible(book: Any) -> list[Any]:
    return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"] or book.worksheets


def _choose(book: Any, name: str | None) -> Any:
    if name is None:
        sheets = _visible(book)
        filled = (one for one in sheets if any(cell.value is not None for cell in _cells(one)))
        return next(filled, sheets[0])
    for sheet in book.worksheets:
        if sheet.title.strip().lower() == name.lower():
            return sheet
    raise Refusal(f"there is no sheet {quoted(name)}. {suggest(name, book.sheetnames)}")


def _cells(sheet: Any) -> Iterator[Any]:
    """The cells that the file holds. The size that it states is often wrong, and is ignored."""
    sheet.reset_dimensions()
    seen = 0
    for row in sheet.iter_rows():
        seen += 1 + len(row) // 20
        for cell in row:
            if hasattr(cell, "row"):
                seen += cell.value is not None
                yield cell
        if seen > limits.VALUES:
            raise Refusal(
                f"the sheet has more than the limit of {limits.VALUES:,} values. Split it."
            )


def _refuse_unsaved_formulas(
    path: Path, table: Table, empty: set[tuple[int, int]], reader: Reader
) -> None:
    """A program that writes formulas but cannot calculate them leaves cells that look blank."""
    with _opened(path, stored_results=False) as book:
        for cell in _cells(book[table.sheet]):
            if cell.data_type == "f" and (cell.row, cell.column) in empty:
                name = table.cell_name(Row(cell.row, cell.row, {}), cell.column - 1)
                reader.problems.error(
                    Location(reader.place.file, cell.row, reader.place.subject, name),
                    "this formula has no stored result. Open the workbook in a spreadsheet "
                    "program, and save it again.",
                )
                return


def _as_shown(value: object, number_format: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number_as_shown(value, number_format)
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case datetime.time():
            return f"{value.hour}:{value:%M:%S}" if value.second else f"{value.hour}:{value:%M}"
    text = _ESCAPED_CHARACTER.sub(lambda found: chr(int(found[1], 16)), str(value))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _number_as_shown(number: float, number_format: str) -> str:
    """Follows formats like 0.00, 000, 0%, +0;-0 and $0. Any other shows the plain number."""
    exact = Decimal(f"{number:.15g}")
    sections = number_format.split(";")
    section = 1 if number < 0 else 2 if number == 0 else 0
    own_section = 0 < section < len(sections)
    pattern = _FORMAT_DECORATION.sub(
        lambda found: found[1] or found[2] or found[3] or "",
        sections[section if own_section else 0],
    )
    parts = _NUMBER_FORMAT.fullmatch(pattern)
    if not parts or abs(number) >= 1e12 or len(pattern) > 20:
        return f"{exact:f}"
    before, whole, places, optional_places, after = parts.groups(default="")
    scaled = abs(exact) * (100 if "%" in pattern else 1)
    rounded = scaled.quantize(Decimal(10) ** -len(places + optional_places), ROUND_HALF_UP)
    digits, _, fraction = f"{rounded:{',' if ',' in whole else ''}f}".partition(".")
    fraction = fraction.rstrip("0").ljust(len(places), "0")
    sign = "-" if number < 0 and not own_section else ""
    return f"{sign}{before}{digits.zfill(whole.count('0'))}{fraction and '.'}{fraction}{after}"
