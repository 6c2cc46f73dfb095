"""The bundled catalogue of cardmill's own phrases, with their model-made translations.

It is the TOML files in `phrases/`. A file's name says where its phrases print, and the first
part of each heading says which games can print that phrase.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from generator.model.language_codes import base_language

LANGUAGES = ("de", "fr", "es")
"""Those in which the catalogue is complete, besides its English."""


class CatalogueEntry(NamedTuple):
    """Where a phrase prints, what a game needs to have for that, and its translations."""

    place: str
    needs: str
    translations: dict[str, str]


@cache
def catalogue() -> dict[str, CatalogueEntry]:
    """Every phrase, by its English."""
    import tomllib

    return {
        phrase: CatalogueEntry(path.stem, needs, translations)
        for path in sorted(Path(__file__).with_name("phrases").glob("*.toml"))
        for needs, phrases in tomllib.loads(path.read_text(encoding="utf-8")).items()
        for phrase, translations in phrases.items()
    }


def bundled(phrase: str, language: str) -> str | None:
    """Our translation of a phrase, if we have one. A region, as in de-AT, is left aside."""
    code = base_language(language)
    entry = catalogue().get(phrase) if code in LANGUAGES else None
    return entry.translations.get(code) if entry else None
