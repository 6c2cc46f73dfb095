"""Where a line may end: Unicode's rules (UAX #14), with a few changes that suit cards."""

import re
from functools import lru_cache
from itertools import pairwise

from generator.render.text.text_style import ICON

_LETTER = f"[A-Za-z0-9'&=*#{ICON}]"
_OPENING = '["(]*+(?:[+$-](?=[0-9]))?'
_INSIDE = "(?:[.,:]|(?<=[a-z])-(?=[A-Za-z]))"
_PLAIN_WORD = f'{_OPENING}{_LETTER}++(?:{_INSIDE}{_LETTER}++)*+%?[.,:;!?")]*+'
_PLAIN = re.compile(rf"(?:(?:{_PLAIN_WORD}|[+-])(?: ++|\Z))*+")
"""Ordinary ASCII, in which Unicode breaks after spaces and hyphens and nowhere else."""
_PLAIN_PIECE = re.compile(r"[^ ]+?(?:(?<=[a-z])-|\Z| +)")
_SPACED_PIECE = re.compile("[^ ]+ *| +")
_CHARACTER = re.compile(". *", re.DOTALL)
_UNITS = (ICON, "%", "€")
_LINKS = "-–—/"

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
    joined: list[str] = []
    for piece in pieces:
        if joined and _splits_a_number(joined[-1], piece):
            joined[-1] += piece
        else:
            joined.append(piece)
    return joined


def _splits_a_number(before: str, after: str) -> bool:
    """From its unit, as in "2 {coin}", or at a dash or slash, as in "2–4" and "1/turn"."""
    if before[-1] in _LINKS:
        return before[-2:-1].isdecimal() or after[0].isdecimal()
    return after.startswith(_UNITS) and before.rstrip(" ")[-1:].isdecimal()


def unicode_pieces(text: str) -> list[str]:
    """uniseg takes 10 ms for a card's text, so it is asked once about each kind of place."""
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
    """One character stands for all that the rules treat alike. Its spaces become one."""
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
    from uniseg.linebreak import line_break_boundaries

    if before[-1].isalpha() and before[-1] == after[0] and len(before + after) > 2:
        return _may_break(before[-1], after[0])  # between like letters, nothing else counts
    return len(before) in line_break_boundaries(before + after)
