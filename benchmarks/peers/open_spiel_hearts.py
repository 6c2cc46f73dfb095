"""Random games of Hearts in OpenSpiel 2.0, with its default rules.

open_spiel_hearts.py time N      prints the CPU seconds that N decisions take
open_spiel_hearts.py record N    prints N deals, for tests/examples/hearts.py
"""

import json
import random
import sys
import time

import pyspiel

HEARTS = pyspiel.load_game("hearts")


def timed(decisions: int) -> float:
    chance, started = random.Random(1), time.process_time()
    state = HEARTS.new_initial_state()
    while decisions:
        if state.is_terminal():
            state = HEARTS.new_initial_state()
        decisions -= not state.is_chance_node()
        state.apply_action(chance.choice(state.legal_actions()))  # its chances are all even
    return time.process_time() - started


def recorded(number: int) -> dict[str, object]:
    chance, state = random.Random(number), HEARTS.new_initial_state()
    seats_left = number % 4
    state.apply_action(seats_left)
    pack = _shuffled(chance, lopsided=number % 25 == 24)
    for card in pack:
        state.apply_action(card)
    turns = []
    while not state.is_terminal():
        mover, legal = state.current_player(), state.legal_actions()
        action = chance.choice(legal)
        turns.append(f"{mover} {_name(action)} {' '.join(map(_name, legal))}")
        state.apply_action(action)
    return {
        "deal": number,
        "passed_left": seats_left,
        "hands": [" ".join(map(_name, pack[seat::4])) for seat in range(4)],
        "turns": turns,
        "points": [26 - int(reward) for reward in state.returns()],
    }


def _shuffled(chance: random.Random, lopsided: bool) -> list[int]:
    """A lopsided deal gives one seat nothing but penalty cards, as fair ones almost never do."""
    pack = chance.sample(range(52), 52)
    if lopsided:
        pack.sort(key=lambda card: not (_name(card).endswith("H") or _name(card) == "QS"))
        hand, pack = pack[:13], chance.sample(pack[13:], 39)
        for place, card in zip(range(chance.randrange(4), 52, 4), hand, strict=True):
            pack.insert(place, card)
    return pack


def _name(card: int) -> str:
    return "23456789TJQKA"[card // 4] + "CDHS"[card % 4]


if sys.argv[1] == "time":
    print(timed(int(sys.argv[2])))
else:
    for deal in range(int(sys.argv[2])):
        print(json.dumps(recorded(deal), separators=(",", ":")))
