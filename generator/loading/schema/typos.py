"""Tells a mistyped key from a designer's own field, which may have any name."""

import re
from collections.abc import Collection
from functools import lru_cache

from generator.loading.schema.keys import ABOUT, CARD, DECK, GAME, Keys
from generator.model.spelling import drops, is_typo, swaps
from generator.model.values import Value, as_text
from generator.problems import quoted, suggest

_HOMES = (("a deck", DECK), ("a card", CARD), ("a game", GAME))

# Real words that are one typo away from a key.
_WORDS = frozenset(
    "font cout court mount fount county frost frond fronte ack ach site side sire shade share "
    "shake shame shale shave scape snape black".split()
)
_FACE = re.compile(r".*\.(svg|png|jpe?g)", re.IGNORECASE)
_USUAL_VALUES = {
    "count": re.compile(r"\d+|.*\bplayers?\b.*"),
    "front": _FACE,
    "back": _FACE,
    "shape": re.compile("circle|hexagon|triangle|standee|die|box"),
    "picture_bleed": re.compile(".+"),
}


def typos_of(key: str) -> set[str]:
    """The misspellings of a key that are surely mistakes."""
    doubled = {key[: at + 1] + key[at:] for at in range(len(key))}
    return (swaps(key) | drops(key) | doubled) - _WORDS - {key}


def unknown_key(name: str, known: Keys) -> str:
    """The error for an unknown key, which says so if a real one is at the wrong level."""
    if known is GAME and name in ABOUT:
        return f'unknown key "{name}" here. It belongs under "about", as in about: {{{name}: ...}}.'
    for what, keys in _HOMES:
        if name in keys:
            return f'unknown key "{name}" here. It belongs to {what}: move it, or indent it so.'
    return f"unknown key {quoted(name)}. {suggest(name, known)}"


def key_typo(name: str, value: Value, keys: tuple[str, ...], given: Collection[str]) -> str:
    """The error, if a field's name is a typo for one of `keys`. `given` are the names beside it."""
    key, is_sure = _key_like(name, keys)
    text = f'unknown key {quoted(name)}. Did you mean "{key}"?'
    if is_sure:
        return text
    is_given = key in given or f"{key}_" in given  # "count_from" may have renamed the count
    if key in _USUAL_VALUES and not is_given and _USUAL_VALUES[key].fullmatch(as_text(value)):
        return f'{text} If not, add {key}: "" beside it.'
    return ""


@lru_cache(maxsize=1024)
def _key_like(name: str, keys: tuple[str, ...]) -> tuple[str, bool]:
    """The key that a name is nearly spelt like, if any, and whether it is surely a typo."""
    word = name.lower()
    if word not in _WORDS and len(word) <= 20:
        for key in keys:
            is_sure = word == key or word in typos_of(key)
            if is_sure or is_typo(word, key):
                return key, is_sure
    return "", False
