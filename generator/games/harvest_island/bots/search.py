"""A bot that tries the heuristic's best few moves in imagined games."""

from collections.abc import Sequence
from random import Random
from typing import cast

from generator.engine import Move, Rules, Search, State, Turn
from generator.games.harvest_island.bots.evaluation import Outlook
from generator.games.harvest_island.bots.heuristic import Grower, onward
from generator.games.harvest_island.state import Island


class Planner(Search):
    """A whole game is too much luck to average out, so it plays a few rounds and then appraises."""

    budget = 72
    width = 4

    turns = 2
    """A playout stops when this many more of the player's own turns have come round."""

    near, far = 1.0, 3.0
    """How much worse than the heuristic's choice a move may look, in average fruit cards."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        super().__init__(rules, rng)
        self.grower = Grower(rules, rng)

    def candidates(self, turn: Turn) -> Sequence[Move]:
        """The best move of each kind, unless it is far behind, and then any that are close."""
        outlook = self.grower.outlook(turn)
        moves = sorted(onward(turn.moves, outlook), key=outlook.worth, reverse=True)
        best = outlook.worth(moves[0])
        leaders: dict[type[Move], Move] = {}
        close = []
        for move in moves:
            behind = best - outlook.worth(move)
            if behind <= self.far and type(move) not in leaders:
                leaders[type(move)] = move
            elif behind <= self.near:
                close.append(move)
        return [*leaders.values(), *close][: self.width]

    def playout(self, state: State, seat: int, rng: Random) -> float:
        island = cast(Island, state)
        a_round = island.settings.cards_a_turn * len(island.farms)
        turns = self.turns
        while (mover := island.mover()) is not None:
            if mover == seat and island.plays_left == island.settings.cards_a_turn:
                turns -= 1
                # The appraisal assumes that there is time to harvest, so the end is played out.
                if turns <= 0 and len(island.pile) > 2 * a_round:
                    break
            moves = island.moves()
            only = len(moves) == 1
            island.play(moves[0] if only else self.grower.choose(Turn(island, mover, moves)))
        return self.value(island, seat)

    def value(self, state: State, seat: int) -> float:
        """The lead over the average rival."""
        scores = list(state.scores())
        if state.mover() is not None:
            forecast = self.grower.forecast
            for other in range(len(scores)):
                outlook = Outlook(forecast, self.grower.weights, state.view(other))
                scores[other] += forecast.unit * _to_come(outlook)
        return scores.pop(seat) - sum(scores) / max(1, len(scores))


def _to_come(outlook: Outlook) -> float:
    """What a farm will add to its score so far. The shares are a least-squares fit to self-play."""
    forecast = outlook.forecast
    homeless = [card for card in outlook.view.hand if card.name not in outlook.growing]
    worth = 0.5 * sum([outlook.keeping(card, held=True) for card in homeless])
    worth += 0.6 * forecast.medal * bool(outlook.farm.fertilisers)
    for field in outlook.farm.fields:
        if field.seed:
            name, total = field.seed.name, field.medal_sum(outlook.settings)
            held = outlook.held.get(name, [])
            worth += sum([forecast.worth[card] for card in field.fruit])
            worth -= field.size * forecast.unharvested
            worth += 0.25 * outlook.medal(name, total)
            worth += 0.5 * outlook.crop(name, held, field.room, total)
            worth += 0.6 * (min(len(held), field.room) - 1)
    fullest = max(outlook.farm.fields, key=lambda field: field.size)
    return worth - 0.3 * outlook.storm * outlook.at_risk(fullest)
