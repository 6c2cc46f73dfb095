"""A move is offered only if it can be finished, and what is offered gives no secret away."""

from itertools import combinations
from random import Random

import pytest

from generator import limits
from generator.engine import Unplayable
from generator.sentences.running.layers.machine import Machine
from tests.sentences.games import Play, error, offered, stops

HAND = "Move Fox in stock + Owl in stock to your hand. Move Bear in stock to the market.\n"
OFFER = "Choose to Trade or pass."
HIDE = "Move Farm in stock to the deck. Move Hen in stock to the deck. Shuffle the deck.\n"


def trade(sentences, start=HAND, seed=1):
    return Play(start + OFFER, f"steps:\n  Trade: |\n    {sentences}", seed=seed)


def test_each_option_on_the_way_can_be_finished():
    game = trade(
        "Choose a card from your hand as one. Choose a card from your hand except one as other. "
        "Choose a card from the market where cost = one's cost + other's cost. Take it."
    )
    assert game.moves == ["Trade Owl", "Trade Fox", "Pass"]
    assert game.do("Trade Owl").moves == ["Choose Fox"]
    assert "Bear" in game.do("Choose Fox", "Choose Bear").cards("hand", 1)


@pytest.mark.parametrize(
    ("sentences", "moves"),
    [
        ("Choose a card. Choose another player. Pay its cost coins to that player.", ["Trade Owl"]),
        ("Choose a card from your hand. Only if its cost > 2. Discard it.", ["Trade Fox"]),
        ("Remember 9 as price. Choose a card from stock where cost > price. Take it.", []),
        ("Discard a bird. Discard a land. Gain 4 points.", []),
        ("Discard a card. Discard a beast. Gain 4 points.", ["Trade Owl"]),
        ("Discard a card. Take exactly 1 card from the market where cost < 3.", []),
        ("Choose another player. Only if that player has any cards in hand. Gain 1 point.", []),
        ("Choose a card from your hand. Either pay 3 coins or pay 4 coins. Discard it.", []),
    ],
)
def test_a_step_is_offered_only_where_it_can_be_finished(sentences, moves):
    assert trade(sentences, f"{HAND}Gain 2 coins.\n").moves == [*moves, "Pass"]


def test_one_may_stop_picking_only_with_enough():
    game = trade(
        "Choose any cards from your hand. Only if the total cost in them = 4. Discard them."
    )
    assert game.moves == ["Trade Owl", "Pass"]
    assert game.do("Trade Owl").moves == ["Trade Owl"]
    assert game.do("Trade Owl").moves == ["Trade no more"]


def test_can_and_a_step_within_a_step_ask_of_the_whole_move():
    steps = "steps:\n  Buy: Choose 2 cards from stock. Pay the total cost in them coins.\n"
    assert Play(HAND + "If you cannot Buy, gain 1 point.", steps).counter("points") == [1, 0]
    assert Play(HAND + "Choose to Shop or pass.", steps + "  Shop: Do Buy.").moves == ["Pass"]


@pytest.mark.parametrize(
    "sentences",
    [
        "Choose a card from your hand. Only if its colour is the colour of the top of the deck.",
        "Choose 2 cards. Roll a die. Pay (that number - the total cost in them) coins.",
        "Choose 2 cards. Draw 1. Pay (the total cost in your hand - 9) coins.",
        "Choose another player. Only if that player has a Hen in hand.",
        "Remember the cost of the top of the deck as secret. Choose a number from 1 to 4. "
        "Only if that number = secret.",
        "Choose a number from 1 to 4. Only if that number = prize's cost.",
    ],
)
def test_what_is_offered_is_the_same_whatever_is_hidden(sentences):
    start = f"{HAND}{HIDE}Deal 1 card to the next player. Remember the top of the deck as prize.\n"
    menus = set()
    for seed in range(12):
        game = trade(f"{sentences} Gain 1 point.", start, seed)
        first = tuple(game.moves)
        menus.add((first, tuple(game.do("Trade").moves) if "Trade" in first else ()))
    ((first, second),) = menus
    assert len(first) > 1
    assert len(second) in (0, 4)


def test_a_dead_end_behind_a_secret_still_stops_the_game():
    step = "steps:\n  Trade: Choose a card. Only if the top of the deck is red. Discard it."
    (message,) = stops(HAND + HIDE + OFFER, step)
    assert "a hidden card" in message


def test_cards_that_were_looked_at_narrow_the_choice():
    game = trade(
        "Choose a number from 1 to 4. Only if that number = the highest cost in the deck. Draw 1.",
        f"{HIDE}Look at the deck.\n",
    )
    assert game.moves == ["Trade 4", "Pass"]


def test_a_redeal_changes_nothing_that_is_offered():
    game = trade(
        "Choose 2 cards from your hand. Only if the total cost in them > 4. Discard them.",
        f"{HAND}{HIDE}Deal 2 cards to each player.\n",
    )
    for _ in range(2):
        guess = game.state.copy()
        guess.redeal_hidden(0, Random(2))
        assert guess.moves() == game.state.moves()
        game.do(game.moves[0])


def test_a_try_leaves_no_trace_and_works_at_once():
    steps = 'steps:\n  Trade: Discard a card. Count "tries". Discard a beast. Gain 4 points.'
    game = Play(f"{HAND}Each player at once: choose to Trade or pass.", steps)
    assert (game.moves, game.state.events["tries"]) == (["Trade Owl", "Pass"], 0)
    assert game.cards("hand", 1) == ["Fox", "Owl", "Owl"]
    assert game.do("Trade Owl", "Discard Fox").moves == ["Pass"]
    assert game.do("Pass").counter("points") == [4, 0]


def test_the_search_has_a_limit(monkeypatch):
    monkeypatch.setattr(limits, "WAYS_TO_FINISH", 50)
    with pytest.raises(Unplayable, match='finish "Trade" ran past its limit of 50 tries'):
        trade("Choose any cards from stock. Only if the total cost in them = 99. Take them.")


# Sets and runs

PACK = "- {name: Card, each: {suit: [clubs, hearts], rank: [1, 2, 3, 4, 5]}, count: 2}"
ZONES = """
zones:
  deck: hidden, starts with pack
  hand: each player, private
  table: open
score: 0
"""


def is_a_run(cards, suits=1):
    ranks = sorted(card["rank"] for card in cards)
    steps = ranks == list(range(ranks[0], ranks[0] + len(ranks)))
    return steps and len({card["suit"] for card in cards}) <= suits


def ends_of(state):
    """What is on the table after each way to play on."""
    if state.mover() is None:
        return {tuple(sorted(card.design for card in state.places()["the table"]))}
    ends = set()
    for move in state.moves():
        after = state.copy()
        after.play(move)
        ends |= ends_of(after)
    return ends


@pytest.mark.parametrize(
    ("many", "sizes", "meld", "holds"),
    [
        ("exactly 3", [3], "a set", lambda cards: len({c["rank"] for c in cards}) == 1),
        ("2", [2], "a set by rank and suit", lambda cards: len({c.design for c in cards}) == 1),
        ("exactly 4", [4], "a set by suit", lambda cards: len({c["suit"] for c in cards}) == 1),
        ("exactly 3", [3], "a run", is_a_run),
        ("at least 3", [3, 4, 5], "a run by rank of one suit", is_a_run),
        ("between 2 and 3", [2, 3], "a run of any suit", lambda cards: is_a_run(cards, 2)),
    ],
)
def test_just_the_melds_of_a_hand_can_be_laid(many, sizes, meld, holds):
    lay = f"Choose {many} cards from your hand that form {meld}. Move them to the table."
    rules = Play("Draw 7. Choose to Lay.", f"steps:\n  Lay: {lay}", ZONES, cards=PACK).rules
    found = 0
    for seed in range(8):
        state = rules.start(Random(seed))
        hand = state.places()["Player 1's hand"]
        melds = [some for size in sizes for some in combinations(hand, size) if holds(some)]
        assert ends_of(state) == ({tuple(sorted(c.design for c in one)) for one in melds} or {()})
        found += len(melds)
    assert found


def test_cards_can_be_tested_for_a_meld():
    play = """
    Move the top of (the deck where rank = 2 and suit is clubs) to the table.
    Move the top of (the deck where rank = 3 and suit is clubs) to the table.
    If the table forms a run, count "run".
    If the table forms a set, count "set".
    """
    assert dict(Play(play, "", ZONES, cards=PACK).state.events) == {"run": 1}


def test_an_unclear_meld_is_refused_with_what_to_write():
    lay = "Choose exactly 3 cards from your hand that form {}. Discard them."
    assert '"a set by kind", "a set by colour"' in error(lay.format("a set"))
    assert [edit.split(" form ")[1] for edit in offered(error(lay.format("a run")))] == [
        "a run of one colour",
        "a run of any colour",
    ]
    assert "not every kind is one" in error(lay.format("a run by kind"))
    assert "several chosen cards" in error("Choose a card from your hand that forms a set by kind.")


def test_a_twin_has_every_part_of_the_state():
    state = Play("Choose a card from stock.").state
    twin = state.sharing_twin()
    names = [*Machine.__slots__, *vars(state)]
    assert [name for name in names if getattr(twin, name) is not getattr(state, name)] == []
