"""Whether the bots play well enough for their games to say anything of the game itself."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from generator.engine import Search
from generator.playtesting.batch.cheap_checks import SURVEY_GAMES, CheapChecks, alone, cheap_checks
from generator.playtesting.batch.duels import FIRST_DEALS, Bar, Duel, duel
from generator.playtesting.batch.outcomes import sides_at
from generator.playtesting.batch.totals import PlaytestTotals
from generator.playtesting.batch.training import with_longer_training
from generator.playtesting.batch.work import Workload
from generator.playtesting.batch.workers import Workers
from generator.playtesting.play.challengers import LONGER_TRAINING, Challenger
from generator.playtesting.play.setup import Setup, bots_of
from generator.playtesting.stats.card_effects import FEWEST_DEALS
from generator.problems import ProjectError, counted, listed
from generator.progress import Progress, unwatched

BY_FAR = Bar(wins=0.5, lead=0.67)
"""Either way, about three wins in four between two players."""
FEWEST_GAMES_TO_CHALLENGE = 100

_MOST_STALLED = 0.05
_MOVES_A_GAME_ASKED, _MOST_GAMES_ASKED = 300, 1_000
"""The imagined moves that a search may make, for each game that the run was asked to play."""
_USUAL_SEARCH_DEALS = 16
"""It is allowed so many in any run that can afford them, though most duels end after 4 or 8."""
_DEAREST_SEARCH = 150_000
"""Imagined moves in a game, for one seat."""
_SEARCH_WORK = 12_000_000
"""For the duel with a search, and again for a second opinion. See `batch.work`."""
_SEARCH = Challenger("search")


class StrongPlay(NamedTuple):
    """A table of the strongest challenger, the `games` that it should play, and the most it may."""

    setup: Setup
    games: int
    most_games: int


@dataclass(frozen=True)
class BotCheck:
    """`weaknesses` say how a bot fell short, and `gaps` why a check was not made."""

    weaknesses: tuple[str, ...] = ()
    gaps: tuple[str, ...] = ()
    was_made: bool = False
    strong_play: StrongPlay | None = None

    @property
    def is_weak(self) -> bool:
        return bool(self.weaknesses)

    @property
    def status(self) -> Literal["sound", "weak", "unchecked"]:
        if self.weaknesses:
            return "weak"
        return "sound" if self.was_made and not self.gaps else "unchecked"

    @property
    def reasons(self) -> tuple[str, ...]:
        return self.weaknesses or self.gaps

    def joined(self, other: "BotCheck") -> "BotCheck":
        return BotCheck(
            tuple(dict.fromkeys(self.weaknesses + other.weaknesses)),
            tuple(dict.fromkeys(self.gaps + other.gaps)),
            self.was_made and other.was_made,
            self.strong_play,
        )


def check_bots(
    setup: Setup,
    totals: PlaytestTotals,
    workers: Workers | None = None,
    progress: Progress = unwatched,
    *,
    challenge: int | None = None,
) -> BotCheck:
    """Makes the cheap checks of each bot. To `challenge` it too, give the games of the run."""
    bots = list(dict.fromkeys(setup.bots))
    checkable = [bot for bot in bots if _can_be_checked(setup, bot)]
    # `cautions_for` speaks of a table of random bots.
    found = BotCheck(was_made=checkable == bots)
    if others := [bot for bot in bots if bot not in checkable and bots != ["random"]]:
        found = BotCheck(gaps=(f"The play of {listed(others)} is not checked.",))
    for bot in checkable:
        progress(f"Checking the {bot} bot", 0, 1)
        table = alone(setup, bot)
        cheap = cheap_checks(table)
        stalls = totals if len(bots) == 1 else PlaytestTotals()
        one = BotCheck(tuple(_cheap_weaknesses(table, cheap, stalls)), was_made=True)
        if challenge and cheap.survey.choices and not one.is_weak and len(bots) == 1:
            one = _challenged(table, challenge, workers or Workers(), progress)
        found = one.joined(found)
    return found


def _can_be_checked(setup: Setup, bot: str) -> bool:
    """Random play is no secret, and a search is too slow to play so many more games."""
    searches = bot == "search" or issubclass(bots_of(type(setup.rules))[bot], Search)
    return bot != "random" and not searches


def _cheap_weaknesses(setup: Setup, cheap: CheapChecks, totals: PlaytestTotals) -> Iterator[str]:
    stalled, games = totals.stalled, totals.games
    if games < SURVEY_GAMES:
        stalled, games = cheap.survey.stalled, SURVEY_GAMES
    if stalled > _MOST_STALLED * games:
        evidence = f"{stalled:,} of its {counted(games, 'game')} never ended"
        yield weakness(setup, evidence, "If people could not end them either, mend the rules.")
    elif cheap.circles:
        evidence = f"it goes in circles, and {cheap.circles:.0%} of its positions are repeats"
        yield weakness(setup, evidence, "See whether the rules let a player put off the end.")
    if cheap.lost:
        yield _beaten(cheap.lost)


def weakness(setup: Setup, evidence: str, advice: str = "") -> str:
    """The caution for the bot that fills a setup."""
    if not advice and setup.allows("search"):
        advice = "--bots search may play better, but is slow."
    elif not advice:
        advice = "Try other --bots."
    table = counted(setup.players, "player")
    return f"The {setup.bots[0]} bot is weak at this game with {table}: {evidence}. {advice}"


def _beaten(played: Duel) -> str:
    if played.beats_in_wins(BY_FAR, clearly=False) or played.score == played.usual_score:
        usual, better = f"wins {played.usual_wins:.0%}", f"wins {played.wins.average:.0%}"
    else:
        usual, better = f"scores {played.usual_score:,.1f}", f"scores {played.score:,.1f}"
    deals = counted(len(played.pairs), "deal")
    evidence = f"in {deals} it {usual}, and in its place {played.challenger} {better}"
    if played.challenger.kind == "search":
        return weakness(played.setup, evidence, "Try --bots search, which is slow.")
    return weakness(played.setup, evidence)


def _challenged(setup: Setup, games: int, workers: Workers, progress: Progress) -> BotCheck:
    """Sets the strongest bots that the run can afford against the one that fills a setup."""
    bot = setup.bots[0]
    if games < FEWEST_GAMES_TO_CHALLENGE:
        few = f"No stronger bot challenged the {bot} bot: that takes --games"
        return BotCheck(gaps=(f"{few} {FEWEST_GAMES_TO_CHALLENGE} or more.",))
    workload = Workload(setup)
    searches = _search_deals(setup, workload, games)
    challengers = [(_SEARCH, searches)] if searches else []
    if setup.learns("learned") and (setup.needs_training or not searches):
        challengers.append((Challenger("longer"), min(games, _MOST_GAMES_ASKED)))
    gap = ""
    if setup.allows("search") and not searches:
        gap = f"The search bot did not challenge the {bot} bot: this game is too much work for it."
    tried: list[tuple[Duel, StrongPlay]] = []
    for challenger, deals in challengers:
        # Rules that cannot be imagined half-way through rule a search out.
        with suppress(ProjectError):
            if challenger.kind == "longer":
                setup = with_longer_training(setup, workers, progress)
            played = duel(setup, challenger, BY_FAR, deals, workers, progress)
            if played.beats(BY_FAR):
                return BotCheck((_beaten(played),), was_made=True)
            if challenger == _SEARCH and played.is_open and deals < _USUAL_SEARCH_DEALS:
                gap = (
                    f"The search bot was ahead of the {bot} bot after {counted(deals, 'deal')}, "
                    "which are too few to tell, and more would be too much work."
                )
            tried.append((played, _table_of(challenger, setup, workload, deals)))
    gaps = (f"{gap} A smaller --budget makes it quicker.",) if gap else ()
    if not tried:
        nobody = f"No stronger bot can play these rules to test the {bot} bot."
        return BotCheck(gaps=gaps or (nobody,))
    return BotCheck(gaps=gaps, was_made=True, strong_play=_strongest(tried))


def _search_deals(setup: Setup, workload: Workload, games: int) -> int:
    """The most deals that a search may play, or 0 if it cannot afford a first look."""
    cost, games = workload.imagined_moves, min(games, _MOST_GAMES_ASKED)
    affordable = workload.searches_within(_SEARCH_WORK, max(map(len, sides_at(setup))))
    if not setup.allows("search") or cost > _DEAREST_SEARCH or affordable < FIRST_DEALS:
        return 0
    asked = min(games * _MOVES_A_GAME_ASKED // cost, games)
    return min(max(asked, _USUAL_SEARCH_DEALS), affordable)


def _table_of(challenger: Challenger, setup: Setup, workload: Workload, deals: int) -> StrongPlay:
    if challenger == _SEARCH:
        most = workload.searches_within(_SEARCH_WORK, setup.players)
        return StrongPlay(alone(setup, "search"), min(deals // setup.players, most), most)
    longer = {0: setup.trainings[LONGER_TRAINING]}
    table = replace(alone(setup, "learned"), trainings=longer, training_count=1)
    return StrongPlay(table, deals, workload.games_within(_SEARCH_WORK))


def _strongest(tried: Sequence[tuple[Duel, StrongPlay]]) -> StrongPlay | None:
    """Of those that can play enough to weigh a card. None if the bot clearly beats them all."""
    equals = [(one, table) for one, table in tried if (one.gains.difference().high or 0) >= 0]
    affordable = [(one, table) for one, table in equals if table.games >= FEWEST_DEALS] or equals
    return max(affordable, key=lambda pair: pair[0].gains.average)[1] if equals else None
