"""The `play` command: a person plays in the terminal."""

from collections.abc import Mapping, Sequence
from itertools import count, groupby
from typing import TYPE_CHECKING, Annotated

from typer import Option

from generator.cli import options
from generator.cli.playing import settings_of
from generator.cli.terminal import progress_bar, say, say_wrapped, show_problems, show_table, warn
from generator.problems import UsageError, quoted, shorten

if TYPE_CHECKING:
    from generator.engine import Move, TableView
    from generator.playtesting.play.interactive import InteractiveGame, MenuItem

_NARROWEST = 16
_LONG_LIST = 12
_MANY_SPACES = 20
_LONGEST_VALUES = 160

_WORDS = {
    "back": "Go back to the list before this one.",
    "cards": "Say what is printed on the cards that you can see.",
    "hint": "Ask what the search bot would choose.",
    "look": "Draw the table again.",
    "undo": "Take back your last move, and all since.",
    "help": "Show this list.",
    "quit": "Leave the game.",
}


class _Quit(Exception):
    """The person has left."""


def play(
    game: options.Game = None,
    file: options.File = None,
    players: options.Players = None,
    bots: Annotated[
        str | None, Option(metavar="A,B", help="A bot for each other seat, or one for all.")
    ] = None,
    seat: Annotated[int, Option(metavar="N", help="Your place in the turn order.")] = 1,
    seed: Annotated[
        int | None, Option(metavar="N", help="The same seed deals the same game.")
    ] = None,
    settings: options.Set = None,
    budget: options.Budget = None,
) -> None:
    """Play in the terminal, against bots or solo."""
    import random
    from dataclasses import replace

    from generator.api.playing import prepare
    from generator.playtesting.batch.training import trained_for_game
    from generator.playtesting.play.interactive import InteractiveGame
    from generator.playtesting.play.setup import Setup, seat_bots

    if players is None and bots and "," in bots:
        players = bots.count(",") + 2
    seed = random.randrange(1, 100_000) if seed is None else seed
    setup, problems = prepare(
        file, game, players=players, seed=seed, settings=settings_of(settings), budget=budget
    )
    if not 1 <= seat <= setup.players:
        raise UsageError(f"There is no seat {seat}. Choose from 1 to {setup.players}.")
    others = seat_bots(type(setup.rules), bots, setup.players - 1)
    setup = replace(setup, bots=(*others[: seat - 1], "random", *others[seat - 1 :]))
    show_problems(problems)
    if (allowed := setup.allowed_bots()) != setup.bots:
        warn(f"The {setup.stand_in} bot plays in place of the search.")
        setup = replace(setup, bots=allowed)

    def trained(also: str = "") -> Setup:
        with progress_bar() as progress:
            return trained_for_game(setup, 0, progress, also=also)

    setup = trained()
    say(f"{setup.game.title}, seed {seed}. You are player {seat} of {setup.players}.", bold=True)
    try:
        _play_out(InteractiveGame(setup, seat - 1, lambda: trained(also="search")))
    except _Quit:
        say(f"You left the game. --seed {seed} deals it again.")


def _play_out(game: "InteractiveGame") -> None:
    for line in game.opening_news():
        say_wrapped(line)
    drawn = None
    while True:
        news = game.let_bots_play()
        if news:
            say_wrapped("\n" + "\n".join(news))
        # Between the picks of one move the table is the same, so it is not drawn again.
        if (table := game.table()) != drawn or game.is_over:
            _show_table(drawn := table)
        if game.is_over:
            say("The game is over.", bold=True)
            for line in game.result():
                say_wrapped(line)
            return
        if game.has_stalled:
            say("The game has reached its move cap without an end.")
            return
        if (move := _ask(game)) is None:
            drawn = None
            continue
        say_wrapped(f"\nYou: {move}")
        for line in game.play(move):
            say_wrapped(line)


def show_boards(table: "TableView") -> None:
    from generator.cli.board_drawing import draw_board

    for board in table.boards:
        say()
        say(board.title, bold=True, colour="cyan")
        for line in draw_board(board, _width()):
            say(f"  {line}")


def _show_table(table: "TableView") -> None:
    show_boards(table)
    for title, rows in table.areas:
        say()
        if title:
            say(title, bold=True, colour="cyan")
        show_table((), rows, left=max(map(len, rows), default=0))


def _width() -> int:
    """The room after the indent. Windows breaks a line that reaches the last column."""
    import shutil

    return max(shutil.get_terminal_size().columns - 3, _NARROWEST)


def _ask(game: "InteractiveGame") -> "Move | None":
    """The move chosen, or None if the table is to be drawn again."""
    menus = [game.menu()]
    say()
    if prompt := game.prompt():
        say_wrapped(prompt)
    _show_menu(menus[-1])
    while True:
        items, answers = _numbered(menus[-1]), _by_space(menus[-1])
        words = [word for word in _WORDS if word != "back" or len(menus) > 1]
        numbers = f"1-{len(items)}" if str(len(items)) in items and "1" in items else "a number"
        numbers = f"{next(iter(items))} or Enter" if len(items) == 1 else numbers
        named = answers.keys() - items.keys()
        is_lettered = all(name.isalpha() and len(name) == 1 for name in named)
        spaces = "" if not named else ", a letter" if is_lettered else ", a space"
        question = f"Your move ({numbers}{spaces}, {', '.join(words)}): "
        fits = len(question) < _width()
        answer = _read(question if fits else f"Your move ({numbers}{spaces}, help): ")
        if not answer and len(items) == 1:
            answer = next(iter(items))
        answers |= {number: [item] for number, item in items.items()}
        word = next((word for word in words if answer and word.startswith(answer)), "")
        if meant := answers.get(answer):
            if len(meant) == 1 and meant[0].move is not None:
                return meant[0].move
            menus.append(meant if len(meant) > 1 else list(meant[0].items))
            _show_menu(menus[-1])
        elif word == "back":
            menus.pop()
            _show_menu(menus[-1])
        elif word == "help" or answer == "?":
            _show_help(words)
        elif word == "cards":
            show_table(
                (),
                game.card_notes() or [("No card in sight has more to it than its name.",)],
                left=2,
            )
        elif word == "hint" and not game.has_hints:
            say_wrapped("There are no hints: redeal_hidden() would let the search bot see secrets.")
        elif word == "hint":
            say_wrapped(f"The search bot would choose: {game.hint()}")
        elif word == "undo" and not game.undo():
            say("You have made no move to undo.")
        elif word in ("undo", "look"):
            return None
        elif word == "quit":
            raise _Quit
        else:
            said = f"{quoted(answer)} is not a choice. " if answer else ""
            say(f"{said}Type a move's number, or one of the words.")


def _show_help(words: Sequence[str]) -> None:
    rows = [
        ("a number", "Make that move, or open that list."),
        ("a space", "Make the move on that space or column, such as B2 or B."),
        ("Enter", "Make an only move."),
    ]
    show_table((), [*rows, *((word, _WORDS[word]) for word in words)], left=2)
    say("The start of a word is enough.")


def _numbered(items: Sequence["MenuItem"]) -> dict[str, "MenuItem"]:
    """Each item by its number. A track's space keeps its own, so that 7 is never two things."""
    on_track = {space: found for space, found in _by_space(items).items() if space.isdigit()}
    free = (number for number in map(str, count(1)) if number not in on_track)
    return {
        item.space if on_track.get(item.space) == [item] else next(free): item for item in items
    }


def _by_space(items: Sequence["MenuItem"]) -> dict[str, list["MenuItem"]]:
    """The moves on each space, under any heading."""
    found: dict[str, list[MenuItem]] = {}
    for item in items:
        inside = {item.space.lower(): [item]} if item.space else _by_space(item.items)
        for space, moves in inside.items():
            found.setdefault(space, []).extend(moves)
    return found


def _show_menu(items: Sequence["MenuItem"]) -> None:
    numbered = _numbered(items)
    spaces = [item.space for item in items if item.space]
    if len(set(spaces)) == len(spaces) > _MANY_SPACES:  # a line for each would hide the board
        for verb, some in groupby(
            (item for item in items if item.space), lambda one: one.move and one.move.kind()
        ):
            say_wrapped(f"  {verb}: {', '.join(item.space for item in some)}")
        numbered = {number: item for number, item in numbered.items() if not item.space}
    if numbered:
        _show_numbered(numbered)


def _show_numbered(numbered: Mapping[str, "MenuItem"]) -> None:
    items, digits = numbered.values(), max(2, *map(len, numbered))
    rows = [[number.rjust(digits), item.words] for number, item in numbered.items()]
    if any(item.values for item in items):
        told: set[object] = set()  # a card that has several moves is told of once
        for row, item in zip(rows, items, strict=True):
            cards = tuple(item.move.uses()) if item.move else ()
            row.append("" if cards in told else shorten(item.values, _LONGEST_VALUES))
            told.add(cards)
    elif len(rows) > _LONG_LIST:  # side by side, so that the table stays on the screen
        across = max(_width() // (max(len(item.words) for item in items) + digits + 4), 1)
        down = -(-len(rows) // across)
        rows = [[cell for row in rows[first::down] for cell in row] for first in range(down)]
    show_table((), rows, left=max(map(len, rows)))


def _read(prompt: str) -> str:
    try:
        return input(prompt).strip().lower()
    except EOFError:
        say()
        raise _Quit from None
