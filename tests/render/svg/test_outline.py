import math

import pytest

from generator.model import Size
from generator.problems import Location
from generator.render.faults import Fatal
from generator.render.graphics.polygons import area_of
from generator.render.svg.outline import read_outline

HOLE = math.pi * 2**2
PLATE = '<rect width="40" height="20"/>'


def read(body, head='viewBox="0 0 40 20"', size=(40, 20), one_length=False):
    """The body starts on line 2."""
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    text = body if body.startswith("<?") else f"<svg {spaces} {head}>\n{body}</svg>"
    return read_outline(text, Location("cut.svg", 1), Size(*size), one_length)


def area(*arguments, **options):
    trim, warnings = read(*arguments, **options)
    assert not warnings
    return area_of(trim.outline)


@pytest.mark.parametrize(
    "body",
    [
        PLATE + '<circle cx="10" cy="10" r="2"/>',
        '<circle cx="10" cy="10" r="2" fill="none" stroke="red"/>' + PLATE,
        PLATE + '<ellipse cx="25%" cy="50%" rx="2" ry="2" style="fill: #FFF"/>',
        '<path d="M0 0H40V20H0zM8 10a2 2 0 1 1 4 0a2 2 0 1 1-4 0z"/>',
        '<polygon points="0,0 0,20 40,20 40,0"/><rect x="8" y="8" width="4" height="4" rx="9"/>',
        '<g transform="rotate(90) scale(2 -2)"><rect width="10" height="20"/>'
        '<circle r="1" transform="translate(5 5)"/></g>',
        '<defs><circle id="c" r="2"/></defs><use xlink:href="#c" x="10" y="10"/>' + PLATE,
        '<symbol id="c" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol>'
        '<use href="#c" x="8" y="8" width="4" height="4"/>' + PLATE,
        '<rect width="25" height="20"/><rect x="20" width="20" height="20" fill="red"/>'
        '<circle cx="10" cy="10" r="2" fill="white"/><text>Label</text>',
        '<g stroke="red"><line x2="40"/><line x1="40" y1="20" x2="40"/><path d="M0 0V20.001"/>'
        '<polyline points="40 20 0 20"/><circle cx="10" cy="10" r="2"/></g>',
    ],
)
def test_a_plate_with_a_hole_is_the_same_however_it_is_drawn(body):
    cut = area(body)
    assert cut.bounds == pytest.approx((0, 0, 40, 20), abs=0.01)
    assert cut.area == pytest.approx(800 - HOLE, abs=0.1)
    assert cut.interiors[0].centroid.coords[0] == pytest.approx((10, 10), abs=0.01)
    assert cut.exterior.is_ccw != cut.interiors[0].is_ccw


INKSCAPE = """<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg width="210mm" height="297mm" viewBox="0 0 210 297" xmlns="http://www.w3.org/2000/svg"
  xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
  xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd">
<sodipodi:namedview pagecolor="#ffffff"/><defs id="defs1"/>
<g inkscape:groupmode="layer" style="display:none"><path d="m 0,0 90,90"/></g>
<g inkscape:groupmode="layer" transform="translate(-12.5,3e1)">
<path style="fill:none;stroke:#000000;stroke-width:0.26" d="m 50,100 h 80 l -80,40 z"/></g></svg>"""
ILLUSTRATOR = """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd"
 [<!ENTITY ns_svg "http://www.w3.org/2000/svg">]>
<svg xmlns="&ns_svg;" x="0px" y="0px" viewBox="0 0 113.39 56.69" xml:space="preserve">
<style type="text/css">.st0{fill:none;stroke:#EC008C;} .st1{display:none;}</style>
<circle class="st1" r="9"/><path class="st0" d="M0,0h113.39L0,56.69V0.01"/></svg>"""
FIGMA = """<?xml version="1.0"?>
<svg width="400" height="200" viewBox="0 0 400 200" fill="none" xmlns="http://www.w3.org/2000/svg">
<g clip-path="url(#clip0_1_2)"><rect width="400" height="200" fill="white"/>
<path d="M0 0H400L0 200V0Z" fill="#D9D9D9"/></g>
<defs><clipPath id="clip0_1_2"><rect width="400" height="200" fill="white"/></clipPath></defs>
</svg>"""


@pytest.mark.parametrize("text", [INKSCAPE, ILLUSTRATOR, FIGMA], ids=["inkscape", "ai", "figma"])
def test_files_in_the_manner_of_drawing_programs(text):
    cut = area(text)
    assert cut.bounds == pytest.approx((0, 0, 40, 20), abs=0.02)
    assert cut.area == pytest.approx(400, abs=0.5)
    assert cut.centroid.coords[0] == pytest.approx((40 / 3, 20 / 3), abs=0.02)


def test_an_outline_stays_where_it_lies_on_a_page_of_the_pieces_size():
    assert area('<rect x="2" y="1" width="30" height="10"/>').bounds == (2, 1, 32, 11)


def test_one_length_is_an_icons_longer_side():
    body = '<path d="M0 0h24v24H0z" fill="none"/><rect x="8" y="2" width="10" height="20"/>'
    trim, warnings = read(body, 'viewBox="0 0 24 24"', (30, 30), one_length=True)
    assert (trim.size, area_of(trim.outline).bounds, warnings) == ((15, 30), (0, 0, 15, 30), ())


def test_a_large_curve_is_followed_closely():
    cut = area('<circle cx="1" cy="1" r="1"/>', 'viewBox="0 0 2 2"', (500, 500))
    centre = cut.centroid
    assert 249.95 < cut.exterior.distance(centre) <= 250


def test_a_white_shape_across_the_edge_is_a_notch():
    cut = area(PLATE + '<circle cx="20" r="2" fill="white"/>')
    assert cut.area == pytest.approx(800 - HOLE / 2, abs=0.1)


def test_stretching_and_a_coloured_detail_are_warned_of():
    _, [stretched] = read(PLATE, size=(40, 30))
    assert 'write "size: 40 x 20 mm"' in stretched.text
    trim, [detail] = read(PLATE + '\n<circle cx="10" cy="10" r="2" fill="red"/>')
    assert (len(trim.outline), detail.location.line) == (1, 3)


BOMB = "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 9 + "</g>" for n in range(12))


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ('<path d="M0 0H40V20"/>', 2, "is open: it stops at 40, 20"),
        (PLATE + '\n<path d="M5 5h3v3" stroke="red"/>', 3, "is open"),
        ('<path d="M0 0L40 20V0L0 20z"/>', 2, "crosses itself at 20, 10"),
        ('<polygon points="20 0 26 20 10 7 30 7 14 20"/>', 2, "crosses itself"),
        ('<path d="M0 0H30V20H0zM25 5H40V9H25z"/>', 2, "crosses itself at 30"),
        ('<path d="M0 0H30V15H10V5H20V20H0z"/>', 2, "crosses itself at 20, 15"),
        ('<circle r="5"/>\n<circle cx="30" r="3"/>', 3, "falls into 2 parts"),
        (
            PLATE + '<circle cx="9" cy="9" r="6"/>\n<circle cx="9" cy="9" r="2"/>',
            3,
            "inside a hole",
        ),
        (f"{PLATE}\n{PLATE}", 3, "drawn twice"),
        ('<path d="M0 0H40z"/>', 2, "nothing inside"),
        ('<path d="M0 0z"/>', 1, "no shape"),
        ("<text>Hen</text>", 1, "no shape"),
        ('<path d="M0 0H40Vz"/>', 2, "has a mistake"),
        ('<rect width="wide" height="2"/>', 2, "is not a number"),
        ('<path d="M0 0H1e999V1e999z"/>', 2, "too large"),
        ('<rect width="40" height="20" transform="scale(0)"/>', 1, "no shape"),
        ('<clipPath id="c"><circle r="5"/></clipPath>\n<g clip-path="url(#c)"/>', 3, "a clip"),
        ('<g id="g"><use href="#g"/></g>', 2, "uses itself"),
        ('<use href="other.svg#a"/>', 2, "points at nothing"),
        (f'<g id="a0"/>{BOMB}', 1, "limit of 100,000"),
        ("<g>", 2, "not valid SVG"),
    ],
)
def test_what_cannot_be_cut_is_refused_at_its_line(body, line, words):
    with pytest.raises(Fatal, match=words) as raised:
        read(body)
    assert str(raised.value.fault.location) == f"cut.svg:{line}"
