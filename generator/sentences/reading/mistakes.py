"""Where a sentence was written, and what is wrong with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from generator.engine import Card, Flaw


class Origin(NamedTuple):
    """A line of the rules file, or a field of a card."""

    line: int | None = None
    card: Card | None = None
    field: str | None = None

    def flaw(self, message: str, *, warning: bool = False) -> Flaw:
        return Flaw(message, self.card, line=self.line, field=self.field, warning=warning)

    def __str__(self) -> str:
        return f"line {self.line}" if self.card is None else f"{self.field} of {self.card.name}"


class Mistake(Exception):
    """Raised where the reason is known. Whoever knows the line reports it."""


class Mistakes:
    """Collects them, so that one run reports all. Without `mends`, no time is spent on advice."""

    def __init__(self, *, mends: bool = True) -> None:
        self.mends = mends
        self.flaws: dict[Flaw, None] = {}

    def error(self, origin: Origin, message: str) -> None:
        self.flaws[origin.flaw(message)] = None

    def warn(self, origin: Origin, message: str) -> None:
        self.flaws[origin.flaw(message, warning=True)] = None

    @property
    def has_errors(self) -> bool:
        return not all(flaw.warning for flaw in self.flaws)

    @contextmanager
    def at(self, origin: Origin) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            if str(mistake):  # a blank one follows from a mistake that is already reported
                self.error(origin, str(mistake))
        except RecursionError:
            self.error(origin, "this is nested too deeply. Give a part of it a name, as a term.")
