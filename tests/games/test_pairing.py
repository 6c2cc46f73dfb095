"""The order in which cards are written changes no game, so `compare` finds no difference."""

from dataclasses import replace

import pytest

import generator
from generator.api.playing import compare
from tests.games.kits import BUNDLED

PROJECT = generator.load(BUNDLED)


def rewritten(game_id):
    """The project with each pile written backwards. The order of the piles is part of a game."""
    game = PROJECT.games[game_id]
    decks = {}
    for name, deck in game.decks.items():
        piles = {}
        for card in deck.cards:
            piles.setdefault(deck.pile_of(card), []).insert(0, card)
        decks[name] = replace(deck, cards=tuple(card for pile in piles.values() for card in pile))
    return replace(PROJECT, games={game_id: replace(game, decks=decks)})


@pytest.mark.parametrize("bots", ["random", "heuristic"])
@pytest.mark.parametrize(
    ("game", "players"),
    [
        ("palm-island", 1),
        ("palm-island", 2),
        ("harvest-island", 2),
        ("harvest-island", 4),
        ("hot-potato-harvest", 2),
        ("hot-potato-harvest", 4),
    ],
)
def test_cards_written_in_another_order_play_the_same_games(game, players, bots):
    compared = compare(PROJECT, game, against=rewritten(game), players=players, bots=bots, games=8)
    differences = {key: got["difference"] for key, got in compared.to_json()["metrics"].items()}
    assert "mean_score" in differences
    assert differences == dict.fromkeys(differences, 0)
