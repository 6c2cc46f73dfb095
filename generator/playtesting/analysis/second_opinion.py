"""Weighs the flagged cards again with the strongest play that the run can afford."""

from contextlib import suppress
from dataclasses import replace

from generator.playtesting.analysis.comparison import effects_of_removing
from generator.playtesting.analysis.playtest import Playtest
from generator.playtesting.batch.totals import DealBatch
from generator.playtesting.batch.workers import Workers
from generator.playtesting.stats.card_effects import FEWEST_DEALS, CardEffect
from generator.problems import ProjectError
from generator.progress import Progress

_FEWEST_REMOVAL_DEALS = 4


def with_second_opinion(playtest: Playtest, workers: Workers, progress: Progress) -> Playtest:
    """The playtest, less the flags that stronger play contradicts."""
    flagged = {card.design: card for card in playtest.cards if card.flagged}
    if not (flagged and playtest.check.strong_play):
        return playtest
    setup, games, most_games = playtest.check.strong_play
    again: list[CardEffect] = []
    with suppress(ProjectError):  # as in the duel, a challenger's failure is not the run's
        if playtest.removal_effects:
            deals = max(games // (2 * len(flagged)), _FEWEST_REMOVAL_DEALS)
            in_wins = playtest.cards_measure_wins
            affordable = [*flagged][: most_games // (2 * deals)]
            again = effects_of_removing(setup, affordable, deals, workers, progress, in_wins)
        elif games >= FEWEST_DEALS:
            batch = DealBatch(setup, groups={design: design for design in flagged})
            totals = workers.run(batch, games, progress, "Weighing cards with stronger play")
            again = Playtest(setup, totals).effects
    disputed = {one.design for one in again if _contradicts(one, flagged[one.design])}
    return replace(playtest, disputed=frozenset(disputed))


def _contradicts(strong: CardEffect, usual: CardEffect) -> bool:
    """Whether it points the other way and rules the effect out, or leaves next to none of it."""
    if strong.in_wins != usual.in_wins or strong.effect.low is None or strong.effect.high is None:
        return False
    found = usual.effect.value
    furthest = max(strong.effect.low / found, strong.effect.high / found)
    return furthest < (1 if strong.effect.value / found <= 0 else 0.25)
