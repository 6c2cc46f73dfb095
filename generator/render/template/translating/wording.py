"""Turns a traced text into the words that print."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from jinja2 import Undefined
from markupsafe import Markup

from generator.model.translator import Translator, has_words
from generator.model.values import Flag, as_text
from generator.problems import Location
from generator.render.template.traces import IN_THE_TEMPLATE, Insert, Part, like, parts_of
from generator.render.template.translating.rows import Placeholders
from generator.render.template.translating.svg_words import line_reworded

_NOT_WORDS = re.compile(r"</?[A-Za-z][^<>]*>|\{[^{}:]*:")
"""A tag, or the name of a colour."""
_IN_A_NAME = re.compile(r"(?<!\\)\{[^{}:]*$")
_IN_BRACES = re.compile(r"\{([^{}]+)\}")


@dataclass
class Wording:
    """Asks the translator for the words of one filling. `where` is the line that prints them.

    `given` collects the translations. In a template that `is_translated`, as a rulebook is, only
    the values need one.
    """

    translator: Translator
    where: Location
    is_translated: bool = False
    is_measuring: bool = False
    given: list[str] = field(default_factory=list)
    language: str = field(init=False)

    def __post_init__(self) -> None:
        self.language = self.translator.language

    def measuring(self) -> "Wording":
        """The same, for words that may never print, and so need no row."""
        return replace(self, is_measuring=True)

    def words(self, source: str, where: Location = IN_THE_TEMPLATE) -> str:
        if self.is_measuring:
            return self.translator.preview(source)
        words = self.translator.words(source, where if where.file else self.where)
        if words != source:
            self.given.append(words)
        return words

    def translated(self, value: Any) -> Any:
        """Any value as it prints. Markup stays markup, and a list a list."""
        if isinstance(value, str):
            return self._text(value)
        if isinstance(value, tuple | list):
            return like(value, map(self.translated, value))
        if isinstance(value, Undefined):
            return value
        if isinstance(value, Mapping):
            return {self.translated(key): self.translated(one) for key, one in value.items()}
        if hasattr(value, "beside"):  # a number with a field such as rank_de
            return self.words(value)
        return self.words(as_text(value)) if isinstance(value, Flag) else value

    def _text(self, text: str) -> str:
        parts = parts_of(text)
        if not isinstance(text, Markup):
            return self._sentence([*_with_names_as_written(parts)])
        if self.is_translated:
            return Markup(self._with_values(parts))
        return Markup(line_reworded(parts, self))

    def _with_values(self, parts: Sequence[Part]) -> str:
        return "".join(part if isinstance(part, str) else part.translate(self) for part in parts)

    def _sentence(self, parts: Sequence[Part]) -> str:
        """Plain or rich text. Its own words are one row, with a name in braces for each value."""
        own = "".join(part if isinstance(part, str) else "0" for part in parts)
        if self.is_translated or not has_words(_NOT_WORDS.sub("", own)):
            return self._with_values(parts)
        values = Placeholders(taken=_IN_BRACES.findall(own))
        row = "".join(
            part if isinstance(part, str) else values.add(part.name, part.translate(self))
            for part in parts
        )
        return _IN_BRACES.sub(lambda name: values.get(name[1], name[0]), self.words(row))


def _with_names_as_written(parts: Sequence[Part]) -> Iterator[Part]:
    """In `"{" ~ card.type ~ "}"` the value names an icon, and so is not translated."""
    is_in_name = False
    for part in parts:
        if isinstance(part, Insert):
            yield part.source if is_in_name and part.where else part
        else:
            is_in_name = bool(_IN_A_NAME.search("{" * is_in_name + part))
            yield part
