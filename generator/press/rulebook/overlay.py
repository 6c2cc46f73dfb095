"""What goes onto the pages once reportlab has laid them out: text, faces and bookmarks."""

from collections import defaultdict
from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from generator.press.imposition.page import Slot
from generator.press.pdf.assembly import Bookmark
from generator.press.pdf.text_layer import TextLayer
from generator.press.rulebook.template import Figure
from generator.render import ICON_DROP, ICON_SIZE, Box, Face, ProseLine

_ICON_BEARINGS = 0.04
"""In ems, for both sides together."""


def room_for(icon: Figure, size: float) -> float:
    """The width that an icon takes in text of this size."""
    return (ICON_SIZE * icon.face.size.width / icon.face.size.height + _ICON_BEARINGS) * size


class Overlay:
    """Notes where things land. `slots` has those of each page, by its number."""

    def __init__(self, figures: Sequence[Figure], page_height: float, language: str) -> None:
        self.slots: dict[int, list[Slot[Face]]] = defaultdict(list)
        self.text = TextLayer(language)
        self.bookmarks: list[Bookmark] = []
        self._figures = figures
        self._page_height = page_height

    def add_figure(self, canvas: Canvas, figure: Figure, area: Box) -> None:
        """Keeps a slot for a figure. `area` is in the canvas's points, from its bottom left."""
        left, top = canvas.absolutePosition(area.x, area.y + area.height)
        box = Box(left / mm, self._page_height - top / mm, area.width / mm, area.height / mm)
        whole = box
        if part := figure.panel:
            scale, (width, height) = box.width / part.width, figure.face.size
            whole = Box(
                box.x - part.x * scale, box.y - part.y * scale, width * scale, height * scale
            )
        self.slots[canvas.getPageNumber()].append(Slot(figure.face, whole, figure.turn, box, 0))

    def add_line(self, canvas: Canvas, line: ProseLine, x: float, y: float) -> None:
        """Adds a line of text with its icons, which are named by their figures' numbers."""
        self.text.add(canvas, line, x, y)
        for run in line.runs:
            if run.icon:
                size = run.look.size
                bearings = _ICON_BEARINGS * size
                left, foot = x + run.glyphs.x + bearings / 2, y - ICON_DROP * size
                area = Box(left, foot, run.width - bearings, ICON_SIZE * size)
                self.add_figure(canvas, self._figures[int(run.icon)], area)
