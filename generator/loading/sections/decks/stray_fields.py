"""Stops at a card's field that was meant as something else: another field, or text in brackets."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from generator.loading.schema import keys
from generator.loading.schema.card_names import card_label
from generator.loading.schema.node_reader import Reader
from generator.loading.sections.languages import split_language
from generator.loading.sections.misplaced_keys import check_card_keys
from generator.loading.source.nodes import Entries, Items, Node, Scalar, as_list, value_of
from generator.loading.yaml.suggestions import quote
from generator.model.game import NAMING_FIELDS
from generator.model.spelling import folded, is_typo, swaps
from generator.model.values import BLANK, Value, as_written
from generator.problems import counted, quoted

_RARE = 2
_MOST_COMPARED = 100
_TEXT_FIELDS = (*NAMING_FIELDS, "text")


class _Written(NamedTuple):
    """A card as it was written. `fields` has each one's mapping: the card, or its `each`."""

    number: int
    card: Entries
    fields: dict[str, Entries]

    def refuse(self, name: str, text: str, reader: Reader) -> None:
        location = reader.within(card_label(self.card, self.number)).at_key(self.fields[name], name)
        reader.problems.error(location, text)


def check_fields(cards: Sequence[Node], defaults: Mapping[str, Value], reader: Reader) -> None:
    """Holds each card of a deck against the others."""
    written = [
        _Written(number, card, _fields_of(card))
        for number, card in enumerate(cards, 1)
        if isinstance(card, Entries) and (number == 1 or not card.cell)  # rows are all alike
    ]
    uses = Counter(name for one in written for name in one.fields)
    for name, meant, holders in _misspelt_fields(written, uses, defaults):
        if not split_language(name, reader.languages)[1]:  # text_es is no slip for text_en
            _refuse_spelling(name, meant, holders, reader)
    for one in written:
        if not one.card.cell:
            check_card_keys(one.card, uses, reader.within(card_label(one.card, one.number)))
    for name in _TEXT_FIELDS:
        _check_brackets(name, written, reader)


def _fields_of(card: Entries) -> dict[str, Entries]:
    each = card.entries.get("each")
    parts = [card, *as_list(each)] if each else [card]
    return {name: part for part in parts if isinstance(part, Entries) for name in part.entries}


def _misspelt_fields(
    written: Sequence[_Written], uses: Counter[str], defaults: Mapping[str, Value]
) -> Iterator[tuple[str, str, list[_Written]]]:
    """Each field, the commoner one that it is nearly spelt like, and the cards that lack that."""
    settled = [name for name, value in defaults.items() if value != BLANK]
    common = [*settled[:_MOST_COMPARED], *(name for name, _ in uses.most_common(_MOST_COMPARED))]
    holders: dict[str, list[_Written]] = {}
    for one in written:
        for name in one.fields:
            holders.setdefault(name, []).append(one)
    for name, cards in holders.items():
        if name in defaults or name in keys.CARD or len(name) > 40:
            continue
        for other in _fields_like(name, common, uses, defaults):
            is_heading = other in keys.CARD and cards[0].card.cell  # which was read as a field
            if not is_heading and (lacking := [one for one in cards if other not in one.fields]):
                yield name, other, lacking
                break


def _fields_like(
    name: str, common: Sequence[str], uses: Counter[str], defaults: Mapping[str, Value]
) -> Iterator[str]:
    def is_rarer(other: str) -> bool:
        return other in defaults or uses[name] <= min(_RARE, uses[other] - 1)

    for other in takewhile(lambda other: other != name, common):
        is_like = _are_alike(name, other) or (is_rarer(other) and is_typo(name, other))
        if is_like and other not in keys.CARD:
            yield other
    # On many cards, "cout" is French for cost. Other typos of a key have their own error.
    if name == "cout" and "count_" not in uses and (uses[name] == 1 or is_rarer("count")):
        yield "count"


def _are_alike(name: str, other: str) -> bool:
    """Whether two names are surely one, however many cards have each: HP and hp, pionts, points."""
    if len(name) == len(other) >= 4 and is_typo(name, other):
        return name.lower() in swaps(other.lower())
    return abs(len(name) - len(other)) <= 2 and folded(name) == folded(other)


def _refuse_spelling(name: str, meant: str, holders: Sequence[_Written], reader: Reader) -> None:
    question = f'{quoted(name)}. Did you mean "{meant}"?'
    if len(holders) <= _RARE and not holders[0].card.cell:
        for one in holders:
            one.refuse(
                name, f'this card has {question} If not, add {meant}: "" to the card.', reader
            )
        return
    others = f" and {counted(len(holders) - 1, 'other')} have" if holders[1:] else " has"
    cure = f'If not, add {name}: "" to the deck\'s "defaults".'
    holders[0].refuse(name, f"this card{others} {question} {cure}", reader)


def _check_brackets(name: str, written: Sequence[_Written], reader: Reader) -> None:
    """Reports `text: [Action]` among cards with plain text, where it would lose its brackets."""
    nodes = [(one, one.card.entries[name]) for one in written if name in one.card.entries]
    if sum(isinstance(node, Scalar) for _, node in nodes) * 2 < len(nodes):
        return
    for one, node in nodes:
        if isinstance(node, Scalar) or node.line != one.card.line_of(name):
            continue
        if len(node.items if isinstance(node, Items) else node.entries) == 1:
            typed = as_written(value_of(node))
            text = (
                f"YAML reads the brackets of {typed} as punctuation, so they would not be printed. "
                f"Remove them, or write {name}: {quote(typed)}."
            )
            one.refuse(name, text, reader)
