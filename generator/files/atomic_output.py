"""How every command writes files: all together or not at all, and never over someone's work."""

import errno
import filecmp
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import Self

from generator.files.disk import checksum_of, is_full, link_above, stays_inside
from generator.files.journal import (
    Journal,
    RenameRefused,
    abandoned_journals,
    journals_in,
    start_journal,
)
from generator.files.locks import try_lock
from generator.files.ownership import Checksums, Owners
from generator.files.project_folder import shown
from generator.files.seals import seal
from generator.problems import Location, Problems, ProjectError

_TURN = ".cardmill-output.lock"
_LONGEST_WAIT_SECONDS = 60
_LONGEST_WINDOWS_FOLDER = 247
_MOVE_IT = "Move or rename it, or choose another folder with --out."


class Output:
    """A set of files that replace their earlier selves when a `with` block ends well.

    Only a file that cardmill wrote, and that is unchanged, is replaced or removed. Any other is
    an error that ends with `advice`, and then nothing is written. A failure, a full disk or a kill
    leaves all the old files or all the new ones. Entering the block recovers the folder, so look
    at the earlier files inside it.
    """

    def __init__(self, root: Path, advice: str = _MOVE_IT) -> None:
        self._root = root
        self._advice = advice
        self._journal: Journal | None = None
        self._drafts: dict[Path, Path] = {}
        self._to_seal: set[Path] = set()
        self._records: list[Callable[[], Checksums]] = []
        self._stale: list[Path] = []
        self._made: list[Path] = []

    def consult(self, read_record: Callable[[], Checksums]) -> None:
        """Names a record of earlier files. It is read last, since another run may yet change it."""
        self._records.append(read_record)

    def sealed_draft(self, path: Path) -> Path:
        """A `draft` for a file that no record lists. It gets a seal, so later runs know it."""
        self._to_seal.add(path)
        return self.draft(path)

    def draft(self, path: Path) -> Path:
        """Where to write what will become `path`."""
        if path in self._drafts:
            return self._drafts[path]
        self._refuse_outside(path)
        journal = self._started()
        for folder in reversed(path.relative_to(self._root).parents[:-1]):
            if not (self._root / folder).is_dir():
                journal.add_folder(self._root / folder)
                (self._root / folder).mkdir(exist_ok=True)
        if path.is_dir():
            raise ProjectError.at(Location(shown(path)), "a folder is in the way. Move it.")
        self._drafts[path] = journal.add_file(path).draft
        return self._drafts[path]

    def remove(self, path: Path) -> None:
        """Removes a file of an earlier run, unless this run writes it, and folders left empty."""
        self._refuse_outside(path)
        self._stale.append(path)

    def keep_copy(self, path: Path, label: str) -> Path:
        """Lets this run replace a file that is not its own, by saving it as NAME-LABEL too."""
        copy, number = path.with_stem(f"{path.stem}-{label}"), 1
        while os.path.lexists(copy):
            number += 1
            copy = path.with_stem(f"{path.stem}-{label}-{number}")
        draft = self.draft(copy)
        draft.write_bytes(path.read_bytes())
        self.consult(lambda: {path: checksum_of(draft)})
        return copy

    def rehearse(self, path: Path) -> None:
        """Raises if `path` could not be written, and writes nothing. Call it before long work."""
        with self:
            self.draft(path).write_bytes(b"\n")
            self._refuse_others_files()
            self._drafts.clear()
            self._abandon()

    def _refuse_outside(self, path: Path) -> None:
        """Raises if the path leaves the output folder, as a link in a shared project might."""
        if not stays_inside(str(path.relative_to(self._root))):
            raise ProjectError.at(Location(shown(path)), "this is outside the output folder.")
        if link := link_above(path, self._root):
            raise ProjectError.at(
                Location(shown(link)),
                "this link leads outside the output folder. Remove it, or choose another "
                "folder with --out.",
            )

    def _started(self) -> Journal:
        if self._journal is None:
            self._made = [path for path in (self._root, *self._root.parents) if not path.exists()]
            self._root.mkdir(parents=True, exist_ok=True)
            self._journal = start_journal(self._root)
        return self._journal

    def __enter__(self) -> Self:
        recover(self._root)
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        try:
            if error is None:
                self._finish()
        except OSError as failure:
            error = failure
        finally:
            self._abandon()
        if isinstance(error, OSError):
            raise _explained(error, self._root) from error

    def _finish(self) -> None:
        for path in self._to_seal:
            seal(self._drafts[path], path.suffix.lower())
        self._stale = [
            path
            for path in dict.fromkeys(self._stale)
            if path not in self._drafts and os.path.lexists(path) and not path.is_dir()
        ]
        for path in self._stale:
            self._started().add_file(path)
        if self._journal is None:
            return
        with _sole_use(self._root):
            _settle_abandoned(self._root)  # another run may have been killed since this began
            self._refuse_others_files()
            journal, self._journal = self._journal, None
            try:
                journal.swap(set(self._drafts))
            finally:
                journal.settle()

    def _refuse_others_files(self) -> None:
        owners = Owners({path: crc for read in self._records for path, crc in read().items()})
        problems = Problems()
        for path in (*self._drafts, *self._stale):
            if not os.path.lexists(path) or (ownership := owners.of(path)) == "ours":
                continue
            draft = self._drafts.get(path)
            if draft and not path.is_symlink() and filecmp.cmp(path, draft, shallow=False):
                continue  # nothing is lost
            why = "was edited after cardmill wrote it" if ownership == "edited" else "may be yours"
            fate = "written over" if draft else "removed"
            text = f"this file {why}, so it will not be {fate}. {self._advice}"
            problems.error(Location(shown(path)), text)
        problems.raise_errors()

    def _abandon(self) -> None:
        journal, self._journal = self._journal, None
        if journal:
            with suppress(OSError):  # it holds only drafts, which the next run can clear
                journal.settle()
        for folder in self._made:
            with suppress(OSError):  # it stays if it has files
                folder.rmdir()


def recover(root: Path) -> None:
    """Finishes or undoes the work of runs that were killed, and leaves living ones alone."""
    try:
        if journals_in(root) or (root / _TURN).exists():
            with _sole_use(root):
                _settle_abandoned(root)
    except OSError as error:
        raise _explained(error, root) from error


def _settle_abandoned(root: Path) -> None:
    for journal in abandoned_journals(root):
        journal.settle()


@contextmanager
def _sole_use(root: Path) -> Iterator[None]:
    """Holds the folder's lock. Runs draft side by side, but take turns to put files in place."""
    deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
    while not (turn := try_lock(root / _TURN, create=True)):
        if time.monotonic() > deadline:
            raise ProjectError.at(
                Location(shown(root)),
                "another cardmill is writing here. Let it finish, or stop it.",
            )
        time.sleep(0.05)
    try:
        yield
    finally:
        turn.delete()


def _explained(error: OSError, root: Path) -> ProjectError:
    path = Path(error.filename2 or error.filename or root)
    if path.name.startswith(".cardmill-"):
        path = path.parent
    reason = error.strerror or error
    if isinstance(error, RenameRefused):
        text = (
            "this file cannot be replaced, so nothing was written. Close any program that has it "
            "open, and try again."
        )
    elif is_full(error):
        text = (
            f"cannot write here: {reason}. The earlier files are as they were. Free some space, "
            "or choose another folder."
        )
    elif _is_too_long(error):
        text = (
            "cannot write here: the path is too long for this computer. Choose a folder with a "
            "shorter path, or give your game and its decks shorter names."
        )
    elif isinstance(error, FileExistsError | NotADirectoryError):
        text = "cannot write here: a file is in the place of a folder. Choose another folder."
    else:
        text = f"cannot write here: {reason}. Choose another folder."
    return ProjectError.at(Location(shown(path)), text)


def _is_too_long(error: OSError) -> bool:
    """Windows reports a path that is past its limit as one that does not exist."""
    path = Path(error.filename2 or error.filename or "").absolute()
    is_long = len(str(path)) > _LONGEST_WINDOWS_FOLDER
    return error.errno == errno.ENAMETOOLONG or (error.errno == errno.ENOENT and is_long)
