"""A rules file in sentences, as a class of the rules protocol."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import asinh
from random import Random
from typing import Any, ClassVar

from generator.engine import Flaw, Kit, Rules, Search, State, TableView, Unplayable
from generator.engine.sides import Teams
from generator.sentences.checking.boards.declaring import check_mats
from generator.sentences.checking.declarations import read_teams
from generator.sentences.checking.program import check_game
from generator.sentences.checking.whole_game import lost_choices, unused_rules
from generator.sentences.compiling.blocks import Code
from generator.sentences.compiling.game_code import compile_game
from generator.sentences.compiling.layout import Layout
from generator.sentences.reading.lines import Passage
from generator.sentences.reading.problems import Origin, SentenceProblems
from generator.sentences.reading.rules_file import read_rules_file
from generator.sentences.running.set_up import check_shares
from generator.sentences.running.state import SentenceState
from generator.sentences.running.views.display import table_of
from generator.sentences.tree import ops
from generator.sentences.tree.nodes import Constant
from generator.sentences.tree.program import Program
from generator.sentences.tree.walk import every_statement, is_act
from generator.sentences.trials import set_up_flaws, trial_flaws


@dataclass(frozen=True)
class _Checked:
    """The rules as read for one set of cards. `program` is None if there are `flaws`."""

    flaws: Sequence[Flaw]
    program: Program | None
    teams: Passage | None


@dataclass(frozen=True)
class _Compiled:
    """The rules as compiled for one kit. `game` is None if there are `flaws`."""

    flaws: Sequence[Flaw]
    game: tuple[Layout, Code] | None = None


class _SearchForTheWin(Search):
    """A search that values winning, which a game in sentences may not decide by its score."""

    def value(self, state: State, seat: int) -> float:
        assert isinstance(state, SentenceState)
        lead = super().value(state, seat)
        if state.layout.program.is_won_on_score or self.rules.plays_for_score:
            return lead
        won = 0.5 if state.mover() is not None else float(seat in state.winners())
        return won + asinh(lead) / 100


class SentenceRules(Rules):
    """The rules of one file in sentences. `rules_in_sentences` makes a subclass for each."""

    source: ClassVar[str]
    _last_checked: ClassVar[tuple[Hashable, _Checked] | None] = None
    _last: ClassVar[tuple[Kit, _Compiled] | None] = None
    bots: ClassVar = {"search": _SearchForTheWin}

    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        compiled = self._compile(kit)
        if compiled.game is None:
            flaw = compiled.flaws[0]
            raise Unplayable(flaw.message, flaw.card, line=flaw.line, field=flaw.field)
        self.layout, self.code = compiled.game
        program = self.layout.program
        self.teams, self.lowest_wins = self.layout.teams, program.lowest_wins
        self.plays_for_score = program.plays_for_score
        counts = [one for one in every_statement(program.routines) if is_act(one, ops.COUNT)]
        names = (name for one in counts for name in one.operands if isinstance(name, Constant))
        self.event_names = list(dict.fromkeys(str(name.value) for name in names))

    @classmethod
    def _compile(cls, kit: Kit) -> _Compiled:
        """The game for a kit. The last is kept, since a kit is checked and then played."""
        last = cls._last
        if last is None or last[0] is not kit:
            last = cls._last = kit, _compiled(cls._check_sentences(kit), kit)
        return last[1]

    @classmethod
    def _check_sentences(cls, kit: Kit) -> _Checked:
        """The typed tree for a kit. The last is kept, since `validate` makes many kits alike."""
        last, wording = cls._last_checked, _wording_of(kit)
        if last is None or last[0] != wording:
            last = cls._last_checked = wording, _checked(cls.source, kit)
        return last[1]

    @classmethod
    def check(cls, kit: Kit) -> Iterable[Flaw]:
        compiled = cls._compile(kit)
        yield from compiled.flaws
        if compiled.game:
            program = compiled.game[0].program
            yield from (*unused_rules(program), *lost_choices(program))
            yield from set_up_flaws(*compiled.game)

    @classmethod
    def try_out(cls, kits: Iterable[Kit]) -> Iterator[tuple[int | None, Flaw]]:
        """What trial games find, each with its player count, or None if it is for all."""
        games = [game for kit in kits if (game := cls._compile(kit).game)]
        if games:
            yield from trial_flaws(games, cls.move_cap)

    def start(self, rng: Random) -> SentenceState:
        return SentenceState(self.layout, self.code, rng).begin()

    def table_view(self, view: Any) -> TableView:
        return table_of(view, self.layout)


def rules_in_sentences(source: str) -> type[SentenceRules]:
    """The rules class for a file's text. It is read later, with the cards that give it words."""
    return type("SentenceRules", (SentenceRules,), {"source": source})


def _wording_of(kit: Kit) -> Hashable:
    """All that the checking of sentences takes from a kit. Most player counts have the same."""
    decks = tuple((deck, kit.fields(deck), str(kit.comparisons(deck))) for deck in kit.deck_ids)
    cells = tuple(
        (deck, _typed(card[field]))
        for deck in kit.deck_ids
        for card in kit.designs(deck)
        for field in kit.fields(deck)
    )
    settings = tuple((name, _typed(value)) for name, value in kit.settings.items())
    parts = [(one.id, one.form, [*one.values()], one.routes) for one in kit.space_maps]
    mats = [len(kit.cards(one.board)) > 1 for one in kit.space_maps]
    boards = repr((parts, mats, [kit.wedges(piece) for piece in kit.deck_ids]))
    # On a board, each seat may need a mat and counters of its own.
    seats = kit.players if kit.space_maps else min(kit.players, 2)
    return decks, boards, cells, settings, seats, _absent_designs(kit)


def _typed(value: object) -> tuple[str, str]:
    return repr(value), str(value)  # only the first tells 4 from "4", and only the second 1.10


def _absent_designs(kit: Kit) -> frozenset[int]:
    present = {card.design for deck in kit.deck_ids for card in kit.cards(deck)}
    return frozenset(card.design for deck in kit.deck_ids for card in kit.designs(deck)) - present


def _checked(source: str, kit: Kit) -> _Checked:
    problems = SentenceProblems(absent=_absent_designs(kit))
    rules = read_rules_file(source, problems)
    program = check_game(rules, kit, problems) if rules else None
    return _Checked(list(problems.flaws()), program, rules.teams if rules else None)


def _compiled(checked: _Checked, kit: Kit) -> _Compiled:
    problems, program = SentenceProblems(), checked.program
    teams: Teams = ()
    if checked.teams:
        with problems.at(checked.teams.origin):
            teams = read_teams(checked.teams, kit.players)
    game = None
    if program:
        check_shares(program, kit, problems)
        check_mats(program.board, kit, program.play.origin, problems)
    if program and not problems.has_errors:
        everyone = (tuple(range(kit.players)),)
        layout = Layout(program, kit, everyone if program.cooperative else teams)
        try:
            game = layout, compile_game(layout)
        except (RecursionError, MemoryError, SyntaxError):  # Python's own limits on nesting
            problems.error(Origin(1), "a phrase is nested too deeply. Name its parts as terms.")
    flaws = [*checked.flaws, *problems.flaws()]
    return _Compiled(sorted(flaws, key=lambda flaw: (flaw.card is not None, flaw.line or 0)), game)
