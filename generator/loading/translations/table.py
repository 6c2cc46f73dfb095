"""Reads and writes languages/CODE.csv, and keeps all that a person has added to it."""

import csv
import io
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from generator import limits
from generator.files.decoding import SAVE_AS_UTF_8, WESTERN, decode
from generator.files.project_folder import Folder, read_bytes, shown, without_fence
from generator.loading.schema.node_reader import Reader
from generator.loading.spreadsheet.csv_reader import read_delimited
from generator.loading.spreadsheet.list_keys import ListKeys
from generator.loading.spreadsheet.table import Row, SheetCells, field_name
from generator.loading.translations.cells import guarded, has_lost_letters, key_of, unguarded
from generator.model.language_codes import base_language
from generator.problems import Location, Problems, Refusal, quoted

FOLDER = "languages"
HEADINGS = ("Source", "Translation", "Where")
AS_MEANT = "{as meant}"
"""Ends a translation that differs from its source on purpose. It is not printed."""

_AS_MEANT = re.compile(r"\s*\{as meant\}\s*$", re.IGNORECASE)
_HEADING = r'[ "]*(?:source|translation)[ "]*'
_SEPARATOR = re.compile(
    rf"^{_HEADING}([,;\t|])|([,;\t|]){_HEADING}(?:\2|$)", re.IGNORECASE | re.MULTILINE
)
_CODE_PAGES = {
    "windows-1250": "bs cs hr hu pl ro sk sl sq",
    "windows-1251": "be bg mk ru sr uk",
    WESTERN: "af ca da de en es eu fi fr ga gl id is it ms nb nl nn no pt sv sw",
    "windows-1253": "el",
    "windows-1254": "tr",
    "windows-1255": "he",
    "windows-1256": "ar fa ur",
    "windows-1257": "et lt lv",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
}


@dataclass(slots=True)
class TranslationRow:
    """A row. `others` has its cells in the columns that a person added, by their place."""

    source: str
    translation: str = ""
    where: str = ""
    others: dict[int, str] = field(default_factory=dict)
    location: Location | None = None


@dataclass
class TranslationTable:
    """A translation file, which is empty if there is none yet.

    `top` has the rows down to the headings, and `columns` the places of the three usual ones. A
    file that is not `sound` would lose something if it were written again.
    """

    path: Path
    data: bytes | None = None
    top: list[dict[int, str]] = field(default_factory=lambda: [dict(enumerate(HEADINGS))])
    columns: Sequence[int] = (0, 1, 2)
    delimiter: str = ","
    rows: list[TranslationRow] = field(default_factory=list)
    by_source: dict[str, TranslationRow] = field(default_factory=dict)
    sound: bool = True

    def add(self, row: TranslationRow) -> TranslationRow:
        """Adds a row, and gives the one that counts for its source: the first to be filled in."""
        self.rows.append(row)
        key = key_of(row.source)
        if not self.by_source.setdefault(key, row).translation and row.translation:
            self.by_source[key] = row
        return self.by_source[key]

    def as_bytes(self) -> bytes:
        rows = self.top + [
            row.others
            | dict(zip(self.columns, (row.source, row.translation, row.where), strict=True))
            for row in self.rows
        ]
        width, text = max(map(max, rows)) + 1, io.StringIO()
        csv.writer(text, delimiter=self.delimiter).writerows(
            [guarded(row.get(at, ""), keeps_spelling=at in self.columns) for at in range(width)]
            for row in rows
        )
        return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to know it for UTF-8


def without_mark(translation: str) -> tuple[str, bool]:
    """A translation as it prints, and whether it is marked as meant."""
    mark = _AS_MEANT.search(translation, max(len(translation) - 40, 0))
    return (translation[: mark.start()], True) if mark else (translation, False)


def table_path(folder: Folder, language: str) -> Path:
    return folder.place_for(f"{FOLDER}/{language}.csv")


def read_table(
    folder: Folder, language: str, source_language: str, problems: Problems
) -> TranslationTable:
    table = TranslationTable(folder.root / FOLDER / f"{language}.csv")
    reader = Reader(Location(shown(table.path)), Problems())
    try:
        table.path = table_path(folder, language)
        if table.path.exists():
            table.data = read_bytes(table.path, limits.TEXT_FILE_BYTES)
            _read(table, table.data, (language, source_language), reader)
    except Refusal as refusal:
        reader.problems.error(reader.location, str(refusal))
    table.sound = not reader.problems.error_count
    problems.extend(reader.problems)
    for row in table.rows:
        _check_against_first(row, table.by_source[key_of(row.source)], problems)
    return table


def _read(table: TranslationTable, data: bytes, languages: Sequence[str], reader: Reader) -> None:
    text, is_unicode = _text_of(data, table.path.name, languages, reader)
    text = without_fence(text)
    found = _SEPARATOR.search(text)
    keys = ListKeys(separator=found[1] or found[2] if found else ",")
    cells = read_delimited(text, ".csv", keys, reader, exported=True) if found else None
    headings = next((row for row in cells.rows if _places(row)), None) if cells else None
    if not (cells and headings):
        if text.strip(" \n,;\t"):
            raise Refusal(
                "this file has no row of headings. Put Source, Translation and Where above their "
                "columns, in English."
            )
        return
    width = max(max(row.cells) for row in cells.rows) + 1
    _, translation, where = table.columns = _places(headings, width)
    # Sorting may have moved the headings down, so a row above them need not be a title.
    titles = {
        row.number: row.cells
        for row in cells.rows
        if row.number < headings.number and row.cells.keys().isdisjoint((translation, where))
    }
    table.top = [*titles.values(), {where: HEADINGS[2], **headings.cells}]
    table.delimiter = ";" if cells.delimiter == ";" else ","  # Excel opens only these by itself
    damaged = []
    for row in cells.rows:
        if row is headings or row.number in titles:
            continue
        _check_width(row, headings, table.columns, cells, reader)
        texts = [unguarded(row.cells.get(at, "")) for at in table.columns]
        location = cells.at(reader.location, row)
        table.add(TranslationRow(texts[0], texts[1], texts[2], row.cells, location))
        lost = has_lost_letters(texts[0], texts[1], is_unicode=is_unicode)
        if lost and not without_mark(texts[1])[1]:
            damaged.append((row, translation))
    cells.refuse(
        damaged,
        reader,
        '{cell} has "?" in place of letters, which a save as plain CSV does. Go back to a copy '
        f"that has them, or type them again, and {SAVE_AS_UTF_8}. If the question mark is meant, "
        f"end the translation with {AS_MEANT}.",
    )


def _text_of(data: bytes, name: str, languages: Sequence[str], reader: Reader) -> tuple[str, bool]:
    """The text, and whether it is surely Unicode. Its languages say which code page it is in."""
    text, guessed, ambiguous = decode(data, name)
    if not guessed:
        return text, not data.isascii() or data.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE))
    pages = {_code_page(language) or guessed for language in languages if language}
    page = next(iter(pages - {WESTERN}), WESTERN) if len(pages - {WESTERN}) < 2 else guessed
    if ambiguous and not all(map(_code_page, filter(None, languages))):
        advice = f"To be sure of every letter, {SAVE_AS_UTF_8}."
        reader.problems.error(reader.location.on_line(ambiguous.line), f"{ambiguous} {advice}")
    try:
        return data.decode(page).replace("\r\n", "\n").replace("\r", "\n"), False
    except UnicodeError as error:
        raise Refusal(f"this is neither UTF-8 nor {page}. Open it, and {SAVE_AS_UTF_8}.") from error


def _code_page(language: str) -> str:
    code = base_language(language)
    return next((page for page, codes in _CODE_PAGES.items() if code in codes.split()), "")


def _places(headings: Row, width: int = 0) -> tuple[int, ...]:
    """The columns of Source, Translation and Where, if this is their row. Where may be new."""
    places = {field_name(cell): at for at, cell in reversed(headings.cells.items())}
    if not {"source", "translation"} <= places.keys():
        return ()
    return places["source"], places["translation"], places.get("where", width)


def _check_width(
    row: Row, headings: Row, columns: Sequence[int], cells: SheetCells, reader: Reader
) -> None:
    """Reports a typed separator, which would cut a translation short."""
    is_in_place = row.cells.get(columns[2], "").startswith("[")
    if row.width > headings.width and not is_in_place and max(row.cells) > max(columns[:2]):
        reader.problems.error(
            cells.at(reader.location, row),
            f"this row has more cells than there are headings. Put double quotes round any text "
            f'that holds "{cells.delimiter}", or give the last column a heading.',
        )


def _check_against_first(row: TranslationRow, first: TranslationRow, problems: Problems) -> None:
    if row is first or not (row.source and row.translation and row.location and first.location):
        return
    if key_of(row.translation) != key_of(first.translation):
        problems.error(
            row.location,
            f"{quoted(row.source)} is {quoted(row.translation)} here, but "
            f"{quoted(first.translation)} on line {first.location.line}. Remove one row. For a "
            f"second meaning, give the card a field like name_{Path(row.location.file).stem}.",
        )
