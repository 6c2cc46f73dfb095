"""Finds and reads a project's files, and never any outside it."""

import os
import re
import stat
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from generator import limits
from generator.files.decoding import SAVE_AS_UTF_8, decode
from generator.problems import Location, Problems, Refusal, nearest, quoted

_ABSOLUTE_OR_URL = re.compile(r"/|[A-Za-z][A-Za-z0-9+.-]*:")
_FENCED = re.compile(r"(\s*)```\w*(\n.*\n)```\s*", re.DOTALL)


class Missing(Refusal):
    """A file that the project names does not exist."""


@cache
def bundled_folder() -> Path:
    """The project of the bundled games: inside the package once installed, else the checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "_bundled" if (package / "_bundled").is_dir() else package.parent


def shown(path: Path) -> str:
    """A path as the user would type it from here."""
    absolute, here = path.absolute(), Path.cwd()
    return str(absolute.relative_to(here) if absolute.is_relative_to(here) else absolute)


class Folder:
    """A project's folder, with the bundled templates behind it.

    `drafts` has, for each file that is about to be replaced or made, where its new content is.
    """

    def __init__(self, root: Path, drafts: Mapping[Path, Path] | None = None) -> None:
        self.root = root.resolve()
        self.drafts = drafts or {}

    def find(self, name: str, under: str = "") -> Path:
        """The real path of a file that the project names, relative to `under`."""
        relative = _relative(name, under)
        if self.drafts and (place := self.place_for(relative)) in self.drafts:
            return place
        roots = [self.root]
        if Path(relative).parts[:1] == ("templates",):
            roots.append(bundled_folder())
        for root in roots:
            if path := _file_inside(root, relative, name):
                return path
        wanted = Path(relative).as_posix()
        raise Missing(f"there is no file {quoted(wanted)}. {_hint(roots, relative)}", value=wanted)

    def place_for(self, name: str) -> Path:
        """The real path that a file of this name has, or would have, in the project itself."""
        relative = _relative(name)
        if path := _file_inside(self.root, relative, name):
            return path
        try:
            return (self.root / relative).resolve()
        except (OSError, ValueError, RuntimeError) as error:
            raise Refusal(f"{quoted(name)} cannot be a file's name. Choose another.") from error

    def names_in(self, folder: str, suffix: str) -> list[str]:
        """The names, less their suffix, of the project's and the bundled files in a folder."""
        roots = (self.root, bundled_folder())
        return sorted({path.stem for root in roots for path in (root / folder).glob(f"*{suffix}")})


def _relative(name: str, under: str = "") -> str:
    written = name.strip().replace("\\", "/")
    if _ABSOLUTE_OR_URL.match(written):
        raise Refusal(
            f"{quoted(name)} is outside the project. Copy the file into the project's "
            "folder, and give its path from there.",
            value=name,
        )
    return os.path.normpath(Path(under, written))


def _file_inside(root: Path, relative: str, name: str) -> Path | None:
    # macOS stores accents decomposed; editors type them composed.
    spellings = (relative, *(unicodedata.normalize(form, relative) for form in ("NFC", "NFD")))
    for spelling in dict.fromkeys(spellings):
        try:
            path = (root / spelling).resolve()
            if not path.is_relative_to(root):
                raise Refusal(
                    f"{quoted(name)} leads outside the project. Copy the file into the "
                    "project's folder, and give its path from there.",
                    value=name,
                )
            if path.is_file():
                return path
        except (OSError, ValueError, RuntimeError):  # too long, a null byte, a symlink loop
            return None
    return None


def _hint(roots: list[Path], relative: str) -> str:
    wanted = Path(relative)
    names: list[str] = []
    for root in roots:
        try:
            folder = (root / wanted.parent).resolve()
            if folder.is_relative_to(root):
                names += sorted(path.name for path in folder.iterdir() if path.is_file())
        except (OSError, ValueError, RuntimeError):
            continue
    # Stems are compared, or every ".svg" would look like every other.
    names.sort(key=lambda name: Path(name).suffix == wanted.suffix)
    by_stem = {Path(name).stem: name for name in names}
    match = nearest(wanted.stem, by_stem)
    return f'Did you mean "{by_stem[match]}"?' if match else "Add it, or correct the name."


def read_bytes(path: Path, most: int = limits.BINARY_FILE_BYTES) -> bytes:
    """A file's bytes. Raises Refusal if it cannot be read, or has more than `most`."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # a pipe or a device might never end
            raise Refusal(f"{path.name} is not an ordinary file. Name a file.")
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > most:
                raise Refusal(
                    f"{path.name} is larger than the limit of {most // limits.MEGABYTE} MB. "
                    "Split it, or make it smaller."
                )
            return file.read()
    except PermissionError as error:  # Windows says this of a file that Excel holds, too
        raise Refusal(
            f"cannot read {path.name}: it is open in another program, such as Excel, or you have "
            "no permission to read it. Close it, and try again."
        ) from error
    except OSError as error:
        raise Refusal(f"cannot read {path.name}: {error.strerror}. Check the path.") from error


def read_text(path: Path, problems: Problems | None = None) -> str:
    """A file's text, with plain line ends. `problems` is warned if its encoding is a guess."""
    text, _, ambiguous = decode(read_bytes(path, limits.TEXT_FILE_BYTES), path.name)
    if ambiguous and problems is not None:
        advice = f"To be sure of every letter, {SAVE_AS_UTF_8}."
        problems.warn(Location(shown(path), ambiguous.line), f"{ambiguous} {advice}")
    return text


def without_fence(text: str) -> str:
    """Text that was copied from a chat or a web page often comes between lines of backticks."""
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced else text
