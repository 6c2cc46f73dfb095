"""Words that describe a card, as in "red creature in your hand" and "it is a spell"."""

from dataclasses import replace

from generator.problems import Refusal, listed, quoted, suggest
from generator.sentences.checking.phrases.fields import equal
from generator.sentences.checking.phrases.kinds import as_kind, chained, flag
from generator.sentences.checking.phrases.owners import is_of_a_card, named
from generator.sentences.checking.phrases.space_names import has_word, holder_kind
from generator.sentences.checking.scope import Scope
from generator.sentences.reading.parser import ParseNode
from generator.sentences.reading.words import key_of
from generator.sentences.tree import ops, space_ops
from generator.sentences.tree.kinds import SINGLE, Kind
from generator.sentences.tree.nodes import Column, Constant, Lookup, Phrase, Scan

TRAITS = (
    "trait", "either_trait", "pip_card", "same_field", "negated_trait", "that_value", "quotation",
    "face_up", "face_down",
)  # fmt: skip


def having_traits(cards: Phrase, part: ParseNode, scope: Scope) -> Phrase:
    if not part.has(*TRAITS):
        return cards
    each, inside = scope.looking_at(SINGLE[cards.kind])
    return Scan(cards.kind, ops.FILTER, each, (cards, has_traits(each, part, inside)))


def has_traits(card: Phrase, part: ParseNode, scope: Scope) -> Phrase:
    return chained(ops.AND, [_has(card, trait, scope) for trait in part.all(*TRAITS)])


def _has(card: Phrase, trait: ParseNode, scope: Scope) -> Phrase:
    if trait.rule == "either_trait":
        return chained(ops.OR, [_has(card, one, scope) for one in trait.parts])
    if trait.rule in ("face_up", "face_down"):
        is_down = Constant(Kind.FLAG, trait.rule == "face_down")
        return flag(space_ops.LIE, as_kind(card, Kind.CARDS, trait), is_down)
    if trait.rule == "pip_card":
        return _is_pip_card(card, trait, scope)
    if trait.rule == "same_field":
        return equal(*(named(trait["field"], one, scope) for one in (card, scope.it)))
    if trait.rule == "negated_trait":
        return flag(ops.NOT, _has(card, trait["trait"], scope))
    if trait.rule == "that_value":
        key = trait.key[1:]
        for column in scope.game.lexicon.names.meanings(key, "field"):
            if isinstance(column, Column) and card.kind is Kind.CARD:
                return equal(Lookup(column.kind, column, (card,)), scope.phrase(trait))
        return has_word(card, scope.phrase(trait), trait, scope)
    if trait.rule == "quotation":
        text, spellings = trait.words[0].text, scope.game.lexicon.spellings
        if " ".join(key_of(text)) not in spellings:
            raise Refusal(f"no card has {quoted(text)}. {suggest(text, spellings.values())}")
        return has_word(card, scope.phrase(trait), trait, scope)
    meaning = scope.meanings(trait)[0]
    if is_of_a_card(meaning) or (holder_kind(meaning) and meaning.kind is Kind.FLAG):
        return named(trait, card, scope)
    if isinstance(meaning, Constant):
        return has_word(card, meaning, trait, scope)
    return has_word(card, named(trait, None, replace(scope, card=None)), trait, scope)


def _is_pip_card(card: Phrase, part: ParseNode, scope: Scope) -> Phrase:
    """A test such as "is the 7 of coins" or "is the Queen of spades"."""
    rank, suit = (scope.phrase(one) for one in part.parts)
    assert isinstance(rank, Constant)
    assert isinstance(suit, Constant)
    lexicon = scope.game.lexicon
    suited = {design for design, words in lexicon.traits.items() if suit.value in words}
    found = {
        column: designs
        for column in lexicon.columns
        if column.kind is not Kind.FLAG
        and (designs := frozenset(one for one in suited if column.values[one] == rank.value))
    }
    if not found:
        raise Refusal(f"no card is the {part.text}. Correct it.")
    column = next(iter(found))
    if len(set(found.values())) > 1:
        fields = listed((one.name for one in found), "or")
        raise Refusal(
            f"{quoted(part.parts[0].text)} could be a card's {fields}. Say which, like "
            f'"{part.parts[1].text} in your hand where {column.name} is {part.parts[0].text}".'
        )
    has_rank = equal(Lookup(column.kind, column, (card,)), rank)
    return flag(ops.AND, has_rank, flag(ops.HAS_WORD, card, suit))
