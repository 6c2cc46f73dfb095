"""Makes every check of a build, and writes nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from generator.api.checking_rules import check_rules
from generator.api.projects import GameIds, Source, check_decks, select
from generator.checks.composition import CheckResult
from generator.loading.translations import check_own_words, in_language
from generator.model import Deck, Game, Project
from generator.press.options import PrintOptions
from generator.problems import Problem, Problems, ProjectError
from generator.progress import Progress, unwatched

if TYPE_CHECKING:
    from generator.press.faces.session import RenderSession


@dataclass(frozen=True)
class Checked:
    """A game, with what its checks found at these player counts."""

    game: Game
    player_counts: Sequence[int | None]
    results: Sequence[CheckResult]

    def to_json(self) -> dict[str, Any]:
        return {
            "players": {str(n or "any"): self._at(n) for n in self.player_counts},
            "boards": {name: board.layout.to_json() for name, board in self.game.boards.items()},
        }

    def _at(self, players: int | None) -> dict[str, Any]:
        return {
            "decks": {name: _deck_json(deck, players) for name, deck in self.game.decks.items()},
            "pieces": {
                name: {"printed": p.printed(players)} for name, p in self.game.pieces.items()
            },
            "checks": [result.to_json() for result in self.results if result.players == players],
        }


def _deck_json(deck: Deck, players: int | None) -> dict[str, Any]:
    piles = deck.piles(players) if deck.pile_field else {}
    counts = {name: count.to_json() for name, count in piles.items()}
    return {**deck.tally(players).to_json(), "piles": counts}


@dataclass(frozen=True)
class Validation:
    """What `validate` found. Python rules that were not run are `unchecked`, and no error."""

    games: Mapping[str, Checked]
    problems: Sequence[Problem]
    unchecked: Sequence[Problem] = ()

    @property
    def ok(self) -> bool:
        """True if there is nothing worse than warnings."""
        return all(problem.severity == "warning" for problem in self.problems)

    def to_json(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "problems": [problem.to_json() for problem in self.problems],
            "unchecked": [problem.to_json() for problem in self.unchecked],
            "games": {name: checked.to_json() for name, checked in self.games.items()},
        }


def validate(
    project: Source = None,
    games: GameIds = None,
    *,
    players: int | None = None,
    run_rules: bool = False,
    language: str | None = None,
    progress: Progress = unwatched,
) -> Validation:
    """Makes every check, and returns the problems. Python rules run only with `run_rules`.

    Each game is drawn in all of its languages, or only in this `language`.
    """
    from generator.press.faces.session import RenderSession

    # 1. Read the project.
    try:
        project, chosen, problems = select(project, games, language)
    except ProjectError as error:
        return Validation({}, error.problems)

    # 2. Check what the decks are made of, and play a few games by the rules.
    checked, unchecked = {}, Problems()
    for game in chosen:
        counts = game.player_counts(players)
        results = check_decks(game, players, problems)
        if game.rules:
            failing = {result.players for result in results if not result.ok}
            rules = check_rules(project, game, counts, skip_games=failing, run_python=run_rules)
            results += rules.results
            problems.extend(rules.problems)
            unchecked.extend(rules.unchecked)
        checked[game.id] = Checked(game, counts, results)

    # 3. Draw and lay out each kit, as a build would.
    with RenderSession(project.folder, progress=progress) as session:
        for game in chosen:
            codes = [game.language_called(language)] if language else [None, *game.languages[1:]]
            for code in codes:
                _check_kit(project, game, code, session, PrintOptions(players=players), problems)
    return Validation(checked, tuple(problems), tuple(unchecked))


def _check_kit(
    project: Project,
    game: Game,
    code: str | None,
    session: "RenderSession",
    options: PrintOptions,
    problems: Problems,
) -> None:
    """A problem that only a translation has says which: "orchard (de) > fruit > Hen"."""
    from generator.press.kit.plan import plan_kit

    found = Problems()
    printed = in_language(project, game, code, found)
    of_kit = found if printed is not game else problems
    plan = plan_kit(session, printed, options, of_kit)
    if any(game.about.facts.values()) and game.valid:
        from generator.export.pnp.editions import check_cover

        check_cover(plan, of_kit)
    check_own_words(project, printed, found)
    known = set(problems)
    language = printed.translator.language
    problems.extend(one.only_in(game.id, language) for one in found if one not in known)
