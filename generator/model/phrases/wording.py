"""Phrases that wait to be translated, and the designer's names that stand in them."""

from collections.abc import Sequence
from typing import Self

from generator.model.game import Component, Game
from generator.model.translator import Translator, fill_in


class OwnPhrase(str):
    """One of our phrases in English, which remembers its parts so that it can be `said` later.

    Code that lays out sheets thus needs no language. A value may be a phrase or a `PieceName`.
    """

    phrase: str
    values: dict[str, object]

    def __new__(cls, phrase: str, /, **values: object) -> Self:
        self = super().__new__(cls, fill_in(phrase, values))
        self.phrase, self.values = phrase, values
        return self


class PieceName(str):
    """The id of a piece or a deck, which prints as its name in a translation."""

    piece: Component

    @classmethod
    def of(cls, piece: Component) -> Self:
        name = cls(piece.id)
        name.piece = piece
        return name


def said(text: object, translator: Translator) -> str:
    """A phrase or a piece's name in the translator's language. Other text stays as it is."""
    if isinstance(text, OwnPhrase):
        values = {name: said(value, translator) for name, value in text.values.items()}
        return translator.own(text.phrase, **values)
    if isinstance(text, PieceName):
        name = printed_name(text.piece, translator)
        if translator.translates or name != in_words(text):
            return name
    return str(text)


def in_words(an_id: str) -> str:
    """An id as a reader sees it, which is also its source in a translation file."""
    return an_id.replace("-", " ").replace("_", " ")


def printed_name(component: Component, translator: Translator) -> str:
    """What a deck or a piece is called. A lid, a pointer or a washer is called after its piece."""
    name = translator.words(in_words(component.part_of or component.id), component.location)
    if not component.part_of:
        return name
    if component.shape == "lid":
        return translator.own("{name} lid", name=name)
    return translator.own(
        "{name} pointer" if component.shape == "pointer" else "{name} washer", name=name
    )


def printed_title(game: Game) -> str:
    return game.translator.words(game.title, game.location)


def own_list(words: Sequence[str]) -> str:
    """Words that need no translating, as a list with "and" before the last."""
    if len(words) < 2:
        return words[0] if words else ""
    return OwnPhrase("{others} and {last}", others=", ".join(words[:-1]), last=words[-1])
