"""Words the error for a text that has no translation, with the row that it may have had."""

from collections.abc import Container, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import islice

from generator.files.decoding import SAVE_AS_UTF_8
from generator.files.project_folder import shown
from generator.loading.translations.cells import key_of
from generator.loading.translations.table import TranslationRow, TranslationTable
from generator.loading.translations.where import UNUSED, as_note, notes_in
from generator.model import Game
from generator.problems import Location, Problem, shorten

_MOST_COMPARED = 300
_ALIKE = 0.6


def in_full(text: str) -> str:
    """A text in quotes, long enough to show what has changed in it."""
    return f'"{shorten(text, 200)}"'


def written_values(game: Game) -> Iterator[object]:
    """Every single value of a game, whether or not it prints."""
    values: list[object] = [game.title, game.settings, game.keywords, tuple(game.keywords)]
    values += (card.fields for part in game.components for card in part.cards)
    values += (tuple(board.cards[0].texts or ()) for board in game.boards.values() if board.cards)
    values += (piece.spinner.listed for piece in game.pieces.values() if piece.spinner)
    while values:
        value = values.pop()
        if isinstance(value, Mapping | tuple):
            values += value.values() if isinstance(value, Mapping) else value
        else:
            yield value


def former_row(
    table: TranslationTable, game_id: str, source: str, place: str, in_use: Container[str]
) -> TranslationRow | None:
    """The translated row that this text had before it was changed, if one is likely."""
    here: list[TranslationRow] = []
    others: list[TranslationRow] = []
    for key, row in table.by_source.items():
        notes = notes_in(row.where) if row.translation and key not in in_use else {"": ""}
        if not notes or game_id in notes:
            note = notes.get(game_id, "").removeprefix(UNUSED).removesuffix(" and elsewhere")
            # A template has many rows, so its name alone says too little.
            (here if " > " in place and note == as_note(place) else others).append(row)
    matcher = SequenceMatcher(b=source[:300], autojunk=False)

    def likeness(row: TranslationRow) -> float:
        matcher.set_seq1(row.source[:300])
        return matcher.ratio() if matcher.quick_ratio() >= _ALIKE else 0

    best = max(islice(here or others, _MOST_COMPARED), key=likeness, default=None)
    return best if best and (here or likeness(best) >= _ALIKE) else None


def missing_problem(
    table: TranslationTable,
    language: str,
    source: str,
    where: Location,
    former: TranslationRow | None,
) -> Problem:
    row = table.by_source.get(key_of(source))
    text = f"{in_full(source)} has no translation into {language}"
    if row and row.location:
        origin = f" ({where})" if where.file else ""
        where = Location(row.location.file, row.location.line, where.subject, row.location.cell)
        text += f"{origin}. Fill in this row, or write = if the words stay the same."
    else:
        text += f'. Run "cardmill translate {language}", and fill in {shown(table.path)}.'
        where = where if where.file else Location(shown(table.path), None, where.subject)
    if former and former.source.count("?") > source.count("?") and not source.isascii():
        text += (
            f' {former.location} has {in_full(former.source)}, with "?" in place of letters, which '
            f"a save as plain CSV does. Next time, {SAVE_AS_UTF_8}."
        )
    elif former:
        text += (
            f" Its source has changed: {former.location} has {in_full(former.source)} as "
            f"{in_full(former.translation)}."
        )
    return Problem("error", where, text)
