"""Gathers what one drawing uses, and what is wrong with it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from generator.problems import Location, Severity
from generator.render.faults import Fault
from generator.render.prepare.art import Art
from generator.render.svg.document import Element
from generator.render.text.fonts import Font
from generator.render.text.stand_ins import PlainText


@dataclass
class Collector:
    locate: Callable[[Element], Location]
    faults: list[Fault] = field(default_factory=list)
    fonts: set[Font] = field(default_factory=set)
    art: dict[str, Art] = field(default_factory=dict)
    pictures: dict[str, int] = field(default_factory=dict)
    """The size in bytes of each staged file."""
    passages: list[list[PlainText]] = field(default_factory=list)
    """The plain text behind each stand-in. Only a face has any: art is drawn many times."""
    elements: int = 0

    def fault(
        self, severity: Severity, element: Element, text: str, value: str = "", layout: str = ""
    ) -> None:
        self.faults.append(Fault(severity, self.locate(element), text, value, layout))

    def add_art(self, art: Art) -> None:
        """Once for each time that it is shown."""
        if art.id not in self.art:
            self.art[art.id] = art
            self.faults += art.faults
            self.fonts |= art.fonts
            self.pictures |= art.pictures
        self.elements += art.elements

    def add(self, other: "Collector") -> None:
        """What some elements with no text brought."""
        self.faults += other.faults
        self.fonts |= other.fonts
        self.art |= other.art
        self.pictures |= other.pictures
        self.elements += other.elements

    def definitions(self) -> dict[str, bytes]:
        return {name: svg for art in self.art.values() for name, svg in art.definitions.items()}
