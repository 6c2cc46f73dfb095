"""Bramble is Hearts by another name, so OpenSpiel 2.0.2's games are an independent check."""

from pathlib import Path

import pytest

from tests.examples.hearts import RULES, difference, read_deals

DEALS = read_deals(Path(__file__).with_name("hearts.jsonl"))


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: str(deal["deal"]))
def test_every_mover_set_of_moves_and_score_agrees(deal):
    assert difference(deal) is None


def test_the_deals_pass_every_way_and_have_a_clean_sweep():
    assert {deal["passed_left"] for deal in DEALS} == {0, 1, 2, 3}
    assert [0, 26, 26, 26] in [sorted(deal["points"]) for deal in DEALS]


@pytest.mark.parametrize(
    ("right", "wrong", "caught_by"),
    [
        ("total barbs in every taken > 0", "any thorn in every taken", "offers"),
        ("safe leads, or else your hand", "safe leads", "turn"),
        ("safe throws, or else your hand", "safe throws", "turn"),
        ("barbs is 0 or", "barbs < 2 or", "offers"),
        ("(1, 3, 2)", "(3, 1, 2)", "turn"),
        ("with the highest rank", "with the lowest rank", "is seat"),
        ("haul is 26", "haul is 27", "the scores"),
    ],
)
def test_one_changed_condition_is_caught(right, wrong, caught_by):
    assert RULES.count(right) == 1
    found = [difference(deal, RULES.replace(right, wrong)) for deal in DEALS]
    assert any(caught_by in words for words in found if words)
