import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from uniseg.linebreak import line_break_units

from generator.render.text.lines.break_points import pieces_of, unicode_pieces
from generator.render.text.text_style import ICON
from tests.render.looking import box, cards, faces, ink, lines_of
from tests.render.typefaces import blocks


@pytest.mark.parametrize(
    "split",
    [
        "2 |vies !",
        "Quoi ? |Deux : |un ; |( ici )",
        "« piochez » |une |carte",
        "他|说|“你|好”|然|后",
        "「山|札」|か|ら、|ちょっ|と。",
        "카드를 |뽑는다",
        "pay |2 @, |or |+1 @@ |and |@ |3",
        "gagnez |2 @ ! |50 % |5 €",
        "well-|fed |1-2 |-1 |+1/+1 |and/|or |then—|now",
        "2–4 |2-player |1/turn |x/2 …or",
        "Zau\xad|ber |10\xa0kg |a\u200b|b |a\u2060-\u2060b",
    ],
)
def test_lines_may_end_only_at_the_bars(split):
    split = split.replace("@", ICON)
    assert pieces_of(split.replace("|", "")) == split.split("|")


WORDS = [
    "a",
    "B",
    "2",
    "-1",
    "+2",
    "(a",
    '"a"',
    "a)",
    "a.",
    "1,5",
    "a-b",
    "a-1",
    "a:b",
    "5%",
]
WORDS += ["+", "-", "&", "a!", "!", "a?)", "$5", "a's", "*", "(+1)", "-a", "a/b", "(", ".5", "#1"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join))
def test_the_shortcut_for_ascii_agrees_with_unicode(text):
    assert pieces_of(text) == unicode_pieces(text)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text("aé1 ,.!()-/«»“”你好。「」ょש%$", min_size=1, max_size=12))
def test_asking_about_each_place_agrees_with_asking_about_the_whole(text):
    assert unicode_pieces(text) == list(line_break_units(text))


def test_plain_text_loads_no_library():
    code = (
        "import sys, generator.render.renderer\n"
        "from generator.render.text.lines.break_points import pieces_of\n"
        "pieces_of('Pay 2 \\ufffc: a well-fed hen (or fox) scores +1.')\n"
        "assert not {'uniseg', 'bidi', 'svgelements'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_mark_goes_down_a_line_with_its_word(project):
    project.write("fonts/blocks.ttf", blocks("Blocks", "a!"))
    project.deck("- {name: aaaaa aaaa !}", box(attributes='font-family="Blocks"'))
    assert lines_of(project.build()) == ["aaaaa", "aaaa !"]


def test_a_number_parts_from_its_icon_if_nothing_else_fits(project):
    front = box("{{ card.name | rich }}", "7 30", 'data-min-size="5"')
    pdf = project.deck(cards({"name": "2 {coin}"}), front).build()
    assert ink(faces(pdf)[0])[3] > 20
