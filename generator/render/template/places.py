"""What a look reads as `place`: a card's fields, gathered by where the deck's `use` puts them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

from markupsafe import Markup

from generator.model import CardDesign, Component, Game
from generator.model.places import ART_POSITION, PLACES, value_key
from generator.model.themes import COLOUR_CODE, Theme, themes_for, themes_of
from generator.model.translator import Translated
from generator.model.twins import twins_of
from generator.model.values import as_text
from generator.problems import Refusal, quoted, suggest
from generator.render.face_problems import FaceProblem
from generator.render.graphics.colours import is_colour, parse_colour
from generator.render.template.context import TemplateFields
from generator.render.template.rich_text.spans import BREAK, literal
from generator.render.template.traces import as_value, escaped, joined, part_by_part, replayed

_FIRST_DECK = "main"
_PIP = r"\{[^{}]+\}|[0-9]+|[XWUBRG]"
_PLAIN_PIP = re.compile(r"[0-9]+|[XWUBRG]")
_PIP_COLOURS = {"W": "#fdf3c4", "U": "#b5d9f2", "B": "#c9c1c4", "R": "#f6b49b", "G": "#b4d9ae"}
_KEYWORD_NUMBER = re.compile(r"(?<!\S)(?:[+−-]?[0-9]{1,4}|[XN])(?!\S)")
_NEW_LINE, _DOT, _SPACE, _GLUE = map(Markup, (BREAK, " · ", " ", "\u00a0"))
_BOLD, _END = Markup('<tspan font-weight="bold">'), Markup("</tspan>")


class CardPlaces:
    """One card's places. Each is worked out when a template asks, and notes the fields it read.

    Words are given as rich text, ready to print. `cell` gives the values as they were typed.
    """

    def __init__(
        self,
        game: Game,
        deck: Component,
        card: CardDesign,
        values: Mapping[str, Any],
        rich: Callable[..., Markup],
        note: Callable[[str], object],
        report: Callable[[FaceProblem], object],
    ) -> None:
        self._game, self._deck, self._card = game, deck, card
        self._values, self._translates = values, game.translator.translates
        self._placing = deck.placing
        self._fields = _fields_by_place(deck)
        self._as_rich, self._note, self._report = rich, note, report

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        known = (one for one in vars(CardPlaces) if not one.startswith("_"))
        raise Refusal(f"unknown place {quoted(name)}. {suggest(name, known)}")

    def cell(self, place: str) -> str:
        """The value of a place's first field, for a condition to test."""
        if place not in PLACES:
            raise Refusal(f"unknown place {quoted(place)}. {suggest(place, PLACES)}")
        return next(map(self._value, self._fields[place]), "")

    @cached_property
    def title(self) -> Markup:
        return joined(_DOT, self._words("title"))

    @cached_property
    def art(self) -> str:
        """The first picture. Only `pictures` counts as printing the others."""
        return next(filter(None, map(self._value, self._fields["art"])), "")

    @cached_property
    def pictures(self) -> list[str]:
        return [value for _, value in self._filled("art")]

    @property
    def art_position(self) -> str:
        return self._value(ART_POSITION)

    @cached_property
    def type(self) -> Markup:
        """The type line. It names a colour such as "red" too: not everyone can tell it by eye."""
        return joined(_DOT, filter(None, (*self._words("type", stop=1), self.subtype)))

    @cached_property
    def subtype(self) -> Markup:
        """The type line without its first field, for a look that shows that as a symbol."""
        words = self._words("type", start=1)
        for name, value in self._filled("colour"):
            is_printed = any(name in self._fields[one] for one in PLACES if one != "colour")
            if not is_printed and not _is_code(value):
                words.append(self._rich(value))
        return joined(_DOT, words)

    @cached_property
    def text(self) -> Markup:
        """The keywords, and then a paragraph for each field."""
        names = (name for _, cell in self._filled("keywords") for name in _keywords_in(cell))
        keywords = joined(Markup(", "), map(self._keyword, names))
        return joined(_NEW_LINE, filter(None, (keywords, *self._words("text"))))

    @cached_property
    def flavour(self) -> Markup:
        return joined(_NEW_LINE, self._words("flavour"))

    @cached_property
    def back(self) -> Markup:
        return joined(_NEW_LINE, self._words("back"))

    @cached_property
    def small(self) -> Markup:
        return _in_a_line(self._items("small"))

    @cached_property
    def cost(self) -> Markup:
        """The pips as a line of words."""
        icons = (pip["value"] for pip in self._icons())
        return joined(_DOT, filter(None, (_in_a_line(self._items("cost")), *icons)))

    @cached_property
    def stat(self) -> Markup:
        """The stats as a line of words."""
        return _in_a_line(self.stats)

    @cached_property
    def stats(self) -> list[TemplateFields]:
        return self._items("stat")

    @cached_property
    def figures(self) -> Markup:
        """The stats with no labels, as on a counter. A dash keeps the place of a blank one."""
        values = [self._value(name) for name in self._fields["stat"]]
        return (
            joined(_DOT, [self._rich(value or "–") for value in values])
            if any(values)
            else Markup()
        )

    @cached_property
    def pips(self) -> list[TemplateFields]:
        """The cost in parts, and then the icons. Several cost fields have a labelled pip each."""
        if len(self._fields["cost"]) > 1:
            pips = self._items("cost")
        else:
            pips = [pip for name, cost in self._filled("cost") for pip in self._parts(name, cost)]
        return pips + self._icons()

    @cached_property
    def colour(self) -> str:
        """The colour of the card's theme.

        A card with no type has its deck's. It may be blank: the look's own then stands in.
        """
        colour: str = self.theme(self.cell("colour") or self.cell("type"))["colour"]
        return colour or self.deck_colour

    @cached_property
    def emblem(self) -> str:
        return str(self.theme(self.cell("type"))["emblem"])

    def theme(self, value: object) -> TemplateFields:
        """The `colour`, `emblem` and `symbol` of a value."""
        key, placing = value_key(value), self._placing
        themes = _themes(self._deck)
        if key not in themes:
            themes = themes_for([key], placing.colours, placing.emblems)
        theme = themes.get(key, Theme(""))
        if _is_code(key) and key not in placing.colours:
            theme = theme._replace(colour=key)
        return TemplateFields("part of a theme", {**theme._asdict(), "colour": self._paint(theme)})

    @property
    def deck_name(self) -> str:
        """What tells this deck's backs from another's. The first deck of a project has none."""
        name = self._deck.id
        heading = self._placing.heading_of(name.replace("-", " "))
        return "" if name == _FIRST_DECK else self._as_value(heading)

    @property
    def deck_colour(self) -> str:
        if not self.deck_name and _FIRST_DECK not in self._placing.colours:
            return ""
        themes = themes_for((_FIRST_DECK, *self._game.decks, self._deck.id), self._placing.colours)
        return self._paint(themes[value_key(self._deck.id)])

    def _paint(self, theme: Theme) -> str:
        """A theme's colour. A mistake in one is reported at its line of cards.yaml."""
        try:
            return theme.colour and str(parse_colour(theme.colour))
        except Refusal as refusal:
            if theme.colour not in self._placing.locations:
                raise
            location = self._placing.locations[theme.colour]
            self._report(FaceProblem("error", location, str(refusal)))
            return ""

    def _value(self, name: str) -> str:
        self._note(name)
        if not self._translates:
            return as_text(self._card.get(name)).strip()
        text: str = replayed(lambda value: as_text(value).strip(), self._values.get(name, ""))
        return text

    def _as_value(self, text: str) -> str:
        """Words from the deck that are no field's whole value, such as a heading."""
        return as_value(text, "label", self._deck.location) if self._translates else text

    def _filled(self, place: str, start: int = 0, stop: int | None = None) -> list[tuple[str, str]]:
        names = self._fields[place][start:stop]
        return [(name, value) for name in names if (value := self._value(name))]

    def _rich(self, value: str) -> Markup:
        return self._as_rich(value, html=True)

    def _words(self, place: str, start: int = 0, stop: int | None = None) -> list[Markup]:
        """Each filled field of a place. Only one that `labels` names has a label before it."""
        return [
            joined(_SPACE, (_bold(self._label(name)), self._rich(value)))
            if self._placing.labels.get(name)
            else self._rich(value)
            for name, value in self._filled(place, start, stop)
        ]

    def _label(self, name: str) -> Markup:
        if name in self._placing.labels:
            return self._rich(self._as_value(self._placing.labels[name]))
        return _as_markup(self._as_value(self._placing.heading_of(name)))

    def _items(self, place: str) -> list[TemplateFields]:
        return [_item(self._label(name), self._rich(value)) for name, value in self._filled(place)]

    def _parts(self, name: str, cost: str) -> Iterator[TemplateFields]:
        """A pip for each part of a cost like {2}{flame} or 2RR. Any other stays whole."""
        label = self._label(name) if name in self._placing.labels else ""
        if label or not re.fullmatch(rf"(?:(?>{_PIP}) ?)++", cost):
            yield _item(label, self._rich(cost))
            return
        for part in re.findall(_PIP, cost):
            if _PLAIN_PIP.fullmatch(bare := part.strip("{}")):
                yield _item("", escaped(Translated(bare)), _PIP_COLOURS.get(bare, ""))
            else:
                yield _item("", self._rich(part))

    def _icons(self) -> list[TemplateFields]:
        names = (name.strip(" {}") for _, cell in self._filled("icon") for name in cell.split(","))
        icons = ("{" + "-".join(name.lower().split()) + "}" for name in names if name)
        return [_item("", self._rich(icon)) for icon in icons]

    def _keyword(self, name: str) -> Markup:
        """A keyword with its reminder, or merely in bold until cards.yaml gives it one."""
        declared = {one.casefold() for one in self._game.keywords}
        twin = self._keyword_twins.get(name, "")
        if not declared & {name.casefold(), _KEYWORD_NUMBER.sub("N", name, count=1).casefold()}:
            return _bold(_as_markup(Translated(twin) if twin else self._as_value(name)))
        meant = self._game.translator.with_source_keywords(f"{{{twin or name}}}")
        if meant.casefold() != f"{{{name}}}".casefold():
            advice = (
                f"the keyword {quoted(name)} prints by its row in the translation file, and not "
                f"as {quoted(twin)}. Give it the same name in both places."
            )
            self._report(FaceProblem("warning", self._card.location, advice))
        return self._rich(f"{{{name}}}")

    @cached_property
    def _keyword_twins(self) -> dict[str, str]:
        """What a field such as keywords_de calls each of this card's keywords."""
        translator, twins = self._game.translator, dict[str, str]()
        for value in map(self._card.get, self._fields["keywords"]):
            for cell in value if isinstance(value, tuple) else [value]:
                if isinstance(cell, str) and translator.language in twins_of(cell):
                    words = translator.words(cell, self._card.location)
                    names, others = _keywords_in(cell), _keywords_in(words)
                    if len(names) != len(others):
                        raise Refusal(
                            f"{quoted(words)} must name each keyword of {quoted(cell)}, in the "
                            "same order, with commas between them.",
                            value=words,
                        )
                    twins |= dict(zip(names, others, strict=True))
        return twins


def _keywords_in(cell: str) -> list[str]:
    names = (name.strip(" {}") for name in re.split("[,;\n]", cell.strip().strip("[]")))
    return [name for name in names if name]


def _item(label: str, value: Markup, colour: str = "") -> TemplateFields:
    return TemplateFields("part of an item", {"label": label, "value": value, "colour": colour})


def _in_a_line(items: Iterable[TemplateFields]) -> Markup:
    return joined(_DOT, (joined(_GLUE, (one["label"], _bold(one["value"]))) for one in items))


def _bold(words: Markup) -> Markup:
    return joined(Markup(), (_BOLD, words, _END))


def _as_markup(text: str) -> Markup:
    markup: Markup = escaped(part_by_part(literal, text))
    return markup


def _is_code(value: str) -> bool:
    """True for a colour that is written in figures, such as #336699."""
    return bool(COLOUR_CODE.fullmatch(value)) and is_colour(value)


@lru_cache(maxsize=16)
def _fields_by_place(deck: Component) -> Mapping[str, list[str]]:
    return deck.placing.fields_by_place(deck.field_names, deck.unprinted)


_themes = lru_cache(maxsize=16)(themes_of)
