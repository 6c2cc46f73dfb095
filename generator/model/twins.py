"""Twins: fields such as `text_de`, which translate the field beside them.

A twin is no field of its own. It rides on its source's value, which still compares and prints as
it was written. So rules never see it, and it goes wherever `defaults` or `each` take that value.
"""

from collections.abc import Mapping
from typing import NamedTuple

from generator.model.values import BLANK, TypedFloat, TypedInt, Value, ValueList
from generator.problems import Location


class Twin(NamedTuple):
    """What the field `name` says. It does not `fit` if it has other items than its source."""

    name: str
    text: str
    location: Location
    fits: bool = True


class _TwinnedText(str):
    """Text that can hold its twins."""


def twins_of(value: object) -> Mapping[str, Twin]:
    """A single value's twins, by language. Those of a list are on its items."""
    return getattr(value, "beside", {})


def picture_in(language: str, name: str) -> str:
    """The picture that prints in a language: that of a twin such as `art_de`, if there is one."""
    twin = twins_of(name).get(language)
    return twin.text if twin and twin.fits and twin.text != "=" else name


def as_twin_field(value: Value, language: str) -> Value:
    """What the field beside this value holds, which is blank if there is none."""
    if isinstance(value, tuple):
        items = ValueList(as_twin_field(item, language) for item in value)
        return items if any(items) else BLANK
    twin = twins_of(value).get(language)
    return twin.text if twin and twin.fits else BLANK


def with_twin(value: str | int | float, language: str, twin: Twin) -> Value:
    copy: Value
    if isinstance(value, str):
        copy = _TwinnedText(value)
    elif isinstance(value, float):
        copy = TypedFloat(value, str(value))
    else:
        copy = (type(value) if isinstance(value, TypedInt) else TypedInt)(value, str(value))
    vars(copy)["beside"] = {**twins_of(value), language: twin}
    return copy
