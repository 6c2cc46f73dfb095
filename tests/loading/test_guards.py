"""Someone else's project reads nothing outside its folder, and is refused past each limit."""

import os
import zipfile

import pytest

from generator import limits
from tests.loading.reading import problem, problems, rewritten, rows, workbook
from tests.support.links import needs_links

TEN = "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]"


def each(lists):
    return "{" + ", ".join(f"n{number}: {TEN}" for number in range(lists)) + "}"


@pytest.fixture
def outside(tmp_path):
    path = tmp_path / "private.csv"
    path.write_text("Name,Qty\nSECRET,SECRET\n")
    return path


@pytest.mark.parametrize(
    "name", ["../private.csv", "..\\private.csv", "a/../../private.csv", "{path}", "file://{path}"]
)
def test_a_path_that_leaves_the_project(project, outside, name):
    said = project.deck(name.format(path=outside)).errors()
    assert "outside the project" in said
    assert "SECRET" not in said


@needs_links
@pytest.mark.parametrize(
    ("link", "name"), [("list.csv", "list.csv"), ("data", "data/private.csv"), ("cards.yaml", "")]
)
def test_a_link_that_leaves_the_project(project, outside, link, name):
    if name:
        project.deck(name)
    (project.folder / link).symlink_to(outside.parent if link == "data" else outside)
    said = project.errors()
    assert "outside the project" in said
    assert "SECRET" not in said


@pytest.mark.parametrize(
    "name", [pytest.param("link.csv", marks=needs_links), "my données\\list.csv"]
)
def test_paths_and_links_inside_the_project_work(project, name):
    real = project.write("my données/list.csv", "Name\nHen\n")
    if name == "link.csv":
        (project.folder / name).symlink_to(real)
    project.deck(name)
    assert rows() == [(1, {"name": "Hen"})]


@needs_links
def test_a_link_to_itself(project):
    (project.folder / "loop.csv").symlink_to("loop.csv")
    assert "there is no file" in project.deck("loop.csv").errors()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(project):
    os.mkfifo(project.folder / "cards.yaml")
    assert "not an ordinary file" in project.errors()


def test_nested_aliases(project):
    levels = [f"  a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(12)]
    project.deck(game="\n".join(["settings:", "  a0: &a0 [x]", *levels]))
    assert "limit of 2,000,000 values" in project.errors()


def test_an_alias_inside_itself(project):
    assert "cards.yaml:8" in project.deck("- &a {name: Hen, me: *a}").errors()


@pytest.mark.parametrize("opens", ["[", "{a: "])
def test_deep_nesting(project, opens):
    assert "limit of 50 levels" in project.deck(f"- a: {opens * 5000}").errors()


def test_depth_gained_through_aliases(project):
    levels = [f"  a{n + 1}: &a{n + 1} [*a{n}]" for n in range(60)]
    project.deck(game="\n".join(["settings:", "  a0: &a0 [x]", *levels]))
    assert "limit of 50 levels" in project.errors()


@pytest.mark.parametrize(
    "parts",
    [
        {"cards": f"- {{name: Hen, each: {each(9)}}}"},
        {"deck": f"each: {each(9)}"},
        {"cards": f"- {{each: {each(3)}}}", "deck": f"each: {each(3).replace('n', 'm')}"},
        {"game": f"pieces: {{p: {{size: 20 mm, each: {each(9)}}}}}"},
        {"cards": f"- {{count: 9000, each: {each(2)}}}"},
    ],
)
def test_a_huge_each(project, parts):
    assert "limit of 100,000" in project.deck(**parts).errors()


def test_many_games_cannot_add_up_past_the_limit(project, monkeypatch):
    monkeypatch.setattr(limits, "CARDS_IN_A_GAME", 250)
    first = f"games:\n  g: &g {{pieces: {{p: {{size: 20 mm, count: 0, each: {each(2)}}}}}}}\n"
    project.write("cards.yaml", first + "".join(f"  g{n}: *g\n" for n in range(999)))
    assert "limit of 250 different cards" in problem()


def test_aliases_in_many_cells_cannot_add_up_past_the_limit(project, monkeypatch):
    monkeypatch.setattr(limits, "VALUES", 1000)
    project.write("list.csv", "Name,a (yaml)\n" + f'Hen,"[&a {TEN}, *a, *a, *a, *a]"\n' * 50)
    project.deck("list.csv")
    assert "limit of 1,000 values" in problems()[-1]


def test_a_table_that_is_both_wide_and_tall(project):
    project.write("list.csv", "name," + ",".join(f"c{n}" for n in range(2000)) + "\nx" * 2000)
    assert "limit of 2,000,000 values" in project.deck("list.csv").errors()


def test_too_many_rows(project):
    project.write("list.csv", b"Name\n" + b"x\n" * 100_200)
    assert "limit of 100,000 cards" in project.deck("list.csv").errors()


@pytest.mark.parametrize(("name", "most"), [("cards.yaml", 20), ("a.csv", 20), ("a.xlsx", 200)])
def test_file_sizes(project, name, most):
    project.deck(name)
    os.truncate(project.write(name, b""), most * limits.MEGABYTE + 1)
    assert f"{name} is larger than the limit of {most} MB" in project.errors()


def test_a_zip_bomb(project, monkeypatch):
    monkeypatch.setattr(limits, "BINARY_FILE_BYTES", 2 * limits.MEGABYTE)
    path = project.write("list.xlsx", workbook([["Name"], ["Hen"]]))
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(3 * limits.MEGABYTE))
    assert "unpacks to more than the limit of 2 MB" in project.deck("list.xlsx").errors()


def test_a_row_number_beyond_any_sheet(project, monkeypatch):
    monkeypatch.setattr(limits, "VALUES", 1000)
    data = workbook([["Name"], ["Hen"]])
    project.write("list.xlsx", rewritten(data, lambda x: x.replace('r="2"', 'r="999999999"')))
    assert "limit of 1,000 values" in project.deck("list.xlsx").errors()


def test_an_external_entity_in_a_workbook(project, outside):
    entity = f'<!DOCTYPE worksheet [<!ENTITY x SYSTEM "{outside.as_uri()}">]><worksheet'
    cell = '<row r="2"><c r="A2" t="inlineStr"><is><t>&x;</t></is></c></row></sheetData>'
    data = rewritten(
        workbook([["Name"]]),
        lambda xml: xml.replace("<worksheet", entity).replace("</sheetData>", cell),
    )
    project.write("list.xlsx", data)
    assert "SECRET" not in project.deck("list.xlsx").errors()
