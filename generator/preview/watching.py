"""Notices when a project's files are saved."""

from collections.abc import Iterator
from pathlib import Path
from threading import Event

from watchfiles import Change, DefaultFilter, watch

_QUIET_MILLISECONDS = 15
"""An editor saves in several steps. They are taken together once nothing has come for this long."""
_NEVER_READ = (".pdf", ".draft", ".json", ".html", ".tmp", ".log")


class _ProjectFiles(DefaultFilter):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder

    def __call__(self, change: Change, path: str) -> bool:
        inside = Path(path).relative_to(self._folder)
        hidden = any(part.startswith((".", "~$")) for part in inside.parts)
        built = inside.parts[:1] == ("output",) or inside.suffix in _NEVER_READ
        return not (hidden or built) and super().__call__(change, str(inside))


def saves(folder: Path, stop: Event | None = None) -> Iterator[set[Path]]:
    """Each set of files that changed. The first is empty, and comes once the watch has begun."""
    root, begun = folder.resolve(), False
    for changes in watch(
        root,
        watch_filter=_ProjectFiles(root),
        step=_QUIET_MILLISECONDS,
        debounce=400,
        stop_event=stop,
        rust_timeout=50,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        if changes or not begun:
            begun = True
            yield {Path(path) for _, path in changes}
