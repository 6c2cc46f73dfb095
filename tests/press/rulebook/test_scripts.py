"""Rulebooks and small print in other scripts and fonts."""

import io
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph
from PIL import Image
from pytest import approx

from generator.files.project_folder import Folder
from generator.render import FontBook, ProseLook, Typesetter, shape
from tests.render.looking import BLUE, RED, ink
from tests.render.typefaces import blocks, droid
from tests.support.pdfs import MM
from tests.support.projects import svg

LEFT, RIGHT = 19, 191
"""The edges of the text on A4."""


def rulebook(project, markdown, game="", front=None):
    project.deck("- {name: Hen}", front or svg("", "white"), game=f"rulebook: rules.md\n{game}")
    project.write("templates/rules.md", markdown)
    project.build()
    return project.pdf("rules.pdf")


def where(pdf, words, page=0):
    """The left, top and right of some words in millimetres, as a reader's search finds them."""
    letters = pdfium.PdfDocument(pdf.data)[page].get_textpage()
    start, count = letters.search(words).get_next()
    boxes = [letters.get_charbox(at, loose=True) for at in range(start, start + count)]
    left, _, right, top = (tuple(at / MM for at in side) for side in zip(*boxes, strict=True))
    return min(left), 297 - max(top), max(right)


def profile(image):
    """The size of the red words, then how much ink is in each sixth of their width."""
    left, top, right, bottom = (round(side * 8) for side in ink(image, RED))
    sixths = image.crop((left, top, right, bottom)).getchannel("G").resize((6, 1), Image.BOX)
    return [(right - left) / 40, (bottom - top) / 40, *(one / 255 for one in sixths.tobytes())]


def lines(text, width, language=""):
    prose = Typesetter(FontBook(Folder(Path.cwd())), language).prose(text, ProseLook(10))
    return [
        "".join(word.text for run in line.runs for word in run.glyphs.parts)
        for line in prose.lines(width)
    ]


def test_a_hebrew_rulebook_is_turned_as_a_whole(project):
    markdown = """
        # חוקים

        PDF הוא הקובץ

        7. ראשון
           - פנימי

        | שמות | כמות |
        |-|-|
        | 345 | 678 |

        > הערה חשובה

        Some English, with שלום
        """
    pdf = rulebook(project, markdown, "title: משחק\nlanguages: [he]")
    for words in ("חוקים", "PDF", "משחק"):
        assert where(pdf, words)[2] == approx(RIGHT, abs=1.2)
    assert RIGHT > where(pdf, "7")[0] > where(pdf, "ראשון")[2] > where(pdf, "פנימי")[2] > 170
    assert where(pdf, "שמות")[0] > where(pdf, "כמות")[2] > 140
    assert where(pdf, "345")[2] == approx(where(pdf, "שמות")[2], abs=1)
    assert where(pdf, "Some")[0] == approx(LEFT, abs=0.5)
    bar = where(pdf, "הערה")[1] + 1
    assert max(pdf.colour(0, RIGHT, bar)) < 150 < min(pdf.colour(0, LEFT, bar))
    assert pdf.pdf.Root.Lang == "he" and pdf.pdf.Root.Outlines.First.Title == "חוקים"


@pytest.mark.parametrize("words", ["لاعب (١٢) +2 لَا", "קח [3] Go וְשָׁלוֹם", "Việt q̃ fjord"])
def test_words_look_as_they_do_on_a_card(project, words):
    front = svg(
        f'<text x="3" y="20" font-size="{10 / MM}" fill="red" data-box="57 9">{words}</text>'
    )
    pdf = rulebook(project, f"{{red: {words}}}", front=front)
    cards = project.pdf()
    on_page, on_card = pdf.image(0, 8), cards.image(cards.faces()[0], 8)
    assert profile(on_page) == approx(profile(on_card), abs=0.1)


@pytest.mark.parametrize("words", ["كل لاعب يَجُوزُ", "יוֹם טוֹב"])
def test_joined_letters_and_vowel_marks_can_be_searched_for(project, words):
    assert words in rulebook(project, words).text(0)


def test_arabic_digits_keep_their_order(tmp_path):
    [(font, _)] = FontBook(Folder(tmp_path)).choose("", 400, False).by_font("١٢")
    assert [glyph.cluster for glyph in shape("١٢", font).glyphs] == [0, 1]


def test_a_vowel_goes_before_its_consonant_but_is_found_as_typed(project):
    project.write("fonts/low.ttf", blocks("Low", "किा"))
    pdf = rulebook(project, "किका")
    left, _, right = where(pdf, "किका")
    assert right - left == approx(40 / MM, abs=0.4)
    [font] = pdf.objects("/Subtype", "/Type3")
    assert list(font.Widths)[1:] == [2000, 2000]


@pytest.mark.parametrize(("kind", "height"), [("ttf", 0.7), ("otf", 0.7), ("variable", 0.35)])
def test_the_text_may_be_in_any_kind_of_font(project, kind, height):
    project.write(f"fonts/own.{'otf' if kind == 'otf' else 'ttf'}", blocks("Own", "abc", kind))
    pdf = rulebook(project, '{{ fonts("Own") }}\n{red: abc}')
    left, top, right, bottom = ink(pdf.image(0, 8), RED)
    assert (left, right - left) == approx((LEFT + 1 / MM, 28 / MM), abs=0.25)
    assert bottom - top == approx(height * 10 / MM, abs=0.25)
    assert "abc" in pdf.text(0) and all(pdf.fonts().values())


def test_headings_may_have_a_font_of_their_own(project):
    project.write("fonts/own.otf", blocks("Own", "abc", "otf"))
    pdf = rulebook(project, '{{ fonts(headings="Own") }}\n# abc\n\ncba')
    (left, _, right), (start, _, end) = where(pdf, "abc"), where(pdf, "cba")
    assert right - left > 80 / MM and end - start < 20 / MM


def test_a_font_may_give_more_shapes_than_one_byte_can_number(project):
    letters = "".join(map(chr, range(0x4E00, 0x4E00 + 600)))
    project.write("fonts/own.otf", blocks("Own", letters, "otf"))
    assert letters in rulebook(project, letters).text(0).replace(" ", "")


def test_a_colour_font_gives_emoji_their_colours_and_never_prints_blank(project):
    font, saved = TTFont(io.BytesIO(blocks("Own", "a💰山"))), io.BytesIO()
    font["glyf"]["u1F4B0"] = font["glyf"]["u5C71"] = Glyph()
    font["COLR"] = buildCOLR({name: [("u0061", 0)] for name in ("u1F4B0", "u5C71")})
    font["CPAL"] = buildCPAL([[(1, 0, 0, 1)]])
    font.save(saved)
    project.write("fonts/own.ttf", saved.getvalue())
    assert ink(rulebook(project, "Pay 💰").image(0, 8), RED)
    project.write("templates/rules.md", "Pay\n\n山")
    assert "rules.md:3" in project.errors() and "only in colours" in project.errors()


def test_japanese_needs_no_spaces_round_bold_or_at_the_end_of_a_line(project):
    project.write("fonts/droid.ttf", droid())
    assert "各自は「山札」から引く" in rulebook(project, "各自は**「山札」**から\n引く").text(0)


def test_lines_break_as_each_script_wants(project):
    project.write("fonts/own.ttf", blocks("Own", "山札「」。กนเลา"))
    assert lines("山山山。山「札」", 35) == ["山山", "山。山", "「札」"]
    assert lines("กานเลนกา\u200bกา", 55) == ["กาน", "เลนกา", "กา"]
    assert lines("山", 1) == ["山"]


def test_long_words_in_narrow_cells_are_hyphenated_in_the_games_language(project):
    row = "| Rohstoffkartenstapel " * 7
    pdf = rulebook(project, f"{row}|\n{'|-' * 7}|", "languages: [de]")
    assert where(pdf, "tenstapel")[1] > where(pdf, "Rohstoffkar")[1] + 3
    assert lines("Rohstoffkartenstapel", 60, "de") == ["Rohstoffkar-", "tenstapel"]


def test_tall_letters_part_their_lines(project):
    project.write("fonts/tall.ttf", blocks("Tall", "ཀ", height=2000))
    pdf = rulebook(project, "{red: ཀ}<br>{blue: ཀ}")
    page = pdf.image(0, 8)
    assert ink(page, RED)[1] > LEFT and ink(page, RED)[3] < ink(page, BLUE)[1]
    assert ink(page, RED)[3] - ink(page, RED)[1] == approx(20 / MM, abs=0.25)


def test_a_paragraph_over_several_pages_loses_no_word_or_icon(project):
    words = [f"w{number}" for number in range(2500)]
    pdf = rulebook(project, f"- {{coin}} {' '.join(words)} {{coin}}")
    printed = " ".join(pdf.text(page) for page in range(len(pdf))).split()
    assert [word for word in printed if word[0] == "w"] == words and printed.count("•") == 1
    assert [face.page for face in pdf.faces()] == [0, len(pdf) - 1] and len(pdf) > 2


def test_a_note_over_several_pages_keeps_inside_its_box(project):
    pdf = rulebook(project, f"> {{red: {'a b ' * 4000}}}")
    for page in range(2):
        left, top, right, _ = ink(pdf.image(page, 8), RED)
        assert left > LEFT + 3 and right < RIGHT - 2 and top > LEFT + 2
    assert sum(pdf.text(page).count("b") for page in range(len(pdf))) == 4000
    assert all(pdf.fonts().values())


def test_a_long_title_stays_inside_the_footer(project):
    pdf = rulebook(project, "Text", f"title: {'Very long ' * 20}End")
    assert 170 < where(pdf, "End")[2] < RIGHT - 5


def test_a_sheets_caption_takes_the_projects_fonts(project):
    project.write("fonts/own.otf", blocks("Own", "山", "otf"))
    project.deck(game="title: 山山 משחק").build()
    assert "山山" in project.pdf().text(0) and "משחק" in project.pdf().text(0)
