"""The `preview` command: serves the live page until it is stopped."""

from generator.cli import options
from generator.cli.serving import Browser, Port, ProblemPrinter, is_at_a_desktop, serve


def preview(
    games: options.Games = None,
    file: options.File = None,
    players: options.OnlyPlayers = None,
    low_ink: options.LowInk = False,
    language: options.Language = None,
    port: Port = None,
    browser: Browser = True,
) -> None:
    """Show every card in the browser, and follow your edits."""
    from generator.api.projects import select
    from generator.loading.project import project_file, read_project
    from generator.studio.workspace import Studio

    path = project_file(file).absolute()
    # A wrong argument ends the command, as no later edit does.
    if games or players is not None or language is not None:
        project = read_project(path)
        for game in select(project, games, language)[1] if project.games else ():
            game.player_counts(players)
    printer = ProblemPrinter()
    studio = Studio(path.parent, editable=False, settled=printer)
    studio.open(path, games or (), players, low_ink=low_ink, language=language)
    serve("preview", studio, printer, port, browser=browser and is_at_a_desktop())
