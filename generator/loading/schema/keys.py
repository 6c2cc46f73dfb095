"""Every key that cards.yaml knows. The loader, the JSON Schema and the reference all use these."""

from collections.abc import Mapping
from typing import NamedTuple

FORMAT = 1


class Key(NamedTuple):
    """A key of cards.yaml. `kind` names one of the schema's definitions."""

    kind: str
    meaning: str
    required: bool = False


Keys = Mapping[str, Key]

_PICTURE_BLEED = Key("text", "The bleed that finished pictures include, like `3 mm` or `none`.")
_COMPARE = Key("comparisons", "Fields to compare as exact `text`, or as a `list` with commas.")

FILE: Keys = {
    "format": Key("format", f"The version of this file's layout: {FORMAT}."),
    "games": Key("games", "Each game, under its id.", required=True),
}

GAME: Keys = {
    "title": Key("text", "The name that is printed. The default is the id."),
    "about": Key("about", "Its author, version and other facts, for a cover or a box."),
    "players": Key("players", "How many can play: `2` or `2-4`."),
    "languages": Key("texts", "Its languages, like `[en, de]`. It is written in the first."),
    "rules": Key("text", "A rules file, in sentences or Python, or a bundled engine's name."),
    "rulebook": Key("text", "A Markdown file under `templates/`, which becomes `rules.pdf`."),
    "settings": Key("fields", "Your own values, for the rules, templates and rulebook."),
    "keywords": Key("keywords", "Each keyword of the card text, with its reminder."),
    "decks": Key("decks", "Each deck, under its id."),
    "pieces": Key("pieces", "Each token, standee, die, spinner or box, under its id."),
    "boards": Key("boards", "Each board, mat or score pad, under its id."),
}

ABOUT: Keys = {
    "author": Key("texts", "Who made the game: a name, or a list of names."),
    "version": Key("text", "Such as `1.10` or `2 beta`. It is printed as typed, on every sheet."),
    "minutes": Key("text", "How long a game takes: `30` or `20-30`."),
    "age": Key("text", "The youngest age that it suits: `10`."),
    "credits": Key("texts", "Thanks, sources and licences: a text, or a list of lines."),
    "picture": Key("text", "A picture for the cover, like `art/cover.png`."),
}

DECK: Keys = {
    "size": Key("size", "A named size, or one like `63 x 88 mm`. The default is `poker`."),
    "shape": Key(
        "deck_shape", "`rectangle` (the default), `circle`, `hexagon`, `triangle` or an SVG file."
    ),
    "front": Key("text", "The template of the fronts, under `templates/`, or a picture."),
    "back": Key("text", "The template or picture of the backs, if the cards have any."),
    "picture_bleed": _PICTURE_BLEED,
    "cards": Key(
        "cards", "A list of cards, or a YAML, JSON, CSV, TSV, XLSX or ODS file.", required=True
    ),
    "link": Key("text", "The Google Sheet that `cardmill pull` saves as that file."),
    "sheet": Key(
        "text", "The sheet of a workbook, or list of a JSON file, where several have cards."
    ),
    "count_from": Key("text", "The heading or field that says how many copies, or `none`."),
    "heading_row": Key("row", "The row of a spreadsheet's headings, or `none`."),
    "separator": Key(
        "separator", 'What separates the cells of a CSV file, like `";"`, `tab`, `space` or `none`.'
    ),
    "encoding": Key("text", "The encoding of a text file of cards, like `windows-1250`."),
    "use": Key("use", "The fields that a look prints in each of its places."),
    "labels": Key("words", "What a look prints in place of a field's heading."),
    "colours": Key("words", "The colour that a look gives to each type, suit or category."),
    "emblems": Key("words", "The icon that a look gives to each type or suit."),
    "unprinted": Key("texts", "Fields that no look or general template shows, or warns of."),
    "where": Key("fields", "Takes only the cards with these values. A list means any of them."),
    "other_rows": Key("skip", "`skip`, if the cards that no `where` takes are not to be printed."),
    "defaults": Key(
        "fields", "Fields of your own, for every card that leaves them out or blank. Not `count`."
    ),
    "each": Key("each", "Repeats the whole deck for every value."),
    "piles": Key("text", "The field that splits the deck into piles."),
    "remove_at_random": Key("removals", "How many cards leave the game unseen during set-up."),
    "checks": Key("checks", "What must be true of the deck at every player count."),
    "compare": _COMPARE,
}

CARD: Keys = {
    "count": Key("count", "How many copies. The default is 1, and 0 leaves the card out."),
    "each": Key("each", "Makes one card for every value, or combination of values."),
    "front": Key("text", "This card's own front template or picture."),
    "back": Key("text", "This card's own back template or picture, or `none`."),
}

PIECE: Keys = {
    "size": Key("size", "`20 mm` or `380 x 260 mm`. A box needs none."),
    "shape": Key("shape", "As for a deck, or `standee`, `die`, `spinner`, `box` or `lidded box`."),
    "front": Key("text", "The template of the front, under `templates/`, or a picture."),
    "back": Key("text", "The template or picture of the back, which is printed to fold over."),
    "picture_bleed": _PICTURE_BLEED,
    "count": Key("count", "How many copies. The default is 1."),
    "each": Key("each", "Makes one piece for every value, or combination of values."),
    "compare": _COMPARE,
}

BOX: Keys = {
    "holds": Key("texts", "The decks that go in the box. The default is all of them."),
    "stock": Key("text", "How thick one finished card is. The default is `0.32 mm`."),
}

LIDDED_BOX: Keys = {
    "holds": Key("texts", "The decks, pieces and boards that go in. The default is all of them."),
    "stock": BOX["stock"],
    "piece_stock": Key("text", "How thick one finished piece or board is. The default is `1 mm`."),
}

SPINNER: Keys = {
    "wedges": Key("wedges", "A list, a range, or a setting that is a list: `settings.seasons`."),
    "pointer": Key("text", "The id of a piece of your own, to use in place of the arrow."),
    "spins": Key("flag", "`false` for a dial that is set by hand, and never spun at random."),
}

CHECK: Keys = {
    "where": Key("fields", "Looks only at cards with these values. A list means any of them."),
    "per": Key("text", "Checks the cards of each value of this field apart."),
    "count": Key("count", "Exactly this many cards."),
    "at_least": Key("count", "This many cards or more."),
    "at_most": Key("count", "This many cards or fewer."),
    "field": Key("text", "The field that `between` or `one_of` looks at."),
    "between": Key("range", "The lowest and highest number allowed: `[1, 9]`."),
    "one_of": Key("texts", "The values allowed."),
    "unique": Key("text", "No two printed cards share a value of this field."),
    "why": Key("text", "Your reason, shown when the check fails."),
}

# Column headings that mean `count` in a spreadsheet.
COUNT_HEADINGS = ("count", "qty", "quantity", "copies")
