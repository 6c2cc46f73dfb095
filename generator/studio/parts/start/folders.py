"""Finds earlier projects, and a place for a new one. It only reads."""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path
from typing import Any

from generator.loading.project import PROJECT_FILE, WINDOWS_DEVICES
from generator.problems import Refusal, quoted

_MOST_FOLDERS = 500
_LONGEST_NAME = 80


def folder_json(folder: Path) -> dict[str, Any]:
    """A folder, and the folders in it. A project has the time when it was `edited`."""
    inside = [
        {"name": one.name, "path": str(one), "edited": _edited(one)}
        for one in sorted(folder.iterdir(), key=lambda one: one.name.casefold())
        if _is_folder(one) and not _is_hidden(one)
    ]
    inside.sort(key=lambda one: one["edited"] is None)
    return {
        "path": str(folder),
        "parent": str(folder.parent) if folder.parent != folder else None,
        "is_project": _edited(folder) is not None,
        "folders": inside[:_MOST_FOLDERS],
    }


def existing_folder(typed: str) -> Path:
    path = Path(typed.strip().strip('"'))  # Windows copies a path with quotes
    if not (path.is_absolute() and _is_folder(path)):
        raise Refusal(f"There is no folder {quoted(typed)}. Give its whole path.")
    return Path(os.path.normpath(path))


def file_name_for(title: str) -> str:
    """The title, without what Windows bars from the name of a file."""
    name = " ".join(re.sub(r'[\x00-\x1f\\/:*?"<>|]', " ", title).split())
    name = name[:_LONGEST_NAME].strip(". ")
    if not name or WINDOWS_DEVICES.fullmatch(name):
        raise Refusal("Choose another name." if title.strip() else "Give it a name.")
    return name


def new_folder(parent: str, title: str) -> Path:
    """A folder that does not exist yet, named for the title."""
    home, name = existing_folder(parent), file_name_for(title)
    if not os.access(home, os.W_OK):
        raise Refusal(f"You cannot save in {home}. Choose another folder.")
    folder, number = home / name, 1
    while os.path.lexists(folder):
        number += 1
        folder = home / f"{name} {number}"
    return folder


def _is_folder(path: Path) -> bool:
    with suppress(OSError):  # it may be closed to this user
        return path.is_dir()
    return False


def _is_hidden(path: Path) -> bool:
    """Windows hides folders that nobody may open, such as "My Music" in Documents."""
    attributes = getattr(path.lstat(), "st_file_attributes", 0)
    return path.name.startswith(".") or bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN)


def _edited(folder: Path) -> float | None:
    with suppress(OSError):
        return (folder / PROJECT_FILE).stat().st_mtime
    return None
