"""What each phrase is worth, in one arranged position."""

import pytest

from tests.sentences.games import Play, error

# Player 1 holds Hen, Owl and Fox, and has two Farms. Player 2 holds Bear. Player 3 holds nothing.
POSITION = """
Move the top of Hen in stock + the top of Owl in stock + Fox in stock to your hand.
Move the top 2 of Farm in stock to your table. Move Bear in stock to the next player's hand.
Set coins to 4. Set the next player's coins to 7. Set player 3's passed to true. Set wind to red.
"""
TERMS = """
terms:
  wealth: the total cost in hand
  price: its cost - 1
  dear: cost > 2
  rivals: other players where not passed
"""


def worth(phrase):
    return Play(f"{POSITION}Set pot to {phrase}.", TERMS, players=3).counter("pot")


@pytest.mark.parametrize(
    ("phrase", "value"),
    [
        ("2 + 3 * 4 - 1", 13),
        ("(2 + 3) * 4", 20),
        ("7 / 2", 3),
        ("-7 / 2", -4),
        ("7 mod 4", 3),
        ("two times three", 6),
        ("goal", 3),
        ("the number of red or blue birds in your hand", 2),
        ("the total cost in your hand and your table", 14),
        (
            "the number of hand where cost < highest cost of cards of its colour in hand",
            1,
        ),
        ("the number of cards in hand where any cards in stock where kind is its kind", 2),
        ("1 for each Farm you own", 2),
        ("half your coins + twice goal", 8),
        ("the number of cards in your hand except Fox in your hand", 2),
        ("the number of cards in your hand", 3),
        ("the number of cards in your hand - 1", 2),
        ("the number of birds in your hand", 2),
        ("the number of red birds in hand", 1),
        ("the number of non-bird cards in your hand", 1),
        ("the number of flying cards in your hand", 1),
        ("the number of cards in hand + table", 5),
        ("the number of cards in every hand", 4),
        ("the number of cards in pack", 12),
        ("the number of farms", 2),
        ("the number of colours in your hand", 2),
        ("the number of wind in your hand", 2),
        ("the number of players", 3),
        ("the number of rivals", 1),
        ("the total cost in your hand", 6),
        ("the total cost in your hand where colour is red", 4),
        ("the total cost in your hand + your table where colour is green", 8),
        ("the total cost in every hand", 11),
        ("the total price in your hand", 3),
        ("the total coins of all players", 11),
        ("the number of cards in your hand where dear", 1),
        ("the number of cards in your hand where its price > 0", 2),
        ("the highest cost in your hand", 3),
        ("the second highest cost in your hand", 2),
        ("the lowest coins among other players", 0),
        ("the cost of the top of stock", 1),
        ("the top of your table's cost", 4),
        ("the cost of the top of the market", 0),
        ("the cost of your hand with the highest cost", 3),
        ("the total cost in the top 4 of stock", 5),
        ("the total cost in (the market, or else your table)", 8),
        ("wealth", 6),
        ("the next player's wealth", 5),
        ("the coins of the player with the most coins", 7),
        ("the wealth of the owner of Bear in every hand", 5),
        ("the player 2 seats left's coins", 0),
        ("the player 2 seats right's coins", 7),
        ("the previous player's coins + leader's coins", 4),
        ("5 per 2 cards in your hand", 5),
        ("2 per farm", 4),
        ("1 for each coin", 4),
        ("1 per 3 coins", 1),
        ("item 2 of (1, 3, 6)", 3),
        ("item 9 of (1, 3, 6)", 6),
        ("item 0 of (1, 3, 6)", 0),
        ("item 1 of prizes", 5),
        ("2 if coins > 3, otherwise 1", 2),
        ("2 if coins > 4, otherwise 1", 1),
        ("coins - 9, at least 1", 1),
        ("coins, at most 3", 3),
    ],
)
def test_a_number(phrase, value):
    assert worth(phrase) == value


TRUE = [
    "coins is 4", "coins = 4", "coins is not 5", "coins != 5", "coins >= 4", "coins is at least 4",
    "coins is 4 or more", "coins is less than 5", "coins is between 4 and 6", "coins is 3 or 4",
    "coins is among (2, 4)", "wind is red", "wind is not none", "wind is among the colours in hand",
    "your hand has Fox", "your hand has a bird", "your hand has no land",
    "your hand has 3 or more cards",
    "your hand does not have Bear", "the market is empty", "your hand is not empty",
    "any cards in your hand", "no cards in the market", "no Bear in your hand", "any coins",
    "there are no cards in the market", "there is a Fox in your hand", "you have no points",
    "you have at least 4 coins", "you have exactly 3 cards", "you have a Fox in your hand",
    "you have fewer coins than the next player", "the next player has the most coins",
    "any player has coins >= 7", "any player has at least 7 coins", "any players where coins > 6",
    "any player has no cards in hand", "any player's hand is empty", "any hand is empty",
    "every player has points = 0", "no player has coins > 7", "any other player has passed",
    "player 3 has passed", "player 3's passed", "not passed", "the leader is you",
    "the owner of Fox in every hand is you", "you are not out", "3 players are left",
    "the top of your table is a farm", "the top of your table is green or red",
    "the top of your table is not a bird", "the top of your table is in your table",
    "the number of players where not passed is 2", "passed is false", "passed is not true",
    "every player except player 3 has cards in hand", "every player has passed or has coins > 0",
    "you have at least 2 cards of wind in your hand",
    "the top of your table is green and is a farm",
    "only one player has passed", "exactly 2 players have cards in hand",
    "any Farm in hand or table",
    "your hand has Bear or Fox", "the player with the Bear in hand is the next player",
    "coins is even", "goal is odd", "coins is not odd", "your hand has a card where cost is 3",
    "your hand has the top of your hand",
    "coins > 9 or coins < 5 and points is 0", "not (coins > 9 or points > 0)", "true",
    # What is not about the cards is no part of the "where".
    "no cards in your hand where cost > 2 or the market is empty",
    "any cards in the market where cost > 2 or coins is 4",
]  # fmt: skip
FALSE = [
    "your hand has the top of stock", "your hand has a card where cost is 4", "coins is odd",
    "only one player has cards in hand", "any Bear in hand or table",
    "coins is 5", "coins > 4", "wind is blue", "your hand has Bear", "your hand is empty",
    "no cards in your hand", "you have no coins", "you have the most coins", "passed",
    "every player has coins > 0", "any player has coins > 7", "only one player is left",
    "the top of the market is a farm", "(coins > 9 or coins < 5) and points is 1",
    "no cards in your hand where cost > 5 or colour is blue", "you are out", "false",
]  # fmt: skip


@pytest.mark.parametrize("test", TRUE + FALSE)
def test_a_yes_or_no(test):
    game = Play(f"{POSITION}If {test}, set pot to 1.", TERMS, players=3)
    assert game.counter("pot") == (test in TRUE)


def test_capitals_articles_and_plurals_make_no_difference():
    game = Play("MOVE THE TOP 2 OF THE HENS IN STOCKS TO HANDS. gain 1 Coins. Gain 2 coin.")
    assert (game.cards("hand", 1), game.counter("coins")) == (["Hen", "Hen"], [3, 0])


def test_a_column_may_mix_numbers_and_words_and_be_called_number():
    cards = "- {number: 5, effect: ''}\n- {number: Skip}\n- {number: 5}\n- {number: A}"
    play = """
        Move the top of stock to the discard.
        Set pot to the number of cards in stock where number is the number of top of discard.
        Set coins to the number of cards in stock where number is Skip or A.
    """
    game = Play(play, cards=cards)
    assert (game.counter("pot"), game.counter("coins")) == (1, [2, 0])


def test_in_a_where_it_is_the_earlier_card_only_beside_a_bare_field():
    play = """
        Move the top of Fox in stock to your table.
        Set pot to the number of cards in stock where cost > its cost.
        Set coins to the number of cards in stock where its cost > 4.
    """
    game = Play(play)
    assert (game.counter("pot"), game.counter("coins")) == (5, [1, 0])


@pytest.mark.parametrize(
    ("test", "costs"),
    [
        ("cost > 2 and 1 < 2", 3),
        ("cost > 2 or coins > 3", 6),
        ("cost > 2 or coins > 4", 3),
        ("coins > 3 or cost > 2", 6),
        ("coins > 3", 6),
        ("coins > 4", 0),
        ("cost > 2 or coins > 3 and colour is blue", 5),
        ("colour is not red or cost = coins - 1", 5),
    ],
)
def test_a_where_may_mix_what_is_printed_with_what_changes(test, costs):
    assert worth(f"the total cost in your hand where {test}") == costs


def test_a_formula_is_asked_of_its_card_and_a_blank_one_is_0():
    cards = "- {name: Hen, cost: 2, worth: its cost * the number of cards in table}\n- {name: Owl}"
    table = "zones: {table: 'each player, open', stock: 'open, starts with pack'}\n"
    table += "columns: {worth: formula}\nscore: total worth in table"
    assert Play("Move stock to table.", table=table, cards=cards).state.scores() == [4, 0]


def test_a_deck_that_shares_a_name_never_stands_in_for_it():
    decks = "foxes: {cards: [{name: Fox, count: 3}]}\n      coins: {cards: [{name: One, count: 9}]}"
    play = """
        If your hand has a Fox, gain 1 point. Gain 2 coins.
        Set pot to coins + the number of cards in foxes * 10.
    """
    game = Play(play, other_decks=decks)
    assert (game.counter("points"), game.counter("pot")) == ([0, 0], 32)
    assert "both a deck and a word" in error("Move the Fox to your hand.", other_decks=decks)
