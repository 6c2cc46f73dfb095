"""The further playtests behind a report: every player count, and a ladder of bots."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from generator.playtesting.analysis.playtest import Playtest
from generator.playtesting.batch.totals import DealBatch
from generator.playtesting.batch.workers import Workers
from generator.playtesting.play.setup import usual_bot
from generator.playtesting.rules.flaws import find_flaws
from generator.problems import counted
from generator.progress import Progress

_GAMES_A_SEARCH_GAME = 50
"""A searching bot is about this much slower, so it plays this many times fewer."""
_FEWEST_SEARCH_GAMES = 4


@dataclass(frozen=True)
class Study:
    """In each of the `ladder`, the first bot meets weaker ones, or plays alone."""

    main: Playtest
    by_players: Sequence[Playtest]
    ladder: Sequence[Playtest]
    unplayable: Sequence[int]


def study(
    main: Playtest, games: int, seat_games: int, workers: Workers, progress: Progress
) -> Study:
    """`seat_games` are played wherever seats are judged, and `games` elsewhere."""
    setup = main.setup
    rules = type(setup.rules)
    played = {(setup.bots, setup.rotate): main}

    def play(bots: tuple[str, ...], task: str, *, rotate: bool = False) -> Playtest:
        if (bots, rotate) not in played:
            number = seat_games if len(bots) > 1 and not rotate else games
            if "search" in bots and "search" not in setup.bots:
                number = max(games // _GAMES_A_SEARCH_GAME, _FEWEST_SEARCH_GAMES)
            other = replace(setup, players=len(bots), bots=bots, rotate=rotate)
            played[bots, rotate] = Playtest(
                other, workers.run(DealBatch(other), number, progress, task), settings=main.settings
            )
        return played[bots, rotate]

    counts = setup.game.players or (setup.players,)
    unplayable = [count for count in counts if find_flaws(setup.engine, setup.game, count)]
    by_players = [
        play((bot,) * count, f"{counted(count, 'player')}, {bot}")
        for count in counts
        if count not in unplayable
        for bot in dict.fromkeys(("random", usual_bot(rules)))
    ]
    levels = [bot for bot in ("random", "heuristic", "search") if setup.allows(bot)]
    if setup.players == 1:
        ladder = [play((bot,), f"{bot} alone") for bot in levels]
    else:
        ladder = [
            play((strong, *[weak] * (setup.players - 1)), f"{strong} against {weak}", rotate=True)
            for weak, strong in pairwise(levels)
        ]
    return Study(main, by_players, ladder, unplayable)
