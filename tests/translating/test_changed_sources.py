"""A field like text_de, and rulebook.de.md, are held to the source that they were made from."""

import os

import pytest

import generator
from tests.support.projects import cardmill
from tests.translating.files import by_source, fill, game_of, write

CARDS = """\
- {name: Hen, name_de: Henne, text: Lay an egg., text_de: Lege ein Ei.}
- {name: Ox, name_de: Ochse, text: Rest., text_de: Raste.}
"""
SOURCE, TWIN = "templates/rulebook.md", "templates/rulebook.de.md"


def errors():
    return "\n".join(map(str, generator.validate(language="de").problems))


@pytest.fixture
def recorded(project):
    fill(game_of(project, CARDS), {})
    return project


def test_a_changed_source_is_an_error_until_its_twin_is_edited(recorded):
    recorded.edit("cards.yaml", "Lay an egg.", "Eat an egg.")
    expected = (
        "cards.yaml:9: g (de) > d > Hen: the source of text_de has changed: "
        '"Lege ein Ei." was made from "Lay an egg.", not "Eat an egg.".'
    )
    assert errors().startswith(expected)
    assert "1 translation needs mending" in cardmill("translate", "de").out
    assert errors().startswith(expected), "running translate again must not hide it"
    recorded.edit("cards.yaml", "Lege ein", "Iss ein")
    assert not errors()


def test_a_twin_may_be_said_to_be_still_right(recorded):
    recorded.edit("cards.yaml", "Lay an egg.", "Lay one egg.")
    said = cardmill("translate", "de", "--still-right").out
    assert "Accepted 1 translation" in said and "Nothing is left" in said
    assert not errors()
    recorded.edit("cards.yaml", "Lay one egg.", "Eat an egg.")
    assert 'made from "Lay one egg."' in errors()


def test_moving_and_renaming_cards_is_no_change(recorded):
    cards = "\n".join(
        reversed(CARDS.replace("Hen, name_de: Henne", "Duck, name_de: Ente").split("\n"))
    )
    game_of(recorded, cards)
    recorded.edit("cards.yaml", "      d:", "      animals:")
    assert not errors()


def test_one_of_two_cards_with_the_same_text_may_change(project):
    fill(game_of(project, CARDS + "- {name: Cat, text: Rest., text_de: Raste.}"), {})
    project.edit("cards.yaml", "Cat, text: Rest.", "Cat, text: Hunt.")
    assert "Cat: the source of text_de has changed" in errors()


def test_a_twin_is_checked_like_a_row(recorded):
    recorded.edit("cards.yaml", "Lege ein Ei.", "Lege 2 Eier.")
    assert errors().startswith("cards.yaml:9: g (de) > d > Hen: text_de adds 2")


def test_with_no_record_a_right_project_is_quiet(recorded):
    (recorded.folder / "languages/de.sources.json").unlink()
    assert not errors()


@pytest.mark.parametrize("text", ["<<<<<<< HEAD", "[]", '{"format": 1, "fields": {"g": 3}}'])
def test_a_damaged_record_is_an_error(recorded, text):
    recorded.write("languages/de.sources.json", text)
    assert "de.sources.json" in errors() and "damaged" in errors()
    cardmill("translate", "de", status=1)


def later(project, name, text):
    """Writes a file that is surely newer than the others, however coarse the disk's clock."""
    newest = max(path.stat().st_mtime for path in project.folder.glob("templates/*"))
    os.utime(project.write(name, text), (newest + 5, newest + 5))


@pytest.fixture
def with_rules(project):
    project.write(SOURCE, "# Rules\n\nTake a {coin}.\n\nPass to the left.\n")
    game_of(project, CARDS, game="rulebook: rulebook.md")
    assert 'there is no rulebook.de.md. Run "cardmill translate de"' in errors()
    fill(project, {})
    return project


def test_a_rulebook_starts_as_a_copy_that_must_be_translated(with_rules):
    assert (with_rules.folder / TWIN).read_bytes() == (with_rules.folder / SOURCE).read_bytes()
    assert "still a copy" in errors()
    later(with_rules, SOURCE, "# Rules\n\nTake a {coin}, and pass.\n")
    assert "Still a copy" in cardmill("translate", "de", "--still-right").out
    assert "still a copy" in errors()
    later(with_rules, TWIN, "# Regeln\n\nNimm eine Münze, und passe.\n")
    assert "this lacks {coin}" in errors()
    later(with_rules, TWIN, "# Regeln\n\nNimm eine {coin}, und passe.\n")
    assert not errors()


@pytest.mark.parametrize("translate_between", [True, False])
@pytest.mark.parametrize("cure", ["edit", "still right"])
def test_a_rulebook_whose_source_changed_is_an_error(with_rules, translate_between, cure):
    later(with_rules, TWIN, "# Regeln\n\nNimm eine {coin}.\n\nGib nach links.\n")
    if translate_between:
        cardmill("translate", "de")
    later(with_rules, SOURCE, "# Rules\r\n\r\nTake a\r\n{coin}.\r\n\r\nPass to the left.")
    assert not errors(), "only its line ends have changed"
    later(with_rules, SOURCE, "# Rules\n\nTake a {coin}.\n\nPass to the right.\n")
    assert 'first at line 5 ("Pass to the right.")' in errors()
    cardmill("translate", "de")
    assert "has changed since" in errors()
    if cure == "edit":
        later(with_rules, TWIN, "# Regeln\n\nNimm eine {coin}.\n\nGib nach rechts.\n")
    else:
        cardmill("translate", "de", "--still-right")
    assert not errors()


def test_a_build_records_what_was_translated_by_hand(project):
    project.write(SOURCE, "Pass to the left.\n")
    project.write(TWIN, "Gib nach links.\n")
    game_of(project, CARDS, game="rulebook: rulebook.md")
    write(project, {generator.load().game().title: "="})
    cardmill("build", "--language", "de")
    project.edit("cards.yaml", "Lay an egg.", "Eat an egg.")
    project.edit(SOURCE, "left", "right")
    later(project, TWIN, "Gib nach links.\n")
    assert 'made from "Lay an egg."' in errors() and "rulebook.md has changed" in errors()


def test_an_edit_to_another_paragraph_hides_no_changed_source(with_rules):
    later(with_rules, TWIN, "# Regeln\n\nNimm ein {coin}.\n\nGib nach links.\n")
    cardmill("translate", "de")
    with_rules.edit(SOURCE, "left", "right")
    later(with_rules, TWIN, "# Regeln\n\nNimm eine {coin}.\n\nGib nach links.\n")
    assert "rulebook.de.md:5: " in errors()
    later(with_rules, TWIN, "# Regeln\n\nNimm eine {coin}.\n\nGib nach rechts.\n")
    assert not errors()


def test_still_right_names_what_it_accepts_and_passes_no_other_number(recorded):
    recorded.edit("cards.yaml", "Lay an egg.", "Lay 2 eggs.")
    recorded.edit("cards.yaml", "Rest.", "Relax.")
    said = cardmill("translate", "de", "--still-right").out
    assert "d > Ox" in said and "Hen" not in said and "1 translation needs mending" in said
    assert "text_de lacks 2" in errors()


def test_a_copied_card_is_told_from_an_edited_one(recorded):
    game_of(recorded, CARDS + "- {name: Cat, name_de: Katze, text: Hunt., text_de: Raste.}")
    assert "or it was copied from another card" in errors()


def test_a_renamed_game_leaves_no_old_notes(project):
    fill(game_of(project), {})
    project.edit("languages/de.csv", "[g: d > Hen > name]", "[g: d > Hen > name] [Ann: ask]")
    project.edit("cards.yaml", "  g:", "  farm:")
    cardmill("translate", "de")
    assert by_source(project)["Hen"]["Where"] == "[Ann: ask] [farm: d > Hen > name]"
