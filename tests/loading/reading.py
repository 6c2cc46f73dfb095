"""Short ways to write a card list and see what the loader makes of it."""

import io
import re
import zipfile

import openpyxl

from generator.loading.project import read_project
from generator.model.values import as_text


def text(expression):
    return f'<text x="6" y="6" data-box="50 70" font-size="4">{expression}</text>'


def deck():
    """Deck `d` of the project in the working directory, which must have no problems."""
    project = read_project("cards.yaml")
    assert [str(problem) for problem in project.problems] == []
    return project.games["g"].decks["d"]


def rows(players=None):
    """Each design's count and printed fields."""
    return [
        (card.count.at(players), {name: as_text(value) for name, value in card.fields.items()})
        for card in deck().cards
    ]


def names_read():
    """Each design's first field, whatever the warnings."""
    cards = read_project("cards.yaml").games["g"].decks["d"].cards
    return [as_text(next(iter(card.fields.values()))) for card in cards]


def problems():
    return [str(problem) for problem in read_project("cards.yaml").problems]


def problem():
    (only,) = problems()
    return only


def workbook(sheets, change=lambda book: None):
    """XLSX bytes, from rows or from {sheet: rows}."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, lines in (sheets if isinstance(sheets, dict) else {"Cards": sheets}).items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append(line)
    change(book)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def rewritten(data, change, part="xl/worksheets/sheet1.xml"):
    """A workbook with the XML of one part changed."""
    result = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name).decode()) if name == part else old.read(name))
    return result.getvalue()


def with_results(data, result):
    """Stores `result(formula)` with each formula of the first sheet, as a spreadsheet would."""

    def stored(found):
        value = result(found[2])
        kind = ' t="str"' if isinstance(value, str) else ""
        return f"<c {found[1]}{kind}><f>{found[2]}</f><v>{value}</v></c>"

    cell = re.compile(r'<c (r="\w+")[^>]*><f>([^<]*)</f>(?:<v ?/>|<v></v>)</c>')
    return rewritten(data, lambda xml: cell.sub(stored, xml))
