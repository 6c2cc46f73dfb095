"""Chooses the templates for a game's language."""

from collections.abc import Callable

from generator.files.project_folder import Folder
from generator.model.translator import Translator
from generator.render.template.filling import Templates
from generator.render.template.rich_text.spans import literal


def templates_for(
    folder: Folder, translator: Translator, printer: Callable[[object], str] = literal
) -> Templates:
    """A game that prints as it was written loads none of the code that traces words."""
    if not translator.translates:
        return Templates(folder, printer)
    from generator.render.template.translating.templates import TranslatingTemplates

    return TranslatingTemplates(folder, translator, printer)
