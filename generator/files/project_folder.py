"""Finds and reads a project's files, and never any outside it."""

import codecs
import os
import re
import stat
import unicodedata
from contextlib import suppress
from pathlib import Path

from generator import limits
from generator.problems import Refusal, nearest, quoted

_ABSOLUTE_OR_URL = re.compile(r"/|[A-Za-z][A-Za-z0-9+.-]*:")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Signs that a file which is not UTF-8 is not Windows-1252 either, and would print as nonsense.
_NOT_WESTERN = re.compile(
    rb"\A\xef\xbb\xbf|[\xc2-\xc5][\x80-\x84\x86-\x90\xa1-\xba]|\xe2\x80"  # partly UTF-8
    rb"|[\xc0-\xd6\xd8-\xf6\xf8-\xff][\xa8\xb8\xc0-\xff]{3}|[\xa8\xb8][\xc0-\xff]"  # Cyrillic
    rb"|[a-z][\xa3\xa5\xb3\xb9\xbe\xbf][a-z\xe0-\xff]|\xa3[a-z\xe0-\xff]{2}"  # Central European
    rb"|[a-z][\x83\x88\x8a\x8c\x8e\x9f]"  # old Mac
)
_FENCED = re.compile(r"(\s*)```\w*(\n.*\n)```\s*", re.DOTALL)


class Missing(Refusal):
    """No such file."""


def bundled_folder() -> Path:
    """The project of the bundled games: inside the package once installed, else the checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "_bundled" if (package / "_bundled").is_dir() else package.parent


def shown(path: Path) -> str:
    """A path as the user would type it from here."""
    absolute, here = path.absolute(), Path.cwd()
    return str(absolute.relative_to(here) if absolute.is_relative_to(here) else absolute)


class Folder:
    """A project's folder, with the bundled templates behind it."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def find(self, name: str, under: str = "") -> Path:
        """The real path of a file that the project names, relative to `under`."""
        written = name.strip().replace("\\", "/")
        if _ABSOLUTE_OR_URL.match(written):
            raise Refusal(
                f"{quoted(name)} is outside the project. Copy the file into the project's "
                "folder, and give its path from there.",
                value=name,
            )
        relative = os.path.normpath(Path(under, written))
        roots = [self.root]
        if Path(relative).parts[:1] == ("templates",):
            roots.append(bundled_folder())
        for root in roots:
            if path := _file_inside(root, relative, name):
                return path
        wanted = Path(relative).as_posix()
        raise Missing(f"there is no file {quoted(wanted)}. {_hint(roots, relative)}", value=wanted)

    def names_in(self, folder: str, suffix: str) -> list[str]:
        """The names, less their suffix, of the project's and the bundled files in a folder."""
        roots = (self.root, bundled_folder())
        return sorted({path.stem for root in roots for path in (root / folder).glob(f"*{suffix}")})


def _file_inside(root: Path, relative: str, name: str) -> Path | None:
    # macOS stores accents decomposed; editors type them composed.
    for spelling in (relative, *(unicodedata.normalize(form, relative) for form in ("NFC", "NFD"))):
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
    except OSError as error:
        raise Refusal(f"cannot read {path.name}: {error.strerror}. Check the path.") from error


def read_text(path: Path) -> str:
    """Text as editors and spreadsheets save it, with plain line ends."""
    text = _decode(read_bytes(path, limits.TEXT_FILE_BYTES), path.name)
    if "\0" in text:
        raise Refusal(f"{path.name} is not a text file. Save it as UTF-8 text.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def without_fence(text: str) -> str:
    """Text that was copied from a chat or a web page often comes between lines of backticks."""
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced else text


def _decode(data: bytes, name: str) -> str:
    encodings = [encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)]
    if b"\0" in data[:2]:
        encodings.append("utf-16-be" if data[0] == 0 else "utf-16-le")
    for encoding in (*encodings, "utf-8"):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    if not _NOT_WESTERN.search(data):
        with suppress(UnicodeDecodeError):
            return data.decode("cp1252")
    line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
    raise Refusal(
        f"{name} has letters in an unknown encoding, first on line {line}. Save it as UTF-8 "
        '(in Excel, "CSV UTF-8").'
    )
