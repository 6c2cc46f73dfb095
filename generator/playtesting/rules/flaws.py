"""Asks a game's rules what makes its decks unplayable."""

from collections import defaultdict
from collections.abc import Sequence

from generator.checks.composition import CheckResult, when
from generator.engine import Flaw, Kit, Unplayable
from generator.engine.kit import OWN_NAMES
from generator.model import Game, Project
from generator.playtesting.rules.loader import Engine, described, find_engine
from generator.problems import Location, Problems, ProjectError, counted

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
    flawed: dict[tuple[Location, str], list[int | None]] = defaultdict(list)
    try:
        engine = find_engine(project, game)
        if not game.valid or (engine.source is not None and not run_rules_file):
            return []
        if engine.source is not None:
            _warn_of_hidden_fields(game, problems)
        for count in counts:
            flaws = find_flaws(engine, game, count or USUAL_PLAYERS)
            for flaw in flaws:
                flawed[location_of(flaw, game), flaw.message].append(count)
            found = counted(len(flaws), "flaw") if flaws else "playable"
            results.append(
                CheckResult(game.location, "", "the rules", count, "playable", found, not flaws)
            )
    except ProjectError as error:
        problems.extend(error.problems)
    for (location, message), players in flawed.items():
        problems.error(location, _with_players(message, players, game))
    return results


def _warn_of_hidden_fields(game: Game, problems: Problems) -> None:
    for component in game.components:
        for name in OWN_NAMES:
            if card := next((card for card in component.cards if name in card.fields), None):
                problems.warn(
                    card.location,
                    f"in the rules, card.{name} is cardmill's own, and is not your field "
                    f'"{name}". Read yours as card["{name}"], or rename it.',
                )


def _with_players(message: str, players: list[int | None], game: Game) -> str:
    """Says which player counts have the flaw, unless all do, or the rules' own words say so."""
    only = when(players, game.player_counts()).strip()
    if not only or only.removeprefix("with ") in message:
        return message
    return f"{only}, {message}"


def find_flaws(engine: Engine, game: Game, players: int) -> list[Flaw]:
    rules_class = engine.rules_class()
    flaws: list[Flaw] = []
    try:
        kit = Kit(game, players)
        with engine.running():
            for flaw in rules_class.check(kit) or ():
                flaws.append(flaw if isinstance(flaw, Flaw) else Flaw(str(flaw)))
            if not flaws:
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


def location_of(flaw: Flaw, game: Game) -> Location:
    if flaw.card is not None:
        return [card for part in game.components for card in part.cards][flaw.card.design].location
    locations = {component.id: component.location for component in game.components}
    return (
        game.setting_locations.get(flaw.setting or "")
        or locations.get(flaw.deck or "")
        or game.location
    )
