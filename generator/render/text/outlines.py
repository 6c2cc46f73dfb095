"""Draws glyphs as shapes."""

import unicodedata
from functools import partialmethod

from generator.render.graphics.paths import Point
from generator.render.text.lines.layout import PlacedText
from generator.render.text.text_style import TextFragment
from generator.render.text.typefaces.glyphs import GlyphRun, shape


def outline_of(run: GlyphRun) -> str:
    """The outlines of some glyphs, as SVG path data."""
    unit = run.size / run.font.face.upem
    pen, x = _Pen(unit), run.x
    glyphs = [glyph for part in run.parts for glyph in part.glyphs]
    for index, glyph in enumerate(glyphs):
        pen.origin = (x + glyph.x_offset * unit, run.y - glyph.y_offset * unit)
        run.font.shaper.draw_glyph_with_pen(glyph.id, pen)
        x += glyph.advance * unit + (run.spacing[index] if run.spacing else 0)
    return "".join(pen.steps)


def outline_of_placed(placed: PlacedText) -> str:
    text, text_style, _, rtl = placed.fragment
    shaped = shape(text, text_style.font, text_style.style.features, rtl=rtl)
    spacing = [room * placed.scale for room in text_style.spacing(shaped)]
    return outline_of(GlyphRun(shaped.font, placed.size, placed.x, placed.y, [shaped], spacing))


def would_be_garbled(fragment: TextFragment) -> bool:
    """True for text that the converter sets wrongly."""
    text, text_style, _, rtl = fragment
    if text_style.font.imitates:  # it knows only the faces that are in files
        return True
    # It fails without kerning, spaces out our direction marks, and never reverses Latin letters.
    if rtl and (
        "-kern" in text_style.style.features
        or text_style.letter_spacing > 0
        or "L" in map(unicodedata.bidirectional, text)
    ):
        return True
    if text.isascii():
        return False
    # It gives a syllable of several glyphs the width of just the widest, as in Indic scripts.
    shaped = shape(text, text_style.font, text_style.style.features)
    wide = [glyph.cluster for glyph in shaped.glyphs if glyph.advance]
    return len(set(wide)) != len(wide)


class _Pen:
    """Records a glyph's outline as path data. HarfBuzz calls it by fontTools' method names."""

    def __init__(self, unit: float) -> None:
        self.origin: Point = (0, 0)
        self.steps: list[str] = []
        self._unit = unit

    def _add(self, command: str, *points: Point) -> None:
        (left, baseline), unit = self.origin, self._unit
        placed = (f"{left + x * unit:.6g} {baseline - y * unit:.6g}" for x, y in points)
        self.steps.append(command + " ".join(placed))

    moveTo, lineTo = partialmethod(_add, "M"), partialmethod(_add, "L")
    qCurveTo, curveTo = partialmethod(_add, "Q"), partialmethod(_add, "C")
    closePath = partialmethod(_add, "Z")
