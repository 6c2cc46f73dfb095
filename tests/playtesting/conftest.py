import pytest

from tests.support.docs import write_files


@pytest.fixture
def market(project):
    """The game that the docs build, as a user's own project."""
    write_files("rules-files.md")
    return project


LOTTERY = """
from dataclasses import dataclass
from generator.engine import Move, Rules, State

@dataclass(frozen=True)
class Show(Move):
    def __str__(self):
        return "Show your hand"

class Draw(State):
    '''The first seat is dealt more cards, so that every card keeps company with winning.'''
    def __init__(self, kit, rng):
        super().__init__(rng)
        self.deck = kit.deal("d", rng).cards
        self.hands = [[self.deck.pop() for _ in range(4 if seat else 5)] for seat in range(kit.players)]
        self.dealt = [(seat, card) for seat, hand in enumerate(self.hands) for card in hand]
        self.luck = [rng.random() * kit.setting("luck", float) for _ in self.hands]
        self.shown = False
    def mover(self): return None if self.shown else 0
    def moves(self): return [Show()]
    def play(self, move): self.shown = True
    def view(self, seat): return tuple(self.hands[seat])
    def scores(self):
        return [sum(c.points for c in hand) + luck for hand, luck in zip(self.hands, self.luck)]
    def places(self): return {"deck": self.deck, **dict(enumerate(self.hands))}
    def redeal_hidden(self, seat, rng): pass

class Lottery(Rules):
    def start(self, rng): return Draw(self.kit, rng)
"""  # noqa: E501


@pytest.fixture
def lottery(project):
    """Twenty cards that differ only in name. Whoever holds most points, plus luck, wins."""
    project.write("lottery.py", LOTTERY)
    cards = "\n".join(f"- {{name: c{number}, points: 1}}" for number in range(20))
    return project.deck(cards, game="players: 1-3\nrules: lottery.py\nsettings: {luck: 6}")
