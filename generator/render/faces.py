"""Draws the faces of cards and pieces. Faces that come out the same are prepared once."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from generator.files.project_folder import Folder
from generator.model import Card, Component, FileName, Size
from generator.model.counts import ONE
from generator.problems import Location, Problem
from generator.render.faults import Fatal, Fault, FaultLog
from generator.render.graphics.cut_shape import Trim
from generator.render.graphics.geometry import Box, fit
from generator.render.legibility.findings import Findings
from generator.render.legibility.scenes import SceneCutter
from generator.render.legibility.survey import Survey
from generator.render.prepare.assets import AssetCache
from generator.render.prepare.inputs import Target
from generator.render.prepare.sharing import KeptRuns, NotShared, SharedRuns
from generator.render.prepare.view_box import check_shape, view_of
from generator.render.prepare.walker import SvgPreparer
from generator.render.svg.document import Document, Element
from generator.render.svg.parts import Part, Parts, filled, pieces_of
from generator.render.svg.stamps import STAMP, drop_stamps
from generator.render.svg.viewport import Viewport
from generator.render.template.context import GameContext, PlayerCounts, measures_of
from generator.render.template.field_cache import FieldCache
from generator.render.template.filling import Filled, Templates
from generator.render.template.runs import LOCATION_MARK, SHORTEST_RUN, Split
from generator.render.template.sandbox import Usage
from generator.render.text.fonts import Font, FontBook
from generator.render.text.stand_ins import Passage, with_text

LEAST_BLEED = 3.0
PRINT_DPI = 300


@dataclass(frozen=True, eq=False)
class Face:
    """Finished SVG, `bleed` larger than the trim all round. `pictures` are the files it links.

    `skeleton` has a stand-in for each of the `passages` of plain text, and slots for its `parts`.
    """

    skeleton: bytes
    passages: Sequence[Passage]
    trim: Trim
    bleed: float
    fonts: frozenset[Font]
    pictures: Mapping[str, int]
    covers_bleed: bool
    template: Location
    subject: tuple[str, ...]
    unstamped: str = ""
    """The digest that it would have without its stamps, if it has any."""
    parts: Parts = field(default_factory=dict)

    @property
    def svg(self) -> bytes:
        """As ordinary SVG."""
        return filled(with_text(self.skeleton, self.passages), self.parts)

    @property
    def location(self) -> Location:
        """Its template, and the first card that has it."""
        return replace(self.template, subject=self.subject)

    @property
    def size(self) -> Size:
        return self.trim.size

    @cached_property
    def digest(self) -> str:
        """Changes when the face would look different."""
        fonts = sorted(font.checksum for font in self.fonts)
        digest, lettered = hashlib.sha256(), with_text(self.skeleton, self.passages)
        for piece in (*pieces_of(lettered, self.parts), repr(fonts).encode()):
            digest.update(piece)
        return digest.hexdigest()[:20]

    @property
    def look(self) -> str:
        """Changes when the face is worth printing again."""
        return self.unstamped or self.digest


class FaceRequest(NamedTuple):
    """One face to draw. `extra` adds names for the template. A rulebook's drawing has no card."""

    component: Component | None
    card: Card | None
    template: FileName
    trim: Trim
    only_for: tuple[int, ...] = ()
    extra: Mapping[str, Any] = {}


class _Drawn(NamedTuple):
    """There is no `face` if a fault is an error."""

    face: Face | None
    faults: tuple[Fault, ...]
    findings: Findings = Findings()


class Surveyed(NamedTuple):
    """What is known of whether the text on one card's face can be read."""

    card: Card
    template: str
    findings: Findings


@dataclass
class _GameCache:
    """What holds until the cards are read again."""

    by_fields: dict[tuple[object, ...], FieldCache[_Drawn]] = field(
        default_factory=lambda: defaultdict(FieldCache)
    )
    broken: dict[FileName, Fault] = field(default_factory=dict)


@dataclass
class _FileCache:
    """What holds until a template, a picture or a font is saved."""

    templates: Templates
    assets: AssetCache
    by_filled_text: dict[Hashable, _Drawn] = field(default_factory=dict)
    by_digest: dict[tuple[str, Trim], Face] = field(default_factory=dict)
    runs: KeptRuns = field(default_factory=dict)


class FaceRenderer:
    """Draws faces for any game of one project, and remembers what was wrong with them."""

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
        self.bleed = max(bleed, LEAST_BLEED)
        project = Folder(folder)
        templates = Templates(project)
        assets = AssetCache(project, stage, picture_dpi, FontBook(project), templates.paths)
        self._file_cache = _FileCache(templates, assets)
        self._game_cache = _GameCache()
        self._log = FaultLog()
        self._surveyed: list[Surveyed] = []

    @property
    def assets(self) -> AssetCache:
        return self._file_cache.assets

    def forget(self, changed: Collection[Path]) -> None:
        """Makes ready to draw again, after these templates, pictures or fonts were saved.

        Whatever the renderer holds that can go stale is dropped here, and nowhere else.
        """
        self._game_cache = _GameCache()
        if changed:
            templates = Templates(self.assets.folder)
            self._file_cache = _FileCache(templates, self.assets.renewed(changed, templates.paths))

    def take_problems(self) -> Iterator[Problem]:
        """What was found since the last call."""
        log, self._log = self._log, FaultLog()
        yield from self.assets.fonts.problems
        yield from self.assets.problems
        yield from self._file_cache.templates.problems
        yield from log.problems()

    def take_surveyed(self) -> list[Surveyed]:
        """Each face drawn since the last call. Their doubts are for pixels to settle."""
        surveyed, self._surveyed = self._surveyed, []
        return surveyed

    def draw(self, context: GameContext, request: FaceRequest) -> Face | None:
        """The face, or None if it has errors."""
        card, template = request.card, request.template
        if card is None:
            drawn, _ = self._draw_afresh(context, request)
            card = Card(template.name, {}, ONE, template, None, template.location)
        else:
            drawn = self._draw_card(context, request, card)
        self._log.add(card, template.name, drawn.faults)
        self._surveyed.append(Surveyed(card, template.name, drawn.findings))
        return drawn.face

    def _draw_card(self, context: GameContext, request: FaceRequest, card: Card) -> _Drawn:
        fields, caches = context.cards[card], self._game_cache.by_fields
        any_copy = caches[context, request.component, request.template, request.trim, None]
        this_copy = caches[
            context, request.component, request.template, request.trim, request.only_for
        ]
        if known := any_copy.find(fields) or this_copy.find(fields):
            return known
        drawn, usage = self._draw_afresh(context, request)
        if drawn.face:
            cache = this_copy if usage.only_for else any_copy
            cache.keep(fields, usage.fields, drawn)
        return drawn

    def _draw_afresh(self, context: GameContext, request: FaceRequest) -> tuple[_Drawn, Usage]:
        template, broken = request.template, self._game_cache.broken
        if template in broken:
            return _Drawn(None, (broken[template],)), Usage()
        filled = Filled("", [], Usage())
        try:
            filled = self._file_cache.templates.fill(template, self._names(context, request))
            drawn = self._prepare_once(filled.text, request)
        except Fatal as fatal:
            drawn = _Drawn(None, (fatal.fault,))
            if fatal.lasting:
                broken[template] = fatal.fault
        faults = tuple(dict.fromkeys([*filled.warnings, *drawn.faults]))
        return _Drawn(drawn.face, faults, drawn.findings), filled.usage

    def _names(self, context: GameContext, request: FaceRequest) -> dict[str, Any]:
        component, card, _, trim, only_for, extra = request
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
            names["deck"] = context.components[component.id]
        return names

    def _prepare_once(self, text: str, request: FaceRequest) -> _Drawn:
        known, split = self._file_cache.by_filled_text, self._file_cache.templates.runs.split(text)
        gaps = (hashlib.blake2b(gap.encode(), digest_size=16).digest() for gap in split.gaps)
        key = (*gaps, *split.runs, request.trim)
        if key not in known:
            has_stamp = any(STAMP in gap for gap in split.gaps)
            unstamped = self._unstamped(split, request) if has_stamp else ""
            known[key] = self._prepare_split(split, request, self._document, unstamped)
        return known[key]

    def _document(self, request: FaceRequest, text: str) -> Document:
        templates = self._file_cache.templates
        return Document(text, templates.start_of(request.template), templates.locations)

    def _unstamped(self, split: Split, request: FaceRequest) -> str:
        """It is drawn again, since a stamp brings fonts and art, and moves the words beside it."""
        found: list[bool] = []

        def without_stamps(request: FaceRequest, text: str) -> Document:
            document = self._document(request, text)
            found.append(drop_stamps(document.root))
            return document

        face = self._prepare_split(split, request, without_stamps).face
        return face.digest if face and any(found) else ""

    def _prepare_split(
        self,
        split: Split,
        request: FaceRequest,
        parse: Callable[[FaceRequest, str], Document],
        unstamped: str = "",
    ) -> _Drawn:
        """A face with an error is prepared again from its whole text, for the exact message."""
        if split.runs:
            # In low ink, how a shape is painted depends on those before it.
            setting = None if self.low_ink else request.trim
            with suppress(NotShared, Fatal):
                runs = SharedRuns(split, partial(parse, request), self._file_cache.runs, setting)
                drawn = self._prepare(runs.document, request, unstamped, runs)
                if drawn.face:
                    return drawn
        text = split.joined([run.text for run in split.runs])
        return self._prepare(parse(request, text), request, unstamped)

    def _prepare(
        self,
        document: Document,
        request: FaceRequest,
        unstamped: str,
        runs: SharedRuns | None = None,
    ) -> _Drawn:
        trim = request.trim
        start = document.locate(document.root)
        view = view_of(document, trim.size)
        misfits = check_shape(document, view, trim.size)
        matrix = fit(view, Box(0, 0, *trim.size), document.root.get("preserveAspectRatio", ""))
        preparer = SvgPreparer(self.assets, document, Target(self.low_ink, trim, self.bleed), runs)
        page = Box(0, 0, *trim.size).grown(self.bleed)
        viewport = Viewport(matrix, (view.width, view.height))
        collected, covers_bleed, drawing, marks = preparer.prepare(viewport, page)
        faults = (*misfits, *collected.faults)
        if any(fault.severity == "error" for fault in faults):
            return _Drawn(None, faults)
        _fit_to_trim(document.root, view, trim.size)
        art = collected.definitions()
        cutter = SceneCutter(drawing, art, collected.passages)
        findings = Survey(drawing, marks, page, cutter, document.locate).findings()
        body, parts = runs.written() if runs else (_written(document.root), [])
        long_art = {name: _as_part(svg) for name, svg in art.items() if len(svg) >= SHORTEST_RUN}
        art |= {name: part.slot for name, part in long_art.items()}
        face = Face(
            _with_bleed(body, art, page, trim),
            collected.passages,
            trim,
            self.bleed,
            frozenset(collected.fonts),
            collected.pictures,
            covers_bleed,
            start,
            (request.card or request.template).location.subject,
            unstamped,
            {part.name: part for part in (*parts, *long_art.values())},
        )
        key = face.digest, trim  # a round token and a square one may be drawn alike
        return _Drawn(self._file_cache.by_digest.setdefault(key, face), faults, findings)


_as_part = lru_cache(maxsize=256)(Part)


def _fit_to_trim(root: Element, view: Box, size: Size) -> None:
    root.attrib.update(
        {
            "x": "0",
            "y": "0",
            "width": f"{size.width:.7g}",
            "height": f"{size.height:.7g}",
            "viewBox": " ".join(f"{side:.7g}" for side in view),
            "overflow": "visible",
        }
    )


def _written(root: Element) -> bytes:
    etree.strip_attributes(root, LOCATION_MARK)
    return etree.tostring(root, encoding="utf-8", with_tail=False)


def _with_bleed(body: bytes, art: Mapping[str, bytes], page: Box, trim: Trim) -> bytes:
    x, y, width, height = (f"{side:.7g}" for side in page)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="{x} {y} {width} {height}"><defs>'
    )
    return b"".join((head.encode(), *art.values(), b"</defs>", trim.finish(body), b"</svg>"))


@lru_cache(maxsize=64)
def _safe_box(trim: Trim) -> Mapping[str, float]:
    return measures_of(trim.safe_box())


def _cut_path(trim: Trim, inset: float = 0) -> str:
    """For a template to draw a border that follows the cut."""
    return trim.path(-float(inset))


def _plainly(millimetres: float) -> float:
    return int(millimetres) if millimetres == int(millimetres) else millimetres
