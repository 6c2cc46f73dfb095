"""`playtest` and `compare`, and the setup that every playing command starts from."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from generator import limits
from generator.api.projects import Source, check_decks_and_rules, opened, select
from generator.files.atomic_output import Output
from generator.files.project_folder import shown
from generator.loading.project import project_file
from generator.loading.sections.overrides import overridden
from generator.model import Game, Project
from generator.problems import Problems, UsageError, command_line
from generator.progress import Progress, unwatched

if TYPE_CHECKING:
    from generator.playtesting.analysis.comparison import Comparison
    from generator.playtesting.analysis.playtest import Playtest
    from generator.playtesting.play.setup import Setup

Bots = str | Sequence[str] | None
Settings = Mapping[str, object] | None

USUAL_GAMES = 200
GAMES_WITH_DETAILS = 1_000
GAMES_WITH_SEARCH = 10
GAMES_TO_JUDGE_SEATS = 4_000
"""Enough for a report to call a fair game balanced about nine times in ten."""

_NAME_ANOTHER = "Give --report another name, or move this file."


class SetupKeywords(TypedDict, total=False):
    """The options that decide how games are set up. `prepare` has their defaults."""

    players: int | None
    bots: Bots
    seed: int
    settings: Settings
    budget: int | None
    rotate: bool
    trainings: int | None


def one_game(source: Source, game_id: str | None) -> tuple[Project, Game, Problems]:
    """The project, one of its games, and its warnings. Raises if that game has errors."""
    project, _, _ = select(source, None)
    game = project.game(game_id)
    problems = Problems(project.problems_of([game]))
    problems.raise_errors()
    return project, game, problems


def prepare(
    source: Source,
    game_id: str | None,
    *,
    players: int | None = None,
    bots: Bots = None,
    seed: int = 1,
    settings: Settings = None,
    budget: int | None = None,
    rotate: bool = False,
    trainings: int | None = None,
    contract: bool = True,
) -> tuple["Setup", Problems]:
    """A checked setup, and any warnings. It runs the game's rules file."""
    from generator.playtesting.play.contract import under_contract
    from generator.playtesting.play.setup import TRAININGS, Setup, seat_bots
    from generator.playtesting.rules.flaws import USUAL_PLAYERS
    from generator.playtesting.rules.loader import find_engine

    project, game, problems = one_game(source, game_id)
    names = bots.split(",") if isinstance(bots, str) else bots
    if players is None:
        if names and len(names) > 1:
            players = len(names)
        else:
            players = min(game.players, default=USUAL_PLAYERS)
    game.player_counts(players)
    if budget is not None and budget < 1:
        raise UsageError(f"The budget cannot be {budget}. Give 1 or more.")
    if trainings is not None and not 1 <= trainings <= limits.TRAININGS:
        raise UsageError(f"There cannot be {trainings} trainings. Give 1 to {limits.TRAININGS}.")
    (game,) = overridden([game], settings or {})
    engine = find_engine(project, game)
    check_decks_and_rules(project, game, players, problems, run_rules_file=True)
    problems.raise_errors()
    seated = seat_bots(engine.rules_class(), bots, players)
    command = playtest_command(project, game, settings)
    setup = Setup(engine, game, players, seated, seed, budget, rotate, command=command)
    setup = replace(setup, training_count=trainings or TRAININGS)
    setup, warnings = under_contract(setup, in_full=contract)
    problems.extend(warnings)
    return setup, problems


def playtest_command(project: Project, game: Game, settings: Settings = None) -> str:
    """The command line that plays this game with these settings, for messages to quote."""
    words = ["cardmill", "playtest", game.id]
    if project.file != project_file(None).absolute():
        words += ["-f", shown(project.file)]
    for key, value in (settings or {}).items():
        words += ["--set", f"{key}={value}"]
    return command_line(words)


def games_to_play(
    games: int | None, setup: "Setup", usual: int, with_search: int = GAMES_WITH_SEARCH
) -> int:
    """The number that was asked for, or else a default that suits the bots."""
    if games is not None and games < 1:
        raise UsageError(f"Cannot play {games} games. Give 1 or more.")
    return games or (with_search if "search" in setup.bots else usual)


def trainings_for(games: int | None, details: bool) -> int | None:
    """One for a first look, which is to be quick. None stands for the usual number."""
    return 1 if (games or 0) <= USUAL_GAMES and not details else None


def playtest(
    project: Source = None,
    game: str | None = None,
    *,
    games: int | None = None,
    jobs: int | None = 1,
    cards: bool = False,
    report: str | Path | None = None,
    scheduler: str | None = None,
    progress: Progress = unwatched,
    **options: Unpack[SetupKeywords],
) -> "Playtest":
    """Bots play many games. `jobs=None` uses every core, and the result is the same."""
    from generator.playtesting.analysis.bot_check import check_bots
    from generator.playtesting.analysis.comparison import removal_effects
    from generator.playtesting.analysis.playtest import Playtest
    from generator.playtesting.analysis.second_opinion import with_second_opinion
    from generator.playtesting.batch.pool import open_workers
    from generator.playtesting.batch.totals import DealBatch
    from generator.playtesting.batch.training import trained
    from generator.playtesting.batch.work import TABLE_WORK, Workload

    project = opened(project)
    if report is not None:
        _check_report_path(Path(report))
    details = cards or report is not None
    if options.get("trainings") is None:
        options["trainings"] = trainings_for(games, details)
    setup, problems = prepare(project, game, **options)
    seat_games, is_limited = games or GAMES_TO_JUDGE_SEATS, report is not None and games is None
    main_games = games = games_to_play(games, setup, GAMES_WITH_DETAILS if details else USUAL_GAMES)
    if report is not None and setup.players > 1 and "search" not in setup.bots:
        main_games = seat_games
    with open_workers(jobs, scheduler) as workers:
        setup = trained(setup, workers, progress)
        most_removals = None
        if is_limited and "search" not in setup.bots:
            workload = Workload(setup)
            main_games, games = workload.table_games(main_games), workload.table_games(games)
            most_removals = workload.games_within(2 * TABLE_WORK)
        started = time.perf_counter()
        totals = workers.run(DealBatch(setup, details), main_games, progress)
        pace = (time.perf_counter() - started) / totals.games
        removals = []
        if details and not totals.slopes:
            used, deals = [*totals.used], max(games // 4, 2)
            removals = removal_effects(setup, used, deals, workers, progress, most_removals)
        changes = [f"{key}={value}" for key, value in (options.get("settings") or {}).items()]
        check = check_bots(setup, totals, workers, progress, challenge=games if details else None)
        result = Playtest(
            setup, totals, tuple(problems), details, removals, changes, check, seconds_a_game=pace
        )
        if details:
            result = with_second_opinion(result, workers, progress)
        if report is None:
            return result
        from generator.playtesting.analysis.study import study

        studied = study(result, games, seat_games, workers, progress, is_limited=is_limited)
    from generator.report import report_page

    page = report_page(studied, project, progress)
    with Output(Path(report).parent, _NAME_ANOTHER) as output:
        output.sealed_draft(Path(report)).write_bytes(f"{page}\n".encode())
    return studied.main


def _check_report_path(path: Path) -> None:
    """Raises if no report could be written there, so that no games are played in vain."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError('A report is a web page. Give it a name like "report.html".')
    Output(path.parent, _NAME_ANOTHER).rehearse(path)


def compare(
    project: Source,
    game: str | None,
    *,
    against: Source = None,
    games: int | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Progress = unwatched,
    **options: Unpack[SetupKeywords],
) -> "Comparison":
    """Plays the same deals with the project, and with what `against` and `settings` make of it."""
    from generator.playtesting.analysis.bot_check import check_bots
    from generator.playtesting.analysis.comparison import Comparison
    from generator.playtesting.batch.pool import open_workers
    from generator.playtesting.batch.totals import DealBatch
    from generator.playtesting.batch.training import trained

    settings = options.pop("settings", None)
    base, problems = prepare(project, game, **options)
    options.update({"players": base.players, "bots": base.bots, "settings": settings})
    changed, more = prepare(project if against is None else against, base.game.id, **options)
    problems.extend(more)
    base = replace(base, bots=changed.bots)  # the changed rules may have barred one
    changed = replace(changed, aligned_with=base.game)
    games = games_to_play(games, base, USUAL_GAMES)
    with open_workers(jobs, scheduler) as workers:
        base = trained(base, workers, progress, "Training for the base")
        changed = trained(changed, workers, progress, "Training for the change")
        totals = workers.run(DealBatch(changed, base=base), games, progress)
    checks = [check_bots(version, totals, progress=progress) for version in (base, changed)]
    return Comparison(base, changed, totals, tuple(problems), checks[0].joined(checks[1]))
