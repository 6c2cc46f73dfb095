"""Finds the fonts, chooses one for each character, and shapes its glyphs."""
