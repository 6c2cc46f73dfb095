"""A bot that tries the heuristic's best few moves in imagined games."""

from collections.abc import Sequence
from random import Random
from typing import cast

from generator.engine import Move, Rules, Search, State, Turn
from generator.games.harvest_island.bots.evaluation import Evaluation
from generator.games.harvest_island.bots.heuristic import HeuristicBot, onward
from generator.games.harvest_island.state import HarvestIslandState


class SearchBot(Search):
    """A whole game is too much luck to average out, so it plays a few rounds and then evaluates."""

    budget = 72
    width = 4

    turns = 2
    """A playout stops when this many more of the player's own turns have come round."""

    near, far = 1.0, 3.0
    """How much worse than the heuristic's choice a move may look, in average fruit cards."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        super().__init__(rules, rng)
        self.heuristic = HeuristicBot(rules, rng)

    def candidates(self, turn: Turn) -> Sequence[Move]:
        """The best move of each kind, unless it is far behind, and then any that are close."""
        evaluation = self.heuristic.evaluation(turn)
        moves = sorted(onward(turn.moves, evaluation), key=evaluation.worth, reverse=True)
        best = evaluation.worth(moves[0])
        leaders: dict[type[Move], Move] = {}
        close = []
        for move in moves:
            behind = best - evaluation.worth(move)
            if behind <= self.far and type(move) not in leaders:
                leaders[type(move)] = move
            elif behind <= self.near:
                close.append(move)
        return [*leaders.values(), *close][: self.width]

    def playout(self, state: State, seat: int, rng: Random) -> float:
        game = cast(HarvestIslandState, state)
        a_round = game.settings.cards_a_turn * len(game.farms)
        turns = self.turns
        while (mover := game.mover()) is not None:
            if mover == seat and game.plays_left == game.settings.cards_a_turn:
                turns -= 1
                # The evaluation assumes that there is time to harvest, so the end is played out.
                if turns <= 0 and len(game.pile) > 2 * a_round:
                    break
            moves = game.moves()
            only = len(moves) == 1
            game.play(moves[0] if only else self.heuristic.choose(Turn(game, mover, moves)))
        return self.value(game, seat)

    def value(self, state: State, seat: int) -> float:
        """The lead over the average rival."""
        scores = list(state.scores())
        if state.mover() is not None:
            priors = self.heuristic.priors
            for other in range(len(scores)):
                evaluation = Evaluation(priors, self.heuristic.weights, state.view(other))
                scores[other] += priors.unit * _to_come(evaluation)
        return scores.pop(seat) - sum(scores) / max(1, len(scores))


def _to_come(evaluation: Evaluation) -> float:
    """What a farm will add to its score so far. The shares are fixed, like the `Weights`."""
    priors = evaluation.priors
    homeless = [card for card in evaluation.view.hand if card.name not in evaluation.growing]
    worth = 0.5 * sum([evaluation.keeping(card, held=True) for card in homeless])
    if evaluation.farm.fertilisers:
        worth += 0.6 * priors.medal
    for field in evaluation.farm.fields:
        if field.seed:
            name, total = field.seed.name, field.medal_sum(evaluation.settings)
            held = evaluation.held.get(name, [])
            worth += sum([priors.worth[card] for card in field.fruit])
            worth -= field.size * priors.unharvested
            worth += 0.25 * evaluation.medal(name, total)
            worth += 0.5 * evaluation.crop(name, held, field.room, total)
            worth += 0.6 * (min(len(held), field.room) - 1)
    fullest = max(evaluation.farm.fields, key=lambda field: field.size)
    return worth - 0.3 * evaluation.storm * evaluation.at_risk(fullest)
