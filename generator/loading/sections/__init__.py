"""Reads each part of a game: decks, cards, pieces, counts and checks."""
