"""Writes placed text back into a drawing: as icons, placeholders, outlines or <text>."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from html import escape

from lxml import etree

from generator.problems import Refusal
from generator.render.graphics.colours import DARK_INK, is_pale
from generator.render.graphics.geometry import Box
from generator.render.placeholders import text_placeholder
from generator.render.prepare.collector import Collector
from generator.render.prepare.elements import badges
from generator.render.prepare.images.art import Art, show_art
from generator.render.prepare.inputs import Assets, Destination
from generator.render.svg.document import SVG, Document, Element, inherited
from generator.render.svg.gradients import spread_over
from generator.render.svg.viewport import Viewport
from generator.render.template.rich_text.spans import DISC
from generator.render.text.lines.layout import PlacedText
from generator.render.text.outlines import outline_of_placed, would_be_garbled
from generator.render.text.plain_text import PlainText, is_plain, words_in
from generator.render.text.text_style import (
    ICON_DROP,
    ICON_SIZE,
    ICON_WIDTH,
    TextFragment,
    TextStyle,
    icon_width,
)
from generator.render.text.typefaces.emoji import swatch_of
from generator.render.text.typefaces.glyphs import GlyphRun

KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"

_ICON_MARGIN = 0.07
"""In ems. It makes the number on an icon smaller, so that the icon can still be told."""
_LAYOUT_ATTRIBUTES = frozenset("x y dx dy shape-inside inline-size white-space".split())
_PARSER = etree.XMLParser(huge_tree=True, resolve_entities=False)
_UPSETS_PLACEHOLDERS = ("<marker", "data-text")
_PAINT_IN_ART = re.compile(rb' (fill|stroke|color)="#\w+"')


class TextWriter:
    """Writes the laid-out text of one drawing back into it."""

    def __init__(
        self, assets: Assets, document: Document, target: Destination, collector: Collector
    ) -> None:
        self._document = document
        self._assets = assets
        self._low_ink = target.low_ink
        self._collector = collector
        is_upset = any(map(document.holds, _UPSETS_PLACEHOLDERS))
        self._takes_placeholders = target.trim is not None and not is_upset

    def write(self, group: Element, layout: Sequence[PlacedText], viewport: Viewport) -> None:
        """Turns a <text> into a group with an element for each fragment, so each has its style."""
        group.tag, group.text = f"{SVG}g", None
        del group[:]
        for name in _LAYOUT_ATTRIBUTES.intersection(group.keys()):
            del group.attrib[name]
        # The converter draws what is clipped or see-through on a layer of its own.
        on_a_layer = viewport.clipped or viewport.defined or viewport.layered
        takes_placeholders = self._takes_placeholders and not on_a_layer
        open_paint = None
        for placed in layout:
            text, text_style, _, _ = placed.fragment
            self._collector.fonts.add(text_style.font)
            if text_style.number:
                self._add_badge(group, placed, takes_placeholders=takes_placeholders)
                open_paint = None
            elif text_style.icon and (swatch := swatch_of(text_style.icon)):
                badges.draw_swatch(group, _icon_box(placed), *swatch)
            elif text_style.icon:
                self._add_icon(group, placed)
            elif not (placed.size and (text.strip() or text_style.style.get("text-decoration"))):
                continue
            elif takes_placeholders and (plain := _as_plain(placed)):
                if text_style.paint != open_paint:
                    open_paint = text_style.paint
                    self._open_passage(group, dict(open_paint))
                self._collector.passages[-1].append(plain)
            else:
                _add_lettering(group, placed, _paint_of(placed, layout, group, self._document))

    def _open_passage(self, group: Element, paint: dict[str, str]) -> None:
        owner = etree.SubElement(group, f"{SVG}g", paint) if paint else group
        etree.SubElement(owner, f"{SVG}path", text_placeholder(len(self._collector.passages)))
        self._collector.passages.append([])

    def _add_badge(self, group: Element, placed: PlacedText, *, takes_placeholders: bool) -> None:
        text_style, size = placed.fragment.text_style, placed.size
        if not size:
            return
        if text_style.icon != DISC:
            self._add_icon(group, placed)
        bearing = (ICON_WIDTH - ICON_SIZE) / 2 * size
        box = _icon_box(placed)._replace(x=placed.x + bearing, width=placed.width - 2 * bearing)
        badge = etree.SubElement(group, f"{SVG}g", badges.UNSTYLED)
        room = box if text_style.icon == DISC else box.grown(-_ICON_MARGIN * size)
        number = badges.placed_number(text_style.number, room, self._assets.fonts)
        if text_style.icon == DISC:
            fades = self._low_ink and not text_style.style.keeps_ink
            ink = badges.draw_disc(badge, box, text_style.disc_colour, low_ink=fades)
        else:
            ink = badges.draw_halo(badge, number)
        self._collector.fonts.add(number.fragment.text_style.font)
        if takes_placeholders and (plain := _as_plain(number)):
            self._open_passage(badge, {"fill": ink})
            self._collector.passages[-1].append(plain)
        else:
            _add_text(badge, number, {"fill": ink})

    def _add_icon(self, group: Element, placed: PlacedText) -> None:
        text_style = placed.fragment.text_style
        icon = etree.SubElement(group, f"{SVG}g")
        fill = text_style.style.get("fill", "#000000")
        darkens = self._low_ink and not text_style.style.keeps_ink
        if fill.startswith("#") and not self._low_ink:
            icon.set("color", fill)  # an icon drawn in currentColor follows its text
        elif self._low_ink and is_pale(text_style.style.get("color", "")):
            icon.set("color", DARK_INK if darkens else fill)
        try:
            art = self._assets.icon(text_style.icon)
        except Refusal as refusal:
            self._collector.report("error", group, str(refusal), f"{{{text_style.icon}}}")
            return
        if darkens:
            art = _dark_if_pale(art)
        self._collector.add_art(art)
        show_art(icon, art, _icon_box(placed), "")


def draw_rules(group: Element, rules: Sequence[Box]) -> None:
    """Draws the lines between a table's rows, in a tint of their text."""
    for rule in rules:
        paint = {"fill-opacity": "0.45", "stroke": "none"}
        etree.SubElement(group, f"{SVG}rect", rule.as_attributes() | paint)


def _icon_box(placed: PlacedText) -> Box:
    size, width = placed.size, icon_width(placed.fragment.text_style.number)
    left = placed.x + (width - ICON_SIZE) / 2 * size
    return Box(left, placed.y + (ICON_DROP - ICON_SIZE) * size, ICON_SIZE * size, ICON_SIZE * size)


@lru_cache(maxsize=512)
def _as_plain(placed: PlacedText) -> PlainText | None:
    text, text_style, _, rtl = placed.fragment
    if rtl or not is_plain(text_style):
        return None
    words = words_in(text, text_style.font)
    if not words:
        return None
    run = GlyphRun(text_style.font, placed.size, placed.x, placed.y, words)
    return PlainText(run, text, _as_markup(text_style))


@lru_cache(maxsize=256)
def _dark_if_pale(icon: Art) -> Art:
    """A dark copy of an icon that is all white, to match its text in low ink."""
    from generator.render.svg.low_ink.pale_shapes import is_all_pale

    if not is_all_pale(etree.fromstring(icon.definitions[icon.id], _PARSER)):
        return icon
    name = f"{icon.id}-dark"
    dark = _PAINT_IN_ART.sub(rb' \1="%s"' % DARK_INK.encode(), icon.definitions[icon.id])
    others = {key: svg for key, svg in icon.definitions.items() if key != icon.id}
    return replace(
        icon, id=name, definitions=others | {name: dark.replace(icon.id.encode(), name.encode())}
    )


def _paint_of(
    placed: PlacedText, layout: Sequence[PlacedText], group: Element, document: Document
) -> dict[str, str]:
    """A fragment's paint. As in a browser a gradient spans the <text>, but not a box's fill."""
    style = placed.fragment.text_style.style
    paint = dict(placed.fragment.text_style.paint)
    if _has_patterned_stroke(placed) or (len(layout) > 1 and not group.get("data-box")):
        for name in ("fill", "stroke"):
            if (written := style.get(name, "")).startswith("url("):
                paint[name] = spread_over(written, _box_round(layout), group, document)
    return paint


def _has_patterned_stroke(placed: PlacedText) -> bool:
    return placed.fragment.text_style.style.get("stroke", "").startswith("url(")


def _box_round(layout: Sequence[PlacedText]) -> Box:
    def edge(placed: PlacedText, name: str) -> float:
        return placed.y - placed.fragment.text_style.font.baseline(name) * placed.size

    left = min(placed.x for placed in layout)
    right = max(placed.x + placed.width for placed in layout)
    top = min(edge(placed, "text-top") for placed in layout)
    bottom = max(edge(placed, "text-bottom") for placed in layout)
    return Box.between(left, top, right, bottom)


def _add_lettering(group: Element, placed: PlacedText, paint: dict[str, str]) -> None:
    """Adds a fragment as <text>, or as outlines where the converter would draw it wrongly."""
    is_gap = placed.fragment.text.isspace()  # justifying may have made it of any width
    if not (is_gap or would_be_garbled(placed.fragment) or _has_patterned_stroke(placed)):
        _add_text(group, placed, paint)
        return
    text_style = placed.fragment.text_style
    if text_style.style.get("text-decoration", "none") != "none":  # one wide space carries it
        space = _add_text(group, placed._replace(fragment=TextFragment(" ", text_style, 0)), paint)
        widening = placed.width - text_style.font.width(" ") * placed.size
        space.attrib.update({"letter-spacing": "0", "word-spacing": f"{widening:.6g}"})
    if is_gap:
        return
    shape = {"d": outline_of_placed(placed), "fill-rule": "nonzero"}
    order = paint.get("paint-order") or inherited(group, "paint-order")
    if _has_patterned_stroke(placed) and "stroke" not in order.partition("fill")[0]:
        # Given both at once, PDFium paints a plain fill over a gradient stroke.
        etree.SubElement(group, f"{SVG}path", paint | shape | {"stroke": "none"})
        shape["fill"] = "none"
    etree.SubElement(group, f"{SVG}path", paint | shape)


def _add_text(group: Element, placed: PlacedText, paint: dict[str, str]) -> Element:
    text, text_style, _, rtl = placed.fragment
    position = {"x": f"{placed.x:.6g}", "y": f"{placed.y:.6g}", "font-size": f"{placed.size:.6g}"}
    attributes = position | paint | _overrides(text_style, placed.scale)
    if rtl:  # marks on both sides keep punctuation inside right-to-left text
        text = f"\u200f{text}\u200f"
    element = etree.SubElement(group, f"{SVG}text", attributes)
    element.text = text
    return element


def _overrides(text_style: TextStyle, scale: float) -> dict[str, str]:
    """Names the font, and undoes inherited settings that the layout took into account."""
    style = text_style.style
    neutral = {"text-anchor": "start", "dominant-baseline": "auto", "direction": "ltr"}
    overrides = {name: value for name, value in neutral.items() if name in style.values}
    for name in ("letter-spacing", "word-spacing"):
        if name in style.values:
            overrides[name] = f"{style.spacing(name) * scale:.6g}"
    if "-kern" in style.features:
        overrides["style"] = "font-kerning:none"
    return text_style.font.attributes | overrides | {KEEP_SPACES: "preserve"}


@lru_cache(maxsize=1024)
def _as_markup(text_style: TextStyle) -> str:
    pairs = _overrides(text_style, 1).items()
    return "".join(
        f' {name.replace(KEEP_SPACES, "xml:space")}="{escape(to)}"' for name, to in pairs
    )
