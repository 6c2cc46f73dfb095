"""A deal that compare cannot pair gets a warning."""

import pytest

import generator
from generator.api.playing import prepare
from generator.playtesting.play.pairing import unpaired_decks
from tests.playtesting.play.small_games import DRAFT, held_to_contract, write_game
from tests.support.projects import ROOT

DEAL = 'kit.deal("d", rng).cards'
BUNDLED = generator.load(ROOT)


@pytest.mark.parametrize(
    "deal", ['list(kit.cards("d")); rng.shuffle(self.deck)', 'rng.sample(kit.cards("d"), 20)']
)
def test_a_deal_that_bypasses_the_kit(project, deal):
    write_game(project, DRAFT, DEAL, deal)
    setup, warnings = held_to_contract()
    assert "compare cannot" in warnings and 'kit.deal("d", rng)' in warnings
    assert setup.allows("search")


@pytest.mark.parametrize(
    "deal",
    [
        f"{DEAL}; rng.shuffle(self.deck)",
        'list(kit.cards("d"))',
        f'[card for card in {DEAL} if card is not kit.cards("d")[0]]',
        'sorted(kit.cards("d"), key=str); rng.shuffle(self.deck)',
    ],
)
def test_other_deals_that_pair_well(project, deal):
    write_game(project, DRAFT, DEAL, deal)
    assert not held_to_contract()[1]


@pytest.mark.parametrize(
    ("game", "players"), [(game.id, n) for game in BUNDLED.games.values() for n in game.players]
)
def test_the_bundled_games_pair(game, players):
    assert not unpaired_decks(prepare(BUNDLED, game, players=players)[0])
