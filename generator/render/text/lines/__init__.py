"""Breaks text into lines, fits them in a box, and places what is on each."""
