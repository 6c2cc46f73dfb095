"""Sets text that is on no face, such as a rulebook's or a caption, with the cards' own steps.

Lengths are in the unit of the text's size. `pdf/prose_embedding.py` writes the lines into a PDF.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from generator.problems import Refusal, quoted
from generator.render.svg.styles.computed import Style
from generator.render.text.lines.bidi import in_visual_order, levels_of, reads_rtl
from generator.render.text.lines.break_points import letters_of, pieces_of, syllables_of
from generator.render.text.lines.line_breaking import (
    MeasuredWord,
    fragments_of,
    levels_by_line,
    measured,
    words_of,
    wrap,
)
from generator.render.text.outlines import outline_of
from generator.render.text.plain_text import WORDS, words_in
from generator.render.text.spans import Paragraph
from generator.render.text.text_style import ICON, TextFragment, TextStyle
from generator.render.text.typefaces.fonts import TEXT_FAMILY, Font, FontBook
from generator.render.text.typefaces.glyphs import GlyphRun, ShapedText, shape

ProseSpan = tuple[str, TextStyle]

_SLACK = 1.0001
_ONLY_FOR_LAYOUT = re.compile("[\xad\u061c\u200b\u200e\u200f\u2060\ufeff]")
"""Marks that guide breaks and direction. In the PDF they would only spoil a search."""
_CUTS: Sequence[Callable[[str], list[str]]] = (
    partial(pieces_of, at_any_space=True),
    syllables_of,
    letters_of,
)
"""The ways to part what is too long for a line, from the best to the worst."""
_shape = lru_cache(maxsize=20_000)(shape)


class ProseLook(NamedTuple):
    """How prose looks. With no `colour` it takes the one that the page has set."""

    size: float
    colour: str = ""
    family: str = TEXT_FAMILY
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    struck: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class _ProseStyle(TextStyle):
    """A span's style. With a `room`, the span is an `ICON` that keeps so much room free."""

    look: ProseLook
    room: float = 0

    def width(self, text: str) -> float:
        return self.room or super().width(text)


class ProseRun(NamedTuple):
    """A stretch of a line: some `glyphs`, or the room for an `icon`."""

    glyphs: GlyphRun
    width: float
    look: ProseLook
    is_plain: bool
    """Whether each glyph simply follows the last, in a font that can be embedded as it is."""
    icon: str = ""


class ProseLine(NamedTuple):
    """A line's runs from left to right. Its baseline starts at the origin."""

    runs: Sequence[ProseRun]
    width: float

    def ink(self) -> tuple[float, float]:
        """How far it reaches above the baseline and below it, where marks may be stacked."""
        reaches = [
            (_reach(part), run.glyphs.size)
            for run in self.runs
            for part in run.glyphs.parts
            if not part.text.isascii()
        ]
        above = max((up * size for (up, _), size in reaches), default=0)
        return above, max((down * size for (_, down), size in reaches), default=0)


class Typesetter:
    """Sets prose in a project's fonts, and hyphenates it by the rules of its `language`."""

    def __init__(self, fonts: FontBook, language: str = "") -> None:
        self.fonts = fonts
        self.language = language
        self._styles: dict[tuple[ProseLook, Font], TextStyle] = {}

    def prose(self, text: str, look: ProseLook, *, within_rtl: bool = False) -> "Prose":
        """One paragraph in one style."""
        return Prose(self.spans(text, look), self.language, within_rtl=within_rtl)

    def can_print(self, text: str) -> bool:
        try:
            self.spans(text, ProseLook(1))
        except Refusal:
            return False
        return True

    def spans(self, text: str, look: ProseLook) -> list[ProseSpan]:
        """The text in the fonts that have it. Raises `MissingGlyph` for what none has."""
        weight = 700 if look.bold else 400
        stack = self.fonts.choose(look.family, weight, look.italic)
        spans = []
        for font, part in stack.by_font(text) if text else ():
            if font.has_colours and not all(_has_outline(one, font) for one in part.split()):
                raise Refusal(
                    f"{font.path.name} has {quoted(part)} only in colours, which cannot be set "
                    "here. Use another font, or put it in a drawing().",
                    value=part.strip(),
                )
            if font is stack.fonts[0] or any(map(str.isalnum, part)):  # thick emoji would clog
                font = font.imitating(weight, look.italic)
            if (look, font) not in self._styles:
                style = _ProseStyle(Style({}, look.size), font, look=look)
                self._styles[look, font] = style
            spans.append((part, self._styles[look, font]))
        return spans

    def room(self, icon: str, width: float, look: ProseLook) -> ProseSpan:
        """A span that keeps room for an icon. Its run has the name that it is given here."""
        font = self.fonts.choose(look.family, 400, False).fonts[0]
        style = Style({}, look.size)
        return ICON, _ProseStyle(style, font, icon=icon, look=look, room=width)


class Prose:
    """A paragraph that can be set at any width. It may be `within_rtl` text."""

    def __init__(self, spans: list[ProseSpan], language: str = "", *, within_rtl: bool = False):
        self._paragraph = Paragraph(Style({}), spans=spans)
        self._language = language
        self.rtl = reads_rtl(self._paragraph.text, within_rtl=within_rtl)
        self._levels = levels_of(self._paragraph.text, self.rtl)

    @cached_property
    def _words(self) -> list[MeasuredWord]:
        return words_of(self._paragraph.spans)

    @property
    def width(self) -> float:
        """On one line."""
        return sum(word.width for word in self._words)

    def widest_word(self, *, hyphenated: bool = False) -> float:
        words = words_of(self._hyphenated(0).spans) if hyphenated else self._words
        return max((word.width - word.gap for word in words), default=0)

    def line(self) -> ProseLine:
        """The paragraph on one line."""
        fragments = [TextFragment(*span, 0) for span in self._paragraph.spans]
        return _line(in_visual_order(fragments, self._levels))

    def lines(self, width: float) -> list[ProseLine]:
        """The paragraph, wrapped. A word that is wider than a line is hyphenated, or else cut."""
        width *= _SLACK
        levels, lines = self._levels, wrap(self._words, width)
        if lines is None:
            paragraph = self._hyphenated(width)
            levels = levels_of(paragraph.text, self.rtl)
            words = [part for word in words_of(paragraph.spans) for part in _cut(word, width)]
            lines = wrap(words, max(width, *(word.width - word.gap for word in words))) or []
        return [
            _line(in_visual_order(fragments_of(line), own))
            for line, own in zip(lines, levels_by_line(lines, levels), strict=True)
        ]

    def _hyphenated(self, wider_than: float) -> Paragraph:
        from generator.render.text.lines.hyphenation import hyphenated

        return hyphenated([self._paragraph], self._language, wider_than)[0]


@lru_cache(maxsize=20_000)
def _reach(word: ShapedText) -> tuple[float, float]:
    """In ems above the baseline, and below it."""
    above = below = 0
    for glyph in word.glyphs:
        if box := word.font.shaper.get_glyph_extents(glyph.id):
            top = glyph.y_offset + box.y_bearing
            above, below = max(above, top), max(below, -top - box.height)
    return above / word.font.face.upem, below / word.font.face.upem


def _has_outline(word: str, font: Font) -> bool:
    return bool(outline_of(GlyphRun(font, 1, 0, 0, [_shape(word, font)])))


def _cut(word: MeasuredWord, width: float, tried: int = 0) -> Iterator[MeasuredWord]:
    """A word, in pieces if it is too wide. The first few `_CUTS` have been `tried`."""
    if word.width - word.gap <= width or tried == len(_CUTS):
        yield word
        return
    spans = [(fragment.text, fragment.text_style) for fragment in word.fragments]
    for part in measured(spans, _CUTS[tried]("".join(text for text, _ in spans))):
        yield from _cut(part, width, tried + 1)


def _line(fragments: Sequence[TextFragment]) -> ProseLine:
    runs, x = [], 0.0
    for fragment in fragments:
        runs.append(_run(fragment, x))
        x += runs[-1].width
    return ProseLine(runs, x)


def _run(fragment: TextFragment, x: float) -> ProseRun:
    text, style, _, rtl = fragment
    assert isinstance(style, _ProseStyle)
    font, size = style.font, style.look.size
    if style.icon:
        glyphs = GlyphRun(font, size, x, 0, ())
        return ProseRun(glyphs, style.room, style.look, True, style.icon)
    text = _ONLY_FOR_LAYOUT.sub("", text).replace("\xa0", " ")
    plain = words_in(text, font) if font.is_plain and not rtl else None
    # Word by word, since HarfBuzz takes the script of a text from its first letter.
    parts = plain or [_shape(word, font, rtl=rtl) for word in WORDS.findall(text)]
    glyphs = GlyphRun(font, size, x, 0, parts[::-1] if rtl else parts)
    width = sum(glyph.advance for part in parts for glyph in part.glyphs) * size / font.face.upem
    return ProseRun(glyphs, width, style.look, bool(plain))
