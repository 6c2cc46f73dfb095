"""The Where column: each game's note in square brackets, among any that a person has added."""

import re
from pathlib import PureWindowsPath

from generator.problems import Location, shorten

UNUSED = "no longer used, was "

_NOTE = re.compile(r"\[([^\[\]:]+): ([^\[\]]*)\]")


def place_of(location: Location, field: str = "") -> str:
    """Where some words print, in terms that do not change when lines move."""
    names = location.subject[1:] or (PureWindowsPath(location.file).name,)
    return " > ".join(shorten(name, 40) for name in (*names, field) if name)


def notes_in(where: str) -> dict[str, str]:
    """The notes in a cell, by game."""
    return dict(_NOTE.findall(where))


def as_note(text: str) -> str:
    return text.replace("[", "(").replace("]", ")")


def with_note(where: str, game_id: str, text: str) -> str:
    """The cell with this as the game's note, or with none if it is blank."""
    new = f"[{game_id}: {as_note(text)}]" if text else ""
    for found in _NOTE.finditer(where):
        if found[1] == game_id:
            return f"{where[: found.start()]}{new}{where[found.end() :]}".strip()
    return f"{where} {new}".strip()
