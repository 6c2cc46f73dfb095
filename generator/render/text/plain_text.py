"""Plain text goes into the PDF as whole lines, and not through the converter.

The converter shapes and outlines every letter again, which is nine tenths of its work on a card.
So it is given a placeholder: a tiny path, which takes on the text's colour, transform and place in
the drawing order. That path is then swapped for the glyphs, in `pdf/pages.py`.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import repeat
from typing import NamedTuple

from generator.render.placeholders import TEXT_IN_SVG
from generator.render.text.text_style import TextStyle
from generator.render.text.typefaces.fonts import Font
from generator.render.text.typefaces.glyphs import GlyphRun, ShapedText, shape

WORDS = re.compile("[^ ]+ *| +")
_NOT_PLAIN = ("text-decoration", "letter-spacing", "word-spacing", "visibility")


class PlainText(NamedTuple):
    """A `run` of glyphs that skips the converter, with the `attributes` of an equal <text>."""

    run: GlyphRun
    text: str
    attributes: str


Passage = Sequence[PlainText]
"""What one placeholder stands for."""


@lru_cache(maxsize=1024)
def is_plain(text_style: TextStyle) -> bool:
    """Whether a style is one flat colour, in a TrueType font with nothing but outlines."""
    style = text_style.style
    return (
        text_style.font.is_plain
        and style.get("stroke", "none") == "none"
        and style.get("fill", "#").startswith("#")
        and not (style.features or any(name in style.values for name in _NOT_PLAIN))
        and all(name == "fill" for name, _ in text_style.paint)
    )


def words_in(text: str, font: Font) -> list[ShapedText] | None:
    """The text's shaped words.

    None if it needs more than one glyph after another, as marks and many scripts do.
    """
    pieces = WORDS.findall(text)
    words = list(filter(None, map(_word, pieces, repeat(font))))
    return words if len(words) == len(pieces) else None


@lru_cache(maxsize=20_000)
def _word(text: str, font: Font) -> ShapedText | None:
    word = shape(text, font)
    for glyph, characters in zip(word.glyphs, word.characters(), strict=True):
        if glyph.x_offset or glyph.y_offset or not characters or not glyph.advance:
            return None
    return word


def with_text(skeleton: bytes, passages: Sequence[Passage]) -> bytes:
    """The same drawing as ordinary SVG."""

    def texts(found: re.Match[bytes]) -> bytes:
        return "".join(
            f'<text x="{run.x:.6g}" y="{run.y:.6g}" font-size="{run.size:.6g}"{attributes}>'
            f"{escape(text, quote=False)}</text>"
            for run, text, attributes in passages[int(found[1])]
        ).encode()

    return TEXT_IN_SVG.sub(texts, skeleton) if passages else skeleton
