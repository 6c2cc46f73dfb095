"""Reads a <text> element into paragraphs of styled spans."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby

from generator.model.letter_case import ready_for
from generator.problems import Refusal
from generator.render.face_problems import MissingGlyph
from generator.render.graphics.geometry import length
from generator.render.svg.document import SVG, Element
from generator.render.svg.styles.computed import Style
from generator.render.template.rich_text.spans import BREAK, SPACE
from generator.render.text.text_style import ICON, TextStyle
from generator.render.text.typefaces.emoji import swatch_of
from generator.render.text.typefaces.fonts import Font, FontBook, FontStack, clusters_of

_PAINT = re.compile(r"fill.*|stroke.*|color|opacity|visibility|paint-order|text-decoration")
_SPAN_TAGS = frozenset(f"{SVG}{name}" for name in ("tspan", "a", "textPath"))
_SILENT_TAGS = frozenset(f"{SVG}{name}" for name in ("title", "desc", "metadata"))
_WHITE_SPACE = re.compile("[ \t\r\n]+")


@dataclass(slots=True)
class Paragraph:
    """Text that runs on without a break. It follows the one before, unless it is moved."""

    style: Style
    x: float | None = None
    y: float | None = None
    dx: float = 0
    dy: float = 0
    new_line: bool = False
    spans: list[tuple[str, TextStyle]] = field(default_factory=list)
    cell: str = ""
    """Its kind, if it is in a list or table. A row's first cell is on a `new_line`."""

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.spans)

    @property
    def as_typed(self) -> str:
        return "".join(
            text_style.icon_as_typed if text_style.icon else text for text, text_style in self.spans
        )


class SpanReader:
    """Reads one <text> into paragraphs. `enter` checks a child, and gives its style."""

    def __init__(
        self,
        fonts: FontBook,
        enter: Callable[[Element, Style], Style],
        port: tuple[float, float],
        *,
        boxed: bool,
        language: str = "",
    ) -> None:
        self._fonts = fonts
        self._enter = enter
        self._port = port
        self._boxed = boxed
        self._language = language
        self._paragraphs: list[Paragraph] = []
        self._after_space = True
        self._missing = ""

    def read(self, text: Element, style: Style) -> list[Paragraph]:
        self._paragraphs.append(Paragraph(style, 0, 0))
        self._move(text, style)
        self._read(text, style, (), 0)
        if self._missing:
            raise MissingGlyph(self._missing)
        self._trim()
        return self._paragraphs

    def _read(
        self, element: Element, style: Style, paint: tuple[tuple[str, str], ...], rise: float
    ) -> None:
        self._add(element.text, style, paint, rise)
        for child in element:
            if child.tag in _SPAN_TAGS and child.get("display") != "none":
                inner = self._enter(child, style)
                if not self._boxed:
                    self._move(child, inner)
                if cell := child.get("data-cell"):
                    self._start_cell(cell, style)
                if icon := child.get("data-icon"):
                    text_style = TextStyle(
                        inner,
                        fonts_for(inner, self._fonts).fonts[0],
                        rise=rise,
                        icon=icon,
                        number=child.get("data-number", ""),
                        disc_colour=child.get("data-disc", ""),
                    )
                    self._paragraphs[-1].spans.append((ICON, text_style))
                    self._after_space = False
                own = tuple(item for item in child.items() if _PAINT.fullmatch(item[0]))
                self._read(child, inner, paint + own, rise + _rise(child, style))
            elif child.tag not in _SPAN_TAGS and child.tag not in _SILENT_TAGS:
                name = str(child.tag).rpartition("}")[2]
                raise Refusal(f"<{name}> inside <text> would be lost. Use <tspan>, or move it out.")
            self._add(child.tail, style, paint, rise)

    def _start_cell(self, kind: str, style: Style) -> None:
        if not self._boxed:  # nothing wraps, so a list needs no columns
            if kind in ("left", "center", "right"):
                raise Refusal(
                    'a table needs a box to be set in. Give this <text> a data-box="WIDTH HEIGHT".'
                )
            return
        self._trim()
        last = self._paragraphs[-1]
        if last.cell or last.spans:
            self._paragraphs.append(Paragraph(style, new_line=not last.cell))
        self._paragraphs[-1].cell = kind

    def _move(self, element: Element, style: Style) -> None:
        across, down = self._port
        x, dx = _position(element, "x", style, across), _position(element, "dx", style, across)
        y, dy = _position(element, "y", style, down), _position(element, "dy", style, down)
        if (x, y, dx, dy) == (None,) * 4:
            return
        if self._paragraphs[-1].spans:
            if x is not None:
                self._trim()
            self._paragraphs.append(Paragraph(style))
        last = self._paragraphs[-1]
        last.style = style
        if x is not None:
            last.x = x
        if y is not None:
            last.y = y
        last.dx, last.dy = last.dx + (dx or 0), last.dy + (dy or 0)

    def _add(
        self, text: str | None, style: Style, paint: tuple[tuple[str, str], ...], rise: float
    ) -> None:
        if not text:
            return
        if style.keeps_spaces and (text.strip() or "\n" not in text or self._boxed):
            frame = style.get("white-space", "").startswith("pre")
            text = text.replace("\n", BREAK if frame else " ").replace("\t", " ")
            text = text.replace("  ", " " + SPACE)
        elif "\n" in text or "  " in text or "\t" in text:
            text = _WHITE_SPACE.sub(" ", text)
        if transform := style.get("text-transform"):
            text = _in_case(text, transform, self._language)
        stack = fonts_for(style, self._fonts)
        for number, line in enumerate(text.split(BREAK)):
            if number:
                self._trim()
                self._paragraphs.append(Paragraph(style, new_line=True))
            if self._after_space:
                line = line.lstrip(" ")
            if line:
                self._after_space = line[-1] == " "
                for font, part in self._by_font(stack, line.replace(SPACE, " ")):
                    if font in stack.fonts:
                        text_style = _text_style(style, self._face(font, stack, style), paint, rise)
                        self._paragraphs[-1].spans.append((part, text_style))
                    else:
                        text_style = _text_style(style, font, paint, rise)
                        self._paragraphs[-1].spans += _with_swatches(part, text_style)

    def _face(self, font: Font, stack: FontStack, style: Style) -> Font:
        """The font in the style asked for. A fallback imitates only what sets some words apart."""
        is_chosen, outer = font is stack.fonts[0], self._paragraphs[0].style
        if is_chosen and "smcp" in style.features and not font.has_small_caps:
            raise Refusal(
                f'the font "{font.family}" has no small caps. Use another font, or replace '
                'font-variant with text-transform="uppercase".'
            )
        stands_out = style.weight > outer.weight or _is_italic(style) > _is_italic(outer)
        return font.imitating(style.weight, _is_italic(style)) if is_chosen or stands_out else font

    def _by_font(self, stack: FontStack, text: str) -> list[tuple[Font, str]]:
        try:
            return stack.by_font(text)
        except MissingGlyph as missing:  # the rest of the text may lack more
            self._missing += missing.value
            return []

    def _trim(self) -> None:
        spans = self._paragraphs[-1].spans
        while spans and spans[-1][0].endswith(" "):
            text, text_style = spans.pop()
            if text.strip(" "):
                spans.append((text.rstrip(" "), text_style))
        self._after_space = True


def _in_case(text: str, transform: str, language: str) -> str:
    if transform == "uppercase":
        return ready_for("upper", text, language).upper()
    if transform == "lowercase":
        return ready_for("lower", text, language).lower()
    if transform == "capitalize":
        return re.sub(r"(?<!\S)\w", lambda one: ready_for("title", one[0], language).upper(), text)
    return text


def fonts_for(style: Style, fonts: FontBook) -> FontStack:
    stretch = style.get("font-stretch", "normal")
    return fonts.choose(style.get("font-family", ""), style.weight, _is_italic(style), stretch)


def _is_italic(style: Style) -> bool:
    return style.get("font-style", "normal") != "normal"


def _with_swatches(text: str, text_style: TextStyle) -> Iterator[tuple[str, TextStyle]]:
    """Splits text in a symbol font into spans, with each coloured emoji shape as an icon."""
    for is_swatch, clusters in groupby(clusters_of(text), lambda one: bool(swatch_of(one))):
        if is_swatch:
            yield from ((ICON, replace(text_style, icon=emoji)) for emoji in clusters)
        else:
            yield "".join(clusters), text_style


@lru_cache(maxsize=1024)
def _text_style(
    style: Style, font: Font, paint: tuple[tuple[str, str], ...], rise: float
) -> TextStyle:
    if baseline := style.get("dominant-baseline"):
        rise -= font.baseline(baseline) * style.size
    return TextStyle(
        style, font, paint, rise, style.spacing("letter-spacing"), style.spacing("word-spacing")
    )


def _position(element: Element, name: str, style: Style, whole: float) -> float | None:
    """The first of the lengths that an attribute lists."""
    written = element.get(name)
    if not written:
        return None
    return length(written.replace(",", " ").split()[0], style.size, whole)


def _rise(span: Element, outer: Style) -> float:
    written = span.get("baseline-shift", "baseline")
    named = {"baseline": "0", "super": "0.35em", "sub": "-0.2em"}
    return length(named.get(written, written), outer.size, outer.size)
