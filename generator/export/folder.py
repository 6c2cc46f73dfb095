"""An export's folder: safe file names, a manifest, and no stale files."""

import json
import re
import unicodedata
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from generator.loading.files import read_bytes, shown
from generator.press.output import Output
from generator.problems import Location, ProjectError, Refusal

MANIFEST = "manifest.json"
FORMAT = 1

_LONGEST_SLUG = 40


def slug(text: str) -> str:
    """Letters and digits of any script, joined by hyphens. It may be empty."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower())
    return "-".join(words)[:_LONGEST_SLUG].strip("-")


class ExportFolder:
    """The manifest lists each file with its checksum, which is how a later export knows its own."""

    def __init__(self, path: Path, output: Output) -> None:
        self.path = path
        self._output = output
        self._earlier = _earlier_files(path)
        self.files: dict[str, str] = {}

    def write(self, name: str, data: bytes) -> str:
        path = self.path / name
        if name not in self._earlier and path.is_file() and _checksum_of(path) != _checksum(data):
            raise ProjectError.at(
                Location(shown(path)),
                "cardmill did not write this file, and needs its name. Move it.",
            )
        self._output.draft(path).write_bytes(data)
        self.files[name] = _checksum(data)
        return name

    def finish(self, about: Mapping[str, object]) -> None:
        manifest = {"format": FORMAT, **about, "files": self.files}
        text = json.dumps(manifest, indent=2, ensure_ascii=False) + "\n"
        self.write(MANIFEST, text.encode())
        for name, checksum in self._earlier.items():
            path = self.path / name
            inside = path.resolve().is_relative_to(self.path.resolve())
            if name not in self.files and inside and _checksum_of(path) == checksum:
                self._output.remove(path)


def _earlier_files(folder: Path) -> dict[str, Any]:
    with suppress(Refusal, ValueError, KeyError, TypeError, RecursionError):
        files = json.loads(read_bytes(folder / MANIFEST))["files"]
        if isinstance(files, dict):
            return {name: crc for name, crc in files.items() if "\0" not in name} | {MANIFEST: ""}
    return {}


def _checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def _checksum_of(path: Path) -> str | None:
    with suppress(Refusal, OSError):
        return _checksum(read_bytes(path)) if path.is_file() else None
    return None
