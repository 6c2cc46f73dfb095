"""What a player sees, what stays hidden, and what is said."""

from collections import Counter
from random import Random

from generator.engine.bots import RandomBot
from generator.games.harvest_island import HarvestIsland
from tests.games.harvest_island.positions import (
    arrange,
    finished,
    named,
    play,
    positions,
    release_two,
    rules,
    turn,
)


def layout(game):
    return {name: list(cards) for name, cards in game.places().items()}


def everything(game):
    return Counter(card for cards in game.places().values() for card in cards)


def test_hands_pile_order_removed_cards_and_score_piles_are_hidden():
    one = {"hand": "Mango 1, Mango 2, Mango 3, Mango 4", "harvested": "Peach 1"}
    other = {"hand": "Lychee 1, Lychee 2, Lychee 3, Lychee 4", "harvested": "Peach 9"}
    games = arrange({}, one, pile="Grape 1, Grape 2"), arrange({}, other, pile="Grape 3, Grape 1")
    assert games[0].view(0) == games[1].view(0)
    assert games[0].view(1) != games[1].view(1)


def test_backs_show_the_season_and_fields_and_seeds_are_public():
    rival = {"hand": "Mango 1, Mango 2, Papaya 4, Fertiliser", "hill": "Peach 1, Peach 2"}
    farm = arrange({}, rival).view(0).farms[1]
    assert (farm.backs, farm.fertilisers) == (("spring", "spring", "winter"), 1)
    assert named([farm.fields[1].seed, *farm.fields[1].fruit]) == "Peach 1, Peach 2"


def test_a_card_taken_from_the_supply_stays_known_until_it_is_played():
    game = release_two(arrange({}, {"hill": "Mango 1"}, supply="Peach 9"))
    play(game, "Take", "Draw from")
    assert named(game.view(1).farms[0].shown) == "Peach 9"
    for seed in range(5):
        assert named(turn(game).imagine(Random(seed)).farms[0].hand[:1]) == "Peach 9"
    assert play(game, "Harvest", "Release Peach 9").view(1).farms[0].shown == ()


def test_playing_one_of_two_alike_does_not_give_away_the_other():
    farm = {"hand": "Peach 1, Peach 2, Mango 6, Peach 3"}
    game = release_two(arrange(farm, {"hill": "Mango 1"}, supply="Mango 6"))
    play(game, "Take", "Draw from", "Harvest", "Release Mango 6")
    assert game.view(1).farms[0].shown == ()


def test_a_redeal_fits_all_that_was_seen_and_forgets_where_the_cards_were():
    changed = False
    for step, game in enumerate(positions(rules(), [RandomBot] * 2, seed=3)):
        seat, guess = game.mover(), turn(game).imagine(Random(step))
        assert (guess.view(seat), guess.moves()) == (game.view(seat), game.moves())
        assert everything(guess) == everything(game)
        assert [card.season for card in guess.pile] == [card.season for card in game.pile]
        assert all(card.kind == "fruit" for card in guess.farms[1 - seat].hand)
        assert layout(turn(guess).imagine(Random(0))) == layout(turn(game).imagine(Random(0)))
        changed |= guess.farms[1 - seat].hand != game.farms[1 - seat].hand
    assert changed


def test_every_card_has_one_place_throughout():
    kit = rules().kit
    decks = ("seasons", "fertilisers", "fields", "medals")
    cards = Counter(card for deck in decks for card in kit.cards(deck))
    for game in positions(rules(), [HarvestIsland.bots["heuristic"], RandomBot], seed=0):
        assert everything(game) == cards


def test_a_copy_and_a_view_share_nothing_that_changes():
    for game in positions(rules(), [HarvestIsland.bots["heuristic"]] * 2, seed=1):
        before, twin = (layout(game), game.view(0), game.events.copy()), game.copy()
        view = twin.view(0)
        twin.play(twin.moves()[-1])
        assert (layout(game), game.view(0), game.events) == before
        assert view == game.view(0)


def test_every_event_has_a_name():
    games = [finished(rules(), [RandomBot] * 2, seed) for seed in range(10)]
    assert {event for game in games for event in game.events} <= set(HarvestIsland.event_names)


def test_the_news_does_not_name_a_card_drawn_blind():
    game = play(release_two(arrange(pile="Peach 9, Sun, Peach 8, Peach 7")), *["Draw from"] * 3)
    assert game.news == ["Sun is drawn: 1 of 3."]


def test_the_table():
    ours = {"hand": "Peach 1, Mango 6, Lychee 2, Fertiliser", "harvested": "Peach 7, Peach 8"}
    ours["hill"] = "Mango 1, Mango 5, Fertiliser"
    theirs = {"plain": "Lychee 1", "harvested": "Mango 9"}
    game = arrange(ours, theirs, supply="Peach 2", weather="Rain", claims=[("Peach", 0, 4)])
    assert {area.title: dict(area.rows) for area in rules().show(game.view(0))} == {
        "Season Board": {
            "Turn": "Player 1 has 2 cards to play",
            "Piles": "winter 9",
            "Weather": "Rain x1 (a catastrophe at 3)",
            "Supply": "Peach 2",
            "Storage": "empty (replaces the Supply at 4)",
            "Fertilisers": "10",
        },
        "Player 2": {
            "Mountain 0/3": "no seed",
            "Hill 0/5": "no seed",
            "Plain 0/any": "Lychee: seed only",
            "Harvested": "1 card",
            "Hand": "4 winter cards",
        },
        "Player 1 (you)": {
            "Mountain 0/3": "no seed",
            "Hill 2/5": "Mango: 5, 1 Fertiliser",
            "Plain 0/any": "no seed",
            "Harvested": "2 cards, 15 points",
            "Medals": "Peach at 4",
            "Hand": "Lychee 2, Mango 6, Peach 1, 1 Fertiliser",
        },
    }
