"""One game between bots, told move by move."""

from collections.abc import Callable, Sequence

from generator.engine import Move, State
from generator.playtesting.play.match import Match
from generator.playtesting.play.setup import Setup
from generator.problems import counted


def tell_game(setup: Setup, number: int, say: Callable[[str], None]) -> None:
    """Each line is said as it happens, so that those before a fault are there to read."""
    seating = setup.seating(number)
    say(f"{setup.game.title}, game {number + 1} of seed {setup.seed}: {', '.join(seating)}")
    match = Match(setup, number)
    news = match.state.news = list[str]()

    def catch_up() -> None:
        for line in news:
            say(f"      {line}")
        news.clear()

    def watch(_state: State, seat: int, _moves: Sequence[Move], move: Move) -> None:
        catch_up()
        say(f"{match.decisions + 1:4}. Player {seat + 1}: {move}")

    ended = match.play(watch)
    catch_up()
    if not ended:
        say(f"Stalled: no end after {counted(match.decisions, 'move')}.")
        return
    for line in closing_lines(match, [f"Player {n} ({bot})" for n, bot in enumerate(seating, 1)]):
        say(line)


def closing_lines(match: Match, names: Sequence[str]) -> list[str]:
    scores, wins = match.result()
    lines = []
    with match.tracing():
        for name, score, win, parts in zip(
            names, scores, wins, match.state.score_parts(), strict=False
        ):
            line = f"{name}: {score:g}"
            if len(parts) > 1:
                sources = ", ".join(f"{part} {points:g}" for part, points in parts.items())
                line += f" ({sources})"
            if win and len(names) > 1:
                line += ", wins" if win == 1 else ", shares the win"
            lines.append(line)
        return [*lines, *match.state.verdict()]
