"""The catalogue of our own phrases, held to the code and the templates that print them."""

import ast
import re

import jinja2
import pytest
from jinja2 import nodes

from generator.files.project_folder import Folder, bundled_folder
from generator.loading.project import read_project
from generator.model.phrase_catalogue import LANGUAGES, bundled, catalogue
from generator.model.phrases import phrases_for
from generator.press.pdf.caption_font import CaptionFont
from generator.render import FontBook
from tests.support.projects import ROOT

NAMES_NUMBERS_AND_BOLD = re.compile(r"\{\w+\}|\d+|\*\*")


def choices(node):
    """The phrases of a literal, or of a choice between literals. One passed on has none."""
    match node:
        case ast.Constant(value=phrase) | nodes.Const(value=phrase):
            return [phrase]
        case ast.IfExp(body=one, orelse=other) | nodes.CondExpr(expr1=one, expr2=other):
            return choices(one) + choices(other)
        case ast.JoinedStr() | nodes.Concat():
            pytest.fail(f"Line {node.lineno} makes a phrase of parts. Use a whole one, with names.")
    return []


def phrases_in_code():
    for path in (ROOT / "generator").rglob("*.py"):
        if re.search(r"OwnPhrase\(|\bown\(", text := path.read_text(encoding="utf-8")):
            for node in ast.walk(ast.parse(text)):
                match node:
                    case ast.Call(
                        func=ast.Name(id="OwnPhrase" | "own") | ast.Attribute(attr="own"),
                        args=[first, *_],
                    ):
                        yield from ((phrase, path.name) for phrase in choices(first))


def phrases_in_templates():
    environment = jinja2.Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])
    for path in [*ROOT.glob("templates/*.*"), *ROOT.glob("generator/starter/looks/*/*.svg")]:
        text = path.read_text(encoding="utf-8").replace("&quot;", '"')
        if "own(" in text:
            for call in environment.parse(text).find_all(nodes.Call):
                if getattr(call.node, "name", "") == "own":
                    yield from ((phrase, path.name) for phrase in choices(call.args[0]))


def test_the_catalogue_has_just_the_phrases_that_are_printed():
    used = dict([*phrases_in_code(), *phrases_in_templates()])
    to_add = "".join(
        f'\n# for {file}\n[any."{phrase}"]\n' + "".join(f'{code} = ""\n' for code in LANGUAGES)
        for phrase, file in used.items()
        if phrase not in catalogue()
    )
    assert not to_add, f"Add these to a file in generator/model/phrases, and fill them in:{to_add}"
    unused = {phrase: entry.place for phrase, entry in catalogue().items() if phrase not in used}
    assert not unused, "Nothing prints these. Remove each from its file in generator/model/phrases."


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_is_complete_and_keeps_names_and_numbers(language):
    font = CaptionFont(FontBook(Folder(bundled_folder())))
    for phrase, entry in catalogue().items():
        text = entry.translations.get(language)
        assert text, f'In {entry.place}.toml, add {language} = "..." under "{phrase}".'
        kept, wanted = (sorted(NAMES_NUMBERS_AND_BOLD.findall(one)) for one in (text, phrase))
        assert kept == wanted, f"In {entry.place}.toml: {text}"
        assert font.can_print(text)


def test_a_region_gets_its_language_and_an_unknown_one_nothing():
    found = [bundled("Glue", code) for code in ("de-AT", "FR", "en", "pl", "")]
    assert found == ["Kleben", "Coller", None, None, None]


def test_a_game_of_cards_is_not_asked_about_pieces_or_a_rulebook(project):
    phrases = phrases_for(read_project(project.deck().folder).game())
    assert "Sheet {number} of {count}, back" in phrases
    assert not [one for one in phrases if re.search(r"spin|\btiles?\b|standee|lid\b", one, re.I)]
    assert "How many" not in phrases
