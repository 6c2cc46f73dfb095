"""What a rival's choices suggest about their face-down cards, beyond what the clues prove."""

from collections.abc import Iterator

from generator.engine import Card
from generator.games.hot_potato_harvest.components import CardSet, Components
from generator.games.hot_potato_harvest.moves import Cell
from generator.games.hot_potato_harvest.view import Step, View

Odds = dict[Card, float]
"""The packets that a face-down card could be, each with its chance."""

Evidence = tuple[CardSet, float]
"""Some packets, and the factor by which a choice changes their odds."""

SELDOM = 0.02
"""The factor for a packet with which the rival would have chosen otherwise."""


class RivalInference:
    """One rival's deeds, read only for what they left in the ground when they could have reaped.

    To wait for a season costs any player rounds. The cell of a seed and its place in a Sow cost
    nothing, so they could only show a habit, and are not read.
    """

    def __init__(self, view: View, rival: int, components: Components) -> None:
        self.components = components
        self.surprises = 0
        """Cards that belied the evidence. Each makes all evidence on this rival count for less."""
        farm = view.farms[rival]
        self.suspects = {cell: clue & view.unseen for cell, clue in farm.clues.items()}
        self.evidence: dict[Cell, list[Evidence]] = {cell: [] for cell in components.cells}
        for step, cell, shown, ripe in farm.deeds:
            if shown and _belies(shown, self.evidence[cell]):
                self.surprises += 1
            news = [*self._passed_over(step, shown, ripe)]
            for evidence in self.evidence.values():
                evidence += news
            self.evidence[cell] = []

    def odds(self, cell: Cell) -> Odds:
        suspects = self.suspects[cell]
        weights = {card: 1.0 for card in self.components.seeds if suspects >> card.serial & 1}
        for cards, factor in self.evidence[cell]:
            factor **= 0.5**self.surprises
            for card in weights:
                if cards >> card.serial & 1:
                    weights[card] = max(weights[card] * factor, SELDOM**4)  # never ruled out
        total = sum(weights.values())
        return {card: weight / total for card, weight in weights.items()}

    def _passed_over(
        self, step: Step, shown: Card | None, seasons: tuple[str, ...]
    ) -> Iterator[Evidence]:
        """Players reap when they can, and potatoes first. What did they leave in the ground?"""
        components = self.components
        vegetable = shown is not None and not components.potatoes >> shown.serial & 1
        if step in (Step.WORK, Step.MORE_WORK):
            ripe = sum(components.having["season"].get(season, 0) for season in set(seasons))
            if not shown:
                yield ripe, SELDOM
            elif vegetable:
                yield ripe & components.potatoes, 2 * SELDOM
        elif step is Step.RIPEN and vegetable:
            yield components.potatoes, 0.15


def _belies(card: Card, evidence: list[Evidence]) -> bool:
    return any(factor == SELDOM and cards >> card.serial & 1 for cards, factor in evidence)


def read_rivals(view: View, components: Components) -> dict[tuple[int, Cell], Odds]:
    """The odds of every face-down card of every rival, by seat and cell."""
    rivals = [seat for seat in range(len(view.farms)) if seat != view.seat]
    inferences = {rival: RivalInference(view, rival, components) for rival in rivals}
    return {
        (rival, cell): inference.odds(cell)
        for rival, inference in inferences.items()
        for cell in sorted(inference.suspects)
    }
