"""Breaks text into lines, and puts each line in reading order. Pure geometry, in user units."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from generator.render.svg.style import Style
from generator.render.text.fonts import Font, clusters_of

ICON = "\ufffc"
SOFT_HYPHEN = "\xad"
ICON_WIDTH = 1.15
"""In ems, with its side bearings."""

_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_NEVER_FIRST = (
    "、。，．・：；？！ー々）」』】〕〉》ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.:;?!)%\u3099\u309a"
)
_NEVER_LAST = "（「『【〔〈《("
# After spaces and dashes, and between Chinese and Japanese characters.
# It is slow to compile, and most decks never need it.
_BREAKS = (
    rf"(?<=[ \u200b\xad])(?! )|(?<=[^\W\d][-–—/])(?=[^\W\d])"
    rf"|(?:(?<=[{_WIDE}])|(?=[{_WIDE}]))(?<![{_NEVER_LAST}])(?![ {_NEVER_FIRST}])"
)
_PLAIN_WORDS = re.compile("[^ ]+ *| +")
_ONLY_SPACES_BREAK = re.compile(r"[ -,.0-~]*")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufefc]")


@dataclass(frozen=True, eq=False)
class TextStyle:
    """How a stretch of text is drawn. `paint` holds its own attributes, such as a fill."""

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
    """Text in one look."""

    text: str
    look: TextStyle
    width: float
    backwards: bool = False


class Word(NamedTuple):
    """What stays on one line. `gap` is the part of its width that is trailing space."""

    bits: list[TextFragment]
    width: float
    gap: float


def words_of(spans: Sequence[tuple[str, TextStyle]]) -> list[Word]:
    """One paragraph, split wherever a line may end."""
    whole = "".join(text for text, _ in spans)
    plain = _ONLY_SPACES_BREAK.fullmatch(whole)
    pieces = _PLAIN_WORDS.findall(whole) if plain else filter(None, re.split(_BREAKS, whole))
    if len(spans) == 1:
        return [_word(piece, spans[0][1]) for piece in pieces]
    words, waiting = [], iter(spans)
    rest = ""
    for piece in pieces:
        bits, width, need = [], 0.0, len(piece)
        while need:
            if not rest:
                rest, look = next(waiting)
            text, rest = rest[:need], rest[need:]
            bits.append(TextFragment(text, look, look.width(text)))
            width += bits[-1].width
            need -= len(text)
        words.append(Word(bits, width, _gap(text, look)))
    return words


@lru_cache(maxsize=20_000)
def _word(text: str, look: TextStyle) -> Word:
    """A deck uses the same few words over and over."""
    width = look.width(text)
    return Word([TextFragment(text, look, width)], width, _gap(text, look))


def _gap(ending: str, look: TextStyle) -> float:
    if ending[-1] == SOFT_HYPHEN:
        return -look.width("-")
    return look.width(" ") * (len(ending) - len(ending.rstrip(" ")))


def wrap(words: Sequence[Word], width: float) -> list[Sequence[Word]] | None:
    """The lines, or None if a word is wider than a line."""
    lines, start, used = [], 0, 0.0
    for index, (_, advance, gap) in enumerate(words):
        if used + advance - gap > width:
            if advance - gap > width:
                return None
            lines.append(words[start:index])
            start, used = index, 0.0
        used += advance
    return [*lines, words[start:]]


def bits_of(line: Sequence[Word]) -> list[TextFragment]:
    """A line as few bits as its looks allow, without its trailing space."""
    bits = [bit for word in line for bit in word.bits]
    if bits and line[-1].gap:
        text, look, width, _ = bits[-1]
        ending = text.rstrip(" ") + "-" * text.endswith(SOFT_HYPHEN)
        bits[-1] = TextFragment(ending, look, width - line[-1].gap)
    return list(_joined(bits))


def _joined(bits: Sequence[TextFragment]) -> Iterator[TextFragment]:
    for look, group in groupby(bits, lambda bit: bit.look):
        texts, _, widths, _ = zip(*group, strict=True)
        if text := "".join(texts).replace(SOFT_HYPHEN, ""):
            yield TextFragment(text, look, sum(widths))


def starts_backwards(text: str) -> bool:
    kinds = map(unicodedata.bidirectional, text) if RIGHT_TO_LEFT.search(text) else iter(())
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def in_visual_order(bits: list[TextFragment], backwards: bool) -> list[TextFragment]:
    """Unicode's bidirectional algorithm, for text without explicit embeddings."""
    text = "".join(bit.text for bit in bits)
    if not backwards and not RIGHT_TO_LEFT.search(text):
        return bits
    looks = [bit.look for bit in bits for _ in bit.text]
    runs = []
    for (level, look), group in groupby(
        zip(_levels(text, backwards), looks, text, strict=True), lambda one: one[:2]
    ):
        run = "".join(character for _, _, character in group)
        runs.append((level, TextFragment(run, look, look.width(run), backwards=level == 1)))
    for floor in (2, 1):
        groups = ((deep, list(g)) for deep, g in groupby(runs, lambda run: run[0] >= floor))  # noqa: B023
        runs = [run for deep, group in groups for run in (group[::-1] if deep else group)]
    return [bit for _, bit in runs]


def _levels(text: str, backwards: bool) -> list[int]:
    letters = {"L": "L", "R": "R", "AL": "R", "EN": "1", "AN": "1"}
    letters |= {"ES": ",", "CS": ",", "ET": "%", "NSM": "^"}
    kinds = "".join(letters.get(unicodedata.bidirectional(c), " ") for c in text)
    base = "R" if backwards else "L"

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
    return [{"R": 1, "1": 2, "L": 2 * backwards}[kind] for kind in kinds[1:-1].upper()]


def _pair_brackets(text: str, kinds: str) -> str:
    """A closing bracket that fell back to the paragraph's direction follows its opening one."""
    settled = list(kinds)
    for pair in re.finditer(r"\([^()]*\)|\[[^\[\]]*\]", text):
        if settled[pair.end() - 1].islower():
            settled[pair.end() - 1] = settled[pair.start()]
    return "".join(settled)
