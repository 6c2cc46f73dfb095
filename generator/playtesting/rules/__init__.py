"""Finds a game's rules, and asks them what makes its decks unplayable."""
