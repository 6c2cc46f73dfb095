"""The words of one board, in the language that it is to print in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import cast

from generator.model.translator import Translator
from generator.model.twins import twins_of
from generator.model.values import BLANK, Fields, Value, as_text
from generator.problems import Location


@dataclass(frozen=True)
class BoardWording:
    """Asks a translator for a board's texts, each whole, before any is joined to another.

    With no `location` they are only measured, and a missing translation is no error. With one they
    will print, and `texts` has the line of each that has a line of its own.
    """

    translator: Translator = field(default_factory=Translator)
    location: Location | None = None
    texts: Mapping[str, Location] = field(default_factory=dict)

    def words(self, source: str) -> str:
        if source == BLANK:
            return BLANK
        if self.location:
            return self.translator.words(source, self.texts.get(source, self.location))
        return self.translator.preview(source)

    def value(self, fields: Fields, name: str) -> str:
        """A field as it prints. One that is not there is blank."""
        return as_text(self._value(fields.get(name, BLANK)))

    def label(self, field_name: str) -> str:
        """A field's name, as it prints before its value."""
        return self.words(field_name.replace("_", " "))

    def _value(self, value: Value) -> Value:
        if isinstance(value, tuple):
            return tuple(map(self._value, value))
        if isinstance(value, Mapping):
            return {self.words(name): self._value(item) for name, item in value.items()}
        is_words = isinstance(value, str) or twins_of(value)  # a number may have a twin in words
        return self.words(cast(str, value)) if is_words else value


AS_WRITTEN = BoardWording()
