"""The Cards part, used in a browser as a designer would."""

import io
import shutil
from contextlib import contextmanager

import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect

from generator.studio.parts.cards import art
from generator.studio.routing import PageRequest
from tests.studio.running import studio_running
from tests.support.browser import each, until
from tests.support.projects import NAME, Scratch, cardmill

LIST = "Name,Count,Text\nHen,2,Lays an egg.\nFox,1,Takes a hen.\n"


class Sheet:
    """The grid of an open project."""

    def __init__(self, page, studio, project):
        self.page, self.studio, self.project = page, studio, project

    def cell(self, row, column):
        return self.page.locator(f"#cell-{row}-{column}")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        for letter in text:
            self.press({"\t": "Tab"}.get(letter, letter))

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def clipboard(self, kind, text=""):
        script = """([kind, text]) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            document.activeElement.dispatchEvent(new ClipboardEvent(kind, {clipboardData}));
            return clipboardData.getData("text/plain");
        }"""
        return self.page.evaluate(script, [kind, text])

    def saved(self, name="cards.csv"):
        """The file, once no cell is shown as unsaved."""
        expect(self.page.locator(".cards-row .saving, #saved.working")).to_have_count(0)
        return (self.project.folder / name).read_text(encoding="utf-8-sig")

    def hold_saves(self):
        """Keeps saves from reaching the server, until the function that it returns is called."""
        self.page.evaluate("""() => {
            const [send, gate] = [fetch, new Promise((open) => (window.release = open))];
            window.fetch = async (url, how) => (how.body && await gate, send(url, how));
        }""")
        return lambda: self.page.evaluate("release()")


def dropped(page, name, data):
    script = """([name, bytes]) => {
        const files = new DataTransfer();
        files.items.add(new File([new Uint8Array(bytes)], name));
        return files;
    }"""
    return {"dataTransfer": page.evaluate_handle(script, [name, list(data)])}


@contextmanager
def opened(page, project):
    with studio_running(project.folder) as studio:
        page.goto(studio.address + "#cards")
        sheet = Sheet(page, studio, project)
        sheet.cell(0, 0).click()
        yield sheet
        page.goto("about:blank")


@pytest.fixture
def sheet(page, project):
    project.deck("cards.csv", game="players: 2-3").write("cards.csv", LIST)
    with opened(page, project) as grid:
        yield grid


@pytest.fixture
def look(page, tmp_path):
    """A project whose front is a look, and so reports a column that prints nowhere."""
    source = Scratch(tmp_path).write("cards.csv", LIST)
    cardmill("new", tmp_path / "farm", "--from", source, "--look", "trading")
    with opened(page, Scratch(tmp_path / "farm")) as grid:
        yield grid


def test_the_keys_and_the_clipboard_of_a_spreadsheet(sheet, page):
    sheet.type("<b>Duck")
    sheet.press("Tab", "3", "Tab", "F2", "Alt+Enter")
    sheet.type("Quacks.")
    sheet.press("Enter", "x", "Escape")
    expect(sheet.cell(1, 0)).to_have_class("active")
    assert sheet.saved() == LIST.replace("Hen,2,Lays an egg.", '<b>Duck,3,"Lays an egg.\nQuacks."')
    expect(page.get_by_role("gridcell", name="<b>Duck")).to_be_visible()

    sheet.press("Control+Home", "Shift+End")
    assert sheet.clipboard("copy") == '<b>Duck\t3\t"Lays an egg.\nQuacks."'
    sheet.press("ArrowDown")
    sheet.clipboard("paste", 'Owl\t4\t"Says ""who"".\r\nTwice."\r\nCow\t1\t"Moo"\r\n')
    pasted = sheet.saved()
    assert pasted.endswith('Owl,4,"Says ""who"".\nTwice."\nCow,1,"""Moo"""\n')
    expect(page.get_by_role("img", name="Owl")).to_be_visible()
    expect(page.locator(".cards-counts tbody td")).to_have_text(["8", "8"])

    sheet.press("End", "Shift+ArrowDown", "Delete")
    assert sheet.saved().replace('""', "").endswith("Owl,4,\nCow,1,\n")
    sheet.press("Control+z")
    expect(sheet.cell(2, 2)).to_have_text('"Moo"')
    assert sheet.saved() == pasted

    sheet.clipboard("paste", "too\twide")
    expect(page.locator("#notices")).to_contain_text("Nothing was pasted")

    sheet.press("Control+Home")
    keys = page.context.new_cdp_session(page)
    keys.send("Input.imeSetComposition", {"text": "とり", "selectionStart": 2, "selectionEnd": 2})
    keys.send(
        "Input.dispatchKeyEvent",
        {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229},
    )
    keys.send("Input.insertText", {"text": "鳥"})
    sheet.press("Enter")
    assert "\n鳥,3," in sheet.saved()


def test_nothing_typed_is_lost_to_slow_saves_or_to_edits_elsewhere(sheet, page, project):
    release = sheet.hold_saves()
    sheet.type("Ant\nBee\nCat\t5\n")
    expect(page.locator(".cards-row .saving")).to_have_count(4)
    project.write("cards.csv", LIST.replace("Hen,", "Yak,1,\nHen,"))
    release()
    assert sheet.saved().splitlines()[1:] == [
        "Yak,1,",
        "Ant,2,Lays an egg.",
        "Bee,1,Takes a hen.",
        "Cat,5,",
    ]

    sheet.cell(2, 2).click()
    sheet.type("Buz")
    project.edit("cards.csv", "Yak,1,\n", "")
    expect(sheet.cell(0, 0)).to_have_text("Ant")
    sheet.type("zes.\n")
    assert "Bee,1,Buzzes.\nCat,5,\n" in sheet.saved()

    sheet.type("Mine")
    project.edit("cards.csv", "Cat,5,", "Cat,5,Theirs")
    expect(sheet.cell(2, 2)).to_have_text("Theirs")
    sheet.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("“Theirs”. You typed “Mine”")
    sheet.click("Keep theirs")
    assert "Cat,5,Theirs" in sheet.saved()

    page.route(
        "**/cards/set",
        lambda route: route.fulfill(status=500, json={"error": "Disk full."}),
        times=1,
    )
    sheet.cell(0, 0).click()
    sheet.type("Elk\n")
    expect(page.locator(".cards-notes")).to_contain_text("Name of Ant is not saved. Disk full.")
    expect(sheet.cell(0, 0)).to_have_attribute("aria-invalid", "true")
    sheet.click("Try again")
    assert "Elk,2" in sheet.saved()


def test_cards_settings_and_a_problem_that_leads_to_its_cell(sheet, page):
    sheet.click("Copy the selected cards")
    expect(sheet.cell(1, 0)).to_contain_class("active")
    sheet.cell(2, 0).click()
    sheet.click("Delete the selected cards")
    expect(sheet.cell(2, 0)).to_have_text("Add a card…")
    sheet.click("Add a card")
    sheet.type("Owl\tlots\n")
    assert sheet.saved().splitlines()[2:] == ["Hen,2,Lays an egg.", "Owl,lots,"]

    sheet.cell(0, 0).click()
    page.locator("#problems button").click()
    expect(sheet.cell(2, 1)).to_have_class("active error")
    sheet.type("4\n")
    expect(page.locator("#problems")).to_be_hidden()

    sheet.click("Settings")
    page.get_by_label("Card size").select_option("tarot")
    page.get_by_label("Players").fill("many")
    page.get_by_label("New value's name").fill("hand")
    page.get_by_label("New value", exact=True).fill("5")
    sheet.click("Save")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("many")
    page.get_by_label("Players").fill("2-4")
    sheet.click("Save")
    expect(page.locator(".cards-counts tbody td")).to_have_text(["8", "8", "8"])
    assert all(text in sheet.saved("cards.yaml") for text in ("size: tarot", "hand: 5"))


def test_columns_art_and_icons_all_print(look, page):
    look.click("Add a column")
    page.locator("dialog .field input").fill("Hit points")
    look.click("Add")
    expect(page.get_by_role("dialog")).to_contain_text("Choose where this column prints.")
    page.get_by_role("radio", name="Stat").check()
    look.click("Add")
    expect(look.cell(0, 1)).to_contain_class("active")
    look.type("7\n")

    look.click("Copy this column")
    page.get_by_role("radio", name="Not printed").check()
    look.click("Copy")
    expect(look.cell(0, 2)).to_have_text("7")
    page.get_by_role("button", name="Hit points Stat").click()
    page.locator("dialog .field input").fill("Life")
    page.get_by_role("radio", name="Cost").check()
    look.click("Save")
    expect(page.get_by_role("columnheader", name="Life Cost")).to_be_visible()
    look.click("Delete this column")
    look.click("Delete")
    expect(look.cell(0, 4)).to_have_count(0)

    picture = io.BytesIO()
    Image.new("RGB", (800, 600), "teal").save(picture, "PNG")
    look.cell(0, 0).click()
    with page.expect_file_chooser() as chooser:
        look.click("Choose art")
    chooser.value.set_files(
        {"name": "hen.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    expect(look.cell(0, 4)).to_have_text("art/hen.png")
    look.cell(1, 0).dispatch_event("drop", dropped(page, "notes.png", b"no picture"))
    expect(page.locator("#notices")).to_contain_text('"notes.png" is not a picture')

    look.cell(1, 0).dispatch_event("drop", dropped(page, "fox.png", picture.getvalue()))
    expect(look.cell(1, 4)).to_have_text("art/fox.png")
    assert (look.project.folder / "art/fox.png").read_bytes() == picture.getvalue()

    look.cell(1, 4).click()
    look.click("Pick an icon")
    look.type("fox head\n")
    expect(look.cell(1, 4)).to_have_text("fox-head")
    look.press("ArrowLeft", "Enter", "ArrowLeft", "Control+i")
    look.type("coin\n")
    expect(page.locator("#cards-typing")).to_have_value("Takes a hen{coin}.")
    look.press("Enter")
    assert look.saved("cards.csv").splitlines() == [
        "Name,Hit points 2,Count,Text,Art",
        "Hen,7,2,Lays an egg.,art/hen.png",
        "Fox,,1,Takes a hen{coin}.,fox-head",
    ]
    state = look.studio.state(lambda state: "{coin}" in str(state["games"]))
    assert state["problems"] == []


def test_a_shared_value_says_whose_it_is(page, project):
    project.deck("- {name: Hen, text: &lay Lays.}\n- {name: Duck, text: *lay}")
    with opened(page, project) as sheet:
        release = sheet.hold_saves()
        sheet.cell(1, 1).click()
        sheet.type("Swims.\n")
        sheet.cell(0, 0).click()
        sheet.type("Go")
        release()
        expect(page.get_by_role("dialog")).to_contain_text('"Hen"')
        sheet.type("a b\n\t3\n\t\tc d\n")
        expect(page.get_by_role("dialog")).to_be_visible()
        assert "Swims" not in (project.folder / "cards.yaml").read_text()
        sheet.type("\t\n")
        assert "Lays.}\n          - {name: Duck, text: Swims.}" in sheet.saved("cards.yaml")
        sheet.type("ose\n")
        assert "name: Goose," in sheet.saved("cards.yaml")


def test_the_header_follows_the_title_and_says_what_was_redone(sheet, page):
    sheet.click("Settings")
    page.get_by_role("dialog").get_by_label("title").fill("<i>Farm")
    sheet.click("Save")
    expect(page.locator("#project")).to_have_text("<i>Farm")
    expect(page).to_have_title("<i>Farm · cardmill studio")
    sheet.click("Undo")
    expect(page.locator("#saved")).to_have_text("Undid: Change the settings")
    sheet.click("Redo")
    expect(page.locator("#saved")).to_have_text("Redid: Change the settings")


def test_an_edit_that_was_on_its_way_never_lands_in_the_next_project(sheet, page, tmp_path_factory):
    twin = shutil.copytree(sheet.project.folder, tmp_path_factory.mktemp("other") / "twin")
    release = sheet.hold_saves()
    sheet.type("Elk\n")
    with page.expect_event("dialog") as leaving:
        assert sheet.studio.api("start/open", {"path": str(twin)})[0] == 200
    leaving.value.dismiss()
    release()
    expect(page.locator(".cards-notes")).to_contain_text("is not saved. Another project")
    assert (twin / "cards.csv").read_text() == LIST
    assert sheet.studio.api("start/open", {"path": str(sheet.project.folder)})[0] == 200
    sheet.click("Try again")
    assert "Elk,2" in sheet.saved()


def test_a_long_workbook_is_read_only_and_only_partly_in_the_page(page, project):
    book = openpyxl.Workbook()
    for row in [("Name", "Count"), *((f"Card {n}", int(n == 0)) for n in range(2000))]:
        book.active.append(row)
    book.save(project.deck("cards.xlsx").folder / "cards.xlsx")
    with opened(page, project) as sheet:
        expect(page.locator(".cards-notes")).to_contain_text("workbook")
        expect(page.get_by_role("button", name="Add a card")).to_be_disabled()
        sheet.type("x\n")
        expect(page.locator("#notices")).to_contain_text("workbook")
        expect(sheet.cell(0, 0)).to_have_text("Card 0")
        sheet.press("Control+f")
        sheet.type("card 1999")
        expect(sheet.cell(1999, 0)).to_be_in_viewport()
        until(page, "document.querySelector('[role=grid]').ariaRowCount === '2001'")
        assert len(each(page, "[role=row]")) < 80


def test_a_workbook_is_edited_through_a_copy(page, project):
    book = openpyxl.Workbook()
    for row in ("Name", "Count"), ("Hen", 2):
        book.active.append(row)
    book.save(project.deck("cards.xlsx").folder / "cards.xlsx")
    with opened(page, project) as sheet:
        page.get_by_role("button", name="Edit the cards here").click()
        page.get_by_role("button", name="Make the copy").click()
        expect(page.get_by_role("button", name="Add a card")).to_be_enabled()
        sheet.cell(0, 0).click()
        sheet.type("Fox\n")
        expect(page.locator("#saved")).to_contain_text("Changed Name")
        assert (project.folder / "cards.csv").read_text("utf-8-sig") == "Name,Count\nFox,2\n"


def test_a_new_column_gets_a_place_in_each_deck_that_reads_its_list(project):
    front = NAME.replace("card.name", "[place.title, place.text, place.stat] | lines")
    project.deck("cards.csv", front).write("cards.csv", LIST)
    twin = "      twin: {front: front.svg, cards: cards.csv, use: {title: Name}}\n"
    project.edit("cards.yaml", "    decks:\n", f"    decks:\n{twin}")
    before = (project.folder / "cards.yaml").read_bytes()
    with studio_running(project.folder) as studio:

        def post(path, **values):
            seen = studio.api("cards/table?game=g&deck=d")[1]["versions"]
            return studio.api(path, {"game": "g", "deck": "d", "seen": seen, **values})

        status, answer = post("cards/column/add", heading="Speed", place="title")
        assert (status, answer["error"]) == (
            400,
            'Title takes one column. Move "name" from it first.',
        )
        assert post("cards/column/add", heading="Speed", place="stat")[0] == 200
        assert post("cards/set", cells=[[0, "speed", "3"]], scope="all")[0] == 200
        cardmill("validate")
        assert (project.folder / "cards.yaml").read_text().count("stat: [speed]") == 2
        for _ in range(2):
            studio.api("undo", {})
    assert (project.folder / "cards.yaml").read_bytes() == before


def test_icons_keep_their_kind_whatever_the_system_calls_their_files(project, monkeypatch):
    monkeypatch.setattr("mimetypes.guess_type", lambda *_: ("text/plain", None))
    for name in "zzz-a.png", "zzz-b.svg", "zzz-c.webp":
        project.write(f"templates/icons/{name}", "x")
    found = art.icons(project, PageRequest({"words": "zzz"}))["icons"]
    kinds = [one["picture"].split(";")[0] for one in found]
    assert kinds == ["data:image/png", "data:image/svg+xml", "data:image/webp"]
