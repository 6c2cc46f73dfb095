"""Writes placed runs back into a drawing: as icons, as stand-ins for plain text, or as <text>."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING

from lxml import etree

from generator.render.graphics.geometry import Box
from generator.render.svg.document import SVG, Element
from generator.render.svg.viewport import Viewport
from generator.render.text.glyph_runs import PlainRun, is_plain, stand_in, words_in
from generator.render.text.layout import PlacedText
from generator.render.text.line_breaking import ICON_WIDTH, TextStyle
from generator.render.text.outlines import outline_of

if TYPE_CHECKING:
    from generator.render.prepare.walker import SvgPreparer

ICON_SIZE, ICON_DROP = 1.05, 0.17
"""In ems: an icon's side, and how far it hangs below the baseline."""

KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"

_LAYOUT_ATTRIBUTES = ("x", "y", "dx", "dy", "shape-inside", "inline-size", "white-space")


def write_runs(
    drawing: "SvgPreparer", group: Element, runs: Sequence[PlacedText], place: Viewport
) -> None:
    """The <text> becomes a group with an element for each run, so no run restyles another."""
    group.tag, group.text = f"{SVG}g", None
    del group[:]
    for name in _LAYOUT_ATTRIBUTES:
        group.attrib.pop(name, None)
    # The converter draws what is clipped or see-through on a layer of its own.
    on_the_page = drawing.takes_stand_ins and not (place.clipped or place.defined or place.layered)
    open_paint = None
    for run in runs:
        text, look, _, backwards = run.bit
        size = look.style.size * run.scale
        if look.icon:
            left = run.x + (ICON_WIDTH - ICON_SIZE) / 2 * size
            top = run.y + (ICON_DROP - ICON_SIZE) * size
            box = Box(left, top, ICON_SIZE * size, ICON_SIZE * size)
            drawing.add_icon(group, look.icon, box, look.style)
        elif not (size and (text.strip() or look.style.get("text-decoration"))):
            continue
        elif (
            on_the_page
            and not backwards
            and is_plain(look)
            and (words := words_in(text, look.font))
        ):
            if look.paint != open_paint:
                open_paint = look.paint
                owner = (
                    etree.SubElement(group, f"{SVG}g", dict(look.paint)) if look.paint else group
                )
                etree.SubElement(owner, f"{SVG}path", stand_in(len(drawing.passages)))
                drawing.passages.append([])
            plain = PlainRun(look.font, size, run.x, run.y, text, words, _as_markup(look))
            drawing.passages[-1].append(plain)
        elif outline := outline_of(run):
            shape = {"d": outline, "fill-rule": "nonzero"}
            etree.SubElement(group, f"{SVG}path", dict(look.paint) | shape)
        else:
            place_at = {"x": f"{run.x:.6g}", "y": f"{run.y:.6g}", "font-size": f"{size:.6g}"}
            attributes = place_at | dict(look.paint) | _overrides(look, run.scale)
            # Marks on both sides keep punctuation inside a right-to-left run.
            written = f"\u200f{text}\u200f" if backwards else text
            etree.SubElement(group, f"{SVG}text", attributes).text = written


def _overrides(look: TextStyle, scale: float) -> dict[str, str]:
    """Names the font, and undoes inherited settings that the run's place takes into account."""
    style = look.style
    neutral = {"text-anchor": "start", "dominant-baseline": "auto", "direction": "ltr"}
    overrides = {name: value for name, value in neutral.items() if name in style.values}
    for name in ("letter-spacing", "word-spacing"):
        if name in style.values:
            overrides[name] = f"{style.spacing(name) * scale:.6g}"
    if "-kern" in style.features:
        overrides["style"] = "font-kerning:none"
    return look.font.attributes | overrides | {KEEP_SPACES: "preserve"}


@lru_cache(maxsize=1024)
def _as_markup(look: TextStyle) -> str:
    pairs = _overrides(look, 1).items()
    return "".join(
        f' {name.replace(KEEP_SPACES, "xml:space")}="{escape(to)}"' for name, to in pairs
    )
