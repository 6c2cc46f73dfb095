"""What a rival's choices suggest about their face-down cards, beyond what the clues prove."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from generator.engine import Card
from generator.games.hot_potato_harvest.bots.evaluation import ROUNDS_TO_GROW
from generator.games.hot_potato_harvest.components import SWEET_POTATO, CardSet, Components
from generator.games.hot_potato_harvest.moves import Cell
from generator.games.hot_potato_harvest.view import Deed, Step, View

Odds = dict[Card, float]
"""The packets that a face-down card could be, each with its chance."""

Evidence = tuple[CardSet, float]
"""Some packets, and the factor by which a choice changes their odds."""

SELDOM = 0.02
"""The factor for a packet with which the rival would have chosen otherwise."""


@dataclass
class SownSeed:
    """A card that a rival sowed. `suspects` narrows to the card itself once it is shown."""

    suspects: CardSet
    evidence: list[Evidence] = field(default_factory=list)
    fellows: list[tuple["SownSeed", float]] = field(default_factory=list)
    """Seeds sown along with it, each with the factor in favour of their sharing a season."""


class RivalInference:
    """One rival's deeds, read as those of a player with the heuristic's habits."""

    def __init__(self, view: View, rival: int, components: Components) -> None:
        self.components = components
        self.surprises = 0
        """Cards that belied the evidence. Each makes all evidence on this rival count for less."""
        farm = view.farms[rival]
        seeds = {cell: SownSeed(view.unseen) for cell in components.cells}
        sown: list[tuple[Deed, SownSeed]] = []
        for deed in farm.deeds:
            if deed.shown:
                self._reveal(seeds.pop(deed.cell), deed.shown)
            evidence = [*self._passed_over(deed)]
            for seed in seeds.values():
                seed.evidence += evidence
            if not deed.shown:
                seed = seeds[deed.cell] = SownSeed(view.unseen, [*self._chosen(deed)])
                self._link(deed, seed, sown)
                sown.append((deed, seed))
        self.seeds = {cell: seeds[cell] for cell in farm.clues}
        for cell, seed in self.seeds.items():
            seed.suspects &= farm.clues[cell]

    def odds(self, cell: Cell) -> Odds:
        seed = self.seeds[cell]
        evidence = seed.evidence.copy()
        for fellow, factor in seed.fellows:
            theirs = self._weigh(fellow.suspects, fellow.evidence)
            for season, cards in self.components.having["season"].items():
                share = sum(chance for card, chance in theirs.items() if card.season == season)
                evidence.append((cards, 1 + (factor - 1) * share))
        return self._weigh(seed.suspects, evidence)

    def _weigh(self, suspects: CardSet, evidence: list[Evidence]) -> Odds:
        weights = {card: 1.0 for card in self.components.seeds if suspects >> card.serial & 1}
        for cards, factor in evidence:
            factor **= 0.5**self.surprises
            for card in weights:
                if cards >> card.serial & 1:
                    weights[card] = max(weights[card] * factor, SELDOM**4)  # never ruled out
        total = sum(weights.values())
        return {card: weight / total for card, weight in weights.items()}

    def _reveal(self, seed: SownSeed, card: Card) -> None:
        seed.suspects = 1 << card.serial
        belied = [factor for cards, factor in seed.evidence if cards & seed.suspects]
        if SELDOM in belied:
            self.surprises += 1

    def _passed_over(self, deed: Deed) -> Iterator[Evidence]:
        """Players reap when they can, and potatoes first. What did they leave in the ground?"""
        components = self.components
        vegetable = deed.shown is not None and not components.potatoes >> deed.shown.serial & 1
        if deed.step in (Step.WORK, Step.MORE_WORK):
            ripe = sum(components.having["season"].get(season, 0) for season in set(deed.ripe))
            if not deed.shown:
                yield ripe, SELDOM
            elif vegetable:
                yield ripe & components.potatoes, 2 * SELDOM
        elif deed.step is Step.RIPEN and vegetable:
            yield components.potatoes, 0.15

    def _chosen(self, deed: Deed) -> Iterator[Evidence]:
        """What the time and the place of a sowing say of the seed."""
        if deed.step is Step.PLANT:
            return
        components = self.components
        if 0 < deed.rounds_left <= 2 * ROUNDS_TO_GROW:  # hoarded potatoes go in now, and first
            yield components.potatoes, 4 if deed.step in (Step.WORK, Step.PENALTY) else 0.8
        sweet = components.having["kind"].get(SWEET_POTATO, 0)
        busiest = max(deed.empty, key=lambda cell: len(components.neighbours[cell]))
        if deed.cell != busiest:
            yield sweet, SELDOM
        elif deed.cell != deed.empty[0]:
            yield ~sweet, SELDOM

    def _link(self, deed: Deed, seed: SownSeed, sown: list[tuple[Deed, SownSeed]]) -> None:
        """Players plant whole sets at the start, and often sow part of one in a turn."""
        if deed.step is Step.PLANT:
            begun = len(sown) % self.components.settings.harvest_size
            fellows, factor = sown[len(sown) - begun :], 10.0
        elif deed.step is Step.SOW:
            fellows, factor = sown[-1:], 2.0
        else:
            return
        for _, fellow in fellows:
            seed.fellows.append((fellow, factor))
            fellow.fellows.append((seed, factor))


def read_rivals(view: View, components: Components) -> dict[tuple[int, Cell], Odds]:
    """The odds of every face-down card of every rival, by seat and cell."""
    rivals = [seat for seat in range(len(view.farms)) if seat != view.seat]
    inferences = {rival: RivalInference(view, rival, components) for rival in rivals}
    return {
        (rival, cell): inference.odds(cell)
        for rival, inference in inferences.items()
        for cell in sorted(inference.seeds)
    }
