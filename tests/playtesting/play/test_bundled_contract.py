"""One contract for every bundled game, at every player count."""

import os
from pathlib import Path

import pytest

import generator
from generator.api.playing import prepare
from generator.engine import Bot
from generator.engine.bots import RandomBot
from generator.playtesting.play.contract import check_game
from generator.playtesting.play.match import Match
from tests.support.projects import ROOT, cardmill

BUNDLED = generator.load(ROOT)
SEATINGS = [(game.id, players) for game in BUNDLED.games.values() for players in game.players]


@pytest.mark.parametrize("bot", ["random", "heuristic"])
@pytest.mark.parametrize(("game", "players"), SEATINGS)
def test_games_end_keep_their_cards_replay_and_hide_what_is_hidden(game, players, bot):
    setup, _ = prepare(BUNDLED, game, players=players, bots=bot)
    assert check_game(setup, 0)


@pytest.mark.parametrize("game", BUNDLED.games)
def test_the_search_bot_keeps_the_contract_too(game):
    setup, _ = prepare(BUNDLED, game, bots=["search", "random"], budget=1)
    assert check_game(setup, 0)


@pytest.mark.parametrize(("game", "players"), SEATINGS)
def test_the_cards_played_are_the_cards_printed(game, players):
    setup, _ = prepare(BUNDLED, game, players=players)
    cards = [card for place in Match(setup, 0).state.places().values() for card in place]
    for deck in {card.deck_id for card in cards} & setup.game.decks.keys():
        assert sum(card.deck_id == deck for card in cards) == setup.game.decks[deck].printed(
            players
        )


@pytest.mark.parametrize(("game", "players"), SEATINGS)
def test_jobs_change_nothing_and_no_game_stalls(game, players):
    one, two = (
        generator.playtest(BUNDLED, game, players=players, games=5, jobs=jobs).to_json()
        for jobs in (1, 2)
    )
    assert one == two
    assert (one["finished"], one["stalled"]) == (5, 0)


@pytest.mark.parametrize("game", BUNDLED.games)
def test_a_recorded_playthrough(game):
    """After a deliberate change to a deck, its rules or its bot, run with CARDMILL_RECORD=1."""
    told = cardmill("playtest", game, "-f", ROOT, "--log", 1).out
    record = Path(__file__).parent / "playthroughs" / f"{game}.txt"
    if os.environ.get("CARDMILL_RECORD"):
        record.write_text(told, encoding="utf-8")
    assert told == record.read_text(encoding="utf-8")


@pytest.mark.parametrize("game", ["harvest-island", "hot-potato-harvest"])
def test_the_heuristic_beats_random(game):
    played = generator.playtest(BUNDLED, game, bots="heuristic,random", rotate=True, games=30)
    assert played.to_json()["bots"][0]["win_share"] >= 0.85


def test_the_heuristic_averages_24_stars_at_palm_island():
    assert generator.playtest(BUNDLED, "palm-island", games=60).to_json()["score"]["mean"] >= 24


def test_a_turn_that_a_bot_keeps_still_has_its_own_moves():
    kept = []

    class Keeper(Bot):
        def choose(self, turn):
            kept.append((turn, list(turn.moves)))
            return self.rng.choice(turn.moves)

    setup, _ = prepare(BUNDLED, "harvest-island", players=2, bots="random")
    match = Match(setup, 0)
    match.bots[0] = Keeper(setup.rules, setup.chance(0, "bot 0"))
    assert match.play() and len(kept) > 1
    assert all(list(turn.moves) == moves for turn, moves in kept)


def test_the_loop_draws_for_a_random_bot_just_as_the_bot_would():
    class Asked(RandomBot):
        pass

    setup, _ = prepare(BUNDLED, "hot-potato-harvest", bots="random")
    quick, asked = Match(setup, 0), Match(setup, 0)
    quick.play()
    asked.play(choosers=[Asked(bot.rules, bot.rng) for bot in asked.bots])
    assert (quick.decisions, quick.state.places()) == (asked.decisions, asked.state.places())
