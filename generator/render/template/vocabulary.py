"""What a name in braces means: a keyword, an icon, a number, a value or a colour."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from generator.files.project_folder import Folder, Missing
from generator.problems import Refusal, nearest, quoted, suggest
from generator.render.graphics.colours import is_colour, parse_colour
from generator.render.template.context import TemplateFields
from generator.render.template.rich_text import DISC, Meaning, Part, literal

ICON_FOLDER = "templates/icons"

_ICON_SUFFIXES = (".svg", ".png", ".webp")
_NUMBER = r"[+-]?[0-9]{1,4}|[XN]"
_ANY_NUMBER = re.compile(rf"(?<!\S)(?:{_NUMBER})(?!\S)")
_IN_A_DISC = re.compile(r"[0-9]{1,4}|[XN]")
_ICON = re.compile(rf"([\w-]+)(?: ({_NUMBER}))?")
_VALUE = re.compile(r"(card|piece|settings)\.(.+)")
_ENDS_IN_VALUE = re.compile(r"(.+ )\{(.+)\}")
_N = re.compile(r"\bN\b")
_AS_TYPED = "It prints as typed. If that is meant, write \\{ for its brace."


class Icons:
    """The project's own come before the bundled ones, whatever their kind of file."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._found: dict[str, Path | None] = {}

    def find(self, name: str) -> Path | None:
        if name not in self._found:
            paths = [path for suffix in _ICON_SUFFIXES if (path := self._file(name + suffix))]
            own = [path for path in paths if path.is_relative_to(self._folder.root / ICON_FOLDER)]
            self._found[name] = next(iter(own or paths), None)
        return self._found[name]

    def names(self) -> list[str]:
        by_kind = (self._folder.names_in(ICON_FOLDER, suffix) for suffix in _ICON_SUFFIXES)
        return sorted({name for names in by_kind for name in names})

    def _file(self, name: str) -> Path | None:
        try:
            return self._folder.find(name, ICON_FOLDER)
        except Missing:
            return None


class Vocabulary(NamedTuple):
    """`names` are the template's. `warn` takes advice and the text that it is about.

    `note` hears of each field of the card that is read, and `weigh` of all text that is added.
    """

    icons: Icons
    names: Mapping[str, Any]
    warn: Callable[[str, str], None]
    note: Callable[[str], object]
    weigh: Callable[[Any], Any]

    def colour(self, name: str) -> str | None:
        if is_colour(name):
            colour = parse_colour(name)
            return str(colour) if colour.alpha else None
        from PIL.ImageColor import colormap

        advice = ""
        if name[0] == "#":
            advice = 'Use a code like "#c0392b".'
        elif meant := _slip_for(name, colormap):
            advice = f'Did you mean "{meant}"?'
        if advice:
            self.warn(f"unknown colour {quoted(name)}. {advice} {_AS_TYPED}", f"{{{name}:")
        return None

    def meaning(self, name: str) -> Meaning | None:
        """None if it is to print as typed."""
        if inner := _ENDS_IN_VALUE.fullmatch(name):  # as in {coin {card.cost}}
            number = self._value(inner[2])
            return None if number is None else self._word(inner[1] + number)
        if _VALUE.fullmatch(name):
            value = self._value(name)
            return None if value is None else Meaning(Part(value))
        return self._word(name)

    def _word(self, name: str) -> Meaning | None:
        if keyword := self._keyword(name, str):
            return keyword
        icon = _ICON.fullmatch(name)
        if icon and self.icons.find(icon[1]):
            return Meaning(Part(icon[1], icon=True, number=icon[2] or ""))
        if keyword := self._keyword(name, str.casefold):
            return keyword
        if _IN_A_DISC.fullmatch(name):
            return Meaning(Part(DISC, icon=True, number=name))
        self._refuse_mistyped_keyword(name)
        if icon and not icon[2]:  # an error, once it is drawn
            return Meaning(Part(name, icon=True))
        if icon and (meant := _slip_for(icon[1], self.icons.names())):
            advice = f'unknown icon {quoted(icon[1])}. Did you mean "{meant}"? {_AS_TYPED}'
            self.warn(advice, f"{{{name}}}")
        return None

    @property
    def _keywords(self) -> Mapping[str, str]:
        game = self.names.get("game")
        keywords: Mapping[str, str] = game.get("keywords", {}) if isinstance(game, dict) else {}
        return keywords

    def _keyword(self, written: str, spelt: Callable[[str], str]) -> Meaning | None:
        if not self._keywords:
            return None
        reminders = {spelt(name): reminder for name, reminder in self._keywords.items()}
        reminder = reminders.get(spelt(written))
        if reminder is None and (number := _ANY_NUMBER.search(written)):
            general = reminders.get(spelt(_ANY_NUMBER.sub("N", written, count=1)))
            reminder = general and _N.sub(number[0], general)
        if reminder is None:
            return None
        return Meaning(Part(written, bold=True), literal(self.weigh(reminder)))

    def _refuse_mistyped_keyword(self, written: str) -> None:
        by_words = {_ANY_NUMBER.sub("", name).strip(): name for name in self._keywords}
        words = _ANY_NUMBER.sub("", written).strip()
        meant = by_words and _slip_for(words, [*by_words, *self.icons.names()][::-1], by_words)
        if meant:
            raise Refusal(
                f'unknown keyword "{{{written}}}". Did you mean "{{{by_words[meant]}}}"? '
                "N stands for a number. If not, add it to the game's keywords.",
                value=f"{{{written}}}",
            )

    def _value(self, name: str) -> str | None:
        owner, _, key = name.partition(".")
        fields = self.names.get(owner)
        if not isinstance(fields, TemplateFields):
            self.warn(f'there is no {owner} here for "{{{name}}}". {_AS_TYPED}', f"{{{name}}}")
            return None
        if owner != "settings":
            self.note(key)
        known = {**fields.extras, **fields}
        if key in known:
            return literal(self.weigh(known[key]))
        advice = f"unknown {fields.what} {quoted(key)}. {suggest(key, fields)} {_AS_TYPED}"
        self.warn(advice, f"{{{name}}}")
        return None


def _slip_for(word: str, choices: Iterable[str], among: Iterable[str] | None = None) -> str | None:
    """Stricter than `nearest`, since braces may hold any words. It must be one of `among`."""
    from difflib import SequenceMatcher

    meant = nearest(word, choices)
    if meant is None or (among is not None and meant not in among):
        return None
    one, other = word.lower(), meant.lower()
    is_close = sorted(one) == sorted(other) or SequenceMatcher(None, one, other).ratio() >= 0.8
    return meant if is_close else None
