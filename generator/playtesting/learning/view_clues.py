"""Clues for rules in Python: a move's kind, cards and words, and the plain parts of the view."""

from collections.abc import Sequence
from operator import itemgetter

from generator.engine import Card, Move, Rules, Turn
from generator.engine.clues import Clue, ClueReader, Option
from generator.engine.rules import named_parts

_MOST_OPTIONS = 20_000
_MOST_PARTS = 6
"""Of numbers, and of lists of cards. Each one slows every choice."""


class ViewClueReader(ClueReader):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._options: dict[tuple[object, ...], Option] = {}

    def read(self, turn: Turn, stage: int) -> tuple[Sequence[Move], list[list[Clue]]]:
        numbers, lists = _plain_parts(turn.view())
        worded = sorted(((str(move), move) for move in turn.moves), key=itemgetter(0))
        clues = []
        for words, move in worded:
            cards = [card for card in move.uses() if isinstance(card, Card)]
            option = self._option(turn.seat, move.kind(), words, cards)
            seen = numbers
            if cards:
                seen = [(what, names.count(cards[0].name)) for what, names in lists]
            clues.append([option.by_stage[stage], *map(option.by_number.__getitem__, seen)])
        return [move for _, move in worded], clues

    def _option(self, seat: int, kind: str, words: str, cards: Sequence[Card]) -> Option:
        key = (seat, kind, words, *[card.design for card in cards])
        if key not in self._options:
            if len(self._options) > _MOST_OPTIONS:
                self._options.clear()
            name = f"{kind}|{self.words_from(seat, words)}"
            traits = self.traits_of(kind, cards)
            if cards:  # its words may also say where or how, which makes each of them rare
                traits += [(name, 0.5), *((f"{kind}|with {card.name}", 1.0) for card in cards[1:])]
                name = f"{kind}|card {cards[0].name}"
            self._options[key] = Option(kind, name, traits)
        return self._options[key]


def _plain_parts(view: object) -> tuple[list[tuple[str, float]], list[tuple[str, list[str]]]]:
    """The view's whole numbers, and the names in each of its lists of cards."""
    numbers: list[tuple[str, float]] = []
    lists = []
    for what, part in named_parts(view):
        if isinstance(part, int) and abs(part) < 2**53:
            numbers.append((what, part))
        elif isinstance(part, list | tuple) and part and isinstance(part[0], Card):
            lists.append((what, [card.name for card in part if isinstance(card, Card)]))
    return numbers[:_MOST_PARTS], lists[:_MOST_PARTS]
