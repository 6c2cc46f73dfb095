import pytest

from tests.export.exported import BLUE, FRAMED, GREEN, RED, WHITE, export, with_backs
from tests.support.projects import cardmill, svg

CARDS = """
    - {name: Hen, colour: red, reverse: blue, count: 3}
    - {name: Fox, colour: lime, reverse: blue}
"""


@pytest.mark.parametrize(
    ("target", "size", "pixels", "bleed"),
    [
        ("gamecrafter", "poker", (825, 1125), 37.5),
        ("gamecrafter", "bridge", (750, 1125), 37.5),
        ("gamecrafter", "1.75 x 2.5 in", (600, 825), 37.5),
        ("gamecrafter", "tarot", (900, 1500), 37.5),
        ("gamecrafter", "63.35 x 88.75 mm", (825, 1125), 38.4),
        ("gamecrafter", "jumbo", (1125, 1725), 37.5),
        ("gamecrafter", "micro", (450, 600), 37.5),
        ("gamecrafter", "3.5 x 2 in", (675, 1125), 37.5),
        ("gamecrafter", "domino", (600, 1125), 37.5),
        ("gamecrafter", "square", (1125, 1125), 37.5),
        ("gamecrafter", "small-square", (825, 825), 37.5),
        ("gamecrafter", "euro-square", (900, 900), 36.6),
        ("mpc", "poker", (822, 1122), 36),
        ("mpc", "euro-poker", (816, 1110), 35.6),
    ],
)
def test_images_have_the_services_pixels_and_bleed(project, target, size, pixels, bleed):
    done = export(project.deck(front=FRAMED, deck=f"size: {size}"), target)
    image = done.image(done.cards[0]["front"])
    assert (image.size, image.mode, round(image.info["dpi"][0])) == (pixels, "RGB", 300)
    left, top, right, bottom = image.getchannel("R").point(lambda red: red < 128).getbbox()
    margins = (left, top, image.width - right, image.height - bottom)
    assert margins == pytest.approx((bleed,) * 4, abs=1)
    assert {image.getpixel((0, 0)), image.getpixel((pixels[0] - 1, pixels[1] - 1))} == {RED}


@pytest.mark.parametrize(
    ("size", "pixels", "across", "down"),
    [("euro-poker", (825, 1125), 40.5, 42.8), ("us-game", (750, 1125), 44.3, 48.7)],
)
def test_a_card_well_under_its_image_gets_bleed_to_the_edge(project, size, pixels, across, down):
    front = svg('<rect width="{{ width }}" height="{{ height }}" fill="#00f"/>', "#f00")
    done = export(project.deck(front=front, deck=f"size: {size}"), "gamecrafter")
    image = done.image(done.cards[0]["front"])
    assert image.size == pixels and image.getchannel("G").getextrema() == (0, 0)
    left, top, right, bottom = image.getchannel("R").point(lambda red: red < 128).getbbox()
    margins = (left, top, image.width - right, image.height - bottom)
    assert margins == pytest.approx((across, down) * 2, abs=1)


def test_the_game_crafter_gets_quantities_in_names_and_one_shared_back(project):
    done = export(with_backs(project, CARDS), "gamecrafter")
    assert {name: done.colour(name) for name in done.manifest["files"]} == {
        "d/back.png": BLUE,
        "d/fronts/001-hen[face,3].png": RED,
        "d/fronts/002-fox[face,1].png": GREEN,
    }


def test_mpc_gets_a_file_for_each_copy_and_backs_in_the_same_order(project):
    done = export(
        with_backs(project, CARDS + "    - {name: Bare, colour: blue, back: none}"), "mpc"
    )
    fronts, backs = (sorted(done.folder.glob(f"d/{side}/*")) for side in ("fronts", "backs"))
    assert [path.name for path in fronts] == [path.name for path in backs]
    assert list(map(done.colour, fronts)) == [RED, RED, RED, GREEN, BLUE]
    assert list(map(done.colour, backs)) == [BLUE, BLUE, BLUE, BLUE, WHITE]
    assert "no back get a white one" in done.result.out


def test_a_landscape_card_is_turned_so_that_both_sides_share_a_top_edge(project):
    project.deck(front=FRAMED, deck="size: 3.5 x 2.5 in\nback: front.svg")
    done = export(project, "mpc")
    front, back = (done.image(done.cards[0][side]) for side in ("front", "back"))
    assert front.size == back.size == (822, 1122)
    # The top edge is on the right of the front, which is the left of the back.
    assert (front.getpixel((760, 60)), back.getpixel((60, 1060))) == (GREEN, GREEN)


@pytest.mark.parametrize(
    ("target", "offered"),
    [
        ("gamecrafter", ["poker (63.5 x 88.9 mm)", "bridge", "44.45 x 63.5 mm", "tarot"]),
        ("mpc", ["poker (63.5 x 88.9 mm)", "euro-poker (63 x 88 mm)"]),
    ],
)
def test_a_size_that_the_service_lacks_gets_a_list_of_those_it_has(project, target, offered):
    project.deck(deck="size: 70 x 90 mm")
    said = cardmill("export", target, status=1).err
    assert said.startswith("cards.yaml:5: g > d: cardmill knows no 70 x 90 mm card")
    assert [size for size in offered if size in said] == offered


def test_a_deck_too_large_for_one_order_is_refused(project):
    project.deck("- {name: Hen, count: 613}")
    assert "at most 612 cards in an order" in cardmill("export", "mpc", status=1).err


def test_pieces_are_left_out_and_named(project):
    done = export(project.deck(game="pieces: {coin: {size: 20 mm}}"), "gamecrafter")
    assert [card["deck"] for card in done.cards] == ["d"]
    assert "Left out: coin." in done.result.out
