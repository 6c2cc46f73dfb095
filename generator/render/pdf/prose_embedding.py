"""Writes lines of prose into a PDF as real text, in any script and from any font.

Plain runs use their font's own file, as on a card. For the rest, each cluster of glyphs, such as a
syllable with its marks, becomes one character of a Type 3 font. That can hold any outline, and each
character stands for exactly the text that was typed, so it can be searched for.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pikepdf
from pikepdf import Array, Dictionary, Name

from generator.render.graphics.paths import Point
from generator.render.pdf.text_embedding import Embedder, to_unicode
from generator.render.text.lines.bidi import has_rtl
from generator.render.text.plain_text import PlainText
from generator.render.text.prose import ProseLine, ProseRun
from generator.render.text.typefaces.fonts import Font
from generator.render.text.typefaces.glyphs import GlyphRun, ShapedText

_CODES = 256
"""A Type 3 font has a byte for each character, and code 0 is the `_GAUGE`."""
_UNDERLINE, _STRIKE, _RULE = 0.1, -0.3, 0.06
"""In ems: how far the top of each line is below the baseline, and their thickness."""


class _Cluster(NamedTuple):
    """Glyphs that stand for some text together. Each has its id and place, in the font's units."""

    text: str
    glyphs: tuple[tuple[int, int, int], ...]


_GAUGE = {_Cluster(" ", ()): 500}
"""Poppler guesses a Type 3 font's size by taking its first character for half an em wide."""


class _OutlineFont(NamedTuple):
    """A Type 3 font: its resource name, its dictionary, and its clusters with their widths."""

    name: str
    dictionary: pikepdf.Object
    source: Font
    widths: dict[_Cluster, int]


class ProseEmbedder(Embedder):
    """Writes prose for the pages of one PDF. `finish` then embeds the glyphs that were used."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        super().__init__(pdf)
        self._outline_fonts: list[_OutlineFont] = []
        self._with_room: dict[Font, _OutlineFont] = {}
        self._codes: dict[tuple[Font, _Cluster], tuple[_OutlineFont, int]] = {}

    def line(self, line: ProseLine, x: float, y: float) -> bytes:
        """The operators that draw a line from this point of its baseline, where y runs down."""
        steps = []
        for colour, runs in groupby(line.runs, lambda run: run.look.colour):
            drawn = [step for run in runs for step in self._run(run, x, y)]
            steps += [b"q", _fill(colour), *drawn, b"Q"] if colour else drawn
        return b"\n".join(steps)

    def fonts(self) -> pikepdf.Object:
        fonts = super().fonts()
        for font in self._outline_fonts:
            fonts[font.name] = font.dictionary
        return fonts

    def finish(self) -> None:
        super().finish()
        for font in self._outline_fonts:
            for key, value in self._type_3(font).items():
                font.dictionary[key] = value

    def _run(self, run: ProseRun, x: float, y: float) -> Iterator[bytes]:
        glyphs = run.glyphs._replace(x=x + run.glyphs.x, y=y)
        if glyphs.parts and run.is_plain:
            yield self.operators([PlainText(glyphs, "", "")])
        elif glyphs.parts:
            yield self._in_clusters(glyphs)
        for drop, has in ((_UNDERLINE, run.look.underlined), (_STRIKE, run.look.struck)):
            if has:
                rule = (glyphs.x, y + drop * glyphs.size, run.width, _RULE * glyphs.size)
                yield b"%.3f %.3f %.3f %.3f re f" % rule

    def _in_clusters(self, run: GlyphRun) -> bytes:
        shown = []
        for part in run.parts:
            for cluster, advance in _clusters(part):
                font, code = self._code(run.font, cluster, advance)
                kerning = font.widths[cluster] - advance
                shown.append((font.name, f"<{code:02x}>{kerning or ''}"))
        steps = [f"BT 1 0 0 -1 {run.x:.4f} {run.y:.4f} Tm"]
        for name, same in groupby(shown, lambda one: one[0]):
            codes = "".join(code for _, code in same).replace("><", "")
            steps.append(f"{name} {run.size:.5f} Tf[{codes}]TJ")
        return "\n".join((*steps, "ET")).encode()

    def _code(self, source: Font, cluster: _Cluster, advance: int) -> tuple[_OutlineFont, int]:
        if (source, cluster) not in self._codes:
            font = self._with_room.get(source)
            if font is None or len(font.widths) == _CODES:
                name = f"/O{len(self._outline_fonts)}"
                font = _OutlineFont(name, self._pdf.make_indirect(Dictionary()), source, {**_GAUGE})
                self._with_room[source] = font
                self._outline_fonts.append(font)
            font.widths.setdefault(cluster, advance)
            self._codes[source, cluster] = font, list(font.widths).index(cluster)
        return self._codes[source, cluster]

    def _type_3(self, font: _OutlineFont) -> pikepdf.Object:
        drawings, corners = {}, []
        for code, (cluster, width) in enumerate(font.widths.items()):
            pen = _PdfPen(font.source, cluster)
            corners += pen.points
            start = " ".join(map(str, (width, 0, *_bounds(pen.points), "d1")))
            steps = (start, *pen.steps, "f") if pen.steps else (start,)
            drawings[f"/c{code}"] = self._pdf.make_stream("\n".join(steps).encode())
        texts = {code: cluster.text for code, cluster in enumerate(font.widths)}
        return Dictionary(
            Type=Name.Font,
            Subtype=Name.Type3,
            FontBBox=_bounds(corners),
            FontMatrix=[0.001, 0, 0, 0.001, 0, 0],
            CharProcs=Dictionary(drawings),
            Encoding=Dictionary(Differences=Array([0, *map(Name, drawings)])),
            FirstChar=0,
            LastChar=len(drawings) - 1,
            Widths=list(font.widths.values()),
            Resources=Dictionary(),
            ToUnicode=self._pdf.make_stream(to_unicode(texts, digits=2)),
        )


@lru_cache(maxsize=20_000)
def _clusters(word: ShapedText) -> list[tuple[_Cluster, int]]:
    """A word's clusters from left to right, each with its advance in thousandths of an em."""
    starts = sorted({glyph.cluster for glyph in word.glyphs})
    ends = dict(zip(starts, [*starts[1:], len(word.text)], strict=False))
    clusters = []
    for start, glyphs in groupby(word.glyphs, lambda glyph: glyph.cluster):
        placed, x = [], 0
        for glyph in glyphs:
            placed.append((glyph.id, x + glyph.x_offset, glyph.y_offset))
            x += glyph.advance
        text, advance = word.text[start : ends[start]], round(x * 1000 / word.font.face.upem)
        # Readers turn a right-to-left line round letter by letter, so each needs its own place.
        first, *others = reversed(text) if has_rtl(text) else [text]
        share = advance // (len(others) + 1)
        clusters.append((_Cluster(first, tuple(placed)), advance - share * len(others)))
        clusters += [(_Cluster(letter, ()), share) for letter in others]
    return clusters


def _fill(colour: str) -> bytes:
    return b"%.4f %.4f %.4f rg" % tuple(part / 255 for part in bytes.fromhex(colour[1:7]))


def _bounds(points: list[Point]) -> list[int]:
    if not points:
        return [0, 0, 0, 0]
    xs, ys = zip(*points, strict=True)
    return [round(min(xs)) - 1, round(min(ys)) - 1, round(max(xs)) + 1, round(max(ys)) + 1]


class _PdfPen:
    """A cluster's outline as path operators. HarfBuzz calls it by fontTools' method names."""

    def __init__(self, font: Font, cluster: _Cluster) -> None:
        self.steps: list[str] = []
        self.points: list[Point] = []
        self._unit = 1000 / font.face.upem
        self._last: Point = (0, 0)
        for glyph, x, y in cluster.glyphs:
            self._origin = x, y
            font.shaper.draw_glyph_with_pen(glyph, self)

    def _add(self, operator: str, *points: Point) -> None:
        (left, rise), unit, self._last = self._origin, self._unit, points[-1]
        placed = [((left + x) * unit, (rise + y) * unit) for x, y in points]
        self.points += placed
        self.steps.append(" ".join((*(f"{x:.1f} {y:.1f}" for x, y in placed), operator)))

    def moveTo(self, point: Point) -> None:
        self._add("m", point)

    def lineTo(self, point: Point) -> None:
        self._add("l", point)

    def curveTo(self, *points: Point) -> None:
        self._add("c", *points)

    def qCurveTo(self, control: Point, end: Point) -> None:
        """PDF has only cubic curves, so this gives the cubic of the same shape."""
        handles = (
            ((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self._last, end)
        )
        self._add("c", *handles, end)

    def closePath(self) -> None:
        self.steps.append("h")
