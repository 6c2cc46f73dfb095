"""One face, looked at closely in headless Chromium."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.preview.using import (
    box_of,
    drag,
    mouse,
    next_frame,
    press,
    reload,
    showing,
    touch,
    wait_for_text,
)
from tests.support.projects import NAME, svg

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
SPOT = '<rect x="699" y="199" width="2" height="2" fill="red"/>'


@pytest.fixture
def board(tab, project):
    tab.resize(800, 600)
    project.write("templates/board.svg", svg(SPOT))
    return project.deck(game="pieces: {board: {size: 950 x 600 mm, front: board.svg}}")


def sharp(tab):
    next_frame(tab)
    tab.until("viewer.open && canvas.ariaBusy == 'false'")


def open_face(tab, name):
    tab.click(f".face:has([alt='{name}'])")
    sharp(tab)


def position(tab):
    return [float(number) for number in re.findall(r"-?[\d.]+", tab.each("#position")[0])]


def millimetres_at(tab, x, y):
    mouse(tab, "Moved", x, y)
    return position(tab)


def percent(tab):
    return int(tab.each("#viewer-about")[0].partition("%")[0])


def zoom_to_the_spot(tab):
    """Returns where it is in the window."""
    (left, top), (right, bottom) = millimetres_at(tab, 100, 200), millimetres_at(tab, 700, 500)
    at = (100 + 600 * (700 - left) / (right - left), 200 + 300 * (200 - top) / (bottom - top))
    at = tuple(map(round, at))
    for _ in range(6):
        mouse(tab, "Wheel", *at, deltaX=0, deltaY=-300)
    sharp(tab)
    return at


def red_box(tab):
    return (
        tab.screenshot("#canvas").getchannel("G").point(lambda green: 255 * (green < 9)).getbbox()
    )


def test_a_board_is_sharp_and_measured_and_only_what_is_in_view_is_drawn(tab, board):
    with showing(tab, board):
        open_face(tab, "board")
        zoom_to_the_spot(tab)
        left, top, right, bottom = red_box(tab)
        down = box_of(tab, "#canvas")["top"]
        assert right - left > 90
        assert millimetres_at(tab, left, top + down) == pytest.approx([699, 199], abs=0.1)
        assert millimetres_at(tab, right, bottom + down) == pytest.approx([701, 201], abs=0.1)
        image, row = tab.screenshot("#canvas"), (top + bottom) // 2
        assert [image.getpixel((x, row)) for x in (left - 2, left + 1)] == [WHITE, RED]

        tab.resize(2300, 500)
        sharp(tab)
        left, _, right, _ = red_box(tab)
        assert right - left > 90
        addresses = tab.run("performance.getEntriesByType('resource').map(entry => entry.name)")
        asked = [dict(parse_qsl(urlsplit(one).query)) for one in addresses if ".png?" in one]
        assert sorted(int(piece["width"]) for piece in asked[-2:]) == [252, 2048]
        assert max(int(piece["height"]) for piece in asked) < 600


def test_the_open_face_follows_saves_and_mistakes_and_reloads_at_one_zoom(tab, board):
    with showing(tab, board):
        open_face(tab, "board")
        zoom_to_the_spot(tab)
        spot = red_box(tab)

        def colour():
            sharp(tab)
            assert red_box(tab) == spot
            return tab.screenshot("#canvas").getpixel((spot[0] + 9, spot[1] + 9))

        board.edit("templates/board.svg", "red", "bleu")
        wait_for_text(tab, "#viewer-note", "templates/board.svg:3")
        board.edit("templates/board.svg", "bleu", "blue")
        tab.until("document.querySelector('#viewer-note').hidden")
        assert colour() == BLUE
        reload(tab)
        assert colour() == BLUE


def test_the_mouse_and_the_keyboard_zoom_and_pan(tab, board):
    with showing(tab, board):
        tab.run("document.querySelector('.face:has([alt=board])').focus()")
        press(tab, "Enter")
        sharp(tab)
        fitted = percent(tab)
        assert position(tab) == [475, 300]
        press(tab, "+", "+", "+", "-", "ArrowRight", "ArrowUp")
        assert percent(tab) == pytest.approx(fitted * 2.25, abs=2)
        x, y = position(tab)
        assert x - 475 == pytest.approx(300 - y, abs=0.2) and x > 500

        held = millimetres_at(tab, 300, 300)
        drag(tab, (300, 300), (380, 250))
        assert millimetres_at(tab, 380, 250) == pytest.approx(held, abs=0.1)
        drag(tab, (380, 250), (380, 250), clicks=2)
        assert percent(tab) == pytest.approx(fitted * 4.5, abs=4)
        assert position(tab) == pytest.approx(held, abs=0.1)
        press(tab, "0")
        assert percent(tab) == fitted
        press(tab, "Escape")
        assert tab.run("[viewer.open, document.activeElement.firstChild.alt]") == [False, "board"]


def test_fingers_pinch_and_pan_on_a_phone_with_small_pixels(tab, board):
    phone = {"width": 375, "height": 700, "deviceScaleFactor": 2, "mobile": True}
    tab.ask("Emulation.setDeviceMetricsOverride", **phone)
    with showing(tab, board):
        open_face(tab, "board")
        assert tab.run("canvas.width") == 750
        assert max(tab.each("#viewer button", "e.getBoundingClientRect().right")) <= 375
        fitted, held = percent(tab), millimetres_at(tab, 200, 400)
        touch(tab, [(170, 400), (230, 400)], [(80, 400), (320, 400)])
        assert percent(tab) == pytest.approx(4 * fitted, abs=3)
        touch(tab, [(200, 400)], [(120, 450)])
        assert position(tab) == pytest.approx(held, abs=0.2)


def test_the_open_card_is_stepped_turned_moved_renamed_and_deleted(tab, project):
    project.write("templates/back.svg", svg(NAME, "blue"))
    cards = "- {name: Hen, pet: a}\n- {name: Fox}\n- {name: Owl, pet: b}"
    with showing(tab, project.deck(cards, deck="back: back.svg")):
        tab.type("#filter", "pet:")
        open_face(tab, "Hen")
        press(tab, "+")
        zoomed = percent(tab)
        press(tab, "PageDown", "PageDown", "t")
        sharp(tab)
        assert (tab.each("#viewer-name"), percent(tab)) == (["Back of Owl"], zoomed)
        assert tab.screenshot().getpixel((800, 500)) == BLUE

        project.edit("cards.yaml", "{name: Hen,", "{each: {name: [Elk, Hen]},")
        wait_for_text(tab, "#games", "Elk")
        assert tab.each("#viewer-name") == ["Back of Owl"]
        project.edit("cards.yaml", "Owl", "Bat")
        wait_for_text(tab, "#viewer-name", "Back of Bat")
        project.edit("cards.yaml", "- {name: Bat", "# {name: Bat")
        wait_for_text(tab, "#viewer-note", "not in the project any more")
        project.edit("cards.yaml", "# {name: Bat", "- {name: Bat")
        tab.until("document.querySelector('#viewer-note').hidden")
        assert (tab.each("#viewer-name"), percent(tab)) == (["Back of Bat"], zoomed)
