"""A project's templates, for a game in one of its translations."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from generator.files.project_folder import Folder, bundled_folder
from generator.model import FileName
from generator.model.translator import Translated, Translator
from generator.problems import Location
from generator.render.face_problems import MISSING_CHARACTERS, Blame, FaceProblem
from generator.render.template.filling import Filled, Templates
from generator.render.template.rich_text.parser import RichTextOptions
from generator.render.template.rich_text.spans import literal
from generator.render.template.traces import IN_THE_TEMPLATE, Insert, origin, parts_of, with_trace
from generator.render.template.translating.sandbox import TracingSandbox
from generator.render.template.translating.svg_words import reworded
from generator.render.template.translating.wording import Wording

_MARKUP = re.compile(r"\{[^{}:]*[:}]|[}\n|]")
_SURELY_QUOTED = 8
"""In characters. A shorter value, such as a colour, may be in a translation by chance."""


class TranslatingTemplates(Templates):
    """Fills templates with the source values, and then translates the words that they print."""

    sandbox_class = TracingSandbox
    _jinja: TracingSandbox

    def __init__(
        self, folder: Folder, translator: Translator, printer: Callable[[object], str] = literal
    ) -> None:
        super().__init__(folder, printer)
        self._translator = translator
        self._jinja.wording = Wording(translator, Location(""))
        self._is_filled = False

    def _render(self, name: FileName, names: Mapping[str, Any]) -> Filled:
        wording = Wording(self._translator, name.location, is_translated=not self.are_drawings)
        self._jinja.wording, self._jinja.replaying = wording, None
        if own := names.get("own"):
            names = {**names, "own": lambda phrase, /, **values: own(phrase, **self._all(values))}
        self._is_filled = False
        filled = super()._render(name, names)
        self._is_filled = True
        self._jinja.allow_steps(names)
        wording.where = self.start_of(name)
        if self.are_drawings:
            text = reworded(parts_of(filled.text), wording, self.locations)
        else:
            text = str(wording.translated(filled.text))
            self._jinja.replaying = wording  # its braces are read next
        return filled._replace(text=text)

    def _in_language(self, path: Path) -> Path:
        """The project's own Markdown has a file for each language."""
        root = self._folder.root
        if self.are_drawings or path.suffix.lower() != ".md" or not path.is_relative_to(root):
            return path
        if path.parent == bundled_folder() / "templates":  # our own, which uses `own`
            return path
        name, line = path.relative_to(root).as_posix(), self.current_line()
        return self._folder.find(self._translator.markdown(name, line))

    def _all(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {name: self.translated(value) for name, value in values.items()}

    def translated(self, value: Any) -> Any:
        return self._jinja.wording.translated(value)

    def for_drawing(self, value: Any) -> Any:
        if type(value) in (list, tuple):
            return type(value)(map(self.for_drawing, value))
        if type(value) is dict:
            return {self.for_drawing(key): self.for_drawing(one) for key, one in value.items()}
        if type(value) is str:
            return Translated(value)
        if isinstance(value, str) and origin(value)[1] == IN_THE_TEMPLATE:
            return with_trace(value, [Insert("text", value, lambda _: self.translated(value))])
        return value

    def art_in_translation(self, svg: str, start: Location) -> str:
        wording = replace(self._jinja.wording, where=start)
        return reworded([svg], wording, None)

    def reading(self, locate: Callable[[str], Location]) -> RichTextOptions:
        reading = super().reading(locate)
        vocabulary = reading.vocabulary._replace(translating=self._jinja.replaying)
        return reading._replace(vocabulary=vocabulary)

    def current_line(self) -> Location:
        line = super().current_line()
        return line if line.file else self._jinja.wording.where

    def _line_of(self, error: Exception) -> Location | None:
        """An error in a translation has a line too, or it would be taken for every card's."""
        return self._jinja.wording.where if self._is_filled else super()._line_of(error)

    def _report_typo(self, locate: Callable[[str], Location], advice: str, value: str) -> None:
        super()._report_typo(locate, advice, value)
        given = self._jinja.wording.given
        if self._jinja.replaying and (line := self._line_behind(value, given, self.are_drawings)):
            self._problems[-1] = self._problems[-1]._replace(location=line, written=line)

    def blame(self) -> Blame:
        return partial(self._blamed, self._jinja.wording.given)

    def _blamed(self, given: list[str], problem: FaceProblem) -> FaceProblem:
        value = problem.value[:1] if problem.layout == MISSING_CHARACTERS else problem.value
        if problem.written or not (value and (problem.layout or len(value) >= _SURELY_QUOTED)):
            return problem
        return problem._replace(written=self._line_behind(value, given, bool(problem.layout)))

    def _line_behind(self, value: str, given: list[str], may_be_whole: bool) -> Location | None:
        translation = _behind(value, given, is_whole=may_be_whole)
        return self._translator.written_at(translation or value)


def _behind(printed: str, translations: Iterable[str], *, is_whole: bool) -> str:
    """The translation that holds some text, or else the longest that a whole <text> holds."""
    wanted = _letters(printed)

    def share(translation: str) -> int:
        if wanted == _letters(translation):
            return len(wanted) + 1
        if wanted in _letters(translation):
            return len(wanted)
        stretches = map(_letters, _MARKUP.split(translation)) if is_whole else ()
        return sum(len(stretch) for stretch in stretches if stretch in wanted)

    best = max(translations, key=share, default="")
    return best if share(best) else ""


def _letters(text: str) -> str:
    return "".join(text.casefold().replace("*", "").split())
