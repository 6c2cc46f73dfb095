"""Starts a project: a small example, a copy of a bundled game, or one round a card list."""

from pathlib import Path

from generator.loading.json_schema import SCHEMA_FILE, schema_text
from generator.problems import UsageError
from generator.starter.bundled import copy_of_game, example
from generator.starter.card_list import round_card_list
from generator.starter.new_files import NewProject


def start_project(folder: Path, source: str | None = None, sheet: str | None = None) -> NewProject:
    is_file = source is not None and (Path(source).suffix != "" or Path(source).is_file())
    if sheet and not is_file:
        raise UsageError("--sheet needs a workbook, given with --from.")
    project = NewProject(folder)
    if source is None:
        example(project)
    elif is_file:
        round_card_list(project, Path(source), sheet)
    else:
        copy_of_game(project, source)
    project.add(SCHEMA_FILE, schema_text())
    project.write()
    return project
