"""What a name in braces means: a keyword, an icon, a number, a value or a colour."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from generator.problems import Refusal, nearest, quoted, suggest
from generator.render.graphics.colours import parse_colour
from generator.render.icons.lookup import ICON_FOLDER, ICON_NAME, Icons
from generator.render.template.context import TemplateFields
from generator.render.template.rich_text.spans import DISC, RichSpan, literal
from generator.render.template.traces import Translating

_NUMBER = r"[+−-]?(?:[0-9]{1,4}|[XN])"
_ANY_NUMBER = re.compile(rf"(?<!\S){_NUMBER}(?!\S)")
_VALUE = r"(card|piece|settings|game)\.([^{}]+)"
_INNER_VALUE = re.compile(rf"\{{ ?{_VALUE}\}}")
_COMPASS = r"[NESW](?:(?:, [NESW])*,? (?:or|and|to) [NESW]|(?:, [NESW]){2,}|(?: ?[/–-] ?[NESW])+)"
_N = re.compile(rf"(?P<letter>\\N\b|\b{_COMPASS}\b|\bN(?:/A\b|['’](?=\w)))|\bN\b")
"""N in a reminder. It is a letter after a backslash, among compass points, and in N/A or N'a."""
_SURELY_AN_ICON = "icon."
_NEARLY_THE_SAME = 0.84
"""The likeness at which a name is taken for a typo, as "shields" is for "shield"."""
_AS_TYPED = "To print the brace itself, write \\{."


class Meaning(NamedTuple):
    """What a keyword, icon or number prints. A keyword's `reminder` is itself rich text."""

    part: RichSpan
    reminder: str = ""


class BraceNames(NamedTuple):
    """The names that one card's rich text may put in braces. It refuses any other.

    `names` are the template's. `note` is called with each field of the card that is read, and
    `weigh` with all text that is added. With `translating`, keywords and values are translated.
    """

    icons: Icons
    names: Mapping[str, Any]
    note: Callable[[str], object]
    weigh: Callable[[Any], Any]
    translating: Translating | None = None

    def colour(self, name: str) -> str:
        try:
            colour = parse_colour(name)
        except Refusal as refusal:
            raise Refusal(f"{refusal} {_AS_TYPED}") from refusal
        if not colour.alpha:
            raise Refusal(f"words in the colour {quoted(name)} would not show. Use another.")
        return str(colour)

    def meaning(self, name: str) -> Meaning | str:
        """Looks a name up. A value, such as that of card.cost, is given as rich text."""
        if name.startswith("{") and name.endswith("}") and name.count("{") == 1:
            single = quoted(f"{{{name[1:-1].strip()}}}")
            raise Refusal(f"{quoted(f'{{{name}}}')} has two pairs of braces. Write {single}.")
        if value := re.fullmatch(_VALUE, name):
            return literal(self._printed(self._value(value)))
        return self._word(_INNER_VALUE.sub(self._inner_value, name))

    def _word(self, name: str) -> Meaning:
        if keyword := self._keyword(name, str):
            return keyword
        if ICON_NAME.fullmatch(name) and self.icons.file(name):
            return Meaning(RichSpan(name, icon=True))
        found = _ANY_NUMBER.search(name)
        words, number = _ANY_NUMBER.sub("", name, count=1).strip(), found[0] if found else ""
        if ICON_NAME.fullmatch(words) and self.icons.file(words):
            return Meaning(RichSpan(words, icon=True, number=number))
        if keyword := self._keyword(name, str.casefold):
            return keyword
        if number and not words:
            return Meaning(RichSpan(DISC, icon=True, number=number))
        icon = words.removeprefix(_SURELY_AN_ICON)
        if not (ICON_NAME.fullmatch(icon) and self.icons.has(icon)):
            raise Refusal(f"{self._unknown(name, icon)} {_AS_TYPED}")
        if icon == words and (other := self._other_meaning(icon, number)):
            sure = name.replace(icon, _SURELY_AN_ICON + icon, 1)
            raise Refusal(
                f'"{{{name}}}" is an icon of game-icons.net, but may be a slip for "{{{other}}}". '
                f'Write that, or "{{{sure}}}" for the icon.'
            )
        return Meaning(RichSpan(icon, icon=True, number=number))

    def _other_meaning(self, icon: str, number: str) -> str | None:
        """The project's own field, setting, keyword or icon that this name may be a typo for."""
        from difflib import get_close_matches

        if number and self.icons.file(one := icon.removesuffix("s")):  # as in {3 coins}
            return f"{one} {number}"
        for owner in ("card", "settings"):
            if (key := icon.replace("-", "_")) in self.names.get(owner, ()):
                return f"{owner}.{key}"
        own = {_ANY_NUMBER.sub("", one).strip(): one for one in self._keywords}
        own |= {one: one for one in self.icons.own_names()}
        spelt = {words.lower().replace(" ", "-"): one for words, one in own.items()}
        near = get_close_matches(icon, spelt, 1, _NEARLY_THE_SAME)
        return spelt[near[0]] if near else None

    @property
    def _keywords(self) -> Mapping[str, str]:
        game = self.names.get("game")
        keywords: Mapping[str, str] = game.get("keywords", {}) if isinstance(game, dict) else {}
        return keywords

    def _keyword(self, written: str, spelt: Callable[[str], str]) -> Meaning | None:
        names = {spelt(name): name for name in self._keywords}
        if self.translating:  # a translated rulebook may call them by their translated names
            measuring = self.translating.measuring()
            names = {spelt(measuring.translated(name)): name for name in self._keywords} | names
        name, number = names.get(spelt(written)), "N"
        if name is None and (found := _ANY_NUMBER.search(written)):
            name, number = names.get(spelt(_ANY_NUMBER.sub("N", written, count=1))), found[0]
        if name is None:
            return None
        if (printed := self._printed(name)) != name:
            written = literal(_with_number(printed, number))
        reminder = _with_number(self._printed(self._keywords[name]), number)
        return Meaning(RichSpan(written, bold=True), literal(self.weigh(reminder)))

    def _unknown(self, name: str, words: str) -> str:
        """The message for a name that means nothing. `words` is that name without its number."""
        keywords = {_ANY_NUMBER.sub("", one).strip(): one for one in self._keywords}
        written, meant = (
            quoted(f"{{{name}}}"),
            nearest(words, [*self.icons.file_names(), *keywords]),
        )
        if meant in keywords:
            hint = f'Did you mean "{{{keywords[meant]}}}"? N stands for a number. '
        else:
            hint = f'Did you mean "{meant}"? ' if meant else ""
        if ICON_NAME.fullmatch(words) and not words[0].isupper() and meant not in keywords:
            return (
                f"unknown icon {written}. {self.icons.offer(words)} To add it, draw "
                f"{ICON_FOLDER}/{words}.svg, or save a PNG of that name."
            )
        if not hint and (icon := self.icons.named(words)):
            hint = f'For the icon, write "{{{icon}}}". '
        entry = quoted(_ANY_NUMBER.sub("N", name, count=1)) + ': ""'
        line = f'{entry} under "keywords"' if keywords else f"keywords: {{{entry}}} in the game"
        return (
            f"unknown keyword {written}. {hint}To add it, put the line {line}, with any reminder "
            "in the empty quotes."
        )

    def _inner_value(self, found: re.Match[str]) -> str:
        """The value of inner braces, such as the number in {coin {card.cost}}."""
        if value := literal(self._value(found)).strip():
            return value
        raise Refusal(f"{quoted(found[0])} is blank, so there is no number to print. Fill it in.")

    def _value(self, found: re.Match[str]) -> object:
        owner, key = found[1], found[2].strip()
        fields = self.names.get(owner)
        if not isinstance(fields, TemplateFields):
            raise Refusal(
                f'there is no {owner} here for "{{{owner}.{key}}}". Write the words out, or in a '
                "keyword's reminder use N."
            )
        known = {**fields.extras, **fields}
        if owner == "game":
            known = {name: one for name, one in known.items() if not isinstance(one, dict)}
        elif owner != "settings":
            self.note(key)
        if key not in known:
            advice = suggest(key, (name for name in known if name in fields))
            raise Refusal(f"unknown {fields.what} {quoted(key)}. {advice} {_AS_TYPED}")
        return self.weigh(known[key])

    def _printed(self, value: Any) -> Any:
        return self.translating.translated(value) if self.translating else value


def _with_number(text: str, number: str) -> str:
    return _N.sub(lambda n: n[0].lstrip("\\") if n["letter"] else number, text)
