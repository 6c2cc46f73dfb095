"""Every release must read format 1 of rules in sentences, and mean the same by it."""

from pathlib import Path
from random import Random

from generator import load
from generator.engine import Kit
from generator.sentences import rules_in_sentences

FROZEN = Path(__file__).parent / "format_1"
RULES = (FROZEN / "rules.yaml").read_text(encoding="utf-8")
CHOICES = "  Choose a colour. Choose another player. Draw 2. Choose a card."


def test_its_game_plays_the_same():
    state = rules_in_sentences(RULES)(Kit(load(FROZEN).game(), 4)).start(Random(1))

    def play(*moves):
        for words in moves:
            state.play({str(move): move for move in state.moves()}[words])

    play("Build Fox", "Build Owl", "Choose Player 1")
    assert (state.mover(), [str(move) for move in state.moves()]) == (2, ["Rest"])
    play("Rest", "Build Hen", "Rest", "Build Owl", "Choose Player 3", "Build Farm", "Build Hen")
    play("Rest", "Rest", "Build Hen", "Rest")
    assert (state.mover(), list(state.scores())) == (None, [2, 2, 1, 2])


def test_its_sentences_still_read():
    kit = Kit(load(FROZEN).game(), 4)
    before, turns = RULES.split("  Take turns")
    refused = {
        sentence: flaw.message
        for sentence in (FROZEN / "sentences.txt").read_text(encoding="utf-8").splitlines()
        for source in [f"{before}{CHOICES}\n  Take turns{turns}    {sentence}\n"]
        for flaw in rules_in_sentences(source).check(kit)
        if not flaw.warning
    }
    assert refused == {}
