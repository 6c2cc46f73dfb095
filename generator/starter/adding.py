"""Adds decks to a project that exists, changing nothing of cards.yaml but to insert their lines."""

import zlib
from codecs import BOM_UTF8
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from generator.files.atomic_output import recover
from generator.files.project_folder import Folder, read_bytes, read_text, shown
from generator.loading.project import PROJECT_FILE, project_file, read_project
from generator.loading.yaml.insertion import with_entry
from generator.loading.yaml.spans import read_spans
from generator.model import Game
from generator.model.counts import spans
from generator.problems import Location, Problems, ProjectError, Refusal, listed, quoted
from generator.starter.new_decks import add_deck_files
from generator.starter.new_files import NewProject, in_yaml
from generator.starter.proposal import Proposal


class OldProject:
    """A project as it was when it was opened, and the game that decks will be added to."""

    def __init__(self, path: Path | None, game_id: str | None) -> None:
        self.file = project_file(path or PROJECT_FILE)
        self.folder = self.file.parent
        recover(self.folder)
        # Read first, so that an edit made at any later time is noticed when this is written.
        self._data = b""
        with suppress(Refusal):  # `read_project` reports it
            self._data = read_bytes(self.file)
        project = read_project(self.file)
        if not project.games:
            raise ProjectError(project.problems)
        self._errors = [one for one in project.problems if one.severity == "error"]
        self.game: Game = project.game(game_id)

    def not_yet_in(self, proposals: Sequence[Proposal]) -> list[Proposal]:
        """Leaves out each list that a deck prints already, and raises if that is all of them."""
        decks = [self._deck_that_prints(proposal) for proposal in proposals]
        if all(decks):
            raise ProjectError.at(
                Location(shown(proposals[0].source.path)),
                f"these cards are in the game already, as {listed(map(quoted, decks))}. To print "
                f"them twice, copy the deck in {self.file.name}, and give it another id.",
            )
        return [proposal for proposal, deck in zip(proposals, decks, strict=True) if not deck]

    def with_decks(self, proposals: Sequence[Proposal]) -> NewProject:
        """The files that would add these decks. Nothing is written yet."""
        game = self.game
        project = NewProject(self.folder, replaced={self.file: f"{zlib.crc32(self._data):08x}"})
        decks = add_deck_files(project, proposals, [*game.decks, *game.pieces])
        known = {name.casefold() for name in game.keywords}
        keywords = [name for name in decks.keywords if name.casefold() not in known]
        entries = [(["decks"], entry) for entry in decks.entries.values()]
        entries += [(["keywords"], f'{in_yaml(name)}: ""') for name in keywords]
        if decks.players and not game.players:
            entries.append(([], f"players: {spans(decks.players)}"))
        if decks.languages and not game.languages:
            entries.append(([], f"languages: [{', '.join(decks.languages)}]"))
        elif not set(decks.languages) <= set(game.languages) or (
            decks.languages[:1] not in ((), game.languages[:1])
        ):
            both = ", ".join(dict.fromkeys(game.languages + decks.languages))
            raise ProjectError.at(
                game.location,
                f"this list is in {listed(decks.languages)}, so nothing was added. Write "
                f'"languages: [{both}]" in the game, and give the list columns in the first.',
            )
        data = self._data
        for path, entry in entries:
            try:
                data = with_entry(data, ["games", game.id, *path], entry)
            except Refusal as refusal:
                Problems(self._errors).raise_errors()  # which are likelier to be the cause
                raise ProjectError.at(
                    game.location,
                    f"nothing was added, because {refusal}. Save it as UTF-8, with no alias in "
                    "place of this game or its decks, and try again.",
                ) from refusal
        project.add(self.file.name, data)
        added = listed(map(quoted, decks.entries))
        project.notes.insert(0, f"Added {added} to {shown(self.file)}.")
        if keywords:
            project.notes.append(f"Write a reminder for {listed(keywords)} in {self.file.name}.")
        return project

    def _deck_that_prints(self, proposal: Proposal) -> str | None:
        content = proposal.written.content.removeprefix(BOM_UTF8)  # which a copy gains
        for deck in self.game.decks.values():
            with suppress(Refusal):
                file = deck.card_file and Folder(self.folder).find(deck.card_file.name)
                if file and read_bytes(file).removeprefix(BOM_UTF8) == content:
                    sheet = self._sheet_of(deck.id)
                    if not sheet or sheet.lower() == (proposal.sheet or "").strip().lower():
                        return deck.id
        return None

    def _sheet_of(self, deck_id: str) -> str:
        path = ["games", self.game.id, "decks", deck_id, "sheet"]
        sheet = read_spans(read_text(self.file)).at(path)
        return sheet.resolved.text.strip() if sheet else ""
