"""Puts a line that holds right-to-left text in the order in which it is seen."""

import re
import unicodedata
from itertools import groupby

from generator.render.text.text_style import TextFragment

_Levelled = list[tuple[int, TextFragment]]

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufefc]")


def starts_rtl(text: str) -> bool:
    if not RIGHT_TO_LEFT.search(text):
        return False
    for kind in map(unicodedata.bidirectional, text):
        if kind in ("L", "R", "AL"):
            return kind != "L"
    return False


def in_visual_order(fragments: list[TextFragment], rtl: bool) -> list[TextFragment]:
    """Unicode's bidirectional algorithm, for text without explicit embeddings."""
    text = "".join(fragment.text for fragment in fragments)
    if not rtl and not RIGHT_TO_LEFT.search(text):
        return fragments
    styles = [fragment.text_style for fragment in fragments for _ in fragment.text]
    characters = zip(_levels(text, rtl), styles, text, strict=True)
    levelled = []
    for (level, text_style), group in groupby(characters, lambda one: one[:2]):
        part = "".join(character for _, _, character in group)
        fragment = TextFragment(part, text_style, text_style.width(part), rtl=level == 1)
        levelled.append((level, fragment))
    for floor in (2, 1):
        levelled = _reversed_from(floor, levelled)
    return [fragment for _, fragment in levelled]


def _reversed_from(floor: int, levelled: _Levelled) -> _Levelled:
    """Rule L2: each stretch at this level or higher is reversed."""
    result: _Levelled = []
    for is_deep, group in groupby(levelled, lambda one: one[0] >= floor):
        stretch = list(group)
        if is_deep:
            stretch.reverse()
        result += stretch
    return result


def _levels(text: str, rtl: bool) -> list[int]:
    letters = {"L": "L", "R": "R", "AL": "R", "EN": "1", "AN": "1"}
    letters |= {"ES": ",", "CS": ",", "ET": "%", "NSM": "^"}
    kinds = "".join(letters.get(unicodedata.bidirectional(c), " ") for c in text)
    base = "R" if rtl else "L"

    def settle(pattern: str, kind: str) -> str:
        return re.sub(pattern, lambda found: found.expand(kind) * len(found[0]), kinds)

    kinds = base + kinds + base
    kinds = settle(r"([^^])\^+", r"\1")
    # A sign stays with its number, so that "+2" on a card never becomes "2+".
    kinds = settle(r"(?:(?<= ),)?%*1+(?:,1+)*%*", "1")
    kinds = settle("[,%]", " ")
    kinds = settle(r"L[L1 ]*(?<! )", "L")
    kinds = settle("(?<=[R1]) +(?=[R1])", "R")
    kinds = _pair_brackets(f" {text} ", settle(" +", base.lower()))
    levels = {"R": 1, "1": 2, "L": 2 if rtl else 0}
    return [levels[kind] for kind in kinds[1:-1].upper()]


def _pair_brackets(text: str, kinds: str) -> str:
    """A closing bracket that fell back to the paragraph's direction follows its opening one."""
    settled = list(kinds)
    for pair in re.finditer(r"\([^()]*\)|\[[^\[\]]*\]", text):
        if settled[pair.end() - 1].islower():
            settled[pair.end() - 1] = settled[pair.start()]
    return "".join(settled)
