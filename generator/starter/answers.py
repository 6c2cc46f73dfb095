"""What the user has said about a list: how to read it, and which column goes where."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from generator.loading.spreadsheet.list_keys import NONE, ListKeys
from generator.loading.spreadsheet.table import field_name
from generator.model import places
from generator.problems import UsageError, command_line, listed, quoted

COUNT, NOWHERE = "count", "nowhere"
PLACES = {COUNT: "how many copies to print", **places.PLACES, NOWHERE: "left off the cards"}
SINGLE_PLACES = (COUNT, *places.SINGLE_PLACES)

_OTHER_SPELLINGS = {"color": "colour", "flavor": "flavour", "stats": "stat"}


class ColumnUse(NamedTuple):
    """A column's place. A `heading` of "none" says that no column goes there."""

    place: str
    heading: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads PLACE=HEADING."""
        place, _, heading = (part.strip() for part in text.partition("="))
        place = _OTHER_SPELLINGS.get(place.lower(), place.lower())
        if place not in PLACES or not heading:
            raise UsageError(
                f"--use takes PLACE=HEADING, such as title=Name, and not {quoted(text)}. "
                f"PLACE is {listed(PLACES, 'or')}."
            )
        return cls(place, heading)

    def __str__(self) -> str:
        return command_line(["--use", f"{self.place}={self.heading}"])

    def fields_among(self, headings: Mapping[str, str]) -> list[str] | None:
        """The fields that it names, given each field's heading. None if one is not there.

        Commas part several headings, unless one heading has them.
        """
        if name := _field_called(self.heading, headings):
            return [name]
        if self.heading.lower() == NONE:
            return []
        names = [_field_called(part.strip(), headings) for part in self.heading.split(",")]
        return None if None in names else list(filter(None, names))


@dataclass(frozen=True)
class Answers:
    """The options of `new` and `add`, and the answers to their questions."""

    keys: ListKeys = field(default_factory=lambda: ListKeys(as_options=True))
    uses: tuple[ColumnUse, ...] = ()
    look: str | None = None
    size: str | None = None
    language: str = ""
    """The one that the game is written in, if it exists already."""

    def for_sheet(self, sheet: str) -> Self:
        return replace(self, keys=replace(self.keys, sheet=sheet))

    def with_use(self, use: ColumnUse, headings: Mapping[str, str]) -> Self:
        """These answers and one more, which replaces whatever it contradicts."""
        moved = use.fields_among(headings) or []
        kept = [
            ColumnUse(place, headings[name])
            for place, names in chosen_fields(self.uses, headings).items()
            for name in names
            if name not in moved and not (place == use.place and place in SINGLE_PLACES)
        ]
        empty = [one for one in self.uses if one.fields_among(headings) == []]
        return replace(self, uses=(*empty, *kept, use))


def chosen_fields(uses: Iterable[ColumnUse], headings: Mapping[str, str]) -> dict[str, list[str]]:
    """The fields that the user put in each place. A use that names no column here is skipped."""
    chosen: dict[str, list[str]] = {}
    taken: dict[str, str] = {}
    for use in uses:
        if (names := use.fields_among(headings)) is None:
            continue
        fields = chosen.setdefault(use.place, [])
        for name in names:
            if taken.setdefault(name, use.place) != use.place:
                raise UsageError(
                    f"{quoted(headings[name])} cannot be both {taken[name]} and {use.place}. "
                    "Leave out one --use."
                )
            fields += [name] * (name not in fields)
        if len(fields) > 1 and use.place in SINGLE_PLACES:
            both = listed(quoted(headings[name]) for name in fields)
            raise UsageError(f"Only one column can be the {use.place}, and --use gives {both}.")
    return chosen


def _field_called(wanted: str, headings: Mapping[str, str]) -> str | None:
    word = field_name(wanted) or wanted
    exact = (name for name, heading in headings.items() if heading == wanted)
    near = (name for name, heading in headings.items() if word in (name, field_name(heading)))
    return next(exact, None) or next(near, None)
