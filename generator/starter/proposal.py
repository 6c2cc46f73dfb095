"""Reads a list, and proposes a deck: its look, its count and each column's place.

Nothing here asks or writes. A caller shows a `Proposal`, puts its `questions`, and gets a new one
for each answer. `new_decks` then turns proposals into files.
"""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from generator.files.project_folder import Folder, shown
from generator.links.sheet_link import is_link, parse_link
from generator.loading.schema.node_reader import Reader
from generator.loading.sections.cards import Traits, read_cards
from generator.loading.sections.languages import source_name
from generator.loading.source.nodes import value_of
from generator.loading.spreadsheet.list_keys import NONE, ListKeys
from generator.model.game import PICTURE_SUFFIXES
from generator.model.sizes import Size, parse_size
from generator.model.values import as_text
from generator.problems import (
    Location,
    Problems,
    ProjectError,
    Refusal,
    UsageError,
    quoted,
    suggest,
)
from generator.render import Icons
from generator.starter.answers import COUNT, NOWHERE, Answers, ColumnUse, chosen_fields
from generator.starter.columns import ListColumn, is_picture_name
from generator.starter.fields import USUAL_PLAYERS, fields_of, given_under, players_of
from generator.starter.languages import ListLanguages, languages_of
from generator.starter.list_file import ListFile, read_list, sheets_in
from generator.starter.looks.catalogue import Look, find_look, looks, pick_look
from generator.starter.pictures import FoundPicture, card_size_of, find_pictures
from generator.starter.placing import ColumnPlaces, place_columns
from generator.starter.questions import Question, count_question, placing_questions

_FRONTS, _BACKS = r"(card_|front_)?(image|picture|file|filename|face)", r"back_(image|picture|file)"
_NO_CARDS = (
    "there are no cards here. A spreadsheet needs a row of headings, then a row for each card. "
    'A YAML list needs lines like "- name: Mango", and JSON is like [{"name": "Mango"}].'
)


class ListSource(NamedTuple):
    """A list's file, the project's folder, and the `link` that the list came from, if any.

    `other_sheets` are those of a workbook that have rows, but do not seem to hold cards.
    """

    path: Path
    project: Path
    link: str = ""
    other_sheets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Proposal:
    """A deck as it would be made from one list, or one sheet, with the answers so far.

    `headings` has every column by its field, and `count` is the field that gives the copies. A
    list of finished pictures has no `look`: `sides` has the fields that are its fronts and backs.
    """

    source: ListSource
    answers: Answers
    written: ListFile
    problems: Problems
    headings: Mapping[str, str]
    columns: Sequence[ListColumn]
    count: str | None
    copies: int
    pictures: Mapping[str, FoundPicture]
    placing: ColumnPlaces
    look: Look | None
    sides: Mapping[str, str]
    questions: Sequence[Question]
    languages: ListLanguages

    @property
    def sheet(self) -> str | None:
        return self.answers.keys.sheet

    def place_of(self, column: ListColumn) -> str:
        if column.name == self.count:
            return COUNT
        return self.sides.get(column.name) or self.placing.places[column.name]

    def answered(self, use: ColumnUse) -> "Proposal":
        return propose(self.source, self.answers.with_use(use, self.headings))

    def all_problems(self) -> Problems:
        """The list's problems, and an error for each question that must be answered."""
        problems = Problems(self.problems)
        sheet = f"sheet {quoted(self.sheet)}" if self.sheet else ""
        for question in self.questions:
            if question.is_required:
                problems.error(Location(shown(self.source.path), cell=sheet), question.hint)
        return problems


@contextmanager
def fetched(text: str, project: Path, keys: ListKeys) -> Iterator[ListSource]:
    """The list that a path or a link names. A download lasts until the block ends."""
    if not is_link(text):
        yield ListSource(Path(text), project)
        return
    from generator.links.download import download

    try:
        link = parse_link(text.strip())
        suffix = ".xlsx" if keys.sheet else link.suffix
        content = download(link, suffix)
    except Refusal as refusal:
        raise ProjectError.at(Location("--from"), str(refusal)) from refusal
    with tempfile.TemporaryDirectory() as folder:
        # A level down, since pictures are also looked for in the folder above a list.
        path = Path(folder, "download", f"cards{suffix}")
        path.parent.mkdir()
        path.write_bytes(content)
        yield ListSource(path, project, text.strip())


def propose_decks(source: ListSource, answers: Answers) -> list[Proposal]:
    """One for each sheet of cards. A `--use` holds for every sheet that has its heading."""
    keys = answers.keys
    if keys.count_from and not keys.counts_nothing:
        uses = (ColumnUse(COUNT, keys.count_from), *answers.uses)
        answers = replace(answers, keys=replace(keys, count_from=None), uses=uses)
    reader = Reader(Location(shown(source.path)), Problems())
    try:
        sheets = {} if keys.sheet else sheets_in(source.path, keys, reader)
    except Refusal as refusal:
        raise ProjectError.at(reader.location, str(refusal)) from refusal
    source = source._replace(other_sheets=tuple(name for name in sheets if not sheets[name]))
    proposals = _one_for_each(source, answers, [name for name in sheets if sheets[name]])
    for use in answers.uses:
        if all(use.fields_among(one.headings) is None for one in proposals):
            known = dict.fromkeys(name for one in proposals for name in one.headings.values())
            raise UsageError(
                f"The list has no column {quoted(use.heading)}. {suggest(use.heading, known)}"
            )
    return proposals


def _one_for_each(source: ListSource, answers: Answers, sheets: Sequence[str]) -> list[Proposal]:
    """Among several sheets, a count of "none" is for those that have no column of counts."""
    if len(sheets) < 2:
        return [propose(source, answers.for_sheet(sheets[0]) if sheets else answers)]
    uses = tuple(use for use in answers.uses if (use.place, use.heading.lower()) != (COUNT, NONE))
    counting = replace(answers, keys=replace(answers.keys, count_from=None), uses=uses)
    proposals = [propose(source, counting.for_sheet(sheet)) for sheet in sheets]
    return [
        one if one.count or counting == answers else propose(source, answers.for_sheet(sheet))
        for sheet, one in zip(sheets, proposals, strict=True)
    ]


def propose(source: ListSource, answers: Answers) -> Proposal:
    """Raises ProjectError if the list gives no cards. Other errors are in the `problems`."""
    keys = replace(answers.keys, asks_for_count=not answers.keys.count_from)
    written, problems = _read(source.path, keys)
    columns, headings, languages = _columns(written, answers)
    chosen = chosen_fields(answers.uses, headings)
    count = COUNT if COUNT in headings else None
    if COUNT in chosen or any(count in names for names in chosen.values()):
        stated = next(iter(chosen.get(COUNT, ())), None)
        keys = replace(keys, count_from=headings[stated] if stated else NONE)
        written, problems = _read(source.path, keys)
        columns, headings, languages = _columns(written, answers)
        chosen = chosen_fields(answers.uses, headings)
        count = COUNT if stated else None
    chosen.pop(COUNT, None)
    printed = [column for column in columns if column.name != count]
    pictures = find_pictures(picture_names(written, printed), source.project, source.path)
    placing, look = _placed(printed, chosen, pictures, source, answers)
    if problems.error_count and (unprinted := tuple(placing.fields_in(NOWHERE))):
        _, problems = _read(source.path, replace(keys, unprinted=unprinted))

    sides = {} if answers.look or chosen else _finished_sides(placing, pictures)
    is_finished = bool(sides) or _all_have_pictures(written)
    questions = [] if is_finished else placing_questions(placing)
    if not count and not keys.count_from and (question := count_question(placing)):
        questions.insert(0, question)
    return Proposal(
        source=source,
        answers=answers,
        written=written,
        problems=problems,
        headings=headings,
        columns=columns,
        count=count,
        copies=_copies(written, Reader(Location(shown(source.path)), problems)),
        pictures=pictures,
        placing=placing,
        look=None if is_finished else look,
        sides=sides,
        questions=questions,
        languages=languages,
    )


def _read(path: Path, keys: ListKeys) -> tuple[ListFile, Problems]:
    reader = Reader(Location(shown(path)), Problems())
    try:
        written = read_list(path, keys, reader)
    except Refusal as refusal:
        reader.problems.error(reader.location, str(refusal))
        raise ProjectError(reader.problems) from refusal
    if not any(fields_of(written.cards.cards).values()) and not _faces(written, "front", "back"):
        if not reader.problems.error_count:
            sheet = f"sheet {quoted(keys.sheet)}" if keys.sheet else ""
            reader.problems.error(replace(reader.location, cell=sheet), _NO_CARDS)
        raise ProjectError(reader.problems)
    return written, reader.problems


def _columns(
    written: ListFile, answers: Answers
) -> tuple[list[ListColumn], dict[str, str], ListLanguages]:
    """Every column that needs a place, in its order, with their headings as typed.

    YAML's fields are their own headings. A translation needs no place, unless it is given one.
    """
    cards, keys = written.cards, written.keys
    renamed = {COUNT: keys.get("count_from", COUNT), "count_": COUNT}
    columns = [
        ListColumn(name, cards.headings.get(name) or renamed.get(name, name), cells)
        for name, cells in fields_of(cards.cards).items()
    ]
    typed = {column.name: column.heading for column in columns}
    found = languages_of(columns, answers.language)
    by_source = {source_name(name, found.codes): text for name, text in reversed(typed.items())}
    headings = {column.name: by_source[column.name] for column in found.columns}
    if any(use.fields_among(typed) and not use.fields_among(headings) for use in answers.uses):
        return columns, typed, ListLanguages((), columns)
    return found.columns, headings, found


def _faces(written: ListFile, *sides: str) -> list[str]:
    """The templates or pictures that the cards name for themselves."""
    nodes = (node for side in sides for node in given_under(side, written.cards.cards))
    return [name for node in nodes if (name := as_text(value_of(node)))]


def picture_names(written: ListFile, columns: Sequence[ListColumn]) -> list[str]:
    """The pictures that the list names, whether or not they can be found."""
    cells = (value for column in columns for value in column.values)
    return list(filter(is_picture_name, {*cells, *_faces(written, "front", "back")}))


def _placed(
    columns: Sequence[ListColumn],
    chosen: Mapping[str, Sequence[str]],
    pictures: Mapping[str, FoundPicture],
    source: ListSource,
    answers: Answers,
) -> tuple[ColumnPlaces, Look]:
    """A look may know headings of its own, such as Rank. They count if it is then picked."""
    is_icon = Icons(Folder(source.project)).named
    size = _parsed_size(answers.size)

    def placed(headings: Mapping[str, str]) -> tuple[ColumnPlaces, Look]:
        placing = place_columns(columns, chosen, pictures, is_icon, headings)
        return placing, pick_look(_what_cards_have(placing), size)

    if answers.look:
        look = find_look(answers.look)
        return placed(look.headings)[0], look
    for look in looks().values():
        if any(column.word in look.headings for column in columns):
            placing, picked = placed(look.headings)
            if picked.name == look.name:
                return placing, look
    return placed({})


def _what_cards_have(placing: ColumnPlaces) -> dict[str, list[str]]:
    """What a look is picked by: the places that are filled, and the kind of title."""
    filled = {column.name: column for column in placing.columns if column.cells}
    use = {place: [n for n in names if n in filled] for place, names in placing.use.items()}
    for title in use.get("title", []):
        if filled[title].names_playing_cards and len(filled) == 1:
            use |= {"rank": [title], "suit": [title]}
        elif not filled[title].could_be_title or filled[title].holds_questions:
            use["prompt"] = [title] * (not use.get("text"))
        elif {place for place in use if use[place]} <= {"title", "type", "small"}:
            # A list of words. Cards that have a "name" are likelier to be waiting for their text.
            use["prompt"] = [title] * (not filled[title].is_called("(card_?)?(name|title)|card"))
    return use


def _parsed_size(text: str | None) -> Size | None:
    try:
        return parse_size(text) if text is not None else None
    except Refusal as refusal:
        raise UsageError(f"--size: {refusal}") from refusal


def _copies(written: ListFile, reader: Reader) -> int:
    """How many cards there are, at the most. A count that is not one is an error now."""
    if reader.problems.error_count:
        return 0
    cards = written.cards.cards
    players = players_of(given_under(COUNT, cards)) or USUAL_PLAYERS
    designs = read_cards(cards, replace(reader, players=players), Traits(), [Traits()])
    return max(sum(design.count.at(seats) for design in designs) for seats in players)


def _all_have_pictures(written: ListFile) -> bool:
    fronts = [name for name in _faces(written, "front") if name.lower().endswith(PICTURE_SUFFIXES)]
    return len(fronts) >= len(written.cards.cards)


def _finished_sides(placing: ColumnPlaces, pictures: Mapping[str, FoundPicture]) -> dict[str, str]:
    """The fields that are whole fronts and backs, if nothing else needs to be printed."""
    sides: dict[str, str] = {}
    for column in placing.columns:
        if not any(value in pictures for value in column.values):
            continue
        if column.is_called(_FRONTS) and "front" not in sides.values():
            sides[column.name] = "front"
        elif column.is_called(_BACKS):
            sides[column.name] = "back"
    others = [one for one in placing.columns if one.cells and one.name not in sides]
    only_named = all(
        placing.places[one.name] == NOWHERE or one.is_called("(card_?)?(name|title)")
        for one in others
    )
    if "front" in sides.values() and only_named:
        return sides if card_size_of(one.path for one in pictures.values()) else {}
    return {}
