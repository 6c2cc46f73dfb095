"""Sets one <text> element: reads it, fits it and checks it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from generator.model.sizes import MM_PER_POINT, parse_length
from generator.problems import Refusal, Severity, counted, quoted
from generator.render.graphics.geometry import Box, Matrix, length, numbers
from generator.render.prepare.collector import Collector
from generator.render.prepare.inputs import Assets, Destination, SetText
from generator.render.prepare.marks import Extent
from generator.render.svg.document import SVG, Document, Element, inherited
from generator.render.svg.styles.attributes import REFERENCE
from generator.render.svg.styles.computed import INHERITED, Style
from generator.render.svg.styles.ignored import moves_letters, places_letters
from generator.render.svg.viewport import Viewport
from generator.render.template.rich_text.spans import BREAK, SPACE
from generator.render.text.lines.fitting import Fitted, LineMetrics, Overflow, TextBox, set_in_box
from generator.render.text.lines.layout import set_unwrapped
from generator.render.text.spans import Paragraph, SpanReader, fonts_for
from generator.render.text.text_style import ICON
from generator.render.text.typefaces.emoji import UnjoinedEmoji

SMALLEST_POINTS = 6.0

_UNREADABLE_POINTS = 4.0
_SQUEEZED_POINTS = 0.02
_BELOW_MIDDLE = 0.33
"""In ems. A baseline there centres the letters of most fonts, whatever the font's own metrics."""
_TOLERANCE = 0.05
_BOXES = ("data-box", "shape-inside", "inline-size")


@dataclass
class TextSetter:
    """Lays out and checks one <text>. `_enter_span` checks a child of it, and gives its style."""

    _element: Element
    _style: Style
    _viewport: Viewport
    _document: Document
    _target: Destination
    _assets: Assets
    _collector: Collector
    _enter_span: Callable[[Element, Style], Style]
    _words: str = ""
    _is_squeezed: bool = False

    def set(self) -> SetText:
        """Lays the text out, or finds the same layout from an earlier face."""
        element = self._element
        if len(element) or element.get("shape-inside"):
            return self._lay_out()
        # Faces share much of their text, so a faultless layout of simple text is kept.
        key = (element.text, *element.items(), self._style, self._viewport, self._target)
        if kept := self._assets.kept_layout(key):
            return kept
        problems_before = len(self._collector.problems)
        text = self._lay_out()
        if not text.is_intricate and len(self._collector.problems) == problems_before:
            self._assets.keep_layout(key, text)
        return text

    def _lay_out(self) -> SetText:
        element = self._element
        self._forget_lost_frame()
        boxed = any(element.get(name, "none") not in ("none", "0", "auto") for name in _BOXES)
        fonts, port, language = self._assets.fonts, self._viewport.port, self._target.language
        reader = SpanReader(fonts, self._enter_span, port, boxed=boxed, language=language)
        try:
            paragraphs = reader.read(element, self._style)
        except UnjoinedEmoji as refusal:
            self._collector.report("error", element, str(refusal), refusal.value)
            return SetText(None, "")
        self._words = " ".join(part.as_typed for part in paragraphs).strip()
        if not boxed and self._is_intricate():
            self._leave_to_converter(paragraphs)
            return SetText(set_unwrapped(paragraphs), self._words, self._extents(paragraphs), True)
        try:
            layout, rules, _ = (
                self._set_in_box(paragraphs) if boxed else Fitted(set_unwrapped(paragraphs), [], 1)
            )
        except Overflow as overflow:
            if self._may_squeeze:
                return self._squeezed(paragraphs, overflow.word)
            self._report(overflow)
            return SetText(None, self._words)
        if self._viewport.matrix and not self._is_decorative():
            self._check_size([placed.size for placed in layout])
        return SetText(layout, self._words, [(layout, Matrix())], rules=rules)

    def _squeezed(self, paragraphs: Sequence[Paragraph], wide_word: str) -> SetText:
        """Sets text that is too long for its box as small as it takes, with a warning."""
        allowed, self._is_squeezed = self._smallest_points(), True
        try:
            layout, rules, _ = self._set_in_box(paragraphs)
        except Overflow as overflow:
            self._report(overflow)
            return SetText(None, self._words)
        points = min(placed.size for placed in layout) * self._points_per_unit()
        if not self._is_decorative() and round(points, 1) < round(allowed, 1):
            self._warn_of_squeeze(points, wide_word)
        return SetText(layout, self._words, [(layout, Matrix())], rules=rules)

    def _warn_of_squeeze(self, points: float, wide_word: str = "") -> None:
        fix = "Put less on the card, or use a larger card or box."
        if wide_word.isalpha() and not self._target.language:
            fix += " To have long words hyphenated, give the game a line like languages: [en]."
        self._add_problem(
            "warning",
            f"{quoted(self._words)} had to shrink to {points:.2g} pt, which is hard to read. {fix}",
            "squeezed",
        )

    @property
    def _may_squeeze(self) -> bool:
        return inherited(self._element, "data-overflow") == "shrink"

    def _add_problem(self, severity: Severity, text: str, layout: str = "") -> None:
        self._collector.report(severity, self._element, text, self._words, layout)

    def _is_decorative(self) -> bool:
        """True if it need not be readable. Text in art is exempt: it is shown at any size."""
        return not (self._style.is_visible and self._target.trim) or self._style.is_decorative

    def _points_per_unit(self) -> float:
        return ((self._viewport.matrix or Matrix()).scale or 1) / MM_PER_POINT

    def _smallest_points(self) -> float:
        if self._is_squeezed:
            return _SQUEEZED_POINTS
        written = self._style.get("data-min-size")
        if not written:
            return SMALLEST_POINTS
        if written[-1].isalpha():
            return max(parse_length(written) / MM_PER_POINT, 1)
        return max(length(written) * self._points_per_unit(), 1)

    def _set_in_box(self, paragraphs: Sequence[Paragraph]) -> Fitted:
        sizes = [text_style.style.size for part in paragraphs for _, text_style in part.spans]
        if not any(sizes):
            return Fitted([], [], 1)
        smallest = self._smallest_points() / self._points_per_unit() / min(filter(None, sizes))
        line = self._line(paragraphs)
        box = self._box(paragraphs[0], line)
        valign = self._element.get("data-valign", "top").strip() if box.height < math.inf else "top"
        across = self._style.get("text-anchor", "")
        # Inkscape aligns a frame's text as CSS does, whatever its text-anchor.
        if self._element.get("shape-inside") or across in ("", "start"):
            across = self._style.get("text-align", across)
        language = (
            None if self._style.get("hyphens") in ("none", "manual") else self._target.language
        )
        return set_in_box(paragraphs, TextBox(box, across, valign, smallest, line, language))

    def _line(self, paragraphs: Sequence[Paragraph]) -> LineMetrics:
        """The height of each line. In a frame it is never less than the text's own, as in CSS."""
        own = paragraphs[0].style
        styles = [text_style.style for part in paragraphs for _, text_style in part.spans]
        size = max(style.size for style in styles)
        if self._element.get("data-box"):
            return LineMetrics(size * own.line_height, size * (own.line_height / 2 + _BELOW_MIDDLE))
        if own.get("line-height") not in ("0", "0%"):  # Inkscape's way to leave it to the spans
            styles.append(own)
        tallest = max(styles, key=lambda style: style.size * style.line_height)
        leading = tallest.size * tallest.line_height
        # Smaller spans stand on the baseline that the text's own, larger letters would have.
        font = fonts_for(tallest, self._assets.fonts).fonts[0]
        lowered = (tallest.size - size) * font.baseline_below_middle
        return LineMetrics(leading, leading / 2 + size * _BELOW_MIDDLE + lowered)

    def _box(self, first: Paragraph, line: LineMetrics) -> Box:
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
        return Box(x - width * anchor, y - line.baseline, width, math.inf)

    def _forget_lost_frame(self) -> None:
        """Drops the name of a deleted frame, which Inkscape leaves behind and ignores."""
        frame = REFERENCE.search(self._element.get("shape-inside", ""))
        if frame and all(f"#{e.get('id')}" != frame[1] for e in self._document.elements("*")):
            del self._element.attrib["shape-inside"]

    def _frame(self, reference: str) -> Box:
        for shape in self._document.elements(f"{SVG}rect"):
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
        self._add_problem("error", f"{what}, even at {points:.3g} pt. {advice}", "overflow")

    def _check_size(self, sizes: Sequence[float]) -> None:
        points = min(sizes, default=math.inf) * self._points_per_unit()
        if points >= self._smallest_points() - _TOLERANCE:
            return
        if self._may_squeeze:
            self._warn_of_squeeze(points)
        else:
            needed = math.ceil(self._smallest_points() / self._points_per_unit() * 100) / 100
            self._add_problem(
                "error" if points < _UNREADABLE_POINTS else "warning",
                f"text of {points:.2g} pt is too small to read. Make its font-size {needed:g} or "
                f'more, or allow it with data-min-size="{math.floor(points * 10) / 10:g}pt".',
                "tiny",
            )

    def _is_intricate(self) -> bool:
        """Whether the converter lays it out: on a path, down a column or letter by letter."""
        return self._is_column() or self._has(places_letters) or self._has(moves_letters)

    def _is_column(self) -> bool:
        return self._style.get("writing-mode", "lr").startswith(("tb", "vertical"))

    def _has(self, test: Callable[[Element], bool]) -> bool:
        return any(map(test, self._element.iter()))

    def _leave_to_converter(self, paragraphs: Sequence[Paragraph]) -> None:
        text_styles = [text_style for part in paragraphs for _, text_style in part.spans]
        self._collector.fonts.update(text_style.font for text_style in text_styles)
        if any(text_style.icon for text_style in text_styles):
            raise Refusal(
                "icons and coloured emoji cannot follow a path or a column. Use straight text."
            )
        if font := next((one.font for one in text_styles if one.font.imitates), None):
            raise Refusal(
                f'the font "{font.family}" has no {font.imitates}, which only straight text can '
                f"imitate. Add that file to fonts/, or take the {font.imitates} off this text."
            )
        if self._viewport.matrix and not self._is_decorative():
            self._check_size([text_style.style.size for text_style in text_styles])
        self._name_fonts(self._element, self._style)

    def _extents(self, paragraphs: Sequence[Paragraph]) -> list[Extent]:
        """Where the converter will put the text, if known. A column counts as a turned line."""
        if self._has(places_letters):  # kerning or turning by hand moves letters but little
            return []
        if not self._is_column():
            return [(set_unwrapped(paragraphs), Matrix())]
        extents: list[Extent] = []
        for part in paragraphs:
            if part.x is not None and part.y is not None and not part.new_line:
                turned = Matrix(0, 1, -1, 0, part.x - _BELOW_MIDDLE * part.style.size, part.y)
                extents.append((set_unwrapped([replace(part, x=0, y=0)]), turned))
        return extents

    def _name_fonts(self, part: Element, style: Style) -> None:
        part.attrib.update(fonts_for(style, self._assets.fonts).fonts[0].attributes)
        for child in part:
            changes = tuple(item for item in child.items() if item[0] in INHERITED)
            self._name_fonts(child, style.changed(changes))
            child.tail = child.tail and child.tail.replace(BREAK, " ").replace(SPACE, " ")
        part.text = part.text and part.text.replace(BREAK, " ").replace(SPACE, " ")
