import pytest

from tests.export.exported import BLUE, FRAMED, GREEN, RED, export, with_backs
from tests.support.projects import cardmill


@pytest.mark.parametrize(
    ("size", "options", "pixels"),
    [
        ("poker", (), (750, 1050)),
        ("euro-poker", (), (744, 1039)),
        ("poker", ("--dpi", 72), (180, 252)),
        ("poker", ("--bleed", "0.125in"), (825, 1125)),
        ("100 x 50 mm", ("--dpi", 254, "--bleed", 5), (1100, 600)),
    ],
)
def test_a_picture_has_the_exact_pixels_and_states_its_dpi(project, size, options, pixels):
    done = export(project.deck(front=FRAMED, deck=f"size: {size}"), "png", *options)
    image = done.image("d-001-hen.png")
    assert image.size == pixels
    assert round(image.info["dpi"][0]) == done.manifest["dpi"]


def test_without_bleed_the_picture_ends_at_the_cut(project):
    image = export(project.deck(front=FRAMED), "png").image("d-001-hen.png")
    corners = [image.getpixel(at) for at in ((0, 0), (749, 0), (0, 1049), (749, 1049))]
    assert corners == [GREEN, BLUE, BLUE, BLUE]


def test_bleed_is_what_the_template_draws_outside_the_cut(project):
    done = export(project.deck(front=FRAMED), "png", "--dpi", 254, "--bleed", 5)
    image = done.image("d-001-hen.png")
    assert [image.getpixel((x, 400)) for x in (0, 48, 51, 683, 686, 734)] == [
        *(RED, RED, BLUE, BLUE, RED, RED)
    ]
    assert [image.getpixel((400, y)) for y in (0, 48, 51, 937, 940, 988)] == [
        *(RED, RED, BLUE, BLUE, RED, RED)
    ]
    assert done.manifest["bleed_mm"] == 5


def test_each_distinct_face_is_one_file_and_the_manifest_pairs_them(project):
    cards = """
        - {name: Hen, colour: red, reverse: blue, count: 3}
        - {name: Twin, colour: red, reverse: lime}
        - {name: Bare, colour: blue, back: none}
        - {name: Cut, colour: black, count: 0}
    """
    done = export(with_backs(project, cards), "png", "--dpi", 20)
    assert [
        (c["name"], c["quantity"], done.colour(c["front"]), c["back"] and done.colour(c["back"]))
        for c in done.cards
    ] == [("Hen", 3, RED, BLUE), ("Twin", 1, RED, GREEN), ("Bare", 1, BLUE, None)]
    assert len(list(done.folder.glob("*.png"))) == 3
    assert done.result.out.endswith("png: 5 cards, in 4 files\n")


def test_a_round_piece_is_clear_outside_its_cut_and_a_square_one_is_not(project):
    pieces = """
        pieces:
          coin: {size: 20 mm, shape: circle, front: front.svg}
          tile: {size: 20 mm, front: front.svg}
    """
    done = export(project.deck(front=FRAMED, game=pieces), "png", "--dpi", 100)
    coin, tile = (done.image(card["front"]).convert("RGBA") for card in done.cards[1:])
    assert (coin.getpixel((2, 2))[3], coin.getpixel((50, 50))) == (0, (*BLUE, 255))
    assert tile.getpixel((2, 2)) == (*GREEN, 255)


def test_every_picture_past_the_pixel_limit_is_refused_at_once(project):
    pieces = """
        pieces:
          board: {size: 500 mm, front: front.svg}
          mat: {size: 900 mm, front: front.svg}
    """
    project.deck(front=FRAMED, game=pieces)
    said = cardmill("export", "png", "--dpi", 1200, status=1).err
    assert "g > board" in said and "23,622 x 23,622 pixels" in said and "g > mat" in said
    assert not (project.folder / "output").exists()
