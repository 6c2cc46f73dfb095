"""What a game's cover says about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from generator.problems import Location


@dataclass(frozen=True, kw_only=True)
class About:
    """A game's `about`. Each fact is text as it was typed, and is blank if it was not given."""

    author: str = ""
    version: str = ""
    minutes: str = ""
    age: str = ""
    credits: str = ""
    picture: str = ""
    locations: Mapping[str, Location] = field(default_factory=dict)

    @property
    def facts(self) -> dict[str, str]:
        return {name: value for name, value in vars(self).items() if name != "locations"}
