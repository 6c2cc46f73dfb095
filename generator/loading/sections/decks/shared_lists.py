"""A deck's `where`, by which one list of cards feeds several decks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from generator.checks.comparing import Where, field_of, matches
from generator.checks.near_misses import FieldValues
from generator.loading.schema import keys
from generator.loading.schema.card_names import card_label
from generator.loading.schema.node_reader import Reader
from generator.loading.sections.cards import Traits, read_cards
from generator.loading.sections.checks import read_where
from generator.loading.sections.languages import split_language
from generator.loading.source.nodes import Entries, Node, is_blank, value_of
from generator.loading.spreadsheet.to_nodes import CardList
from generator.model import CardDesign
from generator.model.game import Comparison
from generator.model.values import BLANK, Value, as_text
from generator.problems import Location, Problem, listed, quoted, shorten, suggest

Place = tuple[str, int | None, str]
"""A row's file, line and cell."""

_MOST_NAMED = 3


class ReadList(NamedTuple):
    """A list of cards that has been read, with a `reader` that reports against its file."""

    cards: CardList
    reader: Reader
    valid: bool


class _Offer(NamedTuple):
    """Rows that a deck chose among, by these fields. `location` has their file and the deck."""

    rows: Sequence[Node]
    fields: Sequence[str]
    location: Location
    skips_others: bool


class SharedLists:
    """A project's shared card lists: reads each once, and knows the rows that no deck took."""

    def __init__(self) -> None:
        self._read: dict[tuple[str, ...], ReadList] = {}
        self._offers: list[_Offer] = []
        self._taken: list[Sequence[CardDesign]] = []

    def once(self, key: tuple[str, ...], reader: Reader, read: Callable[[], ReadList]) -> ReadList:
        if key not in self._read:
            self._read[key] = read()
        known = self._read[key]
        return known._replace(reader=reader.in_file(known.reader.location.file))

    def offer(self, rows: Sequence[Node], given: Mapping[str, Node], reader: Reader) -> None:
        """Notes the rows that a deck with these keys chose among."""
        where = given["where"]
        fields = [*where.entries] if isinstance(where, Entries) else []
        self._offers.append(_Offer(rows, fields, reader.location, "other_rows" in given))

    def take(self, cards: Sequence[CardDesign]) -> None:
        self._taken.append(cards)

    def rows_left_out(self, game_id: str) -> Iterator[Problem]:
        """One error for each of a game's lists with rows that no deck of any game prints."""
        offers = [offer for offer in self._offers if offer.location.subject[0] == game_id]
        if not offers:
            return
        seen = {_place(card.location) for cards in self._taken for card in cards}
        for offer in sorted(offers, key=lambda offer: not offer.skips_others):
            rows = _printed_rows(offer.rows, offer.location)
            left_out = [(row, at) for row, at in rows if _place(at) not in seen]
            seen.update(_place(at) for _, at in left_out)
            if left_out and not offer.skips_others:
                yield _left_out(left_out, offer)


def _printed_rows(rows: Sequence[Node], deck: Location) -> Iterator[tuple[Entries, Location]]:
    """The rows whose count is not 0. Each is located in the game, since no deck owns it yet."""
    for number, row in enumerate(rows, 1):
        if isinstance(row, Entries) and _value_of(row, "count") not in (0, "0"):
            subject = (*deck.subject[:1], card_label(row, number))
            yield row, Location(deck.file, row.line, subject, row.cell)


def _value_of(row: Entries, name: str) -> Value:
    return value_of(row.entries[name]) if name in row.entries else BLANK


def _place(location: Location) -> Place:
    return location.file, location.line, location.cell


def _left_out(rows: Sequence[tuple[Entries, Location]], offer: _Offer) -> Problem:
    (first, location), *others = rows
    values = {name: as_text(_value_of(first, name)) for name in offer.fields}
    terms = (f"{name} {quoted(text)}" if text else f"no {name}" for name, text in values.items())
    also = listed((shorten(at.subject[-1]) for _, at in others), most=_MOST_NAMED)
    return Problem(
        "error",
        location,
        f"no deck takes this card, with {listed(terms)}{also and f' (also {also})'}. Correct it, "
        'or add it to a deck\'s "where". If it is not to be printed, add "other_rows: skip" to '
        f"{quoted(offer.location.subject[-1])}.",
    )


def read_cards_where(
    where: Node,
    compare: Mapping[str, Comparison],
    rows: Sequence[Node],
    readers: tuple[Reader, Reader],
    traits: tuple[Traits, Sequence[Traits]],
) -> tuple[tuple[CardDesign, ...], tuple[str, ...]]:
    """The cards that match, and all of the fields.

    `readers` are the deck's and the list's. `traits` are what the deck gives every card, and
    what its `each` does.
    """
    (reader, card_reader), (shared, repeats) = readers, traits
    errors = reader.problems.error_count
    wanted = read_where(where, reader)
    cards = read_cards(
        rows, card_reader, shared, repeats, lambda row: _may_match(row, wanted, compare)
    )
    written = [row.entries for row in rows if isinstance(row, Entries)]
    given = [shared.fields, *(traits.fields for traits in repeats), *(c.fields for c in cards)]
    names = (name for row in (*given, *written) for name in row if name not in keys.CARD)
    split = dict.fromkeys(split_language(name, reader.languages) for name in dict.fromkeys(names))
    fields = tuple(name for name, language in split if not language)
    for name, values in wanted.items():
        if name not in fields:
            reader.error(where, f"no card has a field {quoted(name)}. {suggest(name, fields)}")
            continue
        cells = _cells(name, rows, cards, card_reader.location)
        column = FieldValues(field_of(name, compare), cells, reader.location.subject[-1])
        # A number that no card has is no typo: `cost: [1, 2, 3]` may well have a gap.
        words = [value for value in values if isinstance(value, str) and value]
        unknown = [word for word in words if not column.mentions(word)]
        for word in unknown:
            reader.error(where, f"no card has {name} {quoted(word)}. {suggest(word, column.texts)}")
        if not unknown:
            reader.problems.extend(column.passed_over(values))
    matching = tuple(card for card in cards if matches(card, wanted, compare))
    if not matching and reader.problems.error_count == errors:
        reader.error(where, 'no card matches this "where". Change it, or remove the deck.')
    return matching, fields


def _may_match(row: Entries, where: Where, compare: Mapping[str, Comparison]) -> bool:
    """Whether a row may match, by its own words. A blank may yet be filled in by the deck."""
    if "each" in row.entries and not is_blank(row.entries["each"]):
        return True
    return all(
        (own := _value_of(row, name)) == BLANK or field_of(name, compare).has(own, wanted)
        for name, wanted in where.items()
    )


def _cells(
    name: str, rows: Sequence[Node], cards: Sequence[CardDesign], deck: Location
) -> Iterator[tuple[Value, Location | None]]:
    """A field's values: as the rows give them, and as `defaults` and `each` fill them in."""
    printed = {_place(at): at for _, at in _printed_rows(rows, deck)}
    for row in rows:
        if isinstance(row, Entries):
            yield _value_of(row, name), printed.get((deck.file, row.line, row.cell))
    for card in cards:
        yield card.get(name), printed.get(_place(card.location))
