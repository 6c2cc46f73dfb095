"""Draws a set-up diagram: rows of real faces at one scale, each group with a number under it."""

from collections.abc import Sequence

from reportlab.lib.colors import Color, white
from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from generator.press.rulebook.figures import draw_edge
from generator.press.rulebook.overlay import Overlay
from generator.press.rulebook.paragraphs import TextBlock
from generator.press.rulebook.table_plan import TableGroup
from generator.press.rulebook.template import Figure
from generator.render import Box, ProseLine

_GAP, _RIM, _DISC, _UNDER = 6 * mm, 4 * mm, 2.2 * mm, 7.5 * mm
"""Between groups, round them all, a number's radius, and the room for it."""
_LARGEST_SCALE = 0.5


class TableDiagram(Flowable):
    """The table, and its `key` below it. Lengths are in points, but the groups' own."""

    def __init__(
        self,
        rows: Sequence[Sequence[TableGroup]],
        key: TextBlock,
        overlay: Overlay,
        tallest: float,
        colour: Color,
        numbers: Sequence[ProseLine],
    ) -> None:
        super().__init__()
        self._rows, self._key, self._overlay = rows, key, overlay
        self._tallest, self._colour, self._numbers = tallest, colour, numbers
        self._heights = [max(group.size.height for group in row) for row in rows]
        self._scale = self._gap = 0.0
        self.spaceBefore, self.spaceAfter = 4, 10

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self._gap = min(_GAP, aW / 3 / max(map(len, self._rows)))
        across = (
            (aW - 2 * _RIM - self._gap * (len(row) - 1)) / sum(group.size.width for group in row)
            for row in self._rows
        )
        spare = _RIM + _UNDER * len(self._rows)
        down = max(self._tallest - spare, self._tallest / 2) / sum(self._heights)
        self._scale = min(_LARGEST_SCALE * mm, down, *across)
        key = self._key.wrap(aW, aH)[1] + 2 * mm
        self.width, self.height = aW, spare + sum(self._heights) * self._scale + key
        return self.width, self.height

    def draw(self) -> None:
        canvas, scale = self.canv, self._scale
        self._key.drawOn(canvas, 0, 0)
        foot = self._key.height + 2 * mm
        canvas.setStrokeGray(0.72)
        canvas.setLineWidth(0.5)
        canvas.roundRect(0, foot, self.width, self.height - foot, 3 * mm)
        top, numbers = self.height - _RIM, iter(self._numbers)
        for row, height in zip(self._rows, self._heights, strict=True):
            wide = sum(group.size.width * scale + self._gap for group in row) - self._gap
            left = (self.width - wide) / 2
            for group in row:
                drop = (height - group.size.height) * scale / 2
                self._lay(group, next(numbers), left, top - drop)
                left += group.size.width * scale + self._gap
            top -= height * scale + _UNDER

    def _lay(self, group: TableGroup, number: ProseLine, left: float, top: float) -> None:
        canvas, scale = self.canv, self._scale
        for face, box in group.faces:
            x, y = left + box.x * scale, top - box.bottom * scale
            area = Box(x, y, box.width * scale, box.height * scale)
            if face is None:
                canvas.setStrokeGray(0.45)
                canvas.setFillColor(white)
                canvas.rect(*area, fill=1)
            else:
                figure = Figure(face, panel=face.trim.shown_part if face.trim.net else None)
                self._overlay.add_figure(canvas, figure, area)
                draw_edge(canvas, figure, area)
        x = left + group.size.width * scale / 2
        y = top - group.size.height * scale - _DISC - 1 * mm
        canvas.setFillColor(self._colour)
        canvas.circle(x, y, _DISC, stroke=0, fill=1)
        self._overlay.add_line(canvas, number, x - number.width / 2, y - 2.8)
