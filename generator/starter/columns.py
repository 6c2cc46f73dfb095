"""Guesses what each column of a card list is for."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from generator.render.graphics.colours import is_colour
from generator.render.template.rich_text import parse_rich

MOST_KINDS = 12

_TITLES = ("name", "title", "card_name", "card")
_KIND = re.compile(r"(card_)?(type|kind|suit|faction|category|class|element|season)")
_FLAVOUR = re.compile(r"(flavou?r|quote|lore|snark|fluff)(_text)?")
_RULES = re.compile(r"(card_|rules?_)?(text|description|effect|ability|rules?|question|prompt)")
_ICON = re.compile(r"\{[\w-]+\}")
_PICTURE = re.compile(r".+\.(svg|png|jpe?g|webp|tiff?)", re.IGNORECASE)
_LONGEST_STAT, _LONGEST_DETAIL, _LONGEST_TITLE = 5, 22, 40
_MOST_STATS = 12


class Column(NamedTuple):
    """`cells` has the values that are not blank, by card.

    It is `rich` if its stars and braces all make sense as bold, italic and icons.
    """

    name: str
    label: str
    cells: Mapping[int, str]
    rich: bool

    @property
    def values(self) -> list[str]:
        return list(dict.fromkeys(self.cells.values()))

    @property
    def longest(self) -> int:
        """In letters. An icon is about two wide, whatever its name."""
        shown = (_ICON.sub("xx", value) if self.rich else value for value in self.values)
        return max(map(len, shown), default=0)


@dataclass(frozen=True)
class Columns:
    """`kind` stands under the title, `stats` are in small boxes, and `details` at the foot."""

    title: Column | None
    kind: Column | None
    colour: Column | None
    pictures: Sequence[Column]
    stats: Sequence[Column]
    texts: Sequence[Column]
    flavour: Column | None
    details: Sequence[Column]

    @property
    def prose(self) -> list[Column]:
        """The columns that share the text box."""
        return [*self.texts, self.flavour] if self.flavour else list(self.texts)


def sort_columns(
    fields: Mapping[str, Mapping[int, str]],
    headings: Mapping[str, str],
    icons: Collection[str],
    exists: Callable[[str], bool],
) -> Columns:
    """Every column gets a place, so that nothing the designer wrote goes unprinted."""
    left = {
        name: Column(name, _label(headings.get(name, name)), cells, _is_rich(cells, icons))
        for name, cells in fields.items()
    }

    def take(wanted: Callable[[Column], object], most: int | None = None) -> list[Column]:
        taken = [column for column in left.values() if column.cells and wanted(column)][:most]
        return [left.pop(column.name) for column in taken]

    def one(wanted: Callable[[Column], object]) -> Column | None:
        return next(iter(take(wanted, 1)), None)

    pictures = take(lambda c: names_pictures(c.values) and any(map(exists, c.values)), 4)
    named = min(left.keys() & _TITLES, key=_TITLES.index, default=None)
    title = one(lambda c: c.name == named and c.longest <= 2 * _LONGEST_TITLE)
    colour = one(lambda c: re.search("colou?r", c.name.lower()) and all(map(is_colour, c.values)))
    if colour and any(value.isalpha() for value in colour.values):
        left[colour.name] = colour  # not every player can tell red from green
    kind = one(lambda c: _KIND.fullmatch(c.name.lower()) and c.longest <= _LONGEST_TITLE)
    flavour = one(lambda c: _FLAVOUR.fullmatch(c.name.lower()) and c.longest > _LONGEST_STAT)
    title = title or one(lambda c: c is not colour and _could_be_title(c))
    if kind and not title:
        title, kind = kind, None
    stats = take(lambda c: c is not colour and _is_stat(c), _MOST_STATS)
    texts = take(lambda c: _RULES.fullmatch(c.name.lower()) or c.longest > _LONGEST_DETAIL)
    return Columns(title, kind, colour, pictures, stats, texts, flavour, list(left.values()))


def names_pictures(values: Sequence[str]) -> bool:
    return bool(values) and all(map(_PICTURE.fullmatch, values))


def _label(heading: str) -> str:
    """ "GameIcon" and "game_icon" as words."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z][a-z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|_", " ", heading)
    words = " ".join("".join(c if c.isprintable() else " " for c in spaced).split())
    return words[:1].upper() + words[1:]


def _is_stat(column: Column) -> bool:
    short = column.longest <= _LONGEST_STAT and not any("\n" in value for value in column.values)
    words = all(value.isalpha() and len(value) > 2 for value in column.values)
    return (
        short
        and not words
        and not _RULES.fullmatch(column.name.lower())
        and len(column.label) <= 16
    )


def _could_be_title(column: Column) -> bool:
    return (
        all(any(map(str.isalpha, value)) for value in column.values)
        and not _RULES.fullmatch(column.name.lower())
        and not names_pictures(column.values)
        and column.longest <= _LONGEST_TITLE
        and 2 * len(column.values) > len(column.cells)
    )


def _is_rich(cells: Mapping[int, str], icons: Collection[str]) -> bool:
    return all(
        not left_open and all(part.text in icons for part in parts if part.icon)
        for parts, left_open in map(parse_rich, set(cells.values()))
    )
