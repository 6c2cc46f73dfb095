"""What each sentence of the grammar means. Each module files its meanings under their rules."""

from generator.sentences.checking.statements import cards, choices, counters, offers, turns

__all__ = ["cards", "choices", "counters", "offers", "turns"]
