"""A game of one move, with ties and rare events, in which all seats and cards are alike.

`dice` changes nothing but the luck. `head_start` and `ace_bonus` plant real effects.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from generator.engine import Card, Kit, Move, Rules, State


@dataclass(frozen=True)
class Show(Move):
    def __str__(self) -> str:
        return "Show the hands"


class Showdown(State):
    def __init__(self, kit: Kit, rng: Random) -> None:
        super().__init__(rng)
        self.deck = kit.deal("cards", rng).cards
        size = len(self.deck) // kit.players
        self.hands = [[self.deck.pop() for _ in range(size)] for _ in range(kit.players)]
        self.dealt = [(seat, card) for seat, hand in enumerate(self.hands) for card in hand]
        dice = Random(rng.getrandbits(48) + kit.setting("dice", int))
        self.points = [dice.randint(1, 6) for _ in self.hands]
        self.points[0] += kit.setting("head_start", int)
        for seat, card in self.dealt:
            if card["number"] == 1:
                self.points[seat] += kit.setting("ace_bonus", int)
            if dice.random() < 0.01:
                self.points[seat] += 10
                self.events["windfalls"] += 1
        self.events["rain"] += dice.random() < 0.3
        self.shown = False

    def mover(self) -> int | None:
        return None if self.shown else 0

    def moves(self) -> Sequence[Move]:
        return [Show()]

    def play(self, move: Move) -> None:
        self.shown = True

    def view(self, seat: int) -> object:
        return [tuple(hand) for hand in self.hands], tuple(self.points)

    def scores(self) -> Sequence[float]:
        return self.points

    def places(self) -> Mapping[str, list[Card]]:
        return {"deck": self.deck} | {f"hand {n}": hand for n, hand in enumerate(self.hands)}

    def redeal_hidden(self, seat: int, rng: Random) -> None:
        """Every hand is open."""


class FairGame(Rules):
    event_names = ("windfalls", "rain")

    def start(self, rng: Random) -> State:
        return Showdown(self.kit, rng)
