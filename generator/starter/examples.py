"""Copies of the example games."""

from pathlib import Path

from generator.files.project_folder import bundled_folder, read_text
from generator.loading.project import PROJECT_FILE
from generator.starter.new_files import NewProject, marked_for_excel

# Named one by one, since an example that was built in a checkout has an output folder too.
_PARTS = ("rules.yaml", "cards.csv", "templates/*", "languages/*")


def example_games() -> dict[str, Path]:
    """The folder of each, by its id."""
    files = sorted(bundled_folder().glob(f"examples/*/{PROJECT_FILE}"))
    return {file.parent.name: file.parent for file in files}


def copy_of_example(project: NewProject, folder: Path) -> None:
    _, game = read_text(folder / PROJECT_FILE).split("games:", 1)
    project.add_game("".join(f"{line}\n" for line in game.splitlines()[1:]))
    for part in _PARTS:
        for path in sorted(folder.glob(part)):
            name = path.relative_to(folder).as_posix()
            project.add(name, marked_for_excel(name, path.read_bytes()))
    if (folder / "rules.yaml").exists():
        project.notes.append(
            "Its rules are in rules.yaml. Try them with cardmill play, or cardmill playtest."
        )
