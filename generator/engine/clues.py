"""What the learned bot notices about a move. Each clue counts for or against making it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from generator.engine.bots import Turn
from generator.engine.kit import Card, Kit
from generator.engine.rules import Move, Rules, State
from generator.model.values import as_text, is_number

Key = TypeVar("Key", bound=Hashable)
Term = tuple[str, float]
"""The name of a weight, and how much of it applies. Names are words, so they outlast an edit."""

STAGES = 6
"""A game is cut into this many, from early to late."""

_PLAYER = re.compile(r"\b[Pp]layer (\d+)")
_MOST_WORDS_A_FIELD = 12
_NUMBER_SIZE = 2.0
"""A rule of thumb such as "the dearest" must be learned sooner than the worth of each card."""


class Clue:
    """Clues share terms, so what is learned of one card carries over to cards like it.

    `hunch` is what it counts for before anything is learned.
    """

    __slots__ = ("hunch", "terms")

    def __init__(self, terms: Iterable[Term], hunch: float = 0.0) -> None:
        self.terms, self.hunch = tuple(terms), hunch


class Clues(dict[Key, Clue], Generic[Key]):
    """A clue for each value of something, made when it is first seen."""

    def __init__(self, terms_of: Callable[[Key], Iterable[Term]]) -> None:
        self._terms_of = terms_of

    def __missing__(self, key: Key) -> Clue:
        clue = self[key] = Clue(self._terms_of(key))
        return clue


class Option:
    """A move as any seat would think of it. `name` is its own, and `traits` are shared."""

    def __init__(self, kind: str, name: str, traits: Sequence[Term]) -> None:
        self.kind, self.name, self.traits = kind, name, traits
        self.by_stage = Clues(self._at_stage)
        self.by_number = Clues(self._with_number)

    def _at_stage(self, stage: int) -> list[Term]:
        lateness = 2 * stage / (STAGES - 1) - 1
        always = [(self.kind, 1.0), (self.name, 1.0), *self.traits]
        return always + [(f"{name}|late", size * lateness) for name, size in always]

    def _with_number(self, seen: tuple[str, float]) -> list[Term]:
        what, number = seen
        return [(f"{self.name}|{what}", squashed(number)), (f"{self.name}|{what}={number:g}", 0.5)]


def squashed(number: float) -> float:
    """From -2 to 2, and steepest among the small numbers that games mostly use."""
    return 2 * number / (abs(number) + 8)


class ClueReader(ABC):
    """Finds the clues of each legal move, in nothing but what the mover may know."""

    def __init__(self, rules: Rules) -> None:
        self.players = rules.kit.players
        self.traits = _traits_by_design(rules.kit)

    @abstractmethod
    def read(self, turn: Turn, stage: int) -> tuple[Sequence[Move], list[list[Clue]]]:
        """The moves, in an order that the order of the card list does not change, and clues."""

    def starts_a_round(self, state: State) -> bool:
        """Whether nothing but the score is left of earlier play. Only training asks."""
        return False

    def words_from(self, seat: int, words: str) -> str:
        """Players are named by where they sit from `seat`, so no habit is one seat's alone."""

        def renamed(found: re.Match[str]) -> str:
            away = (int(found[1]) - 1 - seat) % self.players
            return f"the player {away} to the left" if away else "yourself"

        return _PLAYER.sub(renamed, words)

    def traits_of(self, kind: str, cards: Iterable[Card]) -> list[Term]:
        return [
            (f"{kind}|{name}", size) for card in cards for name, size in self.traits[card.design]
        ]


def _traits_by_design(kit: Kit) -> dict[int, list[Term]]:
    """Each number of a card, beside the middle of its deck's range, and each common word."""
    traits: dict[int, list[Term]] = {}
    for deck in kit.deck_ids:
        cards = kit.designs(deck)
        traits |= {card.design: [] for card in cards}
        for field in sorted(kit.fields(deck)):
            numbers = {card.design: card[field] for card in cards if is_number(card[field])}
            words = {card.design: as_text(card[field]) for card in cards}
            if len(set(numbers.values())) > 1:
                low, high = min(numbers.values()), max(numbers.values())
                for design, number in numbers.items():
                    size = (2 * number - low - high) / (high - low)
                    traits[design].append((field, _NUMBER_SIZE * size))
            elif 1 < len(set(words.values())) <= min(len(cards) // 2, _MOST_WORDS_A_FIELD):
                for design, word in words.items():
                    traits[design].append((f"{field}={word}", 0.5))
    return traits
