"""A game's translations: its languages/CODE.csv, its translated Markdown, and their checks."""

from generator.loading.translations.editions import check_own_words, in_language

__all__ = ["check_own_words", "in_language"]
