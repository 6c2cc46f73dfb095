"""The `translate` command: writes the file that a translator fills in."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from generator.cli import options
from generator.cli.terminal import progress_bar, say, show_json
from generator.problems import counted, listed

if TYPE_CHECKING:
    from generator.api.translating import Translation


def translate(
    language: Annotated[
        str, Argument(metavar="LANGUAGE", help="The language's code, like de or pt-BR.")
    ],
    games: options.Games = None,
    file: options.File = None,
    still_right: Annotated[
        bool,
        Option(
            "--still-right",
            help="Say that fields like text_de, and the rulebook, still suit a changed source.",
        ),
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Write all that is printed to languages/LANGUAGE.csv, and keep its translations."""
    from generator.api import translating

    with progress_bar() as progress:
        done = translating.translate(
            file, games, language=language, still_right=still_right, progress=progress
        )
    if as_json:
        show_json(done.to_json())
    else:
        _show(done)


def _show(done: "Translation") -> None:
    from generator.files.project_folder import shown
    from generator.loading.sections.languages import with_language

    say(f"{shown(done.file)}: {counted(done.rows, 'text')}, {done.added:,} new.", bold=True)
    if done.left:
        say(f"{done.left:,} left to translate. Write = where the words stay the same.")
    if done.copies:
        say(f"Still a copy, to translate in a text editor: {listed(map(shown, done.copies))}.")
    if done.confirmed:
        say(f"Accepted {counted(len(done.confirmed), 'translation')} as still right:")
        for location in done.confirmed:
            say(f"  {location} {' > '.join(location.subject[1:])}".rstrip())
    if done.problems:
        mend = counted(len(done.problems), "translation needs", "translations need")
        say(f'{mend} mending: "cardmill validate" says how.', colour="yellow")
    elif not (done.left or done.copies):
        say("Nothing is left to translate.", colour="green")
    for game in done.unlisted:
        first = "" if game.languages else ", with the language that it is written in first"
        say(f"To print it, give {game.id} this line in {game.location.file}{first}:")
        say(f"  languages: [{', '.join(with_language(game.languages, done.language))}]")
