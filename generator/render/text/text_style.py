"""How a stretch of text is drawn, and how wide it is."""

from dataclasses import dataclass
from typing import NamedTuple

from generator.render.svg.style import Style
from generator.render.text.fonts import Font, clusters_of

ICON = "\ufffc"
ICON_WIDTH = 1.15
"""In ems, with its side bearings."""


@dataclass(frozen=True, eq=False)
class TextStyle:
    """`style` is what it inherits, and `paint` holds its own attributes, such as a fill."""

    style: Style
    font: Font
    paint: tuple[tuple[str, str], ...] = ()
    rise: float = 0
    letter_spacing: float = 0
    word_spacing: float = 0
    icon: str = ""

    def width(self, text: str) -> float:
        if self.icon:
            return ICON_WIDTH * self.style.size
        width = self.font.width(text, self.style.features) * self.style.size
        if self.letter_spacing or self.word_spacing:
            width += self.letter_spacing * len(clusters_of(text))
            width += self.word_spacing * text.count(" ")
        return width


class TextFragment(NamedTuple):
    """Text in one style."""

    text: str
    text_style: TextStyle
    width: float
    rtl: bool = False
