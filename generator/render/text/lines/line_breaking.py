"""Breaks text into lines. Pure geometry, in user units."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, repeat
from operator import attrgetter
from typing import NamedTuple

from generator.render.text.lines.break_points import pieces_of
from generator.render.text.text_style import TextFragment, TextStyle

SOFT_HYPHEN = "\xad"

_STYLE_OF = attrgetter("text_style")


class MeasuredWord(NamedTuple):
    """Text that stays on one line. `gap` is the part of its width that is trailing space."""

    fragments: list[TextFragment]
    width: float
    gap: float


def words_of(
    spans: Sequence[tuple[str, TextStyle]], *, at_any_space: bool = False
) -> list[MeasuredWord]:
    """One paragraph, split wherever a line may end."""
    pieces = pieces_of("".join(text for text, _ in spans), at_any_space=at_any_space)
    return measured(spans, pieces)


def measured(spans: Sequence[tuple[str, TextStyle]], pieces: Sequence[str]) -> list[MeasuredWord]:
    """Styled text, split into these pieces of it."""
    if len(spans) == 1:
        return list(map(_word, pieces, repeat(spans[0][1])))
    words, waiting = [], iter(spans)
    rest = ""
    for piece in pieces:
        fragments, width, need = [], 0.0, len(piece)
        while need:
            if not rest:
                rest, text_style = next(waiting)
            text, rest = rest[:need], rest[need:]
            fragments.append(TextFragment(text, text_style, text_style.width(text)))
            width += fragments[-1].width
            need -= len(text)
        words.append(MeasuredWord(fragments, width, _gap(text, text_style)))
    return words


@lru_cache(maxsize=20_000)
def _word(text: str, text_style: TextStyle) -> MeasuredWord:
    """Measures a word in one style. A deck uses the same few words over and over."""
    width = text_style.width(text)
    return MeasuredWord([TextFragment(text, text_style, width)], width, _gap(text, text_style))


def _gap(ending: str, text_style: TextStyle) -> float:
    if ending[-1] == SOFT_HYPHEN:
        return -text_style.width("-")
    return text_style.width(" ") * (len(ending) - len(ending.rstrip(" ")))


def wrap(words: Sequence[MeasuredWord], width: float) -> list[Sequence[MeasuredWord]] | None:
    """Breaks words into lines, greedily. None if a word is wider than a line."""
    lines, start, used = [], 0, 0.0
    for index, (_, advance, gap) in enumerate(words):
        if used + advance - gap > width:
            if advance - gap > width:
                return None
            lines.append(words[start:index])
            start, used = index, 0.0
        used += advance
    return [*lines, words[start:]]


def fragments_of(line: Sequence[MeasuredWord]) -> list[TextFragment]:
    """A line as few fragments as its styles allow, without its trailing space."""
    fragments = [fragment for word in line for fragment in word.fragments]
    if fragments and line[-1].gap:
        text, text_style, width, _ = fragments[-1]
        ending = text.rstrip(" ")
        if text.endswith(SOFT_HYPHEN):
            ending += "-"
        fragments[-1] = TextFragment(ending, text_style, width - line[-1].gap)
    return _joined(fragments)


def levels_by_line(
    lines: Sequence[Sequence[MeasuredWord]], levels: Sequence[int]
) -> Iterator[list[int]]:
    """Shares out a paragraph's levels of direction, to match the `fragments_of` each line."""
    if not levels:
        yield from ([] for _ in lines)
        return
    waiting = iter(levels)
    for line in lines:
        text = "".join(fragment.text for word in line for fragment in word.fragments)
        shown = text[:-1] + "-"  # a soft hyphen prints only at the end
        yield [level for one, level in zip(shown, waiting, strict=False) if one != SOFT_HYPHEN]


def _joined(fragments: Sequence[TextFragment]) -> list[TextFragment]:
    joined = []
    for text_style, group in groupby(fragments, _STYLE_OF):
        texts, _, widths, _ = zip(*group, strict=True)
        if text := "".join(texts).replace(SOFT_HYPHEN, ""):
            joined.append(TextFragment(text, text_style, sum(widths)))
    return joined
