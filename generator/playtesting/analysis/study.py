"""The further playtests behind a report: every player count, and a ladder of bots."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from generator.playtesting.analysis.bot_check import BY_FAR, BotCheck, check_bots, weakness
from generator.playtesting.analysis.playtest import Playtest
from generator.playtesting.analysis.preferences import Preferences, preferences_of
from generator.playtesting.batch.cheap_checks import alone
from generator.playtesting.batch.totals import DealBatch
from generator.playtesting.batch.training import trained
from generator.playtesting.batch.work import Workload
from generator.playtesting.batch.workers import Workers
from generator.playtesting.play.setup import Setup, usual_bot
from generator.playtesting.rules.flaws import find_flaws
from generator.playtesting.stats.estimates import ALPHA
from generator.playtesting.stats.tails import binomial_limits
from generator.problems import counted
from generator.progress import Progress

_GAMES_A_SEARCH_GAME = 50
"""A searching bot is about this much slower, so it plays this many times fewer."""
_FEWEST_SEARCH_GAMES, _USUAL_SEARCH_GAMES = 4, 20
_WORK_A_SEARCH_GAME = 200_000
"""See `batch.work`. Where they are dearer it plays fewer, and none if that is under half."""


@dataclass(frozen=True)
class Study:
    """In each of the `ladder`, the first bot meets weaker ones, or fills a table with no rivals."""

    main: Playtest
    by_players: Sequence[Playtest]
    ladder: Sequence[Playtest]
    unplayable: Sequence[int]
    preferences: Preferences | None = None
    lacks_search: bool = False
    """Whether the search bot was left off the ladder, as too much work."""

    @property
    def bot(self) -> str:
        """Whose play the verdicts on each player count come from."""
        return _judge(self.main.setup)

    @property
    def ladder_measures_wins(self) -> bool:
        """False where bots with no rivals always won, or always lost: their scores must tell."""
        rates = {rung.bots[0].win_share.value for rung in self.ladder if rung.finished}
        return self.main.has_rivals or rates not in (set(), {0}, {1})


def _judge(setup: Setup) -> str:
    usual = usual_bot(type(setup.rules))
    return "learned" if usual == "random" and setup.needs_training else usual


def _rungs(levels: Sequence[str]) -> list[tuple[str, str]]:
    """Each bot meets the one below it. Beside a heuristic, `learned` is a branch of the ladder."""
    if "heuristic" in levels and "learned" in levels:
        return [*pairwise(bot for bot in levels if bot != "learned"), ("heuristic", "learned")]
    return list(pairwise(levels))


class _Tables:
    """Plays the other tables of a study, each of them once."""

    def __init__(self, main: Playtest, workers: Workers, progress: Progress) -> None:
        self._main, self._workers, self._progress = main, workers, progress
        self._played = {(main.setup.bots, main.setup.rotate): main}

    def play(self, setup: Setup, games: int, task: str) -> Playtest:
        key = setup.bots, setup.rotate
        if key not in self._played:
            totals = self._workers.run(DealBatch(setup), games, self._progress, task)
            self._played[key] = Playtest(setup, totals, settings=self._main.settings)
        return self._played[key]


def study(
    main: Playtest,
    games: int,
    seat_games: int,
    workers: Workers,
    progress: Progress,
    *,
    is_limited: bool = False,
) -> Study:
    """`seat_games` are played wherever seats are judged, and `games` elsewhere.

    If the study `is_limited`, a player count whose games are much work gets fewer.
    """
    setup, judge = main.setup, _judge(main.setup)
    has_learned = setup.needs_training or setup.learns("search")
    if has_learned and not setup.trainings:
        setup = trained(setup, workers, progress, also="learned")
    tables = _Tables(main, workers, progress)
    counts = setup.game.players or (setup.players,)
    unplayable = [count for count in counts if find_flaws(setup.engine, setup.game, count)]
    by_players = []
    for count in (count for count in counts if count not in unplayable):
        players = counted(count, "player")
        table = replace(setup, players=count, bots=(judge,) * count, rotate=False)
        if count != setup.players:
            table = trained(table, workers, progress, f"Training for {players}")
        number = seat_games if count > 1 else games
        if is_limited:
            number = Workload(table).table_games(number)
        for bot in dict.fromkeys(("random", judge)):
            by_players.append(tables.play(alone(table, bot), number, f"{players}, {bot}"))
    ladder, lacks_search = [], False
    for rung, task in _ladder(main, setup, has_learned=has_learned):
        number = games
        if "search" in rung.bots and "search" not in setup.bots:
            number = _search_games(alone(setup, judge), games, rung.bots.count("search"))
            lacks_search = not number
        if number:
            ladder.append(tables.play(rung, number, task))
    main, by_players = _checked(main, by_players, ladder, workers, progress)
    preferences = preferences_of(setup, progress) if has_learned else None
    return Study(main, by_players, ladder, unplayable, preferences, lacks_search)


def _ladder(main: Playtest, setup: Setup, *, has_learned: bool) -> Iterator[tuple[Setup, str]]:
    """The tables that compare the bots, each with the words for playing it."""
    levels = [bot for bot in ("random", "heuristic", "learned", "search") if setup.allows(bot)]
    if not has_learned:
        levels.remove("learned")
    if not main.has_rivals:
        yield from ((alone(setup, bot), f"{bot} alone") for bot in levels)
        return
    for weak, strong in _rungs(levels):
        bots = tuple(strong if seat in main.sides[0] else weak for seat in range(setup.players))
        yield replace(setup, bots=bots, rotate=True), f"{strong} against {weak}"


def _search_games(usual: Setup, games: int, seats: int) -> int:
    """For a rung with a search in so many seats. It is 0 if too few can be afforded."""
    wanted = max(games // _GAMES_A_SEARCH_GAME, _FEWEST_SEARCH_GAMES)
    work = max(wanted, _USUAL_SEARCH_GAMES) * _WORK_A_SEARCH_GAME
    affordable = Workload(usual).searches_within(work, seats)
    return min(wanted, affordable) if 2 * affordable >= max(wanted, _FEWEST_SEARCH_GAMES * 2) else 0


def _checked(
    main: Playtest,
    by_players: Sequence[Playtest],
    ladder: Sequence[Playtest],
    workers: Workers,
    progress: Progress,
) -> tuple[Playtest, list[Playtest]]:
    """Each count gets the cheap checks. A bot that is weak at the main table is weak at all."""
    judge = _judge(main.setup)
    known = BotCheck(tuple(_outclassed(ladder, judge)), was_made=True)
    if set(main.setup.bots) == {judge} and main.check.is_weak:
        known = main.check
    elif set(main.setup.bots) == {judge}:
        main = replace(main, check=main.check.joined(known))
    checked = []
    for other in by_players:
        if other.totals is main.totals:
            other = main
        elif other.setup.bots[0] == judge != "random":
            check = known
            if not known.is_weak:
                check = check_bots(other.setup, other.totals, workers, progress)
            other = replace(other, check=check)
        checked.append(other)
    return main, checked


def _outclassed(ladder: Sequence[Playtest], judge: str) -> Iterator[str]:
    """The ladder may have afforded a challenger that the checks could not."""
    for rung in ladder:
        meets_judge = judge != "random" and [one.bot for one in rung.bots[1:]] == [judge]
        if not (meets_judge and rung.finished) or rung.setup.rules.plays_for_score:
            continue
        strong, weak = rung.bots
        # By games, since ten deals could never pass the bar. Those of one deal offset its luck.
        share, luck = strong.win_share.value, strong.win_share.value + weak.win_share.value
        least, _ = binomial_limits(share * rung.finished, rung.finished, ALPHA)
        luck /= len(rung.sides)
        if least > luck + BY_FAR.wins * (1 - luck):
            games = counted(rung.finished, "game")
            evidence = f"the {strong.bot} bot wins {share:.0%} of {games} against it"
            yield weakness(alone(rung.setup, judge), evidence, f"Try --bots {strong.bot}.")
