"""A game's translations: its languages/CODE.csv, its translated Markdown, and their checks."""

from generator.loading.translations.translator import FileTranslator, in_language

__all__ = ["FileTranslator", "in_language"]
