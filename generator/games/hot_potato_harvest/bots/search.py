"""A bot that looks ahead: it races its best few moves in imagined games."""

from collections.abc import Hashable, Sequence
from math import tanh
from random import Random
from typing import cast

from generator.engine import Card, Move, Rules, Search, State, Turn
from generator.games.hot_potato_harvest.bots.fast_rollout import FastRollout
from generator.games.hot_potato_harvest.bots.heuristic import HeuristicBot
from generator.games.hot_potato_harvest.bots.inference import read_rivals
from generator.games.hot_potato_harvest.bots.sowing import Sower, seeds_due
from generator.games.hot_potato_harvest.bots.theft_value_inferred import InferredTheftValue
from generator.games.hot_potato_harvest.moves import NO_TILLING, Discard, Sow, Till
from generator.games.hot_potato_harvest.state import HotPotatoHarvestState
from generator.games.hot_potato_harvest.view import Step, View

LAST_ROUNDS = 2
"""How many rounds at the end are played out by the real rules."""

LAST_PLANTINGS = 4
"""The best seeds of the set-up are plain, so only the last few picks are in doubt."""

SAFE_LEAD = 6
"""Points beyond about this lead add little to the chance of a win."""


class SearchBot(Search):
    """Plans its farm in fast rollouts, and meddles by what its rivals' choices suggest.

    A fast rollout is rough, so the last rounds are played out in full, and for the win.
    """

    budget = 256
    caution = 0.3

    def __init__(self, rules: Rules, rng: Random) -> None:
        super().__init__(rules, rng)
        self.heuristic = HeuristicBot(rules, rng)
        self.sower = Sower(rng)
        self.ending = False

    def choose(self, turn: Turn) -> Move:
        view: View = turn.view()
        if planned := self.sower.carry_on(view, turn.moves):
            return planned
        self.ending = view.rounds_left < LAST_ROUNDS
        move = self._race(turn)
        if isinstance(move, Sow):
            return self.sower.begin(self._seeds(move, turn), turn.moves)
        return move

    def _race(self, turn: Turn) -> Move:
        return super().choose(InferredTurn(turn, self.rng) if self.ending else turn)

    def _seeds(self, first: Sow, turn: Turn) -> list[Card]:
        """All the seeds of a Sow that starts with this move, picked in a rehearsal of it."""
        sowings = [first]
        game = turn.imagine(self.rng)
        for _ in range(seeds_due(turn.view(), self.heuristic.components.settings) - 1):
            game.play(sowings[-1])
            sowings.append(cast(Sow, self._race(Turn(game, turn.seat, game.moves()))))
        return [sowing.card for sowing in sowings]

    def candidates(self, turn: Turn) -> Sequence[Move]:
        view: View = turn.view()
        if view.step is Step.MEDDLE:
            rated = InferredTheftValue(view, self.heuristic.components).ratings()
            if view.weather.no_gossip:
                rated.append((0, NO_TILLING))
        else:
            rated = list(self.heuristic.ratings(view, turn.moves))
        self.rng.shuffle(rated)  # equal moves must not be settled by their cells
        distinct: dict[Hashable, Move] = {}
        for _, move in sorted(rated, key=lambda rated: -rated[0]):
            distinct.setdefault(_gist(move), move)
        return list(distinct.values())[: self.width if self._in_doubt(view) else 1]

    def _in_doubt(self, view: View) -> bool:
        """Whether playouts can improve on the move that is rated best."""
        if view.step is Step.PLANT:
            return view.agenda.count((Step.PLANT, view.seat)) <= LAST_PLANTINGS
        # A rollout has no use for an answer, so it cannot weigh a question against a Till.
        return self.ending or view.step is not Step.MEDDLE

    def value(self, state: State, seat: int) -> float:
        lead = super().value(state, seat)
        if lead == 0:
            return 0.0
        win = 1 if lead > 0 else -1
        return win + tanh(lead / SAFE_LEAD)

    def playout(self, state: State, seat: int, rng: Random) -> float:
        if self.ending:
            return super().playout(state, seat, rng)
        game = cast(HotPotatoHarvestState, state)
        if game.loot:  # a rollout has no cells to choose from
            game.play(game.moves()[0])
        scores = FastRollout(game, rng).final_scores()
        return tanh((scores.pop(seat) - max(scores)) / SAFE_LEAD)


class InferredTurn(Turn):
    """The same turn, with imagined games that follow the evidence as well as the clues."""

    def __init__(self, turn: Turn, rng: Random) -> None:
        game = cast(HotPotatoHarvestState, turn.imagine(rng))
        super().__init__(game, turn.seat, turn.moves)
        self.odds = read_rivals(turn.view(), game.components)

    def imagine(self, rng: Random) -> State:
        """Lets each face-down card change places with one in its owner's hand or in the pile."""
        game = cast(HotPotatoHarvestState, super().imagine(rng))
        for (rival, cell), odds in self.odds.items():
            farm = game.farms[rival]
            sown = farm.down[cell]
            stacks = ((farm.hand, farm.hand_clue), (game.seeds.pile, game.seeds.pile_clue))
            spare = {
                card: stack for stack, clue in stacks if clue >> sown.serial & 1 for card in stack
            }
            cards = [sown, *spare]
            (card,) = rng.choices(cards, [odds.get(card, 0) for card in cards])
            if stack := spare.get(card):
                farm.down[cell], stack[stack.index(card)] = card, sown
        return game


def _gist(move: Move) -> Hashable:
    """Moves with one gist are too alike to race: other cells, other copies, other questions."""
    if isinstance(move, Till | Discard):
        return move
    return (move.kind(), *sorted(card.design for card in move.uses()))
