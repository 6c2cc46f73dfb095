"""An export's folder: safe file names, a manifest, and no stale files."""

import json
import os
import unicodedata
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from generator.files.atomic_output import Output
from generator.files.disk import checksum_of, stays_inside
from generator.files.project_folder import read_bytes, shown
from generator.problems import Location, Problems, ProjectError, Refusal

MANIFEST = "manifest.json"
SELECTION = "selection"
"""The key of a manifest that says which cards were picked. A full export has none."""

_SIGNATURE = {"format": 1, "written_by": "cardmill"}
_LONGEST_SLUG = 40
_BYTES_IN_A_STEM = 230
"""File systems allow 255 in a name."""


def slug(text: str) -> str:
    """Letters and digits of any script, joined by hyphens. It may be empty."""
    plain = unicodedata.normalize("NFKC", text[:1000]).lower()
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()
    return "-".join(words)[:_LONGEST_SLUG].strip("-")


def folder_for_selection(usual: Path) -> Path:
    """An export replaces the last one, so a selection goes beside a full one and not over it."""
    with suppress(Refusal, ValueError, TypeError, RecursionError):
        if SELECTION not in json.loads(read_bytes(usual / MANIFEST)):
            return usual.with_name(f"{usual.name}-{SELECTION}")
    return usual


class ExportFolder:
    """The manifest lists each file with its checksum, which is how a later export knows its own.

    Any other file that is in the way goes into `problems`, and so does one that was edited.
    """

    def __init__(self, path: Path, output: Output, problems: Problems) -> None:
        self.path = path
        self._output = output
        self._problems = problems
        self._earlier = _earlier_files(path)
        self._checksums = {_folded(name): crc for name, crc in self._earlier.items()}
        self._taken = {MANIFEST}
        self.files: dict[str, str] = {}

    def write(self, name: str, data: bytes) -> str:
        """Returns the name that the file got, which differs if this one is taken or too long."""
        name = self._free(PurePosixPath(name))
        self._save(name, data)
        return name

    def _free(self, wanted: PurePosixPath) -> str:
        stem = wanted.stem.encode()[:_BYTES_IN_A_STEM].decode(errors="ignore")
        name, number = str(wanted.with_stem(stem)), 1
        while _folded(name) in self._taken:
            number += 1
            name = str(wanted.with_stem(f"{stem}~{number}"))
        self._taken.add(_folded(name))
        return name

    def _save(self, name: str, data: bytes) -> None:
        path, checksum = self.path / name, f"{zlib.crc32(data):08x}"
        earlier = self._checksums.get(_folded(name))
        occupied = os.path.lexists(path) and not path.is_dir()  # a folder is refused by the draft
        if occupied and checksum_of(path) not in (checksum, earlier or checksum):
            why = "was edited after its export" if earlier else "is not from an export"
            self._problems.error(
                Location(shown(path)),
                f"this file {why}, so cardmill will not write over it. Move it, or choose "
                "another folder with --out.",
            )
        self._output.draft(path).write_bytes(data)
        self.files[name] = checksum

    def finish(self, about: Mapping[str, object]) -> None:
        manifest = {**_SIGNATURE, **about, "files": self.files}
        self._save(MANIFEST, (json.dumps(manifest, indent=2, ensure_ascii=False) + "\n").encode())
        written = {_folded(name): self.path / name for name in self.files}
        for name, checksum in self._earlier.items():
            path = self.path / name
            if name in self.files or checksum_of(path) != checksum:
                continue
            # Where capitals make no difference, "Fruit.csv" is the new "fruit.csv".
            twin = written.get(_folded(name))
            rewritten = twin and twin.exists() and twin.samefile(path)
            if not rewritten and path.resolve() == self.path.resolve() / name:
                self._output.remove(path)


def _earlier_files(folder: Path) -> dict[str, str | None]:
    """A manifest may have come with someone else's project, so its names are not trusted."""
    with suppress(Refusal, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        manifest = json.loads(read_bytes(folder / MANIFEST))
        if manifest["written_by"] == _SIGNATURE["written_by"]:
            if manifest["format"] != _SIGNATURE["format"]:
                raise ProjectError.at(
                    Location(shown(folder / MANIFEST)),
                    "a later cardmill wrote this export, so this one will not write over it. "
                    "Upgrade cardmill, or choose another folder with --out.",
                )
            files = {
                name: str(crc) for name, crc in manifest["files"].items() if stays_inside(name)
            }
            return {**files, MANIFEST: checksum_of(folder / MANIFEST)}
    return {}


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
