"""Keeps trainings in the user's cache folder, as JSON. Whatever goes wrong there is only a miss."""

import json
import os
import sys
from collections.abc import Mapping, Set
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from generator.limits import MEGABYTE
from generator.playtesting.learning.bot import Training
from generator.playtesting.play.setup import Setup
from generator.problems import Location

LARGEST_FILE = 4 * MEGABYTE
LARGEST_FOLDER = 100 * MEGABYTE
_SUFFIX = ".training"
_PACKAGE = Path(__file__).parents[2]


class TrainingCache:
    """The trainings of one setup. A file is named by a digest of all that could shape it.

    Nothing is kept for a Python rules file, which may read files that no digest covers.
    """

    def __init__(self, setup: Setup) -> None:
        root = os.environ.get("CARDMILL_CACHE") or user_cache_path("cardmill", appauthor=False)
        self._folder = Path(root, "trainings")
        self._is_used = not setup.engine.is_python_file
        rules = setup.engine.source or setup.engine.name
        inputs = (rules, setup.game, setup.aligned_with, setup.players, setup.seed)
        self._key = _digest(repr((_code_digest(), _content(inputs))).encode())

    def get(self, name: str) -> Training | None:
        """The training, if it is there just as it was stored."""
        if not self._is_used:
            return None
        path = self._path(name)
        try:
            with path.open("rb") as file:
                checksum, _, data = file.read(LARGEST_FILE).partition(b"\n")
            if checksum != _checksum(path, data):
                return None
            training = Training.from_data(json.loads(data))
        except (OSError, ValueError, RecursionError):
            return None
        with suppress(OSError):
            os.utime(path)  # the longest unused are the first to go
        return training

    def put(self, name: str, training: Training) -> None:
        """Needs no lock or draft, since a torn file fails its checksum."""
        path, data = self._path(name), json.dumps(training._asdict()).encode()
        content = _checksum(path, data) + b"\n" + data
        if self._is_used and len(content) <= LARGEST_FILE:
            with suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                self._trim()

    def _path(self, name: str) -> Path:
        return self._folder / f"{self._key}-{name}{_SUFFIX}"

    def _trim(self) -> None:
        stats = {path: path.stat() for path in self._folder.glob(f"*{_SUFFIX}")}
        size = 0
        for path in sorted(stats, key=lambda path: -stats[path].st_mtime_ns):
            size += stats[path].st_size
            if size > LARGEST_FOLDER:
                path.unlink()


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def _checksum(path: Path, data: bytes) -> bytes:
    return _digest(path.name.encode() + data).encode()


@cache
def _code_digest() -> str:
    """Of cardmill's own code and what runs it. A version number would miss an edit."""
    sources = sorted(path for kind in ("py", "peg") for path in _PACKAGE.rglob(f"*.{kind}"))
    versions = f"{sys.version} {version('numpy')}".encode()
    return _digest(b"\0".join([versions, *(path.read_bytes() for path in sources)]))


def _content(value: object) -> object:
    """All that a part of the model says, without where it is written."""
    if isinstance(value, Location):
        return None
    if is_dataclass(value):
        said = (field.name for field in fields(value) if field.repr)  # the rest are for printing
        return [(name, _content(getattr(value, name))) for name in said]
    if isinstance(value, Mapping):
        return {repr(_content(key)): _content(item) for key, item in value.items()}
    if isinstance(value, Set):
        return sorted(repr(_content(item)) for item in value)
    if isinstance(value, tuple | list):
        return [_content(item) for item in value]
    return type(value).__name__, str(value)
