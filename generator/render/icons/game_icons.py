"""The icons of game-icons.net, and the credit that their licence asks for.

Nothing is read until it is asked for, and the names are read without the drawings.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from generator.model.phrases import OwnPhrase, own_list

_ARCHIVE = Path(__file__).with_name("game-icons.zip")
"""Made by scripts/pack_game_icons.py. Its two members have a line for each icon, in one order."""


@cache
def authors_by_name() -> dict[str, list[str]]:
    """Each icon's author. Where two drew an icon of one name, both are given."""
    rows = (line.split("\t") for line in _lines("index.tsv"))
    return {name: authors for name, *authors in rows}


def drawing(name: str, colour: str = "") -> str:
    """An icon as SVG. With no `colour`, it takes that of its text."""
    path = f'<path fill="{colour or "currentColor"}" d="{_paths()[name]}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">{path}</svg>'


def icon_credit(names: Iterable[str]) -> str:
    """The credit for these icons, which is empty if there are none."""
    authors = sorted({one for name in names for one in authors_by_name()[name]}, key=str.lower)
    if not authors:
        return ""
    # What the licence asks for stands in braces, so no translation can leave it out.
    return OwnPhrase(
        "Icons made by {authors}, from {site}. Licence: {licence}",
        authors=own_list(authors),
        site="game-icons.net",
        licence="CC BY 3.0, creativecommons.org/licenses/by/3.0",
    )


@cache
def _paths() -> dict[str, str]:
    return dict(zip(authors_by_name(), _lines("paths.txt"), strict=True))


def _lines(member: str) -> list[str]:
    import zipfile

    with zipfile.ZipFile(_ARCHIVE) as archive:
        return archive.read(member).decode().split("\n")
