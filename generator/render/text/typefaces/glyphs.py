"""Shaped and placed glyphs: what the PDF writer, the outlines and the SVG export all draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from generator.render.text.typefaces.fonts import Font


class Glyph(NamedTuple):
    """One shaped glyph, in the font's units. `cluster` is the index of its first character."""

    id: int
    cluster: int
    advance: int
    x_offset: int
    y_offset: int


@dataclass(frozen=True, eq=False, slots=True)
class ShapedText:
    """Text as glyphs from left to right. It has no position, so one word serves a whole deck."""

    font: Font
    text: str
    glyphs: tuple[Glyph, ...]

    def characters(self) -> list[str]:
        """The text behind each left-to-right glyph. Of several in a cluster, the last has it."""
        starts = [glyph.cluster for glyph in self.glyphs]
        ends = [*starts[1:], len(self.text)]
        return [self.text[start:end] for start, end in zip(starts, ends, strict=True)]


class GlyphRun(NamedTuple):
    """Glyphs in one font and size, whose baseline starts at `x` and `y`. All are in user units."""

    font: Font
    size: float
    x: float
    y: float
    parts: Sequence[ShapedText]
    spacing: Sequence[float] = ()
    """The room added after each glyph, if any is. Plain text has none."""


def shape(
    text: str, font: Font, features: tuple[str, ...] = (), *, rtl: bool = False
) -> ShapedText:
    """Turns text into glyphs with HarfBuzz."""
    buffer = font.shape(text, features, rtl=rtl)
    pairs = zip(buffer.glyph_infos or (), buffer.glyph_positions or (), strict=True)
    glyphs = tuple(
        Glyph(
            info.codepoint, info.cluster, position.x_advance, position.x_offset, position.y_offset
        )
        for info, position in pairs
    )
    return ShapedText(font, text, glyphs)
