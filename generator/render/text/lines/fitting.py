"""Fits text in a box: wraps it, and hyphenates or shrinks it where it must."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.problems import Refusal
from generator.render.graphics.geometry import Box
from generator.render.text.lines.bidi import in_visual_order, levels_of
from generator.render.text.lines.columns import (
    Row,
    TextCell,
    TextColumn,
    columns_of,
    is_in_table,
    rows_of,
)
from generator.render.text.lines.layout import ANCHORS, PlacedText, is_rtl, place
from generator.render.text.lines.line_breaking import (
    SOFT_HYPHEN,
    MeasuredWord,
    fragments_of,
    levels_by_line,
    words_of,
    wrap,
)
from generator.render.text.spans import Paragraph
from generator.render.text.text_style import TextFragment

_VERTICAL = {"top": 0, "middle": 0.5, "bottom": 1}
_SPACES = re.compile("(?<= )")
_WIDE = re.compile("(?<=[\u3000-\u9fff\uff00-\uffef])")
_SLACK = 1.0001
_SHRINK_STEPS = 7
_ROW_PADDING, _RULE = 0.12, 0.04
"""In lines: the room above and below a table's row, and the thickness of the rule between two."""
_GAIN, _GAIN_BY_GUESS = 1.12, 1.33
"""How much larger text must be to be worth its hyphens: in a stated language, and in none."""


class LineMetrics(NamedTuple):
    """The measures of a line in a box: its height, and how far down it the baseline lies."""

    leading: float
    baseline: float


class TextBox(NamedTuple):
    """A box, and how text is set in it. It may shrink to `smallest` times its size.

    `language` is the one to hyphenate in: empty if it is not known, and None for no hyphens.
    """

    box: Box
    across: str
    down: str
    smallest: float
    line: LineMetrics
    language: str | None


class Fitted(NamedTuple):
    """Text that fits at `scale` times its size, and the `rules` between its tables' rows."""

    layout: list[PlacedText]
    rules: list[Box]
    scale: float


class Overflow(Refusal):
    """Text does not fit its box: a `word` is too wide, or only `room` of its `lines` fit."""

    def __init__(self, word: str = "", lines: int = 0, room: int = 0) -> None:
        super().__init__()
        self.word, self.lines, self.room = word, lines, room


class _WrappedRow(NamedTuple):
    """The lines of each cell in a row. `height` and `padding` are in lines."""

    columns: Sequence[TextColumn]
    lines: Sequence[list[Sequence[MeasuredWord]]]
    height: float
    padding: float


def set_in_box(paragraphs: Sequence[Paragraph], setting: TextBox) -> Fitted:
    """Sets text as large as it fits, with no more hyphens than are worth having."""
    gain = _GAIN if setting.language else _GAIN_BY_GUESS
    best: Fitted | None = None
    overflow = Overflow()
    for version in _versions(paragraphs, setting):
        try:
            fitted = _fitted_somehow(version, setting)
        except Overflow as error:
            overflow = error
            continue
        if not best or fitted.scale >= best.scale * gain:
            best = fitted
        if best.scale * gain > 1:
            break
    if not best:
        raise overflow
    return best


def _versions(paragraphs: Sequence[Paragraph], setting: TextBox) -> Iterator[Sequence[Paragraph]]:
    """The text with no hyphens, with them in words wider than the box, and in all long words.

    Justified text takes only the last, since hyphens even out its spaces.
    """
    is_justified = setting.across == "justify" and setting.language
    if not is_justified:
        yield paragraphs
    if setting.language is None:
        return
    from generator.render.text.lines.hyphenation import hyphenated

    for width in (0,) if is_justified else (setting.box.width, 0):
        earlier, paragraphs = paragraphs, hyphenated(paragraphs, setting.language, width)
        if is_justified or paragraphs != earlier:
            yield paragraphs


def _fitted_somehow(paragraphs: Sequence[Paragraph], setting: TextBox) -> Fitted:
    try:
        return _fitted([TextCell(one, words_of(one.spans)) for one in paragraphs], setting)
    except Overflow:  # to part "2" from its icon is better than not to print
        cells = [TextCell(one, words_of(one.spans, at_any_space=True)) for one in paragraphs]
        return _fitted(cells, setting)


def _fitted(cells: Sequence[TextCell], setting: TextBox) -> Fitted:
    rows = rows_of(cells)
    try:
        scale, wrapped = 1.0, _wrapped(rows, setting, 1)
    except Overflow:
        scale, too_large = min(setting.smallest, 1), 1.0
        wrapped = _wrapped(rows, setting, scale)
        for _ in range(_SHRINK_STEPS):
            middle = (scale + too_large) / 2
            try:
                scale, wrapped = middle, _wrapped(rows, setting, middle)
            except Overflow:
                too_large = middle
    return _placed(rows, wrapped, setting, scale)


def _wrapped(rows: Sequence[Row], setting: TextBox, scale: float) -> list[_WrappedRow]:
    box, wrapped = setting.box, []
    all_columns = columns_of(rows, box.width / scale, ANCHORS.get(setting.across, 0))
    for row, columns in zip(rows, all_columns, strict=True):
        lines = list(map(_lines, row, columns))
        padding = _ROW_PADDING if is_in_table(row) else 0
        wrapped.append(_WrappedRow(columns, lines, max(map(len, lines)) + 2 * padding, padding))
    count, leading = sum(row.height for row in wrapped), setting.line.leading * scale
    if count * leading > box.height * _SLACK:
        raise Overflow(lines=math.ceil(count), room=int(box.height * _SLACK / leading))
    return wrapped


def _lines(cell: TextCell, column: TextColumn) -> list[Sequence[MeasuredWord]]:
    lines = wrap(cell.words, column.width * _SLACK)
    if lines is None:
        widest = max(cell.words, key=lambda word: word.width)
        raise Overflow("".join(one.text for one in widest.fragments).strip().strip(SOFT_HYPHEN))
    return lines


def _placed(
    rows: Sequence[Row], wrapped: Sequence[_WrappedRow], setting: TextBox, scale: float
) -> Fitted:
    box, leading = setting.box, setting.line.leading * scale
    baseline = setting.line.baseline * scale
    y = box.y + baseline
    if setting.down != "top":
        spare = box.height - sum(row.height for row in wrapped) * leading
        y += spare * _VERTICAL.get(setting.down, 0)
    fitted, follows_table, is_mirrored = Fitted([], [], scale), False, False
    for row, (columns, lines, _, padding) in zip(rows, wrapped, strict=True):
        if not (padding and follows_table):  # a table's first row decides for all of it
            is_mirrored = any(is_rtl(cell.paragraph) for cell in row)
        if is_mirrored:
            columns = [_mirrored(column, box.width / scale) for column in columns]
        if padding and follows_table:
            left, right = min(one.x for one in columns), max(one.x + one.width for one in columns)
            top = y - baseline - _RULE * leading / 2
            rule = Box(box.x + left * scale, top, (right - left) * scale, _RULE * leading)
            fitted.rules.append(rule)
        bottom = y
        for cell, column, own in zip(row, columns, lines, strict=True):
            width = column.width * scale if cell.paragraph.cell else box.width
            span, at = (
                TextColumn(box.x + column.x * scale, width, column.anchor),
                y + padding * leading,
            )
            for fragments in _fragments(cell.paragraph, own, column, setting):
                fitted.layout.extend(_line(fragments, span, at, scale))
                at += leading
            bottom = max(bottom, at)
        y, follows_table = bottom + padding * leading, bool(padding)
    return fitted


def _mirrored(column: TextColumn, width: float) -> TextColumn:
    return TextColumn(width - column.x - column.width, column.width, 1 - column.anchor)


def _fragments(
    paragraph: Paragraph, lines: list[Sequence[MeasuredWord]], column: TextColumn, setting: TextBox
) -> Iterator[list[TextFragment]]:
    """Each line's fragments, from left to right."""
    levels = levels_by_line(lines, levels_of(paragraph.text, is_rtl(paragraph)))
    justifies = setting.across == "justify" and paragraph.cell in ("", "item")
    for line, line_levels in zip(lines, levels, strict=True):
        fragments = in_visual_order(fragments_of(line), line_levels)
        is_full = justifies and line is not lines[-1]
        yield _justified(fragments, column.width) if is_full else fragments


def _justified(fragments: list[TextFragment], width: float) -> list[TextFragment]:
    """The line, with a gap after each space so that it fills the width.

    A line with no space, as in Chinese, has one after each wide character.
    """
    has_spaces = any(" " in fragment.text for fragment in fragments)
    pieces: list[TextFragment | None] = []  # None stands for a gap
    for fragment in fragments:
        parts = (_SPACES if has_spaces else _WIDE).split(fragment.text)
        for index, text in list(enumerate(parts))[:: -1 if fragment.rtl else 1]:
            if text:
                pieces.append(fragment._replace(text=text, width=fragment.text_style.width(text)))
            if index != (0 if fragment.rtl else len(parts) - 1):
                pieces.append(None)
    if pieces and pieces[-1] is None:
        pieces.pop()
    spare = width - sum(piece.width for piece in pieces if piece)
    gap = spare / max(pieces.count(None), 1)
    widened: list[TextFragment] = []
    for piece in pieces:
        widened.append(piece or TextFragment(" ", widened[-1].text_style, gap))
    return widened


def _line(
    fragments: list[TextFragment], span: TextColumn, y: float, scale: float
) -> Iterator[PlacedText]:
    x = span.x + (span.width - sum(fragment.width for fragment in fragments) * scale) * span.anchor
    for fragment in fragments:
        yield place(fragment, x, y - fragment.text_style.rise * scale, scale)
        x += fragment.width * scale
