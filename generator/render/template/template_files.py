"""Finds and loads templates, and marks each element with the line that wrote it."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import jinja2
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from generator.files.project_folder import Folder, Missing, bundled_folder, read_text, shown
from generator.model import FileName
from generator.problems import Location, Problems, Refusal, quoted
from generator.render.template.editor_repair import with_tags_as_typed
from generator.render.template.embedded import Embedded
from generator.render.template.rich_text.spans import text_of
from generator.render.template.sandbox.environment import Sandbox
from generator.render.template.sandbox.instrumentation import BUNDLED
from generator.render.template.static_markup import LOCATION_MARK, StaticMarkup
from generator.render.template.unprinted import with_current_check

_PICTURE = re.compile(r"\.(png|jpe?g|webp|tiff?|gif|bmp)$", re.IGNORECASE)
_SINGLE_BRACES = re.compile(r"\{\s*((?:card|piece)\.\w+)\s*\}")
_START_TAG = re.compile(r"<[A-Za-z][\w:.-]*(?=[\s/>])")
_BINDING = re.compile(r"\sdata-(?:text|if|repeat)\s*=")
_STRETCHES = re.compile(r"""<svg\b[^<]*?\sdata-stretch\s*=\s*["']true""")


class TemplateFiles:
    """One project's templates, each loaded once. Those that are not drawings are Markdown."""

    sandbox_class = Sandbox

    def __init__(
        self, folder: Folder, finalize: Callable[[object], str], *, are_drawings: bool
    ) -> None:
        self.are_drawings = are_drawings
        self.locations: list[Location] = []
        self.static = StaticMarkup()
        self.embedded = Embedded()
        self.paths: dict[str, Any] = {}
        """The file behind each name that problems show."""
        self.problems = Problems()
        """Those of the files themselves, whichever card they are filled for."""
        self.bound: set[str] = set()
        """The files that have data-text, data-if or data-repeat."""
        self.stretching: set[str] = set()
        """The files that have data-stretch."""
        self._folder = folder
        self._jinja = self.sandbox_class(
            loader=jinja2.FunctionLoader(self._load), finalize=finalize
        )
        if are_drawings:
            self._jinja.extensions["locations"] = _LocationMarker(self._jinja, self)

    def start_of(self, name: FileName) -> Location:
        return Location(self._jinja.get_template(name.name).filename or name.name, 1)

    def _load(self, name: str) -> tuple[str, str, None]:
        if _PICTURE.search(name):
            raise Refusal(
                f"{quoted(name)} is a picture, and only an SVG template will do here. Show it "
                f'in one with <image href="{name}" width="100%" height="100%"/>.',
                value=name,
            )
        if name.startswith(BUNDLED):
            path = Folder(bundled_folder() / "templates").find(name.removeprefix(BUNDLED))
        else:
            try:
                path = self._folder.find(name, "templates")
            except Missing:
                if not self._exists(name):
                    raise
                path = self._folder.find(name)
        path = self._in_language(path)
        self.paths[shown(path)] = path
        source = self._source_of(path)
        if ".svg" in name.lower():
            source = with_current_check(with_tags_as_typed(source))
        if self.are_drawings:
            source = self._with_bindings(self.embedded.taken_from(source), shown(path))
        return source, shown(path), None

    def _in_language(self, path: Path) -> Path:
        return path

    def _source_of(self, path: Path) -> str:
        return read_text(path, self.problems)

    def _with_bindings(self, source: str, file: str) -> str:
        if stretches := bool(_STRETCHES.search(source)):
            self.stretching.add(file)
        if not _BINDING.search(source):
            return source
        from generator.render.template import bindings

        self.bound.add(file)
        self._jinja.add_filters(_copies=bindings.copies, _holds=bindings.holds)
        return bindings.compile_bindings(source, file, keep_rows=stretches)

    def _exists(self, name: object) -> bool:
        try:
            return bool(self._folder.find(text_of(name)))
        except Missing:
            return False


class _LocationMarker(Extension):
    """Marks each element with the template line that wrote it."""

    def __init__(self, environment: jinja2.Environment, templates: TemplateFiles) -> None:
        super().__init__(environment)
        self._templates = templates
        self._locations, self._static = templates.locations, templates.static

    def filter_stream(self, stream: TokenStream) -> Iterable[Token]:
        file = stream.filename or ""
        tokens: Iterable[Token] = stream
        if file in self._templates.bound:
            from generator.render.template.bindings import on_their_lines

            tokens = on_their_lines(stream)
        for token in tokens:
            yield self._marked(token, file) if token.type == "data" else token

    def _marked(self, token: Token, file: str) -> Token:
        line, counted_to = token.lineno, 0
        if typo := _SINGLE_BRACES.search(token.value):
            line += token.value.count("\n", 0, typo.start())
            why = f'"{typo[0]}" would print as typed, so write "{{{{ {typo[1]} }}}}"'
            raise jinja2.TemplateSyntaxError(why, line, filename=file)

        def mark(tag: re.Match[str]) -> str:
            nonlocal line, counted_to
            line += token.value.count("\n", counted_to, tag.start())
            counted_to = tag.start()
            self._locations.append(Location(file, line))
            return f'{tag[0]} {LOCATION_MARK}="{len(self._locations) - 1}"'

        marked = _START_TAG.sub(mark, token.value)
        if file not in self._templates.stretching:  # there, each object may move by itself
            self._static.learn(marked)
        return Token(token.lineno, token.type, marked)
