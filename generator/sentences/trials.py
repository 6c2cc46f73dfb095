"""Trial games between random players, for what reading the rules cannot show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from generator.engine import Flaw, Unplayable
from generator.problems import counted, listed, quoted
from generator.sentences.checking.whole_game import reachable
from generator.sentences.compiling.blocks import Code
from generator.sentences.compiling.layout import Layout
from generator.sentences.reading.problems import Origin
from generator.sentences.running.space_uses import SpaceCounter
from generator.sentences.running.state import SentenceState
from generator.sentences.tree import ops
from generator.sentences.tree.kinds import NOWHERE
from generator.sentences.tree.nodes import Heading, If, Routine, Site, Statement
from generator.sentences.tree.walk import every_statement, is_act
from generator.sentences.unreached import ENOUGH_GAMES, Coverage

_FEWEST_GAMES, _MOST_GAMES = 12, 300
_FEWEST_GUARDED_GAMES = 60
"""A shortfall may be rare, and it is better found here than late in a playtest."""
_MOST_MOVES = 60_000
"""For all player counts together. Rare lines get more games, up to this."""
_MOST_MOVES_FOR_SPACES = 15_000
"""Random play never covers a large map, so unreached spaces get fewer."""
_PROBED_GAMES, _PROBED_MOVES = 2, 300

Place = tuple[int | None, int | None, str | None, str]
"""A site, in a form that is the same at every player count."""


def _place_of(site: Site) -> Place:
    line, card, field = site.origin
    return line, card.design if card else None, field, site.text


class _Recorder(SpaceCounter):
    """An observer that notes which sentences ran, which piles ran short, and the spaces in use."""

    state: SentenceState

    def __init__(self, coverage: Coverage) -> None:
        super().__init__()
        self._coverage = coverage
        self.sites: set[Site] = set()
        self.short: dict[tuple[Site, int, bool], int] = {}
        """By line, zone and whether it was in the set-up: how many cards were lacking."""
        self.moves = 0

    def reached(self, site: Site) -> None:
        self.site = site
        self.sites.add(site)

    def space_is_chosen(self, space: int) -> None:
        self._coverage.note_choice(self.state.layout.board, space)
        super().space_is_chosen(space)

    def space_is_used(self, space: int) -> None:
        if space != NOWHERE:
            self._coverage.note_use(self.state.layout.board, space, self.site)
        super().space_is_used(space)

    def runs_short(self, zone: int, lacking: int) -> None:
        """Notes a shortage, but not in a turn or a loop, where running out is part of play."""
        state = self.state
        looped = any(turns > 1 for turns, _ in state.loop_counts(endless_only=True))
        if self.site and not (state.rounds or looped) and self.site.origin.card is None:
            key = (self.site, zone, self.moves == 0)
            self.short[key] = self.short.get(key, 0) + lacking

    def start(self, layout: Layout, code: Code, number: int) -> SentenceState:
        self.sites, self.short, self.moves = set(), {}, 0
        self.forget_uses()
        self.state = SentenceState(layout, code, Random(f"trial {number}"), self)
        return self.state.begin()


def set_up_flaws(layout: Layout, code: Code) -> Iterator[Flaw]:
    """Sets a game up once, and reports each deal that the deck is too small for."""
    recorder = _Recorder(Coverage())
    try:
        recorder.start(layout, code, 0)
    except Unplayable as unplayable:
        yield unplayable.flaw
        return
    # Where each player's own deck is short, the last stands for all.
    by_site = {site: (zone, lacking) for (site, zone, _), lacking in recorder.short.items()}
    for site, (zone, lacking) in by_site.items():
        yield site.origin.flaw(
            f"with {counted(len(layout.seats), 'player')}, {layout.zone_names[zone]} is too small "
            f"for {quoted(site.text)}: it is {counted(lacking, 'card')} short. "
            "Add cards, or deal fewer."
        )


def trial_flaws(
    games: Sequence[tuple[Layout, Code]], move_cap: int
) -> Iterator[tuple[int | None, Flaw]]:
    """Plays trial games, and gives each flaw with its player count, or None if it is for all.

    The games go on after an error, to find others, until one comes up again.
    """
    ran: set[Place] = set()
    failed_at: set[tuple[int | None, int | None]] = set()
    played, coverage = 0, Coverage()
    for layout, code in games:
        recorder, moves, number, players = _Recorder(coverage), 0, 0, len(layout.seats)
        always_short: Counter[Site] = Counter()
        routines = _routines_in_play(layout)
        is_guarded = any(is_act(one, ops.GUARD, ops.DEAD_END) for one in every_statement(routines))
        fewest = _FEWEST_GUARDED_GAMES if is_guarded else _FEWEST_GAMES
        while number < _MOST_GAMES and moves < _MOST_MOVES / len(games):
            try:
                ended = _play(recorder, recorder.start(layout, code, number), number, move_cap)
                coverage.note_game(layout.board, recorder.uses(recorder.state.starting))
            except Unplayable as unplayable:
                flaw = unplayable.flaw
                place = flaw.line, flaw.card.design if flaw.card else None
                if place in failed_at:
                    return
                failed_at.add(place)
                yield players, flaw
                ended = True
            number, moves = number + 1, moves + max(recorder.moves, 100)
            short = {site: zone for site, zone, _ in recorder.short}
            always_short.update(short.keys())
            ran.update(map(_place_of, recorder.sites))
            if not ended:
                yield players, _stalled(recorder.state, move_cap)
                break
            if number >= fewest and not any(_never_ran(routines, ran)):
                share = max(number / ENOUGH_GAMES, moves / _MOST_MOVES_FOR_SPACES)
                if share * len(games) >= 1 or not coverage.has_doubts():
                    break
        played += number
        for site in (site for site, times in always_short.items() if times == number):
            message = (
                f"{layout.zone_names[short[site]]} ran out at {quoted(site.text)} in every trial "
                "game. Add cards, or deal fewer."
            )
            yield players, site.origin.flaw(message, warning=True)
    if not failed_at:
        routines = [routine for layout, _ in games for routine in _routines_in_play(layout)]
        yield from ((None, flaw) for flaw in _never_ran_warnings(routines, ran, played))
        yield from ((None, flaw) for flaw in coverage.warnings(played))


def _routines_in_play(layout: Layout) -> list[Routine]:
    """The routines that can run: something leads to them, and their card has a copy here."""
    reached, designs = reachable(layout.program), set(layout.designs)
    return [
        routine
        for routine in layout.program.routines
        if routine in reached and routine.body
        if routine.origin.card is None or routine.origin.card.design in designs
    ]


def _never_ran_warnings(routines: Sequence[Routine], ran: set[Place], games: int) -> Iterator[Flaw]:
    """A warning for each line that never ran, and one for all such cards."""
    never = f"never ran in {counted(games, 'trial game')} of random moves."
    unrun = {
        (origin.line, origin.card and origin.card.design, origin.field, what): origin
        for origin, what in _never_ran(routines, ran)
    }
    for (*_, what), origin in unrun.items():
        if origin.card is None:
            advice = 'Check what leads to it. If it is just rare, end its line with "# rare".'
            yield origin.flaw(f"{what} {never} {advice}", warning=True)
    if cells := [origin for origin in unrun.values() if origin.card]:
        others = f" Nor did {listed(map(str, cells[1:]), 'or', most=8)}." if cells[1:] else ""
        yield cells[0].flaw(
            f"this {never}{others} Check that the card can be played.", warning=True
        )


def _stalled(state: SentenceState, move_cap: int) -> Flaw:
    asking = state.site_of(state.asking)
    _, loop = max(state.loop_counts(endless_only=True), key=lambda one: one[0], default=(0, asking))
    return loop.origin.flaw(
        f"a trial game of random moves did not end within {move_cap:,} moves, and was still in "
        f"{quoted(loop.text)}. Playtests leave such games out, so make sure that it must end.",
        warning=True,
    )


def _play(recorder: _Recorder, state: SentenceState, number: int, move_cap: int) -> bool:
    rng = Random(number)
    while (seat := state.mover()) is not None and recorder.moves < move_cap:
        if number < _PROBED_GAMES and recorder.moves < _PROBED_MOVES:
            state.view(seat)
            state.copy().redeal_hidden(seat, rng)  # it refuses a choice that gives a secret away
        recorder.moves += 1
        move = rng.choice(state.moves())
        if move.space is not None:
            recorder.space_is_chosen(move.space)
        state.play(move)
    state.scores()
    return seat is None


def _never_ran(routines: Sequence[Routine], ran: set[Place]) -> Iterator[tuple[Origin, str]]:
    """The outermost steps, effects and sentences that did not run."""
    for routine in routines:
        first = routine.body[0].site
        if _place_of(first) in ran:
            if routine.origin.card is None:
                yield from _unreached(routine.body, ran)
        elif routine.is_step and not first.rare:
            yield routine.origin, f"the step {quoted(routine.name)}"
        elif routine.is_effect:
            yield routine.origin, "this"
        elif not (first.rare or routine.origin.card):
            yield first.origin, quoted(first.text)


def _unreached(body: Sequence[Statement], ran: set[Place]) -> Iterator[tuple[Origin, str]]:
    for statement in body:
        if _place_of(statement.site) not in ran:
            if not statement.site.rare:
                yield statement.site.origin, quoted(statement.site.text)
            return
        if isinstance(statement, Heading) and not statement.site.rare:
            yield from _unreached(statement.body, ran)
        if isinstance(statement, If):
            yield from _unreached(statement.otherwise, ran)
