"""Writes a set of files so that a failure or an interruption leaves the earlier ones whole."""

import os
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Self

from generator.files.project_folder import shown
from generator.problems import Location, ProjectError


class Output:
    """Use it in a `with` block. Drafts replace their files only when the block ends well."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._drafts: dict[Path, Path] = {}
        self._stale: list[Path] = []
        self._made: list[Path] = []

    def draft(self, path: Path) -> Path:
        """Where to write what will become `path`."""
        self._refuse_links(path)
        self._made += [folder for folder in reversed(path.parents) if not folder.exists()]
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            raise ProjectError.at(Location(shown(path)), "a folder is in the way. Move it.")
        draft = path.with_name(f".{os.getpid()}-{len(self._drafts)}.draft")
        draft.unlink(missing_ok=True)
        return self._drafts.setdefault(path, draft)

    def remove(self, path: Path) -> None:
        """Removes a file of an earlier run, unless this run writes it."""
        self._refuse_links(path)
        self._stale.append(path)

    def _refuse_links(self, path: Path) -> None:
        """Someone else's project could hold an output folder that links to anywhere."""
        for folder in path.parents:
            if folder != self._root and folder.is_relative_to(self._root) and folder.is_symlink():
                raise ProjectError.at(
                    Location(shown(folder)),
                    "this link leads outside the output folder. Remove it, or choose another "
                    "folder with --out.",
                )

    def __enter__(self) -> Self:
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
            for draft in self._drafts.values():
                draft.unlink(missing_ok=True)
            for folder in reversed(self._made):
                with suppress(OSError):  # it stays if it has files
                    folder.rmdir()
        if isinstance(error, OSError):
            path = Path(error.filename2 or error.filename or self._root)
            if path.suffix == ".draft":
                path = path.parent
            raise ProjectError.at(
                Location(shown(path)),
                f"cannot write here: {error.strerror or error}. Close any program that has it "
                "open, or choose another folder with --out.",
            ) from error

    def _finish(self) -> None:
        for path, draft in self._drafts.items():
            draft.replace(path)
        for path in self._stale:
            if path not in self._drafts and not path.is_dir():
                path.unlink(missing_ok=True)
