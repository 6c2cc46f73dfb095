"""Gives the cards' fields their kinds, and makes names of them, their words and the settings."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from generator.engine import Card, Kit
from generator.model.values import BLANK, Flag, as_text, is_number
from generator.problems import quoted
from generator.sentences.reading.mistakes import Mistakes, Origin
from generator.sentences.reading.names import LONGEST_NAME, Names
from generator.sentences.reading.words import key_of
from generator.sentences.tree import Column, Constant, Kind

_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_PUNCTUATION = frozenset(".,;:()+*/<>=!")
_LONGEST_WORD = 60
_BLANKS = {Kind.NUMBER: 0, Kind.FLAG: False}


@dataclass(frozen=True)
class Design:
    """A card as written, whether or not this player count has a copy of it."""

    card: Card
    fields: dict[str, object]


def designs_of(kit: Kit) -> list[Design]:
    return [
        Design(card, {field: card[field] for field in kit.fields(deck)})
        for deck in kit.deck_ids
        for card in kit.designs(deck)
    ]


def blank_of(kind: Kind) -> object:
    return _BLANKS.get(kind, BLANK)


class Vocabulary:
    """The game's names, and how each word of its cards is spelt."""

    def __init__(self) -> None:
        self.names = Names()
        self.spellings: dict[str, str] = {}
        self.traits: dict[int, frozenset[str]] = {}
        self.columns: list[Column] = []

    def word(self, text: str) -> str:
        """Its stem. A short one also becomes a name."""
        key = key_of(text) if len(text) <= _LONGEST_WORD else (text,)
        stem = " ".join(key)
        if stem and stem not in self.spellings:
            self.spellings[stem] = text
            if len(text.split()) <= LONGEST_NAME and _PUNCTUATION.isdisjoint(key):
                self.names.add(text, Constant(Kind.WORD, stem), "word", "trait", "value_name")
        return stem

    def add_fields(self, designs: Sequence[Design], skipped: Iterable[str]) -> None:
        """A field may be spelt with other capitals in another deck."""
        cells: dict[tuple[str, ...], dict[int, object]] = {}
        spelt: dict[tuple[str, ...], str] = {}
        for design in designs:
            for field, value in design.fields.items():
                spelt.setdefault(key_of(field), field)
                if value != BLANK:
                    cells.setdefault(key_of(field), {})[design.card.design] = value
        for key in spelt.keys() & map(key_of, skipped):
            del spelt[key]
        for key, field in spelt.items():
            column = self._column(field, cells.get(key, {}), designs)
            self.columns.append(column)
            for number, words in column.traits.items():
                self.traits[number] = self.traits.get(number, frozenset()) | words
            roles = ["field", "value_name", "topic"]
            if column.kind is Kind.FLAG:
                roles += ["trait", "trait_flag", "flag"]
            self.names.add(field, column, *roles, first=True)

    def _column(self, field: str, cells: dict[int, object], designs: Sequence[Design]) -> Column:
        kinds = {_kind_of(value) for value in cells.values()} or {Kind.NUMBER}
        kind = kinds.pop() if len(kinds) == 1 else Kind.MIXED
        values = dict.fromkeys((design.card.design for design in designs), blank_of(kind))
        traits = {}
        for design, cell in cells.items():
            values[design] = self._value(cell, kind)
            items = cell if isinstance(cell, tuple) else (cell,)
            words = (self._value(item, kind) for item in items)
            traits[design] = frozenset(word for word in words if isinstance(word, str))
        return Column(field, kind, values, traits)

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


def warn_of_lookalikes(designs: Sequence[Design], mistakes: Mistakes) -> None:
    """The rules could not tell a "Knight" from "Knights"."""
    seen: dict[tuple[str, ...], str] = {}
    for design in designs:
        name = design.card.name
        first = seen.setdefault(key_of(name[:_LONGEST_WORD]), name)
        if first.casefold() != name.casefold() and len(name) <= _LONGEST_WORD:
            mistakes.warn(
                Origin(card=design.card),
                f"the rules take {quoted(name)} and {quoted(first)} for one name. Rename one.",
            )
