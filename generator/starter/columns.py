"""Guesses what each column of a card list is for."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from generator.render.colours import is_colour
from generator.render.markup import parse_rich

_TITLES = ("name", "title", "card", "card_name")
_PICTURE = re.compile(r".+\.(svg|png|jpe?g|webp|tiff?)", re.IGNORECASE)
_LONGEST_STAT = 14
_LONGEST_TITLE = 40
_MOST_STATS = 16


class Column(NamedTuple):
    """It is `rich` if its stars and braces all make sense as bold, italic and icons."""

    name: str
    values: Sequence[str]
    rich: bool

    @property
    def longest(self) -> int:
        return max(map(len, self.values))


@dataclass(frozen=True)
class Columns:
    title: Column | None
    colour: Column | None
    pictures: Sequence[Column]
    stats: Sequence[Column]
    texts: Sequence[Column]


def sort_columns(
    values: Mapping[str, Sequence[str]], icons: Collection[str], exists: Callable[[str], bool]
) -> Columns:
    """Every column gets a place, so that nothing the designer wrote goes unprinted."""
    left = [Column(name, held, _is_rich(held, icons)) for name, held in values.items()]

    def take(wanted: Callable[[Column], object], most: int) -> list[Column]:
        taken = [column for column in left if wanted(column)][:most]
        left[:] = [column for column in left if column not in taken]
        return taken

    title = take(lambda column: column.name in _TITLES, 1)
    pictures = take(
        lambda c: all(map(_PICTURE.fullmatch, c.values)) and any(map(exists, c.values)), 4
    )
    colour = take(lambda c: re.search("colou?r", c.name) and all(map(is_colour, c.values)), 1)
    title = title or take(_could_be_title, 1)
    stats = take(lambda column: column.longest <= _LONGEST_STAT, _MOST_STATS)
    return Columns(next(iter(title), None), next(iter(colour), None), pictures, stats, left)


def _could_be_title(column: Column) -> bool:
    wordy = all(any(character.isalpha() for character in value) for value in column.values)
    return (
        wordy
        and column.longest <= _LONGEST_TITLE
        and 2 * len({*column.values}) > len(column.values)
    )


def _is_rich(values: Sequence[str], icons: Collection[str]) -> bool:
    return all(
        not left_open and all(part.text in icons for part in parts if part.icon)
        for parts, left_open in map(parse_rich, values)
    )
