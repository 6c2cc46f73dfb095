"""Narrows a build or an export to what was asked for: games, other values, decks and cards."""

from collections.abc import Mapping
from typing import NamedTuple

from generator.api.projects import GameIds, Source, select
from generator.checks.selection import Selection, Texts, select_cards
from generator.loading.sections.overrides import overridden
from generator.model import Game, Project
from generator.problems import Problems


class Chosen(NamedTuple):
    """With a `selection`, `games` has only those that it picks from."""

    project: Project
    games: list[Game]
    selection: Selection | None
    problems: Problems


def choose(
    source: Source,
    game_ids: GameIds,
    *,
    players: int | None,
    decks: Texts,
    where: Texts,
    settings: Mapping[str, object] | None = None,
) -> Chosen:
    project, games, problems = select(source, game_ids)
    if decks or where or settings:
        problems.raise_errors()  # or a card that could not be read would seem to be mistyped
    games = overridden(games, settings or {})
    selection = select_cards(games, decks, where, players)
    if selection:
        games = selection.games_among(games)
        problems = Problems(project.problems_of(games))
    return Chosen(project, games, selection, problems)
