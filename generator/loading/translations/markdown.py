"""Translated Markdown, such as rulebook.de.md: is it there, up to date and complete?"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from generator.checks.translations import markdown_differences
from generator.files.project_folder import read_text, shown
from generator.loading.translations.record import MarkdownSource, digest
from generator.model.translator import has_words
from generator.problems import Location, Problem, quoted

_PARAGRAPH = re.compile(r"(?:^.*\S.*\n?)+", re.MULTILINE)
_CODE = re.compile(r"\{\{.{0,2000}?\}\}|\{%.{0,2000}?%\}|\{#.{0,5000}?#\}", re.DOTALL)


def twin_name(name: str, language: str, source_language: str) -> str:
    """rulebook.de.md, for rulebook.md or rulebook.en.md."""
    path = PurePosixPath(name.replace("\\", "/"))
    stem = path.stem.removesuffix(f".{source_language}")
    return str(path.with_name(f"{stem}.{language}{path.suffix}"))


@dataclass
class MarkdownPair:
    """A source file and its translation, with what was `recorded` of them.

    `translation` is None while there is no such file.
    """

    source_path: Path
    path: Path
    source: str
    translation: str | None
    recorded: MarkdownSource | None

    @classmethod
    def read(cls, source: Path, path: Path, recorded: MarkdownSource | None) -> "MarkdownPair":
        translation = read_text(path) if path.exists() else None
        return cls(source, path, read_text(source), translation, recorded)

    @property
    def has_words(self) -> bool:
        """Whether the source says anything of its own, in its prose or in captions."""
        return has_words(_CODE.sub("", self.source)) or "caption" in self.source

    @property
    def is_copy(self) -> bool:
        """Whether the translation is still its source's words, as they are or as they were."""
        if self.translation is None or not self.has_words:
            return False
        paragraphs = _digests(self.translation)
        return paragraphs in (_digests(self.source), self.recorded and self.recorded.source)

    @property
    def is_untranslated(self) -> bool:
        return self.is_copy or (self.translation is None and self.has_words)

    @property
    def is_stale(self) -> bool:
        """Whether the source has changed since the translation last did."""
        if not self.recorded or self.translation is None:
            return False
        if self.recorded.source == _digests(self.source):
            return False
        if self.recorded.translation == digest(self.translation) or self._left_behind():
            return True
        # The same paragraphs of both have changed, and only the dates say which came last.
        return self.source_path.stat().st_mtime_ns > self.path.stat().st_mtime_ns

    def record(self, *, still_right: bool) -> MarkdownSource:
        """What to record now. A stale translation keeps its old source."""
        text = self.source if self.translation is None else self.translation
        if self.recorded and (self.is_copy or (self.is_stale and not still_right)):
            return self.recorded._replace(translation=digest(text))
        return MarkdownSource(digest(text), _digests(self.source), _digests(text))

    def problems(self, language: str, rename: Callable[[str], str]) -> Iterator[Problem]:
        """What is wrong, but for being stale. `rename` gives keywords their source names."""
        name, command = self.source_path.name, f"cardmill translate {language}"
        here = Location(shown(self.path), 1)
        if self.translation is None:
            if self.has_words:
                text = f'there is no {self.path.name}. Run "{command}" for a copy to translate.'
                yield Problem("error", Location(shown(self.source_path), 1), text)
        elif self.is_copy:
            text = (
                f"this is still a copy of {name}. Translate it. If it has nothing to translate, "
                "add a line {# same words #}."
            )
            yield Problem("error", here, text)
        elif found := markdown_differences(self.source, rename(self.translation)):
            text = (
                f"compared with {name}, this {found}. Correct it. If that is meant, name what it "
                f"lacks in a comment, like {{# {found.lacks[0]} #}}."
            )
            yield Problem("error", here, text)

    def stale_problem(self, language: str) -> Problem:
        text = (
            f"{self.source_path.name} has changed since this was translated{self._change()}. "
            "Bring it up to date. If it is still right, run "
            f'"cardmill translate {language} --still-right".'
        )
        return Problem("error", Location(shown(self.path), self._left_behind() or 1), text)

    def _left_behind(self) -> int | None:
        """The line of a paragraph that is as it was, although its source is not."""
        then = self.recorded
        if not (then and self.translation) or len(then.source) != len(then.paragraphs):
            return None
        sources = set(_digests(self.source))
        pairs = [*zip(then.source, then.paragraphs, strict=True)]
        behind = {new for old, new in pairs if old not in sources}
        behind -= {new for old, new in pairs if old in sources}
        for found in _PARAGRAPH.finditer(self.translation):
            if digest(found[0]) in behind:
                return self.translation.count("\n", 0, found.start()) + 1
        return None

    def _change(self) -> str:
        known = set(self.recorded.source if self.recorded else ())
        for found in _PARAGRAPH.finditer(self.source):
            if digest(found[0]) not in known:
                line = self.source.count("\n", 0, found.start()) + 1
                return f", first at line {line} ({quoted(found[0])})"
        return ": a paragraph was removed or moved"


def _digests(text: str) -> list[str]:
    return [digest(paragraph) for paragraph in _PARAGRAPH.findall(text)]
