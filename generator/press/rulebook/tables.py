"""Shares a page's width among a table's columns."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from reportlab.platypus import Flowable

from generator.press.rulebook.figures import FigureRow
from generator.press.rulebook.paragraphs import TextBlock
from generator.render import Prose

_PADDING = 13
"""On both sides of a cell together, with a point to spare."""
_SHORT = 45
"""In points. Text of this width is wrapped or cut only after all that is longer."""
_MOST_STRETCH = 1.4

_Need = Callable[[Prose], float]
_NEEDS: Sequence[_Need] = (
    lambda prose: prose.width,
    lambda prose: max(prose.widest_word(), min(prose.width, _SHORT)),
    lambda prose: prose.widest_word(),
    lambda prose: prose.widest_word(hyphenated=True),
    lambda prose: min(prose.widest_word(hyphenated=True), _SHORT),
)
"""The widths that a cell's text can do with, from the best to the worst."""


class TableCell(NamedTuple):
    """A cell's pictures, above its words."""

    pictures: FigureRow | None
    words: TextBlock | None

    @property
    def content(self) -> list[Flowable]:
        return [flowable for flowable in self if flowable]

    def width(self, need: _Need) -> float:
        words = map(need, self.words.parts if self.words else ())
        return max((self.pictures.natural_width if self.pictures else 0, *words)) + _PADDING


def column_widths(rows: Sequence[Sequence[TableCell]], room: float) -> list[float]:
    """The best widths that fit, with what is left over shared toward the next better ones."""
    columns = list(zip(*rows, strict=True))
    better: list[float] = []
    for need in _NEEDS:
        widths = [max(cell.width(need) for cell in column) for column in columns]
        if sum(widths) > room:
            better = widths
        elif better:
            share = (room - sum(widths)) / (sum(better) - sum(widths))
            return [low + (high - low) * share for low, high in zip(widths, better, strict=True)]
        else:
            break
    return [width * min(room / sum(widths), _MOST_STRETCH) for width in widths]
