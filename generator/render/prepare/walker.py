"""Walks one SVG document, checks all of it, and leaves only what the converter draws rightly."""

import re
from typing import TYPE_CHECKING

from lxml import etree

from generator.problems import Refusal, Severity, quoted, suggest
from generator.render.faults import Fault
from generator.render.graphics.cut_shape import Trim
from generator.render.graphics.geometry import Box, Matrix, fit, parse_transform, parse_view_box
from generator.render.prepare.image_element import Art, place_art, place_image
from generator.render.prepare.text_element import TextSetter
from generator.render.svg.attributes import REFERENCE, checked
from generator.render.svg.css import flatten_styles
from generator.render.svg.document import SVG, XLINK_HREF, Document, Element, href_of, ungroup
from generator.render.svg.low_ink import save_ink
from generator.render.svg.style import INHERITED, Style
from generator.render.svg.viewport import Viewport, box_of
from generator.render.text.fonts import Font, MissingGlyph
from generator.render.text.glyph_runs import PlainRun

if TYPE_CHECKING:
    from generator.render.prepare.assets import AssetCache

_SHAPES = frozenset({"path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "use"})
_NEEDS = {"rect": ("width", "height"), "circle": ("r",)}
_GROUPS = frozenset({"g", "svg", "a", "switch"})
# What these hold is drawn elsewhere, at a size that is not known here.
_DEFINITIONS = frozenset(
    "defs symbol pattern mask clipPath marker linearGradient radialGradient stop filter".split()
)
_UNDRAWN = frozenset(
    "title desc metadata script view animate animateTransform animateMotion set font font-face "
    "color-profile".split()
)
_LOST = {
    "flowRoot": "Inkscape's old flowed text would be lost. Retype it in a new text frame.",
    "foreignObject": 'HTML in <foreignObject> would be lost. Use <text data-box="W H">.',
    "meshgradient": "a mesh gradient would be lost. Use a linear or radial one, or a picture.",
    "hatch": "a hatch would be lost. Use a <pattern>.",
}
_UPSETS_STAND_INS = re.compile("<marker|data-text")
_CHANGES_COVER = ("clip-path", "mask", "filter")


class SvgPreparer:
    """A face, which has a `trim`, or a piece of art, which has none."""

    def __init__(
        self, assets: "AssetCache", document: Document, trim: Trim | None, *, low_ink: bool
    ) -> None:
        self.assets = assets
        self.document = document
        self.trim = trim
        self.low_ink = low_ink
        self.faults: list[Fault] = []
        self.fonts: set[Font] = set()
        self.art: dict[str, Art] = {}
        self.pictures: dict[str, int] = {}
        self.passages: list[list[PlainRun]] = []
        """The plain text behind each stand-in. Only a face has any: art is drawn many times."""
        self.takes_stand_ins = trim is not None and not _UPSETS_STAND_INS.search(document.text)
        self.covers_bleed = False
        self.is_plain_paper = False
        """True for a white background, unless a colour over it stops at the cut."""
        self.elements = 0
        self._ids: set[str] = set()
        self._references: list[tuple[Element, str]] = []

    def prepare(self, matrix: Matrix, port: tuple[float, float]) -> None:
        flatten_styles(self.document, self.faults)
        self.document.expand_uses()
        root = self.document.root
        self._visit(root, self.assets.root_style, Viewport(matrix, port))
        for element, name in self._references:
            if not name.startswith("#") and element.tag == f"{SVG}feImage":
                self.fault("error", element, "a picture in a filter would be lost. Use <image>.")
            elif not name.startswith("#"):
                advice = "Use <image> for a file in the project."
                self.fault("error", element, f"{quoted(name)} is outside this drawing. {advice}")
            elif name[1:] not in self._ids:
                advice = suggest(name[1:], sorted(self._ids))
                self.fault("error", element, f"nothing has the id {quoted(name[1:])}. {advice}")
        self.document.check_size(self.elements)

    def fault(
        self, severity: Severity, element: Element, text: str, value: str = "", layout: str = ""
    ) -> None:
        self.faults.append(Fault(severity, self.document.place(element), text, value, layout))

    def style_of(self, element: Element, outer: Style) -> Style:
        return outer.changed(tuple(item for item in element.items() if item[0] in INHERITED))

    def enter_text(self, element: Element, outer: Style) -> Style:
        self.document.check_depth(element, sum(1 for _ in element.iterancestors()))
        style = self._enter(element, outer)
        if self.low_ink:
            save_ink(element, "tspan", style, 0, shared=False)
        return style

    def add_icon(self, parent: Element, name: str, box: Box, style: Style) -> None:
        icon = etree.SubElement(parent, f"{SVG}g")
        fill = style.get("fill", "#000000")
        if fill.startswith("#") and not self.low_ink:
            icon.set("color", fill)  # an icon drawn in currentColor follows its text
        try:
            place_art(self, icon, self.assets.icon(name), box, "")
        except Refusal as refusal:
            self.fault("error", parent, str(refusal), f"{{{name}}}")

    def _enter(self, element: Element, outer: Style) -> Style:
        changes = []
        for name, written in element.items():
            if name == "href" or name == XLINK_HREF:
                if element.tag not in (f"{SVG}image", f"{SVG}a"):
                    self._references.append((element, written.strip()))
                continue
            try:
                value = checked(name, written)
            except Refusal as refusal:
                self.fault("error", element, str(refusal), written)
                del element.attrib[name]
                continue
            if value != written:
                element.set(name, value)
            if name in INHERITED:
                changes.append((name, value))
            elif name == "id":
                self._ids.add(value)
            if "url(" in value and name != "shape-inside" and name[0] != "{":
                self._references += [(element, found) for found in REFERENCE.findall(value)]
        return outer.changed(tuple(changes))

    def _visit(self, element: Element, outer: Style, place: Viewport) -> None:
        self.elements += 1
        namespace, _, tag = str(element.tag).rpartition("}")
        hidden = element.get("display") == "none" and not place.defined
        if namespace + "}" != SVG or tag in _UNDRAWN or hidden or _is_passed_over(element, tag):
            self._drop(element)
            return
        for name in _NEEDS.get(tag, ()):
            if element.get(name) is None:
                self.fault("warning", element, f"this <{tag}> has no {name}. Give it one.")
        try:
            style = self._enter(element, outer)
            place = self._inner_place(element, tag, style, place)
            if self.low_ink and not place.masking:
                scale = place.matrix.scale if place.matrix and self.trim else 0
                save_ink(element, tag, style, scale, shared=place.defined)
            self._draw(element, tag, style, place)
        except MissingGlyph as missing:
            self.fault("error", element, str(missing), missing.character)
        except Refusal as refusal:
            self.fault("error", element, str(refusal), href_of(element))

    def _draw(self, element: Element, tag: str, style: Style, place: Viewport) -> None:
        if tag == "text":
            TextSetter(self, element, style, place).set()
        elif tag == "image":
            place_image(self, element, style, place)
        elif tag in _SHAPES:
            if tag == "rect" and not self.covers_bleed and style.get("fill") != "none":
                white = style.get("fill") == "#ffffff"
                self.note_cover(box_of(element, style, place), place, white=white)
        elif tag in _LOST:
            raise Refusal(_LOST[tag])
        elif tag == "radialGradient" and element.get("spreadMethod", "pad") != "pad":
            raise Refusal("a repeating radial gradient would be lost. Write its stops out.")
        elif tag in _GROUPS or tag in _DEFINITIONS or tag.startswith("fe"):
            self.document.check_depth(element, place.depth)
            if words := "".join([element.text or "", *(c.tail or "" for c in element)]).strip():
                raise Refusal(f"{quoted(words)} would not be printed. Put it in a <text> element.")
            for child in list(element):
                self._visit(child, style, place)
            if tag == "clipPath":
                ungroup(element)
        else:
            known = sorted({*_SHAPES, *_GROUPS, *_DEFINITIONS, "text", "image"})
            raise Refusal(f"<{tag}> would not be drawn here. {suggest(tag, known)}")

    def note_cover(self, box: Box, place: Viewport, *, white: bool = False) -> None:
        if not (self.trim and place.matrix and self.trim.is_covered_by(box, place.matrix, -0.5)):
            return
        covers = not place.clipped and self.trim.is_covered_by(box, place.matrix, self.assets.bleed)
        self.covers_bleed |= covers and not white
        self.is_plain_paper = white and (covers or self.is_plain_paper)

    def _inner_place(self, element: Element, tag: str, style: Style, outer: Viewport) -> Viewport:
        matrix, port, depth, defined, masking, clipped, layered = outer
        if tag in _DEFINITIONS:
            return Viewport(None, port, depth + 1, True, masking or tag in ("mask", "clipPath"))
        get = element.get
        if matrix and (transform := get("transform")):
            matrix = None if get("transform-origin") else matrix @ parse_transform(transform)
        if tag == "svg" and depth:
            box = box_of(element, style, outer, "100%")
            view = parse_view_box(get("viewBox") or f"0 0 {box.width or 1} {box.height or 1}")
            port, clipped = (view.width, view.height), True
            matrix = matrix and matrix @ fit(view, box, get("preserveAspectRatio", ""))
        clipped = clipped or any(map(get, _CHANGES_COVER))
        layered = layered or bool(get("opacity") or get("style"))
        return Viewport(matrix, port, depth + 1, defined, masking, clipped, layered)

    def _drop(self, element: Element) -> None:
        """Keeps only what a hidden element defines for others to use."""
        parent = element.getparent()
        ids = {name for part in element.iter(f"{SVG}*") if (name := part.get("id"))}
        used = any(f"#{name}{end}" in self.document.text for name in ids for end in "\"')")
        if used and element.get("display") == "none":
            self._visit(element, self.assets.root_style, Viewport(None, (100, 100), defined=True))
        elif parent is not None:
            parent.remove(element)


def _is_passed_over(element: Element, tag: str) -> bool:
    """Illustrator keeps its private data in a <foreignObject>, with the real drawing after it."""
    if tag != "foreignObject":
        return False
    parent = element.getparent()
    return parent is not None and parent.tag == f"{SVG}switch" and len(parent) > 1
