"""Turns of phrase from rulebooks, which are built from the plainer sentences."""

import pytest

from generator.engine.news import listening
from tests.sentences.games import TABLE, Play, error
from tests.sentences.test_phrases import POSITION, worth

PIPS = """
- {name: a, rank: 7, suit: coins, points: 1}
- {name: b, rank: 7, suit: cups, points: 7}
- {name: c, rank: Queen, suit: cups, points: 7}
- {name: d, rank: 8, suit: coins, points: 2}
"""
ZONES = TABLE[: TABLE.index("counters:")] + "counters: {pot: 0}\nscore: pot"


@pytest.mark.parametrize(
    ("phrase", "value"),
    [
        ("7 / 2, rounded up", 4),
        ("8 / 2, rounded up", 4),
        ("-7 / 2, rounded up", -3),
        ("7 / 2, rounded down", 3),
        ("7 * 0.5, rounded down", 3),
        ("7 * 0.5 rounded up", 4),
        ("half the number of cards in your hand, rounded up", 2),
        ("5 per 2 cards in your hand, rounded up", 10),
        ("1, plus 2 for each farm", 5),
        ("9, minus 1 per bird in your hand, at least 8", 8),
        ("the total cost in the best 2 of your hand by cost", 5),
        ("the total cost in the lowest 2 cards in your hand by cost", 3),
        ("the total cost in the best 9 of your hand by cost", 6),
        ("the number of cards in hand with the same colour as the top of Hen in stock", 2),
    ],
)
def test_an_amount(phrase, value):
    assert worth(phrase) == value


@pytest.mark.parametrize(
    ("sentence", "counter", "values"),
    [
        ("Gain 1 coin, plus 1 coin for each farm.", "coins", [7, 7, 0]),
        ("Player 2 loses half their coins, rounded up.", "coins", [4, 3, 0]),
        ("Set coins and points to coins + 1.", "points", [5, 0, 0]),
        ("Set pot, coins, and points to 2 and wind to blue.", "points", [2, 0, 0]),
        ("Set player 2's coins, pot and points to 1.", "points", [0, 1, 0]),
        ("Set the points and coins of player 3 to 1.", "points", [0, 0, 1]),
    ],
)
def test_counters(sentence, counter, values):
    assert Play(POSITION + sentence, players=3).counter(counter) == values


def test_plus_adds_only_to_the_same_counter():
    assert 'Write "and"' in error("Gain 1 coin, plus 2 points.")


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("player 2 has no birds in hand and no farms in table", True),
        ("player 2 has no birds in hand and a Fox in hand", False),
        ("player 2 has a Fox in hand or at least 7 coins", True),
        ("player 2 does not have a Fox in hand or a Bear in hand", False),
        ("player 3 has no coins and any player has passed", True),
        ("your hand has a Fox and an Owl", True),
        ("your hand has a Fox and no cards in stock", False),
        ("the number of players who have no coins and are not you is 1", True),
    ],
)
def test_all_that_follows_has_is_said_of_the_same_player(test, holds):
    test = test.replace("number of players", "number of (players").replace("you is", "you) is")
    assert Play(f"{POSITION}If {test}, set pot to 1.", players=3).counter("pot") == holds


@pytest.mark.parametrize(("card", "name"), [("7 of coins", "a"), ("Queen of cups", "c")])
def test_a_card_by_rank_and_suit(card, name):
    play = f"Move the {card} from stock to your hand. If your hand has the {card}, set pot to 1."
    game = Play(play, table=ZONES, cards=PIPS)
    assert (game.cards("hand", 1), game.counter("pot")) == ([name], 1)


@pytest.mark.parametrize(
    ("card", "message"),
    [("7 of cups", "could be a card's rank or points"), ("9 of cups", "no card is the 9 of cups")],
)
def test_a_rank_that_names_no_one_card(card, message):
    assert message in error(f"If your hand has the {card}, draw 1.", table=ZONES, cards=PIPS)


def test_some_of_the_birds_are_no_one_card():
    game = Play(f"{POSITION}Discard 2 of the birds in your hand.", players=3)
    assert game.do("Discard Hen", "Discard Owl").cards("hand", 1) == ["Fox"]


def test_a_set_of_like_cards_is_taught():
    assert "cards of that cost" in error("Discard 2 cards with the same cost.")


def test_a_card_for_each_player():
    game = Play("Deal 2 cards per player to the market from stock.", players=3)
    assert len(game.cards("market")) == 6


@pytest.mark.parametrize(
    ("keeping", "moves", "kept", "left"),
    [
        ("Choose a card from them. Take it", ["Choose Fox"], ["Fox"], ["Bear", "Owl"]),
        ("Take 2 cards from them", ["Take Fox", "Take Owl"], ["Fox", "Owl"], ["Bear"]),
    ],
)
@pytest.mark.parametrize("rest", ["the rest", "the others", "the other", "the remaining cards"])
def test_the_rest(keeping, moves, kept, left, rest):
    play = f"""
    Move the top of Owl in stock + beasts in stock to the deck. Look at the top 3 of the deck.
    {keeping}. Move {rest} to the bottom of the deck. Choose to pass.
    """
    game = Play(play).do(*moves)
    assert (game.cards("hand", 1), game.cards("deck")) == (kept, left)
    assert game.seen(2, "deck") == [None] * len(left)
    assert len(game.imagined(2, "deck")) > 1


def test_the_rest_needs_a_choice():
    assert "needs a choice of cards before it" in error("Draw 2. Discard the rest.")


@pytest.mark.parametrize(
    ("choice", "moves"),
    [
        ("pile from stock, the market or your hand that is not empty", ["stock", "hand"]),
        ("non-empty pile from the market or stock", ["stock"]),
        ("row from stock or every hand where the number of cards in that row is 3", ["hand"]),
        ("pile from stock or your hand where it has a Fox", ["hand"]),
    ],
)
def test_only_some_piles(choice, moves):
    game = Play(f"{POSITION}Choose a {choice}.", players=3)
    assert [move.split()[-1] for move in game.moves] == moves


@pytest.mark.parametrize(
    ("play", "movers"),
    [
        ("Each player, starting with player 3: choose to pass.", [3, 4, 1, 2]),
        ("Each other player, starting with player 3:\n  Choose to pass.", [3, 4, 2]),
        ("Each player, starting with player 3: do nothing.\nChoose to pass.", [1]),
        ("For each player, starting with player 3: that player may draw 1.", [3, 4, 1, 2]),
        (
            "Take turns, starting with player 4, until pot > 2: add 1 to pot and choose to pass.",
            [4, 1, 2],
        ),
    ],
)
def test_starting_with(play, movers):
    assert Play(play, players=4).turns() == movers


@pytest.mark.parametrize(
    ("stopping", "moves"),
    [
        ("If pot is 3, stop repeating.", []),
        ("For each card in stock: if pot is 3, stop.", []),
        ("Choose to draw 1 or stop.", ["Draw 1", "Draw 1", "Do not draw 1"]),
        ("You may stop.", ["Do not stop", "Do not stop", "Stop"]),
    ],
)
@pytest.mark.parametrize("heading", ["Repeat:", "Repeat 9 times:"])
def test_stop_repeating(heading, stopping, moves):
    game = Play(f"{heading}\n  Add 1 to pot.\n  {stopping}\n  Gain 1 coin.\nGain 1 point.")
    game.do(*moves)
    assert [game.counter(name) for name in ("pot", "coins", "points")] == [3, [2, 0], [1, 0]]


def test_a_step_may_be_called_stop():
    assert Play("Stop.", "steps: {Stop: Gain 1 coin}").counter("coins") == [1, 0]


@pytest.mark.parametrize("play", ["Stop repeating.", "Repeat 2 times: each player: stop."])
def test_stop_outside_a_repeat(play):
    assert 'straight under a "Repeat"' in error(play)


@pytest.mark.parametrize(
    ("whom", "seat"),
    [
        ("the player to the left of the leader", 4),
        ("the player on the right of the leader", 2),
        ("the player to the leader's left", 4),
        ("the player 2 seats to the left of the leader", 5),
        ("the player 2 seats to the leader's right", 1),
        ("the player after the leader", 4),
        ("the next player after the leader", 4),
        ("the player before the leader", 2),
        ("the player to your left", 2),
    ],
)
def test_a_seat_counted_from_another_player(whom, seat):
    play = f"Set leader to player 3. {whom} becomes the leader. The leader gains 1 coin."
    assert Play(play, players=5).counter("coins").index(1) + 1 == seat


def test_after_and_before_follow_the_turn_order_and_left_does_not():
    play = """
    Take turns until pot > 0: reverse the turn order and add 1 to pot.
    The player after player 3 gains 1 coin. The player to the left of player 3 gains 2 coins.
    """
    assert Play(play, players=4).counter("coins") == [0, 1, 0, 2]


@pytest.mark.parametrize("many", ["at least 2", "2 or more", "between 2 and 3"])
def test_a_choice_may_stop_only_when_it_has_enough(many):
    game = Play(f"Choose {many} Hens from stock. Take them.")
    assert [game.moves, game.do("Choose Hen").moves] == [["Choose Hen"]] * 2
    game.do("Choose Hen").do(game.moves[-1])
    assert (game.mover, game.cards("hand", 1)) == (None, ["Hen", "Hen"])


def test_between_also_sets_the_most():
    game = Play("Take between 1 and 2 Hens from stock.").do("Take Hen", "Take Hen")
    assert (game.mover, game.cards("hand", 1)) == (None, ["Hen", "Hen"])


def test_a_step_is_offered_only_with_enough_cards_for_its_choice():
    steps = (
        "steps: {Pair: Take at least 2 Owls from stock., Trio: Take at least 3 Owls from stock.}"
    )
    assert Play("Choose to Pair, Trio or pass.", steps).moves == ["Pair Owl", "Pass"]


def test_too_few_cards_count_as_not_done():
    play = "Take at least 2 Foxes from stock. If you do, gain 1 coin."
    assert Play(play).do("Take Fox").counter("coins") == [0, 0]


@pytest.mark.parametrize("cards", ["the top amount of stock", "the worst amount of stock by cost"])
def test_a_named_number_of_cards(cards):
    assert Play(f"Remember 2 as amount. Take {cards}.").cards("hand", 1) == ["Hen", "Hen"]


def test_the_pile_of_a_named_card():
    play = "Move Fox in stock to the market. Choose a card from the market as pet.\n"
    game = Play(f"{play}Move Bear in stock to pet's pile.").do("Choose Fox")
    assert game.cards("market") == ["Bear", "Fox"]


def test_an_equal_amount_up_to_a_limit():
    assert Play("Gain 2 coins. Gain coins equal to goal, up to 4.").counter("coins") == [4, 0]


def test_cards_with_the_same_counter():
    play = """
    Set the damage of each bird in stock to 1. Move the top of Owl in stock to the market.
    Set pot to the number of cards in stock with the same damage as it.
    """
    assert Play(play).counter("pot") == 5


def test_a_choice_of_what_you_hold_enough_of():
    enough = "where the number of cards of its colour in stock >= 5"
    assert Play(f"Choose a colour from stock {enough}.").moves == ["Choose green", "Choose red"]


def test_cards_with_the_same_sentences_are_told_apart():
    effect = "effect: Choose a number from 1 to 2. Gain that many coins."
    cards = f"- {{name: Field, {effect}}}\n- {{name: Ranch, {effect}}}"
    with listening(trace=True):
        game = Play("Do the effect of the bottom of stock.", cards=cards)
    assert game.state.moves()[0].kind() == "Field and others: choose a number"
    assert game.do("Choose 2").state.trace[-1] == "effect of Ranch: Player 1's coins: 0 -> 2"
