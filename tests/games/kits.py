"""Kits of the bundled games, for tests that arrange a position."""

from dataclasses import replace
from functools import cache

from generator.engine import Kit, Unplayable
from generator.files.project_folder import bundled_folder
from generator.loading.project import read_project

BUNDLED = bundled_folder() / "cards.yaml"


@cache
def bundled_game(game_id):
    return read_project(BUNDLED).games[game_id]


def kit_of(game_id, players, **settings):
    game = bundled_game(game_id)
    return Kit(replace(game, settings={**game.settings, **settings}), players)


def edited_kit(folder, game_id, players, *edits):
    """The kit after each (old, new) replacement in the text of cards.yaml."""
    text = BUNDLED.read_text(encoding="utf-8")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    (folder / "cards.yaml").write_text(text, encoding="utf-8")
    return Kit(read_project(folder).games[game_id], players)


def flaws_of(rules_class, kit):
    flaws = []
    try:
        for flaw in rules_class.check(kit):
            flaws.append(flaw)
    except Unplayable as unplayable:
        flaws.append(unplayable.flaw)
    return flaws
