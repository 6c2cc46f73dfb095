"""Bots on boards: what they see, what they must not see, and the uses that are counted."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from generator.api.playing import prepare
from generator.engine import Turn
from generator.playtesting.batch.totals import DealBatch, PlaytestTotals
from generator.playtesting.learning.features import Features
from generator.playtesting.play import self_play
from generator.playtesting.play.leaks import find_leak
from generator.playtesting.play.match import Match
from tests.support.projects import cardmill

GAMES = Path(__file__).parent
CARDS = """
games:
  g:
    players: 2
    rules: %s
    decks: {tiles: {cards: [{name: Ore, each: {gold: [1, 2, 3, 4, 5, 6, 7, 8, 9]}}]}}
    boards:
      map:
        parts:
          land: {grid: squares, rows: 3, columns: 3}
          road: {track: 0-6, spaces: {2: {go_to: 4}}}
"""
DIGGING = """
zones:
  deck: hidden, starts with tiles
  bag: each player, open
play: |
  Deal 1 card face down to each space of the land.
  Take turns until no cards on the land:
    Choose an occupied space on the land. Look at the card on that space.
    Choose an occupied space on the land. Move the card on that space to your bag.
score: the total gold in your bag
"""
IN_PYTHON = """
from dataclasses import dataclass
from generator.engine import Move, Rules, State

@dataclass(frozen=True)
class Mark(Move):
    space: str
    def __str__(self): return f"Mark {self.space}"

class Play(State):
    def __init__(self, land, rng):
        super().__init__(rng)
        self.land, self.marks = land, {}
    def mover(self):
        return None if len(self.marks) == 9 or any(self.scores()) else len(self.marks) % 2
    def moves(self): return [Mark(one) for one in self.land if one not in self.marks]
    def play(self, move): self.marks[move.space] = len(self.marks) % 2
    def view(self, seat): return {"marks": VIEW}
    def scores(self):
        own = ([one for one in self.marks if self.marks[one] == seat] for seat in (0, 1))
        return [int(self.land.longest_line(spaces) > 2) for spaces in own]
    def places(self): return {"box": self.tiles}
    def redeal_hidden(self, seat, rng): pass

class Noughts(Rules):
    def start(self, rng):
        state = Play(self.kit.spaces("land"), rng)
        state.tiles = self.kit.cards("tiles")
        return state
"""


def setup_of(folder, bots="random", **options):
    return prepare(folder, None, bots=bots, contract=False, **options)[0]


def written(project, rules, name="rules.yaml"):
    project.write("cards.yaml", CARDS % name)
    project.write(name, rules)
    return setup_of(project.folder)


def after(setup, *picks):
    state = Match(setup, 0).state
    for pick in picks:
        state.play(next(move for move in state.moves() if str(move).endswith(pick)))
    return state


def features_by_move(setup, state):
    """The names of the features that each move has, by its last word."""
    features = Features(setup.reader)
    decision = features.of(Turn(state, state.mover(), state.moves()), 0)
    names, columns = ["", *features.names], memoryview(decision.columns).cast("i")
    width = len(columns) // len(decision.moves)
    return {
        str(move).split()[-1]: {
            names[columns[at]].partition("|")[2]
            for at in range(n * width, (n + 1) * width)
            if decision.sizes[at]
        }
        for n, move in enumerate(decision.moves)
    }


def having(name, by_move):
    return {move for move, names in by_move.items() if name in names}


@pytest.mark.parametrize(
    "view",
    [
        None,
        "dict(self.marks)",
        "[self.marks.get(one) for one in self.land]",
        "[[self.marks.get(x + y) for x in 'ABC'] for y in '123']",
    ],
)
def test_it_sees_the_line_that_a_mark_would_make_or_block(project, view):
    if view:
        setup = written(project, IN_PYTHON.replace("VIEW", view), "rules.py")
    else:
        setup = setup_of(GAMES / "noughts")
    by_move = features_by_move(setup, after(setup, "A1", "A2", "B1", "B2"))
    assert having("space: makes line of 3", by_move) == {"C1"}
    assert having("space: blocks line of 3", by_move) == {"C2"}
    totals = DealBatch(setup, details=True).play(range(5))
    assert totals.spaces.total() == totals.decisions


def test_a_column_stands_for_its_last_empty_space():
    setup = setup_of(GAMES / "connect-four")
    by_move = features_by_move(setup, after(setup, *"AGAGBG"))
    assert having("space: blocks line of 4", by_move) == {"G"}
    assert having("space: makes line of 3", by_move) == {"A", "C"}


def test_a_number_stands_for_the_space_that_far_ahead(project):
    setup = written(
        project,
        "counters: {pawn: 'each player, the first space of the road'}\nplay: |\n"
        "  Each other player: advance your pawn 4 spaces.\n"
        "  Choose a number from 1 to 5. Advance your pawn (that number) spaces.\n"
        "score: the number of your pawn's space",
    )
    assert having("space: rivals' pawn on", features_by_move(setup, after(setup))) == {"2", "4"}


def test_it_learns_connect_four(monkeypatch):
    monkeypatch.setattr(self_play, "LESSONS", 3)
    setup = setup_of(GAMES / "connect-four", "learned,random", rotate=True, trainings=1)
    setup = replace(setup, trainings={0: self_play.train(setup, 0)})
    assert DealBatch(setup).play(range(20)).sample("bot win", "learned").mean().value >= 0.85


def test_search_takes_a_win():
    setup = setup_of(GAMES / "connect-four")
    state = after(setup, *"AGAGAG")
    bot = setup.rules.bots["search"](setup.rules, Random(1))
    assert str(bot.choose(Turn(state, 0, state.moves()))).endswith("A")


def test_face_down_cards_leak_nothing(project):
    setup = written(project, DIGGING)
    assert find_leak(setup) is None
    state, features = after(setup, "A1", "B1", "C3"), Features(setup.reader)
    turn, rng = Turn(state, 1, state.moves()), Random(1)
    guesses = [turn.imagine(rng) for _ in range(30)]
    for guess in guesses:
        assert guess.view(1) == state.view(1)
        assert features.of(Turn(guess, 1, guess.moves()), 0) == features.of(turn, 0)

    def guessed_on(space):
        places = (guess.places().items() for guess in guesses)
        return {cards[0] for one in places for at, cards in one if f"{space}, face down" in at}

    assert len(guessed_on("C3")) == 1  # which this seat has looked at
    assert len(guessed_on("A1")) > 4  # which only its rival has


def test_an_offer_that_depends_on_face_down_cards_is_refused(project):
    written(project, DIGGING)
    project.edit(
        "rules.yaml",
        "Choose an occupied space on the land. Move",
        "Choose a space on the land where the gold of the card on it > 4. Move",
    )
    assert "cannot see" in cardmill("validate", status=1).err


def test_uses_merge_exactly_and_change_no_game(project):
    setup = written(project, DIGGING)
    batch, merged = DealBatch(setup, details=True), PlaytestTotals()
    for deals in (range(1), range(1, 6)):
        merged.merge(batch.play(deals))
    assert merged.spaces == batch.play(range(6)).spaces and len(merged.spaces) == 9
    assert vars(merged.scores) == vars(DealBatch(setup).play(range(6)).scores)


def test_a_game_with_no_choices_counts_each_stop_and_the_foot_of_an_arrow(project):
    setup = written(
        project,
        "counters: {pawn: 'each player, the first space of the road'}\nplay: |\n"
        "  Repeat 3 times: advance your pawn 1 space.\nscore: the number of your pawn's space",
    )
    uses = DealBatch(setup, details=True).play(range(1)).spaces
    assert {space: n for (*_, space), n in uses.items()} == {"0": 2} | dict.fromkeys("1245", 1)
