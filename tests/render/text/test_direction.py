import pytest
from pytest import approx

from generator.files.project_folder import Folder
from generator.render.svg.styles.computed import Style
from generator.render.text.lines.bidi import in_visual_order, levels_of
from generator.render.text.text_style import TextFragment, TextStyle
from generator.render.text.typefaces.fonts import FontBook
from tests.render.looking import BLUE, RED, box, faces, ink, line
from tests.render.typefaces import blocks


@pytest.mark.parametrize(
    ("text", "rtl", "seen"),
    [
        ("Draw (שלום) 3", False, ["Draw (", "<שלום", ") ", "3"]),
        ("a [ש (b) ל] c", False, ["a [", "<ש", " (b) ", "<ל", "] c"]),
        ("קח +2 (card)", True, ["<)", "card", "< (", "+2", "<קח "]),
        ("a \u2067ש b!\u2069 Level(9) d", False, ["a ", "<!", "b", "<ש ", " Level(9) d"]),
        ("a \U0001e900\U0001e901", False, ["a ", "<\U0001e900\U0001e901"]),
    ],
)
def test_fragments_come_in_unicodes_order(tmp_path, text, rtl, seen):
    font = FontBook(Folder(tmp_path)).choose("", 400, False).fonts[0]
    whole = TextFragment(text, TextStyle(Style({}), font), 0)
    fragments = in_visual_order([whole], levels_of(text, rtl))
    assert [f"<{one.text}" if one.rtl else one.text for one in fragments] == seen


def test_brackets_pair_across_the_end_of_a_line(project):
    project.write("fonts/blocks.ttf", blocks("Blocks", "aש()"))
    words = 'a ששששש (ש <tspan fill="blue">שש</tspan><tspan fill="red">)</tspan>'
    face = faces(project.deck(front=box(words, attributes='font-family="Blocks"')).build())[0]
    assert ink(face, RED)[0] < ink(face, BLUE)[0]


@pytest.mark.parametrize(
    ("words", "attributes", "right"),
    [
        ("שש ש", 'letter-spacing="1" word-spacing="2" style="font-kerning:none"', 30.5),
        ("שש ש", 'style="font-kerning:none"', 25.5),
        ("שש ש", 'letter-spacing="1"', 28.5),
        ("काका", 'letter-spacing="2"', 27.5),
        ("ببب", 'letter-spacing="2"', 20.5),
    ],
)
def test_spacing_in_other_scripts(project, words, attributes, right):
    project.write("fonts/blocks.ttf", blocks("Blocks", "שकाب"))
    front = line(words, f'font-family="Blocks" fill="red" {attributes}')
    face = faces(project.deck(front=front).build())[0]
    assert ink(face, RED) == approx((6.5, 16.5, right, 20), abs=0.25)
