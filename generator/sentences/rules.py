"""A rules file in sentences, as a class of the rules protocol."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import asinh
from random import Random
from typing import Any, ClassVar

from generator.engine import Area, Flaw, Kit, Rules, Search, State, Unplayable
from generator.sentences.checking.declarations import read_teams
from generator.sentences.checking.program import check_game
from generator.sentences.compiling.blocks import Code
from generator.sentences.compiling.game_code import compile_game
from generator.sentences.compiling.layout import Layout, Teams
from generator.sentences.reading.mistakes import Mistakes, Origin
from generator.sentences.reading.rules_file import read_rules_file
from generator.sentences.running.set_up import uneven_shares
from generator.sentences.running.state import SentenceState
from generator.sentences.running.view import show_table
from generator.sentences.tree import Act, Constant, statements_in
from generator.sentences.trials import set_up_flaws, trial_warnings


@dataclass(frozen=True)
class _Compiled:
    """`game` is None if there are errors among the `flaws`."""

    flaws: Sequence[Flaw]
    game: tuple[Layout, Code] | None = None


class _SearchForTheWin(Search):
    """A game in sentences may be won by something other than its score."""

    def value(self, state: State, seat: int) -> float:
        assert isinstance(state, SentenceState)
        lead = super().value(state, seat)
        if state.layout.program.is_won_on_score:
            return lead
        won = 0.5 if state.mover() is not None else float(seat in state.winners())
        return won + asinh(lead) / 100


class SentenceRules(Rules):
    """`rules_in_sentences` makes a subclass for each file."""

    source: ClassVar[str]
    _last: ClassVar[tuple[Kit, _Compiled] | None] = None
    bots: ClassVar = {"search": _SearchForTheWin}

    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        compiled = self._compile(kit)
        if compiled.game is None:
            flaw = next(flaw for flaw in compiled.flaws if not flaw.warning)
            raise Unplayable(flaw.message, flaw.card, line=flaw.line, field=flaw.field)
        self.layout, self.code = compiled.game
        program = self.layout.program
        self.teams, self.lowest_wins = self.layout.teams, program.lowest_wins
        statements = (one for routine in program.routines for one in statements_in(routine.body))
        counts = (
            one.operands[0] for one in statements if isinstance(one, Act) and one.name == "count"
        )
        self.event_names = list(
            dict.fromkeys(str(c.value) for c in counts if isinstance(c, Constant))
        )

    @classmethod
    def _compile(cls, kit: Kit) -> _Compiled:
        """A kit is checked and then played, and is compiled once for both."""
        last = cls._last
        if last is None or last[0] is not kit:
            last = cls._last = kit, _compiled(cls.source, kit)
        return last[1]

    @classmethod
    def check(cls, kit: Kit) -> Iterable[Flaw]:
        compiled = cls._compile(kit)
        yield from compiled.flaws
        if compiled.game:
            yield from set_up_flaws(*compiled.game)

    @classmethod
    def try_out(cls, kits: Iterable[Kit]) -> Iterator[tuple[int | None, Flaw]]:
        """What trial games find, each with its player count, or None if it is for all."""
        games = [game for kit in kits if (game := cls._compile(kit).game)]
        if games:
            yield from trial_warnings(games, cls.move_cap)

    def start(self, rng: Random) -> SentenceState:
        return SentenceState(self.layout, self.code, rng).begin()

    def show(self, view: Any) -> Sequence[Area]:
        return show_table(view)


def rules_in_sentences(source: str) -> type[SentenceRules]:
    """Nothing is read until a kit is checked, since the cards give the rules their words."""
    return type("SentenceRules", (SentenceRules,), {"source": source})


def _compiled(source: str, kit: Kit) -> _Compiled:
    mistakes = Mistakes()
    rules = read_rules_file(source, mistakes)
    teams: Teams = ()
    if rules and rules.teams:
        with mistakes.at(rules.teams.origin):
            teams = read_teams(rules.teams, kit.players)
    program = check_game(rules, kit, mistakes) if rules else None
    game = None
    if program:
        mistakes.flaws.update(dict.fromkeys(uneven_shares(program, kit)))
    if program and not mistakes.has_errors:
        everyone = (tuple(range(kit.players)),)
        layout = Layout(program, kit, everyone if program.cooperative else teams)
        try:
            game = layout, compile_game(layout)
        except (RecursionError, MemoryError, SyntaxError):  # Python's own limits on nesting
            mistakes.error(Origin(1), "a phrase is nested too deeply. Name its parts as terms.")
    in_order = sorted(mistakes.flaws, key=lambda flaw: (flaw.card is not None, flaw.line or 0))
    return _Compiled(in_order, game)
