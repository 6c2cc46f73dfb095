"""A translation has its source's icons, keywords, placeholders and numbers."""

import pytest

from generator.checks.translations import differences, markdown_differences
from tests.translating.files import asked, game_of, write

KEYWORDS = "keywords: {Poison N: Lose N life., Swift: Acts at once.}"


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("Pay 2 {coin} for 3 {wood}.", "Für 3 {wood} zahle 2 {coin}."),
        ("Move 1.5 times, then 2", "Ziehe 2, davor 1,5-mal"),
        ("Pay 1,000 for 2", "Für 2 zahle 1.000"),
        ("Pay 12,500.5", "Payez 12\u202f500,5"),
        ("Pay 1000", "Zahle 1’000"),
        ("Pay 100,000", "1,00,000 दें"),
        ("Roll 1, 2, 3", "Würfle 1,2,3"),
        ("Draw 12 cards", "اسحب ١٢ بطاقة"),
        ("Draw 2 cards", "カードを２枚引く"),
        ("Draw 2 cards", "抽二张牌"),
        ("Draw a card", "抽一张牌"),
        ("Pay {coin 2}", "Zahle {2 coin}"),
        ("{red: Take 2}", "{#c00123: Nimm 2}"),
        ("For 2-4 players", "Für 2 bis 4 Personen"),
        ("Cost -1", "コスト-1"),
        ("Level-1 cards get -2", "Karten der Stufe 1 erhalten −2"),
        ("+1 card", "1 Karte mehr"),
        (r"Write \{this\}", r"Schreibe \{das\}"),
        ("{number} of {count}", "Von {count}: {number}"),
        ("Pay {coin {card.cost}}", "Zahle {coin {card.cost}}"),
    ],
)
def test_a_right_translation_is_quiet(source, translation):
    assert not differences(source, translation)


@pytest.mark.parametrize(
    ("source", "translation", "found"),
    [
        ("Take 2", "Nimm 3", "lacks 2, and adds 3"),
        ("Take 2, give 2", "Nimm 2, gib zwei", "lacks 2"),
        ("Move 1.5", "Ziehe 15", "lacks 1.5, and adds 15"),
        ("Move 1.5", "Ziehe 5,1", "lacks 1.5, and adds 5.1"),
        ("Pay 1,000", "Zahle 100", "lacks 1000, and adds 100"),
        ("Draw 12", "اسحب ١٣", "lacks 12, and adds 13"),
        ("Get -1 point", "Erhalte +1 Punkt", "lacks the minus of -1"),
        ("Take ½", "Nimm ¼", "lacks ½, and adds ¼"),
        ("Pay {coin}{coin}", "Zahle {coin}", "lacks {coin}"),
        ("Pay {coin 2}", "Zahle {coin 3}", "lacks {coin 2}, and adds {coin 3}"),
        ("{red: Pay {coin}}", "{red: Zahle {wood}}", "lacks {coin}, and adds {wood}"),
        ("Costs {card.cost}", "Kostet {Kosten}", "lacks {card.cost}, and adds {Kosten}"),
    ],
)
def test_a_difference_is_named(source, translation, found):
    assert str(differences(source, translation)) == found


def test_the_error_has_the_row_and_the_edit_that_says_it_is_meant(project):
    write(game_of(project), {"Draw 1 card.": "Ziehe eine Karte."})
    printed, said = asked("Draw 1 card.")
    assert printed == ["Draw 1 card."]
    assert "de.csv:2: g: row 2: this translation lacks 1" in said and "{as meant}" in said
    write(project, {"Draw 1 card.": "Ziehe eine Karte. {as meant}"})
    assert asked("Draw 1 card.") == (["Ziehe eine Karte."], "")


@pytest.mark.parametrize("written", ["{Gift 2} und {flink}", "{Poison 2} und {Swift}"])
def test_a_keyword_may_have_either_name(project, written):
    source = "{Poison 2} and {Swift}"
    write(
        game_of(project, game=KEYWORDS), {"Poison N": "Gift N", "Swift": "Flink", source: written}
    )
    assert asked(source) == (["{Poison 2} und {Swift}"], "")


def test_an_icon_is_not_taken_for_a_translated_keyword(project):
    write(game_of(project, game=KEYWORDS), {"Poison N": "Gift N", "A {gift}": "Ein {gift}"})
    assert asked("A {gift}") == (["Ein {gift}"], "")


@pytest.mark.parametrize(
    ("source", "translation", "found"),
    [
        ("Deal {Poison 2}", "Gib {Gift 3}", "lacks {Poison 2}"),
        ("Lose N life.", "Verliere Leben.", "lacks the N"),
    ],
)
def test_a_keywords_number_must_stay(project, source, translation, found):
    write(game_of(project, game=KEYWORDS), {"Poison N": "Gift N", source: translation})
    assert found in asked(source)[1]


RULES = """\
# {{ game.title }}
{# a note on {gem} #}
1. Deal {{ settings.hand }} cards and 7 {coin}. Keep 1 {coin}.
{% for card in game.decks.d.cards %}{{ card.name }}{% endfor %}
{{ picture(find("d", name="Hen"), caption="A hen", width=30) }}
"""
GERMAN = """\
# {{game.title}}
1. Gib {settings.hand} Karten und 7 {coin}. Behalte eine.
{% for karte in game.decks.d.cards %}{{ karte.name }}{% endfor %}
{{ picture(find("d", name="Hen"), caption="Eine Henne", width=34) }}
"""


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("", "", ""),
        ("7", "sieben", ""),
        ("7", "9", "lacks 7, and adds 9"),
        ("{coin}", "Münzen", "lacks {coin}"),
        ("{coin}", "Münzen {# {coin} #}", ""),
        ("{settings.hand}", "fünf", "lacks {{ settings.hand }}"),
    ],
)
def test_a_rulebook_is_held_to_its_source_as_a_whole(old, new, found):
    assert str(markdown_differences(RULES, GERMAN.replace(old, new))) == found


def test_a_wrong_number_is_found_although_the_rulebook_has_it_elsewhere():
    found = markdown_differences("Deal 5 cards. Draw 3.", "Gib 5 Karten. Ziehe 5.")
    assert str(found) == "lacks 3, and adds 5"
