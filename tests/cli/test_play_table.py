"""What `play` shows: boards, prompts, values, and the order of it all."""

import pytest

from generator import load
from generator.cli.board_drawing import draw_board
from generator.engine import BoardView, Kit, OnSpace
from tests.sentences.games import TABLE, Play
from tests.support.projects import ROOT, cardmill

BOARDS = ROOT / "tests/sentences/boards"
PARTS = """
games:
  g:
    players: 2
    decks: {main: {cards: [{name: Hen}]}}
    boards:
      a: {parts: {squares: {grid: squares, rows: 2, columns: 3}}}
      b: {parts: {flat: {grid: hexagons, rows: 2, columns: 3}}}
      c: {parts: {pointed: {grid: pointed hexagons, rows: 2, columns: 3}}}
      d: {parts: {wide: {grid: squares, rows: 2, columns: 28, space: 10 mm}}}
      e: {parts: {road: {track: 0-19, path: ring, spaces: {2: {name: Well, toll: 1}}}}}
      f:
        parts:
          towns:
            places: {Aden: {at: [40, 30]}, Basra: {at: [140, 50]}, 東京: {at: [60, 110]}}
            routes: [{between: [Aden, Basra], cost: 3}, {between: [Aden, 東京]}]
"""


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("boards")
    (folder / "cards.yaml").write_text(PARTS, encoding="utf-8")
    kit = Kit(load(folder).game(), 2)

    def draw(part, space, sign="X", width=78):
        board = BoardView(part, kit.spaces(part), {space: [OnSpace(sign, "mine")]})
        return draw_board(board, width)

    return draw


def test_each_grid_has_its_own_shape(drawn):
    assert drawn("squares", "B2") == [
        "      A   B   C",
        "    +---+---+---+",
        "  1 |   |   |   |",
        "    +---+---+---+",
        "  2 |   | X |   |",
        "    +---+---+---+",
        "X = mine",
    ]
    assert drawn("flat", "B1")[1:5] == [
        "     ___     ___",
        "  1 /   \\___/   \\",
        "    \\a1_/ X \\c1_/",
        "  2 /   \\b1_/   \\",
    ]
    assert drawn("pointed", "A2")[2:5] == [
        "  1 |a1 |b1 |c1 |",
        "     \\ / \\ / \\ / \\",
        "  2   | X |b2 |c2 |",
    ]


@pytest.mark.parametrize("width", [17, 37, 78])
@pytest.mark.parametrize(
    ("part", "space"),
    [("wide", "AB2"), ("flat", "C2"), ("pointed", "C2"), ("road", "19"), ("towns", "Basra")],
)
def test_a_narrow_console_loses_nothing(drawn, part, space, width):
    lines = drawn(part, space, "Longishname", width)
    assert max(map(len, lines)) <= width
    assert "".join(lines).count("Longishname") >= 2  # in the key, and on or under the board
    assert "".join(lines).replace("東京", "").isascii()


def test_tracks_and_places_tell_their_fields(drawn):
    assert drawn("road", "3")[-3:] == ["After 19 comes 0.", "X = mine", "2: Well (toll: 1)"]
    assert "Aden X: to Basra (cost: 3), 東京" in drawn("towns", "Aden")


def play(folder, *answers):
    typed = "".join(f"{answer}\n" for answer in answers)
    return cardmill("play", "-f", folder, "--seed", 5, "--bots", "random", typed=typed).out


def test_a_space_is_chosen_by_its_id_and_the_answer_comes_before_the_table():
    _, after, again, _ = play(BOARDS / "noughts", "b2", "B2").split("Your move")
    assert after.index("B2") < after.index("Player 2: ") < after.index("| X |")
    assert "X = your mark" in after
    assert '"b2" is not a choice' in again


def test_a_column_is_offered_and_chosen_by_its_printed_letter():
    before, after, _ = play(BOARDS / "connect-four", "c").split("Your move", 2)
    assert "Choose G" in before and "Choose 7" not in before
    assert "a letter" in after and "You: Choose C" in after


def test_a_track_keeps_its_numbers_in_the_menu(project):
    (project.folder / "cards.yaml").write_text(
        PARTS.replace("players: 2", "players: 2\n    rules: rules.yaml"), encoding="utf-8"
    )
    (project.folder / "rules.yaml").write_text(
        "counters:\n  pawn: each player, the first space of the road\n  coins: each player, 0\n"
        "steps:\n  Go: Choose a space next to your pawn. Move your pawn to that space.\n"
        "  Buy: Choose a space on the road where toll > 0. Pay the toll of that space coins.\n"
        "play: Choose to Go, Buy or pass.\nscore: coins\n"
    )
    menu, after = play(project.folder, 19).split("Your move")
    assert [line.split()[:2] for line in menu.splitlines()[-3:]] == [
        ["1", "Go"],
        ["19", "Go"],
        ["2", "Pass"],
    ]
    assert "You: Go road 19" in after


HAND = "Move Fox in stock + Owl in stock to your hand.\n"


def test_a_prompt_has_no_source_in_it_and_keeps_count():
    steps = "steps:\n  Tidy: Discard 2 cards from your hand where cost > coins + 1."
    game = Play(f"{HAND}Choose to Tidy or pass.", steps)
    assert game.state.prompt() == "What do you do?"
    asked = "Tidy: choose 2 cards from your hand to discard. So far: Fox."
    assert game.do("Tidy Fox").state.prompt() == asked


def test_the_table_has_values_and_no_scratch_counters_or_secrets():
    game = Play(
        f"{HAND}Give 1 random card to the next player.\n"
        "Move the stock to the deck.\n"
        "Shuffle the deck. Set pot to 0. For each card in your hand: add its cost to pot.\n"
        'Gain pot points. Set wind to "east". You may gain 1 coin. If wind is none, gain 1 coin.'
    )
    table = game.rules.table_view(game.state.view(0))
    rows = {area.title: dict(area.rows) for area in table.areas}
    assert ("pot" in rows["The table"], rows["The table"]["wind"]) == (False, "east")
    assert "kind: bird; colour: blue; cost: 2" in str(table.areas[-1].rows)
    assert {note.name for note in table.cards} == {"Owl", "Fox"}


def test_values_are_told_as_they_are_printed():
    cards = '- {name: Hen, range: 2, colour: "#35763c", text: "Go **{card.range}** for {coin}."}'
    game = Play(
        "You may gain 1 coin.", table=TABLE.replace("columns:\n  effect: steps", ""), cards=cards
    )
    (note,) = game.rules.table_view(game.state.view(0)).cards
    assert note.values == "range: 2; Go 2 for coin."
