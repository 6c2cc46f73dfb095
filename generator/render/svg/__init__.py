"""Parses SVG, and reads its styles and attributes."""
