"""The learned bot plays for what wins, from what its seat may know."""

from dataclasses import replace
from random import Random

import pytest

from generator.api.playing import prepare
from generator.engine import Turn
from generator.playtesting.batch.training import trained_for_game
from generator.playtesting.learning.learner import Learner, Result
from generator.playtesting.play import self_play
from generator.playtesting.play.match import Match
from generator.playtesting.play.self_play import train
from generator.playtesting.play.setup import TRAININGS
from tests.support.projects import ROOT

POINTS = "score: total points in table"


def taught(**options):
    return trained_for_game(prepare(None, None, contract=False, **options)[0], 0)


def share_of_offers_taken(setup, name):
    taken = []

    def watch(_state, _seat, moves, move):
        if len(moves) > 1 and any(name in str(one) for one in moves):
            taken.append(name in str(move))

    for deal in range(60):
        Match(setup, deal * TRAININGS).play(watch)
    return sum(taken) / len(taken)


@pytest.mark.parametrize(
    ("game", "takes_gems"),
    [
        ({}, True),
        ({"ending": f"{POINTS}\nwinner: lowest score"}, False),
        ({"players": 1}, True),
        ({"players": 1, "ending": f"{POINTS}\nwinner: lowest score"}, False),
        ({"players": 4, "ending": "teams: 2\nscore: total points in your partner's table"}, True),
        ({"after": "If no Gem in every table, everyone wins."}, False),
        ({"after": "Each player: if your table has Gem, you lose."}, False),
    ],
    ids=["highest", "lowest", "solo", "solo lowest", "teams", "co-operative", "not on score"],
)
def test_it_plays_for_whatever_wins(draft, monkeypatch, game, takes_gems):
    monkeypatch.setattr(self_play, "MOST_LESSONS", 10)
    draft(**game)
    share = share_of_offers_taken(taught(), "Gem")
    assert share > 0.9 if takes_gems else share < 0.1


def test_it_learns_rules_in_python(market, brief):
    setup = taught(bots="learned")
    assert setup.habits[0].weights and Match(setup, 0).play()


@pytest.mark.parametrize("example", ["night-market", "masquerade", "bramble", "weathervane", None])
def test_hidden_cards_never_change_its_odds(market, monkeypatch, example):
    """Night Market and Bramble have players act at once. The last game is in Python."""
    monkeypatch.setattr(self_play, "MOST_LESSONS", 1)
    source = example and ROOT / "examples" / example
    setup = trained_for_game(prepare(source, None, bots="learned", contract=False)[0], 0)
    match, redealt = Match(setup, 0), []

    def seen(turn):
        moves, clues, odds = match.bots[0].policy.weigh(turn)
        return list(map(str, moves)), [[clue.terms for clue in own] for own in clues], odds

    def watch(state, seat, moves, _move):
        if match.decisions < 70:
            guess = Turn(state, seat, moves).imagine(Random(match.decisions))
            assert seen(Turn(guess, seat, guess.moves())) == seen(Turn(state, seat, moves))
            redealt.append(guess.places() != state.places())

    match.play(watch)
    assert sum(redealt) > 10


def test_it_does_not_see_what_a_rival_laid_at_the_same_time(draft, project, brief):
    draft()
    project.edit("rules.yaml", "Each player: choose", "Each player at once: choose")
    setup = taught()
    for deal in range(10):
        match, answers = Match(setup, deal * TRAININGS), set()
        for move in match.state.moves():
            after = match.state.copy()
            after.play(move)
            _, clues, _ = match.bots[1].policy.weigh(Turn(after, 1, after.moves()))
            answers.add(tuple(clue.terms for own in clues for clue in own))
        assert len(answers) == 1


def test_training_follows_the_seed_and_deals_games_of_its_own(draft, brief, monkeypatch):
    draft()
    setup = prepare(None, None)[0]
    assert train(setup, 0) == train(replace(setup), 0)
    assert train(setup, 1) != train(setup, 0) != train(replace(setup, seed=2), 0)
    rules, dealt = type(setup.rules), set()
    start = rules.start
    monkeypatch.setattr(rules, "start", lambda *a: dealt.add(a[1].getstate()) or start(*a))
    train(setup, 0)
    assert len(dealt) > 100
    assert not dealt & {setup.chance(number, "deal").getstate() for number in range(200)}


def test_it_stops_once_it_has_nothing_more_to_learn(draft):
    draft()
    lessons = []
    train(prepare(None, None)[0], 0, lambda _task, done, _most: lessons.append(done))
    assert len(lessons) < self_play.MOST_LESSONS


def test_a_stalled_game_is_a_bad_one_even_where_every_score_is_below_zero():
    learner, results = Learner(), [Result(0, [], lead, 1) for lead in (-9, -5, -7)]
    stalled = Result(0, [], 0, 0, stalled=True)
    learner.learn([*results, stalled])
    assert learner.worth(stalled) < learner.worth(results[2]) < learner.worth(results[1])


@pytest.mark.parametrize(("example", "has_rounds"), [("masquerade", True), ("guildhall", False)])
def test_a_round_is_judged_alone_only_if_nothing_but_scores_outlasts_it(example, has_rounds):
    setup = prepare(ROOT / "examples" / example, None, bots="random", contract=False)[0]
    match, starts = Match(setup, 0), []

    def watch(state, _seat, _moves, _move):
        if setup.clue_reader.starts_a_round(state):
            starts.append(tuple(state.scores()))

    match.play(watch)
    assert len(set(starts)) >= 4 if has_rounds else not starts
