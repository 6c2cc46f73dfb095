"""Fills templates and prepares faces: the first two stages of the pipeline."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from generator.files.project_folder import Folder
from generator.model import FileName
from generator.model.translator import Translator
from generator.problems import Problem
from generator.render.face_problems import FaceError, FaceProblem
from generator.render.faces import FaceRequest
from generator.render.graphics.cut_shape import Trim
from generator.render.maker import FaceMaker
from generator.render.preflight.checks import Prepared
from generator.render.preflight.rim import LEAST_BLEED
from generator.render.prepare.assets import AssetCache
from generator.render.template.context import GameContext, PlayerCounts, measures_of
from generator.render.template.filling import Filled, Templates
from generator.render.template.languages import templates_for
from generator.render.template.sandbox.field_cache import WHOLE_CARD, FieldCache
from generator.render.text.typefaces.fonts import FontBook
from generator.render.typst_converter import Converter

PRINT_DPI = 300


@dataclass
class _GameCache:
    """What holds until the cards are read again."""

    by_fields: dict[tuple[object, ...], FieldCache[Prepared]] = field(
        default_factory=lambda: defaultdict(FieldCache)
    )
    broken: dict[FileName, FaceProblem] = field(default_factory=dict)
    translating: dict[Translator, FaceMaker] = field(default_factory=dict)


class FaceRenderer:
    """Fills and prepares the faces of any game of one project."""

    def __init__(
        self,
        folder: Path,
        stage: Path,
        *,
        bleed: float = 0,
        low_ink: bool = False,
        picture_dpi: float = PRINT_DPI,
    ) -> None:
        self.low_ink = low_ink
        self.asked_bleed = bleed
        self.bleed = max(bleed, LEAST_BLEED)
        project = Folder(folder)
        templates = Templates(project)
        assets = AssetCache(project, stage, picture_dpi, FontBook(project), templates)
        self._maker = FaceMaker(templates, assets, self.bleed, low_ink=low_ink)
        self._game_cache = _GameCache()

    def _maker_for(self, context: GameContext) -> FaceMaker:
        """Each translation has its own, so that no cache can serve another language's words."""
        translator, makers = context.game.translator, self._game_cache.translating
        if not translator.translates:
            return self._maker
        if translator not in makers:
            templates = templates_for(self.assets.folder, translator)
            assets = self.assets.renewed((), templates)
            makers[translator] = FaceMaker(templates, assets, self.bleed, low_ink=self.low_ink)
        return makers[translator]

    @property
    def assets(self) -> AssetCache:
        return self._maker.assets

    def converter(self) -> Converter:
        """A converter for the pictures and fonts as they are now."""
        return Converter(self.assets.stage, self.assets.fonts.folders)

    def forget(self, changed: Collection[Path]) -> None:
        """Makes ready to draw again, after these templates, pictures or fonts were saved.

        Whatever the renderer holds that can go stale is dropped here, and nowhere else.
        """
        self._game_cache = _GameCache()
        if changed:
            templates = Templates(self.assets.folder)
            assets = self.assets.renewed(changed, templates)
            self._maker = FaceMaker(templates, assets, self.bleed, low_ink=self.low_ink)

    @property
    def problems(self) -> list[Problem]:
        """The problems of fonts, art and templates as files, whichever card uses them."""
        makers = self._maker, *self._game_cache.translating.values()
        files = (each for one in makers for each in (*one.assets.problems, *one.templates.problems))
        return [*self.assets.fonts.problems, *files]

    def recall(self, context: GameContext, request: FaceRequest) -> Prepared | None:
        """What came of an earlier card, if the template read nothing in which this one differs."""
        if request.card:
            fields = context.cards[request.card]
            for only_for in (None, request.only_for):
                if known := self._cache(context, request, only_for).find(fields):
                    return known
        broken = self._game_cache.broken.get(request.template)
        return Prepared(None, (broken,)) if broken else None

    def fill(self, context: GameContext, request: FaceRequest) -> Filled | FaceProblem:
        """The template's text for this card, or the error that stopped it."""
        templates, names = self._maker_for(context).templates, self.names_for(context, request)
        try:
            if not (request.component and request.card):
                return templates.fill(request.template, names)
            subject = context.game, request.component, request.card
            is_front = not request.is_back
            return templates.fill_card(request.template, names, subject, is_front=is_front)
        except FaceError as error:
            return templates.blame()(self._noted(error, request))

    def prepare(
        self, context: GameContext, request: FaceRequest, filled: Filled | FaceProblem
    ) -> Prepared:
        """Makes a face of the text, and keeps it for `recall`."""
        if isinstance(filled, FaceProblem):
            return Prepared(None, (filled,))
        text, found, usage = filled
        maker = self._maker_for(context)
        try:
            prepared = maker.make(text, request, context.language)
        except FaceError as error:
            prepared = Prepared(None, (self._noted(error, request),))
        blame = maker.templates.blame()
        problems = map(blame, (*found, *prepared.problems))
        prepared = prepared._replace(problems=tuple(dict.fromkeys(problems)), blame=blame)
        if request.card and prepared.face:
            cache = self._cache(context, request, request.only_for if usage.only_for else None)
            # Equal values may be translated differently, by fields such as text_de.
            read = [WHOLE_CARD] if usage.fields and maker is not self._maker else usage.fields
            cache.keep(context.cards[request.card], read, prepared)
        return prepared

    def _cache(
        self, context: GameContext, request: FaceRequest, only_for: tuple[int, ...] | None
    ) -> FieldCache[Prepared]:
        key = context, request.component, request.template, request.trim, only_for
        return self._game_cache.by_fields[key]

    def _noted(self, error: FaceError, request: FaceRequest) -> FaceProblem:
        if error.lasting:
            self._game_cache.broken[request.template] = error.problem
        return error.problem

    def names_for(self, context: GameContext, request: FaceRequest) -> dict[str, Any]:
        """All that the template of this face is given."""
        component, card, _, trim, only_for, extra, _ = request
        if component:
            extra = context.traced(extra, "", component.location)
        names = {
            **context.names,
            "width": _plainly(trim.size.width),
            "height": _plainly(trim.size.height),
            "bleed": _plainly(self.bleed),
            "safe_box": _safe_box(trim),
            "cut_path": partial(_cut_path, trim),
            "only_for": PlayerCounts(only_for),
            **extra,
        }
        if component and card:
            names["card"] = names["piece"] = context.cards[card]
            names["position"] = context.positions[card]
            names["deck"] = deck = context.components[component.id]
            if "wedges" in deck:
                names["wedges"] = deck["wedges"]
        return names


@lru_cache(maxsize=64)
def _safe_box(trim: Trim) -> Mapping[str, float]:
    return measures_of(trim.safe_box())


def _cut_path(trim: Trim, inset: float = 0) -> str:
    """For a template to draw a border that follows the cut."""
    return trim.path(-float(inset))


def _plainly(millimetres: float) -> float:
    return int(millimetres) if millimetres == int(millimetres) else millimetres
