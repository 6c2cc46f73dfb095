"""Walks a filled template, checks it, and leaves SVG that the converter draws rightly."""
