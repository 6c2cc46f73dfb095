"""Whose turn it is, and who wins."""

import pytest

from tests.sentences.games import TABLE, Play

NO_SCORE = TABLE.replace("score: points", "")


def turns(each_turn, heading="Take turns until pot >= 6:", after="", more=""):
    play = f"{heading}\n  Add 1 to the pot. Choose to pass.\n  {each_turn}\n{after}"
    return Play(play, more, players=4).turns()


@pytest.mark.parametrize(
    ("sentence", "movers"),
    [
        ("Do nothing.", [1, 2, 3, 4, 1, 2]),
        ("If pot is 2, go again.", [1, 2, 2, 3, 4, 1]),
        ("If pot is 2, skip the next player.", [1, 2, 4, 1, 2, 3]),
        ("If pot is 1, player 4 misses a turn.", [1, 2, 3, 1, 2, 3]),
        ("If pot is 1, the next player gains 1 coin and misses a turn.", [1, 3, 4, 1, 2, 3]),
        ("If pot is 1, player 3 takes an extra turn.", [1, 2, 3, 3, 4, 1]),
        ("If pot is 2, reverse the turn order.", [1, 2, 1, 4, 3, 2]),
        ("If pot is 1, player 4 goes next.", [1, 4, 1, 2, 3, 4]),
        ("If pot is 1, give the turn to player 3.", [1, 4, 1, 2, 3, 4]),
        ("If pot is 1, knock out player 3.", [1, 2, 4, 1, 2, 4]),
        ("If pot is 2, finish the round.", [1, 2, 3, 4]),
        ("If pot is 4, finish the round.", [1, 2, 3, 4]),
        ("If pot is 2, end the round.", [1, 2]),
        ("If pot is 3, end the game.", [1, 2, 3]),
        ("If pot < 6, end your turn. Choose to pass.", [1, 2, 3, 4, 1, 2, 2]),
        ("If pot is 1, each other player: choose to pass.", [1, 2, 3, 4, 2, 3, 4, 1, 2]),
    ],
)
def test_the_order_of_turns(sentence, movers):
    assert turns(sentence) == movers


def test_a_round_can_be_finished_by_its_heading_or_after_it():
    assert turns("Do nothing.", after="Finish the round.") == [1, 2, 3, 4] * 2
    assert (
        turns("Do nothing.", "Take turns until pot >= 6, then finish the round:")
        == [1, 2, 3, 4] * 2
    )


def test_turns_inside_a_turn_leave_it_with_its_player():
    auction = "If pot is 1:\n    Take turns until pot >= 4: add 1 to the pot; choose to pass."
    assert turns(auction) == [1, 1, 2, 3, 2, 3]


def test_a_turn_ends_from_inside_a_step_and_its_events_still_run():
    more = """
    steps:
      Stop: End your turn.
    when:
      start of turn: Gain 1 coin.
      end of turn: Gain 1 point. End your turn.
    """
    game = Play("Take turns until pot is 3: add 1 to the pot; do Stop; gain 9 points.", more)
    assert game.counter("coins") == game.counter("points") == [2, 1]


def test_without_take_turns_each_player_has_a_turn_to_end():
    game = Play("Each player:\n  Repeat 3 times: gain 1 coin; end your turn.")
    assert game.counter("coins") == [1, 1]


@pytest.mark.parametrize(
    ("play", "more", "winners"),
    [
        ("Gain 1 point.", "", [0]),
        ("Gain 1 point.", "winner: lowest score", [1, 2, 3]),
        ("Player 3 gains 1 coin.", "winner: highest score, then highest coins", [2]),
        ("Take the top of stock.", "winner: highest score, then fewest cards in hand", [1, 2, 3]),
        ("Gain 1 point. Player 2 wins.", "", [1]),
        ("Gain 1 point. You lose.", "", [1, 2, 3]),
        ("Gain 1 point. Everyone loses.", "", []),
        ("Gain 1 point.", "teams: 2", [0, 2]),
        ("Gain 1 point.", "teams: 1 and 2, 3 and 4", [0, 1]),
        ("Your partner wins.", "teams: [[1, 4], [2, 3]]", [0, 3]),
        ("Take turns: knock out yourself.", "winner: last player standing", [3]),
        ("Take turns: knock out yourself.", "winner: last player standing\nteams: 2", [1, 3]),
    ],
)
def test_who_wins(play, more, winners):
    assert list(Play(play, more, players=4).state.winners()) == winners


def test_a_team_has_the_total_of_its_players():
    play = "Each player: gain 2 coins.\nGain 1 coin."
    play += " Set pot to your team's coins * 10 + the other team's coins."
    assert Play(play, "teams: 2", players=4).counter("pot") == 54


@pytest.mark.parametrize(("pot", "winners"), [(1, [0, 1]), (2, []), (0, [])])
def test_everyone_wins_or_loses_together(pot, winners):
    play = f"Set pot to {pot}. If pot is 1, everyone wins. If pot is 2, everyone loses."
    game = Play(play, table=NO_SCORE)
    assert (list(game.state.winners()), game.rules.teams) == (winners, ((0, 1),))
    assert game.state.scores() == [int(pot == 1)] * 2
