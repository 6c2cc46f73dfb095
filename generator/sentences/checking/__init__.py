"""Parsed sentences to the typed tree, with every mistake that shows without playing."""
