"""Notices when a project's files are saved."""

import os
import threading
from collections.abc import Generator, Iterator
from pathlib import Path

from watchfiles import Change, DefaultFilter, watch

_QUIET_MILLISECONDS = 15
"""An editor saves in several steps. They are taken together once nothing has come for this long."""
_NEVER_READ = (".pdf", ".draft", ".tmp", ".log")


class _ProjectFiles(DefaultFilter):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder

    def __call__(self, change: Change, path: str) -> bool:
        inside = Path(os.path.relpath(path, self._folder))
        hidden = any(part.startswith((".", "~$")) for part in inside.parts)
        # A deck may be read from its own CSV export.
        built = inside.parts[:1] == ("output",) and inside.suffix != ".csv"
        ignored = hidden or built or inside.suffix in _NEVER_READ
        return not ignored and super().__call__(change, str(inside))


def saves(folder: Path, stop: threading.Event | None = None) -> Generator[set[Path]]:
    """Each set of files that changed. The first may be empty, and comes once the watch is on."""
    root = folder.resolve()
    try:
        yield from _saves(root, stop, polling=None)
    except OSError:  # the system has no watches left, as in a folder with very many others in it
        yield from _saves(root, stop, polling=True)


def _saves(root: Path, stop: threading.Event | None, polling: bool | None) -> Iterator[set[Path]]:
    begun = False
    for changes in watch(
        root,
        watch_filter=_ProjectFiles(root),
        step=_QUIET_MILLISECONDS,
        debounce=400,
        rust_timeout=50,
        yield_on_timeout=True,
        stop_event=stop,
        force_polling=polling,
        ignore_permission_denied=True,
    ):
        if changes or not begun:
            begun = True
            yield {file for path in _paths_in(changes) for file in _with_contents(path)}


def _paths_in(changes: set[tuple[Change, str]]) -> set[Path]:
    """Windows calls a folder modified whenever a file in it is saved. That file is all the news."""
    saved_in = {Path(path).parent for _, path in changes if Path(path).is_file()}
    return {
        Path(path)
        for change, path in changes
        if not (change == Change.modified and Path(path) in saved_in)
    }


def _with_contents(path: Path) -> Iterator[Path]:
    """The path and any files under it. The system names only a folder that is moved in."""
    yield path
    for folder, _, names in os.walk(path):
        yield from (Path(folder, name) for name in names)
