"""Finish: the facts for a game's cover, and adding a language."""

import io
from contextlib import closing

import pytest
from PIL import Image
from playwright.sync_api import expect

from generator.problems import Refusal
from generator.studio.parts.finish.game import change_fact, new_language
from generator.studio.routing import PageRequest
from generator.studio.workspace import Studio
from tests.studio.running import studio_running
from tests.support.pdfs import Pdf


@pytest.fixture
def studio(project):
    with closing(Studio(project.deck().folder)) as studio:
        studio.open(project.folder)
        yield studio


def fact(studio, name, text, **others):
    return change_fact(studio, PageRequest({"game": "g", "name": name, "text": text, **others}))


def language(studio, code, **others):
    return new_language(studio, PageRequest({"game": "g", "code": code, **others}))


def game_lines(studio):
    """What stands above the decks, without its indent."""
    lines = studio.file.read_text(encoding="utf-8").split("  g:\n")[1].split("    decks:")[0]
    return "\n".join(line[4:] for line in lines.splitlines())


def test_facts_go_under_the_title_and_undo_takes_each_back(studio, project):
    project.deck(game="title: Farm  # for now\n# how many\nplayers: 2")
    before = studio.file.read_bytes()
    assert fact(studio, "version", " 1.10 ") == {"saved": "Changed the version", "text": "1.10"}
    fact(studio, "age", "10")
    fact(studio, "credits", "Art: Ann\n\nFree to print")
    fact(studio, "age", " ")
    assert game_lines(studio) == (
        'title: Farm  # for now\nabout:\n  version: 1.10\n  credits: ["Art: Ann", Free to print]\n'
        "# how many\nplayers: 2"
    )
    assert [studio.editor.undo() for _ in range(4)][-1] == "Change the version"
    assert studio.file.read_bytes() == before


@pytest.mark.parametrize("about", ["", "about: {age: 8}"])
def test_what_is_typed_is_what_loads(studio, project, about):
    project.deck(game=about)
    for text in "No", "007", "1,000", "[a, b]", "{x}", "a: b #1", "*Zoë* & <b>", "'", "~", "- a":
        for name in "version", "credits":
            fact(studio, name, text)
        read = studio.read()
        facts = read.games["g"].about
        assert (facts.version, facts.credits, read.problems) == (text, text, ())


LISTED = "credits:\n    - Art: Ann  # paid\n    # ask her\n    - Bea\n    - Cy  # too"


@pytest.mark.parametrize(
    ("before", "text", "after"),
    [
        (LISTED, "Art: Ann\nBea\nCy\nDi", LISTED + "\n    - Di"),
        (
            LISTED,
            "Al\nArt: Ann\nCy",
            LISTED.replace("- Art", "- Al\n    - Art").replace("    - Bea\n", ""),
        ),
        (LISTED, "Art: Al\nBea\nCy", LISTED.replace("Art: Ann", '"Art: Al"')),
        (
            "credits:\n    Art: Al  # paid",
            "Art: Al\nCy",
            "credits:\n    - Art: Al  # paid\n    - Cy",
        ),
        ("credits: |  # all\n    Al\n    Bea", "Al\nCy", "credits: |  # all\n    Al\n    Cy"),
        ("author: [Al, Bea]  # us", "Al, Bea, Cy", "author: [Al, Bea, Cy]  # us"),
        ("version: 1.1  # new", "1.10", "version: 1.10  # new"),
    ],
)
def test_a_fact_keeps_its_layout_and_comments(studio, project, before, text, after):
    project.deck(game=f"about:\n  {before}")
    assert fact(studio, before.split(":")[0], text)["text"] == text
    assert game_lines(studio) == f"about:\n  {after}"


def test_a_fact_that_is_shared_or_was_changed_elsewhere_is_asked_about(studio, project):
    decks = "decks: {d: {cards: [{name: Hen}]}}"
    games = f"games:\n  h: {{about: &us {{author: Al}}, {decks}}}\n  g: {{about: *us, {decks}}}\n"
    project.write("cards.yaml", games)
    assert fact(studio, "author", "Bea", was="Cy") == {"theirs": "Al"}
    assert fact(studio, "author", "Bea", was="Al")["shared"]["can_be_own"]
    assert studio.file.read_text() == games
    fact(studio, "author", "Bea", scope="one")
    assert [game.about.author for game in studio.read().games.values()] == ["Al", "Bea"]


@pytest.mark.parametrize(
    ("before", "code", "after"),
    [
        ("title: Farm\nplayers: 2", "PT_br", "title: Farm\nlanguages: [fr, pt-BR]\nplayers: 2"),
        ("languages:", "", "languages: [fr]"),
        ("languages: []", "de", "languages: [fr, de]"),
        ("languages: en, es  # so far", "de", "languages: [en, es, de]  # so far"),
        ("languages:\n  - EN  # mine", "de", "languages:\n  - EN  # mine\n  - de"),
    ],
)
def test_adding_a_language(studio, project, before, code, after):
    project.deck(game=before)
    language(studio, code, written_in="fr")
    assert game_lines(studio) == after


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda studio: fact(studio, "version", "1" * 21), "keep it to 20 characters"),
        (lambda studio: fact(studio, "auther", "Al"), '"author"'),
        (lambda studio: fact(studio, "author", "Al", game="h"), 'no game "h"'),
        (lambda studio: language(studio, "de"), "that the game is written in"),
        (lambda studio: language(studio, "German", written_in="fr"), "not a language's code"),
        (lambda studio: language(studio, "FR", written_in="fr"), '"fr" already'),
        (lambda studio: language(studio, "de", written_in="en"), '"name" is given twice'),
    ],
)
def test_a_bad_value_saves_nothing(studio, project, edit, message):
    project.deck("- {name: Poule, name_en: Hen}")
    before = studio.file.read_bytes()
    with pytest.raises(Refusal, match=message):
        edit(studio)
    assert (studio.file.read_bytes(), studio.editor.history().undo) == (before, None)


def test_signing_and_translating_a_game_in_the_page(page, project):
    project.deck(game="title: Farm")
    file, picture = project.folder / "cards.yaml", io.BytesIO()
    Image.new("RGB", (1700, 1300), "teal").save(picture, "PNG")
    with studio_running(project.folder) as studio:
        page.goto(studio.address + "#finish")
        with page.expect_file_chooser() as choosing:
            page.get_by_role("button", name="Cover picture").click()
        choosing.value.set_files(
            {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
        )
        expect(page.locator(".finish-facts")).to_contain_text("art/a.png")
        page.get_by_label("Author").fill("<b>Al</b>")
        version = page.get_by_role("textbox", name="Version")
        version.fill("1" * 21)
        download = page.get_by_role("button", name="Make the download")
        download.click()
        expect(page.locator("#panel-finish .note.error")).to_contain_text("to 20 characters")
        expect(download).to_be_enabled()
        assert (studio.api("finish/jobs")[1], version.input_value()) == ({}, "1" * 21)

        version.fill("1.10")
        download.click()  # which is also what saves the version
        expect(page.get_by_role("link", name="g.zip")).to_be_visible()
        expect(page.locator("#panel-finish .note:is(.error, .warning)")).to_have_count(0)
        cover = Pdf(project.folder / "output/g/pnp/g-a4-colour.pdf").text(0)
        assert "by <b>Al</b>" in cover and "Version 1.10" in cover
        page.locator("#undo").click()
        expect(version).to_have_value("")

        version.fill("3")
        project.edit("cards.yaml", "about:", "about:\n      version: 2")
        version.press("Enter")
        page.get_by_role("button", name="Keep theirs").click()
        expect(version).to_have_value("2")

        page.get_by_text("Add a language", exact=True).click()
        page.get_by_label("The game is written in").select_option(label="English (en)")
        page.get_by_label("Translate it into").select_option(label="German (de)")
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.get_by_role("button", name="Gather the texts")).to_be_focused()
        expect(page.locator("[name=language]")).to_have_value("de")
        page.keyboard.press("Enter")
        expect(page.get_by_text("left to translate")).to_be_visible()
    assert "languages: [en, de]" in file.read_text()
    assert b"Hen" in (project.folder / "languages/de.csv").read_bytes()
