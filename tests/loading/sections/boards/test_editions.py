"""Boards fitted to the words of another language."""

import re

import pytest

from generator.loading.project import read_project
from generator.model.translator import Translator, has_words
from generator.press.faces.board import board_names
from generator.problems import Problems
from tests.loading.sections.boards.boards import write

EVERY_PART = """
title: The salt road
power: Trade twice
each: {colour: [Coral, Gold]}
parts:
  land:
    grid: hexagons
    map: |
      F F C
      B F C
    legend:
      F: {name: Forest, colour: green, cost: 2}
      C: {name: City, icon: coin, effect: Gain 2 coins.}
      B: Black
  chess: {grid: squares, space: 10 mm, map: L D, legend: {L: {colour: tan}, D: {colour: peru}}}
  score-track: {track: 0-15, path: border, spaces: {3: {name: Well, go_to: 4, safe: true}}}
  race: {track: [Start, {count: 12}, {name: Mud, effect: Miss a turn.}]}
  towns:
    places: [Aden, Basra, Muscat]
    routes:
      - {between: [Aden, Basra], toll: 3, colour: red}
      - {between: [Basra, Muscat], toll: 2, colour: blue}
  market: {slots: [Draw, Discard], space: 30 x 40 mm}
  prices: {table: {columns: [Buy, Sell], rows: [[Salt, free, 2], [Silk, 3, 5]]}}
  help: {title: On your turn, text: "Trade, **then** travel."}
"""
WHOLE_TEXTS = {
    *("The salt road", "power", "Trade twice", "Forest", "cost", "City", "Gain 2 coins.", "Black"),
    *("Well", "go to", "safe", "Start", "Mud", "Miss a turn.", "Aden", "Basra", "Muscat", "toll"),
    *("Red", "Blue", "Draw", "Discard", "free"),
}
"""Those that labels, keys and the title are made of."""


class Longer(Translator):
    """Makes each word longer, by adding to its end. Some texts may be `given`."""

    translates = True

    def __init__(self, share=0.4, given=()):
        super().__init__("xx")
        self.share, self.given, self.asked = share, dict(given), set()

    def preview(self, source):
        def longer(word):
            return (
                word[0] if word[0][0] == "{" else word[0] + "z" * round(len(word[0]) * self.share)
            )

        return self.given.get(source) or re.sub(r"\{[^{}]*\}|[A-Za-z]+", longer, source)

    def words(self, source, where):
        self.asked |= {str(source)} if has_words(source) else set()
        return self.preview(source)


def editions(project, keys, translator):
    write(project, keys)
    read = read_project("cards.yaml")
    assert not read.problems
    game = read.games["g"]
    return game.boards["b"], game.worded_by(translator)


def facts(board):
    return {
        (name, one.id): (one.fields, one.neighbours, one.row, one.column)
        for name, part in board.parts.items()
        for one in part.spaces.values()
    }


def labels(game, part):
    seen = board_names(game.boards["b"], game, Problems())["parts"][part]
    on_spaces = [row["words"] for space in seen["spaces"] for row in space["label"]]
    key = [(entry["name"], entry["text"]) for entry in seen["key"]]
    return on_spaces, key, game.boards["b"].layout.captions[part].too_long


@pytest.mark.parametrize("share", [0, 0.4, 1.5])
def test_longer_words_change_no_space_and_lose_no_caption(project, share):
    source, game = editions(project, EVERY_PART, Longer(share))
    board = game.boards["b"]
    assert facts(board) == facts(source)
    for name, before in source.layout.captions.items():
        now = board.layout.captions[name]
        assert (now.title, now.too_long, now.unsaid) == (before.title, (), ())
        assert len(now.key) >= len(before.key) and bool(now.heading) == bool(before.heading)
    if share < 1:
        assert board.layout.to_json() == source.layout.to_json() and board.size == source.size
    if not share:
        assert board.layout.captions == source.layout.captions


def test_a_text_is_asked_for_whole_and_only_once_it_will_print(project):
    translator = Longer()
    _, game = editions(project, EVERY_PART, translator)
    board = game.boards["b"]
    names = board_names(board, game, Problems())
    assert not translator.asked
    assert names["title_of"](board.cards[0].fields) == (
        "Thez saltzz roadzz",
        "powerzz: Tradezz twicezz",
    )
    for part in names["parts"].values():
        part["will_print"]()
    assert translator.asked == WHOLE_TEXTS
    assert labels(game, "land")[0][:2] == ["Forestzz", "costzz 2"]


def test_colours_and_patterns_follow_the_source(project):
    source, game = editions(project, EVERY_PART, Longer(3))

    def looks(board, game):
        parts = board_names(board, game, Problems())["parts"].values()
        keys = ("colour", "style", "needs_pattern", "shade")
        return [[space[key] for key in keys] for part in parts for space in part["spaces"]]

    assert looks(game.boards["b"], game) == looks(source, game.worded_by(Translator()))
    assert "Black" in [look[0] for look in looks(game.boards["b"], game)]


LONG = "Zahle eine Münze für jede Karte auf deiner Hand oder gehe zurück zum Start."
ROAD = "road: {track: 1-6, space: 14 mm, spaces: {4: Toll}%s}"


@pytest.mark.parametrize("size", ["", "size: 150 x 80 mm\n"])
def test_words_that_outgrow_their_space_get_a_key(project, size):
    source, game = editions(project, f"{size}parts: {{{ROAD % ''}}}", Longer(0, {"Toll": LONG}))
    assert not source.layout.captions["road"].key
    assert labels(game, "road")[1:] == ([(LONG, "")], ())
    assert not size or game.boards["b"].size == source.size


@pytest.mark.parametrize(
    ("board", "part"),
    [
        ("size: 94 x 22 mm", ""),
        ("size: 150 x 80 mm", ", key: none"),
        ("size: 150 x 80 mm\nfront: mine.svg", ""),
        ("size: 150 x 80 mm\nart: map.png", ""),
    ],
)
def test_words_with_no_place_are_too_long_and_no_space_moves(project, board, part):
    source, game = editions(
        project, f"{board}\nparts: {{{ROAD % part}}}", Longer(0, {"Toll": LONG})
    )
    assert labels(game, "road")[2] == (LONG,)
    assert game.boards["b"].layout.to_json() == source.layout.to_json()


def test_words_that_the_source_leaves_out_stay_out_quietly(project):
    road = f'road: {{track: 1-6, space: 14 mm, key: none, spaces: {{4: "{LONG}"}}}}'
    _, game = editions(project, f"parts: {{{road}}}", Longer())
    assert labels(game, "road")[1:] == ([], ())


def test_a_table_makes_room_for_a_long_name(project):
    translator = Longer(0, {"Sum": "Gesamtpunktzahl"})
    source, game = editions(project, "parts: {p: {table: {rows: [Sum], columns: 2}}}", translator)

    def side(part):
        return part.spaces["A1"].outline[0][0] - part.box.x

    assert side(game.boards["b"].parts["p"]) > 2 * side(source.parts["p"])


def test_a_label_too_long_for_its_route_goes_in_the_key(project):
    towns = "{places: [Aden, Basra], routes: [{between: [Aden, Basra], name: Toll}]}"
    _, game = editions(project, f"parts: {{p: {towns}}}", Longer(given={"Toll": LONG}))
    assert game.boards["b"].parts["p"].routes[0].label == "a"
    assert labels(game, "p")[1:] == ([("Adenzz \u2013 Basrazz", LONG)], ())
