"""Text that remembers what it was made of, so that its words can be translated afterwards.

A traced text equals its source, so conditions, lookups and attributes see no difference. Its
trace lists its parts: the template's own words, and an `Insert` for each value among them.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar, cast

from markupsafe import Markup, escape

from generator.model.translator import Translated
from generator.problems import Location

IN_THE_TEMPLATE = Location("")
"""Stands for the line that prints a text, where the text has none of its own."""

Text = TypeVar("Text", bound=str)

_ONE_ICON = re.compile(r"\{([\w.-]+)\}")


class Translating(Protocol):
    """What an `Insert` asks for its words. See `translating/wording.py`."""

    language: str
    is_measuring: bool

    def words(self, source: str, where: Location) -> str: ...

    def translated(self, value: Any) -> Any: ...

    def measuring(self) -> "Translating": ...


class Insert(NamedTuple):
    """A value within a text. `name` stands for it in a row, and `translate` gives what it prints.

    `where` it was written is None for what is never translated, such as a number.
    """

    name: str
    source: str
    translate: Callable[[Translating], str]
    where: Location | None = None


Part: TypeAlias = str | Insert


class TracedText(str):
    """Plain text with a trace. The underscore keeps that from templates."""

    _parts: Sequence[Part] = ()


class TracedMarkup(Markup):
    """Markup with a trace, whose parts are escaped already."""

    _parts: Sequence[Part] = ()


_MAY_BE_TRACED = (TracedText, TracedMarkup, Translated)


def is_traced(value: object) -> bool:
    return isinstance(value, _MAY_BE_TRACED) and bool(getattr(value, "_parts", True))


def parts_of(text: str) -> Sequence[Part]:
    if isinstance(text, Translated):
        return (Insert("text", text, lambda _: text),)
    return getattr(text, "_parts", None) or (text,)


def source_of(parts: Iterable[Part]) -> str:
    return "".join(part if isinstance(part, str) else part.source for part in parts)


def with_trace(text: str, parts: Sequence[Part]) -> Any:
    traced = TracedMarkup(text) if isinstance(text, Markup) else TracedText(text)
    traced._parts = parts
    return traced


def as_value(text: str, name: str, where: Location) -> Any:
    """A text that the designer wrote, which is translated by itself."""
    return with_trace(text, [Insert(name, text, lambda asked: asked.words(text, where), where)])


def origin(value: object, name: str = "") -> tuple[str, Location | None]:
    """The name and the `where` of anything that is made from this value."""
    if isinstance(value, tuple | list | dict):
        worded = (found for found in map(origin, value) if found[1])
        return next(worded, (name or "number", None))
    if not isinstance(value, str):
        return name or "number", None
    first, *others = parts_of(value)
    if isinstance(first, Insert) and not others:
        return name if name and isinstance(value, Translated) else first.name, first.where
    icon = _ONE_ICON.fullmatch(value)
    return icon[1] if icon else "text", IN_THE_TEMPLATE


def made_from(
    result: str, value: object, translate: Callable[[Translating], str], name: str = ""
) -> Any:
    """Traces a result as one value. If it is markup, then so is its translation."""
    name, where = origin(value, name)
    printed = (lambda asked: escape(translate(asked))) if isinstance(result, Markup) else translate
    return with_trace(result, [Insert(name, result, printed, where)])


def replayed(change: Callable[[Any], str], value: object, name: str = "") -> Any:
    """Changes a value now, and will change its translation in the same way."""
    return made_from(change(value), value, lambda asked: change(asked.translated(value)), name)


def part_by_part(change: Callable[[str], str], text: str) -> Any:
    """Changes a text, as escaping does, and keeps its words and its values apart."""
    if not is_traced(text):
        return change(text)

    def changed(part: Part) -> Part:
        if isinstance(part, str):
            return change(part)
        name, source, translate, where = part
        return Insert(name, change(source), lambda asked: change(translate(asked)), where)

    result, parts = change(text), [*map(changed, parts_of(text))]
    return with_trace(result, parts) if source_of(parts) == result else replayed(change, text)


def escaped(text: Any) -> Any:
    if isinstance(text, Markup):
        return text
    return part_by_part(escape, text)


def made_of(result: str, pieces: Sequence[Any]) -> Any:
    """Traces a result as these pieces in a row. If it is something else, it has no trace."""
    if not any(map(is_traced, pieces)):
        return result
    pieces = [piece if isinstance(piece, str) else str(piece) for piece in pieces]
    if isinstance(result, Markup):
        pieces = [*map(escaped, pieces)]
    parts = [part for piece in pieces for part in parts_of(piece)]
    return with_trace(result, parts) if source_of(parts) == result else result


def joined(separator: Text, items: Iterable[str]) -> Text:
    """`separator.join(items)`, which keeps the traces of the items."""
    items = list(items)
    text = separator.join(items)
    if is_traced(separator) or any(map(is_traced, items)):
        text = made_of(text, [piece for item in items for piece in (separator, item)][1:])
    return cast(Text, text)


def like(sequence: Any, items: Iterable[Any]) -> Any:
    """The items as the same kind of list or tuple, which may be a named one."""
    return getattr(sequence, "_make", type(sequence))(items)
