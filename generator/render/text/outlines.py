"""Draws glyphs as shapes."""

from generator.render.text.glyphs import GlyphRun, shape
from generator.render.text.layout import PlacedText

Point = tuple[float, float]


def outline_of(run: GlyphRun) -> str:
    """SVG path data."""
    unit = run.size / run.font.face.upem
    pen, x = _Pen(unit), run.x
    glyphs = [glyph for part in run.parts for glyph in part.glyphs]
    for index, glyph in enumerate(glyphs):
        pen.origin = (x + glyph.x_offset * unit, run.y - glyph.y_offset * unit)
        run.font.shaper.draw_glyph_with_pen(glyph.id, pen)
        x += glyph.advance * unit + (run.spacing[index] if run.spacing else 0)
    return "".join(pen.steps)


def outline_if_garbled(placed: PlacedText) -> str | None:
    """Path data, or None for text that the converter sets rightly.

    It gives a syllable of several glyphs the width of just the widest, which garbles Indic scripts.
    """
    text, text_style = placed.fragment.text, placed.fragment.text_style
    if text.isascii():
        return None
    shaped = shape(text, text_style.font, text_style.style.features)
    wide = [glyph.cluster for glyph in shaped.glyphs if glyph.advance]
    if len(set(wide)) == len(wide):
        return None
    after_word = text_style.word_spacing * placed.scale
    spacing = [after_word if text[glyph.cluster] == " " else 0 for glyph in shaped.glyphs]
    return outline_of(GlyphRun(shaped.font, placed.size, placed.x, placed.y, [shaped], spacing))


class _Pen:
    """HarfBuzz calls these methods by the names that fontTools gave them."""

    def __init__(self, unit: float) -> None:
        self.origin: Point = (0, 0)
        self.steps: list[str] = []
        self._unit = unit

    def _add(self, command: str, *points: Point) -> None:
        (left, baseline), unit = self.origin, self._unit
        placed = (f"{left + x * unit:.6g} {baseline - y * unit:.6g}" for x, y in points)
        self.steps.append(command + " ".join(placed))

    def moveTo(self, point: Point) -> None:
        self._add("M", point)

    def lineTo(self, point: Point) -> None:
        self._add("L", point)

    def qCurveTo(self, *points: Point) -> None:
        self._add("Q", *points)

    def curveTo(self, *points: Point) -> None:
        self._add("C", *points)

    def closePath(self) -> None:
        self._add("Z")
