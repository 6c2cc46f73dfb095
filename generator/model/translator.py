"""The words that a game prints, in one of its languages."""

import re

from generator.model.phrase_catalogue import bundled
from generator.model.values import Fields, as_text
from generator.problems import Location

_IN_BRACES = re.compile(r"\{[^{}:]*\}")
_NAME_IN_BRACES = re.compile(r"\{(\w+)\}")


def has_words(text: str) -> bool:
    """Whether a text needs translating. Numbers, signs, icons and keywords do not."""
    return any(map(str.isalpha, _IN_BRACES.sub("", text)))


class Translated(str):
    """Text that is ready to print. A template that is given it asks for no translation of it."""

    __slots__ = ()


class Translator:
    """Gives the words to print. This one leaves them as they were written.

    A game's fields always hold the source values. Only code that prints words asks a translator.
    """

    translates = False
    """False where the game's words print as written, so that nothing need be traced."""

    def __init__(self, language: str = "") -> None:
        self.language = language

    def words(self, source: str, where: Location) -> str:
        """The designer's words, which were written `where`, as they print."""
        return source

    def preview(self, source: str) -> str:
        """What `words` would give, for text that is only measured: nothing is noted or reported."""
        return source

    def field(self, fields: Fields, name: str, where: Location) -> str:
        """A field as it prints: from the field beside it, such as `text_de`, or else by `words`."""
        return as_text(fields[name])

    def markdown(self, name: str, where: Location) -> str:
        """The file to read for one of the project's Markdown files, such as rulebook.de.md."""
        return name

    def with_source_keywords(self, text: str) -> str:
        """Translated rich text, with each keyword by its source name: {Gift 2} is {Poison 2}."""
        return text

    def written_at(self, text: str) -> Location | None:
        """Where a translation that holds this text was written, among those given so far."""
        return None

    def own(self, phrase: str, /, **values: object) -> str:
        """One of cardmill's own English phrases as it prints, with its `{names}` filled in."""
        return fill_in(bundled(phrase, self.language) or phrase, values)


def fill_in(phrase: str, values: dict[str, object]) -> str:
    return _NAME_IN_BRACES.sub(lambda name: str(values.get(name[1], name[0])), phrase)
