"""Places what an <image> names: SVG art as vector elements, and pictures as links."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lxml import etree

from generator.model.sizes import MM_PER_INCH
from generator.problems import quoted
from generator.render.faults import Fault
from generator.render.graphics.geometry import Box, Matrix, fit
from generator.render.svg.attributes import REFERENCE
from generator.render.svg.document import SVG, XLINK_HREF, Element, href_of
from generator.render.svg.low_ink import FADE
from generator.render.svg.style import Style
from generator.render.svg.viewport import Viewport, box_of
from generator.render.text.fonts import Font

if TYPE_CHECKING:
    from generator.render.prepare.raster import Picture
    from generator.render.prepare.walker import SvgPreparer

LOWEST_DPI = 150
ART_PREFIX = "cardmill-art-"

# Art must not inherit these from the template round it.
_RESET = {
    "fill": "#000000", "fill-opacity": "1", "fill-rule": "nonzero", "stroke": "none",
    "stroke-width": "1", "stroke-opacity": "1", "stroke-dasharray": "none",
    "stroke-linecap": "butt", "stroke-linejoin": "miter", "paint-order": "normal",
    "letter-spacing": "0", "word-spacing": "0", "text-anchor": "start", "dominant-baseline": "auto",
}  # fmt: skip
_UNKNOWN_PLACE_MM = 300
"""The width that a picture is kept sharp for, where its own is not known."""


@dataclass(frozen=True, eq=False)
class Art:
    """A prepared drawing. `definitions` holds it under `id`, after the art that it uses."""

    id: str
    view: Box
    width: float
    height: float
    definitions: Mapping[str, bytes]
    elements: int
    faults: tuple[Fault, ...]
    fonts: frozenset[Font]
    pictures: Mapping[str, int]


def place_image(drawing: "SvgPreparer", element: Element, style: Style, place: Viewport) -> None:
    href = href_of(element)
    if not href:
        advice = "Name one, or put the <image> inside {% if %}."
        drawing.fault("warning", element, f"this <image> has no picture. {advice}")
        element.clear()
        element.tag = f"{SVG}g"
        return
    low_ink = drawing.low_ink and style.get("data-ink") != "keep" and not place.masking
    source = drawing.assets.image(href, drawing.document.place(element), low_ink=low_ink)
    element.attrib.pop("href", None)
    element.attrib.pop(XLINK_HREF, None)
    x, y, width, height = box_of(element, style, place, "-1")
    if width < 0:
        width = source.width if height < 0 else height * source.width / source.height
    if height < 0:
        height = width * source.height / source.width
    box, aspect = Box(x, y, width, height), element.get("preserveAspectRatio", "")
    if "slice" in aspect or "none" in aspect:
        drawing.note_cover(box, place)
    elif width and height:
        own = Box(0, 0, source.width, source.height)
        drawing.note_cover(own.through(fit(own, box, aspect)), place)
    if not (width and height):
        drawing.fault("warning", element, "this <image> has no size. Give it a width and a height.")
    elif isinstance(source, Art):
        place_art(drawing, element, source, box, aspect)
    else:
        element.attrib.update({"width": f"{width:.7g}", "height": f"{height:.7g}"})
        pixel = fit(Box(0, 0, source.width, source.height), box, aspect)
        dpi = _dpi(source, pixel, place.matrix if drawing.trim else None)
        on_purpose = style.get("image-rendering") in ("pixelated", "optimizeSpeed", "crisp-edges")
        if drawing.trim and place.matrix and dpi < LOWEST_DPI - 0.5 and not on_purpose:
            name = "an embedded picture" if href.startswith("data:") else quoted(href)
            drawing.fault(
                "warning",
                element,
                f"{name} is {dpi:.0f} dpi as placed, and will look blurred. Use one at least "
                f"{source.width * LOWEST_DPI / dpi:.0f} pixels wide.",
                href,
            )
        assets = drawing.assets
        staged = source.stage(assets.stage, assets.picture_dpi / dpi, FADE * low_ink)
        drawing.pictures[staged.name] = staged.size
        element.set("href", staged.name)


def _dpi(picture: "Picture", pixel: Matrix, matrix: Matrix | None) -> float:
    if matrix is None:
        return picture.width / _UNKNOWN_PLACE_MM * MM_PER_INCH
    return MM_PER_INCH / (max(abs(pixel.a), abs(pixel.d)) * matrix.scale or 1e-9)


def place_art(drawing: "SvgPreparer", element: Element, art: Art, box: Box, aspect: str) -> None:
    """Turns the element into a group that shows the art, clipped to its own canvas."""
    if art.id not in drawing.art:
        drawing.art[art.id] = art
        drawing.faults += art.faults
        drawing.fonts |= art.fonts
        drawing.pictures |= art.pictures
    drawing.elements += art.elements
    element.tag = f"{SVG}g"
    del element[:]
    for name in ("x", "y", "width", "height", "preserveAspectRatio"):
        element.attrib.pop(name, None)
    if "slice" not in aspect:
        matrix = fit(art.view, box, aspect)
        x, y = matrix.apply(art.view.x, art.view.y)
        box, aspect = Box(x, y, art.view.width * matrix.a, art.view.height * matrix.d), "none"
    frame = {name: f"{value:.7g}" for name, value in zip(Box._fields, box, strict=True)}
    frame["viewBox"] = " ".join(f"{value:.7g}" for value in art.view)
    port = etree.SubElement(element, f"{SVG}svg", frame, preserveAspectRatio=aspect)
    etree.SubElement(port, f"{SVG}use", href=f"#{art.id}")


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
    return etree.tostring(root, encoding="utf-8", with_tail=False)
