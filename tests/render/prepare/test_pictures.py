import base64

import pytest
from PIL import Image

from tests.render.looking import (
    BLACK,
    BLUE,
    RED,
    WHITE,
    art,
    cards,
    colour,
    faces,
    flat,
    ink,
    picture,
)
from tests.support.pdfs import near
from tests.support.projects import svg

SHOWN = '<image href="{{ card.art }}" x="10" y="10" width="40" height="40"/>'


def show(project, name, content, *options, background="white"):
    project.write(name, content)
    project.deck(cards({"art": name}), svg(SHOWN, background))
    return faces(project.build(*options))[0]


def halves(mode="RGB", left=RED, right=BLUE):
    image = Image.new(mode, (600, 300), right)
    image.paste(left, (0, 0, 300, 300))
    return image


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("art/hen.png", "art\\hen.png"),
        ("my art/poule d'été #1 & 50%.png",) * 2,
        ("e\u0301te\u0301/hen.png", "\xe9t\xe9/hen.png"),
        ("my art/hen.png", "my%20art/hen.png"),
        ("templates/hen.png", "hen.png"),
    ],
)
def test_a_picture_is_found_however_its_path_is_written(project, stored, typed):
    project.write(stored, flat(RED))
    project.deck(cards({"art": typed}), SHOWN)
    assert near(colour(faces(project.build())[0], 30, 30), RED)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "TIFF"])
def test_each_kind_of_picture_keeps_its_colours_and_shape(project, kind):
    face = show(project, f"a.{kind}", picture(halves(), kind))
    assert ink(face, RED) == pytest.approx((10, 20, 30, 40), abs=0.4)
    assert near(colour(face, 40, 30), BLUE)


@pytest.mark.parametrize("mode", ["RGBA", "P", "LA"])
def test_a_transparent_picture_shows_what_is_behind_it(project, mode):
    image = halves("RGBA", (0, 0, 0, 255), (0, 0, 0, 0)).convert(mode)
    face = show(project, "a.png", picture(image), background="red")
    assert near(colour(face, 20, 30), BLACK) and near(colour(face, 40, 30), RED)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_photograph_is_turned_upright(project, kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    face = show(project, "a.img", picture(halves(), kind, exif=exif))
    assert ink(face, RED) == pytest.approx((20, 10, 40, 30), abs=0.4)


@pytest.mark.parametrize(
    ("image", "kind", "seen"),
    [
        (Image.new("CMYK", (400, 400), (0, 255, 255, 0)), "JPEG", RED),
        (Image.new("I;16", (400, 400), 0x8000), "PNG", (128,) * 3),
        (Image.new("L", (400, 400), 128), "JPEG", (128,) * 3),
        (Image.new("1", (400, 400), 0), "TIFF", BLACK),
    ],
)
def test_other_colour_modes_look_as_in_a_viewer(project, image, kind, seen):
    assert near(colour(show(project, "a.img", picture(image, kind)), 30, 30), seen)


def test_a_large_picture_on_ninety_cards_is_stored_once_and_scaled_down(project):
    project.write("a.jpg", picture(Image.new("RGB", (4000, 3000), RED), "JPEG"))
    number = '<text x="9" y="70" font-size="5">{{ card.n }}</text>'
    project.deck(f"- {{art: a.jpg, each: {{n: {list(range(90))}}}}}", SHOWN + number)
    pdf = project.build()
    [stored] = pdf.pictures()
    assert 300 <= stored.Width / (40 / 25.4) <= 340


def test_pixel_art_may_be_coarse(project):
    project.write("a.png", flat(RED, 16))
    project.deck("- {art: a.png}", SHOWN.replace("<image", '<image image-rendering="pixelated"'))
    assert near(colour(faces(project.build())[0], 30, 30), RED)


def test_svg_art_stays_vector_with_its_text(project):
    drawing = art('<text x="1" y="5" font-size="2">Moo</text>')
    encoded = base64.b64encode(drawing.encode()).decode()
    project.write("a.svg", drawing)
    project.deck(cards({"art": "a.svg"}, {"art": f"data:image/svg+xml;base64,{encoded}"}), SHOWN)
    pdf = project.build()
    assert pdf.texts() == ["Moo", "Moo"]
    assert pdf.pictures() == []


def test_drawings_that_share_ids_and_classes_keep_their_own_looks(project):
    for name in ("red", "blue"):
        body = (
            f"<style>.a {{ fill: {name} }} #s {{ fill: url(#g) }}</style>"
            f'<linearGradient id="g"><stop stop-color="{name}"/></linearGradient>'
            '<rect class="a" width="10" height="3"/><rect id="s" y="3" width="10" height="3"/>'
            '<use href="#s" y="3"/>'
        )
        project.write(f"{name}.svg", art(body))
    project.deck(
        front='<image href="red.svg" x="5" y="5" width="20" height="20"/>'
        '<image href="blue.svg" x="35" y="5" width="20" height="20"/>'
        '<rect class="a" id="s" x="5" y="50" width="9" height="9"/>'
    )
    face = faces(project.build())[0]
    assert ink(face, RED) == pytest.approx((5, 5, 25, 23), abs=0.3)
    assert ink(face, BLUE) == pytest.approx((35, 5, 55, 23), abs=0.3)
    assert near(colour(face, 9, 55), BLACK)


def test_art_takes_no_style_from_the_template_and_stays_on_its_canvas(project):
    project.write("a.svg", art('<rect x="-9" width="30" height="5"/>'))
    project.deck("- {art: a.svg}", f'<g fill="red" stroke="blue">{SHOWN}</g>')
    face = faces(project.build())[0]
    assert ink(face) == ink(face, BLACK) == pytest.approx((10, 10, 50, 30), abs=0.2)


def test_art_finds_its_own_pictures_beside_it(project):
    project.write("art/skin.png", flat(RED))
    face = show(project, "art/a.svg", art('<image href="skin.png" width="10" height="10"/>'))
    assert near(colour(face, 30, 30), RED)


def test_a_filter_is_drawn(project):
    blur = '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>'
    project.deck(front=blur + '<rect x="9" y="9" width="40" height="40" filter="url(#f)"/>')
    assert near(colour(faces(project.build())[0], 9, 30), (128,) * 3, 40)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.png", flat(RED)), ("a.svg", art('<rect width="10" height="10" fill="red"/>'))],
    ids=["pixels", "vector"],
)
def test_low_ink_fades_art_unless_it_is_kept(project, name, content):
    assert near(colour(show(project, name, content, "--low-ink"), 30, 30), (255, 217, 217))
    project.edit("templates/front.svg", "<image", '<image data-ink="keep"')
    assert near(colour(faces(project.build("--low-ink"))[0], 30, 30), RED)


def test_low_ink_turns_white_text_on_a_dark_ground_dark(project):
    project.deck(front=svg('<text x="9" y="30" font-size="20" fill="white">H</text>', "navy"))
    face = faces(project.build("--low-ink"))[0]
    assert near(colour(face, 50, 50), WHITE, 45)
    assert ink(face, (28, 26, 23))
