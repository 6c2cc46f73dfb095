"""Makes every check of a build, and writes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from generator.api.projects import GameIds, Source, check_decks_and_rules, select
from generator.checks.composition import CheckResult
from generator.model import Deck, Game, Project
from generator.press.options import PrintOptions
from generator.problems import Problem, Problems, ProjectError
from generator.progress import Progress, unwatched


@dataclass(frozen=True)
class Checked:
    """A game, with what its checks found at these player counts."""

    game: Game
    player_counts: Sequence[int | None]
    findings: Sequence[CheckResult]

    def to_json(self) -> dict[str, Any]:
        return {"players": {str(n or "any"): self._at(n) for n in self.player_counts}}

    def _at(self, players: int | None) -> dict[str, Any]:
        return {
            "decks": {name: _deck_json(deck, players) for name, deck in self.game.decks.items()},
            "pieces": {
                name: {"printed": p.printed(players)} for name, p in self.game.pieces.items()
            },
            "checks": [result.to_json() for result in self.findings if result.players == players],
        }


def _deck_json(deck: Deck, players: int | None) -> dict[str, Any]:
    piles = deck.piles(players) if deck.pile_field else {}
    counts = {name: count.to_json() for name, count in piles.items()}
    return {**deck.tally(players).to_json(), "piles": counts}


@dataclass(frozen=True)
class Validation:
    games: Mapping[str, Checked]
    problems: Sequence[Problem]

    @property
    def ok(self) -> bool:
        """True if there is nothing worse than warnings."""
        return all(problem.severity == "warning" for problem in self.problems)

    def to_json(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "problems": [problem.to_json() for problem in self.problems],
            "games": {name: checked.to_json() for name, checked in self.games.items()},
        }


def validate(
    project: Source = None,
    games: GameIds = None,
    *,
    players: int | None = None,
    progress: Progress = unwatched,
) -> Validation:
    """Problems are returned, not raised. A game's own rules file is run."""
    from generator.press.faces.session import RenderSession
    from generator.press.kit.plan import plan_kit

    # 1. Read the project.
    try:
        project, chosen, problems = select(project, games)
    except ProjectError as error:
        return Validation({}, error.problems)

    # 2. Check what the decks are made of.
    checked = {}
    for game in chosen:
        results = check_decks_and_rules(project, game, players, problems, run_rules_file=True)
        checked[game.id] = Checked(game, game.player_counts(players), results)

    # 3. Play a few games by the project's own rules.
    for game in chosen:
        _check_contract(project, checked[game.id], problems)

    # 4. Draw and lay out each kit, as a build would.
    with RenderSession(project.folder, progress=progress) as session:
        for game in chosen:
            plan_kit(session, game, PrintOptions(players=players), problems)
    return Validation(checked, tuple(problems))


def _check_contract(project: Project, checked: Checked, problems: Problems) -> None:
    """Plays a project's own rules at each player count that has passed its checks."""
    from generator.api.playing import prepare
    from generator.games import engine_names
    from generator.playtesting.rules.flaws import try_out
    from generator.playtesting.rules.loader import find_engine

    game = checked.game
    if game.rules is None or game.rules.name in engine_names():
        return
    playable = []
    for players in checked.player_counts:
        results = [result for result in checked.findings if result.players == players]
        if results and game.valid and all(result.ok for result in results):
            playable.append(players)
    if not playable:
        return
    found = try_out(find_engine(project, game), game, playable)
    problems.extend(found)
    try:
        Problems(found).raise_errors()
        for players in playable:
            problems.extend(prepare(project, game.id, players=players)[1])
    except ProjectError as error:
        problems.extend(error.problems)
