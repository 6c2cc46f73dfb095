"""The one kind of move, and the menus that make each of them once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from generator.engine import Card, Move, player_name
from generator.sentences.compiling.layout import Layout
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Choose

NO_MORE, NO_ANSWER = "\0no more", "\0no answer"
"""The answers that decline a choice, and that take a step which starts with none."""


@dataclass(frozen=True, slots=True)
class Pick(Move):
    """An `answer` to a choice. The game goes on with it at the block `resume`."""

    words: str
    unseen_words: str
    heading: str
    resume: int
    answer: Any
    card: Card | None = None
    space: int | None = None
    space_id: str = ""

    def __str__(self) -> str:
        return self.words

    def public(self) -> str:
        return self.unseen_words

    def kind(self) -> str:
        return self.heading

    def chosen_space(self) -> str:
        return self.space_id

    def uses(self) -> Iterable[Card]:
        return (self.card,) if self.card else ()


class QuestionOfCards(str):
    """The words of a choice of several cards. `picked` is the slot that has those so far."""

    picked: int


class Menu(dict[Any, Pick]):
    """The move for each answer. A card may come with words that tell it from its twins."""

    def __init__(
        self, layout: Layout, verb: str, heading: str, resume: int, choice: Choose | None = None
    ) -> None:
        self._layout, self._verb, self._heading = layout, verb, heading
        self._resume, self._kind = resume, choice.register.kind if choice else None
        self._rulers: Mapping[object, str] = choice.rulers if choice else {}

    def __missing__(self, key: Any) -> Pick:
        answer, detail = key if isinstance(key, tuple) else (key, "")
        heading, card = self._heading, None
        if answer == NO_ANSWER or self._kind is None:
            words = unseen = self._verb
        elif answer == NO_MORE:
            words = unseen = f"{self._verb} {'no more' if self._kind is Kind.CARDS else 'nothing'}"
            heading += " (declined)"
        elif self._kind in (Kind.CARD, Kind.CARDS):
            card = self._layout.cards[answer]
            words = f"{self._verb} {self._layout.labels[answer]}{detail}"
            unseen = f"{self._verb} a card"
        else:
            words = unseen = f"{self._verb} {self._text_of(answer)}"
        space = answer if self._kind is Kind.SPACE and isinstance(answer, int) else None
        space_id = self._rulers.get(answer, "") if space is None else self._layout.board.ids[space]
        self[key] = Pick(words, unseen, heading, self._resume, answer, card, space, space_id)
        return self[key]

    def _text_of(self, answer: int) -> str:
        if self._kind is Kind.PLAYER:
            return player_name(answer)
        if self._kind is Kind.ZONE:
            return self._layout.zone_names[answer]
        return self._rulers.get(answer) or self._layout.value_text(answer, self._kind)
