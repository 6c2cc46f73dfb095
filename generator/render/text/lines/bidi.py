"""Puts a line that holds right-to-left text in the order in which it is seen (UAX #9)."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from generator.render.text.text_style import TextFragment

_Levelled = list[tuple[int, TextFragment]]

_RIGHT_TO_LEFT = frozenset(("R", "AL", "AN", "RLE", "RLO", "RLI"))
_EMBEDDINGS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_SIGN = re.compile(r"(?<!\w)[-+−](?=(\d))")


def has_rtl(text: str) -> bool:
    if text.isascii():
        return False
    return not _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, set(text)))


def starts_rtl(text: str) -> bool:
    if not has_rtl(text):
        return False
    from bidi import get_base_level

    return bool(get_base_level(text))


def is_mostly_rtl(text: str) -> bool:
    if not has_rtl(text):
        return False
    kinds = Counter(map(unicodedata.bidirectional, text))
    return kinds["R"] + kinds["AL"] > kinds["L"]


def reads_rtl(text: str, *, within_rtl: bool) -> bool:
    """The direction of prose: that of the text round it, unless its own letters clearly differ.

    So a Hebrew sentence may start with a Latin name, and an English one may quote Hebrew.
    """
    first = starts_rtl(text)
    if first == within_rtl or not any(map(str.isalpha, text)):
        return within_rtl
    return is_mostly_rtl(text)


def levels_of(paragraph: str, rtl: bool) -> list[int]:
    """Each character's embedding level, odd for right to left. Empty if nothing is reordered."""
    if not paragraph or not (rtl or has_rtl(paragraph)):
        return []
    from bidi import get_display

    # A sign counts as a digit, so that "+2" on a card never becomes "2+".
    text = _SIGN.sub(r"\1", paragraph)
    # python-bidi gives levels only in this report, with one for each byte of UTF-8. Its form is
    # no promise, so pyproject.toml bounds the version, and test_library_internals.py checks it.
    report = get_display(text, base_dir="R" if rtl else "L", debug=True)
    by_byte = re.findall(r"\d+", report.rpartition("levels:")[2].partition("]")[0])
    pairs = zip(by_byte, text.encode(), strict=True)
    return [int(level) for level, byte in pairs if byte & 0xC0 != 0x80]


def in_visual_order(fragments: list[TextFragment], levels: Sequence[int]) -> list[TextFragment]:
    """Reorders a line from left to right. `levels` start with it, and may run past its end."""
    if not levels:
        return fragments
    styled = [(fragment.text_style, one) for fragment in fragments for one in fragment.text]
    characters = zip(levels, styled, strict=False)
    levelled = []
    for (level, text_style), group in groupby(characters, lambda one: (one[0], one[1][0])):
        # The converter would apply an embedding a second time.
        if part := "".join(one for _, (_, one) in group if one not in _EMBEDDINGS):
            fragment = TextFragment(part, text_style, text_style.width(part), rtl=level % 2 == 1)
            levelled.append((level, fragment))
    for floor in range(max(levels), 0, -1):
        levelled = _reversed_from(floor, levelled)
    return [fragment for _, fragment in levelled]


def _reversed_from(floor: int, levelled: _Levelled) -> _Levelled:
    """Rule L2: reverses each run at this level or higher."""
    result: _Levelled = []
    for is_deep, group in groupby(levelled, lambda one: one[0] >= floor):
        stretch = list(group)
        if is_deep:
            stretch.reverse()
        result += stretch
    return result
