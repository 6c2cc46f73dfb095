"""The translation file, as spreadsheets open and save it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.files.project_folder import Folder
from generator.loading.translations.table import TranslationRow, TranslationTable, read_table
from generator.problems import Problems
from tests.support.projects import cardmill
from tests.translating.files import FILE, as_csv, asked, game_of, write

TEXTS = {"Hen": "Hühnchen", 'Say "hi", then;\nrest': "Grüße „alle“, dann;\nraste", "Ox": "="}
PRINTED = ["Hühnchen", "Grüße „alle“, dann;\nraste", "Ox"]
LINES = [["Source", "Translation", "Where"], *([*pair, "[g: d]"] for pair in TEXTS.items())]
SAVES = {
    "plain": as_csv(LINES).encode(),
    "semicolons in a code page": as_csv(LINES, ";").encode("cp1252"),
    "unicode text": as_csv(LINES, "\t").encode("utf-16"),
    "declared separator": ("sep=;\r\n" + as_csv(LINES, ";")).encode(),
    "sorted, with the headings left in place": as_csv([LINES[0], *LINES[:0:-1]]).encode(),
    "sorted, headings and all": as_csv([LINES[1], LINES[0], *LINES[2:]]).encode(),
    "empty rows": as_csv([[], ["", ""], LINES[0], ["", "", ""], *LINES[1:], []]).encode(),
    "a title": as_csv([["German, by a friend"], *LINES]).encode(),
    "capitals and spaces": as_csv(
        [["SOURCE ", " translation", "where"]]
        + [[cell.replace("\n", " \r\n") + " \xa0" for cell in line] for line in LINES[1:]]
    ).encode(),
    "other columns first": as_csv([["x", *line[::-1]] for line in LINES]).encode(),
    "no Where": as_csv(line[:2] for line in LINES).encode(),
    "a row twice": as_csv([*LINES, LINES[1], ["Ox", "", ""]]).encode(),
}


@pytest.mark.parametrize("save", SAVES)
def test_every_usual_save_gives_the_same_words(project, save):
    game_of(project).write(FILE, SAVES[save])
    assert asked(*TEXTS) == (PRINTED, "")
    table = read_table(Folder(project.folder), "de", "en", Problems())
    project.write(FILE, table.as_bytes())
    assert asked(*TEXTS) == (PRINTED, "")


@pytest.mark.parametrize(
    ("code", "word", "page"),
    [("pl", "Kurczę", "cp1250"), ("ru", "Курица", "cp1251"), ("ja", "めんどり", "cp932")],
)
def test_a_code_page_is_known_from_the_language(project, code, word, page):
    project.deck(game=f"languages: [en, {code}]")
    project.write(f"languages/{code}.csv", f"Source;Translation\r\nHen;{word}\r\n".encode(page))
    assert asked("Hen", language=code) == ([word], "")


@pytest.mark.parametrize(
    ("word", "encoding"), [("Курица", "cp1252"), ("Kurczę", "cp1252"), ("Ko?o", "utf-8-sig")]
)
def test_letters_lost_in_a_save_are_an_error_and_the_file_is_left(project, word, encoding):
    saved = f"Source,Translation\r\nHen,{word}\r\n".encode(encoding, "replace")
    path = game_of(project).write(FILE, saved)
    said = asked("Hen")[1]
    assert "de.csv:2" in said and '"?" in place of letters' in said and "CSV UTF-8" in said
    assert "in place of letters" in cardmill("translate", "de", status=1).err
    assert path.read_bytes() == saved


def test_a_source_that_lost_letters_is_named_too(project):
    game_of(project).write(FILE, b"Source,Translation\r\nKurcz? mama,Henne\r\n")
    assert '"?" in place of letters' in asked("Kurczę mama")[1]


def test_a_question_is_no_lost_letter(project):
    write(game_of(project), {"Ready": "Bereit?", "Why?": "Warum??"})
    assert asked("Ready", "Why?") == (["Bereit?", "Warum??"], "")


@pytest.mark.parametrize("cell", ["#NAME?", "#¿NOMBRE?", "#WERT!", "Err:509"])
def test_a_typed_formula_is_an_error(project, cell):
    write(game_of(project), {"'-Hen": cell})
    assert re.search("de.csv:2.*for a formula.*apostrophe", asked("-Hen")[1])


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Source,Translation\nHen,Henne\nOx,Ochs\nHen,Huhn\n", ':4: row 4: "Hen" is "Huhn" here'),
        ("Source,Translation,Where\nHen,Huhn, klein,[g: d]\n", ":2: row 2: this row has more"),
        ("Source,Translation\nHen,Huhn, klein\n", ":2: row 2: this row has more"),
        ('Source,Translation\nHen,"Huhn\nOx,Ochs\n', "never closed"),
        ("Quelle,Übersetzung\nHen,Huhn\n", "no row of headings"),
    ],
)
def test_a_file_that_is_in_doubt_is_an_error(project, text, advice):
    game_of(project).write(FILE, text)
    assert advice in asked("Hen")[1]


RISKY = ["+1 coin", "-2", "=x", "@", "'+1 for the farmers' market", "'-Boo' he said", "''=a"]
CHANGED = ["May 5", "3 Mai", "1e5", "TRUE", "Wahr", "3 PM", "1/2", "007", "'Mar-1"]


@pytest.mark.parametrize("text", RISKY + CHANGED)
def test_no_cell_is_run_or_changed_by_a_spreadsheet(project, text):
    table = TranslationTable(project.folder / FILE, rows=[TranslationRow(text, text, text)])
    assert table.as_bytes().decode().split("\r\n")[1] == ",".join([f"'{text}"] * 3)


@pytest.mark.parametrize(
    ("row", "printed"),
    [
        ("'+1 egg,'Nimm +1 Ei", "Nimm +1 Ei"),
        ("'true,'stimmt", "stimmt"),
        ("The egg,'t Ei", "'t Ei"),
    ],
)
def test_an_apostrophe_that_is_copied_from_the_source_does_not_print(project, row, printed):
    game_of(project).write(FILE, f"Source,Translation\n{row}\n")
    assert asked(row.split(",")[0].lstrip("'")) == ([printed], "")


@pytest.mark.parametrize("text", ["Market 1", "2 coins", "May", "Card 12", "'Tis", "True love"])
def test_other_cells_have_no_apostrophe(project, text):
    table = TranslationTable(project.folder / FILE, rows=[TranslationRow(text, "=")])
    assert table.as_bytes().decode().split("\r\n")[1] == f"{text},=,"


PARTS = st.sampled_from([*RISKY, *CHANGED, *"\"',;\t\n =é字", "Source", "sep=;"])
CELLS = st.lists(PARTS, min_size=1, max_size=4).map("".join).map(str.strip).filter(bool)


@given(st.lists(st.tuples(CELLS, CELLS, CELLS), max_size=4), st.sampled_from(",;"))
def test_cells_come_back_as_they_were_written(project, cells, delimiter):
    rows = [TranslationRow(*row) for row in cells]
    table = TranslationTable(project.folder / FILE, delimiter=delimiter, rows=rows)
    project.write(FILE, table.as_bytes())
    again = read_table(Folder(project.folder), "de", "en", Problems())
    assert [(row.source, row.translation, row.where) for row in again.rows] == cells
    assert again.sound and again.as_bytes() == table.as_bytes()
