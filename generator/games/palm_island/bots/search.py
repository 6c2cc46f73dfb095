"""A bot that plans the whole game, which it can since the deck's order is known."""

from collections import deque
from collections.abc import Iterator
from random import Random
from typing import cast

from generator.engine import Bot, Move, Rules, Turn
from generator.games.palm_island.bots.beam import BeamSearch
from generator.games.palm_island.island import Island
from generator.games.palm_island.moves import use
from generator.games.palm_island.state import PalmIslandState


class SearchBot(Bot):
    """Follows one line, and plans again only if it finds its deck other than it expected."""

    budget = 200
    """Positions kept at each step of the search."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        super().__init__(rules, rng)
        self.line: deque[tuple[Island, Move]] = deque()
        """The moves to come, each with the position that it is meant for."""

    def choose(self, turn: Turn) -> Move:
        island = turn.view().own
        # A runner may make forced moves without asking, so the position can be further on.
        while self.line and self.line[0][0] != island:
            self.line.popleft()
        if not self.line:
            self.line.extend(self._plan(cast(PalmIslandState, turn.imagine(self.rng)), turn.seat))
        return self.line[0][1]

    def _plan(self, game: PalmIslandState, seat: int) -> Iterator[tuple[Island, Move]]:
        """Searches, then rehearses the line in a real game to turn it into legal moves."""
        beam = BeamSearch(game.components, game.islands[seat])
        for place, option in beam.best_line(max(1, self.budget)):
            while game.mover() != seat:
                game.play(game.moves()[0])  # nothing that a rival does touches this deck
            island, moves = game.islands[seat], game.moves()
            card = island.deck[place].card
            wanted = use(place, card, option, island.stock) if option else game.passes[card]
            move = moves[moves.index(wanted)]
            yield island, move
            game.play(move)
