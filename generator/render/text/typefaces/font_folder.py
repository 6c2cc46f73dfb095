"""Checks the files in a project's fonts/ folder."""

from collections.abc import Sequence
from pathlib import Path

from generator import limits
from generator.files.project_folder import Folder, shown
from generator.problems import Location, Problems

_FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")


def unread_in(folder: Path, read: Sequence[Path]) -> list[Path]:
    """Font files that gave no font. A web font beside the same font as a TTF is not missed."""
    stems = {path.stem for path in read}
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in _FONT_SUFFIXES and path.name[0] != "." and path.stem not in stems
    ]


def is_safe(fonts: Path, folder: Folder, problems: Problems) -> bool:
    """False if a file is too large or a link leads out. The converter would read them all."""
    for path in (fonts, *fonts.rglob("*")):
        if path.is_symlink() and not (path.exists() and path.resolve().is_relative_to(folder.root)):
            problems.error(
                Location(shown(path)),
                "this link leads outside the project. Copy the font into the fonts/ folder.",
            )
            return False
        if path.is_file() and path.stat().st_size > limits.BINARY_FILE_BYTES:
            most = limits.BINARY_FILE_BYTES // limits.MEGABYTE
            problems.error(
                Location(shown(path)), f"this is larger than the limit of {most} MB. Remove it."
            )
            return False
    return True
