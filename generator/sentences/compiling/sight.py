"""What can be told of a choice of cards before the game is played, to spare checks during it."""

from generator.sentences.compiling.scan_code import may_move_cards
from generator.sentences.tree import (
    ACTOR,
    ASKED_OF,
    Definition,
    Lookup,
    Operation,
    Phrase,
    Scan,
    ZoneKind,
    phrases_in,
)


def is_in_sight(cards: Phrase, chooser: Phrase | None = ACTOR) -> bool:
    """Whether they are sure to lie in one zone, which the chooser sees."""
    match cards:
        case Operation(name="or"):
            return all(is_in_sight(one, chooser) for one in cards.operands)
        case Operation(name="contents", operands=(Lookup(what=ZoneKind() as zone) as place,)):
            return zone.sight == "open" or (
                zone.sight == "private" and place.operands == (chooser,)
            )
        case Scan(name="filter" | "highest" | "second", operands=(source, body)):
            return is_in_sight(source, chooser) and not any(map(may_move_cards, phrases_in(body)))
        case Lookup(what=Definition(phrase=phrase)) if phrase:
            return is_in_sight(phrase, ASKED_OF if cards.operands[0] == chooser else None)
    return False
