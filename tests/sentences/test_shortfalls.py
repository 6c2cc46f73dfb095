"""A game stops where a sentence falls short and the rules do not say what happens then."""

import pytest

from tests.sentences.games import CARDS, Play, offered, stops

ONE_CARD = "Move Fox in stock to your hand. Gain 1 coin.\n"
THREE_CARDS = "Move Fox in stock + Owl in stock to your hand. Gain 3 coins.\n"
OFFER = "Choose to Trade or pass."


def trade(sentences):
    return f"steps:\n  Trade: |\n    {sentences}"


def test_a_cost_in_cards_that_falls_short_offers_each_reading():
    (message,) = stops(ONE_CARD + OFFER, trade("Discard 2 cards. Gain 4 points."))
    assert message.startswith('6: "Discard 2 cards" found too few cards')
    assert offered(message) == [
        "Discard exactly 2 cards",
        "Discard up to 2 cards",
        "Discard 2 cards, or fewer if you must",
    ]
    steps = [trade(f"{edit}. Gain 4 points.") for edit in offered(message)]
    exactly, up_to, fewer = (Play(ONE_CARD + OFFER, step) for step in steps)
    assert exactly.moves == ["Pass"]
    assert up_to.moves == ["Trade Fox", "Trade no more", "Pass"]
    assert fewer.moves == ["Trade Fox", "Pass"]
    assert fewer.do("Trade Fox").counter("points") == [4, 0]


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("Move 2 cards from your hand", "to the discard"),
        ("Put 2 cards from your hand", "on the bottom of the deck"),
        ("Give 2 cards", "to the next player"),
        ("Shuffle 2 cards from your hand", "back into the deck"),
    ],
)
def test_fewer_in_the_middle_of_a_sentence_is_closed_with_a_comma(start, end):
    (message,) = stops(ONE_CARD + OFFER, trade(f"{start} {end}. Gain 4 points."))
    assert offered(message)[-1] == f"{start}, or fewer if you must, {end}"
    game = Play(ONE_CARD + OFFER, trade(f"{offered(message)[-1]}. Gain 4 points.")).do("Trade Fox")
    assert (game.cards("hand", 1), game.counter("points")) == ([], [4, 0])


@pytest.mark.parametrize(
    "sentences",
    [
        "Discard 2 cards. Gain 4 points.",
        "Discard 2. Draw 1 from stock.",
        "Discard two cards and gain 4 points.",
        "Choose 2 cards from your hand. Move them to the market. Gain 4 points.",
        "Give 2 cards to the next player. Take 2 coins from the next player.",
        "Discard 2 random cards. Gain 4 points.",
        "Discard 2 of your hand where cost > 0. Gain 4 points.",
        "Gain 4 points. Discard 2 cards.",
        "Pay 1 coin. Gain 1 coin. Discard a bird. Gain 4 points.",
        "Give 2 coins to the next player. Gain 4 points.",
        "Give the next player 2 coins. Gain 4 points.",
    ],
)
def test_any_cost_stops_only_if_it_falls_short_and_each_edit_mends_it(sentences):
    assert stops(THREE_CARDS + OFFER, trade(sentences)) == []
    (message,) = stops(ONE_CARD + OFFER, trade(sentences))
    assert len(offered(message)) >= 2
    for edit in offered(message):
        short = message.split('"')[1]
        old = next(one for one in sentences.split(".") if short in one).strip()
        assert stops(ONE_CARD + OFFER, trade(sentences.replace(old, edit))) == []


def test_a_cost_in_a_cards_own_cell_is_told_of_that_card():
    cards = CARDS.replace("Gain 2 coins.", "Discard 2 cards. Gain 2 coins.")
    (message,) = stops(ONE_CARD + "Do the effect of the top of your hand.", cards=cards)
    assert message.startswith('Fox: "Discard 2 cards" found too few')


@pytest.mark.parametrize(
    "sentences",
    [
        "Discard 2 cards.",
        "Discard 2 cards. End the game.",
        "Draw 1. Discard 3 cards. Lose 1 coin.",
        "Discard 2 cards. Gain 1 coin for each card in them.",
        "Discard 2 cards. If you do, gain 4 points.",
        "Choose 2 cards from your hand as pair. Discard pair. Gain the total cost in pair coins.",
        "Each other player: discard 2 cards; draw 1.",
        "Take 3 Owls from stock. Gain 1 coin.",
        "Gain 1 coin. You may discard a bird. Gain 1 coin.",
        "Give all your coins to the next player. Gain 4 points.",
        "Take 2 coins from the next player. Gain 4 points.",
        "Draw 1 from stock. Pay 5 coins. Draw 1 from stock.",
        "For each card in stock: only if it is red; gain 1 coin.",
    ],
)
def test_falling_short_is_no_fault_where_nothing_is_got_for_nothing(sentences):
    assert stops(ONE_CARD + OFFER, trade(sentences)) == []


@pytest.mark.parametrize("cards", ["2 cards", "2 random cards", "1 bird"])
def test_exactly_is_all_or_nothing_later_in_a_step(cards):
    step = trade(f"Gain 1 coin. Discard exactly {cards}. Gain 4 points.")
    short, enough = (Play(f"{start}Do Trade.", step) for start in (ONE_CARD, THREE_CARDS))
    assert (short.mover, short.cards("hand", 1), short.counter("points")) == (None, ["Fox"], [0, 0])
    enough.turns()
    assert (len(enough.cards("discard")), enough.counter("points")) == (int(cards[0]), [4, 0])


def test_an_optional_cost_is_offered_only_to_one_who_can_meet_it():
    play = "You may discard 2 cards. If you do, gain 4 points."
    assert Play(ONE_CARD + play).mover is None
    assert Play(THREE_CARDS + play).do("Discard Fox", "Discard Owl").counter("points") == [4, 0]


@pytest.mark.parametrize(
    "failing",
    [
        "Pay 2 coins.",
        "If true, pay 2 coins to the next player; draw 0.",
        "Only if coins > 1.",
        "Choose a bird from your hand.",
        "You may choose a card from your hand.",
        "You may pay 1 coin.",
        "Discard exactly 2 cards.",
        "Choose to pay 2 coins or pay 3 coins.",
    ],
)
def test_no_failure_ends_the_game_unannounced(failing):
    (message,) = stops(f"{ONE_CARD}{failing}\nGain 1 point.")
    assert message.startswith("3: ")
    assert "skip the rest of the game" in message
    mended = f"{ONE_CARD}{failing}\nIf you do:\n  Gain 1 coin.\nGain 1 point."
    assert stops(mended) == []
    game = Play(mended)
    while game.mover:
        game.do(game.moves[-1])
    assert game.counter("points") == [1, 0]


@pytest.mark.parametrize(
    ("turn", "is_fault"),
    [
        ("Pay 2 coins. Gain 1 point.\n  Draw 1.", True),
        ("Choose a bird from your hand.\n  Discard it.\n  Draw 1.", True),
        ("Choose to pay 2 coins or pay 3 coins.\n  Draw 1.", True),
        ("Pay 2 coins. Gain 1 point.", False),
        ("Choose a bird from your hand.\n  Discard it. Draw 1.", False),
        ("Choose a bird from your hand.\n  Do Sell.", False),
        ("Only if coins > 5.\n  Draw 1.", False),
    ],
)
def test_a_failure_skips_no_other_line_of_a_turn_unannounced(turn, is_fault):
    play = f"{ONE_CARD}Take turns until pot > 3:\n  Add 1 to the pot.\n  {turn}"
    found = stops(play, "steps: {Sell: Discard it.}")
    assert ['whether "Draw 1" (line' in message for message in found] == [True] * is_fault


@pytest.mark.parametrize(
    ("sentences", "words", "mended"),
    [
        ("Gain 4 points. Pay 2 coins.", "could not be paid, and", "Pay 2 coins. Gain 4 points."),
        (
            "Each other player pays 2 coins to you.",
            "could not be paid, and",
            "Each other player gives 2 coins to you.",
        ),
        (
            "Choose a card from stock. Pay (cost of top of deck) coins. Take it.",
            "could not be paid after a choice",
            "Choose a card from stock. Pay (cost of top of deck) coins. If you do, take it.",
        ),
        (
            "Choose a card from stock. Only if its cost < 2 or the top of the deck is red.",
            "failed after its step was chosen",
            "Choose a card from stock. If its cost < 2 or the top of the deck is red, take it.",
        ),
        (
            "Remember the cost of the top of the deck as price. Choose a number from 9 to price.",
            "had no option",
            "Remember 1 as price. Choose a number from 9 to price. If you do, gain 1 point.",
        ),
    ],
)
def test_a_waived_payment_or_a_wasted_move_stops(sentences, words, mended):
    play = f"{ONE_CARD}Move Farm in stock + Owl in stock to the deck. Shuffle the deck. {OFFER}"
    (message,) = stops(play, trade(sentences))
    assert words in message
    assert stops(play, trade(mended)) == []


@pytest.mark.parametrize("verb", ["Choose", "Take"])
def test_a_card_that_cannot_be_paid_for_is_not_offered(verb):
    sentences = f"{verb} a card from stock. Pay its cost coins."
    assert stops(f"{ONE_CARD}{OFFER}", trade(sentences)) == []


def test_trial_games_go_on_after_a_fault_to_find_another():
    steps = "steps:\n  Sell: Discard 2 cards. Gain 4 points.\n  Beg: Gain 1 point. Pay 2 coins."
    found = stops(ONE_CARD + "Choose to Sell or Beg.", steps)
    assert sorted(message[:1] for message in found) == ["5", "6"]


@pytest.mark.parametrize(
    "draw",
    [
        "Draw a card",
        "Take the top of the deck",
        "Take a card from the deck",
        "Look at the top 2 of deck",
    ],
)
def test_if_you_do_after_a_draw_is_not_taken_to_ask_about_an_earlier_sentence(draw):
    (message,) = stops(ONE_CARD + OFFER, trade(f"Pay 1 coin. {draw}. If you do, gain 4 points."))
    assert f'whether this asks about "{draw}" or about "Pay 1 coin"' in message
    earlier = f"Pay 1 coin. If you do, gain 4 points. {draw}."
    assert Play(f"{ONE_CARD}Do Trade.", trade(earlier)).counter("points") == [4, 0]


@pytest.mark.parametrize(("deck", "points"), [("", 0), ("Move Bear in stock to the deck. ", 4)])
def test_exactly_asks_whether_there_was_a_card_to_draw(deck, points):
    step = trade("Pay 1 coin. Take exactly 1 card from the deck. If you do, gain 4 points.")
    assert Play(f"{ONE_CARD}{deck}Do Trade.", step).counter("points") == [points, 0]


def test_a_draw_under_if_you_do_leaves_no_doubt():
    step = trade("Gain 0 coins. Pay 2 coins. If you do, draw 1. If you do not, gain 4 points.")
    assert Play(f"{ONE_CARD}Do Trade.", step).counter("points") == [4, 0]


def test_a_step_that_is_done_skips_the_rest_where_its_second_choice_has_no_option():
    choices = (
        "Choose a card from your hand as own. Choose a bird from stock where cost < own's cost."
    )
    start = "Move Hen in stock + Fox in stock to your hand.\n"
    assert stops(f"{start}Do Trade.", trade(f"{choices} Take it.")) == []
    assert Play(f"{start}Do Trade.", trade(f"{choices} Take it.")).moves == [
        "Trade Hen",
        "Trade Fox",
    ]
    assert Play(f"{start}Choose to Trade.", trade(f"{choices} Take it.")).moves == ["Trade Fox"]
