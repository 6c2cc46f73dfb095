"""Finds the parts of boards and the spinners that the rules use, and makes names of them."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from generator.engine import Card, Kit, SpaceMap
from generator.model.space_labels import NAMES, PICTURES, first_of
from generator.model.values import BLANK, Fields, Value, as_text
from generator.problems import counted
from generator.sentences.checking.card_fields import Lexicon
from generator.sentences.reading.lines import Passage
from generator.sentences.reading.problems import Origin, SentenceProblems
from generator.sentences.reading.words import Key, key_of, phrase_in, stems_of
from generator.sentences.tree import nodes
from generator.sentences.tree.board_parts import BoardInPlay, PartKind, SpaceField, SpinnerKind
from generator.sentences.tree.kinds import Kind

_ONLY_DRAWN = ("icon", *PICTURES)


class _Printed(NamedTuple):
    """A space or a wedge as it is printed, on the piece `piece`."""

    kind: Kind
    piece: str
    id: str
    fields: Fields


def board_in_play(kit: Kit, stems: str, starts: str, declared: Collection[Key]) -> BoardInPlay:
    """The parts and spinners that the rules' `stems` name, or that a counter `starts` on.

    Rules that speak of spaces and name no part mean those that are shared and have ways.
    """
    maps = [one for one in kit.space_maps if one.kind != "text"]
    uses = Counter(one.id for one in maps)
    names = {id(one): one.id if uses[one.id] == 1 else f"{one.board} {one.id}" for one in maps}

    def is_named(part: SpaceMap) -> bool:
        name = names[id(part)]
        if key_of(name) in declared:  # then it is the part only where nothing else would fit
            return any(phrase_in(f"space {word} {name}", stems) for word in ("of", "on", "in"))
        return phrase_in(name, stems) or (
            part.kind == "places" and any(phrase_in(place, starts) for place in part)
        )

    used = list(filter(is_named, maps))
    if not used and ("space",) not in declared and phrase_in("space", stems):
        ways = [one for one in maps if one.kind in ("grid", "track", "places")]
        used = [one for one in ways if len(kit.cards(one.board)) < 2] or ways
    board, first = BoardInPlay(), 0
    for part in used:
        each_player = len(kit.cards(part.board)) > 1
        board.parts.append(PartKind(names[id(part)], part, each_player, first, len(board.parts)))
        first += len(part)
    for piece in kit.deck_ids:
        if phrase_in(f"spin {piece}", stems) and (wedges := kit.wedges(piece)):
            board.spinners.append(SpinnerKind(piece, wedges, first, len(board.spinners)))
            first += len(wedges)
    return board


def check_mats(board: BoardInPlay, kit: Kit, origin: Origin, problems: SentenceProblems) -> None:
    """Reports a board that each player has, if too few are printed."""
    for name in dict.fromkeys(part.map.board for part in board.parts if part.each_player):
        if (copies := len(kit.cards(name))) < kit.players:
            problems.error(
                origin,
                f"each player has their own {name}, and there are {copies} for "
                f'{counted(kit.players, "player")}. Give it "count: 1 per player".',
            )


def _printed(board: BoardInPlay) -> Iterator[_Printed]:
    for part in board.parts:
        for space in part.map.values():
            place = {"row": space.row, "column": space.column} if space.row else {}
            named = {"name": space.id} if part.map.kind == "places" else {}
            yield _Printed(Kind.SPACE, part.map.board, space.id, {**place, **named, **space.fields})
    for spinner in board.spinners:
        for wedge in spinner.wedges:
            yield _Printed(Kind.WEDGE, spinner.name, "", {"name": wedge.name, **wedge.fields})


def space_effects(board: BoardInPlay, kit: Kit, stems: str) -> dict[Key, dict[int, Passage]]:
    """The cells of each field of spaces or wedges that the rules "Do", by their printed number."""
    printed = list(_printed(board))
    effects: dict[Key, dict[int, Passage]] = {}
    of_cards = {key_of(field) for deck in kit.deck_ids for field in kit.fields(deck)}
    for key in dict.fromkeys(key_of(field) for one in printed for field in one.fields):
        name = re.escape(" ".join(key))
        lines = re.findall(rf".* (?:do|resolve) (?:[^,;:.\n]* 's |its )?{name} .*", stems)
        if any(key not in of_cards or re.search(" (space|wedge) ", line) for line in lines):
            effects[key] = dict(_cells(key, printed, kit))
    return effects


def _cells(key: Key, printed: Sequence[_Printed], kit: Kit) -> Iterator[tuple[int, Passage]]:
    """Each cell comes with a card that stands for its space, so that a mistake can name it."""
    for number, one in enumerate(printed):
        for field, value in one.fields.items():
            if key_of(field) == key and value != BLANK:
                name = first_of(one.fields, NAMES) or f"space {one.id}"
                design = kit.designs(one.piece)[0].design
                card = Card(one.fields, name=name, deck_id=one.piece, design=design, serial=-1)
                yield number, Passage(as_text(value), Origin(card=card, field=field))


def stems_of_cells(effects: Mapping[Key, Mapping[int, Passage]]) -> str:
    return stems_of(
        *dict.fromkeys(one.text for cells in effects.values() for one in cells.values())
    )


def name_board(
    board: BoardInPlay, effects: Collection[Key], declared: Collection[Key], lexicon: Lexicon
) -> None:
    """Adds the parts, the spinners, their fields, and the words in those. Cards' come first."""
    names, printed = lexicon.names, list(_printed(board))
    names.has_board = bool(printed)
    of_cards = set(lexicon.spellings)
    for part in board.parts:
        names.add(part.name, part, "part")
        if key_of(part.name) not in declared:
            names.add(part.name, part, "space_name")
    for spinner in board.spinners:
        names.add(spinner.name, spinner, "spinner")
    traits = [{lexicon.word(one.id)} if one.id[:1].isalpha() else set() for one in printed]
    cells: dict[tuple[Kind, Key], dict[int, Value]] = {}
    spelt: dict[Key, str] = {}
    for number, one in enumerate(printed):
        for field, value in one.fields.items():
            if value != BLANK and field not in _ONLY_DRAWN and key_of(field) not in effects:
                cells.setdefault((one.kind, key_of(field)), {})[number] = value
                spelt.setdefault(key_of(field), field)
    for (holder, key), values in cells.items():
        column = lexicon.column_of(spelt[key], values, range(len(printed)))
        roles = ["value_name", "topic", *["space_field"] * (holder is Kind.SPACE)]
        roles += ["trait", "trait_flag", "flag"] * (column.kind is Kind.FLAG)
        names.add(column.name, SpaceField(column.name, column.kind, holder, column.values), *roles)
        for number, words in column.traits.items():
            traits[number] |= words
    board.traits = list(map(frozenset, traits))
    on_spaces = (own for one, own in zip(printed, traits, strict=True) if one.kind is Kind.SPACE)
    for word in sorted(set().union(*on_spaces) - of_cards):
        spelling = lexicon.spellings.get(word, "")
        if key_of(spelling) not in declared and names.meanings(key_of(spelling), "word"):
            names.add(spelling, nodes.Constant(Kind.WORD, word), "space_word")
    _name_route_fields(board, lexicon)


def _name_route_fields(board: BoardInPlay, lexicon: Lexicon) -> None:
    cells: dict[str, dict[int, Value]] = {}
    for route in (route for part in board.parts for route in part.map.routes):
        for field, value in route.fields.items():
            if value != BLANK:
                cells.setdefault(field, {})[id(route)] = value
    for field, values in cells.items():
        lexicon.names.add(field, lexicon.column_of(field, values, values), "route_field")
