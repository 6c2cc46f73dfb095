"""Finds where a template's objects lie on one card, for an editor. A build never loads this."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from generator.model.values import as_text, from_text
from generator.problems import Refusal, quoted
from generator.render.face_problems import FaceError
from generator.render.faces import FaceRequest
from generator.render.graphics.geometry import Box, Matrix, length
from generator.render.prepare.view_box import view_of
from generator.render.renderer import FaceRenderer
from generator.render.svg.document import SVG, Document, Element
from generator.render.svg.stretch.fitting import fit_to_card
from generator.render.svg.stretch.objects import DrawnObject, Objects
from generator.render.svg.styles.attributes import HREFS, read_attributes
from generator.render.svg.styles.computed import Style
from generator.render.svg.styles.css import flatten_styles
from generator.render.template.context import GameContext, TemplateFields
from generator.render.template.filling import Filled, Templates
from generator.render.template.static_markup import LOCATION_MARK
from generator.render.text.lines.layout import ANCHORS, set_unwrapped
from generator.render.text.spans import SpanReader

OBJECT_MARK = "data-object"
"""The attribute by which an editor numbers the objects that it wants measured."""


@dataclass
class MeasuredObject:
    """An object on the card. `box` is in millimetres from the cut, as are those of its `copies`.

    `matrix` takes its own units there, and `outer` those of its parent. `style` is a text's at its
    first word.
    """

    box: Box
    matrix: Matrix
    outer: Matrix
    style: Style
    words: str = ""
    copies: list[Box] = field(default_factory=list)


class MeasuredFace(NamedTuple):
    """The objects that print, by number. `matrix` takes the drawing's units to millimetres."""

    objects: dict[int, MeasuredObject]
    matrix: Matrix
    stretches: bool


class DraftTemplate(Templates):
    """A project's templates, with `text` in place of the file at `path`."""

    def __init__(self, renderer: FaceRenderer, path: Path, text: str) -> None:
        super().__init__(renderer.assets.folder)
        self._renderer, self._path, self._text = renderer, path, text

    def _source_of(self, path: Path) -> str:
        return self._text if path == self._path else super()._source_of(path)

    def _filled(self, context: GameContext, request: FaceRequest) -> Filled:
        assert request.component and request.card
        names = self._renderer.names_for(context, request)
        subject = context.game, request.component, request.card
        return self.fill_card(request.template, names, subject, is_front=not request.is_back)

    def measure(self, context: GameContext, request: FaceRequest) -> MeasuredFace:
        """Raises FaceError if the template cannot be filled or read."""
        text = self._filled(context, request).text
        document = Document(text, self.start_of(request.template), self.locations)
        flatten_styles(document)
        if document.stretches:
            fit_to_card(document, request.trim, self._renderer.bleed)
        view = view_of(document, request.trim)
        try:
            ruler = _Ruler(self._renderer, document, view.box)
            ruler.visit(DrawnObject(document.root, view.matrix), self._renderer.assets.root_style)
        except Refusal as refusal:
            raise FaceError(document.start, str(refusal)) from refusal
        return MeasuredFace(ruler.found, view.matrix, document.stretches)

    def unplaced(self, context: GameContext, requests: Iterable[FaceRequest]) -> set[str]:
        """The columns that these faces would report as printing nowhere."""
        found: set[str] = set()
        for request in requests:
            try:
                texts = [problem.text for problem in self._filled(context, request).problems]
            except FaceError:  # the card's own mistake, which a build reports
                continue
            for name in request.component.field_names if request.component and texts else ():
                start = f"the column {quoted(name)} would print nowhere"
                if any(text.startswith(start) for text in texts):
                    found.add(name)
        return found

    def shows(self, context: GameContext, request: FaceRequest, name: str) -> bool:
        """Whether another value in this cell would change the face.

        A look may read a place only to see if it is filled, which prints nothing of it.
        """
        assert request.component and request.card
        other = {name: from_text(as_text(request.card.get(name)) + "1")}
        names = self._renderer.names_for(context, request)
        fields = TemplateFields("field", {**names["card"], **other}, **names["card"].extras)
        names |= {"card": fields, "piece": fields}
        card = replace(request.card, fields={**request.card.fields, **other})
        subject = context.game, request.component, card
        try:
            altered = self.fill_card(request.template, names, subject, is_front=not request.is_back)
            return altered.text != self._filled(context, request).text
        except FaceError:  # as when there is no picture of the other name
            return True


class _Ruler:
    """Walks a fitted drawing, and notes the box of each object that has the mark."""

    def __init__(self, renderer: FaceRenderer, document: Document, page: Box) -> None:
        self._fonts, self._port = renderer.assets.fonts, (page.width, page.height)
        self._objects = Objects(document, page)
        self.found: dict[int, MeasuredObject] = {}

    def visit(self, drawn: DrawnObject, outer: Style, depth: int = 0) -> Box | None:
        element = drawn.element
        self._objects.document.check_depth(element, depth)
        style, words = _style_of(element, outer), ""
        if element.tag in (f"{SVG}g", f"{SVG}a") or not depth:
            boxes = [box for one in drawn.members() if (box := self.visit(one, style, depth + 1))]
            box = Box.union(boxes) if boxes else None
        elif element.tag == f"{SVG}text":
            box, words = self._text(drawn, style)
            while _starts_with_span(element):
                element = element[0]
                style = _style_of(element, style)
        else:
            box = self._objects.box(drawn)
        mark = drawn.element.get(OBJECT_MARK, "")
        if box and mark.isdecimal():
            if first := self.found.get(int(mark)):
                first.copies.append(box)
            else:
                self.found[int(mark)] = MeasuredObject(box, drawn.matrix, drawn.outer, style, words)
        return box

    def _text(self, drawn: DrawnObject, style: Style) -> tuple[Box | None, str]:
        """A text's frame, or else the box round its letters. And its words."""
        element, frame = drawn.element, self._objects.box(drawn)
        try:
            reader = SpanReader(self._fonts, _style_of, self._port, boxed=False)
            paragraphs = reader.read(element, style)
        except Refusal:  # such as a missing letter, which the face's own problems report
            return frame, ""
        words = " ".join(part.as_typed for part in paragraphs).strip()
        if element.get("data-box") or not (placed := set_unwrapped(paragraphs)):
            return frame, words
        lines = [Box(one.x, one.y - 0.85 * one.size, one.width, 1.1 * one.size) for one in placed]
        box = Box.union(lines)
        if width := length(element.get("inline-size", "0").replace("auto", "0")):
            left = (paragraphs[0].x or 0) - width * ANCHORS.get(style.get("text-anchor", ""), 0)
            box = Box(left, box.y, width, box.height * math.ceil(box.width / width))
        return box.through(drawn.matrix), words


def _starts_with_span(text: Element) -> bool:
    """True if its first word is in a span of the template's own, and not of a card's rich text."""
    return bool(len(text)) and not (text.text or "").strip() and LOCATION_MARK in text[0].attrib


def _style_of(element: Element, outer: Style) -> Style:
    items = tuple(item for item in element.items() if item[0] not in HREFS)
    return outer.changed(read_attributes(items)[2])
