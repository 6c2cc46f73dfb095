"""The tools that every printing job needs, set up for one project and cleared away after."""

import tempfile
from pathlib import Path
from typing import Self

from generator.model import Game
from generator.press.faces.printables import Printable, draw_printables, faces_of
from generator.problems import Problems
from generator.progress import Progress, unwatched
from generator.render.faces import PRINT_DPI, FaceRenderer
from generator.render.pdf.pages import FacePages
from generator.render.template.context import GameContext


class RenderSession:
    """Use it in a `with` block."""

    def __init__(
        self,
        folder: Path,
        *,
        bleed: float = 0,
        low_ink: bool = False,
        picture_dpi: float = PRINT_DPI,
        progress: Progress = unwatched,
    ) -> None:
        self._stage = tempfile.TemporaryDirectory(prefix="cardmill-")
        self.renderer = FaceRenderer(
            folder, Path(self._stage.name), bleed=bleed, low_ink=low_ink, picture_dpi=picture_dpi
        )
        self.pages = FacePages(self.renderer)
        self.progress = progress

    def context(self, game: Game, players: int | None) -> GameContext:
        return GameContext(game, players, low_ink=self.renderer.low_ink)

    def draw(self, game: Game, players: int | None, problems: Problems) -> list[Printable]:
        """Every print of the game, drawn, checked and converted."""
        printables = draw_printables(
            self.renderer, self.context(game, players), game, players, self.progress
        )
        problems.extend(self.renderer.take_problems())
        self.pages.convert(faces_of(printables), problems, self.progress)
        return printables

    def close(self) -> None:
        self.pages.keep_only(())
        self._stage.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
