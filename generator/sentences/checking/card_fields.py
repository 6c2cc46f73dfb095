"""Gives the cards' fields their kinds, and makes names of them, their words and the settings."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from generator.checks.comparing import number_in, parts_of
from generator.engine import Card, Kit
from generator.model.game import NAMING_FIELDS
from generator.model.values import BLANK, Flag, Value, as_text, is_number
from generator.sentences.reading.names import LONGEST_NAME, SymbolTable
from generator.sentences.reading.words import Key, is_nearly_a_number, key_of
from generator.sentences.tree.kinds import BLANKS, Kind
from generator.sentences.tree.nodes import Column, Constant

_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_PUNCTUATION = frozenset(".,;:()+*/<>=!")
_LONGEST_WORD = 60


@dataclass(frozen=True)
class Design:
    """A card as written, whether or not this player count has a copy of it.

    `comparisons` is its deck's `compare`. A box or a player aid is not `in_play`.
    """

    card: Card
    fields: dict[str, Value]
    comparisons: Mapping[str, str]
    in_play: bool


def designs_of(kit: Kit, decks_in_play: Collection[str]) -> list[Design]:
    return [
        Design(card, fields, kit.comparisons(deck), deck in decks_in_play)
        for deck in kit.deck_ids
        for card in kit.designs(deck)
        for fields in [{field: card[field] for field in kit.fields(deck)}]
    ]


class _Cell(NamedTuple):
    """A card's value in one field, and how its deck's `compare` says to read that."""

    value: Value
    comparison: str | None


class Lexicon:
    """The game's names, the fields of its cards, and how each of their words is spelt."""

    def __init__(self) -> None:
        self.names = SymbolTable()
        self.spellings: dict[str, str] = {}
        self.traits: dict[int, frozenset[str]] = {}
        self.columns: list[Column] = []

    def word(self, text: str) -> str:
        """Adds a word, and returns its stem. A short one also becomes a name."""
        text = text.removesuffix(".") if len(text.split()) == 1 else text
        key = key_of(text) if len(text) <= _LONGEST_WORD else (text,)
        stem = " ".join(key)
        if stem and stem not in self.spellings:
            self.spellings[stem] = text
            if len(text.split()) <= LONGEST_NAME and _PUNCTUATION.isdisjoint(key):
                self.names.add(text, Constant(Kind.WORD, stem), "word", "trait", "value_name")
        return stem

    def add_fields(self, designs: Sequence[Design], skipped: Iterable[str]) -> None:
        """Makes a column of each field, whatever capitals it has in each deck.

        What is never in play adds no values to a field of the cards that are.
        """
        in_play: dict[Key, dict[int, _Cell]] = {}
        others: dict[Key, dict[int, _Cell]] = {}
        spelt: dict[Key, str] = {}
        for design in designs:
            for field, value in design.fields.items():
                spelt.setdefault(key_of(field), field)
                if value != BLANK:
                    cells = (in_play if design.in_play else others).setdefault(key_of(field), {})
                    cells[design.card.design] = _Cell(value, design.comparisons.get(field))
        for key in spelt.keys() & map(key_of, skipped):
            del spelt[key]
        numbers = [design.card.design for design in designs]
        for key, field in spelt.items():
            column = self._column(field, in_play.get(key) or others.get(key, {}), numbers)
            self.columns.append(column)
            for number, words in column.traits.items():
                self.traits[number] = self.traits.get(number, frozenset()) | words
            roles = ["field", "value_name", "topic"]
            if column.kind is Kind.FLAG:
                roles += ["trait", "trait_flag", "flag"]
            self.names.add(field, column, *roles, first=True)

    def column_of(self, field: str, values: Mapping[int, Value], numbers: Iterable[int]) -> Column:
        """A field of things other than cards, which is blank for the other `numbers`."""
        return self._column(field, {n: _Cell(value, None) for n, value in values.items()}, numbers)

    def _column(self, field: str, cells: dict[int, _Cell], designs: Iterable[int]) -> Column:
        cells = _among_numbers(cells)
        kinds = {_kind_of(cell.value) for cell in cells.values()} or {Kind.NUMBER}
        near_numbers = [
            comparison != "text" and isinstance(value, str) and is_nearly_a_number(value)
            for value, comparison in cells.values()
        ]
        kind = kinds.pop() if len(kinds) == 1 and not (cells and all(near_numbers)) else Kind.MIXED
        values = dict.fromkeys(designs, BLANKS[kind])
        lists: dict[int, tuple[object, ...]] = dict.fromkeys(values, ())
        listed = _items_of(field, cells)
        for design, cell in cells.items():
            values[design] = self._value(cell.value, kind)
            items = listed.get(design, (cell.value,))
            lists[design] = tuple(self._value(item, kind) for item in items)
        traits = {
            design: frozenset(word for word in lists[design] if isinstance(word, str))
            for design in cells
        }
        as_lists = Column(field, Kind.LIST, lists, traits) if listed else None
        return Column(field, kind, values, traits, as_lists, any(near_numbers))

    def _value(self, cell: object, kind: Kind) -> object:
        if kind is Kind.FLAG:
            return _FLAGS[as_text(cell).lower()]
        if isinstance(cell, int | float) and _kind_of(cell) is Kind.NUMBER:
            return int(cell) if cell == int(cell) else float(cell)
        return self.word(as_text(cell))

    def add_settings(self, kit: Kit) -> None:
        for name, value in kit.settings.items():
            if isinstance(value, tuple):
                items = tuple(self._value(item, _kind_of(item)) for item in value)
                self.names.add(name, Constant(Kind.LIST, items), "list_name", first=True)
            elif isinstance(value, str | int | float):
                kind = _kind_of(value)
                roles = ["value_name", "trait"] if kind is Kind.WORD else ["value_name"]
                self.names.add(name, Constant(kind, self._value(value, kind)), *roles, first=True)


def _kind_of(value: object) -> Kind:
    if isinstance(value, Flag | bool) or as_text(value).lower() in _FLAGS:
        return Kind.FLAG
    if isinstance(value, int | float) and is_number(value) and math.isfinite(value):
        return Kind.NUMBER
    return Kind.WORD


def _among_numbers(cells: dict[int, _Cell]) -> dict[int, _Cell]:
    """The cells as meant where numbers and words mix: "4" is 4, but +2 beside 2 is a word."""
    values = [cell.value for cell in cells.values()]
    if not (any(map(is_number, values)) and any(isinstance(value, str) for value in values)):
        return cells
    texts = set(map(as_text, values))

    def meant(value: Value) -> Value:
        text = as_text(value)
        if text.startswith("+"):
            return text if text[1:] in texts else value
        number = number_in(value)
        return value if number is None else number

    return {design: cell._replace(value=meant(cell.value)) for design, cell in cells.items()}


def _items_of(field: str, cells: dict[int, _Cell]) -> dict[int, tuple[Value, ...]]:
    """The cells that are lists. "fire, ice" is one if another cell has one of those words."""
    lists = {}
    candidates = {}
    for design, (value, comparison) in cells.items():
        if isinstance(value, tuple) or comparison == "list":
            lists[design] = value if isinstance(value, tuple) else parts_of(value)
        elif isinstance(value, str) and comparison is None and field.lower() not in NAMING_FIELDS:
            parts = parts_of(value)
            if all(_is_a_short_word(part) for part in parts):
                candidates[design] = parts
    spellings = {*candidates.values(), *lists.values()}
    uses = Counter(key_of(as_text(part)) for parts in spellings for part in parts)
    return lists | {
        design: parts
        for design, parts in candidates.items()
        if len(parts) > 1 and any(uses[key_of(as_text(part))] > 1 for part in parts)
    }


def _is_a_short_word(part: Value) -> bool:
    return isinstance(part, str) and len(part.split()) < LONGEST_NAME and "." not in part
