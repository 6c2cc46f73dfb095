"""What a name means, and whose it is: "hand", "your coins", "its cost"."""

from dataclasses import replace

from generator.problems import Refusal, quoted
from generator.sentences.checking.phrases.kinds import as_kind, flag, operation
from generator.sentences.checking.phrases.space_names import (
    ON_BOARD,
    holder_kind,
    it_on_board,
    space_for,
)
from generator.sentences.checking.scope import Label, Scope, phrase_rule
from generator.sentences.reading.parser import ParseNode
from generator.sentences.reading.words import key_of
from generator.sentences.tree import nodes, ops, space_ops
from generator.sentences.tree.board_parts import PartKind, SpaceField
from generator.sentences.tree.kinds import SINGLE, Kind
from generator.sentences.tree.nodes import (
    THAT_NUMBER,
    Column,
    Constant,
    Counter,
    Definition,
    Lookup,
    Operation,
    Phrase,
    Register,
    Scan,
    ZoneKind,
)
from generator.sentences.tree.ops import Family
from generator.sentences.tree.walk import is_in_family

HOLDERS = (
    "your", "their", "its", "its_owner", "player_ref", "card_ref", "players", "cards", "space_ref",
    "pawn_owner",
)  # fmt: skip

_SOURCES = (("from",), ("in",), ("among",))
_CARDS = (Kind.CARD, Kind.CARDS, Kind.ZONE)


def holder_in(part: ParseNode, scope: Scope) -> Phrase | None:
    holder = part.find(*HOLDERS, "card_group", "target")
    return scope.phrase(holder) if holder else None


def holder_for(name: ParseNode, part: ParseNode, scope: Scope) -> Phrase | None:
    """The holder of a name, where the name tells whether "its" is a card's or a space's."""
    written = part.find(*HOLDERS, "card_group", "target")
    if not (written and written.key in (("its",), ("it",)) and scope.game.board.traits):
        return holder_in(part, scope)
    meanings, place = scope.meanings(name), it_on_board(scope)
    kinds = set(map(holder_kind, meanings))
    if any(isinstance(one, nodes.SpaceEffects) for one in meanings):
        kinds = {Kind.SPACE, Kind.WEDGE}
    is_of_cards = any(is_of_a_card(one) or isinstance(one, nodes.Effects) for one in meanings)
    if not is_of_cards and scope.space is not None and scope.space.kind in kinds:
        return place if place and place.kind in kinds else scope.space
    if place is None or place.kind not in kinds:
        if is_of_cards or kinds == {None}:
            return scope.it if scope.it.kind is Kind.CARD and place is None else _card_named(scope)
        if Kind.SPACE not in kinds:
            return nodes.THAT_WEDGE
        has_a_card = scope.card is not None or nodes.IT in scope.flow.named
        return scope.it if has_a_card else scope.that_space
    if is_of_cards and place == scope.flow.place and nodes.IT in scope.flow.named:
        raise Refusal(
            f'it is not plain whose {name.text} this is. Write "the {name.text} of that card" or '
            f'"the {name.text} of {scope.flow.place.name if scope.flow.place else ""}".'
        )
    return place


def _card_named(scope: Scope) -> Phrase:
    return scope.it if scope.it.kind is not Kind.SPACE else scope.card or nodes.IT


def is_of_a_card(meaning: object) -> bool:
    if isinstance(meaning, Counter):
        return meaning.holder == "card"
    return isinstance(meaning, Column) or (isinstance(meaning, Definition) and meaning.about_a_card)


def meaning_for(name: ParseNode, holder: Phrase | None, scope: Scope) -> object:
    """The one of a name's meanings that suits its holder."""
    meanings = scope.meanings(name)
    if on_board := _meaning_on_board(name, holder, scope):
        return on_board
    meanings = [meaning for meaning in meanings if not holder_kind(meaning)]
    of_cards = [meaning for meaning in meanings if is_of_a_card(meaning)]
    others = [meaning for meaning in meanings if not is_of_a_card(meaning)]
    if holder is not None:
        suitable = of_cards if holder.kind in _CARDS else others
        return (suitable or meanings)[0]
    rivals = [meaning for meaning in others if not _is_word(meaning)]
    if of_cards and rivals and scope.card is not None and scope.card == scope.element:
        raise Refusal(
            f"{quoted(name.text)} is both a field of the cards and a name of the game. Write "
            f'"its {name.text}" or "your {name.text}", or rename one of them.'
        )
    if of_cards and not rivals and (scope.card is not None or not others):
        return of_cards[0]
    return (rivals or others)[0]


def _meaning_on_board(name: ParseNode, holder: Phrase | None, scope: Scope) -> object:
    """The name's meaning for spaces or wedges, if it has one and that is what is meant."""
    on_board = list(filter(holder_kind, scope.meanings(name)))
    others = [one for one in scope.meanings(name) if not holder_kind(one)]
    about = holder or scope.space
    kind = about and SINGLE.get(about.kind, about.kind)
    fitting = [one for one in on_board if holder_kind(one) is kind]
    if on_board and not others:
        return (fitting or on_board)[0]
    if not fitting or holder is not None:
        return next(iter(fitting), None)
    rivals = [one for one in others if not (is_of_a_card(one) or _is_word(one))]
    if rivals and scope.space == scope.element and scope.within is None:
        raise Refusal(
            f"{quoted(name.text)} is both a field of the spaces and a name of the game. Write "
            f'"its {name.text}" or "your {name.text}", or rename one of them.'
        )
    is_looked_at = scope.space == scope.element or scope.within is not None
    is_unrivalled = not rivals and (scope.card is None or scope.card == nodes.ASKED_ABOUT)
    is_unrivalled &= scope.space != nodes.ASKED_AT or not any(map(is_of_a_card, others))
    return fitting[0] if is_looked_at or is_unrivalled else None


def _is_word(meaning: object) -> bool:
    return isinstance(meaning, Constant) and meaning.kind is Kind.WORD


@phrase_rule("value_name", "cards_name", "players_name", "list_name", "pile_name", "label_name")
@phrase_rule("zone", "field")
def bare_name(part: ParseNode, scope: Scope) -> Phrase:
    return named(part, None, scope)


def named(name: ParseNode, holder: Phrase | None, scope: Scope) -> Phrase:
    """What a name stands for. Several holders give their cards together, or their one value."""
    meaning = meaning_for(name, holder, scope)
    if holder is not None and holder.kind is Kind.ZONE:
        holder = as_kind(holder, Kind.CARDS, name)
    if holder is None or holder.kind not in SINGLE:
        return _of_one(meaning, name, holder, scope)
    each, inside = scope.looking_at(SINGLE[holder.kind])
    one = _of_one(meaning, name, each, inside)
    if one.kind is Kind.ZONE:
        return Scan(Kind.CARDS, ops.JOINED, each, (holder, as_kind(one, Kind.CARDS, name)))
    if one.kind is Kind.SPACE:
        one = as_kind(one, Kind.SPACES, name)
    if one.kind in SINGLE:
        return Scan(one.kind, ops.UNITED, each, (holder, one))
    if is_in_family(holder, Family.TEAM) and one.kind is Kind.NUMBER:
        return Scan(Kind.NUMBER, ops.TOTAL, each, (holder, one))
    if is_in_family(holder, Family.TEAM) and one.kind is Kind.FLAG:
        return flag(ops.ANY, Scan(Kind.PLAYERS, ops.FILTER, each, (holder, one)))
    return Scan(one.kind, ops.AGREED, each, (holder, one))


def is_deck_and_word(name: ParseNode, scope: Scope) -> bool:
    meanings = scope.meanings(name, "cards_name")
    return bool(scope.meanings(name, "word") and meanings and isinstance(meanings[0], Operation))


def _of_one(meaning: object, name: ParseNode, holder: Phrase | None, scope: Scope) -> Phrase:
    if isinstance(meaning, ZoneKind):
        return zone_of(meaning, holder, scope)
    if isinstance(meaning, PartKind):
        return _part_of(meaning, name, holder, scope)
    if isinstance(meaning, SpaceField):
        return Lookup(meaning.kind, meaning, (space_for(meaning, name, holder, scope),))
    if holder is not None and holder.kind in ON_BOARD and not holder_kind(meaning):
        raise Refusal(
            f"{quoted(name.text)} does not belong to {holder.kind.value}. For a card there, write "
            f'"the {name.text} of the card on that space".'
        )
    if isinstance(meaning, Counter):
        return operation(meaning.kind, ops.COUNTER, counter_of(meaning, name, holder, scope))
    if isinstance(meaning, Column):
        return Lookup(meaning.kind, meaning, (_card_of(name, holder, scope),))
    if isinstance(meaning, Definition):
        if meaning.phrase is None and not meaning.by_design:
            raise Refusal("")
        if meaning.about_a_space:
            space = space_for(meaning, name, holder, scope)
            return Lookup(meaning.kind, meaning, (scope.subject, space))
        if meaning.about_a_card and (holder is None or holder.kind is Kind.CARD):
            card = holder or scope.card or scope.it
            return Lookup(meaning.kind, meaning, (scope.subject, card))
        player = _player_of(name, holder, scope)
        about = (scope.card or scope.it,) if meaning.about_a_card else ()
        return Lookup(meaning.kind, meaning, (player, *about))
    if holder is not None and holder != scope.you:
        raise Refusal(f"{quoted(name.text)} belongs to no player or card. Write it by itself.")
    if isinstance(meaning, Label):
        if meaning not in scope.game.label_kinds:
            if any(f" as {meaning.name} " in words for words in scope.game.unread):
                raise Refusal("")
            raise Refusal(f'nothing has been named {quoted(name.text)} yet. Use "as" before this.')
        return Register(scope.game.label_kinds[meaning], meaning.name)
    assert isinstance(meaning, Constant | Operation)
    before = key_of(name.sentence[: name.words[0].start])[-1:]
    if is_deck_and_word(name, scope) and isinstance(meaning, Operation) and before not in _SOURCES:
        raise Refusal(
            f"{quoted(name.text)} is both a deck and a word on its cards. For one such card, write "
            f'"a {name.text} from" a zone, and for the whole deck, "cards in {name.text}".'
        )
    return meaning


def _part_of(part: PartKind, name: ParseNode, holder: Phrase | None, scope: Scope) -> Phrase:
    if holder is not None and not (part.each_player or scope.game.is_solo):
        raise Refusal(
            f'there is one {part.name} for everyone. Write "the {part.name}", or give its board '
            '"count: 1 per player".'
        )
    index = Constant(Kind.NUMBER, part.index)
    return operation(Kind.SPACES, space_ops.PART, index, _player_of(name, holder, scope))


def zone_of(zone: ZoneKind, holder: Phrase | None, scope: Scope) -> Phrase:
    if holder is not None and holder.kind is not Kind.PLAYER:
        raise Refusal(f'a card has no {zone.name}. Write "its owner\'s {zone.name}".')
    if zone.each_player:
        return Lookup(Kind.ZONE, zone, (holder or scope.subject,))
    if holder is not None and not scope.game.is_solo:
        raise Refusal(
            f'there is one {zone.name} for everyone. Write "the {zone.name}", or add "each player" '
            f"to it on {zone.origin}."
        )
    return Lookup(Kind.ZONE, zone)


def counter_of(counter: Counter, name: ParseNode, holder: Phrase | None, scope: Scope) -> Lookup:
    """The address of a holder's counter."""
    if counter.by_seat:
        is_whose = holder is not None and holder.kind is Kind.PLAYER
        player = holder if holder and is_whose else owner_on_space(name, scope)
        space = space_for(counter, name, None if is_whose else holder, scope)
        return Lookup(counter.kind, counter.by_seat[0], (player, space))
    if counter.holder == "space":
        return Lookup(counter.kind, counter, (space_for(counter, name, holder, scope),))
    if counter.holder == "card":
        return Lookup(counter.kind, counter, (_card_of(name, holder, scope),))
    if counter.holder == "player":
        return Lookup(counter.kind, counter, (_player_of(name, holder, scope),))
    if holder is not None and not scope.game.is_solo:
        raise Refusal(
            f'there is one {quoted(counter.name)} for everyone. Add "each player" to it on '
            f"{counter.origin}, or write it with no owner."
        )
    return Lookup(counter.kind, counter)


def owner_on_space(name: ParseNode, scope: Scope) -> Phrase:
    """The player of "cubes on that space". With nobody in question, it could mean everyone's."""
    if scope.is_possessing or scope.subject == scope.element:
        return scope.subject
    raise Refusal(
        f'each player has their own {name.text} on a space. Say whose, as in "your {name.text} on '
        f'that space", or for all of them, "every player\'s {name.text} on that space".'
    )


def _player_of(name: ParseNode, holder: Phrase | None, scope: Scope) -> Phrase:
    if holder is not None and holder.kind is not Kind.PLAYER:
        raise Refusal(f'a card has no {quoted(name.text)}. Write "its owner\'s {name.text}".')
    return holder or scope.subject


def _card_of(name: ParseNode, holder: Phrase | None, scope: Scope) -> Phrase:
    if holder is not None and holder.kind is Kind.CARDS:
        raise Refusal('this is for one card at a time. Start with "For each card in".')
    if holder is not None and holder.kind is not Kind.CARD:
        raise Refusal(
            f"{quoted(name.text)} belongs to cards, not to players. Write it like "
            f'"the total {name.text} in your hand".'
        )
    if (card := holder or scope.card) is None:
        raise Refusal(
            f"{quoted(name.text)} belongs to a card. Say which, as in:\n"
            + name.mended(f"its {name.text}")
        )
    return card


@phrase_rule("owned_value", "owned_cards")
def owned(part: ParseNode, scope: Scope) -> Phrase:
    name = part.find("value_name", "cards_name")
    assert name
    return named(name, holder_for(name, part, replace(scope, trailing=None)), scope)


@phrase_rule("that_value")
def that_value(part: ParseNode, scope: Scope) -> Phrase:
    return topic_register(part.find("topic"), scope)


def topic_register(topic: ParseNode | None, scope: Scope) -> Register:
    """The register that a chosen value, such as "that suit", is kept in."""
    if topic is None or topic.key == ("number",):
        return THAT_NUMBER
    return Register(Kind.MIXED, f"that {scope.game.lexicon.names.spellings[topic.key]}")
