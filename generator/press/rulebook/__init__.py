"""A game's rules.pdf, from Markdown that is also a Jinja template."""

from generator.press.rulebook.book import Rulebook, set_rulebook

__all__ = ["Rulebook", "set_rulebook"]
