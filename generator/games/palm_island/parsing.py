"""Reading what a designer wrote, and saying how to mend it."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeGuard


class Miswritten(Exception):
    """A value that cannot be read. Whoever catches it knows which card or setting to blame."""


def is_count(value: object) -> TypeGuard[int]:
    # The spelling is tested too, because true and false are ints.
    return isinstance(value, int) and str(value).isdigit()


def suggest(word: str, choices: Iterable[str]) -> str:
    names = {name.lower(): name for name in choices}
    if close := get_close_matches(word.lower(), names, n=1):
        return f'Did you mean "{names[close[0]]}"?'
    return f"Choose from {', '.join(names.values())}."


def read_pairs(value: object, keys: Sequence[str], example: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise Miswritten(f'it must be "key: value" pairs, like {example}.')
    for key in value:
        if key not in keys:
            raise Miswritten(f'"{key}" is not a key that the rules know. {suggest(key, keys)}')
    return value


def read_count(pairs: Mapping[str, Any], key: str) -> int:
    value = pairs.get(key)
    if not is_count(value):
        raise Miswritten(f'"{key}" must be a whole number from 0 up, like "{key}: 2".')
    return int(value)
