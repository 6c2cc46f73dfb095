"""A deck's `where`, by which one list of cards feeds several decks."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.checks.composition import items_of, matches
from generator.loading.schema import keys
from generator.loading.schema.card_names import card_label
from generator.loading.schema.node_reader import Reader
from generator.loading.sections.cards import Traits, read_cards
from generator.loading.source.nodes import Entries, Node, is_blank, value_of
from generator.loading.spreadsheet.to_nodes import CardList
from generator.model import Card
from generator.model.values import BLANK, Value, as_text, same_value
from generator.problems import Location, Problem, counted, listed, quoted, shorten, suggest

Where = Mapping[str, tuple[Value, ...]]
Place = tuple[str, int | None, str]
"""A row's file, line and cell."""

_MOST_NAMED = 3


class ReadList(NamedTuple):
    """`reader` reports against the list's own file. One that is not `valid` had errors."""

    cards: CardList
    reader: Reader
    valid: bool


class _Offer(NamedTuple):
    """Rows that a deck chose among, by these fields."""

    rows: Sequence[Node]
    fields: Sequence[str]
    file: str
    game: tuple[str, ...]


class SharedLists:
    """For one project. It reads a game's list once, and knows which rows no deck has taken."""

    def __init__(self) -> None:
        self._read: dict[tuple[str, ...], ReadList] = {}
        self._offers: list[_Offer] = []
        self._taken: list[Sequence[Card]] = []

    def once(self, key: tuple[str, ...], reader: Reader, read: Callable[[], ReadList]) -> ReadList:
        if key not in self._read:
            self._read[key] = read()
        known = self._read[key]
        return known._replace(reader=reader.in_file(known.reader.location.file))

    def offer(self, rows: Sequence[Node], where: Entries, reader: Reader) -> None:
        location = reader.location
        self._offers.append(_Offer(rows, [*where.entries], location.file, location.subject[:1]))

    def take(self, cards: Sequence[Card]) -> None:
        self._taken.append(cards)

    def rows_left_out(self) -> Iterator[Problem]:
        """One warning for the rows that share their values, as a mistyped faction's do."""
        if not self._offers:
            return
        seen = {_place(card.location) for cards in self._taken for card in cards}
        groups: dict[tuple[str, str], list[tuple[Location, str]]] = defaultdict(list)
        for rows, fields, file, game in self._offers:
            for number, row in enumerate(rows, 1):
                location = Location(file, row.line, game, row.cell)
                if isinstance(row, Entries) and _place(location) not in seen:
                    seen.add(_place(location))
                    groups[file, _values_of(row, fields)].append(
                        (location, card_label(row, number))
                    )
        for (_, values), left_out in groups.items():
            yield _left_out(left_out, values)


def _place(location: Location) -> Place:
    return location.file, location.line, location.cell


def _values_of(row: Entries, fields: Sequence[str]) -> str:
    terms = []
    for name in fields:
        value = value_of(row.entries[name]) if name in row.entries else BLANK
        terms.append(f"no {name}" if value == BLANK else f"{name} {quoted(as_text(value))}")
    return listed(terms)


def _left_out(rows: Sequence[tuple[Location, str]], values: str) -> Problem:
    location, name = rows[0]
    others = [shorten(name) for _, name in rows[1:]]
    text = (
        f"no deck takes this card, with {values}, so it is not printed. Correct it, or add it "
        'to a deck\'s "where".'
    )
    if others:
        also = listed(others) if len(others) <= _MOST_NAMED else counted(len(others), "more card")
        text += f" (also {also})"
    return Problem("warning", replace(location, subject=(*location.subject, name)), text)


def read_cards_where(
    where: Entries,
    rows: Sequence[Node],
    readers: tuple[Reader, Reader],
    shared: Traits,
    repeats: Sequence[Traits],
) -> tuple[tuple[Card, ...], tuple[str, ...]]:
    """The cards that match, and all of the fields. `readers` are the deck's and the list's."""
    reader, card_reader = readers
    errors = reader.problems.error_count
    wanted = {name: items_of(value_of(node)) for name, node in where.entries.items()}
    cards = read_cards(rows, card_reader, shared, repeats, lambda row: _may_match(row, wanted))
    written = [row.entries for row in rows if isinstance(row, Entries)]
    given = [shared.fields, *(traits.fields for traits in repeats), *(c.fields for c in cards)]
    names = (name for row in (*given, *written) for name in row if name not in keys.CARD)
    fields = tuple(dict.fromkeys(names))
    for name, node in where.entries.items():
        if name not in fields:
            reader.error(node, f"no card has a field {quoted(name)}. {suggest(name, fields)}")
            continue
        held = [value_of(row[name]) for row in written if name in row]
        held += [values[name] for values in given if name in values]
        for mistake in _unknown_values(name, wanted[name], held):
            reader.error(node, mistake)
    matching = tuple(card for card in cards if matches(card, wanted))
    if not matching and reader.problems.error_count == errors:
        reader.error(where, 'no card matches this "where". Change it, or remove the deck.')
    return matching, fields


def _may_match(row: Entries, where: Where) -> bool:
    """False if the row's own words rule it out. A blank may yet be filled in by the deck."""
    if "each" in row.entries and not is_blank(row.entries["each"]):
        return True
    for name, wanted in where.items():
        own = value_of(row.entries[name]) if name in row.entries else BLANK
        if own != BLANK and not any(same_value(a, b) for a in items_of(own) for b in wanted):
            return False
    return True


def _unknown_values(name: str, wanted: Sequence[Value], held: Sequence[Value]) -> Iterator[str]:
    """A number that no card has is no slip: `cost: [1, 2, 3]` may well have a gap."""
    texts = dict.fromkeys(as_text(item) for value in held for item in items_of(value))
    for value in wanted:
        if isinstance(value, str) and value and value not in texts:
            yield f"no card has {name} {quoted(value)}. {suggest(value, filter(None, texts))}"
