"""Where a designer should write a changed value."""

import openpyxl
import pytest

import generator
from generator.loading.edits import edits_for


def edits(key, value="3"):
    project = generator.load()
    return [str(edit) for edit in edits_for(project, project.game(), {key: value})]


YAML = """
- name: Hen
  cost: 1
  points: 7
- {name: Fox, points: 3}
- {name: Fox, points: 4, count: 2}
- {name: Owl, each: {points: [1, 2]}}
- {points: 5, each: {name: [Bat, Rat]}}
"""


@pytest.mark.parametrize(
    ("key", "wanted"),
    [
        ("Hen.points", 'cards.yaml:10: change the points of "Hen" from 7 to 3.'),
        ("Hen.count", 'cards.yaml:8: add "count: 3" to "Hen".'),
        ("Fox.points", 'cards.yaml:12: change the points of "Fox" from 4 to 3.'),
        ("Owl.points", 'cards.yaml:13: take "Owl" out of this "each", and write it with'),
        ("Bat.points", 'cards.yaml:14: this makes other cards too. Write "Bat" by itself'),
    ],
)
def test_a_card_in_yaml_is_edited_on_its_own_line(project, key, wanted):
    project.deck(YAML)
    (edit,) = edits(key)
    assert edit.startswith(wanted)


def test_a_card_in_a_text_file_is_edited_in_its_cell(project):
    project.write("cards.csv", 'Name;Text;Points\nFox;"two\nlines";1\nHen;;7\n')
    project.deck("cards.csv")
    assert edits("Hen.points") == [
        'cards.csv:4: row 3, column C: change the points of "Hen" from 7 to 3.'
    ]
    assert edits("Hen.count") == ['cards.csv:4: row 3: add a column "count", with 3 for "Hen".']


def test_a_card_in_a_workbook_is_edited_on_its_own_sheet(project):
    book = openpyxl.Workbook()
    book.active.append(["Qty", "Name"])
    sheet = book.create_sheet("Birds")
    sheet.append(["Name", "Points", "Qty"])
    sheet.append(["Hen", 1, 2])
    book.save("cards.xlsx")
    project.deck("cards.xlsx", deck="sheet: Birds")
    (edit,) = edits("Hen.count")
    assert edit.endswith('sheet "Birds", row 2, column C: change the count of "Hen" from 2 to 3.')
