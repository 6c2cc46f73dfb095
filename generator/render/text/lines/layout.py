"""Gives each fragment of text its position along a line. `fitting` does so in a box."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.render.text.lines.bidi import in_visual_order, levels_of, starts_rtl
from generator.render.text.spans import Paragraph
from generator.render.text.text_style import TextFragment

ANCHORS = {"start": 0, "middle": 0.5, "center": 0.5, "end": 1, "right": 1}


class PlacedText(NamedTuple):
    """A fragment at `x`, `y`, the left end of its baseline, and drawn `scale` times its size."""

    fragment: TextFragment
    x: float
    y: float
    scale: float
    size: float
    width: float


def place(fragment: TextFragment, x: float, y: float, scale: float = 1) -> PlacedText:
    size = fragment.text_style.style.size
    return PlacedText(fragment, x, y, scale, size * scale, fragment.width * scale)


def set_unwrapped(paragraphs: Sequence[Paragraph]) -> list[PlacedText]:
    """Lays out unwrapped text. As in SVG, each x starts a chunk, which `text-anchor` moves."""
    chunks: list[tuple[float, float, list[PlacedText]]] = []
    x = y = margin = 0.0
    for paragraph in paragraphs:
        style = paragraph.style
        if paragraph.x is not None or paragraph.new_line:
            if paragraph.x is not None:
                margin = paragraph.x
            x = margin
            anchor = ANCHORS.get(style.get("text-anchor", ""), 0)
            chunks.append((x, 1 - anchor if style.get("direction") == "rtl" else anchor, []))
        if paragraph.y is not None:
            y = paragraph.y
        elif paragraph.new_line:
            y += style.size * style.line_height
        x, y = x + paragraph.dx, y + paragraph.dy
        fragments = [
            TextFragment(text, text_style, text_style.width(text))
            for text, text_style in paragraph.spans
        ]
        for fragment in in_visual_order(fragments, levels_of(paragraph.text, is_rtl(paragraph))):
            chunks[-1][2].append(place(fragment, x, y - fragment.text_style.rise))
            x += fragment.width
    placed = []
    for start, anchor, chunk in chunks:
        if chunk:
            last = chunk[-1]
            width = last.x + last.fragment.width - last.fragment.text_style.letter_spacing - start
            placed += [place(part.fragment, part.x - width * anchor, part.y) for part in chunk]
    return placed


def is_rtl(paragraph: Paragraph) -> bool:
    return paragraph.style.get("direction") == "rtl" or starts_rtl(paragraph.text)
