"""Asks a game's rules what makes its decks unplayable."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from generator.checks.composition import CheckResult, when
from generator.engine import Flaw, Kit, Unplayable
from generator.engine.kit import OWN_NAMES
from generator.model import Game, Project
from generator.playtesting.rules.loader import Engine, SentenceFile, described, find_engine
from generator.problems import Location, Problem, Problems, ProjectError, Severity, counted

USUAL_PLAYERS = 2
"""For a game that states no player count."""


def check_rules(
    project: Project,
    game: Game,
    counts: Sequence[int | None],
    problems: Problems,
    *,
    run_rules_file: bool,
) -> list[CheckResult]:
    results: list[CheckResult] = []
    try:
        engine = find_engine(project, game, problems)
        if not game.valid or (engine.is_python_file and not run_rules_file):
            return []
        if engine.is_python_file:
            _warn_of_hidden_fields(game, problems)
    except ProjectError as error:
        problems.extend(error.problems)
        return []
    found: dict[Problem, list[int | None]] = defaultdict(list)
    try:
        for count in counts:
            flaws = _flaws_and_warnings(engine, game, count or USUAL_PLAYERS)
            for flaw in dict.fromkeys(flaws):
                found[problem_of(flaw, engine, game)].append(count)
            errors = sum(not flaw.warning for flaw in flaws)
            verdict = counted(errors, "flaw") if errors else "playable"
            results.append(
                CheckResult(game.location, "", "the rules", count, "playable", verdict, not errors)
            )
    except ProjectError as error:
        problems.extend(error.problems)
    for problem, players in found.items():
        # A slip in a sentence is no matter of player count, even if only one count was checked.
        everywhere = isinstance(engine, SentenceFile) and len(players) == len(counts)
        problems.extend([problem if everywhere else _with_players(problem, players, game)])
    return results


def try_out(engine: Engine, game: Game, counts: Sequence[int | None]) -> list[Problem]:
    """What trial games show of rules in sentences."""
    if not isinstance(engine, SentenceFile):
        return []
    from generator.sentences import SentenceRules

    rules_class = engine.rules_class()
    assert issubclass(rules_class, SentenceRules)
    kits = (Kit(game, count or USUAL_PLAYERS) for count in counts)
    found: dict[Problem, list[int | None]] = defaultdict(list)
    for players, flaw in rules_class.try_out(kits):
        for_all = players is None or not game.players
        found[problem_of(flaw, engine, game)] += game.player_counts() if for_all else [players]
    return [_with_players(problem, players, game) for problem, players in found.items()]


def _warn_of_hidden_fields(game: Game, problems: Problems) -> None:
    for component in game.components:
        for name in OWN_NAMES:
            if card := next((card for card in component.cards if name in card.fields), None):
                problems.warn(
                    card.location,
                    f"in the rules, card.{name} is cardmill's own, and is not your field "
                    f'"{name}". Read yours as card["{name}"], or rename it.',
                )


def _with_players(problem: Problem, players: list[int | None], game: Game) -> Problem:
    """Says which player counts have the flaw, unless all do, or the rules' own words say so."""
    only = when(players, game.player_counts()).strip()
    if not only or only.removeprefix("with ") in problem.text:
        return problem
    return replace(problem, text=f"{only}, {problem.text}")


def find_flaws(engine: Engine, game: Game, players: int) -> list[Flaw]:
    """Those that stop play."""
    return [flaw for flaw in _flaws_and_warnings(engine, game, players) if not flaw.warning]


def _flaws_and_warnings(engine: Engine, game: Game, players: int) -> list[Flaw]:
    rules_class = engine.rules_class()
    flaws: list[Flaw] = []
    try:
        kit = Kit(game, players)
        with engine.running():
            for flaw in rules_class.check(kit) or ():
                flaws.append(flaw if isinstance(flaw, Flaw) else Flaw(str(flaw)))
            if all(flaw.warning for flaw in flaws):
                rules_class(kit)
    except Unplayable as unplayable:
        flaws.append(unplayable.flaw)
    except (Exception, SystemExit) as error:
        raise ProjectError.at(
            engine.line_of(error).within(game.id),
            f"{described(error)}, while setting up for {counted(players, 'player')}. "
            "Correct the rules.",
        ) from error
    return flaws


def problem_of(flaw: Flaw, engine: Engine, game: Game) -> Problem:
    severity: Severity = "warning" if flaw.warning else "error"
    return Problem(severity, location_of(flaw, engine, game), flaw.message)


def location_of(flaw: Flaw, engine: Engine, game: Game) -> Location:
    if flaw.card is not None:
        card = [card for part in game.components for card in part.cards][flaw.card.design]
        return card.location.within(flaw.field) if flaw.field else card.location
    if flaw.line is not None:
        return Location(engine.name, flaw.line, (game.id,))
    locations = {component.id: component.location for component in game.components}
    return (
        game.setting_locations.get(flaw.setting or "")
        or locations.get(flaw.deck or "")
        or game.location
    )
