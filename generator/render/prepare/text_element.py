"""Sets one <text> element: reads it, fits it, checks it, and writes it back as placed runs."""

import math
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from generator.model.sizes import MM_PER_POINT, parse_length
from generator.problems import Refusal, Severity, counted, quoted
from generator.render.graphics.geometry import Box, Matrix, length, numbers
from generator.render.prepare.text_output import ICON_DROP, ICON_SIZE, write_runs
from generator.render.svg.attributes import REFERENCE
from generator.render.svg.document import SVG, Element
from generator.render.svg.style import Style
from generator.render.svg.viewport import Viewport
from generator.render.template.rich_text import BREAK, SPACE
from generator.render.text.layout import Overflow, PlacedText, set_in_box, set_plainly
from generator.render.text.line_breaking import ICON
from generator.render.text.spans import Paragraph, SpanReader, fonts_for

if TYPE_CHECKING:
    from generator.render.prepare.walker import SvgPreparer

SMALLEST_POINTS = 6.0

_LOOSE_ABOVE, _LOOSE_BELOW = 1.0, 0.35
_TOLERANCE = 0.05
_BOXES = ("data-box", "shape-inside", "inline-size")
_LIST = re.compile(r"\S[\s,]+\S")


class TextSetter:
    def __init__(
        self, drawing: "SvgPreparer", element: Element, style: Style, place: Viewport
    ) -> None:
        self._drawing = drawing
        self._element = element
        self._style = style
        self._place = place
        self._words = ""

    def set(self) -> None:
        """Faces share much of their text, so a faultless setting of simple text is kept."""
        element, drawing = self._element, self._drawing
        simple = not len(element) and not element.get("shape-inside")
        key = (element.text, *element.items(), self._style, self._place, drawing.trim)
        if not (simple and (runs := drawing.assets.set_text.get(key))):
            faults = len(drawing.faults)
            if (runs := self._runs()) is None:
                return
            if simple and len(drawing.faults) == faults:
                drawing.assets.keep_text(key, runs)
        drawing.fonts.update(run.bit.look.font for run in runs)
        write_runs(drawing, element, runs, self._place)

    def _runs(self) -> list[PlacedText] | None:
        """None if the element is to stay as it is."""
        element, drawing = self._element, self._drawing
        self._forget_lost_frame()
        boxed = any(element.get(name, "none") not in ("none", "0", "auto") for name in _BOXES)
        reader = SpanReader(
            drawing.assets.fonts, drawing.enter_text, self._lacking, self._place.port, boxed=boxed
        )
        paragraphs = reader.read(element, self._style)
        self._words = " ".join(part.as_typed for part in paragraphs).strip()
        if not boxed and self._is_intricate():
            self._leave_to_converter(paragraphs)
            return None
        try:
            runs = self._set_in_box(paragraphs) if boxed else set_plainly(paragraphs)
        except Overflow as overflow:
            self._report(overflow)
            return None
        if self._place.matrix and not self._is_decorative():
            self._check_size([run.bit.look.style.size * run.scale for run in runs])
            self._check_edges(runs, self._place.matrix)
        return runs

    def _fault(self, severity: Severity, text: str, layout: str = "") -> None:
        self._drawing.fault(severity, self._element, text, self._words, layout)

    def _lacking(self, family: str, style: str) -> None:
        self._fault(
            "warning",
            f'the font "{family}" has no {style}, so this prints without it. Add that file to '
            "fonts/, or use another font.",
        )

    def _is_decorative(self) -> bool:
        """Lettering in art is too: its size and place differ wherever the art is shown."""
        hidden = self._style.get("visibility", "visible") != "visible"
        return (
            hidden
            or not self._drawing.trim
            or self._style.get("data-decorative", "false") != "false"
        )

    def _points_per_unit(self) -> float:
        return ((self._place.matrix or Matrix()).scale or 1) / MM_PER_POINT

    def _smallest_points(self) -> float:
        written = self._style.get("data-min-size")
        if not written:
            return SMALLEST_POINTS
        if written[-1].isalpha():
            return max(parse_length(written) / MM_PER_POINT, 1)
        return max(length(written) * self._points_per_unit(), 1)

    def _set_in_box(self, paragraphs: Sequence[Paragraph]) -> list[PlacedText]:
        sizes = [look.style.size for part in paragraphs for _, look in part.spans]
        if not any(sizes):
            return []
        smallest = self._smallest_points() / self._points_per_unit() / min(filter(None, sizes))
        box = self._box(paragraphs[0])
        valign = self._element.get("data-valign", "top").strip() if box.height < math.inf else "top"
        across = self._style.get("text-anchor", "")
        if self._element.get("shape-inside"):  # Inkscape aligns a frame's text as CSS does
            across = self._style.get("text-align", across)
        return set_in_box(paragraphs, box, (across, valign), smallest)

    def _box(self, first: Paragraph) -> Box:
        x, y = (first.x or 0) + first.dx, (first.y or 0) + first.dy
        if written := self._element.get("data-box"):
            size = numbers(written)
            if len(size) != 2 or min(size) <= 0:
                raise Refusal(f'data-box is {quoted(written)}. Give a width and height: "50 30".')
            return Box(x, y, *size)
        if frame := REFERENCE.search(self._element.get("shape-inside", "")):
            return self._frame(frame[1]).grown(-length(self._element.get("shape-padding", "0")))
        # Inkscape's other wrapped text has a width alone, and hangs from its first baseline.
        width = length(self._element.get("inline-size", ""))
        anchor = {"middle": 0.5, "end": 1}.get(self._style.get("text-anchor", ""), 0)
        top = y - self._style.size * (self._style.line_height / 2 + 0.33)
        return Box(x - width * anchor, top, width, math.inf)

    def _forget_lost_frame(self) -> None:
        """Inkscape leaves the name of a deleted frame behind, and then shows the text unwrapped."""
        frame = REFERENCE.search(self._element.get("shape-inside", ""))
        if frame and all(f"#{e.get('id')}" != frame[1] for e in self._drawing.document.root.iter()):
            del self._element.attrib["shape-inside"]

    def _frame(self, reference: str) -> Box:
        for shape in self._drawing.document.root.iter(f"{SVG}rect"):
            if f"#{shape.get('id')}" == reference and not shape.get("transform"):
                return Box(*(length(shape.get(n, "0")) for n in ("x", "y", "width", "height")))
        raise Refusal(
            "text can flow only in an upright rectangle. Draw its frame with the text tool."
        )

    def _report(self, overflow: Overflow) -> None:
        points = min(self._smallest_points(), self._style.size * self._points_per_unit())
        if overflow.word:
            what = f"the word {quoted(overflow.word.replace(ICON, '{}'))} is wider than its box"
        else:
            what = (
                f"{quoted(self._words)} needs {counted(overflow.lines, 'line')}, and its box "
                f"holds {overflow.room}"
            )
        advice = "Shorten the text, or enlarge the box."
        self._fault("error", f"{what}, even at {points:.3g} pt. {advice}", "overflow")

    def _check_size(self, sizes: Sequence[float]) -> None:
        points = min(sizes, default=math.inf) * self._points_per_unit()
        if points < self._smallest_points() - _TOLERANCE:
            needed = math.ceil(self._smallest_points() / self._points_per_unit() * 100) / 100
            self._fault(
                "warning",
                f"text of {points:.2g} pt is too small to read. Make its font-size {needed:g} or "
                "more, or allow it with data-min-size.",
                "tiny",
            )

    def _check_edges(self, runs: Sequence[PlacedText], matrix: Matrix) -> None:
        trim = self._drawing.trim
        if not runs or trim is None:
            return
        # Most text clears the edge by far, and then its true outline need not be measured.
        size = max(run.bit.look.style.size * run.scale for run in runs)
        left, top = min(run.x for run in runs), runs[0].y
        right, bottom = max(run.x + run.bit.width * run.scale for run in runs), top
        for run in runs:
            top, bottom = min(top, run.y), max(bottom, run.y)
        top, bottom = top - size * _LOOSE_ABOVE, bottom + size * _LOOSE_BELOW
        if trim.clearance(Box(left, top, right - left, bottom - top), matrix) >= trim.safe_zone:
            return
        clearance = min(trim.clearance(_ink(run), matrix) for run in runs)
        what = quoted(self._words)
        advice = 'Move it, shorten it, or let it shrink in a data-box="W H".'
        if clearance < -_TOLERANCE:
            self._fault("error", f"{what} runs {-clearance:.1f} mm past the cut. {advice}", "cut")
        elif clearance < trim.safe_zone - _TOLERANCE:
            self._fault(
                "warning",
                f"{what} is {max(clearance, 0):.1f} mm from the cut, outside the safe zone "
                f"({trim.safe_zone:g} mm in). {advice}",
                "safe zone",
            )

    def _is_intricate(self, lists: Sequence[str] = ("x", "y", "dx", "dy")) -> bool:
        """Text on a path, down a column or placed letter by letter is left to the converter."""
        return self._style.get("writing-mode", "lr").startswith(("tb", "vertical")) or any(
            part.tag == f"{SVG}textPath"
            or part.get("rotate")
            or part.get("textLength")
            or any(_LIST.search(part.get(name, "")) for name in lists)
            for part in self._element.iter()
        )

    def _leave_to_converter(self, paragraphs: Sequence[Paragraph]) -> None:
        looks = [look for part in paragraphs for _, look in part.spans]
        self._drawing.fonts.update(look.font for look in looks)
        if any(look.icon for look in looks):
            raise Refusal("icons cannot follow a path or a column. Use straight text.")
        if self._place.matrix and not self._is_decorative():
            self._check_size([look.style.size for look in looks])
            if not self._is_intricate(("x", "y")):  # kerning by hand moves letters but little
                self._check_edges(set_plainly(paragraphs), self._place.matrix)
        self._name_fonts(self._element, self._style)

    def _name_fonts(self, part: Element, style: Style) -> None:
        part.attrib.update(fonts_for(style, self._drawing.assets.fonts).fonts[0].attributes)
        for child in part:
            self._name_fonts(child, self._drawing.style_of(child, style))
            child.tail = child.tail and child.tail.replace(BREAK, " ").replace(SPACE, " ")
        part.text = part.text and part.text.replace(BREAK, " ").replace(SPACE, " ")


def _ink(run: PlacedText) -> Box:
    look = run.bit.look
    size = look.style.size * run.scale
    above, below = (ICON_SIZE - ICON_DROP, ICON_DROP) if look.icon else look.font.ink(run.bit.text)
    return Box(run.x, run.y - above * size, run.bit.width * run.scale, (above + below) * size)
