"""Where a line may end: Unicode's rules (UAX #14), with a few changes that suit cards."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate, pairwise

from generator.render.text.text_style import ICON, VIRAMA
from generator.render.text.typefaces.fonts import clusters_of

_LETTER = f"[A-Za-z0-9'&=*#{ICON}]"
_OPENING = '["(]*+(?:[+$-](?=[0-9]))?'
_INSIDE = "(?:[.,:]|(?<=[a-z])-(?=[A-Za-z]))"
_PLAIN_WORD = f'{_OPENING}{_LETTER}++(?:{_INSIDE}{_LETTER}++)*+%?[.,:;!?")]*+'
_PLAIN = re.compile(rf"(?:(?:{_PLAIN_WORD}|[+-])(?: ++|\Z))*+")
"""Ordinary ASCII, in which Unicode breaks after spaces and hyphens and nowhere else."""
_PLAIN_PIECE = re.compile("(?:[^ -]++|(?<![a-z])-)++(?:-| *)")
_SPACED_PIECE = re.compile("[^ ]+ *| +")
_CHARACTER = re.compile(". *", re.DOTALL)
_NUMBER_GAP = re.compile(rf"\d +(?=[{ICON}%€])|\d[-–—/](?! )|[-–—/](?=\d)")
"""A line never ends after one of these, as in "2 {coin}", "2–4" and "1/turn"."""
_LEADING_VOWELS, _TRAILING_VOWELS = "เแโใไເແໂໃໄ", "ะาำๅๆฯະາຳໆ"
"""The letters of Thai and Lao that cannot end a line, and those that cannot start one."""
_SYLLABLE_EDGE = re.compile(
    f"(?<=[^{_LEADING_VOWELS}])(?=[{_LEADING_VOWELS}])|(?<=[ะำ])(?=[ก-ฮ](?!์))"
)

_BEFORE, _AFTER = 4, 3
"""How many characters on each side of a place the rules look at."""
# Korean keeps its words whole, a dash stays with the word before it, and "…" with either word.
_TREATED_AS = dict.fromkeys(("CB", "H2", "H3", "JL", "JV", "JT"), "a") | {"B2": "–", "IN": ","}
_first_of_kind: dict[tuple[object, ...], str] = {}


def pieces_of(text: str, *, at_any_space: bool = False) -> list[str]:
    """A paragraph, split wherever a line may end. Each piece has its trailing spaces."""
    pieces = _PLAIN_PIECE.findall(text) if _PLAIN.fullmatch(text) else unicode_pieces(text)
    if at_any_space:
        return [part for piece in pieces for part in _SPACED_PIECE.findall(piece)]
    held = {gap.end() for gap in _NUMBER_GAP.finditer(text)} - {len(text)}
    if not held:
        return pieces
    ends = [end for end in accumulate(map(len, pieces)) if end not in held]
    return [text[start:end] for start, end in pairwise([0, *ends])]


def syllables_of(word: str) -> list[str]:
    """Thai or Lao, split where a syllable surely ends. Only a dictionary could find its words."""
    return _SYLLABLE_EDGE.split(word)


def letters_of(word: str) -> list[str]:
    """The least pieces of a word. Each keeps its marks, and the letters that are joined to it."""
    pieces: list[str] = []
    is_open = False
    for cluster in clusters_of(word):
        if pieces and (is_open or cluster[0] in f" {_TRAILING_VOWELS}"):
            pieces[-1] += cluster
        else:
            pieces.append(cluster)
        is_open = cluster[-1] in _LEADING_VOWELS or unicodedata.combining(cluster[-1]) == VIRAMA
    return pieces


def unicode_pieces(text: str) -> list[str]:
    """Splits text by Unicode's rules. uniseg is slow, so each kind of place is looked up once."""
    if not text:
        return []
    characters = _CHARACTER.findall(text)
    kinds = [_kind(character) for character in characters]
    starts = [
        at
        for at in range(1, len(kinds))
        if _may_break("".join(kinds[max(at - _BEFORE, 0) : at]), "".join(kinds[at : at + _AFTER]))
    ]
    return ["".join(characters[start:end]) for start, end in pairwise([0, *starts, len(kinds)])]


@lru_cache(maxsize=20_000)
def _kind(spaced: str) -> str:
    """One character that stands for all that the rules treat alike, with at most one space."""
    from uniseg.linebreak import line_break
    from uniseg.unicodedatawrapper import category, east_asian_width

    character = spaced[0]
    rule = line_break(character).name
    if rule in _TREATED_AS:
        character = _TREATED_AS[rule]
    elif character.isalnum():
        is_wide = east_asian_width(character).name in ("F", "W", "H")
        kind = (rule, category(character).name[0], is_wide)
        character = _first_of_kind.setdefault(kind, character)
    return character + spaced[1:2]


@lru_cache(maxsize=20_000)
def _may_break(before: str, after: str) -> bool:
    """True if a line may end here. No rule looks past a letter, so the context is cut there."""
    start = max((at for at, one in enumerate(before) if one.isalpha()), default=0)
    end = next((at for at, one in enumerate(after) if one.isalpha()), len(after))
    return _is_boundary(before[start:], after[: end + 1])


@lru_cache(maxsize=20_000)
def _is_boundary(before: str, after: str) -> bool:
    from uniseg.linebreak import line_break_boundaries

    return len(before) in line_break_boundaries(before + after)
