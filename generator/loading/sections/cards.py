"""Turns written cards into designs: counts read, `each` expanded, defaults filled in."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from math import prod
from pathlib import PureWindowsPath

from generator.loading.schema import keys
from generator.loading.schema.card_names import card_label
from generator.loading.schema.node_reader import Reader
from generator.loading.schema.typos import key_typo
from generator.loading.sections.counts import read_count
from generator.loading.sections.languages import (
    fields_with_twins,
    joined,
    side_with_twins,
    split_language,
    twin_names,
)
from generator.loading.sections.ranges import is_range, range_meant, read_range, read_values
from generator.loading.source.nodes import Entries, Items, Node, Scalar, as_list, is_blank, value_of
from generator.model import CardDesign, Count, FileName
from generator.model.counts import ONE
from generator.model.game import NAMING_FIELDS
from generator.model.values import BLANK, Fields, Value, as_text, as_written
from generator.problems import Location, quoted

_CARD_KEYS = tuple(keys.CARD)
_EACH_EXAMPLE = "{points: [2, 3, 4]}"


@dataclass(frozen=True, slots=True)
class Traits:
    """Part of a card: what one line, one `each` value, or the deck says about it.

    `twins` names the fields like `text_de` that it gave together with their sources.
    """

    fields: dict[str, Value] = field(default_factory=dict)
    count: Count = ONE
    front: FileName | None = None
    back: FileName | None = None
    twins: tuple[str, ...] = ()

    def then(self, later: "Traits") -> "Traits":
        """These traits with later ones on top. Counts multiply, and a blank replaces nothing."""
        fields = self.fields | later.fields
        for name, value in self.fields.items():
            if fields[name] == BLANK:
                fields[name] = value
        for name in later.twins:
            if name not in later.fields:
                fields.pop(name, None)
        return Traits(
            fields,
            self.count.times(later.count),
            later.front or self.front,
            later.back or self.back,
            self.twins + later.twins,
        )


def read_traits(written: Entries, reader: Reader, known: tuple[str, ...] = _CARD_KEYS) -> Traits:
    entries = written.entries
    fields = fields_with_twins(written, reader, known)
    front = side_with_twins("front", written, fields, reader)
    back = side_with_twins("back", written, fields, reader)
    if not written.cell:  # a spreadsheet's headings are checked once, not on every row
        _check_field_names(written, fields, known, reader)
    return Traits(
        fields,
        read_count(entries.get("count"), reader) or ONE,
        front,
        back,
        twin_names(fields) if reader.languages[1:] else (),
    )


def _check_field_names(
    written: Entries, fields: Fields, known: tuple[str, ...], reader: Reader
) -> None:
    for name, value in fields.items():
        if message := key_typo(name, value, known, written.entries):
            reader.problems.error(reader.at_key(written, name), message)


def read_each(node: Node | None, reader: Reader) -> list[Traits]:
    """The variants that an `each` makes: every combination of its lists, or one for each item."""
    if node is None or is_blank(node):
        return [Traits()]
    if isinstance(node, Items):
        axes = [[reader.mapping(row, 'an item of "each"', "{colour: red}") for row in node.items]]
    else:
        lists = reader.mapping(node, '"each"', _EACH_EXAMPLE)
        axes = []
        for name, twins in _with_their_twins(lists, reader).items():
            axes.append(_choices(lists, name, reader))
            for twin in twins:
                _add_twin(axes[-1], twin, lists.entries[twin])
            # A short range makes many values, so each is paid for at once.
            reader.budget.afford(prod(len(axis) or 1 for axis in axes), len(axes), reader.at(node))
    if not all(axes):
        reader.error(node, f'"each" has no values. List some, like {_EACH_EXAMPLE}, or remove it.')
        return [Traits()]
    reader.budget.afford(prod(map(len, axes)), len(axes), reader.at(node))
    variants = [Traits()]
    for axis in axes:
        choices = [_read_choice(choice, reader) for choice in axis]
        variants = [variant.then(choice) for variant in variants for choice in choices]
    return variants


def _with_their_twins(lists: Entries, reader: Reader) -> dict[str, list[str]]:
    """The lists that make variants, each with those that only translate it."""
    split = {name: split_language(name, reader.languages) for name in lists.entries}
    sources = {
        field: name for name, (field, code) in split.items() if code not in reader.languages[1:]
    }
    twins: dict[str, list[str]] = {}
    for name, (field_name, code) in split.items():
        if code in reader.languages[1:] and field_name in sources:
            twins.setdefault(sources[field_name], []).append(name)
        else:
            twins.setdefault(name, [])
    return twins


def _add_twin(choices: Sequence[Entries], name: str, node: Node) -> None:
    """Gives each choice its own item. A list of another length goes whole, to be reported."""
    items = as_list(node)
    for number, choice in enumerate(choices if not is_blank(node) else ()):
        fits = len(items) == len(choices)
        choice.entries[name] = items[number] if fits else Items(node.line, items[:1])


def _choices(lists: Entries, name: str, reader: Reader) -> list[Entries]:
    values = lists.entries[name]
    items = as_list(values)
    if isinstance(values, Items):
        items = read_values(values, reader)
    elif is_range(values):
        items = read_range(values, reader)
    elif lists.entries.keys() == {"from", "to"}:
        reader.error(lists, "a range needs a field. Write, for example, {rank: {from: 2, to: 10}}.")
    else:
        meant = range_meant(values) or f"[{as_written(value_of(values))}]"
        reader.error(values, f'"each" takes lists. Write {name}: {meant}.')
    return [Entries(lists.line, {name: item}, lists.key_lines) for item in items]


def _read_choice(choice: Entries, reader: Reader) -> Traits:
    if "each" in choice.entries:
        reader.error(
            choice, f'"each" cannot hold another. Put all the lists in one: {_EACH_EXAMPLE}.'
        )
    return read_traits(choice, reader)


def expand(written: Entries, own: Traits, reader: Reader) -> list[Traits]:
    """A card or piece, once for each value of its `each`."""
    if "each" not in written.entries:
        return [own]
    variants = read_each(written.entries["each"], reader)
    reader.budget.afford(len(variants), len(own.fields), reader.at(written))
    _refuse_clashes(written, own, _always_given(variants), 'its "each"', reader)
    return [own.then(variant) for variant in variants]


def read_cards(
    written: Sequence[Node],
    reader: Reader,
    shared: Traits,
    repeats: Sequence[Traits],
    is_wanted: Callable[[Entries], bool] | None = None,
) -> tuple[CardDesign, ...]:
    """Makes the designs of written cards. `shared` is the deck's, and `repeats` its `each`."""
    lines: list[tuple[Traits, Entries, str]] = []
    repeated = _always_given(repeats)
    names = {name for traits in (shared, *repeats) for name in traits.fields}
    for number, node in enumerate(written, 1):
        if not isinstance(node, Entries):
            _refuse_bare_card(node, reader)
            continue
        if is_wanted and not is_wanted(node):
            continue
        fallback = card_label(node, number)
        card_reader = reader.within(fallback)
        for own in expand(node, read_traits(node, card_reader), card_reader):
            if repeated:
                _refuse_clashes(node, own, repeated, 'the deck\'s "each"', card_reader)
            names.update(own.fields)
            lines.append((own, node, fallback))
        if "each" in node.entries:
            reader.budget.afford(len(lines), len(names), card_reader.at(node))
    if lines:
        reader.budget.make(len(lines) * len(repeats), len(names), reader.at(lines[0][1]))
    return tuple(
        make_card(
            _combined(shared, own, repeat), node, _picture_name(own) or fallback, reader, names
        )
        for repeat in repeats
        for own, node, fallback in lines
    )


def _picture_name(own: Traits) -> str:
    """The file name of a finished picture, for a card that has no other name."""
    if own.front and own.front.is_picture:
        return PureWindowsPath(own.front.name).stem  # which takes either kind of slash
    return ""


def _combined(shared: Traits, own: Traits, repeat: Traits) -> Traits:
    """The traits of the deck, the card and the deck's `each`. The card's own always stand."""
    traits = shared.then(own)
    if repeat.fields or repeat.front or repeat.back or repeat.count is not ONE:
        return traits.then(repeat).then(Traits(own.fields, ONE, own.front, own.back))
    return traits


def _refuse_bare_card(node: Node, reader: Reader) -> None:
    text = node.text if isinstance(node, Scalar) and node.text else "Mango"
    name, colon, rest = text.partition(":")
    example = f"{name}: {rest.strip()}" if colon else f"name: {text}"
    reader.error(node, f'a card must be "key: value" pairs, like {{{example}}}.')


def _always_given(variants: Sequence[Traits]) -> list[str]:
    return [
        name
        for name in variants[0].fields
        if all(variant.fields.get(name, BLANK) != BLANK for variant in variants)
    ]


def _refuse_clashes(
    card: Entries, own: Traits, names: Iterable[str], where: str, reader: Reader
) -> None:
    for name in names:
        # A value that was merged in with "<<" is there to be replaced.
        merged = name in card.entries and name not in card.key_lines and not card.cell
        if own.fields.get(name, BLANK) != BLANK and not merged:
            reader.problems.error(
                reader.at_key(card, name),
                f"{quoted(name)} is given both here and in {where}. Remove one.",
            )


def make_card(
    traits: Traits, node: Node, fallback: str, reader: Reader, names: Container[str] = ()
) -> CardDesign:
    """`names` are the fields of all the cards that it comes with."""
    fields = traits.fields
    if reader.languages[1:]:
        fields = joined(fields, node, reader, names or fields)
    for key in NAMING_FIELDS:
        if name := as_text(fields.get(key, BLANK)):
            break
    name = name or fallback
    back = None if traits.back and traits.back.name.lower() == "none" else traits.back
    location = Location(
        reader.location.file, node.line, (*reader.location.subject, name), node.cell
    )
    return CardDesign(name, fields, traits.count, traits.front, back, location)


def field_names(cards: Sequence[CardDesign]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for card in cards for name in card.fields))
