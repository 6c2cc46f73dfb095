"""Checks that text keeps clear of the cut, and of the folds and inner cuts of a net."""

from collections.abc import Callable, Iterator, Sequence

from generator.problems import Location, Severity, quoted
from generator.render.face_problems import FaceProblem
from generator.render.graphics.cut_shape import Trim
from generator.render.graphics.geometry import Box, Matrix
from generator.render.prepare.marks import Drawing
from generator.render.svg.document import Element
from generator.render.text.lines.layout import PlacedText
from generator.render.text.text_style import ICON_DROP, ICON_SIZE

_LOOSE_ABOVE, _LOOSE_BELOW = 1.0, 0.35
_TOLERANCE = 0.05


def unsafe_text(
    drawing: Drawing, trim: Trim, locate: Callable[[Element], Location]
) -> Iterator[FaceProblem]:
    """The problems of a face's text that lies outside the safe zone, or across a cut or fold."""
    for element, style, viewport, words, *_, extents in drawing.letterings:
        if style.is_visible and not style.is_decorative and viewport.matrix:
            for layout, turned in extents:
                for severity, kind, text in _trespasses(layout, viewport.matrix @ turned, trim):
                    text = f"{quoted(words)} {text}"
                    yield FaceProblem(severity, locate(element), text, words, kind)


def text_boxes(drawing: Drawing) -> Iterator[Box]:
    """The bounds in millimetres of each run of letters, and each icon among them."""
    for _, style, viewport, *_, extents in drawing.letterings:
        if style.is_visible and viewport.matrix:
            for layout, turned in extents:
                matrix = viewport.matrix @ turned
                yield from (ink.through(matrix) for ink in map(_ink, layout) if ink.height)


def _trespasses(
    layout: Sequence[PlacedText], matrix: Matrix, trim: Trim
) -> Iterator[tuple[Severity, str, str]]:
    """The severity, kind and words of each thing that is wrong with where these lines stand."""
    if trim.net:
        inks = (ink for ink in map(_ink, layout) if ink.width)
        inside = (ink for ink in inks if trim.clearance(ink, matrix) >= -_TOLERANCE)
        crossed = {trim.crossed_by(ink, matrix) for ink in inside}
        advice = 'Keep it on one side, or mark it data-decorative="true".'
        if "cut" in crossed:
            yield "error", "inner cut", f"is partly or wholly cut away. {advice}"
        elif "fold" in crossed:
            yield "error", "fold", f"crosses a fold. {advice}"
    # Most text clears the edge by far, and then its true outline need not be measured.
    if not layout or trim.clearance(_loose_box(layout), matrix) >= trim.safe_zone:
        return
    clearance = min(trim.clearance(_ink(placed), matrix) for placed in layout)
    advice = 'Move it, shorten it, or let it shrink in a data-box="W H".'
    if clearance < -_TOLERANCE:
        yield "error", "cut", f"runs {-clearance:.1f} mm past the cut. {advice}"
    elif clearance < trim.safe_zone - _TOLERANCE:
        where = f"{max(clearance, 0):.1f} mm from the cut, outside the safe zone"
        yield "warning", "safe zone", f"is {where} ({trim.safe_zone:g} mm in). {advice}"


def _loose_box(layout: Sequence[PlacedText]) -> Box:
    measures = [(one.size, one.x, one.x + one.width, one.y) for one in layout]
    sizes, lefts, rights, baselines = zip(*measures, strict=True)
    size = max(sizes)
    top, bottom = min(baselines) - size * _LOOSE_ABOVE, max(baselines) + size * _LOOSE_BELOW
    return Box.between(min(lefts), top, max(rights), bottom)


def _ink(placed: PlacedText) -> Box:
    text_style = placed.fragment.text_style
    size = placed.size
    if text_style.icon:
        above, below = ICON_SIZE - ICON_DROP, ICON_DROP
    else:
        above, below = text_style.font.ink(placed.fragment.text)
    return Box(placed.x, placed.y - above * size, placed.width, (above + below) * size)
