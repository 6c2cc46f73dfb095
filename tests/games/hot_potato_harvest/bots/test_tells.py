"""Where the rules make choices equal, no bot has a habit, and `search` looks for none."""

from collections import Counter
from random import Random

import pytest

from generator.games.hot_potato_harvest import HotPotatoHarvest
from generator.games.hot_potato_harvest.bots.heuristic import HeuristicBot
from generator.games.hot_potato_harvest.bots.inference import read_rivals
from generator.games.hot_potato_harvest.bots.search import SearchBot
from generator.games.hot_potato_harvest.view import Step
from tests.games.hot_potato_harvest.positions import (
    HastySearchBot,
    choice,
    due,
    farm,
    kit,
    play,
    position,
    turn_of,
)

both = pytest.mark.parametrize("bot", [HeuristicBot, HastySearchBot])


def first_moves(bot, start, steps, tries):
    """For each of many seeds, what Player 1 does for as long as one of these steps is due."""
    rules = HotPotatoHarvest(start.components.kit)
    for seed in range(tries):
        game, player, moves = start.copy(), bot(rules, Random(seed)), []
        while due(game) in [(step, 0) for step in steps]:
            moves.append(player.choose(turn_of(game)))
            game.play(moves[-1])
        yield moves


@both
@pytest.mark.parametrize("seed", ["Yam", "Spud", "Kale"])
def test_a_seed_goes_in_any_cell(bot, seed):
    game = position(farm(hand=seed), farm())
    cells = Counter(move.cell for (move,) in first_moves(bot, game, [Step.WORK], 180))
    assert len(cells) == 9
    assert max(cells.values()) < 36  # 20 are expected


@both
def test_either_seed_of_a_sowing_goes_in_first(bot):
    game = position(farm(hand="Spud Kale"), farm())
    sowings = list(first_moves(bot, game, [Step.WORK, Step.SOW], 100))
    assert all({move.card.name for move in moves} == {"Spud", "Kale"} for moves in sowings)
    assert 35 <= sum(first.card.name == "Spud" for first, _ in sowings) <= 65


@both
def test_the_cells_of_the_set_up_are_filled_alike(bot):
    game = HotPotatoHarvest(kit()).start(Random(0))
    plantings = list(first_moves(bot, game, [Step.PLANT], 90))
    overall = Counter(move.card.name for moves in plantings for move in moves)
    assert len(overall) > 2
    for moves in zip(*plantings, strict=True):
        in_cell = Counter(move.card.name for move in moves)
        assert all(abs(in_cell[name] - count / 6) <= 15 for name, count in overall.items())


def test_the_heuristic_sows_the_best_seeds_whatever_their_order():
    game = position(farm("CORN", hand="Kale Corn Pea Corn"), farm())
    for moves in first_moves(HeuristicBot, game, [Step.WORK, Step.SOW], 10):
        assert [move.card.name for move in moves] == ["Corn", "Corn"]


@both
def test_either_of_two_equal_cards_is_reaped(bot):
    game = position(farm("Pea Pea"), farm())
    cells = Counter(move.cell for (move,) in first_moves(bot, game, [Step.WORK], 100))
    assert 35 <= cells["A1"] <= 65


@pytest.mark.parametrize("cells", [("A1", "A2"), ("B2", "A1"), ("C3", "B2")])
def test_neither_the_cell_of_a_seed_nor_its_place_in_a_sowing_is_read(cells):
    game = position(farm(hand="Yam Kale"), farm())
    play(game, f"Sow Yam {cells[0]}", f"Sow Kale {cells[1]}", "Ask green", "Pass")
    odds = read_rivals(game.view(1), game.components)
    assert [len(set(odds[0, cell].values())) for cell in cells] == [1, 1]
    assert choice(SearchBot, game).kind() == "Gossip"


def test_a_row_of_the_set_up_says_nothing_of_its_seasons():
    game = HotPotatoHarvest(kit()).start(Random(0))
    while due(game)[0] is Step.PLANT:
        game.play(game.moves()[0])
    game.farms[0].clues["A1"] &= game.components.having["season"][game.farms[0].down["A1"].season]
    odds = read_rivals(game.view(1), game.components)
    assert odds[0, "A2"] == odds[0, "B3"]
