"""The statistics say no more than the games show."""

from dataclasses import replace
from random import Random

import pytest

import generator
from generator.api.playing import prepare
from generator.playtesting.analysis.playtest import Playtest
from generator.playtesting.batch.totals import DealBatch
from generator.playtesting.stats.estimates import Sample, holm
from generator.playtesting.stats.tails import t_critical
from tests.support.projects import ROOT, cardmill


def flagged(players, games=600):
    cards = generator.playtest(players=players, games=games, cards=True).to_json()["cards"]
    return {card["card"]: card for card in cards if card["flagged"]}


def test_a_planted_strong_card_is_flagged(lottery):
    lottery.edit("cards.yaml", "c7, points: 1", "c7, points: 4")
    found = flagged(2)
    assert max(found, key=lambda name: found[name]["effect"]) == "c7"
    assert found["c7"]["ci"][0] > 0.15


def test_a_solo_effect_is_the_points_that_the_card_adds(lottery):
    lottery.edit("cards.yaml", "c7, points: 1", "c7, points: 4")
    low, high = flagged(1)["c7"]["ci"]
    assert 2.4 < low < 3 < high < 3.6


@pytest.mark.parametrize("players", [1, 2])
def test_identical_cards_are_flagged_no_more_often_than_stated(lottery, players):
    setup, _ = prepare(None, None, players=players)
    reports = [
        Playtest(one, DealBatch(one, details=True).play(range(150)), details=True).cards
        for one in (replace(setup, seed=seed) for seed in range(60))
    ]
    assert all(len(cards) == 20 for cards in reports)
    # At a true rate of 5%, more than 6 of 60 has a chance of 3%.
    assert sum(any(card.flagged for card in cards) for cards in reports) <= 6
    assert sum(any(card.p_value < 0.05 for card in cards) for cards in reports) > 20


def test_seats_are_called_uneven_balanced_or_inconclusive(lottery):
    def verdict(luck, games):
        return generator.playtest(players=2, games=games, settings={"luck": luck}).balance()

    assert verdict(3, 300).verdict == "uneven"
    assert verdict(1e6, 5000).verdict == "balanced"
    assert verdict(1e6, 100).verdict == "inconclusive"
    assert "About 4,500 games" in verdict(1e6, 100).words


def test_intervals_cover_the_truth_about_95_times_in_100():
    chance = Random(1)
    shares = [Sample(chance.random() < 0.25 for _ in range(80)).share() for _ in range(1000)]
    means = [Sample(chance.gauss(7, 2) for _ in range(6)).mean() for _ in range(1000)]
    assert 930 <= sum(low <= 0.25 <= high for _, low, high in shares) <= 970
    assert 930 <= sum(low <= 7 <= high for _, low, high in means) <= 970


def test_what_never_happened_is_not_called_impossible():
    assert Sample({0: 200}).rate() == (0, 0, 0.015)


@pytest.mark.parametrize(("freedom", "table"), [(4, 2.776), (5, 2.571), (10, 2.228), (100, 1.984)])
def test_t_agrees_with_the_tables(freedom, table):
    assert t_critical(freedom) == pytest.approx(table, abs=0.001)


def test_holm_stops_at_the_first_failure():
    assert holm([0.04, 0.001, 0.03, 0.012]) == [False, True, False, True]


def differences(*options):
    metrics = cardmill("compare", *options, "--jobs", 1, "--json").json["metrics"]
    return {name: (metric["difference"], *metric["ci"]) for name, metric in metrics.items()}


@pytest.mark.parametrize("game", ["harvest-island", "hot-potato-harvest", "palm-island"])
def test_a_deck_compared_with_itself_differs_by_exactly_zero(game):
    assert set(differences(game, "-f", ROOT, "--against", ROOT, "--games", 5).values()) == {
        (0, 0, 0)
    }


def test_moving_a_card_in_the_file_changes_no_deal(market):
    lines = (market.folder / "cards.yaml").read_text().splitlines()
    market.write("other.yaml", "\n".join([*lines[:-3], *reversed(lines[-3:])]))
    assert set(differences("--against", "other.yaml", "--games", 20).values()) == {(0, 0, 0)}


def test_the_difference_is_changed_minus_base_and_pairing_narrows_it(lottery):
    text = (lottery.folder / "cards.yaml").read_text()
    lottery.write("other.yaml", text.replace("c7, points: 1", "c7, points: 2"))
    _, low, high = differences("--against", "other.yaml", "--games", 400)["mean_score"]
    assert low < 5 / 20 < high
    alone = generator.playtest(games=400).to_json()["score"]["ci"]
    assert high - low < (alone[1] - alone[0]) / 3
    said = cardmill("compare", "--set", "luck=8", "--jobs", 1).out
    assert "Clearly changed: mean score." in said


def test_an_added_card_leaves_the_others_in_order(lottery):
    base, _ = prepare(None, None)
    lottery.edit("cards.yaml", "- {name: c3,", "- {name: new, points: 1}\n          - {name: c3,")
    changed = replace(prepare(None, None)[0], aligned_with=base.game)
    before, after = (
        [c.name for c in s.rules.kit.deal("d", Random(1)).cards] for s in (base, changed)
    )
    after.remove("new")
    assert after == before


def test_cards_that_are_never_dealt_are_weighed_by_taking_one_out():
    played = generator.playtest(ROOT, "palm-island", games=40, cards=True).to_json()
    effects = {card["card"]: card["effect"] for card in played["cards"]}
    assert len(effects) == 8
    assert effects["Logger (colour red)"] > 1


def test_memory_holds_counts_and_not_games(market):
    setup, _ = prepare(None, None)
    few, many = (DealBatch(setup, details=True).play(range(games)) for games in (300, 900))
    assert sum(map(len, many.figures.values())) < 1.3 * sum(map(len, few.figures.values()))
