"""languages/CODE.sources.json: the source that each twin was made from.

A row of a translation file holds its own source. A field like `text_de` and a file like
rulebook.de.md do not, so `translate` and `build` record it. Only so can a change be noticed.
"""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from generator import limits
from generator.files.project_folder import Folder, read_bytes, shown
from generator.loading.translations.cells import key_of
from generator.loading.translations.table import FOLDER
from generator.problems import Location, Problems, Refusal

FORMAT = 1
_ABOUT = "Written by cardmill translate, to notice when a source changes. Keep it with the project."

FieldSources = dict[str, dict[str, list[str]]]
"""By a twin's name and then its text, the sources that it translates."""


class MarkdownSource(NamedTuple):
    """The digests of a translated file, of its source's paragraphs, and of its own."""

    translation: str
    source: list[str]
    paragraphs: list[str]


@dataclass
class SourceRecord:
    """`fields` is by game, and `files` by the name of the translated file."""

    path: Path
    data: bytes | None = None
    fields: dict[str, FieldSources] = field(default_factory=dict)
    files: dict[str, MarkdownSource] = field(default_factory=dict)
    sound: bool = True

    def as_bytes(self) -> bytes | None:
        fields = {game: twins for game, twins in self.fields.items() if twins}
        if not (fields or self.files or self.data):
            return None
        files = {
            name: {
                "translation": one.translation,
                "source": " ".join(one.source),
                "paragraphs": " ".join(one.paragraphs),
            }
            for name, one in self.files.items()
        }
        record = {"about": _ABOUT, "fields": fields, "files": files, "format": FORMAT}
        return (json.dumps(record, ensure_ascii=False, indent=1, sort_keys=True) + "\n").encode()


def digest(text: str) -> str:
    """It is the same however the lines are broken."""
    return hashlib.sha256(" ".join(key_of(text).split()).encode()).hexdigest()[:10]


def read_record(folder: Folder, language: str, problems: Problems) -> SourceRecord:
    name = f"{FOLDER}/{language}.sources.json"
    record = SourceRecord(folder.root / name)
    try:
        record.path = folder.place_for(name)
        if record.path.exists():
            record.data = read_bytes(record.path, 2 * limits.TEXT_FILE_BYTES)
            _fill(record, json.loads(record.data))
        return record
    except Refusal as refusal:
        text = str(refusal)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        text = (
            "this record of sources is damaged. Go back to an earlier copy. Or delete it, check "
            f'that your translations are up to date, and run "cardmill translate {language}".'
        )
    problems.error(Location(shown(record.path)), text)
    return SourceRecord(record.path, sound=False)


def _fill(record: SourceRecord, saved: Any) -> None:
    if saved["format"] != FORMAT:
        raise Refusal(f"this cardmill reads format {FORMAT} of this record. Upgrade cardmill.")
    for game, twins in saved["fields"].items():
        record.fields[game] = {
            name: {text: list(map(key_of, sources)) for text, sources in texts.items()}
            for name, texts in twins.items()
        }
    for name, one in saved["files"].items():
        source, paragraphs = one["source"].split(), one.get("paragraphs", "").split()
        record.files[name] = MarkdownSource(one["translation"], source, paragraphs)
