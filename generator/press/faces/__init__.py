"""Draws every face that a game prints."""
