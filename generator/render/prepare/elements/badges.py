"""Draws a number in a disc or on an icon, and the coloured shapes that some emoji are."""

from lxml import etree

from generator.render.graphics.colours import DARK_INK, ink_on
from generator.render.graphics.geometry import Box
from generator.render.svg.document import SVG, Element
from generator.render.svg.styles.computed import Style
from generator.render.text.lines.layout import PlacedText, place
from generator.render.text.outlines import outline_of_placed
from generator.render.text.text_style import TextFragment, TextStyle
from generator.render.text.typefaces.fonts import TEXT_FAMILY, FontBook

# A badge must not take on the outline or the spacing of the text round it.
UNSTYLED = {
    "stroke": "none", "stroke-dasharray": "none", "letter-spacing": "0", "word-spacing": "0",
    "text-anchor": "start", "dominant-baseline": "auto", "direction": "ltr",
}  # fmt: skip

_GREY = "#e6e1d8"
_OUTLINE, _HALO = 0.055, 0.2
_ONE_DIGIT, _SEVERAL_DIGITS, _DIGIT_HEIGHT = 0.8, 0.66, 0.705
"""The first two are font sizes, as shares of the badge's height. The last is in ems."""
_STYLE = Style({})
_SWATCH_PATHS = {
    "circle": "M1 5a4 4 0 0 0 8 0a4 4 0 0 0-8 0z",
    "square": "M1.3 1.3h7.4v7.4H1.3z",
    "heart": "M5 9C2 6.8.8 5.2.8 3.6C.8 1 4 .6 5 3C6 .6 9.2 1 9.2 3.6C9.2 5.2 8 6.8 5 9z",
    "diamond": "M5 .8L9.2 5L5 9.2L.8 5z",
    "small diamond": "M5 2.4L7.6 5L5 7.6L2.4 5z",
    "book": "M1.8 1h6.4v8H1.8zM3 1v6.6M1.8 7.6h6.4",
}
"""Each is drawn in a square of 10."""


def draw_swatch(group: Element, box: Box, shape: str, colour: str) -> None:
    """Draws a coloured emoji shape, outlined to show on any background. Low ink keeps it."""
    place = f"translate({box.x:.6g} {box.y:.6g}) scale({box.height / 10:.6g})"
    path = {"d": _SWATCH_PATHS[shape], "transform": place, "stroke-linejoin": "round"}
    swatch = etree.SubElement(group, f"{SVG}g", UNSTYLED)
    for outline, width in (("#ffffff", "1.3"), (DARK_INK, "0.5")):
        paint = {"fill": colour, "stroke": outline, "stroke-width": width}
        etree.SubElement(swatch, f"{SVG}path", path | paint)


def draw_disc(group: Element, box: Box, colour: str, *, low_ink: bool) -> str:
    """Draws the outlined disc behind a number, and gives the colour that reads on it."""
    fill = "#ffffff" if low_ink else colour or _GREY
    outline = _OUTLINE * box.height
    disc = box.grown(-outline / 2)
    sides = disc._asdict() | {"rx": disc.height / 2, "stroke-width": outline}
    shape = {name: f"{side:.6g}" for name, side in sides.items()}
    etree.SubElement(group, f"{SVG}rect", shape, fill=fill, stroke=DARK_INK)
    return ink_on(fill)


def placed_number(number: str, box: Box, fonts: FontBook) -> PlacedText:
    size = box.height * (_ONE_DIGIT if len(number) == 1 else _SEVERAL_DIGITS)
    text_style = TextStyle(_STYLE, fonts.choose(TEXT_FAMILY, 700, False).fonts[0])
    fragment = TextFragment(number, text_style, text_style.width(number))
    scale, (x, y) = size / _STYLE.size, box.centre
    return place(fragment, x - fragment.width * scale / 2, y + _DIGIT_HEIGHT * size / 2, scale)


def draw_halo(group: Element, number: PlacedText) -> str:
    """Draws white round a number, so that it reads on any icon. Gives the digits' colour."""
    outline = {"d": outline_of_placed(number), "stroke-width": f"{_HALO * number.size:.6g}"}
    paint = {"fill": "#ffffff", "stroke": "#ffffff", "stroke-linejoin": "round"}
    etree.SubElement(group, f"{SVG}path", outline | paint)
    return DARK_INK
