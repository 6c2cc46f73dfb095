"""Warns of what a browser would draw, or half draw, and the converter passes over in silence."""

import re
from collections.abc import Iterator
from functools import lru_cache

from generator.problems import quoted
from generator.render.faults import Fault
from generator.render.graphics.geometry import NUMBER
from generator.render.graphics.paths import readable_part
from generator.render.svg.document import SVG, Document, Element, inherited

_NEUTRAL = "none|normal|auto|initial|inherit|unset|0(px)?"
_OWN_FONT = "Use a font file that has this built in."
_IGNORED = {
    "clip-path": (r"url\(.*", 'Draw the shape in a <clipPath>, and write clip-path="url(#id)".'),
    "mask": (r"url\(['\"]?#.*", 'Draw it in a <mask>, and write mask="url(#id)".'),
    "mask-image": ("", 'Draw it in a <mask>, and write mask="url(#id)".'),
    "transform-box": ("view-box", "Give transform-origin in the drawing's own units."),
    "offset-path": ("", "Move it with a transform."),
    "vector-effect": ("", "Remove it, and give the stroke-width that should print."),
    "outline": ("", "Use a stroke."),
    "text-shadow": ("", "Draw the text twice, or use filter: drop-shadow()."),
    "alignment-baseline": ("baseline|alphabetic", "Use dominant-baseline."),
    "baseline-shift": ("baseline", "Put it on a <tspan> inside the text."),
    "unicode-bidi": ("embed|isolate|plaintext", "Type the text in the order in which it is read."),
    "font-size-adjust": ("", "Change the font-size."),
    "font-feature-settings": ("""['"](kern|liga)['"]( 1| on)?""", _OWN_FONT),
    "font-variation-settings": (r"""['"]wght['"] [\d.]+""", _OWN_FONT),
    "font-variant-numeric": ("", _OWN_FONT),
    "font-variant-caps": ("small-caps", _OWN_FONT),
}
"""For each property: the values that print rightly, and what to do about any other."""


def ignored_in(document: Document) -> Iterator[tuple[Element, Fault]]:
    """Its styles must have been made attributes."""
    for element, text in (*_properties(document), *_shapes(document), *_strokes(document)):
        if not any(owner.get("display") == "none" for owner in (element, *element.iterancestors())):
            yield element, Fault("warning", document.locate(element), text)


def lost(name: str, value: str, advice: str) -> str:
    return f"{quoted(f'{name}: {value}')} is not applied in print. {advice}"


def _properties(document: Document) -> Iterator[tuple[Element, str]]:
    for name, (harmless, advice) in _IGNORED.items():
        if name not in document.text:
            continue
        for element in document.root.iter():
            value = element.get(name, "").strip()
            if not value or _is_made_good(element, name):
                continue
            if not re.fullmatch(f"{_NEUTRAL}|{harmless}", value, re.IGNORECASE):
                yield element, lost(name, value, advice)


def _is_made_good(element: Element, name: str) -> bool:
    if name == "baseline-shift":
        return element.tag != f"{SVG}text"
    return name == "alignment-baseline" and bool(inherited(element, "dominant-baseline"))


def _shapes(document: Document) -> Iterator[tuple[Element, str]]:
    for element in document.root.iter(f"{SVG}path", f"{SVG}polygon", f"{SVG}polyline"):
        if text := _path_mistake(element.get("d", "")) or _odd_points(element.get("points", "")):
            yield element, text


@lru_cache(maxsize=4096)
def _path_mistake(d: str) -> str:
    rest = d[len(readable_part(d)) :]
    if not rest or not is_path_like(d) or rest.strip() == "none":
        return ""
    return (
        f"this path is drawn only as far as {quoted(rest)}. Give each command all of its "
        "numbers, with one comma or space between them."
    )


def is_path_like(d: str) -> bool:
    """Anything else is an error, and needs no warning too."""
    return bool(re.fullmatch(r"\s*([Mm][MmLlHhVvCcSsQqTtAaZzEe\d\s,.+-]*|none)?", d))


def _odd_points(points: str) -> str:
    if points and len(re.findall(NUMBER, points)) % 2:
        return "the last of these points has an x but no y, so it is left out. Give it both."
    return ""


def _strokes(document: Document) -> Iterator[tuple[Element, str]]:
    """Straight text is drawn as shapes, which take any stroke."""
    if "url(" not in document.text:
        return
    for element in document.root.iter(f"{SVG}text", f"{SVG}tspan", f"{SVG}textPath"):
        if inherited(element, "stroke").startswith("url(") and _is_bent(element):
            yield (
                element,
                "a gradient or pattern on the stroke of this text prints wrongly, because the text "
                "is not set in a plain line. Use one colour, or convert the text to paths.",
            )


def _is_bent(element: Element) -> bool:
    return bool(
        element.tag == f"{SVG}textPath"
        or element.get("rotate")
        or element.get("textLength")
        or inherited(element, "writing-mode").startswith(("tb", "vertical"))
        or any(re.search(r"\S[\s,]+\S", element.get(name, "")) for name in ("x", "y", "dx", "dy"))
    )
