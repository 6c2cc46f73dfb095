"""Plain text goes into the PDF as whole lines, and not through the converter.

The converter shapes and outlines every letter again, which is nine tenths of its work on a card.
So it is given a stand-in: a tiny path, which takes on the text's colour, transform and place in
the drawing order. `embedding` then swaps that path for the glyphs.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from generator.render.text.fonts import Font
from generator.render.text.line_breaking import TextStyle

FAR_AWAY = -70707
"""The x of every stand-in. Its y is its number."""

_STAND_IN = re.compile(rb'<path data-text="(\d+)" d="[^"]*"/>')
_WORDS = re.compile("[^ ]+ *| +")
_NOT_PLAIN = ("text-decoration", "letter-spacing", "word-spacing", "visibility")


class Glyph(NamedTuple):
    """`kerning` is what follows it beyond its own advance, in thousandths of an em."""

    id: int
    text: str
    kerning: int


class ShapedWord(NamedTuple):
    """`shown` is the inside of a PDF TJ array."""

    glyphs: tuple[Glyph, ...]
    shown: bytes


class PlainRun(NamedTuple):
    font: Font
    size: float
    x: float
    y: float
    text: str
    words: Sequence[ShapedWord]
    attributes: str
    """Those of the <text> that draws the same."""


def stand_in(number: int) -> dict[str, str]:
    return {"data-text": str(number), "d": f"M{FAR_AWAY} {number}h1v1z"}


@lru_cache(maxsize=1024)
def is_plain(look: TextStyle) -> bool:
    """One flat colour, in a TrueType font with nothing but outlines."""
    style = look.style
    return (
        look.font.is_plain
        and style.get("stroke", "none") == "none"
        and style.get("fill", "#").startswith("#")
        and not (style.features or any(name in style.values for name in _NOT_PLAIN))
        and all(name == "fill" for name, _ in look.paint)
    )


def words_in(text: str, font: Font) -> list[ShapedWord] | None:
    """None if the text needs more than one glyph after another, as marks and many scripts do."""
    words = [_word(word, font) for word in _WORDS.findall(text)]
    return None if None in words else [word for word in words if word]


@lru_cache(maxsize=20_000)
def _word(text: str, font: Font) -> ShapedWord | None:
    shaped = font.shape(text)
    starts = [glyph.cluster for glyph in shaped.glyph_infos]
    glyphs = []
    for glyph, place, start, end in zip(
        shaped.glyph_infos, shaped.glyph_positions, starts, [*starts[1:], len(text)], strict=True
    ):
        if place.x_offset or place.y_offset or start >= end or not place.x_advance:
            return None
        kerning = round(place.x_advance * 1000 / font.face.upem) - font.advance(glyph.codepoint)
        glyphs.append(Glyph(glyph.codepoint, text[start:end], kerning))
    shown = "".join(f"<{g.id:04x}>{-g.kerning or ''}" for g in glyphs).replace("><", "")
    return ShapedWord(tuple(glyphs), shown.encode())


def with_text(skeleton: bytes, passages: Sequence[Sequence[PlainRun]]) -> bytes:
    """The same drawing as ordinary SVG."""

    def texts(found: re.Match[bytes]) -> bytes:
        return "".join(
            f'<text x="{run.x:.6g}" y="{run.y:.6g}" font-size="{run.size:.6g}"{run.attributes}>'
            f"{escape(run.text, quote=False)}</text>"
            for run in passages[int(found[1])]
        ).encode()

    return _STAND_IN.sub(texts, skeleton) if passages else skeleton
