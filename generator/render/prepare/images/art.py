"""SVG art, which is defined once in a face and shown wherever it is wanted."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from lxml import etree

from generator.problems import Location, quoted
from generator.render.face_problems import FaceProblem
from generator.render.graphics.geometry import Box, fit
from generator.render.prepare.marks import Drawing
from generator.render.svg.document import SVG, XLINK_HREF, Element, markup_of
from generator.render.svg.styles.attributes import REFERENCE
from generator.render.text.typefaces.fonts import Font

ART_PREFIX = "cardmill-art-"

_WIDEST_FIGURE = 1.1

# Art must not inherit these from the template round it.
_RESET = {
    "fill": "#000000", "fill-opacity": "1", "fill-rule": "nonzero", "stroke": "none",
    "stroke-width": "1", "stroke-opacity": "1", "stroke-dasharray": "none",
    "stroke-linecap": "butt", "stroke-linejoin": "miter", "paint-order": "normal",
    "letter-spacing": "0", "word-spacing": "0", "text-anchor": "start", "dominant-baseline": "auto",
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class Art:
    """A prepared drawing. `definitions` holds it under `id`, after the art that it uses."""

    id: str
    view: Box
    width: float
    height: float
    definitions: Mapping[str, bytes]
    elements: int
    problems: tuple[FaceProblem, ...]
    fonts: frozenset[Font]
    pictures: Mapping[str, int]
    game_icons: frozenset[str]
    """The names of the icons in it that need a credit."""

    @property
    def is_cut_out(self) -> bool:
        """True if it has the shape of a figure or a symbol, and not of a scene."""
        return self.width <= _WIDEST_FIGURE * self.height


def show_art(element: Element, art: Art, box: Box, aspect: str) -> None:
    """Turns the element into a group that shows the art, clipped to its own canvas."""
    element.tag = f"{SVG}g"
    del element[:]
    for name in ("x", "y", "width", "height", "preserveAspectRatio"):
        element.attrib.pop(name, None)
    port = etree.SubElement(element, f"{SVG}svg", _port(art.view, box, aspect))
    etree.SubElement(port, f"{SVG}use", href=f"#{art.id}")


@lru_cache(maxsize=1024)
def _port(view: Box, box: Box, aspect: str) -> dict[str, str]:
    if "slice" not in aspect:
        matrix = fit(view, box, aspect)
        x, y = matrix.apply(view.x, view.y)
        box, aspect = Box(x, y, view.width * matrix.a, view.height * matrix.d), "none"
    return {"preserveAspectRatio": aspect, **box.as_attributes(), "viewBox": view.as_view_box()}


def cropped_text(
    drawing: Drawing, view: Box, locate: Callable[[Element], Location]
) -> Iterator[FaceProblem]:
    """An error for each text that is partly off the art's canvas. One wholly off it is a note."""
    for element, style, viewport, words, *_, extents in drawing.letterings:
        if not (style.is_visible and viewport.matrix) or style.is_decorative:
            continue
        on_canvas = set()
        for layout, turned in extents:
            for placed in layout:
                slack, middle = min(placed.size / 10, placed.width / 2), placed.y - placed.size / 3
                for along in (slack, placed.width / 2, placed.width - slack):
                    x, y = (viewport.matrix @ turned).apply(placed.x + along, middle)
                    on_canvas.add(0 <= x - view.x <= view.width and 0 <= y - view.y <= view.height)
        if on_canvas == {True, False}:
            advice = (
                f"{quoted(words)} runs off the edge of its picture. Shorten it, or let it shrink "
                'in a data-box="W H". If that is meant, give the text data-decorative="true".'
            )
            yield FaceProblem("error", locate(element), advice, words, "cropped")


def as_definition(root: Element, art_id: str) -> bytes:
    """A drawing as a group whose ids cannot clash with another's."""
    for element in root.iter():
        for name, value in element.items():
            if name == "id":
                element.set(name, f"{art_id}-{value}")
            elif name in ("href", XLINK_HREF) and value.strip().startswith("#"):
                if not value.startswith(f"#{ART_PREFIX}"):
                    element.set(name, f"#{art_id}-{value.strip()[1:]}")
            elif "url(" in value:
                element.set(name, REFERENCE.sub(lambda to: f"url(#{art_id}-{to[1][1:]})", value))
    for name in ("x", "y", "width", "height", "viewBox", "preserveAspectRatio", "overflow"):
        root.attrib.pop(name, None)
    root.tag = f"{SVG}g"
    root.attrib.update({name: value for name, value in _RESET.items() if name not in root.attrib})
    root.set("id", art_id)
    return markup_of(root)
