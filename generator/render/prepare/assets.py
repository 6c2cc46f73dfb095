"""Fonts, art and pictures: each is found and prepared once, and shared by every face."""

import base64
import binascii
import hashlib
import os
import re
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, unquote_to_bytes

from lxml import etree

from generator import limits
from generator.files.project_folder import (
    Folder,
    bundled_folder,
    read_bytes,
    read_text,
    shown,
)
from generator.problems import Location, Problems, Refusal
from generator.render.face_problems import FaceError
from generator.render.graphics.geometry import Matrix, length, parse_view_box
from generator.render.icons import game_icons
from generator.render.icons.lookup import IconLink, Icons
from generator.render.prepare.canvas import isolate_blending
from generator.render.prepare.images.art import ART_PREFIX, Art, as_definition, cropped_text
from generator.render.prepare.images.other_formats import refuse_other_formats
from generator.render.prepare.inputs import Destination, SetText, Source
from generator.render.prepare.walker import SvgPreparer
from generator.render.svg.document import SVG, Document, Element
from generator.render.svg.styles.computed import Style
from generator.render.svg.viewport import Viewport
from generator.render.template.filling import Templates
from generator.render.text.typefaces.fonts import FontBook

if TYPE_CHECKING:
    from generator.render.prepare.images.raster import Picture

_MOST_LAYOUTS_KEPT = 5_000
_INDENT = re.compile(r"\n +")


class AssetCache:
    """Loads and keeps one project's `Assets`. `template_paths` has each template's file."""

    def __init__(
        self,
        folder: Folder,
        stage: Path,
        picture_dpi: float,
        fonts: FontBook,
        templates: Templates,
    ) -> None:
        self.folder = folder
        self.stage = stage
        self.picture_dpi = picture_dpi
        self.fonts = fonts
        self.template_paths: Mapping[str, Path] = templates.paths
        self._embedded_in_templates = templates.embedded
        self._in_translation = templates.art_in_translation
        self.problems = Problems()
        self.root_style = Style({})
        self._layouts: dict[Hashable, SetText] = {}
        self._found: dict[tuple[str, str], Path] = {}
        self._sources: dict[tuple[Path | str, bool], Source | Exception] = {}
        self._art_paths: dict[str, Path] = {}
        self.icons = Icons(folder)
        self._depth = 0

    def renewed(self, changed: Collection[Path], templates: Templates) -> "AssetCache":
        """A new cache, with just what is slow to prepare and unchanged: text and photographs."""
        fonts = self.fonts
        if any(path.is_relative_to(self.folder.root / "fonts") for path in changed):
            fonts = FontBook(self.folder)
        cache = AssetCache(self.folder, self.stage, self.picture_dpi, fonts, templates)
        if fonts is self.fonts:
            cache.root_style, cache._layouts = self.root_style, self._layouts
        for key, source in self._sources.items():
            if not (isinstance(source, Art | Exception) or key[0] in changed):
                cache._sources[key] = source
        return cache

    def kept_layout(self, key: Hashable) -> SetText | None:
        return self._layouts.get(key)

    def keep_layout(self, key: Hashable, layout: SetText) -> None:
        if len(self._layouts) >= _MOST_LAYOUTS_KEPT:
            self._layouts.clear()
        self._layouts[key] = layout

    def icon(self, name: str) -> Art:
        """An icon as it stands in text."""
        href = IconLink(name).href
        art = self.image(href, Location(""), low_ink=False)
        if not isinstance(art, Art):
            art = self._once(href, False, partial(self._framed, self.icons.file(name) or "", art))
        assert isinstance(art, Art)
        return art

    def _game_icon(self, link: IconLink, low_ink: bool) -> Art:
        if not self.icons.has(link.name):
            raise Refusal(self.icons.unknown(f"{{{link.name}}}"), value=f"{{{link.name}}}")
        art = self._art(Document(game_icons.drawing(*link), Location(link.name), ()), low_ink)
        return replace(art, game_icons=frozenset([link.name]))

    def _framed(self, href: str, picture: "Picture") -> Art:
        """Wraps a raster picture as art, so that it can be an icon."""
        root = etree.fromstring(f'<svg xmlns="{SVG[1:-1]}"/>')
        root.set("viewBox", f"0 0 {picture.width} {picture.height}")
        etree.SubElement(root, f"{SVG}image", href=href)
        text = etree.tostring(root, encoding="unicode")
        return self._art(Document(text, Location(href), ()), low_ink=False)

    def image(self, href: str, named_in: Location, *, low_ink: bool) -> Source:
        if href.startswith("data:"):
            return self._once(href, low_ink, partial(self._embedded, href, named_in, low_ink))
        if link := self.icons.linked(href):
            if not (file := self.icons.file(link.name)):
                return self._once(link.href, low_ink, partial(self._game_icon, link, low_ink))
            href, named_in = file, Location("")
        key = (href, named_in.file)
        if key not in self._found:
            self._found[key] = self._find(href, named_in.file)
        return self._file(self._found[key], low_ink=low_ink)

    def _find(self, href: str, named_in: str) -> Path:
        """Finds a linked file in the project's folder, beside the drawing, or in art/."""
        refuse_other_formats(href)
        folders = [""]
        owner = self._art_paths.get(named_in) or self.template_paths.get(named_in)
        if owner and owner.is_relative_to(self.folder.root):
            beside = os.path.relpath(owner.parent, self.folder.root)
            folders.insert(0 if named_in in self._art_paths else 1, beside)
        refusals = []
        for under in (*folders, "art"):
            for spelling in dict.fromkeys((href, unquote(href))):
                try:
                    return self.folder.find(spelling, under)
                except Refusal as refusal:
                    refusals.append(refusal)
        raise refusals[0]

    def _file(self, path: Path, *, low_ink: bool) -> Source:
        def load() -> Source:
            if path.suffix.lower() != ".svg":
                return _picture(partial(read_bytes, path), path.name)
            self._art_paths[shown(path)] = path
            start = Location(shown(path), 1)
            written = read_text(path, self.problems)
            svg = self._in_translation(written, start)
            document = Document(svg, start, None)
            if path.is_relative_to(bundled_folder() / "templates"):
                _drop_indents(document.root)
            return self._art(document, low_ink, is_reworded=svg != written)

        return self._once(path, low_ink, load)

    def _once(self, key: Path | str, low_ink: bool, load: Callable[[], Source]) -> Source:
        if (key, low_ink) not in self._sources:
            try:
                self._sources[key, low_ink] = load()
            except (Refusal, FaceError) as failure:
                self._sources[key, low_ink] = failure
        source = self._sources[key, low_ink]
        if isinstance(source, Exception):
            raise source.with_traceback(None)
        return source

    def _embedded(self, href: str, named_in: Location, low_ink: bool) -> Source:
        kind, _, payload = self._embedded_in_templates.whole(href).partition(",")
        data = unquote_to_bytes(payload)
        try:
            data = base64.b64decode(data + b"==") if kind.endswith(";base64") else data
        except binascii.Error as error:
            raise Refusal("an embedded picture is damaged. Embed it again.") from error
        if "svg" in kind:
            written = data.decode("utf-8-sig", "replace")
            svg = self._in_translation(written, named_in)
            return self._art(Document(svg, named_in, ()), low_ink, is_reworded=svg != written)
        return _picture(lambda: data, "")

    def _art(self, document: Document, low_ink: bool, *, is_reworded: bool = False) -> Art:
        if self._depth >= limits.DRAWINGS_IN_DRAWINGS:
            raise Refusal(
                "this drawing shows itself, or is past the limit of "
                f"{limits.DRAWINGS_IN_DRAWINGS} drawings inside each other. Break the chain."
            )
        root = document.root
        width, height = stated_size(root)
        if not (root.get("viewBox") or (width and height)):
            raise FaceError(
                document.start, 'this drawing has no size. Give its <svg> a viewBox="0 0 W H".'
            )
        view = parse_view_box(root.get("viewBox") or f"0 0 {width} {height}")
        preparer = SvgPreparer(self, document, Destination(low_ink))
        self._depth += 1
        try:
            viewport = Viewport(Matrix(), (view.width, view.height))
            collected, drawing = preparer.prepare(viewport, view)
        finally:
            self._depth -= 1
        if is_reworded:  # the artist saw the source's words, but nobody has seen these
            collected.problems += cropped_text(drawing, view, document.locate)
        isolate_blending(root)
        name = hashlib.sha256(etree.tostring(root))
        art_id = ART_PREFIX + name.hexdigest()[:12]
        if not (width and height):
            width = width or view.width
            height = width * view.height / view.width
        return collected.as_art(art_id, view, (width, height), as_definition(root, art_id))


def stated_size(root: Element) -> tuple[float, float]:
    """The width and height of an <svg> in user units, or 0 where one is missing or relative."""

    def side(name: str) -> float:
        try:
            return max(length(root.get(name, "0")), 0)
        except Refusal:
            return 0

    return side("width"), side("height")


def _drop_indents(element: Element) -> None:
    """Strips the indentation of bundled art, which the digests in printed.json do not have."""
    if element.tag == f"{SVG}text":
        return
    if element.text and _INDENT.fullmatch(element.text):
        element.text = None
    for child in element:
        if child.tail and _INDENT.fullmatch(child.tail):
            child.tail = None
        _drop_indents(child)


def _picture(read: Callable[[], bytes], name: str) -> "Picture":
    from generator.render.prepare.images.raster import Picture

    return Picture(read, name)
