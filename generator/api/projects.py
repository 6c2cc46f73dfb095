"""Opens a project, picks what a command works on, and makes the checks that draw nothing."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from generator.checks.composition import CheckResult, check_deck, failures
from generator.checks.selection import Selection, Texts, select_cards
from generator.loading.project import read_project
from generator.loading.sections.overrides import overridden
from generator.loading.translations import in_language
from generator.model import Game, Project
from generator.problems import Problems, ProjectError, UsageError, listed, quoted

Source: TypeAlias = Project | str | Path | None
"""A loaded project, the path of its file or folder, or None for the default."""

GameIds: TypeAlias = str | Iterable[str] | None


def load(path: str | Path | None = None) -> Project:
    """Reads a project. Raises ProjectError, with every problem, if it has errors."""
    project = read_project(path)
    Problems(project.problems).raise_errors()
    return project


def opened(source: Source) -> Project:
    """Reads the project, unless it is loaded already. Its errors are not raised."""
    return source if isinstance(source, Project) else read_project(source)


def select(
    source: Source, games: GameIds, language: str | None = None
) -> tuple[Project, list[Game], Problems]:
    """The project, the games asked for, and the problems of the file that concern them.

    With a `language`, every game named must list it. If none is named, those that do are taken.
    """
    project = opened(source)
    if not project.games:
        raise ProjectError(project.problems)
    if isinstance(games, str):
        games = [games]
    chosen = project.select(games or ())
    if language is not None:
        lacking = [game for game in chosen if not game.language_called(language)]
        chosen = [game for game in chosen if game not in lacking]
        if lacking and (games or not chosen):
            Problems(project.problems_of(lacking)).raise_errors()  # its list may be the fault
            raise UsageError(_no_such_language(lacking, language))
    return project, chosen, Problems(project.problems_of(chosen))


def _no_such_language(games: Sequence[Game], language: str) -> str:
    codes = dict.fromkeys(code for game in games for code in game.languages)
    what = f"There is no language {quoted(language)} in {listed(game.id for game in games)}."
    choice = f"Choose {listed(codes, 'or')}, or add" if codes else "Add"
    return f"{what} {choice} it to the game's list in cards.yaml, like: languages: [en, de]"


def choose(
    source: Source,
    game_ids: GameIds,
    *,
    players: int | None,
    decks: Texts,
    where: Texts,
    settings: Mapping[str, object] | None = None,
    language: str | None = None,
) -> tuple[Project, list[Game], Selection | None, Problems]:
    """The games that a build or an export works on, after --set, --deck, --where and --language."""
    project, games, problems = select(source, game_ids, language)
    if decks or where or settings:
        problems.raise_errors()  # or a card that could not be read would seem to be mistyped
    games = overridden(games, settings or {})
    selection = select_cards(games, decks, where, players)
    if selection:
        games = selection.games_among(games)
        problems = Problems(project.problems_of(games))
    games = [in_language(project, game, language, problems) for game in games]
    return project, games, selection, problems


def folder_of(out: Path, game: Game, language: str | None) -> Path:
    """Where a game's output goes. A language that was asked for has a folder of its own."""
    return out / game.id / (game.language_called(language) or "")


def check_decks(game: Game, players: int | None, problems: Problems) -> list[CheckResult]:
    """Runs the checks that the decks themselves list, and reports those that fail."""
    counts = game.player_counts(players)
    decks = [deck for deck in game.decks.values() if deck.valid]
    results = [result for count in counts for deck in decks for result in check_deck(deck, count)]
    problems.extend(failures(results, game.player_counts()))
    return results


def check_decks_and_rules(
    project: Project,
    game: Game,
    players: int | None,
    problems: Problems,
    *,
    run_rules_file: bool = False,
) -> None:
    """Runs the decks' own checks, and then those of the rules.

    To play, give `run_rules_file`: every flaw is then an error. To print, leave it out: a
    project's Python is not run, and a flaw that leaves the paper right is a warning.
    """
    check_decks(game, players, problems)
    if game.rules is None:
        return
    from generator.playtesting.rules.flaws import check_for_paper, check_for_play, once_each
    from generator.playtesting.rules.loader import find_engine

    counts = game.player_counts(players)
    if not run_rules_file:
        problems.extend(check_for_paper(project, game, counts))
    elif game.valid:
        engine = find_engine(project, game, problems)
        problems.extend(once_each(check_for_play(engine, game, counts), engine, game, counts))
