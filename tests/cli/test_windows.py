"""What only Windows can show: its locks, its shell and its calendar. Elsewhere these do not run."""

import _winapi
import datetime
import os
import subprocess
import sys
from contextlib import contextmanager

import openpyxl
import pytest

from generator.studio.parts.start.folders import folder_json
from tests.loading.reading import rows
from tests.render.typefaces import blocks
from tests.studio.running import cards_of, previewing
from tests.support.docs import write_files
from tests.support.projects import ROOT, cardmill

ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}
SHARE_NOTHING, SHARE_READING = 0, 1


def in_cmd(line):
    return subprocess.run(line, shell=True, env=ENVIRONMENT, capture_output=True, text=True)


@contextmanager
def held(path, sharing):
    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    handle = _winapi.CreateFile(str(path), access, sharing, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


def save_workbook(name, shown_as="General"):
    book = openpyxl.Workbook()
    book.iso_dates = True
    book.active.append(["Name"])
    book.active.append([name])
    book.active["A2"].number_format = shown_as
    book.save("list.xlsx")


@pytest.mark.parametrize(
    ("shown_as", "words"), [("d mmmm yyyy", "14 July 1789"), ("ddd dd/mm/yy", "Tue 14/07/89")]
)
def test_a_date_before_1900(project, shown_as, words):
    save_workbook(datetime.date(1789, 7, 14), shown_as)
    project.deck("list.xlsx")
    assert rows() == [(1, {"name": words})]


def test_a_workbook_that_another_program_holds(project):
    save_workbook("Hen")
    project.deck("list.xlsx")
    with held("list.xlsx", SHARE_READING):
        assert rows() == [(1, {"name": "Hen"})]
    with held("list.xlsx", SHARE_NOTHING):
        said = project.errors()
    assert "list.xlsx" in said and "Excel" in said and "Check the path" not in said


def test_a_rulebook_that_a_viewer_holds(project):
    def kit():
        return {p: p.read_bytes() for p in project.folder.glob("output/**/*") if p.is_file()}

    project.write("templates/rules.md", "Deal.")
    project.deck(game="rulebook: rules.md").build()
    before = kit()
    project.write("templates/rules.md", "Shuffle, and deal.")
    project.deck("- {name: Fox}", game="rulebook: rules.md")
    with held("output/g/rules.pdf", SHARE_READING):
        said = project.errors()
    assert "rules.pdf: this file cannot be replaced" in said and "Close any program" in said
    assert kit() == before
    assert "Fox" in project.build().text(project.pdf().faces()[0])


def test_a_font_can_be_saved_during_a_preview(project):
    font = project.write("fonts/a.ttf", blocks("Blocks", "Hen"))
    text = '<text x="9" y="20" font-family="Blocks" font-size="9" {}>Hen</text>'
    # Outlined text goes through the converter, which opens fonts for itself.
    project.deck(front=text.format("") + text.format('stroke="red" transform="translate(0 30)"'))
    with previewing(project.folder) as preview:
        first = cards_of(preview.state())[0]["front"]
        before = preview.picture(first).tobytes()
        font.write_bytes(blocks("Blocks", "Hen", height=300))
        later = preview.state(lambda state: cards_of(state)[0]["front"] != first)
        assert preview.picture(cards_of(later)[0]["front"]).tobytes() != before
        font.unlink()


@pytest.mark.parametrize("folder", [r"games\mine", r"my games\cat & mouse"])
def test_cmd_takes_the_line_that_new_suggests(project, folder):
    line = cardmill("new", folder).out.split("Next:\n")[1].splitlines()[0]
    assert in_cmd(f"{line} && dir /b cards.yaml").stdout.strip() == "cards.yaml"


def test_an_argument_is_no_pattern_and_a_tilde_is_the_home_folder(project, monkeypatch):
    project.deck("- {name: Hen}").folder.joinpath("cards.yaml").rename("game [2] $$.yaml")
    project.write("game 2 $.yaml", "not a project")
    monkeypatch.setitem(ENVIRONMENT, "USERPROFILE", str(project.folder))
    ran = in_cmd(f'"{sys.executable}" -m generator validate -f "~\\game [2] $$.yaml"')
    assert (ran.returncode, ran.stderr) == (0, "")


def test_the_studio_offers_no_folder_that_windows_hides(project):
    for name in "My Music", "Games":
        (project.folder / name).mkdir()
    assert in_cmd('attrib +h "My Music"').returncode == 0
    assert [one["name"] for one in folder_json(project.folder)["folders"]] == ["Games"]


def test_cmd_takes_the_line_that_replays_a_game(project, monkeypatch):
    folder = project.write("my games/cards.yaml", "").parent
    with monkeypatch.context() as patch:
        patch.chdir(folder)
        write_files("rules-files.md")
    stall = "        self.stall.append("
    project.edit("my games/market_rules.py", stall, f"        1 / 0\n{stall}")
    said = cardmill("playtest", "-f", "my games", status=1).err
    line = said.split("Replay it: cardmill ")[1].splitlines()[0]
    assert "ZeroDivisionError" in in_cmd(f'"{sys.executable}" -m generator {line}').stderr


def test_a_script_with_a_main_guard_plays_in_workers(project):
    write_files("rules-files.md")
    script = """
        import generator
        if __name__ == "__main__":
            one, two = (generator.playtest(games=8, jobs=jobs).to_json() for jobs in (1, 2))
            print(one["seats"] == two["seats"])
    """
    project.write("script.py", script)
    ran = in_cmd(f'"{sys.executable}" script.py')
    assert ran.stdout == "True\n", ran.stderr
