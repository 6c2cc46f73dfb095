"""Gathers what one drawing uses, and what is wrong with it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from generator.problems import Location, Severity
from generator.render.face_problems import FaceProblem
from generator.render.graphics.geometry import Box
from generator.render.prepare.images.art import Art
from generator.render.svg.document import Element
from generator.render.text.plain_text import PlainText
from generator.render.text.typefaces.fonts import Font


@dataclass
class Collector:
    """The fonts, art, pictures, ids and problems that a walk has met so far."""

    locate: Callable[[Element], Location]
    problems: list[FaceProblem] = field(default_factory=list)
    fonts: set[Font] = field(default_factory=set)
    art: dict[str, Art] = field(default_factory=dict)
    pictures: dict[str, int] = field(default_factory=dict)
    """The size in bytes of each staged file."""
    passages: list[list[PlainText]] = field(default_factory=list)
    """The plain text behind each placeholder. Only a face has any: art is drawn many times."""
    game_icons: set[str] = field(default_factory=set)
    elements: int = 0
    ids: set[str] = field(default_factory=set)
    references: list[tuple[Element, str]] = field(default_factory=list)
    """Each element that refers to an id, with that reference."""

    def report(
        self, severity: Severity, element: Element, text: str, value: str = "", layout: str = ""
    ) -> None:
        self.problems.append(FaceProblem(severity, self.locate(element), text, value, layout))

    def add_art(self, art: Art) -> None:
        """Notes one showing of this art."""
        if art.id not in self.art:
            self.art[art.id] = art
            self.problems += art.problems
            self.fonts |= art.fonts
            self.pictures |= art.pictures
            self.game_icons |= art.game_icons
        self.elements += art.elements

    def as_art(self, name: str, view: Box, size: tuple[float, float], markup: bytes) -> Art:
        """The drawing as art that others may show."""
        definitions = {**self.definitions(), name: markup}
        problems, fonts = tuple(self.problems), frozenset(self.fonts)
        pictures, icons = self.pictures, frozenset(self.game_icons)
        return Art(name, view, *size, definitions, self.elements, problems, fonts, pictures, icons)

    def definitions(self) -> dict[str, bytes]:
        return {name: svg for art in self.art.values() for name, svg in art.definitions.items()}
