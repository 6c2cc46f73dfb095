"""Turns written cards into designs: counts read, `each` expanded, defaults filled in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod

from generator import limits
from generator.loading import keys
from generator.loading.counts import read_count
from generator.loading.nodes import Entries, Items, Node, Scalar, is_blank, value_of
from generator.loading.reader import Reader
from generator.loading.spelling import mistaken_key
from generator.model import Card, Count, FileName
from generator.model.counts import ONE
from generator.model.values import BLANK, Value, as_text
from generator.problems import Problem, quoted

_NAMING_FIELDS = ("name", "title")
_CARD_KEYS = tuple(keys.CARD)


@dataclass(frozen=True, slots=True)
class Traits:
    """Part of a card: what one line, one `each` value, or the deck says about it."""

    fields: dict[str, Value] = field(default_factory=dict)
    count: Count = ONE
    front: FileName | None = None
    back: FileName | None = None

    def then(self, later: "Traits") -> "Traits":
        """Counts multiply. Otherwise the later word stands, unless it is blank."""
        filled = {
            name: value
            for name, value in later.fields.items()
            if value != BLANK or name not in self.fields
        }
        return Traits(
            self.fields | filled,
            self.count.times(later.count),
            later.front or self.front,
            later.back or self.back,
        )


def read_traits(written: Entries, reader: Reader, known: tuple[str, ...] = _CARD_KEYS) -> Traits:
    entries = written.entries
    fields = {name: value_of(node) for name, node in entries.items() if name not in known}
    # A spreadsheet's headings are checked once, not on every row.
    for name in () if written.cell else fields:
        if mistake := mistaken_key(name, known):
            severity, text = mistake
            reader.problems.extend([Problem(severity, reader.at_key(written, name), text)])
    return Traits(
        fields,
        read_count(entries.get("count"), reader) or ONE,
        reader.file_name(entries.get("front"), "front"),
        reader.file_name(entries.get("back"), "back"),
    )


def read_each(node: Node | None, reader: Reader) -> list[Traits]:
    """{field: [values]} gives every combination. A list gives one variant for each item."""
    if node is None or is_blank(node):
        return [Traits()]
    example = "{points: [2, 3, 4]}"
    if isinstance(node, Items):
        rows = [reader.mapping(item, 'an item of "each"', "{colour: red}") for item in node.items]
    else:
        rows = _combinations(reader.mapping(node, '"each"', example), reader)
    if not rows:
        reader.error(node, f'"each" has no values. List some, like {example}, or remove it.')
    for row in rows:
        if "each" in row.entries:
            reader.error(row, f'"each" cannot hold another. Put all the lists in one: {example}.')
    return [read_traits(row, reader) for row in rows]


def _combinations(lists: Entries, reader: Reader) -> list[Entries]:
    choices = []
    for name, values in lists.entries.items():
        if isinstance(values, Scalar):
            reader.error(values, f'"each" takes lists. Write {name}: [{values.text}].')
        choices.append(values.items if isinstance(values, Items) else [values])
    if _too_many(prod(map(len, choices)), lists, reader):
        return [Entries(lists.line)]
    return [
        Entries(lists.line, dict(zip(lists.entries, values, strict=True)), lists.key_lines)
        for values in product(*choices)
    ]


def _too_many(cards: int, node: Node, reader: Reader) -> bool:
    if cards > limits.CARDS_IN_A_GAME:
        reader.error(
            node,
            f"this makes more than the limit of {limits.CARDS_IN_A_GAME:,} cards in a game. "
            'Shorten the lists of "each".',
        )
    return cards > limits.CARDS_IN_A_GAME


def read_cards(
    written: Sequence[Node], reader: Reader, shared: Traits, repeats: Sequence[Traits]
) -> tuple[Card, ...]:
    """`shared` comes from the deck, and `repeats` from its `each`."""
    lines: list[tuple[Traits, Entries, str]] = []
    for number, node in enumerate(written, 1):
        if not isinstance(node, Entries):
            name = node.text if isinstance(node, Scalar) and node.text else "Mango"
            reader.error(node, f'a card must be "key: value" pairs, like {{name: {name}}}.')
            continue
        fallback = _label(node, f"card {number}")
        card_reader = reader.within(fallback)
        traits = shared.then(read_traits(node, card_reader))
        if "each" not in node.entries:
            lines.append((traits, node, fallback))
            continue
        variants = read_each(node.entries["each"], card_reader)
        _refuse_clashes(node, variants, card_reader)
        if _too_many(len(lines) + len(variants), node, card_reader):
            return ()
        lines += [(traits.then(variant), node, fallback) for variant in variants]
    if lines and _too_many(len(lines) * len(repeats), lines[0][1], reader):
        return ()
    return tuple(
        make_card(traits.then(repeat), node, fallback, reader)
        for repeat in repeats
        for traits, node, fallback in lines
    )


def _refuse_clashes(card: Entries, variants: Sequence[Traits], reader: Reader) -> None:
    for name in card.key_lines:
        if variants and all(variant.fields.get(name, BLANK) != BLANK for variant in variants):
            reader.problems.error(
                reader.at_key(card, name),
                f'{quoted(name)} is given both on the card and in its "each". Remove one.',
            )


def _label(card: Entries, fallback: str) -> str:
    """What problems call a card: its name, or else its first words."""
    own = (name for name in card.entries if name not in keys.CARD)
    for name in (*_NAMING_FIELDS, *own):
        node = card.entries.get(name)
        if isinstance(node, Scalar) and node.text.strip():
            return node.text if name in _NAMING_FIELDS or len(node.text) > 2 else fallback
    return fallback


def make_card(traits: Traits, node: Node, fallback: str, reader: Reader) -> Card:
    names = (as_text(traits.fields.get(name, BLANK)) for name in _NAMING_FIELDS)
    name = next(filter(None, names), fallback)
    back = None if traits.back and traits.back.name.lower() == "none" else traits.back
    location = reader.within(name).at(node)
    return Card(name, traits.fields, traits.count, traits.front, back, location)


def field_names(cards: Sequence[Card]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for card in cards for name in card.fields))
