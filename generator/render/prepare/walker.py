"""Walks one SVG document, checks all of it, and leaves only what the converter draws rightly."""

from collections.abc import Mapping
from itertools import pairwise

from generator.problems import Refusal, quoted, suggest
from generator.render.face_problems import MISSING_CHARACTERS, MissingGlyph
from generator.render.graphics.geometry import Box, Matrix, fit, parse_transform, parse_view_box
from generator.render.prepare.canvas import cuts_only_bleed, paint_background
from generator.render.prepare.collector import Collector
from generator.render.prepare.elements.image import ImagePlacer
from generator.render.prepare.elements.lost import has_no_paint, is_passed_over, why_lost
from generator.render.prepare.elements.text import TextSetter
from generator.render.prepare.elements.text_output import TextWriter, draw_rules
from generator.render.prepare.inline_art import InlineArt
from generator.render.prepare.inputs import Assets, Destination
from generator.render.prepare.marks import EVERYWHERE, Drawing, Lettering, Mark, TransformedBox
from generator.render.svg.document import (
    SVG,
    Document,
    Element,
    href_of,
    ungroup,
)
from generator.render.svg.low_ink.repaint import save_ink
from generator.render.svg.shapes import DEFINITIONS, GROUPS, SHAPES, UNDRAWN
from generator.render.svg.styles.attributes import HREFS, REFERENCE, read_attributes
from generator.render.svg.styles.computed import Style
from generator.render.svg.styles.css import flatten_styles
from generator.render.svg.viewport import Viewport, box_of

_LINK_OUTWARD = (f"{SVG}image", f"{SVG}a")
_CHANGES_COVER = ("clip-path", "mask", "filter")


class SvgPreparer:
    """Checks one document, and changes it in place. `inline` has the art of each placeholder."""

    def __init__(
        self,
        assets: Assets,
        document: Document,
        target: Destination,
        inline: Mapping[Element, InlineArt] = {},
    ) -> None:
        self._inline = inline
        self._assets = assets
        self._document = document
        self._target = target
        self._collector = collector = Collector(document.locate)
        self._report = collector.report
        self._text_writer = TextWriter(assets, document, target, collector)
        self._image_placer = ImagePlacer(assets, target, collector)
        self._drawing = Drawing(document.root, document.lifted)
        self._as_written = Drawing(document.root, document.lifted)
        """For looking ids up before the walk has ended."""
        self._has_switch = False

    def prepare(self, viewport: Viewport, canvas: Box) -> tuple[Collector, Drawing]:
        """Walks the document. `canvas` is all that will show, in the viewport's outer units."""
        self._collector.problems += [problem for _, problem in flatten_styles(self._document)]
        self._collector.problems += paint_background(
            self._document, canvas, viewport, on_paper=self._target.trim is not None
        )
        self._document.expand_uses()
        self._visit(self._document.root, self._assets.root_style, viewport)
        self._check_references()
        self._document.check_size(self._collector.elements)
        return self._collector, self._drawing

    def _check_references(self) -> None:
        for element, name in self._collector.references:
            if not name.startswith("#") and element.tag == f"{SVG}feImage":
                self._report("error", element, "a picture in a filter would be lost. Use <image>.")
            elif not name.startswith("#"):
                advice = "Use <image> for a file in the project."
                self._report("error", element, f"{quoted(name)} is outside this drawing. {advice}")
            elif name[1:] not in self._collector.ids:
                advice = suggest(name[1:], sorted(self._collector.ids))
                self._report("error", element, f"nothing has the id {quoted(name[1:])}. {advice}")

    def _enter_span(self, element: Element, outer: Style) -> Style:
        self._document.check_depth(element, sum(1 for _ in element.iterancestors()))
        style = self._enter(element, outer)
        if self._target.low_ink:
            save_ink(element, "tspan", style, 0, shared=False)
        return style

    def _enter(self, element: Element, outer: Style) -> Style:
        items = element.items()
        if element.tag in _LINK_OUTWARD:  # an embedded picture is too long to remember
            items = [item for item in items if item[0] not in HREFS]
        refused, rewritten, inherited, own_id, references = read_attributes(tuple(items))
        for name, written, why in refused:
            self._report("error", element, why, written)
            del element.attrib[name]
        for name, value in rewritten:
            element.set(name, value)
        if own_id is not None:
            self._collector.ids.add(own_id)
        for reference in references:
            self._collector.references.append((element, reference))
        return outer.changed(inherited)

    def _show_inline_art(self, placeholder: Element, style: Style, viewport: Viewport) -> None:
        """Turns the placeholder into a <use> of the art, which the first face to show it walks."""
        inline, collector = self._inline[placeholder], self._collector
        if (art := inline.art) is None:
            inner = SvgPreparer(self._assets, inline.document, self._target)
            inner._collector.problems += inline.problems
            for element in list(inline.holder):
                inner._visit(element, style, viewport)
            art = inline.finish(inner._collector, inner._drawing)
        collector.add_art(art)
        collector.ids |= inline.ids
        collector.references += inline.outward
        self._drawing.clips |= inline.members.drawing.clips
        self._drawing.frames |= inline.members.drawing.frames
        inline.show_at(placeholder)
        if inline.members.placed:
            in_mm = viewport._replace(matrix=Matrix())
            mark = Mark(placeholder, "image", style, in_mm, art.view, None, inline.members)
            self._drawing.marks.append(mark)

    def _visit(self, element: Element, outer: Style, viewport: Viewport) -> None:
        if element in self._inline:
            self._show_inline_art(element, outer, viewport)
            return
        self._collector.elements += 1
        namespace, _, tag = str(element.tag).rpartition("}")
        hidden = element.get("display") == "none" and not viewport.defined
        if namespace + "}" != SVG or tag in UNDRAWN or hidden or is_passed_over(element, tag):
            self._drop(element)
            return
        lost = why_lost(element, tag)  # before entering it drops any value that cannot be read
        try:
            style = self._enter(element, outer)
            if lost:
                raise Refusal(lost)
            viewport = self._inner_viewport(element, tag, style, viewport)
            if self._target.low_ink and not viewport.masking:
                scale = viewport.matrix.scale if viewport.matrix and self._target.trim else 0
                save_ink(element, tag, style, scale, shared=viewport.defined)
            self._draw(element, tag, style, viewport)
        except MissingGlyph as missing:
            self._report("error", element, str(missing), missing.value, MISSING_CHARACTERS)
        except Refusal as refusal:
            self._report("error", element, str(refusal), href_of(element))

    def _draw(self, element: Element, tag: str, style: Style, viewport: Viewport) -> None:
        if tag == "image" and self._image_placer.apply_focus(element, style, viewport):
            tag = "g"
        if tag == "text":
            self._draw_text(element, style, viewport)
        elif tag == "image":
            if covered := self._image_placer.place(element, style, viewport):
                staged = self._assets.stage / href_of(element) if href_of(element) else None
                self._note_mark(Mark(element, tag, style, viewport, covered, staged))
        elif tag in SHAPES or tag == "use":
            self._note_mark(Mark(element, tag, style, viewport))
        elif tag in GROUPS or tag in DEFINITIONS or tag.startswith("fe"):
            self._document.check_depth(element, viewport.depth)
            if words := "".join([element.text or "", *(c.tail or "" for c in element)]).strip():
                raise Refusal(f"{quoted(words)} would not be printed. Put it in a <text> element.")
            self._has_switch |= tag == "switch"
            for child in list(element):
                self._visit(child, style, viewport)
            if tag == "clipPath":
                ungroup(element)
        else:
            known = sorted({*SHAPES, *GROUPS, *DEFINITIONS, "text", "image", "use"})
            raise Refusal(f"<{tag}> would not be drawn here. {suggest(tag, known)}")

    def _draw_text(self, element: Element, style: Style, viewport: Viewport) -> None:
        document, target, collector = self._document, self._target, self._collector
        setter = TextSetter(
            element, style, viewport, document, target, self._assets, collector, self._enter_span
        )
        layout, words, extents, is_intricate, rules = setter.set()
        if has_no_paint(element, layout or []) and not viewport.defined:
            text = (
                f'{quoted(words)} would not be printed, because it inherits fill="none". Give it '
                'a fill, such as fill="black".'
            )
            self._report("error", element, text, words, "no paint")
        if viewport.matrix and not self._is_spare(element):
            box, order = EVERYWHERE if is_intricate else None, len(self._drawing.marks)
            lettering = Lettering(
                element, style, viewport, words, layout or [], box, order, extents
            )
            self._drawing.letterings.append(lettering)
        if layout is not None and not is_intricate:
            self._text_writer.write(element, layout, viewport)
            draw_rules(element, rules)

    def _note_mark(self, mark: Mark) -> None:
        if mark.style.is_visible and not (mark.viewport.defined or self._is_spare(mark.element)):
            self._drawing.marks.append(mark)

    def _is_spare(self, element: Element) -> bool:
        """Whether it is in a later child of a <switch>, which usually draws just its first."""
        return self._has_switch and any(
            owner.getprevious() is not None and parent.tag == f"{SVG}switch"
            for owner, parent in pairwise((element, *element.iterancestors()))
        )

    def _free_bleed(self, element: Element, viewport: Viewport) -> None:
        """Drops the element's clip, if all that it would hide is the bleed."""
        trim, named = self._target.trim, REFERENCE.match(element.get("clip-path", ""))
        clip = self._as_written.by_id.get(named[1]) if named and trim else None
        if clip is None or not (trim and trim.is_cut_out):
            return
        page = trim.box.grown(self._target.bleed)
        if cuts_only_bleed(clip, viewport, self._as_written, trim.box, page):
            del element.attrib["clip-path"]

    def _inner_viewport(
        self, element: Element, tag: str, style: Style, outer: Viewport
    ) -> Viewport:
        matrix, port, depth, defined, masking, clipped, layered = outer
        if tag in DEFINITIONS:
            return Viewport(None, port, depth + 1, True, masking or tag in ("mask", "clipPath"))
        get = element.get
        if matrix and (transform := get("transform")):
            matrix = None if get("transform-origin") else matrix @ parse_transform(transform)
        if tag == "svg" and depth:
            box = box_of(element, port, style.size, "100%")
            view = parse_view_box(get("viewBox") or f"0 0 {box.width or 1} {box.height or 1}")
            port, clipped = (view.width, view.height), True
            if matrix and get("overflow") not in ("visible", "auto"):
                self._drawing.frames[element] = TransformedBox(box, matrix)
            matrix = matrix and matrix @ fit(view, box, get("preserveAspectRatio", ""))
        if get("clip-path"):
            self._free_bleed(element, Viewport(matrix, port))
        clipped = clipped or any(map(get, _CHANGES_COVER))
        layered = layered or bool(get("opacity") or get("style"))
        inner = Viewport(matrix, port, depth + 1, defined, masking, clipped, layered)
        if clipped and (get("clip-path", "none") != "none" or get("mask", "none") != "none"):
            self._drawing.clips[element] = inner
        return inner

    def _drop(self, element: Element) -> None:
        """Keeps only what a hidden element defines for others to use."""
        parent = element.getparent()
        art = (self._inline[one].holder for one in element.iter() if one in self._inline)
        parts = (part for root in (element, *art) for part in root.iter(f"{SVG}*"))
        ids = {name for part in parts if (name := part.get("id"))}
        used = any(self._document.holds(f"#{name}{end}") for name in ids for end in "\"')")
        if used and element.get("display") == "none":
            self._visit(element, self._assets.root_style, Viewport(None, (100, 100), defined=True))
        elif parent is not None:
            parent.remove(element)
