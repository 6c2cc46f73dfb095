"""Rules in sentences: docs/rules-in-sentences.md describes the language."""

from generator.sentences.rules import SentenceRules, rules_in_sentences

__all__ = ["SentenceRules", "rules_in_sentences"]
