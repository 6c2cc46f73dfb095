"""A rulebook's paragraphs and headings: prose that reportlab can place, and split over pages."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from reportlab.platypus import Flowable

from generator.press.pdf.assembly import Bookmark
from generator.press.rulebook.overlay import Overlay
from generator.press.rulebook.styles import BlockStyle
from generator.render import Prose, ProseLine

_CLEARANCE = 0.06
"""In ems: the least room above and below the ink of a line."""
_FEWEST_LINES = 2
"""On either side of a page break."""


class ListMarker(NamedTuple):
    """A list item's bullet or number, and how far from the margin it starts."""

    line: ProseLine
    indent: float


class TextBlock(Flowable):
    """A paragraph. Each of its `parts` starts a new line. Lengths are in points."""

    def __init__(
        self,
        parts: Sequence[Prose],
        style: BlockStyle,
        overlay: Overlay,
        marker: ListMarker | None = None,
    ) -> None:
        super().__init__()
        self.parts = parts
        self._style, self._overlay, self._marker = style, overlay, marker
        self._lines: Sequence[ProseLine] = ()
        self._baselines: list[float] = []
        """How far below the top each line has its baseline. `_ends` says where it ends."""
        self._ends: list[float] = []
        self.spaceBefore, self.spaceAfter = style.before, style.after
        self.keepWithNext = False

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        if self.parts and (aW != self.width or not self._lines):
            room = aW - self._style.indent
            self._stack([line for part in self.parts for line in part.lines(room)])
        self.width = aW
        return self.width, self.height

    def _stack(self, lines: Sequence[ProseLine]) -> None:
        """Spaces the lines evenly, but parts those whose tall letters would touch."""
        size, leading = self._style.look.size, self._style.leading
        self._lines, self._baselines, self._ends = lines, [], []
        baseline, depth = size - leading, leading - size
        for line in lines:
            above, below = (reach + _CLEARANCE * size for reach in line.ink())
            baseline += max(leading, depth + above)
            depth = below
            self._baselines.append(baseline)
            self._ends.append(baseline + max(leading - size, below))
        self.height = self._ends[-1]

    def split(self, aW: float, aH: float) -> list[Flowable]:
        if self.wrap(aW, aH)[1] <= aH:
            return [self]
        fitting = min(sum(end <= aH for end in self._ends), len(self._lines) - _FEWEST_LINES)
        if fitting < _FEWEST_LINES:
            return []
        first, rest = copy(self), TextBlock((), self._style, self._overlay)
        first._take(self, slice(fitting), 0)
        rest._take(self, slice(fitting, None), self._ends[fitting - 1])
        return [first, rest]

    def _take(self, whole: "TextBlock", lines: slice, top: float) -> None:
        """Becomes some lines of a paragraph, which start `top` below its own top."""
        self.parts, self._lines = (), whole._lines[lines]
        self._baselines = [baseline - top for baseline in whole._baselines[lines]]
        self._ends = [end - top for end in whole._ends[lines]]
        self.height = self._ends[-1]

    def draw(self) -> None:
        style = self._style
        for line, baseline in zip(self._lines, self._baselines, strict=True):
            spare = self.width - style.indent - line.width
            self._draw(line, style.indent + spare * style.anchor, baseline)
        if self._marker:
            self._draw(*self._marker, self._baselines[0])

    def _draw(self, line: ProseLine, indent: float, baseline: float) -> None:
        x = self.width - indent - line.width if self._style.rtl else indent
        self._overlay.add_line(self.canv, line, x, self.height - baseline)


class Heading(TextBlock):
    """A paragraph that stays with the next, and becomes a bookmark where it is drawn."""

    def __init__(
        self, parts: Sequence[Prose], style: BlockStyle, overlay: Overlay, title: str, level: int
    ) -> None:
        super().__init__(parts, style, overlay)
        self._title, self._level = title, level
        self.keepWithNext = True

    def draw(self) -> None:
        if self._title:
            _, top = self.canv.absolutePosition(0, self.height)
            page = self.canv.getPageNumber() - 1
            self._overlay.bookmarks.append(Bookmark(self._title, self._level, page, top))
        super().draw()
