from pathlib import Path

import pytest
from pytest import approx

from generator.files.project_folder import Folder
from generator.render.text.typefaces.fonts import FontBook
from tests.render.looking import (
    RED,
    box,
    cards,
    differing,
    faces,
    ink,
    ink_area,
    line,
    lines_of,
    problems,
)
from tests.render.typefaces import DEJAVU, blocks, droid


@pytest.mark.parametrize("kind", ["ttf", "otf"])
@pytest.mark.parametrize("name", ["My Blocks", "'my blocks', serif", "MyBlocks-Regular"])
def test_a_projects_font_is_used_and_embedded(project, kind, name):
    project.write(f"fonts/sub folder/any.{kind}", blocks("My Blocks", "Hen", kind))
    pdf = project.deck(front=line(attributes=f'font-family="{name}"')).build()
    assert ink(faces(pdf)[0]) == approx((6.5, 16.5, 20.5, 20), abs=0.25)
    assert pdf.texts() == ["Hen"]
    assert any("MyBlocks" in font for font in pdf.fonts())
    assert all(pdf.fonts().values())


def test_a_variable_font_gives_each_weight(project):
    project.write("fonts/v.ttf", blocks("Vary", "Hen", "variable", height=800))
    front = line(attributes='font-family="Vary" font-weight="{{ card.weight }}"')
    project.deck("- {name: Hen, each: {weight: [400, 500, 580, bold]}}", front)
    assert [20 - ink(face)[1] for face in faces(project.build())] == approx(
        [2, 2.67, 3.33, 4], abs=0.2
    )


@pytest.mark.parametrize("family", ["", 'font-family="sans-serif"', 'font-family="monospace"'])
def test_no_family_or_a_generic_one_is_the_bundled_text_font(project, family):
    project.write("fonts/a.ttf", blocks("Aardvark", "Hen"))
    named = faces(project.deck(front=line(attributes='font-family="Nunito"')).build())
    assert differing(*named, *faces(project.deck(front=line(attributes=family)).build())) == 0


@pytest.mark.parametrize("kind", ["ttf", "otf"])
def test_one_borrowed_character_leaves_the_rest_of_its_line_alone(project, kind):
    project.write(f"fonts/a.{kind}", blocks("Blocks", "Hen★", kind))
    plain, starred = faces(project.deck(cards({"name": "Hen"}, {"name": "Hen★"}), line()).build())
    word = (40, 100, int(ink(plain)[2] * 8), 200)
    alone = faces(project.deck(cards({"name": "Hen"}, {"name": "Hen "}), line()).build())[1]
    assert differing(starred.crop(word), alone.crop(word)) == 0
    assert ink(starred)[2] - ink(plain)[2] == approx(4.8, abs=0.4)


def test_families_are_tried_in_the_order_given(project):
    project.write("fonts/a.ttf", blocks("Low", "★", height=200))
    project.write("fonts/b.ttf", blocks("Tall", "★", height=800))
    project.deck(front=line("★", 'font-family="Nunito, Tall, Low"'))
    assert ink(faces(project.build())[0])[1] == approx(16, abs=0.2)


@pytest.mark.parametrize("kind", ["ttf", "otf"])
def test_a_missing_bold_or_italic_is_imitated(project, kind):
    project.write(f"fonts/a.{kind}", blocks("Blocks", "H", kind))
    front = line("{{ card.name | rich }}", 'font-family="Blocks"')
    project.deck(cards({"name": "H"}, {"name": "**H**"}, {"name": "*H*"}), front)
    plain, bold, italic = faces(project.build())
    assert ink_area(bold) > ink_area(plain) * 1.05
    assert ink(italic)[2] - ink(plain)[2] == approx(0.7, abs=0.2)
    assert ink_area(italic) == approx(ink_area(plain), rel=0.05)


def test_a_fallback_font_imitates_bold_words_but_not_a_bold_line(project):
    project.write("fonts/a.ttf", blocks("Blocks", "重"))
    project.deck(cards({"name": "重"}, {"name": "**重**"}), line("{{ card.name | rich }}"))
    plain, bold = faces(project.build())
    assert ink_area(bold) > ink_area(plain) * 1.05
    project.deck(front=line("重", 'font-weight="bold"'))
    assert project.build().texts() == ["重"]


@pytest.mark.parametrize(
    ("lacking", "mended", "said"),
    [
        ('font-variant="small-caps"', 'text-transform="uppercase"', "has no small caps"),
        ('rotate="5" font-weight="bold"', 'rotate="5"', "take the bold off"),
    ],
)
def test_a_style_that_cannot_be_imitated_is_an_error(project, lacking, mended, said):
    project.write("fonts/a.ttf", blocks("Blocks", "HenEN"))
    project.deck(front=line(attributes=f'font-family="Blocks" {lacking}'))
    assert said in project.errors()
    project.edit("templates/front.svg", lacking, mended)
    assert ink(faces(project.build())[0])


def test_no_other_family_stands_in_for_a_font_that_cannot_be_read(project):
    project.deck(front=line(attributes='font-family="Blocks, Nunito"'))
    project.write("fonts/blocks.woff2", b"wOF2")
    assert "blocks.woff2 is there, but cannot be read" in project.errors()
    project.write("fonts/blocks.ttf", blocks("Blocks", "Hen"))
    assert "Blocks" in str(project.build().fonts())


@pytest.mark.parametrize("name", ["a.ttf", "a.woff2"])
def test_a_font_that_cannot_be_read_is_named(project, name):
    project.deck().write(f"fonts/{name}", b"not a font")
    assert [problem[:2] for problem in problems()] == [("warning", f"fonts/{name}")]


def test_chinese_and_japanese_wrap_between_characters_but_not_before_a_full_stop(project):
    project.write("fonts/droid.ttf", droid())
    project.deck(cards({"name": "山札からカードを引く。「収穫」を得る。"}), box())
    assert lines_of(project.build()) == ["山札からカードを引", "く。「収穫」を得る。"]


@pytest.mark.parametrize("words", [("שלום", "עולם", "קלף"), ("مرحبا", "بالعالم", "ورقة")])
def test_right_to_left_text_starts_at_the_top_right_and_wraps(project, words):
    project.write("fonts/dejavu.ttf", DEJAVU.read_bytes())
    rest = " ".join(words[1:] * 4)
    face = faces(project.deck(front=box(f'<tspan fill="red">{words[0]}</tspan> {rest}')).build())[0]
    left, _, right, bottom = ink(face, RED)
    assert right == approx(56, abs=0.7) and left > 40 and bottom < 17
    assert ink(face)[0] >= 5.8 and ink(face)[3] > 20


@pytest.mark.parametrize("kind", ["ttf", "otf"])
def test_each_part_of_an_indic_syllable_takes_its_own_room(project, kind):
    project.write(f"fonts/a.{kind}", blocks("Blocks", "काम", kind))
    face = faces(project.deck(front=line("काका", 'fill="red"')).build())[0]
    assert ink(face, RED) == approx((6.5, 16.5, 25.5, 20), abs=0.25)


def test_a_number_keeps_its_order_in_right_to_left_text(project):
    project.write("fonts/dejavu.ttf", DEJAVU.read_bytes())
    front = box('קח <tspan fill="red">+1</tspan><tspan fill="blue">2</tspan> קלפים')
    face = faces(project.deck(front=front).build())[0]
    assert ink(face, RED)[2] <= ink(face, (0, 0, 255))[0]


def test_a_font_in_use_does_not_hold_on_to_its_file(project):
    """Windows lets nobody save a mapped file, and elsewhere the font would change under us."""
    project.write("fonts/a.ttf", blocks("Blocks", "a"))
    font = FontBook(Folder(Path.cwd())).choose("Blocks", 400, False).fonts[0]
    with font.path.open("r+b") as file:
        file.write(bytes(font.path.stat().st_size))
    assert font.ink("a") == (0.7, 0)
