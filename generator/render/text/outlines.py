"""Draws text as shapes, where the converter would print its letters on top of each other.

It gives a syllable of several glyphs the width of just the widest, which garbles Indic scripts.
"""

from generator.render.text.layout import PlacedText

Point = tuple[float, float]


def outline_of(run: PlacedText) -> str | None:
    """Path data, or None for a run that the converter sets rightly."""
    text, look = run.bit.text, run.bit.look
    if text.isascii():
        return None
    shaped = look.font.shape(text, look.style.features)
    glyphs = list(zip(shaped.glyph_infos, shaped.glyph_positions, strict=True))
    wide = [glyph.cluster for glyph, place in glyphs if place.x_advance]
    if len(set(wide)) == len(wide):
        return None
    unit = look.style.size * run.scale / look.font.face.upem
    pen, x = _Pen(unit), run.x
    for glyph, place in glyphs:
        pen.origin = (x + place.x_offset * unit, run.y - place.y_offset * unit)
        look.font.shaper.draw_glyph_with_pen(glyph.codepoint, pen)
        x += place.x_advance * unit + look.word_spacing * run.scale * (text[glyph.cluster] == " ")
    return "".join(pen.steps)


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
