"""What goes wrong while a face is drawn, and how many cards' problems become a few problems."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, TypeAlias

from generator.model import CardDesign
from generator.problems import Location, Problem, Refusal, Severity, counted, listed, shorten

MISSING_CHARACTERS = "missing characters"
"""The `layout` of a problem whose `value` is the characters that no font has."""


class MissingGlyph(Refusal):
    """No font has these characters."""

    def __init__(self, characters: str) -> None:
        distinct = "".join(dict.fromkeys(characters))
        names = [f'"{one}" ({_name_of(one)})' for one in distinct]
        noun, pronoun = ("character", "it") if len(names) == 1 else ("characters", "them")
        super().__init__(
            f"no font has the {noun} {listed(names, most=60)}. Put a font that has {pronoun} in "
            "the project's fonts/ folder, or use an icon such as {star}.",
            value=distinct,
        )


def _name_of(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()


class FaceProblem(NamedTuple):
    """A problem of one face, before it is known which card or line to blame.

    `location` is in a template or a drawing, and `value` is the text at fault, if any is.
    Problems of `layout` differ from card to card in their words, but may share one cause.
    `written` is the line of the translation that holds the value, if one does.
    """

    severity: Severity
    location: Location
    text: str
    value: str = ""
    layout: str = ""
    written: Location | None = None


Blame: TypeAlias = Callable[[FaceProblem], FaceProblem]
"""Gives a problem the line of the translation that caused it, if one did."""


def unblamed(problem: FaceProblem) -> FaceProblem:
    return problem


class FaceError(Exception):
    """A problem that leaves nothing to draw. A `lasting` one would strike every card alike."""

    def __init__(self, location: Location, text: str, value: str = "", *, lasting: bool = False):
        super().__init__(text)
        self.problem = FaceProblem("error", location, text, value)
        self.lasting = lasting


class _Case(NamedTuple):
    """A problem as one card had it."""

    problem: FaceProblem
    card: CardDesign
    template: str


class ProblemLog:
    """Collects the problems of many faces, and reports each once, at the line to mend."""

    def __init__(self) -> None:
        self._cases: dict[tuple[object, ...], list[_Case]] = defaultdict(list)
        self._uses: Counter[str] = Counter()

    def add(self, card: CardDesign, template: str, problems: tuple[FaceProblem, ...]) -> None:
        self._uses[template] += 1
        for problem in problems:
            cause: tuple[object, ...] = (
                problem.severity,
                problem.location,
                problem.layout or problem.text,
            )
            if problem.layout == MISSING_CHARACTERS:
                cause = (MISSING_CHARACTERS,)
            self._cases[cause].append(_Case(problem, card, template))

    def problems(self, *, card_by_card: bool = True) -> Iterator[Problem]:
        """The report. With `card_by_card`, an error on only some cards is listed for each text."""
        for cases in self._cases.values():
            first = cases[0]
            if first.problem.layout == MISSING_CHARACTERS:
                yield _problem(_in_one_list(cases), blame_template=False)
                continue
            everywhere = len(cases) >= self._uses[first.template] > 1
            if everywhere or first.problem.severity == "warning" or not card_by_card:
                yield _problem(cases, blame_template=everywhere and bool(first.problem.layout))
                continue
            by_text: dict[str, list[_Case]] = defaultdict(list)
            for case in cases:
                by_text[case.problem.text].append(case)
            yield from (_problem(same, blame_template=False) for same in by_text.values())


def _in_one_list(cases: list[_Case]) -> list[_Case]:
    """Gives each case the list of all missing characters, so one new font can mend them all."""
    text = str(MissingGlyph("".join(case.problem.value for case in cases)))
    return [
        case._replace(problem=case.problem._replace(text=text, value=case.problem.value[0]))
        for case in cases
    ]


def _problem(cases: list[_Case], *, blame_template: bool) -> Problem:
    problem, card, _ = cases[0]
    if written := problem.written or _written_at(card, problem.value):
        location, other = written, problem.location
    elif not blame_template and all(_comes_from(c.card, c.problem.value) for c in cases[:20]):
        location, other = card.location, problem.location
    else:
        location, other = replace(problem.location, subject=card.location.subject), card.location
    names = list({case.card.location: case.card.name for case in cases}.values())[1:]
    also = listed(map(shorten, names)) if len(names) <= 3 else counted(len(names), "more card")
    notes = [f"see {other}"] if str(other) != str(location) else []
    if also:
        notes.append(f"also on {also}")
    text = f"{problem.text} ({'; '.join(notes)})" if notes else problem.text
    return Problem(problem.severity, location, text)


def _written_at(card: CardDesign, value: str) -> Location | None:
    """The line of the text at fault, if it is one that the card prints from elsewhere."""
    wanted = _letters(value)
    if not (wanted and card.texts):
        return None
    texts = [(_letters(text), at) for text, at in card.texts.items()]
    same = (at for text, at in texts if text == wanted)
    holding = (at for text, at in texts if wanted[:20] in text)
    held = (at for text, at in texts if len(text) > 2 and text[:20] in wanted)
    return next(same if _comes_from(card, value) else chain(same, holding, held), None)


def _comes_from(card: CardDesign, value: str) -> bool:
    wanted = _letters(value)
    held = (_letters(str(field)) for field in card.fields.values())
    return bool(wanted) and any(
        wanted[:20] in text or (len(text) > 2 and text[:20] in wanted) for text in held
    )


def _letters(text: str) -> str:
    return "".join(text.lower().replace("*", "").split())
