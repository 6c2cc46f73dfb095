"""Replays deals of OpenSpiel's Hearts in Bramble. benchmarks/hearts.py records them.

A deal has the four `hands`, how many seats its cards were `passed_left`, its `turns` and the
`points`. A turn is the seat, the card that it chose, and all that it could have chosen.
"""

import json
import sys
from functools import cache
from pathlib import Path
from random import Random

from generator import load
from generator.engine import Kit
from generator.sentences import rules_in_sentences
from generator.sentences.running.set_up import set_up
from generator.sentences.running.state import SentenceState

BRAMBLE = Path(__file__).resolve().parents[2] / "examples/bramble"
RULES = (BRAMBLE / "rules.yaml").read_text(encoding="utf-8")

_SUITS = {"moss": "C", "fern": "D", "thorn": "H", "nettle": "S"}
_ROUNDS_BEFORE = {1: 0, 3: 1, 2: 2, 0: 3}
"""Bramble passes left, right, across and not at all, in that order."""


def read_deals(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def difference(deal, source=RULES):
    """The first, in words, or None."""
    state = _dealt(_one_round(source, _ROUNDS_BEFORE[deal["passed_left"]]), deal["hands"])
    for number, turn in enumerate(deal["turns"], 1):
        seat, chosen, *legal = turn.split()
        if state.mover() != int(seat):
            return f"turn {number} is seat {state.mover()}'s, not {seat}'s"
        offered = [_name(move.card) for move in state.moves()]
        if sorted(offered) != sorted(legal):
            return f"turn {number} offers {sorted(offered)}, not {sorted(legal)}"
        state.play(state.moves()[offered.index(chosen)])
    if state.mover() is not None:
        return "the game goes on"
    if list(state.scores()) != deal["points"]:
        return f"the scores are {state.scores()}, not {deal['points']}"
    return None


@cache
def _one_round(source, rounds_before):
    source = source.replace("round: 0", f"round: {rounds_before}").replace(">= limit", "> 0")
    return rules_in_sentences(source)(Kit(load(BRAMBLE).game(), 4))


def _dealt(rules, hands):
    """A game whose deck was stacked before its first sentence ran."""
    state = SentenceState(rules.layout, rules.code, Random(0))
    set_up(state)
    from_the_top = " ".join(hands).split()
    deck = state.zones[rules.layout.zone_names.index("the deck")]
    deck.sort(key=lambda card: -from_the_top.index(_name(rules.layout.cards[card])))
    state.run(rules.code.play.entry)
    return state


def _name(card):
    return "23456789TJQKA"[card.rank - 2] + _SUITS[card.suit]


if __name__ == "__main__":
    deals = read_deals(sys.argv[1])
    differences = [(deal["deal"], found) for deal in deals if (found := difference(deal))]
    for number, found in differences[:10]:
        print(f"Deal {number}: {found}")
    print(f"{len(deals) - len(differences):,} of {len(deals):,} deals agree.")
