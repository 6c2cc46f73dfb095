"""What is wrong with a project, where, and how to say so."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

Severity = Literal["error", "warning"]

# Control codes and direction overrides would let a card's text repaint the terminal.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Location:
    """A line of a file. `subject` leads to what stands there: game, deck, card."""

    file: str
    line: int | None = None
    subject: tuple[str, ...] = ()
    cell: str = ""

    def within(self, *names: str) -> "Location":
        return replace(self, subject=self.subject + names)

    def on_line(self, line: int | None) -> "Location":
        return replace(self, line=line)

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


@dataclass(frozen=True, slots=True)
class Problem:
    severity: Severity
    location: Location
    text: str

    @property
    def file(self) -> str:
        return self.location.file

    @property
    def line(self) -> int | None:
        return self.location.line

    @property
    def message(self) -> str:
        subject = " > ".join(shorten(name) for name in self.location.subject)
        return ": ".join(part for part in (subject, self.location.cell, self.text) if part)

    def only_in(self, game_id: str, edition: str) -> "Problem":
        """The same, as a problem of one language or ink of a game: "orchard (de) > fruit"."""
        subject = self.location.subject
        rest = subject[1:] if subject[:1] == (game_id,) else subject
        location = replace(self.location, subject=(f"{game_id} ({edition})", *rest))
        return replace(self, location=location)

    def to_json(self) -> dict[str, object]:
        return {
            "severity": self.severity,
            "file": self.file,
            "line": self.line,
            "message": self.message,
        }

    def __str__(self) -> str:
        label = "warning: " if self.severity == "warning" else ""
        return printable(f"{self.location}: {label}{self.message}")


class Problems:
    """Collects problems, so that the user gets all of them in one report, and each once."""

    def __init__(self, found: Iterable[Problem] = ()) -> None:
        self._found: dict[Problem, None] = {}
        self.error_count = 0
        self.extend(found)

    def error(self, location: Location, text: str) -> None:
        self.extend([Problem("error", location, text)])

    def warn(self, location: Location, text: str) -> None:
        self.extend([Problem("warning", location, text)])

    def extend(self, found: Iterable[Problem]) -> None:
        for problem in found:
            self._found[problem] = None
            if problem.severity == "error":
                self.error_count += 1

    def raise_errors(self) -> None:
        if self.error_count:
            raise ProjectError(self)

    def __iter__(self) -> Iterator[Problem]:
        return iter(self._found)


class ProjectError(Exception):
    """The project has errors. `problems` holds them all, with any warnings."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    @classmethod
    def at(cls, location: Location, text: str) -> "ProjectError":
        return cls([Problem("error", location, text)])

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class UsageError(ValueError):
    """An argument is wrong. The message lists what would be right."""


class Refusal(Exception):
    """Something cannot be used. Raised where the reason is known but the location is not.

    `value` is the user's own text that is at fault, by which a caller may find the location.
    """

    def __init__(self, text: str = "", *, value: str = "") -> None:
        super().__init__(text)
        self.value = value


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def shorten(text: str, most: int = 60) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 3] + "..."


def quoted(value: object) -> str:
    return f'"{shorten(str(value))}"'


def listed(names: Iterable[object], joiner: str = "and", most: int = 20) -> str:
    words = [str(name) for name in names]
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    parts = [", ".join(words[:-1]), *words[-1:]]
    return f" {joiner} ".join(part for part in parts if part)


def counted(number: int, noun: str, plural: str = "") -> str:
    if number != 1:
        noun = plural or f"{noun}s"
    return f"{number:,} {noun}"


def command_line(words: Iterable[str]) -> str:
    """A command as the user would type it, with the quotes that this system's shell needs."""
    import shlex
    import subprocess

    # cmd takes single quotes for part of a word.
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def nearest(word: str, choices: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_lower_case = {choice.lower(): choice for choice in choices}
    matches = get_close_matches(word[:200].lower(), by_lower_case, n=1)
    return by_lower_case[matches[0]] if matches else None


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or else all of them."""
    options = list(choices)
    if match := nearest(word, options):
        return f'Did you mean "{match}"?'
    return f"Choose from {listed(options, 'or')}." if options else "There are none."
