"""The names that a template is given."""

import re
from collections.abc import Callable, Mapping
from copy import copy
from functools import cache, cached_property, lru_cache
from typing import Any

from generator.model import CardDesign, Component, Deck, Game, Piece
from generator.model.counts import spans
from generator.model.game import PICTURE_SUFFIXES
from generator.model.phrases import printed_name
from generator.model.translator import Translated
from generator.model.twins import picture_in
from generator.model.values import BLANK, ValueList, as_text
from generator.problems import Location
from generator.render.graphics.geometry import Box
from generator.render.template.traces import as_value, is_traced, like


class TemplateFields(dict[str, Any]):
    """Fields that read as `card.cost`. `extras` answer only where there is no such field.

    `locations` say where they were written, for those that are not a card's. `steps` are what a
    template may spend on them, besides its usual limit.
    """

    __slots__ = ("extras", "locations", "steps", "what")

    def __init__(self, what: str, fields: Mapping[str, Any], **extras: object) -> None:
        super().__init__(fields)
        self.what = what
        self.extras = extras
        self.steps = 0
        self.locations: Mapping[str, Location] = {}

    def __str__(self) -> str:
        return as_text(self)


class Deferred:
    """Stands for an object that few templates use, and makes it when one first does."""

    def __init__(self, make: Callable[[], object]) -> None:
        self._make = make

    @cached_property
    def _value(self) -> object:
        return self._make()

    @property
    def was_made(self) -> bool:
        return "_value" in vars(self)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._value, name)


def written_at(text: str, names: Mapping[str, Any]) -> Location | None:
    """The reminder, setting or fact that holds some text, unless the card holds it too."""
    game = names.get("game")
    if not isinstance(game, TemplateFields) or text in as_text(names.get("card", "")):
        return None
    for fields in (game["keywords"], game["settings"], game["about"]):
        for name, value in fields.items():
            if text in as_text(value):
                location: Location | None = fields.locations.get(name)
                return location
    return None


def measures_of(box: Box) -> TemplateFields:
    return TemplateFields("measure", {name: round(at, 3) for name, at in box._asdict().items()})


class PlayerCounts(tuple[int, ...]):
    """A list of player counts that prints as "2-4"."""

    def __str__(self) -> str:
        return spans(self)


class GameContext:
    """One game as templates see it, for a build at one player count or at all of them."""

    def __init__(self, game: Game, players: int | None, *, low_ink: bool) -> None:
        self.game = game
        self._players = players
        self.language = game.translator.language or next(iter(game.languages), "")
        self._traced: dict[int, tuple[object, Any]] = {}
        self._as_value = cache(as_value)  # the spaces of a board share most of their texts
        self.cards: dict[CardDesign, TemplateFields] = {}
        self.positions: dict[CardDesign, TemplateFields] = {}
        self.components = {part.id: self._component(part) for part in game.components}
        settings = self._named("setting", "settings", game.settings, game.setting_locations)
        keywords = self._named("keyword", "keywords", game.keywords, game.keyword_locations)
        facts = self._named("fact about the game", "about", game.about.facts, game.about.locations)
        about = {
            "id": self.traced(game.id, "game.id", game.location),
            "about": facts,
            "title": self.traced(game.title, "game.title", game.location),
            "players": PlayerCounts(game.players),
            "printed_for": PlayerCounts([players] if players else game.players),
            "settings": settings,
            "keywords": keywords,
            "decks": TemplateFields("deck", {name: self.components[name] for name in game.decks}),
            "boards": TemplateFields(
                "board", {name: self.components[name] for name in game.boards}
            ),
            "pieces": TemplateFields(
                "piece", {name: self.components[name] for name in game.pieces}
            ),
        }
        self.names: dict[str, Any] = {
            "game": TemplateFields("part of a game", about),
            "settings": settings,
            "players": players or max(game.players, default=None),
            "low_ink": low_ink,
            "own": self._own,
            "name_of": self._name_of,
        }

    def traced(self, value: Any, name: str, where: Location) -> Any:
        """A value for a template. In a translation, each text in it remembers where it is from."""
        if not self.game.translator.translates or type(value) in (int, float) or is_traced(value):
            return value
        if isinstance(value, str):
            if value.lower().endswith((*PICTURE_SUFFIXES, ".svg")):
                value = picture_in(self.language, value)
            # A subclass may hold twins, which equal text lacks.
            return (self._as_value if type(value) is str else as_value)(value, name, where)
        if id(value) not in self._traced and isinstance(value, dict | list | tuple):
            self._traced[id(value)] = value, self._traced_inside(value, name, where)
        return self._traced.get(id(value), (None, value))[1]

    def _traced_inside(self, values: Any, name: str, where: Location) -> Any:
        if not isinstance(values, dict):
            return like(values, (self.traced(one, name, where) for one in values))
        traced = copy(values)
        traced.clear()
        for key, one in values.items():
            traced[self.traced(key, "name", where)] = self.traced(
                one, dotted(name, str(key)), where
            )
        if isinstance(traced, TemplateFields):
            traced.extras = self.traced(traced.extras, name, where)
        return traced

    def _named(
        self, what: str, owner: str, values: Mapping[str, Any], locations: Mapping[str, Location]
    ) -> TemplateFields:
        """Settings or the like, which each have a line of their own."""
        named = TemplateFields(what, {})
        for name, value in values.items():
            where = locations.get(name, self.game.location)
            named.update(self.traced({name: value}, owner, where))
        named.locations = locations
        return named

    def _own(self, phrase: str, /, **values: object) -> str:
        return Translated(self.game.translator.own(phrase, **values))

    def _name_of(self, part: Mapping[str, Any]) -> str:
        """What a deck or a piece is called."""
        component = next(one for one in self.game.components if one.id == part["id"])
        return Translated(printed_name(component, self.game.translator))

    def _component(self, component: Component) -> TemplateFields:
        blanks = dict.fromkeys(component.field_names, BLANK)
        piles: dict[str, list[TemplateFields]] = {}
        for card in component.cards:
            self.cards[card] = TemplateFields(
                "field",
                self.traced({**blanks, **card.fields}, "card", card.location),
                count=card.count.at(self._players),
                counts={players: card.count.at(players) for players in self.game.players},
            )
        self.positions |= _positions(component)
        printed = [card for card in component.cards if card.count.at(self._players)]
        for card in printed:
            pile = component.pile_of(card) if isinstance(component, Deck) else BLANK
            piles.setdefault(self.traced(pile, "pile", card.location), []).append(self.cards[card])
        shown = ValueList(n for n in component.field_names if n not in component.unprinted)
        about = {
            "id": self.traced(component.id, "deck.id", component.location),
            "shape": component.shape,
            "part_of": component.part_of,
            "width": component.size.width,
            "height": component.size.height,
            "fields": self.traced(shown, "field", component.location),
            "unprinted": ValueList(component.unprinted),
            "cards": tuple(self.cards[card] for card in printed),
            "piles": {name: tuple(cards) for name, cards in piles.items()},
            "count": component.printed(self._players),
            "counts": {players: _tally(component, players) for players in self.game.players},
        }
        if isinstance(component, Piece) and component.stock:
            about["stock"] = component.stock
        if isinstance(component, Piece) and component.spinner:
            about["wedges"] = self.traced(
                _wedges(self.game, component), "wedge", component.location
            )
            about["spins"] = component.spinner.spins
        return TemplateFields("part of a deck", about)


@lru_cache(maxsize=1024)
def dotted(owner: str, key: str) -> str:
    """A value's name in a row, such as card.cost."""
    return f"{owner}.{'_'.join(re.findall(r'[^ {}:*.]+', key))}".lstrip(".")


def _wedges(game: Game, dial: Piece) -> tuple[TemplateFields, ...]:
    """A spinner's wedges as a template sees them, each with its fields and measures.

    A measure hides a field of the same name, which is then read from `fields`.
    """
    from generator.render.template.wedges import measures_of_wedge

    wedges, found = game.wedges(dial), []
    blanks = {name: BLANK for wedge in wedges for name in wedge.fields}
    for wedge in wedges:
        fields = TemplateFields("field", {**blanks, **wedge.fields})
        about = {"name": wedge.name, "fields": fields, **measures_of_wedge(wedge, dial.size.width)}
        found.append(TemplateFields("field or measure of a wedge", {**fields, **about}))
    return tuple(found)


def _positions(component: Component) -> dict[CardDesign, TemplateFields]:
    """Each design's number in its deck. All player counts are included, so it never changes."""
    designs = [card for card in component.cards if card.count.at(None)]
    numbers = {card: number for number, card in enumerate(designs, 1)}
    return {
        card: TemplateFields(
            "part of a position", {"number": numbers.get(card, 0), "of": len(designs)}
        )
        for card in component.cards
    }


def _tally(component: Component, players: int) -> dict[str, Any]:
    """How many copies are printed, removed and in play at one player count."""
    if not isinstance(component, Deck):
        printed = component.printed(players)
        return {"printed": printed, "removed": 0, "in_play": printed, "piles": {}}
    piles = {name: tally.to_json() for name, tally in component.piles(players).items()}
    return {**component.tally(players).to_json(), "piles": piles}
