"""Zones of cards, and what each seat knows of them. It knows nothing of the language."""
