"""Draws marks and captions, and puts them with the faces into one PDF."""
