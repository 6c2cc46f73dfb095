"""Tells whether a template was drawn in the shape of its card, and what to write if it was not."""

from generator.model import Size
from generator.model.sizes import MM_PER_INCH
from generator.problems import Refusal
from generator.render.faults import Fatal, Fault
from generator.render.graphics.geometry import Box, parse_view_box
from generator.render.prepare.assets import stated_size
from generator.render.svg.document import Document, Element

_SHAPE_TOLERANCE_MM = 0.6
_USUAL_BLEEDS = (3.0, MM_PER_INCH / 8)
_LEAST_BLEED, _MOST_BLEED = 1.4, 5.2
"""In millimetres. A shape that would need another bleed is more likely a different card."""


def view_of(document: Document, size: Size) -> Box:
    root = document.root
    width, height = stated_size(root)
    try:
        return parse_view_box(root.get("viewBox") or f"0 0 {width or size[0]} {height or size[1]}")
    except Refusal as refusal:
        raise Fatal(document.locate(root), str(refusal)) from refusal


def check_shape(document: Document, view: Box, size: Size) -> list[Fault]:
    root = document.root
    if root.get("preserveAspectRatio"):
        return []
    scale = min(size.width / view.width, size.height / view.height)
    unfilled = max(size.width - view.width * scale, size.height - view.height * scale)
    fits = unfilled <= _SHAPE_TOLERANCE_MM
    bleed = _stated_bleed(root, view, size, fits=fits)
    if fits and not bleed:
        return []
    if bleed := bleed or _bleed_by_shape(view, size):
        trimmed = view.grown(-bleed * view.width / (size.width + 2 * bleed))
        sides = " ".join(f"{round(side, 3):g}" for side in trimmed)
        text = (
            f"the drawing seems to be {size} with {bleed:.3g} mm of bleed all round, so it is "
            f'shrunk to fit inside the cut. Write viewBox="{sides}", to leave the bleed outside.'
        )
    else:
        text = (
            f"the viewBox is {view.width:g} x {view.height:g}, which is not the shape of {size}, "
            'so the drawing is shrunk to fit. Write viewBox="0 0 {{ width }} {{ height }}", and '
            "draw in millimetres, with the bleed outside it."
        )
    return [Fault("warning", document.locate(root), text)]


def _stated_bleed(root: Element, view: Box, size: Size, *, fits: bool) -> float:
    """From a size in real units, which is all that gives away a square with bleed. Or else 0."""
    if not root.get("width", "").endswith(("mm", "cm", "in", "pt")):
        return 0
    width, height = (side * MM_PER_INCH / 96 for side in stated_size(root))
    bleed = (width - size.width) / 2
    is_even = abs((height - size.height) / 2 - bleed) < 0.05
    if not is_even or abs(view.height * width / view.width - height) > 0.1:
        return 0
    if fits:  # it may be scaled on purpose, or have its viewBox inside the bleed already
        is_usual = any(abs(bleed - usual) < 0.03 for usual in _USUAL_BLEEDS)
        return bleed if is_usual and view.x == view.y == 0 else 0
    return bleed if 0 < bleed < 2 * _MOST_BLEED else 0


def _bleed_by_shape(view: Box, size: Size) -> float:
    """The one even margin that gives the card the drawing's shape, or 0 if it is no bleed."""
    if view.width == view.height:
        return 0
    scale = (size.height - size.width) / (view.height - view.width)
    bleed = (view.width * scale - size.width) / 2
    return bleed if _LEAST_BLEED <= bleed <= _MOST_BLEED else 0
