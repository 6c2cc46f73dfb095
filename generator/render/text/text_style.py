"""How a stretch of text is drawn, and how wide it is."""

import unicodedata
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from generator.render.svg.styles.computed import Style
from generator.render.template.rich_text.spans import DISC
from generator.render.text.typefaces.emoji import swatch_of
from generator.render.text.typefaces.fonts import Font, clusters_of
from generator.render.text.typefaces.glyphs import ShapedText, shape

ICON = "\ufffc"
ICON_WIDTH = 1.15
"""In ems, with its side bearings."""
ICON_SIZE, ICON_DROP = 1.05, 0.17
"""In ems: an icon's side, and how far it hangs below the baseline."""
_DIGIT_WIDTH = 0.42
VIRAMA = 9
"""The combining class of the marks that join Indic consonants."""


@dataclass(frozen=True, eq=False)
class TextStyle:
    """How a span is drawn: its inherited `style`, its font, and its own `paint`, such as a fill."""

    style: Style
    font: Font
    paint: tuple[tuple[str, str], ...] = ()
    rise: float = 0
    letter_spacing: float = 0
    word_spacing: float = 0
    icon: str = ""
    number: str = ""
    """On the icon, or in the disc."""
    disc_colour: str = ""

    def width(self, text: str) -> float:
        if self.icon:
            return icon_width(self.number) * self.style.size
        width = self.font.width(text, self.style.features) * self.style.size
        if self.letter_spacing and _has_joins(text):
            width += sum(self.spacing(shape(text, self.font, self.style.features)))
        elif self.letter_spacing or self.word_spacing:
            width += self.letter_spacing * len(clusters_of(text))
            width += self.word_spacing * text.count(" ")
        return width

    @property
    def icon_as_typed(self) -> str:
        if swatch_of(self.icon):
            return self.icon
        name = self.number if self.icon == DISC else f"{self.icon} {self.number}".strip()
        return f"{{{name}}}"

    def spacing(self, shaped: ShapedText) -> list[float]:
        """The room after each glyph. A syllable stays whole, and Arabic letters stay joined."""
        clusters = [glyph.cluster for glyph in shaped.glyphs]
        spacing = []
        for cluster, following in zip_longest(clusters, clusters[1:]):
            character, room = shaped.text[cluster], 0.0
            if cluster != following and unicodedata.bidirectional(character) != "AL":
                room = self.letter_spacing
            spacing.append(room + self.word_spacing if character == " " else room)
        return spacing


def icon_width(number: str) -> float:
    """The width of an icon in ems. A long number takes more room."""
    return ICON_WIDTH + _DIGIT_WIDTH * max(len(number) - 2, 0)


def _has_joins(text: str) -> bool:
    """True if it has Arabic letters, or the virama that joins Indic consonants."""
    return not text.isascii() and any(
        unicodedata.bidirectional(one) == "AL" or unicodedata.combining(one) == VIRAMA
        for one in text
    )


class TextFragment(NamedTuple):
    """Text in one style."""

    text: str
    text_style: TextStyle
    width: float
    rtl: bool = False
