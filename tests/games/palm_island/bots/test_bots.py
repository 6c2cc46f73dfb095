"""The heuristic and the planner."""

from random import Random
from statistics import fmean

import pytest

from generator.games.palm_island import PalmIsland
from generator.games.palm_island.bots.beam import BeamSearch
from tests.games.kits import flaws_of, kit_of
from tests.games.palm_island.positions import (
    CARDS,
    DUEL,
    ROUND,
    SOLO,
    bot_for,
    choice_of,
    half,
    kit_with,
    play_out,
    position,
    producer,
    rules_with,
    upgradable,
)

BOTS = ["heuristic", "search"]


def best_possible(game):
    """Tries every line in the real game."""
    frontier, results = [game], []
    while frontier:
        onward = {}
        for state in frontier:
            for move in state.moves():
                twin = state.copy()
                twin.play(move)
                onward[twin.view(0)] = twin
        frontier = list(onward.values())
        results += [state.scores()[0] for state in frontier if state.mover() is None]
    return max(results)


def random_card(name, rng):
    def amount():
        return " + ".join(
            f"{rng.randint(1, 2)} {kind}"
            for kind in rng.sample(["wood", "fish"], rng.randint(1, 2))
        )

    def cost():
        return rng.choice(["free", amount(), f"{amount()} or {amount()}"])

    def any_half():
        stores = {"produces": amount(), "store": cost()} if rng.random() < 0.7 else {}
        return half(rng.randint(0, 3), rng.randint(0, 6), rotate=cost(), flip=cost(), **stores)

    return {"name": name, "count": rng.randint(1, 2), **{side: any_half() for side in "abcd"}}


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_takes_the_stars_on_its_last_move(name):
    game = position("Hut:b Round Wood* Raft*", round=3)
    assert choice_of(bot_for(game, name), game).kind() == "Flip"


def test_the_heuristic_spends_the_card_that_expires_sooner():
    game = position("Hut Rock Wood* Rock Rock Wood*", round=3)
    assert str(choice_of(bot_for(game, "heuristic"), game)).endswith("(card 3)")


def test_the_planner_holds_a_card_back_until_it_can_be_paid_for():
    game = position("Hut:b Wood Wood Fish", round=3)
    assert play_out(game, "search").scores() == [5]


@pytest.mark.parametrize(
    "deck", ["Hut Wood Hut Raft Stall", "Wood Fish* Round Hut Stall* Hut:b", "Stall Shoal Hut Hut"]
)
def test_the_planner_finds_the_best_line_of_a_small_game(deck):
    game = position(deck, round=2)
    best = best_possible(game)
    assert play_out(game, "search", budget=200).scores() == [best]


def test_the_planner_plans_once_while_its_line_is_followed(monkeypatch):
    widths, search = [], BeamSearch.best_line
    monkeypatch.setattr(
        BeamSearch, "best_line", lambda *args: widths.append(args[1]) or search(*args)
    )
    play_out(DUEL.start(Random(0)), "search", budget=7)
    assert widths == [7, 7]


def test_the_planner_gives_a_hint_after_any_move_or_undo():
    rng = Random(0)
    game = DUEL.start(rng)
    bots = [bot_for(game, "search", budget=2) for _ in range(2)]
    while moves := game.moves():
        before, bot = game.copy(), bots[game.mover()]
        hint = choice_of(bot, game)
        assert game.view(0) == before.view(0)
        game.play(rng.choice([hint, *moves]))
        if rng.random() < 0.1:
            game = before


@pytest.mark.parametrize("name", BOTS)
def test_a_rivals_deck_does_not_change_a_bots_play(name):
    game = DUEL.start(Random(0))
    other = game.copy()
    other.islands[1] = DUEL.start(Random(1)).islands[1]
    assert play_out(game, name).islands[0] == play_out(other, name).islands[0]


@pytest.mark.parametrize("name", BOTS)
@pytest.mark.parametrize(
    "cards",
    [
        pytest.param([producer("Wood", "1 wood"), ROUND], id="one building and no stars"),
        pytest.param([upgradable("Gift", "free"), ROUND], id="no resources"),
        pytest.param([*CARDS[:-1], {"name": "Round", "rounds": {"a": [1]}}], id="one round"),
    ],
)
def test_a_bot_finishes_a_degenerate_deck(name, cards):
    play_out(rules_with(cards, 2).start(Random(0)), name)


def test_the_bots_finish_random_decks():
    rng, played = Random(0), 0
    while played < 8:
        cards = [random_card(name, rng) for name in "ABCD"]
        kit = kit_with([*cards, ROUND], rng.randint(1, 2), storage_limit=rng.randint(1, 4))
        if not flaws_of(PalmIsland, kit):
            played += 1
            for name in BOTS:
                play_out(PalmIsland(kit).start(rng), name, budget=5)


def test_one_lavish_card_does_not_make_the_heuristic_hoard():
    palace = {"name": "Palace", "a": half(rotate="2 stone + 2 wood"), "b": half(1, 900)}
    game = position("Hut Rock Wood* Rock", round=3, rules=rules_with([*CARDS, palace]))
    assert choice_of(bot_for(game, "heuristic"), game).kind() == "Rotate"


def test_a_budget_of_nothing_still_plays():
    play_out(SOLO.start(Random(0)), "search", budget=0)


def test_the_planner_outscores_the_heuristic_at_the_bundled_game():
    rules = PalmIsland(kit_of("palm-island", 1))
    heuristic, search = (
        fmean(play_out(rules.start(Random(seed)), name).scores()[0] for seed in range(3))
        for name in BOTS
    )
    assert search > heuristic > 0
