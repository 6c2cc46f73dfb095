"""Writes placed text back into a drawing: as icons, stand-ins, outlines or <text>."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

from lxml import etree

from generator.problems import Refusal
from generator.render.graphics.geometry import Box
from generator.render.prepare.art import show_art
from generator.render.prepare.collector import Collector
from generator.render.prepare.inputs import Assets, Target
from generator.render.svg.document import SVG, Element
from generator.render.svg.viewport import Viewport
from generator.render.text.glyphs import GlyphRun
from generator.render.text.layout import PlacedText
from generator.render.text.outlines import outline_if_garbled
from generator.render.text.stand_ins import PlainText, is_plain, stand_in, words_in
from generator.render.text.text_style import ICON_WIDTH, TextStyle

ICON_SIZE, ICON_DROP = 1.05, 0.17
"""In ems: an icon's side, and how far it hangs below the baseline."""

KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"

_LAYOUT_ATTRIBUTES = ("x", "y", "dx", "dy", "shape-inside", "inline-size", "white-space")


class TextWriter:
    def __init__(
        self, assets: Assets, target: Target, collector: Collector, *, takes_stand_ins: bool
    ) -> None:
        self._assets = assets
        self._low_ink = target.low_ink
        self._collector = collector
        self._takes_stand_ins = takes_stand_ins

    def write(self, group: Element, layout: Sequence[PlacedText], viewport: Viewport) -> None:
        """The <text> becomes a group of one element a fragment, so none restyles another."""
        group.tag, group.text = f"{SVG}g", None
        del group[:]
        for name in _LAYOUT_ATTRIBUTES:
            group.attrib.pop(name, None)
        # The converter draws what is clipped or see-through on a layer of its own.
        on_a_layer = viewport.clipped or viewport.defined or viewport.layered
        takes_stand_ins = self._takes_stand_ins and not on_a_layer
        open_paint = None
        for placed in layout:
            text, text_style, _, _ = placed.fragment
            self._collector.fonts.add(text_style.font)
            if text_style.icon:
                self._add_icon(group, placed)
            elif not (placed.size and (text.strip() or text_style.style.get("text-decoration"))):
                continue
            elif takes_stand_ins and (plain := _as_plain(placed)):
                if text_style.paint != open_paint:
                    open_paint = text_style.paint
                    self._open_passage(group, dict(open_paint))
                self._collector.passages[-1].append(plain)
            elif outline := outline_if_garbled(placed):
                shape = {"d": outline, "fill-rule": "nonzero"}
                etree.SubElement(group, f"{SVG}path", dict(text_style.paint) | shape)
            else:
                _add_text(group, placed)

    def _open_passage(self, group: Element, paint: dict[str, str]) -> None:
        owner = etree.SubElement(group, f"{SVG}g", paint) if paint else group
        etree.SubElement(owner, f"{SVG}path", stand_in(len(self._collector.passages)))
        self._collector.passages.append([])

    def _add_icon(self, group: Element, placed: PlacedText) -> None:
        text_style, size = placed.fragment.text_style, placed.size
        icon = etree.SubElement(group, f"{SVG}g")
        fill = text_style.style.get("fill", "#000000")
        if fill.startswith("#") and not self._low_ink:
            icon.set("color", fill)  # an icon drawn in currentColor follows its text
        try:
            art = self._assets.icon(text_style.icon)
        except Refusal as refusal:
            self._collector.fault("error", group, str(refusal), f"{{{text_style.icon}}}")
            return
        left = placed.x + (ICON_WIDTH - ICON_SIZE) / 2 * size
        top = placed.y + (ICON_DROP - ICON_SIZE) * size
        self._collector.add_art(art)
        show_art(icon, art, Box(left, top, ICON_SIZE * size, ICON_SIZE * size), "")


def _as_plain(placed: PlacedText) -> PlainText | None:
    text, text_style, _, rtl = placed.fragment
    if rtl or not is_plain(text_style):
        return None
    words = words_in(text, text_style.font)
    if not words:
        return None
    run = GlyphRun(text_style.font, placed.size, placed.x, placed.y, words)
    return PlainText(run, text, _as_markup(text_style))


def _add_text(group: Element, placed: PlacedText) -> None:
    text, text_style, _, rtl = placed.fragment
    position = {"x": f"{placed.x:.6g}", "y": f"{placed.y:.6g}", "font-size": f"{placed.size:.6g}"}
    attributes = position | dict(text_style.paint) | _overrides(text_style, placed.scale)
    if rtl:  # marks on both sides keep punctuation inside right-to-left text
        text = f"\u200f{text}\u200f"
    etree.SubElement(group, f"{SVG}text", attributes).text = text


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
