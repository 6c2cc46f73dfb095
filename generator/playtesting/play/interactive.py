"""A game with a person in one seat: their choices, the bots' answers, undo and hints."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.engine import Area, Move, Turn
from generator.playtesting.play.match import Match
from generator.playtesting.play.setup import Setup
from generator.playtesting.play.transcript import closing_lines

SHORT_MENU = 12


class MenuItem(NamedTuple):
    """A line of a menu: one move, or a heading with the `entries` under it."""

    words: str
    move: Move | None = None
    entries: Sequence["MenuItem"] = ()


def menu_of(moves: Sequence[Move], depth: int = 0, lead: str = "") -> list[MenuItem]:
    """Moves are grouped under their headings only as far as it takes to keep a list short."""
    groups: dict[object, list[Move]] = {}
    for index, move in enumerate(moves):
        headings = move.menu()[depth:] if len(moves) > SHORT_MENU else ()
        groups.setdefault(headings[0] if headings else index, []).append(move)
    if len(groups) == 1 and len(moves) > 1:  # a lone heading is no choice
        return menu_of(moves, depth + 1, f"{lead}{next(iter(groups))}: ")
    return [
        MenuItem(str(group[0]), group[0])
        if len(group) == 1
        else MenuItem(f"{lead}{heading} ... ({len(group)} ways)", None, menu_of(group, depth + 1))
        for heading, group in groups.items()
    ]


class InteractiveGame:
    def __init__(self, setup: Setup, seat: int) -> None:
        self._setup = setup
        self.seat = seat
        self._adviser = setup.bot("search", setup.chance(0, "hints"))
        self._history: list[tuple[int, int]] = []
        self._match = self._replayed()

    def _replayed(self) -> Match:
        match = Match(self._setup, 0)
        with match.tracing():
            for _, index in self._history:
                match.state.play(match.state.moves()[index])
        match.state.news, match.decisions = [], len(self._history)
        return match

    @property
    def is_over(self) -> bool:
        with self._match.tracing():
            return self._match.state.mover() is None

    @property
    def has_stalled(self) -> bool:
        return len(self._history) >= self._setup.rules.move_cap

    def table(self) -> list[Area]:
        with self._match.tracing():
            return list(self._setup.rules.show(self._match.state.view(self.seat)))

    def menu(self) -> list[MenuItem]:
        with self._match.tracing():
            return menu_of(self._turn().moves)

    def hint(self) -> str:
        with self._match.tracing():
            return str(self._adviser.choose(self._turn()))

    def play(self, move: Move) -> list[str]:
        """Returns what the game says of it."""
        state = self._match.state
        with self._match.tracing():
            turn = self._turn()
            self._history.append((turn.seat, list(turn.moves).index(move)))
            state.play(move)
        self._match.decisions += 1
        news, state.news = state.news or [], []
        return [f"  {line}" for line in news]

    def let_bots_play(self) -> Iterator[str]:
        """Until the person has a choice to make. Yields what anyone at the table would see."""
        while not (self.is_over or self.has_stalled):
            with self._match.tracing():
                turn = self._turn()
                if turn.seat == self.seat:
                    return
                move = self._match.bots[turn.seat].choose(turn)
                words = f"Player {turn.seat + 1}: {move.public()}"
            yield from (words, *self.play(move))

    def undo(self) -> bool:
        """Takes back the person's last move, and all since. False if they have made none."""
        own = [step for step, (seat, _) in enumerate(self._history) if seat == self.seat]
        if own:
            del self._history[own[-1] :]
            self._match = self._replayed()
        return bool(own)

    def result(self) -> list[str]:
        names = [
            f"Player {seat + 1} ({'you' if seat == self.seat else bot})"
            for seat, bot in enumerate(self._setup.bots)
        ]
        return closing_lines(self._match, names)

    def _turn(self) -> Turn:
        state = self._match.state
        seat, moves = state.mover(), state.moves()
        assert seat is not None
        self._match.check_turn(seat, moves)
        return Turn(state, seat, moves)
