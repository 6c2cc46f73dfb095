"""Gives every run of text its place: along a line, or wrapped and fitted in a box."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.problems import Refusal
from generator.render.graphics.geometry import Box
from generator.render.text.line_breaking import (
    TextFragment,
    Word,
    bits_of,
    in_visual_order,
    starts_backwards,
    words_of,
    wrap,
)
from generator.render.text.spans import Paragraph

_ANCHORS = {"start": 0, "middle": 0.5, "center": 0.5, "end": 1, "right": 1}
_VERTICAL = {"top": 0, "middle": 0.5, "bottom": 1}
_BASELINE_BELOW_MIDDLE = 0.33
"""In ems. It centres the letters of most fonts on their line, whatever the font's own metrics."""
_SLACK = 1.0001
_SHRINK_STEPS = 7


class PlacedText(NamedTuple):
    """A bit at the left end of its baseline, at `scale` times its size."""

    bit: TextFragment
    x: float
    y: float
    scale: float = 1


class Overflow(Refusal):
    """`word` is set if one word is too wide. Otherwise only `room` of the `lines` fit."""

    def __init__(self, word: str = "", lines: int = 0, room: int = 0) -> None:
        self.word, self.lines, self.room = word, lines, room


def set_plainly(paragraphs: Sequence[Paragraph]) -> list[PlacedText]:
    """As SVG does: each absolute x starts a chunk, which `text-anchor` moves as a whole."""
    chunks: list[tuple[float, float, list[PlacedText]]] = []
    x = y = margin = 0.0
    for paragraph in paragraphs:
        style = paragraph.style
        if paragraph.x is not None or paragraph.new_line:
            x = margin = margin if paragraph.x is None else paragraph.x
            anchor = _ANCHORS.get(style.get("text-anchor", ""), 0)
            chunks.append((x, 1 - anchor if style.get("direction") == "rtl" else anchor, []))
        y = (
            y + paragraph.new_line * style.size * style.line_height
            if paragraph.y is None
            else paragraph.y
        )
        x, y = x + paragraph.dx, y + paragraph.dy
        bits = [TextFragment(text, look, look.width(text)) for text, look in paragraph.spans]
        for bit in in_visual_order(bits, _is_backwards(paragraph)):
            chunks[-1][2].append(PlacedText(bit, x, y - bit.look.rise))
            x += bit.width
    placed = []
    for start, anchor, runs in chunks:
        if runs:
            last = runs[-1]
            width = last.x + last.bit.width - last.bit.look.letter_spacing - start
            placed += [PlacedText(run.bit, run.x - width * anchor, run.y) for run in runs]
    return placed


def set_in_box(
    paragraphs: Sequence[Paragraph], box: Box, align: tuple[str, str], smallest: float
) -> list[PlacedText]:
    """At the largest scale that fits, from 1 down to `smallest`. `align` is across, then down."""
    anchor, valign = _ANCHORS.get(align[0], 0), align[1]
    words = [words_of(paragraph.spans) for paragraph in paragraphs]
    style = paragraphs[0].style
    sizes = {look.style.size for paragraph in paragraphs for _, look in paragraph.spans}
    size = max(sizes, default=0)

    def broken(scale: float) -> list[list[Sequence[Word]]]:
        lines = []
        for paragraph in words:
            wrapped = wrap(paragraph, box.width / scale * _SLACK)
            if wrapped is None:
                widest = max(paragraph, key=lambda word: word.width)
                raise Overflow("".join(bit.text for bit in widest.bits).strip())
            lines.append(wrapped)
        count, leading = sum(map(len, lines)), size * style.line_height * scale
        if count * leading > box.height * _SLACK:
            raise Overflow(lines=count, room=int(box.height * _SLACK / leading))
        return lines

    try:
        scale, lines = 1.0, broken(1)
    except Overflow:
        scale, too_large = min(smallest, 1), 1.0
        lines = broken(scale)
        for _ in range(_SHRINK_STEPS):
            middle = (scale + too_large) / 2
            try:
                scale, lines = middle, broken(middle)
            except Overflow:
                too_large = middle
    leading = size * style.line_height * scale
    y = box.y + leading / 2 + _BASELINE_BELOW_MIDDLE * size * scale
    if valign != "top":
        y += (box.height - sum(map(len, lines)) * leading) * _VERTICAL.get(valign, 0)
    runs: list[PlacedText] = []
    for paragraph, wrapped in zip(paragraphs, lines, strict=True):
        backwards = _is_backwards(paragraph)
        for line in wrapped:
            bits = in_visual_order(bits_of(line), backwards)
            runs += _line(bits, box, y, 1 - anchor if backwards else anchor, scale)
            y += leading
    return runs


def _line(
    bits: list[TextFragment], box: Box, y: float, anchor: float, scale: float
) -> Iterator[PlacedText]:
    x = box.x + (box.width - sum(bit.width for bit in bits) * scale) * anchor
    for bit in bits:
        yield PlacedText(bit, x, y - bit.look.rise * scale, scale)
        x += bit.width * scale


def _is_backwards(paragraph: Paragraph) -> bool:
    return paragraph.style.get("direction") == "rtl" or starts_backwards(paragraph.text)
