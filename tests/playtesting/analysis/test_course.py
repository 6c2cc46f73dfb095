"""The course of a game, and what became of the cards that a comparison changed."""

from dataclasses import replace
from random import Random

import pytest

import generator
from generator.api.playing import prepare
from generator.playtesting.analysis.comparison import Comparison
from generator.playtesting.batch.totals import PlaytestTotals
from tests.playtesting.play.small_games import OPEN_ROW, write_game
from tests.support.projects import cardmill

# The scores run 1-0, 1-2, 5-2, 5-2, 5-2 and 5-9. Only the first round has a choice.
SEESAW = """
    rounds = 3
    def set_up(self): pass
    def moves(self): return [Do("Go"), Do("Run" if self.turn < 2 else "Go")]
    def make(self, seat, move): self.points[seat] += (1, 2, 4, 0, 0, 7)[self.turn]
    def view(self, seat): return tuple(self.points)
    def redeal_hidden(self, seat, rng): redeal([self.deck], rng)
"""


def course(**options):
    found = generator.playtest(**{"players": 2, "games": 8, "cards": True, **options}).to_json()
    return found["course"]


def test_a_scripted_game_has_the_course_that_was_written(project):
    write_game(project, SEESAW)
    found = course()
    assert found["lead_changes"]["mean"] == 3
    assert found["half_way_leader_wins"]["mean"] == 0
    assert found["real_choices"]["mean"] == pytest.approx(2 / 6, abs=1e-6)
    assert found["minutes"]["mean"] == pytest.approx((2 * 10 + 4 * 3) / 60, abs=1e-6)
    said = cardmill("playtest", "--players", 2, "--games", 8, "--cards", "--jobs", 1).out
    assert "Times that the lead changes" in said
    assert "10 seconds for a choice" in said
    assert course(players=1)["lead_changes"] is None


def test_the_lead_goes_to_the_lowest_score_where_that_wins(project):
    lowest = ("class Game(Rules):", "class Game(Rules):\n    lowest_wins = True")
    write_game(project, SEESAW, *lowest, "0, 0, 7)", "0, 0, 1)")
    found = course()
    assert (found["lead_changes"]["mean"], found["half_way_leader_wins"]["mean"]) == (2, 1)


def test_a_game_that_is_scored_only_at_its_end_has_no_lead(project):
    hidden = "return [p * (self.mover() is None) for p in self.points]"
    write_game(project, SEESAW, "return list(self.points)", hidden)
    found = course()
    assert (found["lead_changes"], found["half_way_leader_wins"]) == (None, None)


def test_the_course_is_the_same_on_any_workers(project):
    write_game(project, OPEN_ROW)
    found = course(games=450)
    assert found["deals"] == 400
    assert found == course(games=450, jobs=2)


def changed_cards(*options):
    return cardmill("compare", *options, "--jobs", 1, "--json").json["cards"]


def test_compare_weighs_the_changed_card_in_both_versions(lottery):
    (card,) = changed_cards("--set", "c7.points=4", "--games", 400)
    assert (card["card"], card["base"]["measure"]) == ("c7", "score")
    assert card["base"]["ci"][0] < 0 < card["base"]["ci"][1]
    assert card["changed"]["ci"][0] < 3 < card["changed"]["ci"][1]
    assert changed_cards("--set", "luck=2", "--games", 2) == []


def test_compare_counts_the_copies_and_uses_of_changed_cards(project):
    write_game(project, OPEN_ROW)
    options = ("--set", "a1.count=0", "--set", "a2.count=21", "--games", 100)
    gone, common = changed_cards(*options)
    assert (gone["base"]["copies"], gone["changed"]["copies"]) == (1, 0)
    assert gone["changed"]["uses"]["mean"] == 0
    assert common["changed"]["uses"]["mean"] == pytest.approx(3 * 21 / 39, abs=0.3)
    assert "seldom dealt" in cardmill("compare", *options, "--jobs", 1).out


def test_trainings_that_disagree_by_habit_are_seldom_clearly_different(lottery):
    setup, _ = prepare(None, None, contract=False)
    chance, clear, fooled = Random(1), 0, 0
    for _ in range(100):
        totals, habits = PlaytestTotals(), [chance.gauss(0, 1) for _ in range(5)]
        for deal in range(50):
            figures = {("score", ""): habits[deal % 5] + chance.gauss(0, 1)}
            totals.note(figures)
            totals.trainings[deal % 5].note(figures)
        clear += Comparison(setup, setup, totals).metrics[0].clear
        fooled += Comparison(setup, setup, replace(totals, trainings={})).metrics[0].clear
    assert clear <= 5 < 20 < fooled
