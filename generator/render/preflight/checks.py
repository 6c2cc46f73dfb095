"""Runs the checks of converted faces.

Geometry has cleared most of each face while its tree was at hand. Pixels settle the rest, here.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from generator.problems import Location, Problem
from generator.render.face_problems import Blame, FaceProblem, ProblemLog, unblamed
from generator.render.faces import Face, FaceRequest
from generator.render.graphics.cut_shape import Trim
from generator.render.pdf.pages import FacePages
from generator.render.preflight import bleed
from generator.render.preflight.legibility.findings import (
    Legibility,
    TextCandidate,
    first_causes,
    in_low_ink,
)
from generator.render.preflight.rim import Rim

_MOST_VERDICTS_KEPT = 20_000


class Prepared(NamedTuple):
    """A face, unless one of its `problems` is an error, and what is left to check in it."""

    face: Face | None
    problems: tuple[FaceProblem, ...] = ()
    legibility: Legibility = Legibility()
    rim: Rim | None = None
    """What it draws near the cut, if that may leave the bleed bare."""
    blame: Blame = unblamed


_Drawn = Sequence[tuple[FaceRequest, Prepared]]


class Preflight:
    """Checks faces, and keeps its verdicts for the preview, which draws them at every save."""

    def __init__(self, pages: FacePages, asked_bleed: float, *, low_ink: bool) -> None:
        self._pages = pages
        self._asked_bleed = asked_bleed
        self._low_ink = low_ink
        self._bare_rims: dict[tuple[Rim, Trim], bool] = {}
        self._verdicts: dict[TextCandidate, FaceProblem | None] = {}

    def check(self, drawn: _Drawn) -> list[Problem]:
        if len(self._verdicts) + len(self._bare_rims) > _MOST_VERDICTS_KEPT:
            self._verdicts, self._bare_rims = {}, {}
        return [*self._bare_bleed(drawn), *self._unreadable_text(drawn)]

    def _bare_bleed(self, drawn: _Drawn) -> Iterator[Problem]:
        """One problem for each template, which names the first few cards."""
        by_template: dict[Location, dict[Face, Rim]] = {}
        for _, (face, _, _, rim, _) in drawn:
            if face and rim and face in self._pages:
                by_template.setdefault(face.template, {}).setdefault(face, rim)
        for rims in by_template.values():
            bare = (face for face, rim in rims.items() if self._is_bare(face, rim))
            if named := list(islice(bare, bleed.MOST_NAMED + 1)):
                yield bleed.bare_bleed(named, rims[named[0]], self._asked_bleed)

    def _is_bare(self, face: Face, rim: Rim) -> bool:
        if (rim, face.trim) not in self._bare_rims:
            needed = self._asked_bleed or face.bleed
            image = self._pages.thumbnail(face, bleed.pixels_needed(face, needed), face.bleed)
            self._bare_rims[rim, face.trim] = bleed.stops_short(image, face, needed)
        return self._bare_rims[rim, face.trim]

    def _unreadable_text(self, drawn: _Drawn) -> Iterator[Problem]:
        candidates = (
            candidate for _, prepared in drawn for candidate in prepared.legibility.candidates
        )
        if new := dict.fromkeys(
            candidate for candidate in candidates if candidate not in self._verdicts
        ):
            from generator.render.preflight.legibility.pixels import settle

            self._verdicts |= new | settle(new, self._pages.converter())
        log = ProblemLog()
        for request, prepared in drawn:
            found, own = prepared.legibility
            found += first_causes({one: problem for one in own if (problem := self._verdicts[one])})
            if self._low_ink:
                found = tuple(map(in_low_ink, found))
            log.add(request.subject, request.template.name, tuple(map(prepared.blame, found)))
        return log.problems(card_by_card=False)
