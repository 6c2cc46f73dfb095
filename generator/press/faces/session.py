"""The renderer and its converted pages, set up for one project and cleared away after."""

from collections.abc import Container
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from generator.files.temporary_folder import TemporaryFolder
from generator.model import CardDesign, Game
from generator.press.faces.printables import Printable, draw_printables
from generator.press.options import PrintOptions
from generator.problems import Problems
from generator.progress import Progress, unwatched
from generator.render import PRINT_DPI, FacePipeline, FaceRenderer, GameContext


class RenderSession:
    """A pipeline, with the temporary folder that it needs. Use it in a `with` block."""

    def __init__(
        self,
        folder: Path,
        *,
        bleed: float = 0,
        low_ink: bool = False,
        picture_dpi: float = PRINT_DPI,
        progress: Progress = unwatched,
        dry: bool = False,
    ) -> None:
        self._stage = TemporaryFolder()
        try:
            self.renderer = FaceRenderer(
                folder, self._stage.path, bleed=bleed, low_ink=low_ink, picture_dpi=picture_dpi
            )
        except BaseException:
            self._stage.remove()
            raise
        self.pipeline = FacePipeline(self.renderer, dry=dry)
        self.pages = self.pipeline.pages
        self.progress = progress

    def context(self, game: Game, players: int | None) -> GameContext:
        return GameContext(game, players, low_ink=self.renderer.low_ink)

    def draw(
        self,
        game: Game,
        players: int | None,
        problems: Problems,
        only: Container[CardDesign] | None = None,
    ) -> list[Printable]:
        """All that the game prints, or `only` these cards: drawn, checked and converted."""
        folder = self.renderer.assets.folder
        with self.pipeline.job(self.context(game, players), problems, self.progress) as draw:
            return draw_printables(draw, folder, game, players, problems, self.progress, only)

    def close(self) -> None:
        self.pages.keep_only(())
        self._stage.remove()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.close()
        if explained := self._stage.explained(error):
            raise explained from error


class RenderSessions(ExitStack):
    """A build's sessions. Games that are drawn with the same options share one, and its caches."""

    def __init__(self, folder: Path, progress: Progress) -> None:
        super().__init__()
        self._folder = folder
        self._progress = progress
        self._sessions: dict[tuple[float, bool], RenderSession] = {}

    def for_options(self, options: PrintOptions) -> RenderSession:
        key = (options.bleed, options.low_ink)
        if key not in self._sessions:
            session = RenderSession(
                self._folder, bleed=options.bleed, low_ink=options.low_ink, progress=self._progress
            )
            self._sessions[key] = self.enter_context(session)
        return self._sessions[key]
