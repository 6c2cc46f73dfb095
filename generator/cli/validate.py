"""The `validate` command: shows each game's counts and checks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from generator.cli import options
from generator.cli.terminal import progress_bar, say, show_json, show_problems, show_table
from generator.problems import counted, listed

if TYPE_CHECKING:
    from generator.api.validating import Checked, Validation


def validate(
    games: options.Games = None,
    file: options.File = None,
    players: options.OnlyPlayers = None,
    run_rules: Annotated[
        bool,
        typer.Option(
            "--run-rules", help="Also run the project's own Python rules. Only if you trust them."
        ),
    ] = False,
    language: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="Only this language. The default is all of them."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Count the decks for each player count, and make every check."""
    from generator.api import validating

    with progress_bar() as progress:
        result = validating.validate(
            file, games, players=players, run_rules=run_rules, language=language, progress=progress
        )
    if as_json:
        show_json(result.to_json())
    else:
        for checked in result.games.values():
            _show_game(checked)
    show_problems([*result.unchecked, *result.problems])
    if not result.ok:
        raise typer.Exit(1)
    if not as_json:
        _show_verdict(result)


def _show_verdict(result: "Validation") -> None:
    if result.unchecked:
        games = listed(problem.location.subject[0] for problem in result.unchecked)
        say(f"No errors were found, but the rules of {games} were not checked: see --run-rules.")
    elif result.problems:
        say(f"No errors, but {counted(len(result.problems), 'warning')}.")
    else:
        say("Every check passed.", colour="green")


def _show_game(checked: "Checked") -> None:
    say(checked.game.title, bold=True)
    show_table(
        ("Deck", "Pile", "Players", "Printed", "Removed", "In play"), _counts(checked), left=3
    )
    for note in checked.game.notes:
        say(note)
    say()
    if checked.results:
        header = ("", "Deck", "Check", "Players", "Expected", "Found")
        show_table(header, _checks(checked), left=len(header))
        say()


def _players(counts: Sequence[int | None]) -> str:
    from generator.model.counts import spans

    return spans(count for count in counts if count) or "any"


def _counts(checked: "Checked") -> Iterator[Sequence[object]]:
    """The rows of the table of counts. Player counts with the same numbers share theirs."""
    game = checked.game
    for component in game.components:
        deck = game.decks.get(component.id)
        alike: dict[tuple[tuple[str, int, int], ...], list[int | None]] = defaultdict(list)
        for players in checked.player_counts:
            total = deck.tally(players) if deck else (component.printed(players), 0)
            piles = deck.piles(players) if deck and deck.pile_field else {}
            rows = [(pile or "(blank)", *count) for pile, count in piles.items()]
            alike[(("all" if piles else "", *total), *rows)].append(players)
        for pile_counts, counts in alike.items():
            for number, (pile, printed, removed) in enumerate(pile_counts):
                name = players_text = ""
                if number == 0:
                    name, players_text = component.id, _players(counts)
                yield name, pile, players_text, printed, removed, printed - removed


def _checks(checked: "Checked") -> Iterator[Sequence[object]]:
    alike: dict[tuple[str, str], dict[tuple[bool, str, str], list[int | None]]] = {}
    for found in checked.results:
        results = alike.setdefault((found.deck, found.about), defaultdict(list))
        results[found.ok, found.expected, found.found].append(found.players)
    for (deck, about), results in alike.items():
        for (ok, expected, seen), counts in results.items():
            yield "ok" if ok else "FAIL", deck, about, _players(list(set(counts))), expected, seen
