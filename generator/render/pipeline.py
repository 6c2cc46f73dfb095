"""The way from a template and a card to a checked page: fill, prepare, convert, preflight."""

from collections.abc import Iterator
from contextlib import contextmanager

from generator.problems import Problems
from generator.progress import Progress, unwatched
from generator.render.face_problems import ProblemLog
from generator.render.faces import DrawFace, Face, FaceRequest
from generator.render.finished.faces import PictureFaces
from generator.render.pdf.pages import FacePages
from generator.render.preflight.checks import Preflight, Prepared
from generator.render.renderer import FaceRenderer
from generator.render.template.context import GameContext


class FacePipeline:
    """The four stages for one project. Each remembers its work, so a later job repeats none.

    One that is `dry` stops after the second, which is enough to learn what words would print.
    """

    def __init__(self, renderer: FaceRenderer, *, dry: bool = False) -> None:
        self.renderer = renderer
        self._dry = dry
        self.pages = FacePages(renderer.converter)
        self._pictures = PictureFaces(renderer)
        self._preflight = Preflight(self.pages, renderer.asked_bleed, low_ink=renderer.low_ink)

    @contextmanager
    def job(
        self, context: GameContext, problems: Problems, progress: Progress = unwatched
    ) -> Iterator[DrawFace]:
        """Gives a function that draws one face. Leaving the block converts and checks them all."""
        renderer, log = self.renderer, ProblemLog()
        drawn: list[tuple[FaceRequest, Prepared]] = []

        def draw(request: FaceRequest) -> Face | None:
            if request.is_picture:
                prepared = Prepared(self._pictures.draw(request))
            elif known := renderer.recall(context, request):
                prepared = known
            else:
                filled = renderer.fill(context, request)
                prepared = renderer.prepare(context, request, filled)
            log.add(request.subject, request.template.name, prepared.problems)
            drawn.append((request, prepared))
            return prepared.face

        yield draw
        problems.extend([*self._pictures.take_problems(), *renderer.problems, *log.problems()])
        if self._dry:
            return
        self.pages.convert([one.face for _, one in drawn if one.face], problems, progress)
        problems.extend(self._preflight.check(drawn))
