"""A counter that each player has on each space, as in a game of area majority."""

import pytest

from generator.sentences import rules_in_sentences
from generator.sentences.running.board_reader import BoardReader
from generator.sentences.running.views.display import table_of
from tests.sentences.boards.test_board_reference import FILES, kit_for
from tests.sentences.boards.test_spaces import Game, refusal
from tests.support.projects import cardmill

PLACED = (
    "Add 2 to your cubes on A1. Put 1 cube on C3. Set player 2's cubes on A1 to 3.\n"
    "Player 2: add 4 cubes to Cairo.\nChoose a random City.\n"
)


@pytest.mark.parametrize(
    ("phrase", "value"),
    [
        ("your cubes on A1", 2),
        ("your cubes on that space", 0),
        ("player 2's cubes on A1", 3),
        ("player 2's cubes on C3", 0),
        ("your opponent's cubes in Cairo", 4),
        ("every player's cubes on A1", 5),
        ("your cubes on the land", 3),
        ("every player's cubes on the land", 6),
        ("2 per your cubes on A1", 4),
        ("the number of spaces on the land where your cubes > 0", 2),
        ("the number of spaces on the land where your cubes > player 2's cubes", 1),
        ("the number of spaces on the land where you have at least 2 cubes on it", 1),
        ("the number of spaces on the land where crowd is 5", 1),
        ("the number of players where cubes on C3 > 0", 1),
    ],
)
def test_whose_and_where(phrase, value):
    assert Game(f"{PLACED}Set coins to {phrase}.").counter("coins")[0] == value


def test_the_majority_scores():
    game = Game(
        f"{PLACED}For each space on the land where crowd > 0:\n"
        "  The players with the most cubes on that space gain (the cost of that space) coins."
    )
    assert game.counter("coins") == [5 + 4, 5 + 1]


def test_each_players_are_changed_and_shown_apart():
    game = Game(f"{PLACED}Subtract 1 from your cubes on A1. Double every player's cubes on A1.")
    held = [(name, value) for name, value, _ in game.space(2, "A1").counters]
    assert held == [("Player 1's cubes", 2), ("Player 2's cubes", 6)]
    drawn = table_of(game.state.view(1), game.rules.layout).boards[0].contents["A1"]
    assert [tuple(one) for one in drawn] == [("X:2", "Player 1's cubes 2"), ("O:6", "your cubes 6")]


@pytest.mark.parametrize(
    ("play", "said"),
    [
        ("Gain (the cubes on A1) coins.", "every player's cubes on that space"),
        ("If A1 has at least 2 cubes, draw 1.", "Say whose"),
        ("Set the cubes of A1 to 0.", "Say whose"),
        ("Gain (the total cubes on the land) coins.", "Say whose"),
        ("Add 1 to your cubes.", '"your cubes on that space"'),
    ],
)
def test_a_count_that_could_be_anyones_is_refused(play, said):
    assert said in refusal(play)


@pytest.mark.parametrize(
    ("declared", "said"),
    [("each space, each player, nobody", "is a number"), ("each card, each space", "one of those")],
)
def test_two_holders_that_cannot_go_together_are_refused(declared, said):
    source = f"counters:\n  flag: {declared}\nplay: Choose a space on the land.\nscore: 1"
    flaws = rules_in_sentences(source).check(kit_for(FILES["cards.yaml"]))
    assert [flaw.line for flaw in flaws if said in flaw.message] == [2]


def test_every_player_count_has_its_own_seats(project):
    project.write(
        "cards.yaml",
        "games:\n  g:\n    players: 2-3\n    rules: rules.yaml\n"
        "    boards: {map: {parts: {land: {grid: squares, rows: 1, columns: 2}}}}\n",
    )
    project.write(
        "rules.yaml",
        "counters:\n  cubes: each player, each space, 0\nscore: your cubes on the land\n"
        "play: |\n  Each player:\n    Choose a space on the land. Put 1 cube on it.\n",
    )
    assert "Every check passed" in cardmill("validate").out


def test_a_bot_sees_its_own_count_first_in_any_seat():
    game = Game(PLACED)
    reader = BoardReader(game.rules.layout)
    cubes = list(reader.amounts).index("Player 1's cubes")
    seen = (reader.observe(game.state, game.state.zones, seat).amounts for seat in (0, 1))
    assert [[one[0] for one in amounts[cubes:]] for amounts in seen] == [[2, 3], [3, 2]]


@pytest.mark.parametrize(
    ("play", "on_a1", "on_b1"),
    [
        ("Move 1 of your cubes from A1 to B1.", [1, 3], [1]),
        ("Move 3 of every player's cubes from A1 to B1.", [], [2, 3]),
        ("Move 1 of your cubes from A1 to the space north of A1.", [2, 3], []),
        ("Remove 5 of your opponent's cubes from A1.", [2], []),
        ("Put 2 of player 2's cubes on B1.", [2, 3], [2]),
    ],
)
def test_no_more_pieces_move_than_there_are(play, on_a1, on_b1):
    game = Game(PLACED + play)
    held = [[value for _, value, _ in game.space(1, name).counters] for name in ("A1", "B1")]
    assert held == [on_a1, on_b1]
