"""What a player is shown, and what a guess at the hidden cards must respect."""

from random import Random

from generator.engine.bots import RandomBot
from generator.games.hot_potato_harvest import HotPotatoHarvest
from tests.games.hot_potato_harvest.positions import (
    farm,
    meddling,
    play,
    playthrough,
    position,
)
from tests.games.kits import kit_of


def guesses(game, seat=0):
    for seed in range(60):
        guess = game.copy()
        guess.redeal_hidden(seat, Random(seed))
        assert guess.view(seat) == game.view(seat)
        yield guess


def could_be(game, cell):
    return {guess.farms[1].down[cell].name for guess in guesses(game)}


def test_owners_know_their_own_cards_and_rivals_do_not():
    game = position(farm("Pea", hand="Corn"), farm())
    assert game.view(0).down["A1"].name == "Pea"
    assert "Pea" not in repr(game.view(1))
    assert "Corn" not in repr(game.view(1))


def test_rivals_are_not_told_which_seed_was_sown():
    sowing = position(farm(hand="Corn"), farm()).moves()[0]
    assert str(sowing) == "Sow Corn (yellow, summer) in A1"
    assert sowing.public() == "Sow a seed in A1"


def test_a_guess_fits_every_gossip_answer():
    game = meddling(farm(hand="Pea " * 5), farm("Tomato Pea"))
    play(game, "Ask red")
    assert could_be(game, "A1") == {"Radish", "Tomato", "Spud", "Yam"}
    assert could_be(game, "A2") == {"Pea", "Corn", "Kale", "Tater"}


def test_a_guess_fits_a_forced_pass():
    game = meddling(farm(hand="Pea " * 5), farm("Corn"))
    play(game, "Ask green", "Pass")
    assert could_be(game, "A1") == {"Corn", "Tomato", "Tater"}


def test_a_card_sown_after_an_answer_is_unknown():
    game = meddling(farm(), farm(hand="Pea"))
    play(game, "Ask red", "Sow A1")
    assert {"Pea", "Radish"} <= could_be(game, "A1")


def test_reshuffled_discards_are_not_guessed_to_be_in_older_places():
    game = meddling(farm(hand="Pea Pea Pea Pea"), farm("Corn", hand="Kale"))
    game.seeds.discards = [card for card in game.seeds.pile if card.name == "Spud"]
    game.seeds.pile = []
    play(game, "Ask green")
    for guess in guesses(game):
        assert [card.name for card in guess.seeds.pile] == ["Spud", "Spud"]


def test_a_guess_owes_nothing_to_where_the_cards_really_are():
    game = meddling(farm("Pea"), farm("Tomato Pea", hand="Yam"))
    play(game, "Ask red")
    other = next(guesses(game))
    assert other.places() != game.places()
    assert next(guesses(other)).places() == next(guesses(game)).places()


def test_a_copy_is_independent():
    game = position(farm("PEA PEA Pea"), farm("Spud"))
    before = repr((game.places(), game.view(0), game.events))
    play(game.copy(), "Reap", "Harvest", "Till Pea")
    assert repr((game.places(), game.view(0), game.events)) == before


def test_the_table_shows_what_gossip_revealed():
    game = meddling(farm("Kale"), farm("Tomato Pea CORN"))
    play(game, "Ask red")
    _, rival, own, _ = HotPotatoHarvest(game.components.kit).show(game.view(0))
    assert rival.rows[0] == ["A1 [red]", "A2 [not red]", "A3 Corn"]
    assert own.rows[0][0] == "A1 [Kale]"


def test_the_bundled_table_fits_eighty_columns():
    rules = HotPotatoHarvest(kit_of("hot-potato-harvest", 3))
    for game in playthrough(rules, [RandomBot] * 3, 1):
        for area in rules.show(game.view(0)):
            widths = [max(map(len, column)) + 2 for column in zip(*area.rows, strict=True)]
            assert max(sum(widths), len(area.title)) <= 78
