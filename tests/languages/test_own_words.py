"""Our own words on sheets and in rulebooks: all translated, and never cut or dropped."""

import re
import textwrap

import pytest

from generator.files.project_folder import Folder
from generator.loading.project import read_project
from generator.model import Size
from generator.model.phrase_catalogue import LANGUAGES, catalogue
from generator.model.phrases import phrases_for
from generator.model.translator import Translator
from generator.press.imposition.captions import annotate, fitted
from generator.press.imposition.page import GuideLine, Note, PageLayout, Slot
from generator.press.pdf.caption_font import CaptionFont
from generator.press.pdf.small_print import SmallPrint
from generator.problems import Problems
from generator.render import Box, FontBook
from tests.languages.translations import translated
from tests.support.projects import cardmill, svg

KIT = """
format: 1
games:
  g:
    title: Zoo
    languages: [{}]
    rulebook: rules.md
    decks:
      d: {{front: front.svg, back: front.svg, size: mini, cards: [{{name: A, count: 2}}]}}
    boards:
      q: {{size: 300 x 200 mm, parts: {{z: {{slots: 2, holds: d}}}}}}
    pieces:
      t: {{size: 8 mm, front: plain.svg, back: plain.svg}}
      s: {{shape: standee, size: 12 x 20 mm, front: plain.svg}}
      b: {{shape: lidded box, front: plain.svg}}
      w: {{shape: spinner, size: 60 mm, wedges: [1, 2]}}
"""
RULES = '{% include "components.md" %}\n\n{% include "printing.md" %}\n\n{{ setup("q, 2 d on z") }}'
ICON = '<text x="9" y="20" font-size="5">{{ "{wolf-head}" | rich }}</text>'
ENGLISH = re.compile(
    r"\b(the|of|and|on|with|sheets?|print|tile|glue|cut|fold|back|lid|cards?)\b", re.I
)


def all_text(project):
    pdfs = [project.pdf(path.name) for path in project.folder.glob("output/g/*.pdf")]
    pages = [pdf.text(page) for pdf in pdfs for page in range(len(pdf))]
    return " ".join([*pages, *(str(pdf.pdf.docinfo.Title) for pdf in pdfs)])


@pytest.mark.parametrize(
    ("language", "options", "expected"),
    [
        ("de", (), "Bogen 1 von 1, hinten"),
        ("fr", ("--layout=separate", "--flip=short"), "Retourner sur le bord court"),
        ("es", ("--cutter=silhouette",), "Marcas de Silhouette Studio"),
    ],
)
def test_a_game_in_another_language_prints_no_english(
    project, monkeypatch, language, options, expected
):
    project.write("cards.yaml", KIT.format(language))
    project.write("templates/rules.md", RULES)
    project.write("templates/plain.svg", svg(""))
    project.write(
        "templates/front.svg",
        svg(ICON),
    )
    asked, own = set(), Translator.own
    monkeypatch.setattr(
        Translator, "own", lambda self, phrase, **kw: asked.add(phrase) or own(self, phrase, **kw)
    )
    cardmill("build", *options)
    text = all_text(project)
    assert expected in text
    assert "Lorc" in text
    assert "CC BY 3.0, creativecommons.org/licenses/by/3.0" in text
    assert not ENGLISH.findall(re.sub(r"\w+\.pdf|\w+-cut-\d", "", text))
    assert "…" not in text
    assert asked <= set(phrases_for(read_project(project.folder).game()))


def width_of(text):
    return float(len(text))


def test_longer_captions_get_less_room_each_rather_than_none():
    def captions_of(translate):
        card = Box(0, 10, 210, 280)
        marks = [GuideLine("mark", (x, 0), (x, 10)) for x in (45, 85, 125, 165)]
        page = PageLayout(Size(210, 297), [Slot("face", card, 0, card)], marks)
        page.captions = [letter * 30 for letter in "abcd"]
        annotate(page, 5, width_of, translate=translate)
        return [line for note in page.notes for line in fitted(note, width_of)]

    english, longer = captions_of(str), captions_of(lambda text: text + "x" * 15)
    for notes in (english, longer):
        assert [note.text[-2:] if "mm" in note.text else note.text[0] for note in notes] == [
            "a",
            "b",
            "mm",
            "c",
            "d",
        ]
    assert all(width_of(note.text) * note.scale <= note.room + 0.01 for note in longer)
    assert min(note.scale for note in longer) > 0.7


def test_a_note_in_a_narrow_place_takes_two_lines():
    upper, lower = fitted(Note("Falten, kleben, schneiden", (50, 50), 10, turn=90), width_of)
    assert (upper.text, lower.text, upper.scale) == ("Falten, kleben,", "schneiden", 0.6)
    assert upper.centre[0] > 50 > lower.centre[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_our_own_small_print_is_short_enough_for_any_kit(project, language):
    project.write("cards.yaml", KIT.format(language))
    game = read_project(project.folder).game()
    on_sheets = {phrase for phrase, entry in catalogue().items() if entry.place == "sheets"}
    problems = Problems()
    SmallPrint(game, CaptionFont(FontBook(Folder(project.folder)))).check(problems)
    assert (set(phrases_for(game, "sheets")), list(problems)) == (on_sheets, [])


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        (
            "Bogen {number} von {count}" + " und so weiter" * 5,
            "is too long for a sheet",
        ),
        ("Bogen {number} von {count} \U00013000", 'no font has its "\U00013000"'),
    ],
)
def test_small_print_that_cannot_be_read_is_an_error_at_its_row(project, words, fault):
    translated(project, {"Sheet {number} of {count}": words, "Hen": "Henne"})
    said = project.errors("--language", "de")
    assert "de.csv:2" in said
    assert fault in " ".join(said.split())


def test_a_row_wins_over_our_translation_and_stays_text(project):
    project.write("templates/rules.md", '{% include "components.md" %}')
    project.write("templates/rules.de.md", '{% include "components.md" %}')
    rows = {"Hen": "Henne", "How many": "Wie | viele <b> _hier_"}
    translated(project, rows, game="rulebook: rules.md")
    cardmill("build", "--language", "de")
    text = project.pdf("rules.pdf", "g/de").text(0)
    assert "Spielmaterial Wie | viele <b> _hier_" in text
    assert "Stapel" in text


def test_the_standard_parts_of_a_rulebook_print_translated_names(project):
    rules = '{% include "keywords.md" %}\n\n{% include "components.md" %}\n\n'
    rules += '{{ setup("big-map, d on lane Pond") }}'
    for name in ("rules.md", "rules.de.md"):
        project.write(f"templates/{name}", rules)
    game = """
        rulebook: rules.md
        keywords: {Poison N: Lose N life.}
        boards: {big-map: {parts: {lane: {track: 1-3, spaces: {2: {name: Pond}}}}}}
    """
    rows = {
        "Hen": "Henne",
        "Fox": "Fuchs",
        "Poison N": "Gift N",
        "Lose N life.": "Verliere N Leben.",
    }
    rows |= {
        "big map": "Spielplan",
        "Big map": "Spielplan",
        "lane": "Weg",
        "Lane": "Weg",
        "Pond": "Teich",
    }
    translated(project, rows, "- {name: Hen}\n- {name: Fox}", game=textwrap.dedent(game))
    cardmill("build", "--language", "de")
    text = project.pdf("rules.pdf", "g/de").text(0)
    assert "Gift N: Verliere N Leben." in text
    assert "Stapel: Henne, Fuchs 2 Karten" in text
    assert "Spielplan, mit Stapel auf Teich" in text
