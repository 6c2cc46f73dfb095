"""Counters, terms and formulas: names whose kind comes from what they are defined as."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from generator import limits
from generator.engine import player_name
from generator.problems import Refusal, listed, quoted
from generator.sentences.checking.declarations import EACH_PLAYER, refuse_each_team
from generator.sentences.checking.phrases.kinds import as_kind
from generator.sentences.checking.scope import Declarations, Scope
from generator.sentences.reading.lines import Passage, phrase_of
from generator.sentences.reading.mending import parsed
from generator.sentences.reading.parser import keywords
from generator.sentences.reading.words import Key, key_of, words_in
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import (
    ASKED_ABOUT,
    ASKED_AT,
    ASKED_OF,
    NONE,
    ZERO,
    Counter,
    Definition,
    Holder,
    Phrase,
    Site,
)
from generator.sentences.tree.walk import is_about, mentions, registers_in, size_of

_ROLES = {
    Kind.CARD: "cards_name",
    Kind.CARDS: "cards_name",
    Kind.PLAYER: "players_name",
    Kind.PLAYERS: "players_name",
    Kind.LIST: "list_name",
    Kind.SPACE: "space_name",
    Kind.SPACES: "space_name",
}
_EVERY_ROLE = ("cards_name", "players_name", "list_name", "value_name", "space_name")


def read_phrase(
    passage: Passage,
    game: Declarations,
    *,
    card_is_meant: bool = False,
    space_is_meant: bool = False,
) -> Phrase:
    """Reads a phrase that is asked of a player, and perhaps about a card or a space."""
    text = phrase_of(passage)
    part = parsed(text, "phrase", game.lexicon.names, game.problems)
    scope = Scope(game, Site(passage.origin, text), you=ASKED_OF, actor=ASKED_OF, subject=ASKED_OF)
    scope = replace(scope, it=ASKED_ABOUT, this_card=ASKED_ABOUT, card=ASKED_ABOUT)
    phrase = replace(scope, space=ASKED_AT).phrase(part)
    if mentions(phrase, ASKED_AT) and space_is_meant:
        phrase = replace(scope, space=ASKED_AT, it=ASKED_AT, card=None).phrase(part)
    elif mentions(phrase, ASKED_AT):
        raise Refusal(
            f"{quoted(text)} is about one space, and there is none here. For many, write it like "
            '"the number of spaces on the land where mark is you".'
        )
    if mentions(phrase, ASKED_ABOUT) and not card_is_meant:
        raise Refusal(
            f"{quoted(text)} is about one card, and there is none here. For many, write it like "
            '"the total cost in your hand".'
        )
    refuse_too_large(phrase)
    return as_kind(phrase, Kind.CARDS, part) if phrase.kind is Kind.ZONE else phrase


def refuse_too_large(phrase: Phrase) -> None:
    if size_of(phrase) > limits.PHRASE_SIZE:
        raise Refusal(
            f"with its terms written out, this is past the limit of {limits.PHRASE_SIZE:,} parts. "
            "Keep a part of it in a counter."
        )


def read_counter(name: str, passage: Passage, players: int, game: Declarations) -> Counter:
    """A counter as declared. What it starts at gives it its kind."""
    counter = Counter(name, passage.origin, "table", Kind.NUMBER, ZERO)
    with game.problems.declaring(name, passage.origin):
        holders, start = _holders_and_start(phrase_of(passage))
        counter.holder = "space" if "space" in holders else holders[-1]
        if start:
            written = Passage(start, passage.origin)
            of_cards, of_spaces = (counter.holder == one for one in ("card", "space"))
            counter.start = read_phrase(
                written, game, card_is_meant=of_cards, space_is_meant=of_spaces
            )
        kinds = {Kind.WORD: Kind.MIXED, Kind.PLAYER: Kind.PLAYERS, Kind.SPACES: Kind.SPACE}
        kind = kinds.get(counter.start.kind, counter.start.kind)
        if kind in (Kind.CARD, Kind.CARDS, Kind.LIST) or registers_in(counter.start):
            raise Refusal(
                'a counter starts at a number, a setting, "true", "false", "none" (for a word), '
                '"first player" or "nobody".'
            )
        if counter.holder == "space" and not game.board.parts:
            raise Refusal('this game has no spaces. Add a board under "boards" in cards.yaml.')
        if kind is Kind.SPACE and counter.holder not in ("table", "player"):
            raise Refusal('a pawn is for "each player", or for the table. Write one of those.')
        counter.kind = kind
        if counter.start.kind in (Kind.PLAYER, Kind.SPACES):
            part = parsed(start, "phrase", game.lexicon.names, game.problems)
            counter.start = as_kind(counter.start, kind, part)
        if "card" in holders and "player" in holders:
            raise Refusal(
                'a counter is for "each player" or for "each card". Write one of those. For what '
                'each player has on a card, write an "each card" counter for each seat.'
            )
        if counter.holder == "space" and "card" in holders:
            raise Refusal('a counter is for "each card" or for "each space". Write one of those.')
        if counter.holder == "space" and "player" in holders:
            if kind is not Kind.NUMBER:
                raise Refusal("what each player has on each space is a number. Start it at 0.")
            counter.by_seat = [
                replace(counter, name=f"{player_name(seat)}'s {name}", share=(name, seat))
                for seat in range(players)
            ]
    return counter


def _holders_and_start(text: str) -> tuple[list[Holder], str]:
    holders: list[Holder] = ["table"]
    starts = []
    for written in filter(None, map(str.strip, text.split(","))):
        key = key_of(written)
        refuse_each_team(written)
        if key in EACH_PLAYER or key == ("each", "card"):
            holders.append("card" if key[1] == "card" else "player")
        elif key == ("each", "space"):
            holders.append("space")
        elif key[:1] in (("each",), ("open",), ("private",), ("hidden",)):
            raise Refusal(
                f'unknown {quoted(written)}. A counter is public, and is for "each player", for '
                '"each card", for "each space", or with none of those, for the table.'
            )
        elif key[:2] in (("start", "at"), ("start", "with")) and len(key) > 2:
            starts.append(written[words_in(written)[1].end :])
        else:
            starts.append(written)
    return holders, ", ".join(starts)


def name_counter(counter: Counter, game: Declarations) -> None:
    roles = ["counter", "players_name" if counter.kind is Kind.PLAYERS else "value_name"]
    if counter.kind is Kind.SPACE:
        roles = ["counter", "space_name", "pawn_name"]
    elif counter.kind is Kind.MIXED:
        roles.append("trait")
    elif counter.kind is Kind.FLAG and counter.holder in ("card", "space"):
        roles += ["trait", "trait_flag"]
    if counter.kind is Kind.FLAG:
        roles.append("flag")
    if counter.by_seat:
        roles.append("player_counter")
    game.lexicon.names.add(counter.name, counter, *roles, first=True)


def read_definitions(
    terms: Mapping[str, Passage],
    formulas: Mapping[str, tuple[Passage, Mapping[int, Passage]]],
    game: Declarations,
) -> None:
    """Reads terms and formulas, each after those that it uses. A column has a line and cells."""
    texts = {name: [passage] for name, passage in terms.items()}
    texts |= {name: list(cells.values()) for name, (_, cells) in formulas.items()}
    origins = {name: passage.origin for name, passage in terms.items()}
    origins |= {name: passage.origin for name, (passage, _) in formulas.items()}
    uses = {name: sorted(_names_in(texts[name], texts) - {name}) for name in texts}
    while True:
        try:
            order = list(TopologicalSorter(uses).static_order())
            break
        except CycleError as error:
            circle = error.args[1][1:]
            game.problems.error(
                origins[circle[0]],
                f"{listed(map(quoted, circle))} are each defined by another. Write one out.",
            )
            uses |= {name: [] for name in circle}
            texts |= {name: [] for name in circle}
    for name in order:
        definition = Definition(name, origins[name], Kind.NUMBER, about_a_card=name in formulas)
        if name in formulas and (texts[name] or not formulas[name][1]):
            _read_formulas(definition, formulas[name][1], game)
        elif texts[name]:
            _read_term(definition, terms[name], game)
        _name_definition(definition, game)


def _names_in(passages: Sequence[Passage], names: Mapping[str, object]) -> set[str]:
    by_key: dict[Key, str] = {key_of(name): name for name in names}
    longest = max(map(len, by_key), default=0)
    found = set()
    for text in {passage.text for passage in passages}:
        key, start = key_of(text)[: limits.SENTENCE_WORDS], 0
        while start < len(key):
            here = (key[start : start + length] for length in range(longest, 0, -1))
            match = next((one for one in here if one in by_key), ())
            found |= {by_key[match]} if match else set()
            start += len(match) or 1
    return found


def _read_term(term: Definition, passage: Passage, game: Declarations) -> None:
    with game.problems.at(passage.origin, passage.text):
        try:
            phrase = read_phrase(passage, game, card_is_meant=True, space_is_meant=True)
        except Refusal:
            is_a_keyword = game.board.parts and key_of(term.name)[0] in keywords(True)
            if _names_in([passage], {term.name: term}) and not is_a_keyword:
                raise Refusal(
                    f"{quoted(term.name)} cannot be defined by itself. Give it another name."
                ) from None
            raise
        term.phrase, term.kind, term.size = phrase, phrase.kind, size_of(phrase)
        term.about_a_card, term.registers = mentions(phrase, ASKED_ABOUT), registers_in(phrase)
        term.about_a_space = mentions(phrase, ASKED_AT)
        term.is_personal = not term.about_a_card and is_about(phrase, ASKED_OF)


def _read_formulas(column: Definition, cells: Mapping[int, Passage], game: Declarations) -> None:
    by_text: dict[str, Phrase] = {}
    by_design = {}
    for design, passage in cells.items():
        with game.problems.at(passage.origin, passage.text):
            if passage.text not in by_text:
                by_text[passage.text] = read_phrase(passage, game, card_is_meant=True)
            phrase = by_text[passage.text]
            first = next(iter(by_text.values()))
            kinds = {phrase.kind, first.kind}
            if len(kinds) > 1 and not kinds <= {Kind.NUMBER, Kind.WORD, Kind.MIXED}:
                raise Refusal(
                    f"this is {phrase.kind.value}, and the column's first formula is "
                    f"{first.kind.value}. Make them alike."
                )
            by_design[design] = (phrase, passage.origin)
    kinds = {phrase.kind for phrase, _ in by_design.values()} or {Kind.NUMBER}
    column.kind = kinds.pop() if len(kinds) == 1 else Kind.MIXED
    column.by_design = by_design or {-1: (ZERO if cells else NONE, column.origin)}
    column.kind = column.kind if by_design else Kind.MIXED
    column.size = max(map(size_of, by_text.values()), default=1)
    column.registers = frozenset().union(*map(registers_in, by_text.values()))


def _name_definition(definition: Definition, game: Declarations) -> None:
    """Adds a term's name. One with an error fits anywhere, so that its uses add no errors."""
    roles = [_ROLES.get(definition.kind, "value_name")]
    if definition.phrase is None and not definition.by_design:
        roles = list(_EVERY_ROLE)
    elif (definition.about_a_card or definition.about_a_space) and definition.kind is Kind.FLAG:
        roles += ["trait", "trait_flag"]
    if definition.kind is Kind.FLAG:
        roles.append("flag")
    game.lexicon.names.add(definition.name, definition, *roles, first=True)
