"""Reads what --vary is given, and lists every combination of its values."""

import re
from collections.abc import Sequence
from itertools import product
from math import prod

from generator import limits
from generator.model.values import from_text, is_number
from generator.problems import UsageError, quoted

Values = dict[str, str]
"""A value for each key that is varied, as it would be typed after --set."""

_RANGE = re.compile(r"([+-]?\d{1,12})\s*\.\.\s*([+-]?\d{1,12})")
_ITEM = re.compile(r"""\s*(?:"[^"]*"|'[^']*'|\[[^\]]*\]|\{[^}]*\})\s*(?=,|$)|[^,]+""")
_HOW = "Give a range of whole numbers like 1..7, or a list like 0,15,30."


def read_ranges(typed: Sequence[str]) -> dict[str, list[str]]:
    if not typed:
        raise UsageError('Name what to change, like --vary "Lobster.points=1..7".')
    ranges: dict[str, list[str]] = {}
    for pair in typed:
        key, equals, text = (part.strip() for part in pair.partition("="))
        if not (key and equals):
            raise UsageError(f"--vary needs KEY=VALUES, like hand_size=3..7, not {quoted(pair)}.")
        if key in ranges:
            raise UsageError(f"{key} is varied twice. Put all its values in one list.")
        ranges[key] = _values(key, text)
    if (count := prod(map(len, ranges.values()))) > limits.VERSIONS_TO_TUNE:
        raise UsageError(
            f"That is {count:,} versions to try, past the limit of {limits.VERSIONS_TO_TUNE}. "
            "Give fewer values, or vary one thing at a time."
        )
    return ranges


def combinations(ranges: dict[str, list[str]]) -> list[Values]:
    return [dict(zip(ranges, values, strict=True)) for values in product(*ranges.values())]


def _values(key: str, text: str) -> list[str]:
    items = [item.strip() for item in _ITEM.findall(text) if item.strip()]
    values: list[str] = []
    for item in items:
        if span := _RANGE.fullmatch(item):
            values += _whole_numbers(key, *sorted(map(int, span.groups())))
        elif ".." in item and item[0] not in "\"'":
            raise UsageError(f"{quoted(item)} is not a range. {_HOW}")
        else:
            values.append(item)
    if not values or (len(values) == 1 and not is_number(from_text(values[0]))):
        raise UsageError(f"{quoted(text)} gives no values of {key} to choose between. {_HOW}")
    return list(dict.fromkeys(values))


def _whole_numbers(key: str, low: int, high: int) -> list[str]:
    if high - low >= limits.VERSIONS_TO_TUNE:
        spread = ",".join(str(low + (high - low) * step // 5) for step in range(6))
        raise UsageError(
            f"That is {high - low + 1:,} values to try, past the limit of "
            f'{limits.VERSIONS_TO_TUNE}. Start with a few, like --vary "{key}={spread}", and then '
            "try a range round the best."
        )
    return [str(number) for number in range(low, high + 1)]
