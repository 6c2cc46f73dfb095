"""Reads cards.yaml into a project."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from generator import limits
from generator.files.project_folder import Folder, bundled_folder, read_text, shown, without_fence
from generator.loading.schema import keys
from generator.loading.schema.node_reader import Reader
from generator.loading.sections.about import read_about
from generator.loading.sections.counts import parse_players
from generator.loading.sections.decks.deck import read_deck
from generator.loading.sections.decks.shared_lists import SharedLists
from generator.loading.sections.keywords import read_keywords
from generator.loading.sections.languages import (
    fields_with_twins,
    read_languages,
    source_name,
    with_language,
)
from generator.loading.sections.lost_ids import lost_id
from generator.loading.sections.misplaced_keys import check_inner_keys, check_no_board_keys
from generator.loading.sections.pieces.parts import with_parts
from generator.loading.sections.pieces.piece import read_piece
from generator.loading.source.nodes import Items, Node, Scalar, value_of
from generator.model import Game, Piece, Project
from generator.model.translator import Translator
from generator.problems import Location, Problems, ProjectError, Refusal, quoted

PROJECT_FILE = "cards.yaml"
WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)

_SAFE_ID = re.compile(r"\w(?:[\w .-]{0,78}\w)?")
_EXAMPLE = "games: {orchard: {decks: {fruit: {cards: [{name: Mango}]}}}}"


def project_file(path: str | Path | None) -> Path:
    """The file given, or in the folder given. By default ./cards.yaml, else the bundled games."""
    if path is None:
        here = Path(PROJECT_FILE)
        return here if here.exists() or here.is_symlink() else bundled_folder() / PROJECT_FILE
    return Path(path) / PROJECT_FILE if Path(path).is_dir() else Path(path)


def read_project(
    path: str | Path | None = None,
    drafts: Mapping[Path, Path] | None = None,
    text: str = "",
    language: str = "",
) -> Project:
    """As much of the project as can be read. What cannot is in its `problems`.

    Each of the `drafts` is read in place of the card list that it will replace, and any `text` in
    place of the file's own. Each game is read as if it listed this `language`.
    """
    file = project_file(path).absolute()
    reader = Reader(Location(shown(file)), Problems(), languages=(language,) if language else ())
    games: dict[str, Game] = {}
    try:
        root = reader.yaml(without_fence(text or _project_text(file, reader)))
        if root or not reader.problems.error_count:
            games = _read_games(root or Scalar("", 1), reader, Folder(file.parent, drafts))
    except ProjectError as error:
        reader.problems.extend(error.problems)
    in_order = sorted(reader.problems, key=lambda problem: (problem.file, problem.line or 0))
    return Project(file, games, tuple(in_order))


def _project_text(file: Path, reader: Reader) -> str:
    location = reader.location
    if not os.path.lexists(file):
        raise ProjectError.at(
            location, 'there is no such file. Check the path, or run "cardmill new".'
        )
    try:
        real = Folder(file.parent).find(f"./{file.name}") if file.is_symlink() else file
        return read_text(real, reader.problems)
    except Refusal as refusal:
        raise ProjectError.at(location, str(refusal)) from refusal


def _read_games(root: Node, reader: Reader, folder: Folder) -> dict[str, Game]:
    if isinstance(root, Items):
        reader.error(
            root,
            "this is a list of cards, not a project. Start a project from it: "
            f"cardmill new my-game --from {reader.location.file}",
        )
        return {}
    given = reader.section(root, "the file", keys.FILE, _EXAMPLE)
    if "format" in given and value_of(given["format"]) not in (keys.FORMAT, str(keys.FORMAT)):
        reader.error(
            given["format"],
            f"this cardmill reads format {keys.FORMAT}, not {quoted(value_of(given['format']))}. "
            f'Upgrade cardmill, or write "format: {keys.FORMAT}".',
        )
        return {}
    lists = SharedLists()
    games = {
        game_id: _read_game(game_id, node, location, game_reader, folder, lists)
        for game_id, node, location, game_reader in _named(given.get("games"), "games", reader)
    }
    for game in games.values():
        if game.valid:  # a deck with errors may have been meant to take them
            reader.problems.extend(lists.rows_left_out(game.id))
    if not games and not reader.problems.error_count:
        reader.error(root, f"there are no games. Add one, like {_EXAMPLE}.")
    return games


def _named(
    node: Node | None, what: str, reader: Reader
) -> Iterator[tuple[str, Node, Location, Reader]]:
    """Games, decks or pieces by id. Ids become file names, so they must be safe as such."""
    mapping = reader.mapping(node, f'"{what}"', f"{what}: {{an-id: {{...}}}}")
    if problem := lost_id(what, mapping, reader):
        reader.problems.extend([problem])
        return
    taken: dict[str, str] = {}
    for name, item in mapping.entries.items():
        inner = reader.within(name)
        location = inner.at_key(mapping, name)
        if not _SAFE_ID.fullmatch(name) or WINDOWS_DEVICES.fullmatch(name):
            reader.problems.error(
                location,
                "this id cannot be a file name. Use up to 80 letters, digits and hyphens, "
                'like "my-game".',
            )
        elif taken.setdefault(name.casefold(), name) != name:
            reader.problems.error(
                location,
                f"this id differs from {quoted(taken[name.casefold()])} only in its capitals, "
                "so their files would clash. Rename one.",
            )
        yield name, item, location, inner


def _read_game(
    game_id: str, node: Node, location: Location, reader: Reader, folder: Folder, lists: SharedLists
) -> Game:
    errors = reader.problems.error_count
    given = reader.section(node, "a game", keys.GAME, "{decks: {fruit: {cards: [{name: Mango}]}}}")
    players = _read_players(given.get("players"), reader)
    languages = read_languages(given.get("languages"), reader)
    for wanted in reader.languages:
        languages = with_language(languages, wanted)
    reader = replace(reader, players=players, languages=languages)
    settings = reader.mapping(given.get("settings"), '"settings"', "{hand_size: 4}")
    sections = {"decks", "pieces", "boards", "rules", "rulebook"}
    check_inner_keys(settings, sections - given.keys(), reader)
    keywords, keyword_locations = read_keywords(given.get("keywords"), reader)
    decks = {}
    for name, item, at, inner in _named(given.get("decks"), "decks", reader):
        decks[name] = read_deck(name, item, at, inner, folder, lists)
    pieces = {}
    for name, item, at, inner in _named(given.get("pieces"), "pieces", reader):
        pieces[name] = read_piece(name, item, at, inner, decks)
        if _is_general_token(pieces[name], folder):
            check_no_board_keys(item, inner)
    game = Game(
        id=game_id,
        title=reader.text(given.get("title"), "title") or game_id,
        about=read_about(given.get("about"), reader),
        players=players,
        rules=reader.file_name(given.get("rules"), "rules"),
        rulebook=reader.file_name(given.get("rulebook"), "rulebook"),
        settings=fields_with_twins(settings, reader),
        setting_locations={
            source_name(key, languages): reader.at_key(settings, key) for key in settings.entries
        },
        languages=languages,
        translator=_own_translator(folder, languages),
        keywords=keywords,
        keyword_locations=keyword_locations,
        decks=decks,
        pieces=pieces,
        location=location,
    )
    if "boards" in given:
        game = _with_boards(game, given["boards"], reader, folder)
    if sum(component.printed(None) for component in game.components) > limits.CARDS_IN_A_GAME:
        reader.problems.error(
            location,
            f"this game has more than the limit of {limits.CARDS_IN_A_GAME:,} cards and pieces. "
            "Lower its counts, or split it.",
        )
        game = replace(game, decks={}, pieces={})
    elif not game.components and reader.problems.error_count == errors:
        text = 'this game has nothing to print. Add "decks", "pieces" or "boards".'
        reader.problems.error(location, text)
    for name in decks.keys() & pieces.keys():
        reader.problems.error(pieces[name].location, "a deck has this id too. Rename one.")
    game = with_parts(game, reader.problems)
    return replace(game, valid=reader.problems.error_count == errors)


def _own_translator(folder: Folder, languages: tuple[str, ...]) -> Translator:
    """For the language that a game is written in, only cardmill's own phrases are translated."""
    language = next(iter(languages), "")
    if not (language and os.path.lexists(folder.root / "languages" / f"{language}.csv")):
        return Translator(language)
    from generator.loading.translations.own_words import own_words

    return own_words(folder, language)


def _is_general_token(piece: Piece, folder: Folder) -> bool:
    """Whether the bundled token.svg draws it. A template of the designer's may read any field."""
    fronts = {card.front.name for card in piece.cards if card.front}
    return fronts == {"token.svg"} and not (folder.root / "templates" / "token.svg").exists()


def _with_boards(game: Game, node: Node, reader: Reader, folder: Folder) -> Game:
    from generator.loading.sections.boards.board import read_board
    from generator.loading.sections.boards.reading import BoardSources

    sources, pieces = BoardSources.of(game, folder), dict(game.pieces)
    taken = {component.id.casefold() for component in game.components}
    for name, item, at, inner in _named(node, "boards", reader):
        if name.casefold() in taken:
            reader.problems.error(at, "a deck or a piece has this id too. Rename one.")
        else:
            pieces[name] = read_board(name, item, at, inner, sources)
    return replace(game, pieces=pieces)


def _read_players(node: Node | None, reader: Reader) -> tuple[int, ...]:
    if isinstance(node, Items):
        node = Scalar(", ".join(reader.texts(node, "players")), node.line)
    return reader.parsed(node, "players", parse_players) or ()
