"""Draws the faces of cards and pieces. Faces that come out the same are prepared once."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from generator.files.project_folder import Folder
from generator.model import Card, Component, FileName, Size
from generator.model.counts import ONE
from generator.problems import Location, Problem, Refusal
from generator.render.faults import Fatal, Fault, FaultLog
from generator.render.graphics.cut_shape import Trim
from generator.render.graphics.geometry import Box, fit, parse_view_box
from generator.render.prepare.assets import AssetCache, definitions_of, stated_size
from generator.render.prepare.walker import SvgPreparer
from generator.render.svg.document import Document
from generator.render.template.context import GameContext, PlayerCounts
from generator.render.template.field_cache import Reuse
from generator.render.template.filling import PLACE, Templates
from generator.render.text.fonts import Font
from generator.render.text.glyph_runs import PlainRun, with_text

LEAST_BLEED = 3.0
PRINT_DPI = 300

_SHAPE_TOLERANCE_MM = 0.6


@dataclass(frozen=True, eq=False)
class Face:
    """Finished SVG, `bleed` larger than the trim all round. `pictures` are the files it links.

    `skeleton` is the same, with a stand-in for each of the `passages` of plain text.
    """

    svg: bytes
    skeleton: bytes
    passages: Sequence[Sequence[PlainRun]]
    trim: Trim
    bleed: float
    fonts: frozenset[Font]
    pictures: Mapping[str, int]
    covers_bleed: bool
    template: Location
    subject: tuple[str, ...]

    @property
    def place(self) -> Location:
        """Its template, and the first card that has it."""
        return replace(self.template, subject=self.subject)

    @property
    def is_cut_out(self) -> bool:
        return not (self.trim.die or self.trim.uncut)

    @property
    def size(self) -> Size:
        return self.trim.size

    @cached_property
    def digest(self) -> str:
        """Changes when the face would look different."""
        fonts = sorted(font.checksum for font in self.fonts)
        return hashlib.sha256(self.svg + repr(fonts).encode()).hexdigest()[:20]


class FaceRequest(NamedTuple):
    """One face to draw. `extra` adds names for the template. A rulebook's drawing has no card."""

    component: Component | None
    card: Card | None
    template: FileName
    trim: Trim
    only_for: tuple[int, ...] = ()
    extra: Mapping[str, Any] = {}


_Drawn = tuple[Face | None, tuple[Fault, ...]]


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
        self.assets = AssetCache(Folder(folder), stage, bleed=self.bleed, picture_dpi=picture_dpi)
        self._log = FaultLog()
        self._start_afresh()

    def forget(self, changed: Collection[Path]) -> None:
        """Makes ready to draw again, after these templates, pictures or fonts were saved."""
        self._broken.clear()
        self._filled.clear()
        if changed:
            self.assets.forget(changed)
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._templates = Templates(self.assets.folder)
        self.assets.template_paths = self._templates.paths
        self._drawn: dict[tuple[bytes, Trim], _Drawn] = {}
        self._filled: dict[tuple[object, ...], Reuse[_Drawn]] = defaultdict(Reuse)
        self._by_look: dict[tuple[bytes, Trim], Face] = {}
        self._broken: dict[FileName, Fault] = {}

    def take_problems(self) -> Iterator[Problem]:
        """What was found since the last call."""
        log, self._log = self._log, FaultLog()
        yield from self.assets.fonts.problems
        yield from log.problems()

    def draw(self, context: GameContext, order: FaceRequest) -> Face | None:
        """The face, or None if it has errors."""
        component, card, template, _, only_for, _ = order
        if card is None:
            face, faults = self._fill(context, order)
            card = Card(template.name, {}, ONE, template, None, template.location)
        else:
            fields, any_copy = context.cards[card], self._filled[context, component, template, None]
            this_copy = self._filled[context, component, template, only_for]
            known = any_copy.find(fields) or this_copy.find(fields)
            face, faults = known or self._fill(context, order)
            if face and not known:
                read, by_copy = self._templates.last_use()
                (this_copy if by_copy else any_copy).keep(fields, read, (face, faults))
        self._log.add(card, template.name, faults)
        return face

    def _fill(self, context: GameContext, order: FaceRequest) -> _Drawn:
        component, card, template, trim, only_for, extra = order
        if template in self._broken:
            return None, (self._broken[template],)
        names = {
            **context.names,
            "width": _plainly(trim.size.width),
            "height": _plainly(trim.size.height),
            "bleed": _plainly(self.bleed),
            "only_for": PlayerCounts(only_for),
            **extra,
        }
        if component and card:
            names["card"] = names["piece"] = context.cards[card]
            names["deck"] = context.components[component.id]
        face, faults = None, list[Fault]()
        try:
            text = self._templates.fill(template, names, faults)
            key = (hashlib.blake2b(text.encode(), digest_size=16).digest(), trim)
            if key not in self._drawn:
                self._drawn[key] = self._prepare(text, order)
            face = self._drawn[key][0]
            faults += self._drawn[key][1]
        except Fatal as fatal:
            faults.append(fatal.fault)
            if fatal.lasting:
                self._broken[template] = fatal.fault
        return face, tuple(dict.fromkeys(faults))

    def _prepare(self, text: str, order: FaceRequest) -> _Drawn:
        start = self._templates.start_of(order.template)
        document = Document(text, start, self._templates.places)
        root, size = document.root, order.trim.size
        start = document.place(root)
        drawing = SvgPreparer(self.assets, document, order.trim, low_ink=self.low_ink)
        view = _view_of(drawing, size)
        matrix = fit(view, Box(0, 0, *size), root.get("preserveAspectRatio", ""))
        drawing.prepare(matrix, (view.width, view.height))
        if any(fault.severity == "error" for fault in drawing.faults):
            return None, tuple(drawing.faults)
        skeleton = self._with_bleed(drawing, view, size)
        svg = with_text(skeleton, drawing.passages)
        look = svg, order.trim  # a round token and a square one may be drawn alike
        if look not in self._by_look:
            self._by_look[look] = Face(
                svg,
                skeleton,
                drawing.passages,
                order.trim,
                self.bleed,
                frozenset(drawing.fonts),
                drawing.pictures,
                drawing.covers_bleed or drawing.is_plain_paper,
                start,
                (order.card or order.template).location.subject,
            )
        return self._by_look[look], tuple(drawing.faults)

    def _with_bleed(self, drawing: SvgPreparer, view: Box, size: Size) -> bytes:
        root = drawing.document.root
        etree.strip_attributes(root, PLACE)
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
        x, y, width, height = (f"{side:.7g}" for side in Box(0, 0, *size).grown(self.bleed))
        head = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
            f'viewBox="{x} {y} {width} {height}"><defs>'
        )
        art = definitions_of(drawing).values()
        body = etree.tostring(root, encoding="utf-8", with_tail=False)
        if drawing.trim and drawing.trim.die:
            body = drawing.trim.die.applied_to(body)
        return b"".join((head.encode(), *art, b"</defs>", body, b"</svg>"))


def _view_of(drawing: SvgPreparer, size: Size) -> Box:
    root = drawing.document.root
    width, height = stated_size(root)
    try:
        view = parse_view_box(root.get("viewBox") or f"0 0 {width or size[0]} {height or size[1]}")
    except Refusal as refusal:
        raise Fatal(drawing.document.place(root), str(refusal)) from refusal
    scale = min(size.width / view.width, size.height / view.height)
    unfilled = max(size.width - view.width * scale, size.height - view.height * scale)
    if unfilled > _SHAPE_TOLERANCE_MM and not root.get("preserveAspectRatio"):
        drawing.fault(
            "warning",
            root,
            f"the viewBox is {view.width:g} x {view.height:g}, which is not the shape of {size}, "
            'so the drawing is shrunk to fit. Write viewBox="0 0 {{ width }} {{ height }}", and '
            "draw the bleed outside it.",
        )
    return view


def _plainly(millimetres: float) -> float:
    return int(millimetres) if millimetres == int(millimetres) else millimetres
