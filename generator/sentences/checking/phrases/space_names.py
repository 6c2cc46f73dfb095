"""Which space a name or a pronoun is about, and what stands for a space."""

from generator.problems import Refusal, quoted
from generator.sentences.checking.phrases.kinds import as_kind, flag, operation
from generator.sentences.checking.scope import Scope
from generator.sentences.reading.parser import ParseNode
from generator.sentences.tree import nodes, ops, space_ops
from generator.sentences.tree.board_parts import SpaceField
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Phrase

ON_BOARD = (Kind.SPACE, Kind.SPACES, Kind.WEDGE)


def holder_kind(meaning: object) -> Kind | None:
    """SPACE or WEDGE, if a meaning is of those."""
    if isinstance(meaning, SpaceField):
        return meaning.holder
    is_a_counter = isinstance(meaning, nodes.Counter) and meaning.holder == "space"
    is_a_term = isinstance(meaning, nodes.Definition) and meaning.about_a_space
    return Kind.SPACE if is_a_counter or is_a_term else None


def describes_spaces(name: ParseNode, scope: Scope) -> bool:
    """Whether a name such as "fire" is a yes or no of spaces, and no word on any card."""
    traits = scope.meanings(name, "trait")
    return bool(traits) and all(map(holder_kind, traits))


def space_for(meaning: object, name: ParseNode, holder: Phrase | None, scope: Scope) -> Phrase:
    """The space or wedge whose field, counter or term this is. A card stands for its space."""
    kind = holder_kind(meaning)
    if holder is None and scope.space is not None and scope.space.kind is kind:
        return scope.space
    if holder is not None and holder.kind is kind:
        return holder
    if holder is not None and holder.kind is Kind.CARD and kind is Kind.SPACE:
        return as_kind(as_spaces(holder, name, scope), kind, name)
    noun = "wedge" if kind is Kind.WEDGE else "space"
    example = "your {} on" if getattr(meaning, "by_seat", ()) else "the {} of"
    raise Refusal(
        f"{quoted(name.text)} belongs to a {noun}. Say which, as in "
        f'"{example.format(name.text)} that {noun}".'
    )


def it_on_board(scope: Scope) -> Phrase | None:
    """The space or wedge that "it" stands for, if one was named since any card was."""
    if scope.it.kind in ON_BOARD:
        return scope.it
    return scope.flow.place if scope.it == nodes.IT else None


def as_spaces(phrase: Phrase, part: ParseNode, scope: Scope) -> Phrase:
    """Spaces, or those that cards lie on, that players' pawns are on, or that a word names."""
    if phrase.kind in (Kind.CARD, Kind.CARDS):
        return operation(Kind.SPACES, space_ops.SPACES_OF, as_kind(phrase, Kind.CARDS, part))
    if phrase.kind in (Kind.PLAYER, Kind.PLAYERS):
        return operation(Kind.SPACES, space_ops.PAWNS_OF, as_kind(phrase, Kind.PLAYERS, part))
    if phrase.kind not in (Kind.WORD, Kind.MIXED, Kind.NUMBER):
        return as_kind(phrase, Kind.SPACES, part)
    if isinstance(phrase, nodes.Constant) and phrase.kind is Kind.WORD:
        _check_word(phrase, part, scope)
    return operation(Kind.SPACES, space_ops.NAMED, in_play(scope), phrase)


def in_play(scope: Scope) -> Phrase:
    return operation(Kind.SPACES, space_ops.IN_PLAY, scope.subject)


def has_word(one: Phrase, word: Phrase, part: ParseNode, scope: Scope) -> Phrase:
    """A test that a card, a space or a wedge has a word in any of its fields."""
    if one.kind not in ON_BOARD:
        return flag(ops.HAS_WORD, one, word)
    if isinstance(word, nodes.Constant):
        _check_word(word, part, scope)
    return flag(space_ops.HAS_WORD, one, word)


def _check_word(word: nodes.Constant, part: ParseNode, scope: Scope) -> None:
    if not any(word.value in words for words in scope.game.board.traits):
        raise Refusal(f"no space or wedge is {quoted(part.text)}. Correct it.")
