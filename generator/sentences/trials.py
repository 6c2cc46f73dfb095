"""Trial games between random players, for what reading the rules cannot show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from generator.engine import Flaw, Unplayable
from generator.problems import counted, quoted
from generator.sentences.checking.whole_game import reachable
from generator.sentences.compiling.blocks import Code
from generator.sentences.compiling.layout import Layout
from generator.sentences.reading.mistakes import Origin
from generator.sentences.running.observers import Observer
from generator.sentences.running.state import SentenceState
from generator.sentences.tree import Heading, If, Program, Site, Statement

_FEWEST_GAMES, _MOST_GAMES = 12, 300
_MOST_MOVES = 60_000
"""For all player counts together. Rare lines get more games, up to this."""
_PROBED_GAMES, _PROBED_MOVES = 2, 300

Place = tuple[int | None, int | None, str | None, str]
"""A site, in a form that is the same at every player count."""


def _place_of(site: Site) -> Place:
    line, card, field = site.origin
    return line, card.design if card else None, field, site.text


class _Recorder(Observer):
    state: SentenceState

    def __init__(self) -> None:
        self.sites: set[Site] = set()
        self.doubts: dict[Flaw, None] = {}
        self.short: dict[tuple[Site, int, bool], int] = {}
        """By line, zone and whether it was in the set-up: how many cards were lacking."""
        self.moves = 0

    def reached(self, site: Site) -> None:
        self.site = site
        self.sites.add(site)

    def doubt(self, message: str) -> None:
        if self.site:
            self.doubts[self.site.origin.flaw(message, warning=True)] = None

    def runs_short(self, zone: int, lacking: int) -> None:
        """Running out during a turn, or in a loop that waits for it, is part of many games."""
        state = self.state
        looped = any(turns > 1 for turns, _ in state.loop_counts(endless_only=True))
        if self.site and not (state.rounds or looped) and self.site.origin.card is None:
            key = (self.site, zone, self.moves == 0)
            self.short[key] = self.short.get(key, 0) + lacking

    def start(self, layout: Layout, code: Code, number: int) -> SentenceState:
        self.short, self.moves = {}, 0
        self.state = SentenceState(layout, code, Random(f"trial {number}"), self)
        return self.state.begin()


def set_up_flaws(layout: Layout, code: Code) -> Iterator[Flaw]:
    """What the deck is too small for."""
    recorder = _Recorder()
    try:
        recorder.start(layout, code, 0)
    except Unplayable as unplayable:
        yield unplayable.flaw
        return
    for (site, zone, _), lacking in recorder.short.items():
        yield site.origin.flaw(
            f"with {counted(len(layout.seats), 'player')}, {layout.zone_names[zone]} is too small "
            f"for {quoted(site.text)}: it is {counted(lacking, 'card')} short. "
            "Add cards, or deal fewer."
        )


def trial_warnings(
    games: Sequence[tuple[Layout, Code]], move_cap: int
) -> Iterator[tuple[int | None, Flaw]]:
    """Each with the player count that it is for, or None if it is for all."""
    ran: set[Place] = set()
    played = 0
    program = games[0][0].program
    for layout, code in games:
        recorder, moves, number = _Recorder(), 0, 0
        always_short: Counter[tuple[Site, int]] = Counter()
        while number < _MOST_GAMES and moves < _MOST_MOVES / len(games):
            try:
                ended = _play(recorder, recorder.start(layout, code, number), number, move_cap)
            except Unplayable as unplayable:
                yield len(layout.seats), unplayable.flaw
                return
            number, moves = number + 1, moves + max(recorder.moves, 100)
            always_short.update({(site, zone) for site, zone, _ in recorder.short})
            ran.update(map(_place_of, recorder.sites))
            if not ended:
                yield len(layout.seats), _stalled(recorder.state, move_cap)
            if not ended or (number >= _FEWEST_GAMES and not any(_never_ran(program, ran))):
                break
        played += number
        yield from ((len(layout.seats), doubt) for doubt in recorder.doubts)
        for (site, zone), times in always_short.items():
            if times == number:
                message = (
                    f"{layout.zone_names[zone]} ran out at {quoted(site.text)} in every trial "
                    "game. Add cards, or deal fewer."
                )
                yield len(layout.seats), site.origin.flaw(message, warning=True)
    for origin, what in _never_ran(program, ran):
        advice = (
            "Check that the card can be played."
            if origin.card
            else ('Check what leads to it. If it is just rare, end its line with "# rare".')
        )
        message = f"{what} never ran in {counted(played, 'trial game')} of random moves. {advice}"
        yield None, origin.flaw(message, warning=True)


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
        state.play(rng.choice(state.moves()))
    state.scores()
    return seat is None


def _never_ran(program: Program, ran: set[Place]) -> Iterator[tuple[Origin, str]]:
    """Only the outermost of what did not run. What nothing leads to is reported elsewhere."""
    reached = reachable(program)
    for routine in program.routines:
        if routine not in reached or not routine.body:
            continue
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
