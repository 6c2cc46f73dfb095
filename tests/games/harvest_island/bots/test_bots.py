from random import Random

import pytest

from generator.engine.bots import RandomBot
from generator.games.harvest_island.bots.heuristic import HeuristicBot, onward
from generator.games.harvest_island.bots.search import SearchBot
from tests.games.harvest_island.positions import (
    arrange,
    finished,
    offered,
    play,
    positions,
    release_two,
    rules,
    turn,
)


class Hasty(SearchBot):
    budget = 8


both = pytest.mark.parametrize("bot", [HeuristicBot, SearchBot])


def choice(bot, game):
    return str(bot(rules(), Random(0)).choose(turn(game)))


def test_the_heuristic_beats_random_play_from_either_seat():
    for seed in range(10):
        bots = [HeuristicBot, RandomBot] if seed % 2 else [RandomBot, HeuristicBot]
        assert finished(rules(), bots, seed).winners() == [bots.index(HeuristicBot)]


@pytest.mark.parametrize("bot", [HeuristicBot, Hasty])
def test_hidden_cards_do_not_change_a_choice(bot):
    for step, game in enumerate(positions(rules(), [HeuristicBot] * 2, seed=0)):
        if step % 3 == 0:
            assert choice(bot, turn(game).imagine(Random(step))) == choice(bot, game)


def test_the_heuristic_sows_the_cheapest_of_a_set_and_plants_the_best():
    game = arrange(
        {"hand": "Mango 9, Mango 1, Mango 5, Peach 1"}, pile=", ".join(["Papaya 4"] * 12)
    )
    assert choice(HeuristicBot, game).startswith("Sow Mango 1")
    assert choice(HeuristicBot, play(game, choice(HeuristicBot, game))).startswith("Plant Mango 9")


def test_the_heuristic_takes_a_card_that_it_can_plant():
    game = release_two(arrange({"hill": "Mango 1"}, supply="Peach 9, Mango 5"))
    assert choice(HeuristicBot, game) == "Take Mango 5 from the Supply"


@both
def test_on_the_last_turn_a_bot_harvests_only_what_gains(bot):
    farm = {"hill": "Mango 1, Mango 8, Mango 9", "plain": "Peach 2, Peach 1"}
    assert choice(bot, arrange({}, farm, pile="", active=1)) == "Harvest the hill"


@both
def test_a_bot_breaks_a_tie_towards_the_smaller_loss(bot):
    farm = {"hill": "Mango 1, Mango 8, Mango 9", "plain": "Peach 3, Peach 1, Peach 2"}
    game = arrange({}, farm, weather="Sun, Sun", pile="Sun, Grape 1, Grape 2")
    assert choice(bot, play(release_two(game), "Draw from")).endswith("the plain")


def test_search_counts_the_last_turn_exactly():
    # Two fruit left in the field and two more planted score 8. The harvest scores 7.
    farm = {"hand": "Mango 2, Mango 5, Peach 1, Lychee 1", "plain": "Mango 1, Mango 3, Mango 4"}
    assert choice(SearchBot, arrange({}, farm, pile="", active=1)).startswith("Plant")


def test_no_move_that_the_bots_consider_can_stall_the_game():
    game = arrange({"hill": "Mango 1"}, supply="Peach 1, Peach 2, Peach 3, Mango 4")
    heuristic = HeuristicBot(rules(), Random(0))
    for _ in range(500):
        if game.mover() is None:
            return
        moves = onward(game.moves(), heuristic.evaluation(turn(game)))
        dawdling = [move for move in moves if str(move).startswith(("Release", "Take"))]
        game.play((dawdling or moves)[0])
    pytest.fail(f"stalled at {offered(game)}")


def test_search_reads_nothing_into_the_fields_that_a_rival_chose():
    def imagined_hands(first, second):
        hands = []

        class Spy(Hasty):
            near = far = 99

            def playout(self, state, seat, rng):
                hands.append([card.serial for card in state.farms[0].hand])
                return 0

        hand = "Mango 1, Peach 1, Mango 9, Lychee 1"
        game = arrange({"hand": hand}, pile=", ".join(["Papaya 4"] * 12))
        play(game, f"Sow Mango 1 in the {first}", f"Sow Peach 1 in the {second}")
        choice(Spy, play(game, "Draw from", "Draw from"))
        return hands

    hands = imagined_hands("hill", "plain")
    assert len({tuple(hand) for hand in hands}) > 1
    assert hands == imagined_hands("plain", "mountain")
