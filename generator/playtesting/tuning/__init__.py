"""Finds the values that bring a game nearest to a goal."""
