"""Keeps room on the page for faces, which are put there once the text is set."""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from generator.press.imposition.page import Outline
from generator.press.rulebook.overlay import Overlay
from generator.press.rulebook.paragraphs import TextBlock
from generator.press.rulebook.template import Figure
from generator.render import Box, Loop, Matrix

_OUTLINE = 0.6
_GAP = 4 * mm
_CAPTION_GAP = 1.2 * mm


class FigureRow(Flowable):
    """Figures side by side, centred, and shrunk together if they are too large."""

    def __init__(
        self, figures: Sequence[tuple[Figure, TextBlock]], overlay: Overlay, tallest: float
    ):
        super().__init__()
        self._figures = figures
        self._overlay = overlay
        self._sizes = [figure.size for figure, _ in figures if figure.size]
        self._tallest = max(size.height for size in self._sizes) * mm
        self._most = min(1, tallest / self._tallest)
        self._scale = self._captions = 0.0
        self.spaceBefore, self.spaceAfter = 3, 8

    @property
    def natural_width(self) -> float:
        return sum(size.width * mm + _GAP for size in self._sizes) - _GAP

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self._scale = min(self._most, aW / self.natural_width)
        heights = [
            caption.wrap((size.width * mm + _GAP * 0.8) * self._scale, aH)[1] + _CAPTION_GAP
            for (figure, caption), size in zip(self._figures, self._sizes, strict=True)
            if figure.caption
        ]
        self._captions = max(heights, default=0)
        self.width, self.height = aW, self._tallest * self._scale + self._captions
        return self.width, self.height

    def draw(self) -> None:
        canvas, scale = self.canv, self._scale
        x = (self.width - self.natural_width * scale) / 2
        for (figure, caption), size in zip(self._figures, self._sizes, strict=True):
            area = Box(x, self._captions, size.width * mm * scale, size.height * mm * scale)
            self._overlay.add_figure(canvas, figure, area)
            draw_edge(canvas, figure, area)
            if figure.caption:
                caption.drawOn(
                    canvas, x - _GAP * 0.4 * scale, area.y - _CAPTION_GAP - caption.height
                )
            x += area.width + _GAP * scale


def draw_edge(canvas: Canvas, figure: Figure, area: Box) -> None:
    """A line just outside the cut."""
    trim = figure.face.trim
    canvas.setStrokeGray(0.45)
    canvas.setLineWidth(_OUTLINE)
    if figure.panel:
        canvas.rect(*area.grown(_OUTLINE / 2))
    elif trim.is_cut_out:
        upward = Matrix(d=-1, f=2 * area.centre[1])
        matrix = upward @ Outline(trim, area, figure.turn).matrix
        _stroke_loops(canvas, trim.loops(matrix, _OUTLINE / 2 / matrix.scale))


def _stroke_loops(canvas: Canvas, loops: Sequence[Loop]) -> None:
    path = canvas.beginPath()
    for (start,), *steps in loops:
        path.moveTo(*start)
        for step in steps:
            if len(step) == 1:
                path.lineTo(*step[0])
            else:
                path.curveTo(*step[0], *step[1], *step[2])
        path.close()
    canvas.drawPath(path)
