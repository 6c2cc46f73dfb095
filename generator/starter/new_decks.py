"""Turns proposed decks into files and lines of cards.yaml, for a new project or an old one."""

import re
import textwrap
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from generator.files.project_folder import Folder, shown
from generator.loading.project import PROJECT_FILE
from generator.model.counts import spans
from generator.model.sizes import is_one_length
from generator.problems import listed, quoted
from generator.starter.answers import COUNT, NOWHERE
from generator.starter.fields import USUAL_PLAYERS, given_under, players_of
from generator.starter.keywords import keywords_in
from generator.starter.list_file import ListFile, as_finished_cards
from generator.starter.looks.catalogue import Look
from generator.starter.new_files import NewProject, id_from, in_yaml, marked_for_excel
from generator.starter.pictures import bring_pictures, card_size_of
from generator.starter.proposal import Proposal

_SIZES = 'or bridge, tarot, mini-us, mini-euro, or "63 x 88 mm"'
_KEY_MEANINGS = {
    "sheet": "the sheet that has the cards",
    "count_from": "the column that says how many copies, or none",
    "heading_row": "the row of the headings, or none if every row is a card",
    "separator": "what parts the cells",
    "encoding": "remove this line if you save the list as UTF-8",
}


class NewDecks(NamedTuple):
    """The YAML of each deck by its id, and the players, keywords and languages that they need."""

    entries: dict[str, str]
    players: tuple[int, ...]
    keywords: list[str]
    languages: tuple[str, ...]


def add_game_of(
    project: NewProject, proposals: Sequence[Proposal], reminders: Mapping[str, str] | None = None
) -> None:
    """Adds a cards.yaml with these decks, and their files. `reminders` are of their keywords."""
    decks = add_deck_files(project, proposals)
    keywords = dict.fromkeys(decks.keywords, "") | dict(reminders or {})
    lines = [
        f"title: {in_yaml(project.title)}",
        f"{'' if decks.players else '# '}players: {spans(decks.players or USUAL_PLAYERS)}",
    ]
    if decks.languages:
        line = f"languages: [{', '.join(decks.languages)}]"
        lines.append(_commented(line, "the first is the one that it is written in"))
    if keywords:
        lines.append("keywords:                # each reminder goes in its quotes. N is the number")
        lines += [f'  {in_yaml(name)}: "{reminder}"' for name, reminder in keywords.items()]
    if unexplained := [name for name, reminder in keywords.items() if not reminder]:
        project.notes.append(f"Write a reminder for {listed(unexplained)} in {PROJECT_FILE}.")
    lines += ["decks:", *(textwrap.indent(entry, "  ") for entry in decks.entries.values())]
    game = textwrap.indent("\n".join(lines), "    ")
    project.add_game(f"  {in_yaml(project.game_id)}:\n{game}\n")


def add_deck_files(
    project: NewProject, proposals: Sequence[Proposal], taken: Collection[str] | None = None
) -> NewDecks:
    """Adds the lists, pictures and templates. `taken` has the ids in a game that exists already.

    Raises ProjectError if a list has errors, or a question that must be answered.
    """
    for proposal in proposals:
        project.problems.extend(proposal.all_problems())
    project.problems.raise_errors()
    entries: dict[str, str] = {}
    is_alone = taken is None and len(proposals) == 1
    for proposal in proposals:
        name = id_from(proposal.sheet or proposal.source.path.stem) or "deck"
        deck_id = "main" if is_alone else _free_id(name, [*(taken or ()), *entries])
        lines = _deck_lines(project, proposal, "" if is_alone else deck_id)
        entries[deck_id] = "\n  ".join([f"{in_yaml(deck_id)}:", *lines])
    used = {proposal.sheet for proposal in proposals}
    if unused := [name for name in proposals[0].source.other_sheets if name not in used]:
        project.notes.append(
            f"Not used: {listed(map(quoted, unused))}. To print such a sheet, give its name with "
            '--sheet to "cardmill add".'
        )
    languages = _languages(project, proposals)
    project.notes[:] = dict.fromkeys(project.notes)
    counts = [node for one in proposals for node in given_under(COUNT, one.written.cards.cards)]
    icons = Folder(project.folder).names_in("templates/icons", ".svg")
    keywords = [word for one in proposals if one.look for word in keywords_in(one.placing, icons)]
    return NewDecks(entries, players_of(counts), list(dict.fromkeys(keywords)), languages)


def _languages(project: NewProject, proposals: Sequence[Proposal]) -> tuple[str, ...]:
    found = sorted((one.languages for one in proposals), key=lambda one: not one.state)
    codes = [code for one in found for code in one.codes[not one.state :]]
    if not codes:
        return ()
    if not found[0].state:
        codes.insert(0, next(one.codes[0] for one in found if one.codes))
    first, *others = dict.fromkeys(codes)
    project.notes.append(
        f'The columns in {listed(others)} are translations. Run "cardmill translate {others[0]}" '
        f'for the other words, then "cardmill build --language {others[0]}".'
    )
    if not (found[0].state or proposals[0].answers.language):
        project.notes.append(
            f'In {PROJECT_FILE}, the first of "languages" must be that of the other columns. It is '
            f'"{first}" for now.'
        )
    return first, *others


def _free_id(name: str, taken: Collection[str]) -> str:
    ids = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(one for one in ids if one not in map(str.casefold, taken))


def _deck_lines(project: NewProject, proposal: Proposal, deck_id: str) -> list[str]:
    """`deck_id` is blank for a project's first and only deck."""
    written, pictures = proposal.written, proposal.pictures.values()
    if proposal.look:
        lines = _look_lines(project, proposal, proposal.look, deck_id)
    else:
        size = proposal.answers.size or card_size_of(one.path for one in pictures) or "poker"
        lines = [_commented(f"size: {_size_in_yaml(size)}", _SIZES)]
        project.notes.append(f"These are finished pictures, so each fills a {size} card.")
    if sides := dict(proposal.sides):
        mended = f"made a YAML list, with each card's {listed(sides.values())}"
        written = ListFile(
            written.cards, as_finished_cards(written.cards, sides), ".yaml", {}, mended
        )
    lines += _list_lines(project, proposal, written)
    bring_pictures(project, pictures)
    if proposal.look:
        values = {column.name: list(column.cells.values()) for column in proposal.columns}
        lines += proposal.look.deck_lines(proposal.placing.use, values, proposal.placing.labels)
        if unprinted := proposal.placing.fields_in(NOWHERE):
            lines.append(f"unprinted: [{', '.join(map(in_yaml, unprinted))}]")
    project.notes += written.cards.notes
    return lines


def _look_lines(project: NewProject, proposal: Proposal, look: Look, deck_id: str) -> list[str]:
    """Decks of one look share its templates, so that a change to the design is made once."""
    prefix = f"{id_from(look.name)}-" if deck_id else ""
    front, back = (
        project.add_under_free_name(prefix + name, look.templates[name], "templates")
        for name in ("front.svg", "back.svg")
    )
    size = proposal.answers.size or look.size
    lines = [_commented(f"size: {_size_in_yaml(size)}", _SIZES)]
    if look.shape != "rectangle" and is_one_length(size):
        lines.append(
            _commented(f"shape: {look.shape}", "one of rectangle, circle, hexagon, triangle")
        )
    lines.append(_commented(f"front: {front}", f"templates/{front}: open it, and make it yours"))
    # Several decks have backs in any case, since they must be told apart.
    if look.has_back or deck_id or proposal.placing.fields_in("back"):
        return [*lines, _commented(f"back: {back}", "remove this line to print the fronts alone")]
    return [*lines, _commented(f"# back: {back}", "remove the first # for a back to match")]


def _size_in_yaml(size: str) -> str:
    return size if re.fullmatch(r"\w[\w .-]*", size) else in_yaml(size)


def _commented(line: str, comment: str) -> str:
    return f"{line:19}  # {comment}"


def _list_lines(project: NewProject, proposal: Proposal, written: ListFile) -> list[str]:
    name, link = _bring(project, proposal, written), proposal.source.link
    lines = [f"cards: {in_yaml(name)}"]
    for key, value in written.keys.items():
        line = f"{key}: {value if value.isdecimal() else in_yaml(value)}"
        lines.append(_commented(line, _KEY_MEANINGS[key]))
    row = written.keys.get("heading_row", "1")
    if row != "1" and not proposal.answers.keys.heading_row:
        project.notes.append(
            f"The headings are taken from row {row}. If they are not there, start again with "
            "--heading-row and their row, or none."
        )
    if written.mended:
        project.notes.append(
            f"In that copy, cardmill {written.mended}. Your own file is as it was."
        )
        if link:
            project.notes.append('The deck has no "link", since "pull" would undo that.')
    elif link:
        lines.append(f"link: {in_yaml(link)}")
        project.count_as_pulled(name, written.content)
        project.notes.append(
            'Go on editing in Google Sheets. "cardmill pull" fetches your changes.'
        )
    return lines


def _bring(project: NewProject, proposal: Proposal, written: ListFile) -> str:
    """The list's path in the project. One from outside, or one that was mended, is a copy."""
    source = proposal.source.path
    real, root = source.resolve(), project.folder.resolve()
    is_inside = real.is_relative_to(root)
    if is_inside and not written.mended:
        return real.relative_to(root).as_posix()
    stem = re.sub(r'[\x00-\x1f\\:*?"<>|]', "-", source.stem).strip()
    name = f"{stem}{'-mended' if is_inside else ''}{written.suffix}"
    if name.lower() == PROJECT_FILE:
        name = "card-list.yaml"
    # "pull" compares a linked list with its download, and a stated encoding may not be UTF-8.
    stays = proposal.source.link or "encoding" in written.keys
    content = written.content if stays else marked_for_excel(name, written.content)
    name = project.add_under_free_name(name, content)
    if written.mended or not proposal.source.link:
        copy = shown(project.folder / name)
        project.notes.append(f"Your list was copied to {copy}. Edit it there.")
    return name
