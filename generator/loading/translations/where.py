"""The Where column: each game's note in square brackets, among any that a person has added."""

import re
from pathlib import PureWindowsPath

from generator.model import Game
from generator.model.values import as_text
from generator.problems import Location, shorten

OWN_WORDS = "cardmill's own words"
MODEL_MADE = ", model-made"
OPTIONAL = ", only on a virtual tabletop"
UNUSED = "no longer used, was "

_NOTE = re.compile(r"\[([^\[\]:]+): ([^\[\]]*)\]")

_PLACEHOLDER = re.compile(r"\{\w+\.\w+\}")
"""A name like {piece.colour}, which would say nothing to a translator."""


class TextPlaces:
    """Says where a game's texts print, in terms that do not change when lines move."""

    def __init__(self, game: Game) -> None:
        whole = {as_text(value): f"setting > {name}" for name, value in game.settings.items()}
        whole |= {text: f"keyword > {name} > reminder" for name, text in game.keywords.items()}
        self._whole = whole | dict.fromkeys(game.keywords, "a keyword")
        self._whole[game.title] = "the game > title"
        self._fields = {
            (card.location.subject, item): name
            for component in game.components
            for card in component.cards
            for name, value in reversed([*card.fields.items()])
            for item in (value if isinstance(value, tuple) else (value,))
            if isinstance(item, str)
        }

    def of(self, text: str, location: Location, field: str = "") -> str:
        field = field or self._fields.get((location.subject, text), "")
        if not field and text in self._whole:
            return self._whole[text]
        names = location.subject[1:] or (PureWindowsPath(location.file).name,)
        if not field and text == re.sub("[-_]", " ", names[0]):
            field = "its name"
        shown = (name for name in (*names, field) if name and not _PLACEHOLDER.fullmatch(name))
        return " > ".join(shorten(name, 40) for name in shown)


def notes_in(where: str) -> dict[str, str]:
    """The notes in a cell, by game."""
    return dict(_NOTE.findall(where))


def is_the_designers(where: str, game_id: str | None = None) -> bool:
    """Whether a row is noted for a designer's own text: in this game, or in any."""
    notes = (note for game, note in notes_in(where).items() if game_id in (None, game))
    return any(not note.startswith((OWN_WORDS, UNUSED)) for note in notes)


def as_note(text: str) -> str:
    return text.replace("[", "(").replace("]", ")")


def with_note(where: str, game_id: str, text: str) -> str:
    """The cell with this as the game's note, or with none if it is blank."""
    new = f"[{game_id}: {as_note(text)}]" if text else ""
    for found in _NOTE.finditer(where):
        if found[1] == game_id:
            return f"{where[: found.start()]}{new}{where[found.end() :]}".strip()
    return f"{where} {new}".strip()
