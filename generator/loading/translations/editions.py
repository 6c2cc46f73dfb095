"""Gives a game in one of its languages."""

from generator.files.project_folder import Folder
from generator.model import Component, Game, Project
from generator.model.translator import Translator
from generator.model.twins import twins_of
from generator.model.values import BLANK
from generator.problems import Problems, UsageError, quoted

VIRTUAL_TABLES = "tables"


def in_language(project: Project, game: Game, code: str | None, problems: Problems) -> Game:
    """The game as it prints in a language that it lists. None stands for its first.

    What is wrong with a translation is added to `problems` when its words are asked for.
    """
    language = game.language_called(code)
    if code is not None and language is None:
        raise UsageError(f'{quoted(code)} is not among the "languages" of {game.id}. Add it there.')
    if language is None or language == game.languages[0]:
        return game
    from generator.loading.translations.translator import FileTranslator

    for component in game.components:
        _check_twins(component, language, problems)
        _check_fronts(component, language, problems)
    return game.worded_by(FileTranslator(Folder(project.folder), game, language, problems))


def check_own_words(project: Project, game: Game, problems: Problems) -> None:
    """Checks each of cardmill's phrases that the game can print, whatever the options are."""
    translator = game.translator
    if type(translator) is Translator:  # no file has a say in them
        return
    if not translator.translates:
        from generator.loading.translations.translator import FileTranslator

        translator = FileTranslator(Folder(project.folder), game, translator.language, problems)
    ask_for_own_words(game, translator)


def ask_for_own_words(game: Game, translator: Translator) -> None:
    """Asks for all that the game's paper can show besides its faces, whatever the options are."""
    from generator.model.phrases import names_on_sheets, phrases_for

    names_on_sheets(game)
    on_no_paper = phrases_for(game, VIRTUAL_TABLES)
    for phrase in phrases_for(game):
        if phrase not in on_no_paper:
            translator.own(phrase)


def _check_twins(component: Component, language: str, problems: Problems) -> None:
    """Reports the twins that no template would ask for, although they are meant to print."""
    for card in component.cards:
        for name, value in card.fields.items():
            twin = twins_of(value).get(language)
            if twin and value == BLANK and name not in component.unprinted and twin.text != "=":
                text = f"{twin.name} is filled in, but its source is blank. Fill in or clear both."
                problems.error(twin.location, text)


def _check_fronts(component: Component, language: str, problems: Problems) -> None:
    """Where one finished picture has words to translate, the others are taken to have some."""
    cards = (card for card in component.cards if card.count.at(None))
    pictures = [(card, card.front) for card in cards if card.front and card.front.is_picture]
    if any(front.in_language(language) != front for _, front in pictures):
        for card, front in pictures:
            if language not in twins_of(front.name):
                problems.error(
                    card.location,
                    f"{quoted(front.name)} has no picture in {language}, as other cards do. Name "
                    f"one in front_{language}, or write = there if it stays the same.",
                )
