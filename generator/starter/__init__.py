"""Starts a project: a sample of a look, a copy of a game or example, or one round a card list.

A list goes through three stages, so that any front end can stand between them: `proposal` reads
it and proposes decks, the caller puts their `questions`, and `new_decks` or `adding` make files.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from generator.links.sheet_link import is_link
from generator.loading.json_schema import SCHEMA_FILE, schema_text
from generator.problems import UsageError
from generator.starter.adding import OldProject
from generator.starter.answers import Answers, ColumnUse
from generator.starter.bundled import copy_of_game, example
from generator.starter.examples import copy_of_example, example_games
from generator.starter.looks.catalogue import Look, find_look
from generator.starter.new_decks import add_game_of
from generator.starter.new_files import NewProject
from generator.starter.proposal import ListSource, Proposal, fetched, propose, propose_decks

Review = Callable[[Sequence[Proposal]], Sequence[Proposal]]
"""Shows proposals to the user, and gives them back with any answers."""


def start_project(
    folder: Path,
    source: str | None = None,
    answers: Answers | None = None,
    review: Review = list,
    title: str = "",
) -> NewProject:
    """Writes a new project. `answers` and `review` are for a `source` that is a list of cards."""
    answers = answers or Answers()
    project = NewProject(folder, stated_title=title)
    project.check_folder()
    if source is not None and (is_link(source) or Path(source).suffix or Path(source).is_file()):
        with fetched(source, folder, answers.keys) as listed:
            add_game_of(project, review(propose_decks(listed, answers)))
    elif options := [
        *map(answers.keys.called, answers.keys.stated),
        *["--use"] * bool(answers.uses),
    ]:
        raise UsageError(
            f"{options[0]} needs a workbook or another list of cards, given with --from."
        )
    elif source is None:
        _add_sample(project, answers)
    elif answers.look or answers.size:
        option = "look" if answers.look else "size"
        raise UsageError(f"A bundled game has a {option} of its own. Leave out --{option}.")
    elif source in example_games():
        copy_of_example(project, example_games()[source])
    else:
        copy_of_game(project, source)
    project.add(SCHEMA_FILE, schema_text())
    project.write()
    return project


def add_to_project(
    path: Path | None,
    game_id: str | None,
    source: str,
    answers: Answers | None = None,
    review: Review = list,
) -> NewProject:
    """Adds a deck for a list, or for each of its sheets of cards, to a game."""
    answers = answers or Answers()
    old = OldProject(path, game_id)
    answers = replace(answers, language=next(iter(old.game.languages), ""))
    with fetched(source, old.folder, answers.keys) as listed:
        project = old.with_decks(review(old.not_yet_in(propose_decks(listed, answers))))
    project.write()
    return project


def _add_sample(project: NewProject, answers: Answers) -> None:
    """The small example, or else the sample list of a look."""
    if not (answers.look or answers.size):
        example(project)
        return
    look = find_look(answers.look or "plain")
    add_game_of(project, [sample_of(look, project.folder, answers)], look.sample_keywords)


def sample_of(
    look: Look, project: Path, answers: Answers | None = None, copy: Path | None = None
) -> Proposal:
    """The deck of a look's sample list, or of a `copy` of it that has another name."""
    answers = answers or Answers()
    uses = [ColumnUse(place, name) for place, names in look.sample_use.items() for name in names]
    answers = replace(answers, look=answers.look or look.name, uses=tuple(uses))
    return propose(ListSource(copy or look.sample, project), answers)
