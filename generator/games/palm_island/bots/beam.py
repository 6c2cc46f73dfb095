"""A beam search for a good line through the rest of one player's game.

It looks at hundreds of thousands of positions, so it keeps them as face numbers rather than as
games. What a card may do still comes from the catalogue, as it does in a real game.
"""

from collections.abc import Iterator
from functools import cache
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from generator.games.palm_island.bots.evaluation import Appraisal
from generator.games.palm_island.components import Catalogue, Option
from generator.games.palm_island.island import Island


class Choice(NamedTuple):
    place: int
    option: Option | None
    """None passes."""


PASS = Choice(0, None)

Numbers = tuple[int, ...]
Line: TypeAlias = "tuple[Line, Choice] | None"
"""The choices so far, linked backwards so that positions share their past."""


class Stock(NamedTuple):
    faces: Numbers
    expiries: Numbers
    """The step at which each of the faces reaches first place."""


class Position(NamedTuple):
    worth: float
    """Of the cards, without the stock, and counted from where the search began."""
    deck: Numbers
    stock: Stock
    tally: int
    """Equal for decks that hold the same faces, in whatever order."""
    line: Line


class Outcome(NamedTuple):
    """What one choice does. It is the same in every position with that card and that stock."""

    promise: float
    """The gain, plus the worth of the stock that is left."""
    gain: float
    face: int
    stock: Stock
    choice: Choice | None
    """None when the rules leave no choice."""


class Beam:
    def __init__(self, catalogue: Catalogue, island: Island) -> None:
        self.catalogue = catalogue
        self.island = island
        self.size = len(island.deck)
        # A plan can put to use all that it produces.
        self.appraisal = Appraisal(catalogue, island, income=1, savings=1)
        self.tallies = [(self.size + 1) ** face.number for face in catalogue.faces]
        self.choices = cache(self._choices)

    def best_line(self, width: int) -> list[Choice]:
        now, stored = self.appraisal.step_of(self.island), self.island.stock
        stock = Stock(
            tuple(held.face.number for _, held in stored), tuple(now + place for place, _ in stored)
        )
        deck = tuple(held.face.number for held in self.island.deck)
        beam = [Position(0, deck, stock, 0, None)]
        for step in range(now, self.appraisal.steps):
            beam = self._advance(beam, step, width)
        line = max(beam, key=self._result).line
        choices = []
        while line:
            line, choice = line
            choices.append(choice)
        return choices[::-1]

    def _result(self, position: Position) -> tuple[int, int]:
        halves = [self.catalogue.faces[face].half for face in position.deck]
        return sum(half.stars for half in halves), sum(half.level for half in halves)

    def _advance(self, beam: list[Position], step: int, width: int) -> list[Position]:
        """The most promising positions one step on."""

        @cache
        def outcomes(place: int, face: int, stock: Stock) -> list[Outcome]:
            return list(self._outcomes(step, place, face, stock))

        candidates = [
            (position.worth + outcome.promise, position, place, outcome)
            for position in beam
            for place in (0, 1)
            for outcome in outcomes(place, position.deck[place], position.stock)
        ]
        candidates.sort(key=itemgetter(0), reverse=True)

        # Of positions that differ only in their order, the best stands for all. Otherwise the beam
        # fills up with shufflings of one idea, which costs several stars.
        kept: dict[tuple[int, int, Numbers], Position] = {}
        for _, (worth, deck, _, tally, line), place, (_, gain, face, stock, choice) in candidates:
            first = deck[1 - place]
            tally += self.tallies[face] - self.tallies[deck[place]]
            key = (tally, first, stock.faces)
            if key not in kept:
                line = (line, choice) if choice else line
                kept[key] = Position(worth + gain, (first, *deck[2:], face), stock, tally, line)
                if len(kept) >= width:
                    break
        return list(kept.values())

    def _outcomes(self, step: int, place: int, face: int, stock: Stock) -> Iterator[Outcome]:
        waiting, moved = self.appraisal.card_worths(step)
        stored_worth = self.appraisal.stored_worth

        def outcome(choice: Choice | None, becomes: int, gone: Numbers, stores: bool) -> Outcome:
            faces, expiries = stock
            for index in gone:
                faces = faces[:index] + faces[index + 1 :]
                expiries = expiries[:index] + expiries[index + 1 :]
            if stores:
                faces, expiries = (*faces, becomes), (*expiries, step + self.size)
            promise = gain = moved[becomes] - waiting[face]
            for stored, expiry in zip(faces, expiries, strict=True):
                promise += stored_worth(step, stored, expiry - step - 1)
            return Outcome(promise, gain, becomes, Stock(faces, expiries), choice)

        expiring = step in stock.expiries
        if expiring or step % self.size == self.size - 1:  # or the round card is first
            if place == 0:
                yield outcome(None, face, (0,) if expiring else (), False)
        elif step + place not in stock.expiries:
            if place == 0:
                yield outcome(PASS, face, (), False)
            for choice, becomes, gone, stores in self.choices(place, face, stock.faces):
                yield outcome(choice, becomes, gone, stores)

    def _choices(
        self, place: int, face: int, stock: Numbers
    ) -> list[tuple[Choice, int, Numbers, bool]]:
        """Each use of a card, the face it leaves, who leaves the stock, and whether it joins."""
        faces = self.catalogue.faces
        amounts = tuple(faces[stored].half.produces for stored in stock)
        return [
            (
                Choice(place, option),
                option.becomes.number,
                (option.spent + option.given_up)[::-1],  # last first, so that indexes hold
                option.action == "store",
            )
            for option in self.catalogue.options(faces[face], amounts)
        ]
