"""What the server is working on: the open project, if any, and who is to hear of changes."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from generator.api.projects import check_decks_and_rules
from generator.editing import Editor
from generator.loading.project import project_file, read_project
from generator.model import Project
from generator.press.faces.session import RenderSession
from generator.problems import ProjectError, Refusal
from generator.studio.live.following import Follower, Settled
from generator.studio.live.state import EMPTY, LivePreview

T = TypeVar("T")

_SECONDS_FOR_NEWS = 5


@dataclass
class _OpenProject:
    """A project that is being followed, and all that ends when it is closed."""

    file: Path
    live: LivePreview
    follower: Follower
    editor: Editor
    closing: ExitStack
    kept: dict[object, Any] = field(default_factory=dict)

    @property
    def id(self) -> str:
        """Stands for its path in a request's header, which takes only ASCII."""
        return sha256(os.fsencode(self.file)).hexdigest()[:16]


class Studio:
    """The thread-safe centre of the server. New projects are made in `home`.

    The preview is a studio that is not `editable`. `settled` hears of each finished check.
    """

    def __init__(
        self,
        home: Path,
        *,
        editable: bool = True,
        settled: Settled = lambda problems, notes: None,
    ) -> None:
        self.home, self.editable = home, editable
        self.writing = threading.RLock()
        self.quitting = threading.Event()
        self._settled = settled
        self._opened: _OpenProject | None = None
        self._keeping = threading.RLock()
        self._listeners: set[Callable[[], object]] = set()

    def open(
        self,
        path: Path,
        game_ids: Sequence[str] = (),
        players: int | None = None,
        *,
        low_ink: bool = False,
        language: str | None = None,
    ) -> None:
        """Switches to the project at this folder or file. Every tab follows."""
        file = project_file(path).absolute()
        if not file.is_file():
            raise ProjectError(read_project(file).problems)
        with self.writing, ExitStack() as closing:
            session = RenderSession(file.parent, low_ink=low_ink)
            live = LivePreview(
                file,
                game_ids,
                players,
                session,
                check_decks_and_rules,
                editing=self.editable,
                language=language,
            )
            closing.callback(live.close)
            live.published = self._announce
            follower = Follower(live, file.parent, self._settled)
            closing.callback(follower.stop)
            editor = Editor(file, follower.written)
            self._replace(_OpenProject(file, live, follower, editor, closing.pop_all()))
        self._announce()

    def close(self) -> None:
        """Lets a write that is under way finish, and then clears up."""
        with self.writing:
            self._replace(None)

    def _replace(self, opened: _OpenProject | None) -> None:
        earlier, self._opened = self._opened, opened
        if earlier:
            earlier.closing.close()

    @property
    def has_project(self) -> bool:
        return self._opened is not None

    @property
    def _project(self) -> _OpenProject:
        if (opened := self._opened) is None:
            raise Refusal("No project is open. Start one first.")
        return opened

    @property
    def file(self) -> Path:
        return self._project.file

    @property
    def folder(self) -> Path:
        return self.file.parent

    @property
    def live(self) -> LivePreview:
        return self._project.live

    @property
    def editor(self) -> Editor:
        """Makes every change to the project's files, and tells the page of it."""
        return self._project.editor

    def expect(self, project_id: str | None) -> None:
        """Refuses a tab that shows another project. Its edit could fit this one's files too."""
        if project_id and self._opened and project_id != self._opened.id:
            raise Refusal("Another project has been opened since. Reload this page to see it.")

    def read(self) -> Project:
        """The project as its files are now, with any errors in its `problems`."""
        return read_project(self.file)

    def changed(self, paths: Iterable[Path]) -> None:
        """Says that these files were written, sooner than the watcher would."""
        self._project.follower.written({(self.folder / path).resolve() for path in paths})

    def show_in(self, asker: object, language: str | None) -> None:
        """Draws the cards in the language that a tab asks for. None takes its wish back."""
        if self.live.wish_for(asker, language):
            self.changed(())

    def per_project(self, make: Callable[[Path], T]) -> T:
        """`make(folder)`, made once. Its `close`, if it has one, is called with the project's."""
        with self._keeping:
            opened = self._project
            if make not in opened.kept:
                opened.kept[make] = made = make(opened.file.parent)
                if close := getattr(made, "close", None):
                    opened.closing.callback(close)
            kept: T = opened.kept[make]
            return kept

    def state(self) -> dict[str, Any]:
        """All that the page is told."""
        if (opened := self._opened) is None:
            return {**EMPTY, "busy": False, "editable": self.editable, "project": None}
        folder = opened.file.parent
        about = {"name": folder.name}
        if self.editable:
            about |= {"id": opened.id, "folder": str(folder), "file": opened.file.name}
        return {**opened.live.state, "editable": self.editable, "project": about}

    @contextmanager
    def listening(self, listener: Callable[[], object]) -> Iterator[None]:
        """Calls the listener, from any thread, whenever the state changes."""
        self._listeners.add(listener)
        try:
            yield
        finally:
            self._listeners.discard(listener)

    def wait_for_revision_after(self, revision: int) -> None:
        """Returns once the state has taken in a later save, or if nothing is heard for a while."""
        heard = threading.Event()
        with self.listening(heard.set):
            while self.state()["revision"] <= revision and heard.wait(_SECONDS_FOR_NEWS):
                heard.clear()

    @property
    def is_watched(self) -> bool:
        """Whether any tab is open."""
        return bool(self._listeners)

    def _announce(self) -> None:
        for listener in list(self._listeners):
            listener()
