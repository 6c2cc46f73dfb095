"""Builds in another language, from real translation files."""

import csv
import io

from generator.loading.project import read_project
from generator.loading.translations import in_language
from generator.press.faces.session import RenderSession
from generator.problems import Problems
from tests.looks.decks import deck_in
from tests.render.looking import art, box, line
from tests.render.translating.pretend import Pretend, filled, only_game
from tests.support.projects import cardmill

GAME = "title: Farm\nlanguages: [en, de]"


def translate(project, rows):
    """The first of the `rows` is on line 2."""
    output = io.StringIO()
    csv.writer(output).writerows([("Source", "Translation"), *rows.items(), ("Farm", "Hof")])
    project.write("languages/de.csv", output.getvalue().encode())


def german(project, name="cards.pdf"):
    said = cardmill("build", "--language", "de").err
    assert not said, said
    return project.pdf(f"de/{name}")


def problems():
    found = cardmill("validate", "--language", "de", "--json", status=1).json["problems"]
    return [(one["file"].replace("\\", "/"), one["line"], one["message"]) for one in found]


def test_cards_with_equal_values_print_their_own_twins(project):
    cards = "- {name: Bank, name_de: Ufer}\n- {name: Bank, name_de: Kasse}\n- {name: Bank}"
    project.deck(cards, line("{{ card.name | upper }}"), game=GAME)
    translate(project, {"Bank": "Bank!"})
    assert german(project).texts() == ["UFER", "KASSE", "BANK!"]


def test_one_session_draws_each_language_with_its_own_art(project):
    project.write("art/sign.svg", art('<text y="5" font-size="3">Shop</text>'))
    project.deck(front='<image href="art/sign.svg" x="6" y="6" width="40" height="40"/>', game=GAME)
    translate(project, {"Shop": "Laden"})
    whole, found = read_project(project.folder), Problems()
    with RenderSession(project.folder, dry=True) as session:
        for language, sign in (("en", b"Shop"), ("de", b"Laden"), ("en", b"Shop")):
            game = in_language(whole, whole.game(), language, found)
            [card] = session.draw(game, None, found)
            assert b">" + sign + b"<" in card.front.svg
    assert list(found) == []


def test_a_translation_must_fit_on_its_picture(project):
    note = '<text x="500" y="5" font-size="3">Note</text>'
    project.write("art/sign.svg", art(f'<text y="5" font-size="3">Shop</text>{note}'))
    project.deck(front='<image href="art/sign.svg" x="6" y="6" width="40" height="40"/>', game=GAME)
    translate(project, {"Shop": "Lebensmittelgeschäft", "Note": "Notiz"})
    [(file, number, message)] = problems()
    assert (file, number) == ("languages/de.csv", 2)
    assert "runs off the edge of its picture" in message


def test_problems_point_at_the_translation(project):
    cards = "- {name: Hen, text: 'Lay **2** {coin} now.'}\n- {name: Fox, text: Hunt.}"
    front = line() + box("{{ card.text | rich }}", "50 7", 'transform="translate(0 30)"')
    project.deck(cards, front, game=GAME)
    long = "Lege **2** {coin} " + "und gackere sehr laut dabei " * 6
    rows = {"Hen": "Henne", "Lay **2** {coin} now.": long, "Fox": "Fuchs 狐", "Hunt.": "**Jage."}
    translate(project, rows)
    found = {line: message for file, line, message in problems() if file == "languages/de.csv"}
    assert sorted(found) == [3, 4, 5]
    assert "its box holds" in found[3]
    assert "no font has" in found[4]
    assert "never closed" in found[5]


def test_text_that_a_translation_makes_unreadable_points_at_it(project):
    front = f'{line()}<rect x="30" y="1" width="30" height="30"/>'
    project.deck(front=front, game=GAME)
    translate(project, {"Hen": "Eine sehr dicke Henne"})
    [(file, number, message)] = problems()
    assert (file, number) == ("languages/de.csv", 2)
    assert "is hidden by" in message


def test_a_look_prints_the_twin_of_its_keywords(project):
    cards = 'name,keywords,keywords_de\nHen,"Swift, Poison 2","Flink, Gift 2"\n'
    game = "languages: [en, de]\n    keywords: {Poison N: Lose N.}"
    deck_in(project, "plain", cards, "title: name, keywords: keywords", game=game)
    project.edit("cards.yaml", "Duel", "Farm")
    translate(project, {"Hen": "Henne", "Poison N": "Gift N", "Lose N.": "Verliere N."})
    assert "Flink, Gift 2 (Verliere 2.)" in " ".join(german(project).text(0).split())

    project.edit("cards.csv", "Gift 2", "Toxin 2")
    assert 'not as "Toxin 2"' in cardmill("validate", "--language", "de").err
    project.edit("cards.csv", "Flink, ", "")
    assert ["must name each keyword" in message for *_, message in problems()] == [True]


def test_a_marker_that_a_template_replaces_must_stay(project):
    front = box("{{ card.text | replace('SELF', card.name) }}")
    cards = "- {name: Hen, text: Feed SELF.}\n- {name: Hen, text: Pet SELF.}"
    project.deck(cards, front, game=GAME)
    rows = {"Feed SELF.": "Füttere SELBST.", "Pet SELF.": "Streichle sie.", "Hen": "Henne"}
    translate(project, rows)
    found = problems()
    assert [one[:2] for one in found] == [("languages/de.csv", 2), ("languages/de.csv", 3)]
    assert 'Keep "SELF" in it' in found[0][2]


def test_words_are_hyphenated_in_the_printed_language(project):
    project.deck("- {name: Fee}", box(size="26 40"), game="languages: [cs, de]")
    translator = Pretend({"Fee": "Gebührenordnung"}, "de")
    _, plan, _ = filled(only_game(project.folder), project.folder, translator)
    assert ">Gebühren-<" in plan.printables[0].front.svg.decode()


def test_text_transform_follows_the_printed_language(project):
    front = line(attributes='text-transform="uppercase"')
    project.deck("- {name: iki}", front, game="languages: [tr]")
    assert project.build().texts() == ["İKİ"]


def test_a_rulebook_and_what_it_includes_are_translated_as_files(project):
    more = f"{GAME}\nrulebook: rulebook.md\nkeywords: {{Poison N: Lose N life.}}"
    project.deck(game=more)
    project.write("templates/sign.svg", art('<text y="5" font-size="1">{{ words }}, so</text>'))
    project.write("templates/say.svg", "{% macro users(n) %}{{ n }} players{% endmacro %}")
    rules = """
        {%% from "say.svg" import users %%}
        # {{ game.title | upper }}

        %s {{ find("d").name }}, {Poison 2}, {{ users(3) }}. {%% include "more.md" %%}

        {{ drawing("sign.svg", 40, 40, "%s", words="%s") }}
        {{ picture(find("d", name="Hen"), caption=find("d").name ~ " %s") }}
    """
    project.write("templates/rulebook.md", rules % ("Take", "Sign", "Left", "seen"))
    project.write("templates/more.md", "More.")
    translate(
        project,
        {
            "Hen": "Henne *_", "Poison N": "Gift N", "Lose N life.": "Verliere N Leben.",
            "{n} players": "zu {n}", "{words}, so": "also {words}",
        },
    )  # fmt: skip
    twin = (rules % ("Nimm", "Schild", "Links", "gesehen")).replace("{Poison", "{Gift")
    project.write("templates/rulebook.de.md", twin)
    assert ["more.de.md" in message for _, _, message in problems()] == [True]

    project.write("templates/more.de.md", "Mehr.")
    text = " ".join(german(project, "rules.pdf").text(0).split())
    wanted = (
        "HOF", "Nimm Henne *_, Gift 2 (Verliere 2 Leben.), zu 3. Mehr.", "Schild", "also Links",
        "Henne *_ gesehen",
    )  # fmt: skip
    assert [words for words in wanted if words not in text] == [], text
