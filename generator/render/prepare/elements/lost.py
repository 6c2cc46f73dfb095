"""Elements that would be missing from the print, and what to draw instead."""

from collections.abc import Sequence

from generator.render.svg.document import SVG, Element, text_in
from generator.render.text.lines.layout import PlacedText

_LOST = {
    "flowRoot": "Inkscape's old flowed text would be lost. Retype it in a new text frame.",
    "foreignObject": 'HTML in <foreignObject> would be lost. Use <text data-box="W H">.',
    "meshgradient": "a mesh gradient would be lost. Use a linear or radial one, or a picture.",
    "hatch": "a hatch would be lost. Use a <pattern>.",
}
_NEEDS = {"rect": ("width", "height"), "circle": ("r",)}


def why_lost(element: Element, tag: str) -> str:
    """The reason that an element would not print. Blank for one that does."""
    for name in _NEEDS.get(tag, ()):
        if element.get(name) is None:
            return f"this <{tag}> has no {name}, so it is not drawn. Give it one, or remove it."
    if tag == "foreignObject" and not text_in(element).strip():
        return _lost_effect(element)
    if tag == "radialGradient" and element.get("spreadMethod", "pad") != "pad":
        return "a repeating radial gradient would be lost. Write its stops out."
    return _LOST.get(tag, "")


def _lost_effect(foreign: Element) -> str:
    """The message for an effect that SVG lacks, which Figma writes as HTML with no words."""
    if any("conic-gradient" in value for part in foreign.iter() for value in part.values()):
        return (
            "an angular gradient, which Figma saves as a <foreignObject>, would be lost. Use a "
            "linear or radial one, or export that layer as a PNG."
        )
    return (
        "a background blur, which Figma saves as an empty <foreignObject>, would be lost. Turn "
        "that effect off, or delete this element: the shape then prints with no blur behind it."
    )


def has_no_paint(text: Element, layout: Sequence[PlacedText]) -> bool:
    """True for text that inherits fill="none", as it does when added to an <svg> from Figma."""
    styles = [placed.fragment.text_style.style for placed in layout]
    return (
        bool(styles)
        and all(one.get("fill") == one.get("stroke", "none") == "none" for one in styles)
        and not any(one.is_decorative for one in styles)
        and not text.xpath("descendant-or-self::*[@fill]")
    )


def is_passed_over(element: Element, tag: str) -> bool:
    """True for editors' leftovers, such as Illustrator's private data in a <foreignObject>."""
    if tag == "flowRoot":  # old Inkscape left an empty one after each stray click
        return not text_in(element).strip()
    if tag != "foreignObject":
        return False
    parent = element.getparent()
    return parent is not None and parent.tag == f"{SVG}switch" and len(parent) > 1
