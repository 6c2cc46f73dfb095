"""The `tune` command: tries values towards a goal, and says what to edit."""

from typing import TYPE_CHECKING, Annotated

from typer import Context, Option

from generator.cli import options
from generator.cli.playing import play_keywords, warn_of_stalls, warn_of_weak_bots
from generator.cli.terminal import (
    progress_bar,
    say,
    say_wrapped,
    show_json,
    show_problems,
    show_table,
)
from generator.problems import counted, listed

if TYPE_CHECKING:
    from generator.playtesting.tuning.race import Candidate
    from generator.playtesting.tuning.readings import Measurement
    from generator.playtesting.tuning.result import Tuning

_MOST_NAMED = 5


def tune(
    context: Context,
    vary: Annotated[
        list[str],
        Option(
            metavar="KEY=VALUES",
            help='A setting or card, as in "Lobster.points=1..7" or bonus=0,15,30. Repeatable.',
        ),
    ],
    goal: Annotated[
        str,
        Option(
            metavar="seats|cards|METRIC=VALUE",
            help="Even seats, fair cards, or a figure such as game_length=40.",
        ),
    ],
    game: options.Game = None,
    file: options.File = None,
    players: options.Players = None,
    games: Annotated[
        int | None,
        Option(metavar="N", help="The most games for one value: 2,000, or 40 with search."),
    ] = None,
    bots: options.Bots = None,
    seed: options.Seed = 1,
    jobs: options.Jobs = None,
    settings: options.Set = None,
    budget: options.Budget = None,
    rotate: options.Rotate = False,
    trainings: options.Trainings = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Find the values that make a game even or fair, and say what to edit."""
    from generator.api import tuning

    with progress_bar() as progress:
        result = tuning.tune(
            file, game, vary=vary, goal=goal, progress=progress, **play_keywords(context)
        )
    show_problems(result.problems)
    if as_json:
        show_json(result.to_json())
    else:
        _show_race(result, settings or [])
        _show_verdict(result)
        _show_edits(result)
        warn_of_weak_bots(result.cautions)
    for totals in result.confirmed.runs.values():
        warn_of_stalls(result.confirmed.setup, totals)


def _show_race(result: "Tuning", settings: list[str]) -> None:
    from generator.playtesting.analysis.formatting import who_played

    setup, keys = result.setup, list(result.best.values)
    versions = counted(len(result.tried), "version")
    say(f"{setup.game.title}: {versions}, {who_played(setup)}, seed {setup.seed}", bold=True)
    if settings:
        say(f"With {listed(settings)}")
    say_wrapped(f"The measure is {result.goal.describe(setup)}.")
    say()
    rows = [
        (
            *one.values.values(),
            _figure(result, one.measure.worst) if one.measure else "",
            f"{one.games:,}",
            _remark(result, one),
        )
        for one in result.tried
    ]
    show_table((*keys, "Measure (95% interval)", "Games", ""), rows, left=len(keys))
    say()
    unplayable = [one for one in result.tried if one.errors]
    for one in unplayable[:_MOST_NAMED]:
        say_wrapped(f"With {one.name}: {one.errors[0]}")
    if unplayable:
        say()


def _figure(result: "Tuning", reading: "Measurement") -> str:
    from generator.playtesting.analysis.formatting import figure

    words = figure(reading.estimate, share=reading.is_share, signed=result.goal.is_signed)
    subjects = {one.measure.worst.subject for one in result.tried if one.measure}
    if len(subjects | {reading.subject}) > 1 or result.goal.name == "cards":
        return f"{reading.subject} {words}"
    return words


def _remark(result: "Tuning", candidate: "Candidate") -> str:
    if candidate.errors:
        remark = "cannot be played"
    elif candidate.stalls_often:
        remark = f"{candidate.stalled:,} stalled"
    elif candidate.measure is None:
        remark = "not measured"
    elif candidate is result.best:
        remark = "best"
    elif any(candidate is other for other in result.tied):
        remark = "could be as good"
    else:
        remark = "worse"
    return f"as written, {remark}" if candidate.is_as_written else remark


def _show_verdict(result: "Tuning") -> None:
    from generator.playtesting.analysis.formatting import number
    from generator.playtesting.analysis.seats import points_at_most

    measure, reading = result.measure, result.measure.worst

    def amount(tolerances: float) -> str:
        size = tolerances * reading.tolerance
        return f"{points_at_most(size)} points" if reading.is_share else number(size)

    say(f"{'Nearest' if result.verdict == 'missed' else 'Best'}: {result.best.name}", bold=True)
    fresh = counted(result.confirmed.games, "fresh game")
    unit = " percentage points" if reading.is_share and result.goal.is_signed else ""
    say_wrapped(f"In {fresh}, the measure is {_figure(result, reading)}{unit}.")
    raced = result.best.measure
    if raced and reading.contradicts(raced.worst):
        say_wrapped("Believe this figure: the table's has fewer games, and was picked as the best.")
    if result.why_no_verdict:
        say_wrapped(f"Whether that meets the goal is not settled. {result.why_no_verdict}")
    elif result.verdict == "met":
        say_wrapped(f"That meets the goal, to within {amount(1)}.")
    elif result.verdict == "missed":
        say_wrapped(
            f"No value that was tried meets the goal, to within {amount(1)}. Try others, or vary "
            "something else."
        )
    elif measure.is_missed:
        say_wrapped("That misses the goal, though another value may meet it. Give more --games.")
    elif reading.estimate.interval is None:
        say_wrapped("These are too few games to tell whether it meets the goal.")
    else:
        say_wrapped(
            f"That is at most {amount(measure.most_distance)} from the goal, which is met within "
            f"{amount(1)}. These games cannot say which side of that it lies. Try values near it, "
            "or more --games."
        )
    if len(result.tied) + 1 == sum(one.measure is not None for one in result.tried) > 1:
        say_wrapped("These games cannot tell any of the values apart, so the best may be luck.")
    elif result.tied:
        names = (f"({one.name})" if len(one.values) > 1 else one.name for one in result.tied)
        others = listed(names, "or", _MOST_NAMED)
        say_wrapped(f"These games cannot tell it from {others}.")


def _show_edits(result: "Tuning") -> None:
    say()
    if not result.edits:
        say("Your files have that already.")
        return
    which = "the nearest" if result.verdict == "missed" else "it"
    say(f"No file was changed. To use {which}:")
    for edit in result.edits:
        say(f"  {edit}")
