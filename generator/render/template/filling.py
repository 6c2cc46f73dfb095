"""Fills templates, and traces every problem back to a template's line."""

import math
import re
import traceback
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple, NoReturn

import jinja2
from markupsafe import Markup

from generator import limits
from generator.files.project_folder import Folder
from generator.model import CardDesign, Component, FileName, Game
from generator.problems import Location, Refusal
from generator.render.face_problems import Blame, FaceError, FaceProblem, unblamed
from generator.render.graphics import colours
from generator.render.icons.lookup import IconLink, Icons
from generator.render.template.advice import filling_advice, syntax_advice
from generator.render.template.context import Deferred, written_at
from generator.render.template.qr_code import qr_address
from generator.render.template.rich_text.blocks import with_cells_marked
from generator.render.template.rich_text.names import BraceNames
from generator.render.template.rich_text.parser import RichTextOptions, parse_rich
from generator.render.template.rich_text.spans import BREAK, RichSpan, as_svg, literal, text_of
from generator.render.template.sandbox.environment import TooMuchWork, Usage
from generator.render.template.template_files import TemplateFiles
from generator.render.template.unprinted import (
    blanking,
    prints_nowhere,
    unplaced_fields,
)

_MAY_BE_MARKED = re.compile(r"[*{}<\\]")
_QR_STEPS = limits.TEMPLATE_STEPS // 100
_MOST_TYPOS = 20
"""In the rich text of one card or rulebook. Each costs a search for what was meant."""
_MATHS: dict[str, Any] = {
    "sin": lambda degrees: math.sin(math.radians(degrees)),
    "cos": lambda degrees: math.cos(math.radians(degrees)),
    "sqrt": math.sqrt,
}


class Filled(NamedTuple):
    """A filled template, and the fields that it read."""

    text: str
    problems: list[FaceProblem]
    usage: Usage


class Templates(TemplateFiles):
    """The templates of one project. `printer` turns each `{{ value }}` into text."""

    def __init__(self, folder: Folder, printer: Callable[[object], str] = literal) -> None:
        super().__init__(folder, self._print, are_drawings=printer is literal)
        self._icons = Icons(folder)
        self._names: Mapping[str, Any] = {}
        self._lines: dict[tuple[jinja2.Template, int], int] = {}
        self._printer = printer
        self._problems: list[FaceProblem] = []
        self._typos = 0
        self._jinja.globals.update(
            _MATHS, exists=self._exists, fail=_fail, warn=self._warn, qr=self._qr
        )
        self._jinja.globals["check_columns"] = self._check_columns
        self.add_filters = self._jinja.add_filters
        self.add_filters(rich=self._rich, mix=colours.mix, ink_on=colours.ink_on)
        self.add_filters(blanking=blanking, styled=_styled, lines=self._as_lines)
        self.add_filters(as_printed=lambda text: text)  # it differs only in a translation
        self._jinja.globals.update(icon=self._icon, picture=self._picture)
        self._jinja.tests["icon"] = lambda value: bool(self._icons.named(value))
        self._jinja.tests["colour"] = colours.is_colour

    def fill(self, name: FileName, names: Mapping[str, Any]) -> Filled:
        """Fills a template with these names. Whatever stops it becomes a `FaceError`."""
        self._problems, self._names, self._typos = [], names, 0
        try:
            return self._render(name, names)
        except jinja2.TemplateSyntaxError as error:
            location = Location(error.filename or name.name, error.lineno)
            advice = syntax_advice(error, self._jinja.filters)
            raise FaceError(location, advice, lasting=True) from error
        except Exception as error:  # a template can raise whatever Python can
            line = self._line_of(error)
            lasting = line is None or isinstance(error, TooMuchWork | RecursionError)
            value = error.value if isinstance(error, Refusal) else ""
            advice = filling_advice(error, names)
            raise FaceError(line or name.location, advice, value, lasting=lasting) from error

    def _render(self, name: FileName, names: Mapping[str, Any]) -> Filled:
        text, usage = self._jinja.render(name.name, names)
        return Filled(text, self._problems, usage)

    def translated(self, value: Any) -> Any:
        """A value that the latest filling gave to a function, as it prints."""
        return value

    def for_drawing(self, value: Any) -> Any:
        """A value that a rulebook hands to a drawing, which must not translate it again."""
        return value

    def art_in_translation(self, svg: str, start: Location) -> str:
        """A drawing that is no template, as it prints."""
        return svg

    def blame(self) -> Blame:
        """For the problems of the latest filling, some of which are found only much later."""
        return unblamed

    def fill_card(
        self,
        name: FileName,
        names: Mapping[str, Any],
        subject: tuple[Game, Component, CardDesign],
        *,
        is_front: bool,
    ) -> Filled:
        """Also gives the template `place`. A look must print each side's fields."""

        def places() -> object:
            from generator.render.template.places import CardPlaces

            rich, report = self._jinja.filters["rich"], self._problems.append
            return CardPlaces(*subject, names["card"], rich, self._note_field, report)

        place = Deferred(places)
        filled = self.fill(name, {"place": place, **names})
        _, deck, card = subject
        if place.was_made if is_front else deck.placing.use.get("back"):
            read = set(filled.usage.fields)
            for field, advice in unplaced_fields(deck, card, read, is_front=is_front):
                self._note_field(field)
                if value := text_of(card.get(field)).strip():
                    self._problems.append(FaceProblem("error", self.start_of(name), advice, value))
        return filled

    def current_line(self) -> Location:
        """For a function or filter that a template has called: the line of that call."""
        for frame, line in traceback.walk_stack(None):
            if template := frame.f_globals.get("__jinja_template__"):
                if (template, line) not in self._lines:  # Jinja is slow to look one up
                    self._lines[template, line] = template.get_corresponding_lineno(line)
                return Location(template.filename, self._lines[template, line])
        return Location("")

    def reading(self, locate: Callable[[str], Location]) -> RichTextOptions:
        """How the latest filling reads rich text. Its typos join that filling's problems."""
        vocabulary = BraceNames(self._icons, self._names, self._note_field, self._jinja.weigh)
        return RichTextOptions(vocabulary, partial(self._report_typo, locate))

    def parse_rich(self, value: object, *, reminders: bool, html: bool) -> list[RichSpan]:
        return self._spans(str(literal(self._jinja.weigh(value))), reminders=reminders, html=html)

    def _spans(self, text: str, *, reminders: bool, html: bool) -> list[RichSpan]:
        if not _MAY_BE_MARKED.search(text):  # most names and numbers
            return [RichSpan(text)] if text else []
        reading = self.reading(lambda _: self.current_line())
        return parse_rich(text, reading._replace(reminders=reminders, html=html))

    def _icon(self, value: object, colour: object = "") -> str:
        """The href of an icon, for an <image>."""
        text = text_of(value)
        if not (name := self._icons.named(text)):
            raise Refusal(self._icons.unknown(text), value=text)
        paint = str(colours.parse_colour(text_of(colour))) if colour else ""
        return IconLink(name, paint).href

    def _picture(self, value: object, colour: object = "") -> str:
        """The href for a cell that names a file or an icon."""
        return self._icon(value, colour) if self._icons.named(value) else text_of(value)

    def _warn(self, why: object) -> str:
        self._problems.append(FaceProblem("warning", self.current_line(), text_of(why)))
        return ""

    def _report_typo(self, locate: Callable[[str], Location], advice: str, value: str) -> None:
        location = written_at(value, self._names) or locate(value)
        self._typos += 1
        if self._typos > _MOST_TYPOS:
            raise Refusal(advice, value=value)
        self._problems.append(FaceProblem("error", location, advice, value))

    def _check_columns(self, known: Iterable[str]) -> str:
        """Reports each field that prints nowhere. `known` are those that need no other place."""
        card, deck = self._names["card"], self._names["deck"]
        placed = {*known, *self._jinja.usage.fields}
        for field in deck["fields"]:
            if field not in placed:
                self._note_field(field)
                if value := text_of(card[field]):
                    advice = prints_nowhere(field, deck["unprinted"])
                    self._problems.append(FaceProblem("error", self.current_line(), advice, value))
        return ""

    def _note_field(self, field: str) -> None:
        self._jinja.usage.fields.add(field)

    def _qr(self, text: object) -> str:
        self._jinja.spend(_QR_STEPS)
        return qr_address(text_of(self._jinja.weigh(text)))

    def _print(self, value: object) -> str:
        return self._printer(self._jinja.weigh(value))

    def _rich(self, value: object, *, reminders: bool = True, html: bool = False) -> Markup:
        text = with_cells_marked(str(literal(self._jinja.weigh(value))))
        return as_svg(self._spans(text, reminders=reminders, html=html))

    def _as_lines(self, values: Iterable[object]) -> Markup:
        return Markup(BREAK).join(filter(None, map(literal, self._jinja.weigh(list(values)))))

    def _line_of(self, error: Exception) -> Location | None:
        frames = reversed(list(traceback.walk_tb(error.__traceback__)))
        locations = (Location(frame.f_code.co_filename, line) for frame, line in frames)
        return next((location for location in locations if location.file in self.paths), None)


def _styled(words: object, **style: object) -> Markup:
    """Words in a <tspan> with these attributes, in whose names "_" stands for "-"."""
    pair = Markup(' {}="{}"')
    attributes = Markup().join(pair.format(n.replace("_", "-"), one) for n, one in style.items())
    text = literal(words)
    return Markup("<tspan{}>{}</tspan>").format(attributes, text) if text else Markup()


def _fail(why: object) -> NoReturn:
    """Stops a template with its author's message, which quotes the value that is wrong."""
    text = text_of(why)
    quote = re.search('"(.+?)"', text)
    raise Refusal(text, value=quote[1] if quote else "")
