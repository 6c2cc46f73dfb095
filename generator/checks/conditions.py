"""What --where takes: conditions like "faction=Ember" and "cost>=3"."""

import operator
import re
from collections.abc import Callable, Sequence

from generator.checks.composition import items_of, matches
from generator.model import Card, Component
from generator.model.values import as_text, from_text, is_number
from generator.problems import UsageError, quoted, suggest

_CONDITION = re.compile(r"\s*(.+?)\s*(>=|<=|!=|=|>|<)\s*(.*?)\s*", re.DOTALL)
_ORDER = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}

CardTest = Callable[[Card], bool]


def cards_meeting(components: Sequence[Component], conditions: Sequence[str]) -> list[Card]:
    """A card must meet all of them. Several values for one field mean any of those."""
    cards = [card for component in components for card in component.cards]
    tests: list[CardTest] = []
    wanted: dict[str, list[str]] = {}
    for condition in conditions:
        parts = _CONDITION.fullmatch(condition)
        if not parts:
            raise UsageError(f'{quoted(condition)} is not a condition. Write it like "name=Mango".')
        name, sign, text = parts.groups()
        _check_field(name, components)
        if sign in _ORDER:
            tests.append(_comparing(name, sign, text))
            continue
        _check_value(name, text, cards)
        if sign == "=":
            wanted.setdefault(name, []).append(text)
        else:
            tests.append(_having(name, [text], wanted=False))
    tests += [_having(name, texts) for name, texts in wanted.items()]
    return [card for card in cards if all(test(card) for test in tests)]


def _check_field(name: str, components: Sequence[Component]) -> None:
    fields = dict.fromkeys(field for component in components for field in component.field_names)
    if name not in fields:
        lack = f"{components[0].id} has no" if len(components) == 1 else "No card has a"
        raise UsageError(f"{lack} field {quoted(name)}. {suggest(name, fields)}")


def _check_value(name: str, text: str, cards: Sequence[Card]) -> None:
    if not any(map(_having(name, [text]), cards)):
        held = (as_text(item) for card in cards for item in items_of(card.get(name)))
        known = dict.fromkeys(filter(None, held))
        raise UsageError(f"No card has {name} {quoted(text)}. {suggest(text, known)}")


def conditions_in_words(conditions: Sequence[str]) -> str:
    groups: dict[str, list[str]] = {}
    for condition in conditions:
        if parts := _CONDITION.fullmatch(condition):
            # Several values for one field are alternatives. Any other condition stands alone.
            group = parts[1] if parts[2] == "=" else condition
            groups.setdefault(group, []).append(condition)
    return ", and ".join(" or ".join(group) for group in groups.values())


def _having(name: str, texts: Sequence[str], *, wanted: bool = True) -> CardTest:
    values = [from_text(text) for text in texts]
    return lambda card: matches(card, {name: values}) == wanted


def _comparing(name: str, sign: str, text: str) -> CardTest:
    bound = from_text(text)
    if not is_number(bound):
        raise UsageError(f'"{sign}" needs a number, not {quoted(text)}.')
    return lambda card: is_number(card.get(name)) and bool(_ORDER[sign](card.get(name), bound))  # type: ignore[arg-type]
