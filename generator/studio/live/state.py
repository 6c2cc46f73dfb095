"""The faces that the page shows, kept up to date with as little work as possible."""

import io
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator.loading.project import read_project
from generator.loading.translations import in_language
from generator.model import CardDesign, Game, Project
from generator.press.faces.session import RenderSession
from generator.problems import Location, Problem, Problems, UsageError
from generator.render import Face
from generator.studio.live.close_up import CloseUp
from generator.studio.live.excerpts import LongList
from generator.studio.live.game_drawing import CardAddress, GameDrawing
from generator.studio.live.page_json import game_json, problem_json, words_on
from generator.studio.wording import reworded

if TYPE_CHECKING:
    from PIL.Image import Image

GameCheck = Callable[[Project, Game, int | None, Problems], object]

DRAWING = threading.RLock()
"""Held by whoever draws, since pdfium must never be called from two threads at once."""

EMPTY: dict[str, Any] = {
    "version": 0,
    "revision": 0,
    "busy": True,
    "stale": False,
    "games": [],
    "problems": [],
}

_CARD_LISTS = (".yaml", ".yml", ".csv", ".tsv", ".txt", ".xlsx", ".xlsm")
_PIXELS_A_MILLIMETRE = 7
_LONGEST_SIDE = 1800
_FEW_CARDS = 12
"""So many are drawn together without delaying any of them much."""
_STEP_SECONDS = 0.15
_DEMAND_SECONDS = 0.15
_OPENING_SECONDS = 1
"""With no tab open yet, one is likely on its way, and gets this long to itself."""


class LivePreview:
    """The thread-safe state of the page. A game with errors keeps its last good cards.

    While `editing`, that is only so if its cards cannot be read or drawn at all. A deck on its way
    to passing its checks must still show each edit.
    """

    def __init__(
        self,
        file: Path,
        game_ids: Sequence[str],
        players: int | None,
        session: RenderSession,
        check: GameCheck,
        *,
        editing: bool = False,
        language: str | None = None,
    ) -> None:
        self._file, self._game_ids, self._players = file, game_ids, players
        self._session, self._check, self._editing = session, check, editing
        self._languages: dict[object, str | None] = {None: language}
        self._drawn_in = language
        self.state = EMPTY
        self.problems = Problems()
        self.published: Callable[[], object] = lambda: None
        self._revision = 0
        self._long_list: LongList | None = None
        self._latest: dict[str, GameDrawing] = {}
        self._good: dict[str, GameDrawing] = {}
        self._shown: dict[str, GameDrawing] = {}
        self._reading_problems: dict[str, Problems] = {}
        self._warnings: list[Problem] = []
        self._faces: dict[str, Face] = {}
        self._pictures: dict[str, bytes] = {}
        self._words: dict[str, str] = {}
        self._wanted: dict[object, Sequence[CardAddress]] = {}
        self._has_new_wants = False
        self._last_asked = 0.0

    def refresh(self, changed: Collection[Path] = ()) -> Problems:
        """Brings everything up to date with these saved files."""
        for _ in self.steps(changed):
            pass
        return self.problems

    def steps(self, changed: Collection[Path]) -> Iterator[None]:
        """Does as `refresh`, what was edited or is in view first. It may be left after any step."""
        with DRAWING:
            self._session.renderer.forget({p for p in changed if self._is_drawn_with(p)})
            has_shown_edit = self._show_edited_card(changed)
        if has_shown_edit:
            yield
        self._revision += 1
        with DRAWING:
            if not self._read():
                return
        if sum(len(one.waiting) for one in self._latest.values()) > _FEW_CARDS:
            yield from self._draw_by_turns()
        with DRAWING:
            for drawing in self._latest.values():
                drawing.finish()
            self._publish_games(busy=False)
            self._keep_only_shown_faces()

    def want(self, asker: object, addresses: Sequence[CardAddress]) -> None:
        """Notes the cards that one tab has in view."""
        others = {key: own for key, own in self._wanted.items() if key is not asker}
        self._wanted = {asker: addresses, **others} if addresses else others
        self._has_new_wants = True

    def wish_for(self, asker: object, language: str | None) -> bool:
        """Notes one tab's language. The latest wish holds. True if the cards must be drawn anew."""
        before = self._language
        others = {key: own for key, own in self._languages.items() if key is not asker}
        self._languages = {**others, asker: language} if language else others
        return self._language != before

    @property
    def _language(self) -> str | None:
        return next(reversed(self._languages.values()))

    @property
    def is_in_demand(self) -> bool:
        """Whether pictures are being fetched. Work that nobody is waiting for would slow them."""
        return not self._has_new_wants and time.monotonic() < self._last_asked + _DEMAND_SECONDS

    @property
    def notes(self) -> list[str]:
        """What was skipped or assumed in reading the spreadsheets of the games shown."""
        return list(dict.fromkeys(note for one in self._shown.values() for note in one.game.notes))

    def fail(self, error: Exception) -> None:
        """Says on the page that drawing broke off."""
        text = f"the cards could not be drawn ({error!r}). Save again to retry."
        self._publish(Problems([Problem("error", Location(self._file.name), text)]), stale=True)

    def _is_drawn_with(self, path: Path) -> bool:
        """Whether faces may depend on this file. Card lists are read afresh anyway."""
        included = self._session.renderer.assets.template_paths.values()
        return path.suffix.lower() not in _CARD_LISTS or path in included

    def _show_edited_card(self, changed: Collection[Path]) -> bool:
        """Shows one edited card of a long list ahead of all else. False if that is not the case."""
        if not self._long_list or self.problems.error_count:
            return False
        if not (game := self._long_list.edited_game(changed)):
            return False
        drawing = GameDrawing(game, self._players, self._session, self._shown[game.id])
        drawing.draw(drawing.edited if len(drawing.edited) <= _FEW_CARDS else ())
        self._latest[game.id] = drawing
        self._publish_games(busy=True)
        self._last_asked = time.monotonic()
        return True

    def _read(self) -> bool:
        """Reads and checks the games. If there are none to draw, it says why and gives False."""
        project, self._long_list = read_project(self._file), None
        errors = Problems(one for one in project.problems if one.severity == "error")
        try:
            games = project.select(self._game_ids) if project.games else []
            for game in games:
                game.player_counts(self._players)
        except UsageError as error:
            errors.error(Location(self._file.name), str(error))
            self._publish(errors, stale=bool(self._good))
            return False
        if not games:
            self._publish(Problems(project.problems), stale=bool(self._good))
            return False
        # A typo in the line of a game's id makes it seem deleted, so errors let no game go.
        with_cards = {name for name, shown in self._shown.items() if shown.printables}
        mislaid = with_cards - project.games.keys() if errors.error_count else set()
        staying = {game.id for game in games} | mislaid
        earlier = self._shown
        if (language := self._language) != self._drawn_in:
            self._drawn_in, self._good = language, {}
        self._good = {name: good for name, good in self._good.items() if name in staying}
        # With one mislaid, the file cannot say where they belong, so the order stays as it was.
        self._shown = {name: one for name, one in earlier.items() if mislaid and name in staying}
        self._latest, self._reading_problems = {}, {}
        self._long_list = None if language else LongList.of(project, games)
        for game in games:
            self._reading_problems[game.id] = own = Problems(project.problems_of([game]))
            self._check(project, game, self._players, own)
            worded = in_language(project, game, game.language_called(language), own)
            drawing = GameDrawing(worded, self._players, self._session, earlier.get(game.id))
            self._latest[game.id] = self._shown[game.id] = drawing
        return True

    def _draw_by_turns(self) -> Iterator[None]:
        """Draws the waiting cards in short steps. The page hears only of those that it wants."""
        drawings = list(self._latest.values())
        edited = [card for one in drawings for card in one.edited]
        first = edited[:_FEW_CARDS] if len(edited) <= _FEW_CARDS or not self._wanted else []
        untold, size = set[CardDesign](), 1  # until the pace is known: photographs are slow
        is_first = True
        while waiting := [card for one in drawings for card in islice(one.waiting, size)]:
            self._has_new_wants = False
            addresses = [address for own in self._wanted.values() for address in own]
            wanted = [card for one in drawings for card in one.at(addresses)]
            urgent = [card for card in wanted if any(card in one.waiting for one in drawings)]
            cards = (first if is_first else []) or urgent[: 4 * _FEW_CARDS] or waiting[:size]
            started = time.monotonic()
            with DRAWING:
                for drawing in drawings:
                    if own := [card for card in cards if card in drawing.waiting]:
                        untold.update(drawing.draw(own))
                if not (is_first or urgent):
                    pace = _STEP_SECONDS / max(time.monotonic() - started, 0.001)
                    size = max(1, round(size * min(pace, 2)))
                if is_first or not untold.isdisjoint(wanted):
                    self._publish_games(busy=True)
                    untold.clear()
                    self._last_asked = time.monotonic() + (0 if wanted else _OPENING_SECONDS)
            is_first = False
            yield

    def _publish_games(self, *, busy: bool) -> None:
        problems, stale = Problems(), self._shown.keys() != self._latest.keys()
        for name, drawing in self._latest.items():
            own = Problems(self._reading_problems[name])
            own.extend(one for one in drawing.problems if not busy or one.severity == "error")
            is_usable = self._editing and drawing.game.valid and drawing.printables
            if own.error_count and name in self._good and not is_usable:
                self._shown[name], stale = self._good[name], True
            else:
                self._shown[name] = drawing
            if not busy and (is_usable or not own.error_count):
                self._good[name] = drawing
            problems.extend(own)
        if busy:  # warnings stand until all is checked, or their list would flicker at each save
            problems.extend(self._warnings)
        else:
            drawn = (problem for one in self._latest.values() for problem in one.problems)
            self._warnings = [problem for problem in drawn if problem.severity == "warning"]
        games = [game_json(shown, self._note_face) for shown in self._shown.values()]
        self._publish(problems, stale=stale, busy=busy, games=games)

    def _publish(self, problems: Problems, *, busy: bool = False, **others: object) -> None:
        self.problems = problems
        told = map(reworded, problems) if self._editing else problems
        self.state = {
            **self.state,
            **others,
            "version": self.state["version"] + 1,
            "revision": self._revision,
            "busy": busy,
            "problems": [problem_json(problem) for problem in told],
        }
        self.published()

    def _note_face(self, face: Face) -> str:
        """Makes a face's picture available, and gives the words on it."""
        if face.digest not in self._faces:
            self._faces[face.digest], self._words[face.digest] = face, words_on(face)
        return self._words[face.digest]

    def _keep_only_shown_faces(self) -> None:
        faces = [face for shown in self._shown.values() for face in shown.faces]
        self._session.pages.keep_only(faces)
        self._faces = {face.digest: face for face in faces}
        self._words = {name: self._words[name] for name in self._faces}
        self._pictures = {name: png for name, png in self._pictures.items() if name in self._faces}

    @contextmanager
    def drawing(self) -> Iterator[RenderSession]:
        """The session, for as long as nothing else may draw."""
        self._last_asked = time.monotonic()
        with DRAWING:
            yield self._session
        self._last_asked = time.monotonic()

    def picture(self, digest: str) -> bytes | None:
        """A PNG of the face's real PDF page, with its bleed."""
        if png := self._pictures.get(digest):
            return png
        with self.drawing() as session:
            if not (face := self._faces.get(digest)):
                return None
            longest = (max(face.size) + 2 * face.bleed) * _PIXELS_A_MILLIMETRE
            image = session.pages.thumbnail(face, min(round(longest), _LONGEST_SIDE), face.bleed)
        self._pictures[digest] = png = _png(image)
        return png

    def close_up(self, digest: str, part: CloseUp) -> bytes | None:
        """A PNG of just that part of the page. It is not kept."""
        with self.drawing() as session:
            if not (face := self._faces.get(digest)):
                return None
            image = session.pages.pixels(face, part.area, (part.width, part.height))
        return _png(image)

    def close(self) -> None:
        """Closes the session too."""
        with DRAWING:
            self._faces = {}
            self._session.close()


def _png(image: "Image") -> bytes:
    output = io.BytesIO()
    image.save(output, "PNG", compress_level=1)
    return output.getvalue()
