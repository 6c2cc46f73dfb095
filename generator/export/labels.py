"""What an export calls things in its language, apart from the words on their faces."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from generator.model import CardDesign, Component, Deck, Game
from generator.model.game import BOX_SHAPES, NAMING_FIELDS
from generator.model.phrases import PieceName, said
from generator.model.spinners import Wedge
from generator.model.translator import Translator
from generator.model.values import Fields, Value, as_text
from generator.problems import Location

_OWN_FIELD = re.compile(r"\{(?:card|piece)\.(\w+)\}")


@dataclass(frozen=True)
class ExportLabels:
    """Names for a virtual table, and values for a list.

    `translator` reports what it lacks. `quiet` does not, and is for what may be no words at all,
    such as the name of a picture.
    """

    translator: Translator = field(default_factory=Translator)
    quiet: Translator = field(default_factory=Translator)

    def title(self, game: Game) -> str:
        return self.translator.words(game.title, game.location)

    def component(self, component: Component) -> str:
        return said(PieceName.of(component), self.translator)

    def pile(self, deck: Deck, pile: str) -> str:
        if not pile:
            return self.component(deck)
        if self.translator.translates:
            card = next(card for card in deck.cards if deck.pile_of(card) == pile)
            pile = self._name(pile, card.fields, card.location, deck.pile_field)
        return f"{self.component(deck)}: {pile}"

    def card(self, component: Component, card: CardDesign) -> str:
        def own_field(found: re.Match[str]) -> str:
            if found[1] not in card.fields:
                return found[0]
            return self.translator.field(card.fields, found[1], card.location)

        is_an_id = card.name in (component.id, component.part_of)
        if self.translator.translates and is_an_id and not any(map(card.get, NAMING_FIELDS)):
            return self.component(component)
        return _OWN_FIELD.sub(own_field, self._name(card.name, card.fields, card.location))

    def wedge(self, dial: Component, wedge: Wedge) -> str:
        return self._name(wedge.name, wedge.fields, dial.location)

    def _name(self, name: str, fields: Fields, where: Location, key: str | None = None) -> str:
        """A name, by the field that it came from."""
        for one in (key,) if key else (*NAMING_FIELDS, *fields):
            if one in fields and as_text(fields[one]) == name:
                is_a_name = one in (key, *NAMING_FIELDS)
                return (self.translator if is_a_name else self.quiet).field(fields, one, where)
        return name

    def value(self, value: Value, where: Location) -> Value:
        """A field's value, with each text in it translated if it has a translation."""
        if not self.quiet.translates:
            return value
        if isinstance(value, Mapping):
            return {key: self.value(item, where) for key, item in value.items()}
        if isinstance(value, tuple):
            return tuple(self.value(item, where) for item in value)
        return self.quiet.words(value, where) if isinstance(value, str) else value


def ask_for_labels(game: Game) -> None:
    """Asks the game's translator for every name that a virtual table shows."""
    labels = ExportLabels(game.translator)
    for component in game.components:
        if component.shape in BOX_SHAPES or (component.part_of and component.shape != "pointer"):
            continue
        for card in component.cards:
            if card.count.at(None):
                labels.card(component, card)
        for wedge in game.wedges(component):
            labels.wedge(component, wedge)
    for deck in game.decks.values():
        for pile, count in deck.piles(None).items():
            if count.printed:
                labels.pile(deck, pile)
