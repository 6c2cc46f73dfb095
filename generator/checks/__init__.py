"""Checks on what a deck is made of."""
