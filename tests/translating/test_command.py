"""`translate`, and what a build and `validate` make of its file."""

import os
import re

import pytest

import generator
from generator import limits
from generator.editing import saving
from generator.loading.translations import in_language
from generator.problems import Problems
from tests.support.projects import cardmill, native
from tests.translating.files import FILE, by_source, fill, game_of, rows, save, write

GERMAN = {"Hen": "Henne", "Gain 2 {coin}.": "Nimm 2 {coin}."}


def files_of(project):
    return {path: path.read_bytes() for path in project.folder.glob("languages/*")}


def test_a_game_goes_from_translate_to_a_german_kit(project):
    game_of(project, '- {name: Hen, text: "Gain 2 {coin}.", notes: Too strong}')
    said = cardmill("translate", "de").out
    table = by_source(project)
    assert list(table["Hen"].items())[1:] == [("Translation", ""), ("Where", "[g: d > Hen > name]")]
    assert "Too strong" not in table
    assert "model-made" in table["Sheet {number} of {count}"]["Where"]
    assert "3 left to translate" in said, "the card's two texts, and the game's title"
    fill(project, GERMAN)
    assert "Nothing is left" in cardmill("translate", "de").out
    assert not cardmill("validate").err
    assert not cardmill("build", "--language", "de").err
    printed = " ".join(project.pdf(game="g/de").texts())
    assert "Henne" in printed and "Nimm" in printed and "Gain" not in printed


def test_running_it_again_changes_nothing(project):
    game_of(project, "- {name: Hen, name_de: Henne, text: +1 egg}\n- {name: Ox, text: +1 egg}")
    fill(project, {"'+1 egg": "+1 Ei"})
    cardmill("translate", "de")
    before = files_of(project)
    assert by_source(project)["'+1 egg"]["Translation"] == "'+1 Ei"
    project.edit("cards.yaml", "format: 1\n", "# moved down\n\nformat: 1\n")
    assert generator.translate(language="de").added == 0
    assert files_of(project) == before


def test_nothing_that_a_person_wrote_is_lost(project):
    fill(game_of(project), GERMAN)
    table = [{"Checked by": "", **row} for row in rows(project)]
    table[0] |= {"Checked by": "=Anna", "Where": table[0]["Where"] + " a female one"}
    save(project, [*table, dict(zip(table[0], ["", "Spare", "Rest", ""], strict=True))])
    game_of(project, "- {name: Fox, text: ''}")
    cardmill("translate", "de")
    after = by_source(project)
    where = "[g: no longer used, was d > Hen > name] a female one"
    assert list(after["Hen"].values()) == ["'=Anna", "Hen", "Henne", where]
    assert after["Spare"]["Translation"] == "Rest" and "Fox" in after
    game_of(project)
    cardmill("translate", "de")
    after = by_source(project)
    assert after["Hen"]["Where"] == "[g: d > Hen > name] a female one"
    assert "Fox" not in after, "a row with nothing in it is not kept"


def test_a_corrected_phrase_of_ours_is_kept_and_printed(project):
    phrase = "Sheet {number} of {count}"
    fill(game_of(project), GERMAN | {phrase: "Blatt {number}/{count}"})
    cardmill("translate", "de")
    assert by_source(project)[phrase]["Where"].endswith("model-made at first]")
    cardmill("build", "--language", "de")
    assert "Blatt 1/1" in project.pdf(game="g/de").text(0)


def test_games_share_the_file(project):
    game = "  %s:\n    languages: [en, de]\n    decks: {d: {cards: [{name: Hen}, {name: %s}]}}\n"
    project.write("cards.yaml", "games:\n" + game % ("farm", "Ox") + game % ("wood", "Fox"))
    fill(project, {"Hen": "Henne", "Ox": "Ochse", "Fox": "Fuchs"})
    before = by_source(project)
    assert re.fullmatch(r"\[farm: d > Hen.*\] \[wood: d > Hen.*\]", before["Hen"]["Where"])
    cardmill("translate", "de", "farm")
    assert by_source(project) == before
    project.edit("cards.yaml", "{name: Hen}, {name: Ox}", "{name: Ox}")
    cardmill("translate", "de", "farm")
    assert by_source(project)["Hen"]["Where"].startswith("[wood: d > Hen")


def test_words_for_one_player_count_or_for_low_ink_are_gathered(project):
    front = (
        '<text x="6" y="9" font-size="4">{% if players == 2 %}Duel'
        "{% elif low_ink %}Pale{% else %}Crowd{% endif %}</text>"
    )
    project.deck(front=front, game="languages: [en, de]\nplayers: 2-3")
    cardmill("translate", "de")
    assert {"Duel", "Pale", "Crowd"} <= by_source(project).keys()


def test_a_language_that_is_not_listed_gets_its_file_and_the_line_to_add(project):
    project.deck("- {name: Hen, name_de: Henne}\n- {name: Ox}")
    assert "  languages: [en, de]\n" in cardmill("translate", "DE").out
    assert "Ox" in by_source(project) and "Hen" not in by_source(project)


@pytest.mark.parametrize("code", ["../de", "de/x", "German", "nul", "de.csv", ""])
def test_a_code_is_never_a_path(project, code):
    game_of(project)
    assert "not a language's code" in cardmill("translate", code, status=2).err
    assert not (project.folder / "languages").exists()


def test_a_file_that_excel_holds_is_left_whole(project, monkeypatch):
    fill(game_of(project), GERMAN)
    before = files_of(project)
    project.edit("cards.yaml", "name: Hen", "name: Ox, name_de: Ochse")

    def refuse(draft, path):
        if path.suffix == ".csv":
            raise PermissionError
        draft.replace(path)

    monkeypatch.setattr(saving, "rename_patiently", refuse)
    assert "open in another program, such as Excel" in cardmill("translate", "de", status=1).err
    assert files_of(project) == before


def test_a_template_that_cannot_be_filled_stops_it(project):
    project.deck(front="<text>{{ card.nmae }}</text>", game="languages: [en, de]")
    assert "front.svg:3" in cardmill("translate", "de", status=1).err
    assert not files_of(project)


def test_it_keeps_to_the_limit(project, monkeypatch):
    monkeypatch.setattr(limits, "TRANSLATIONS", 3)
    game_of(project)
    assert "limit of 3 rows" in cardmill("translate", "de", status=1).err


def test_a_missing_translation_stops_only_its_language(project):
    game_of(project).build()
    said = project.errors("--language", "de")
    assert 'cards.yaml:9: g > d > Hen: "Hen" has no translation into de. Run "cardmill tr' in said
    cardmill("translate", "de")
    said = cardmill("validate", status=1).err
    assert native("languages/de.csv:2: g (de) > d > Hen: row 2: ") in said
    assert "(cards.yaml:9). Fill in this row" in said
    cardmill("validate", "--language", "en")


def test_many_missing_translations_are_told_briefly(project):
    game_of(project, "\n".join(f"- {{name: Hen {n}, text: ''}}" for n in range(40)))
    problems = generator.validate().problems
    assert len(problems) == 11 and "more texts have no translation" in problems[-1].text


def test_a_changed_source_shows_its_old_translation(project):
    fill(game_of(project), GERMAN)
    project.edit("cards.yaml", "Gain 2", "Lose 2")
    for _ in range(2):
        said = project.errors("--language", "de")
        assert re.search(r'changed: \S+:3 has "Gain 2 {coin}." as "Nimm 2 {coin}."', said)
        cardmill("translate", "de")


def test_a_new_card_is_not_taken_for_a_changed_one(project):
    fill(game_of(project), GERMAN)
    project.edit("cards.yaml", "- {", '- {name: Hens, text: "Gain 3 {coin}."}\n          - {')
    assert "changed" not in project.errors("--language", "de")


def test_validate_tells_a_problem_once_and_says_its_language(project):
    game_of(project, "- {name: Hen, text: ''}\n- {name: Ox, text: '{nonsuch}'}")
    write(project, {"Hen": "Henne " * 400, "Ox": "Ochse", "g": "="})
    first, second = generator.validate().problems
    assert (first.location.subject[0], first.line) == ("g", 10) and "nonsuch" in first.text
    assert (second.location.subject[0], second.file, second.line) == ("g (de)", native(FILE), 2)


def test_a_language_without_our_words_needs_them_translated(project):
    project.deck("- {name: Hen, name_pl: Kura}", game="languages: [en, pl]")
    assert "cardmill's own words" in cardmill("validate", status=1).err
    cardmill("translate", "pl")
    table = rows(project, "languages/pl.csv")
    on_paper = [row for row in table if "virtual tabletop" not in row["Where"]]
    assert generator.translate(language="pl").left == len(on_paper) < len(table)
    save(project, [row | {"Translation": "="} for row in on_paper], "languages/pl.csv")
    cardmill("validate")


def test_a_card_that_is_named_like_one_of_our_phrases_has_its_own_meaning(project):
    fill(game_of(project), GERMAN)
    ours = by_source(project)["Shuffle"]["Translation"]
    project.edit("cards.yaml", "Hen", "Shuffle")
    assert '"Shuffle" has no translation' in project.errors("--language", "de")
    cardmill("translate", "de")
    assert not by_source(project)["Shuffle"]["Translation"]
    fill(project, {"Shuffle": "Schlurfen"})
    loaded = generator.load()
    game = in_language(loaded, loaded.game(), "de", Problems())
    assert game.translator.words("Shuffle", game.location) == "Schlurfen"
    assert game.translator.own("Shuffle") == ours == "Mischen"


def test_a_game_may_word_our_phrases_in_its_own_language(project):
    project.deck("- {name: Kura}", game="languages: [pl]")
    cardmill("translate", "pl")
    assert "Kura" not in {row["Source"] for row in rows(project, "languages/pl.csv")}
    cardmill("validate")
    project.edit("languages/pl.csv", "of {count},,", "of {count},Arkusz {number} z {count},")
    assert "Arkusz 1 z 1" in project.build().text(0)
    project.edit("languages/pl.csv", "z {count}", "z {ile}")
    assert "Sheet 1 of 1" in project.build().text(0)
    assert "adds {ile}" in cardmill("validate", status=1).err


def test_counts_checks_and_playtests_are_the_same_in_every_language(project, tmp_path):
    cardmill("new", "game", "--from", "pearl-diver")
    os.chdir("game")

    def figures():
        played = generator.playtest(games=12, seed=3, bots="random", players=2, jobs=1)
        return generator.validate(language=language).to_json()["games"], played.to_json()

    language = None
    before = figures()
    project.folder /= "game"
    heading, *cards = (project.folder / "cards.csv").read_text("utf-8-sig").splitlines()
    lines = [f"{heading},Name (de)", *(f"{card},Karte {'x' * n}" for n, card in enumerate(cards))]
    project.write("cards.csv", "\n".join(lines))
    project.edit("cards.yaml", "    decks:", "    languages: [en, de]\n    decks:")
    language = "de"
    assert figures() == before


def test_a_game_that_is_written_in_the_language_adds_no_rows_to_those_of_another(project):
    game = "  %s: {languages: [%s], decks: {d: {cards: [{name: %s}]}}}\n"
    project.write(
        "cards.yaml", "games:\n" + game % ("a", "de, en", "Huhn") + game % ("b", "en", "Ox")
    )
    cardmill("translate", "en")
    assert {row["Source"] for row in rows(project, "languages/en.csv")} == {"Huhn", "a", "d"}
