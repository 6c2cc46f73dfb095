"""How a trace is kept through each thing that a template does to text.

Joining keeps the parts in a row. Splitting makes new values. Anything else is replayed: it is done
to the source now, and to the translation when that prints.
"""

import html
import re
import string
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from types import GeneratorType
from typing import Any, cast

from markupsafe import Markup, escape

from generator.model.letter_case import ready_for
from generator.model.translator import Translated, has_words
from generator.model.values import as_text
from generator.problems import Refusal, quoted
from generator.render.template.traces import (
    Insert,
    Translating,
    is_traced,
    joined,
    made_from,
    made_of,
    origin,
    parts_of,
    replayed,
    source_of,
    with_trace,
)

_TAG = re.compile(r"(<[^<>]*>)")
_PERCENT = re.compile(r"(%(?:\(\w+\))?[-#0 +]*\d*(?:\.\d+)?[a-zA-Z%])")

Redo = Callable[..., Any]
"""Does an operation again: to the text that it is given, with the arguments that follow."""


def traced_result(name: str, result: Any, text: str, arguments: Sequence[Any], redo: Redo) -> Any:
    """The result of a filter or method on a traced text, with a trace of its own."""
    if isinstance(result, list | tuple) and all(isinstance(piece, str) for piece in result):
        return _split(result, text, lambda whole: redo(whole, *arguments))
    if not isinstance(result, str) or is_traced(result):
        return result
    if name == "replace" and len(arguments) > 1:
        return _replaced(result, text, arguments, redo)
    if name in ("trim", "strip") and len(parts := list(parts_of(text))) > 1:
        parts[0] = parts[0].lstrip() if isinstance(parts[0], str) else parts[0]
        parts[-1] = parts[-1].rstrip() if isinstance(parts[-1], str) else parts[-1]
        if source_of(parts) == result:
            return with_trace(result, parts)

    def translate(asked: Translating) -> str:
        words = ready_for(name, asked.translated(text), asked.language)
        again = redo(words, *arguments)
        return again if isinstance(again, str) else ""  # there is no such letter in it

    return made_from(result, text, translate)


def _split(pieces: Any, text: str, split: Callable[[str], Sequence[str]]) -> Any:
    """Each piece is a value with its own row, unless the whole has a translation that splits so."""
    where = origin(text)[1]
    if len(parts_of(text)) > 1 or isinstance(text, Markup):
        return pieces
    if where is None:
        return type(pieces)(map(Translated, pieces))

    def translate(number: int, asked: Translating) -> str:
        whole = asked.measuring().translated(text) if has_words(pieces[number]) else text
        if whole != text and [*map(bool, split(whole))] == [*map(bool, pieces)]:
            return split(asked.translated(text))[number]
        return asked.words(pieces[number], where)

    return type(pieces)(
        made_from(piece, text, partial(translate, number)) for number, piece in enumerate(pieces)
    )


def piece_of(text: str, piece: str) -> Any:
    """A part that was cut out at a place which only the source has."""
    return _split([piece], text, lambda _: ())[0]


def _replaced(result: str, text: str, arguments: Sequence[Any], redo: Redo) -> Any:
    """An id such as hit_points has the row "hit points". A marker must stay in a translation."""
    old, new, *others = str(arguments[0]), *arguments[1:]
    where = origin(text)[1]
    is_id = old in ("-", "_") and new in (" ", "\u00a0") and not isinstance(text, Markup)
    if is_id and result == text:
        return text

    if text == old and has_words(old):  # a lookup, such as "Fire" to "{flame}"
        return made_of(result, [new]) if is_traced(new) else result
    is_plain_word = old.strip().isalpha() and not old.isupper()
    if is_plain_word and old not in text:  # "die" is another word in German
        return text

    def translate(asked: Translating) -> str:
        if is_id and where and asked.measuring().translated(text) == text:
            return asked.words(text.replace(old, " "), where).replace(" ", new)
        words: str = asked.translated(text)
        if old in words:
            return cast(str, redo(words, old, asked.translated(new), *others))
        if not (old in text and has_words(old) and str(new).strip()):
            return words
        if asked.is_measuring:
            return result
        raise Refusal(
            f"the template puts {quoted(new)} in place of {quoted(old)}, which the translation "
            f"{quoted(words)} lacks. Keep {quoted(old)} in it, untranslated.",
            value=words,
        )

    return made_from(result, text, translate)


def letter_of(text: str, number: int) -> Any:
    """Prints the translation's letter in that place. The last prints all that are left."""
    cut = slice(number, number + 1 if number + 1 < len(text) else None)
    return made_from(text[number], text, lambda asked: str(asked.translated(text)[cut]))


def spelt(value: Any, name: str = "") -> Any:
    """Any value as text that has a trace, or as the template's own words."""
    return value if isinstance(value, str) else replayed(as_text, value, name)


def traced_join(result: str, separator: str, items: Sequence[Any]) -> Any:
    """Between signs, as in a list, each item is translated by itself. Else they are a sentence."""
    holds_tags = isinstance(result, Markup) and "<" in result
    joiner = escape(separator) if isinstance(result, Markup) else separator
    pieces = [*map(spelt, items)]
    if holds_tags or is_traced(separator) or has_words(separator) or not separator.strip(" "):
        return made_of(result, [joined(joiner, pieces)])
    return made_from(result, pieces, lambda asked: joiner.join(asked.translated(pieces)))


def traced_percent(result: str, form: str, values: Any) -> Any:
    """The result of `form % values`."""
    ordered = iter(values if isinstance(values, tuple) else [values])
    pieces: list[str] = []
    for number, piece in enumerate(_PERCENT.split(str(form))):
        if number % 2 == 0 or piece == "%%":
            words = "%" if number % 2 else piece
            pieces.append(Markup(words) if isinstance(form, Markup) else words)
            continue
        name, _, kind = piece[1:].lstrip("(").rpartition(")")
        value = values[name] if name else next(ordered, "")
        is_words = kind == "s" and isinstance(value, str)
        pieces.append(value if is_words else replayed(partial(_percent, kind), value, name))
    return made_of(result, pieces)


def _percent(kind: str, value: Any) -> str:
    return f"%{kind}" % (value,)


def traced_format(result: str, form: str, values: Sequence[Any], named: Mapping[str, Any]) -> Any:
    """The result of `form.format(*values, **named)`."""
    given, numbers = {**{str(at): one for at, one in enumerate(values)}, **named}, count()
    pieces: list[str] = []
    for words, name, kind, _ in string.Formatter().parse(str(form)):
        pieces.append(Markup(words) if isinstance(form, Markup) else words)
        if name is None:
            continue
        if (key := name or str(next(numbers))) not in given:
            return result
        value, shown = given[key], partial(_formatted, kind or "")
        is_words = isinstance(value, str) and not kind
        pieces.append(value if is_words else replayed(shown, value, key * key.isidentifier()))
    return made_of(result, pieces)


def _formatted(kind: str, value: Any) -> str:
    return format(value, kind)


def as_safe(text: Any) -> Any:
    """Takes a text for markup. A translation may have only the tags that its source has."""
    if not is_traced(text):
        return Markup(text)
    if isinstance(text, Markup):
        return text

    def translate(value: Insert, asked: Translating) -> str:
        words, tags = value.translate(asked), set(_TAG.findall(value.source))
        if words == value.source:
            return words
        return "".join(
            one if one in tags else escape(html.unescape(one)) for one in _TAG.split(words)
        )

    parts = [
        part if isinstance(part, str) else part._replace(translate=partial(translate, part))
        for part in parts_of(text)
    ]
    return with_trace(Markup(text), parts)


def listed_once(value: Any) -> Any:
    """Items that can be read twice, as those of `map` and `select` cannot."""
    return list(value) if isinstance(value, GeneratorType) else value
