"""What cards and stored resources are worth, in stars. Both bots steer by it.

It is all worked out from the kit, so the bots follow a designer's changes.
"""

from statistics import median

from generator.games.palm_island.components import Components, Facing
from generator.games.palm_island.island import Island

# A resource's price in the first round and at the end, as a share of the stars that it can buy.
# Early resources are dearer, because the producers that they build pay back in every later round.
_OPENING_PRICE = 0.8
_CLOSING_PRICE = 0.53

# The share of its worth that a stored card has lost by the time that it expires.
_STALENESS = 0.8


class Evaluation:
    """Time is counted in steps: one for each card sent to the back, the round card included."""

    def __init__(
        self, components: Components, island: Island, *, income: float, savings: float
    ) -> None:
        """`income` and `savings` are the shares of future and of stored resources to rely on."""
        self._catalogue = components
        self._income = income
        self._savings = savings
        self._size = len(island.deck)
        self._amounts = [sum(facing.half.produces) for facing in components.facings]
        self.steps = island.rounds * self._size - 1

        rate, fall = _stars_per_resource(components), _OPENING_PRICE - _CLOSING_PRICE
        self._prices = [
            rate * (_OPENING_PRICE - fall * done / island.rounds) for done in range(island.rounds)
        ]
        # A card comes up once a round, so its worth is found backwards from its final stars.
        self._worths = [[float(facing.half.stars) for facing in components.facings]]
        for price in reversed(self._prices):
            self._worths.append([self._best_use(facing, price) for facing in components.facings])
        self._worths.reverse()

    def _best_use(self, facing: Facing, price: float) -> float:
        later = self._worths[-1]
        last_round = len(self._worths) == 1
        best = later[facing.number]
        for action, cost, _, to in facing.half.arrows:
            resources: float = -min(map(sum, cost))
            if action == "store":
                # In the last round, half of the cards that it could pay for have gone by.
                resources += self._amounts[facing.number] * self._income / (2 if last_round else 1)
            becomes = self._catalogue.sides[facing.design][to]
            best = max(best, later[becomes.number] + resources * price)
        return best

    def step_of(self, island: Island) -> int:
        return island.round * self._size - 1 - island.cards_left

    def card_worths(self, step: int) -> tuple[list[float], list[float]]:
        """By facing number: a card that has yet to move in this round, and one that has moved."""
        done = step // self._size
        return self._worths[done], self._worths[done + 1]

    def stored_worth(self, step: int, facing: int, place: int) -> float:
        """The resources on a stored card that lies at `place` once this step is made."""
        fresh = 1 - _STALENESS * (1 - (place + 1) / self._size)
        time_to_spend = min(1, (self.steps - step - 1) / self._size)
        price = self._prices[step // self._size]
        return self._amounts[facing] * price * self._savings * fresh * time_to_spend


def _stars_per_resource(components: Components) -> float:
    """The going rate of the arrows that gain stars. One lavish card cannot skew a median."""
    rates = []
    for facing in components.facings:
        for _, cost, _, to in facing.half.arrows:
            gain = components.sides[facing.design][to].half.stars - facing.half.stars
            if gain > 0:
                rates.append(gain / max(1, min(map(sum, cost))))
    return median(rates) if rates else 0
