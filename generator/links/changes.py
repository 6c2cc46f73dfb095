"""Says how a deck's cards differ between two readings of its list."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from generator.model import CardDesign, Count
from generator.model.twins import twins_of
from generator.model.values import as_text


class EditedCard(NamedTuple):
    """A card that changed, with the old and the new text of each field that differs."""

    card: str
    fields: dict[str, tuple[str, str]]


@dataclass(frozen=True)
class ListChanges:
    """How two lists of cards differ. A card that is renamed counts as removed and added."""

    added: list[str]
    removed: list[str]
    edited: list[EditedCard]
    reordered: bool

    def to_json(self) -> dict[str, object]:
        edited = [
            {
                "card": card,
                "fields": {name: {"old": old, "new": new} for name, (old, new) in fields.items()},
            }
            for card, fields in self.edited
        ]
        return {
            "added": self.added,
            "removed": self.removed,
            "edited": edited,
            "reordered": self.reordered,
        }


def compare_cards(old: Sequence[CardDesign], new: Sequence[CardDesign]) -> ListChanges:
    # Unchanged cards are paired off first, as several may share a name.
    gone, came = _unmatched(old, new), _unmatched(new, old)
    by_name: dict[str, deque[CardDesign]] = defaultdict(deque)
    for card in gone:
        by_name[card.name].append(card)
    added, edited = [], []
    for card in came:
        if by_name[card.name]:
            edited.append(_edit(by_name[card.name].popleft(), card))
        else:
            added.append(card.name)
    removed = [card.name for cards in by_name.values() for card in cards]
    reordered = not (gone or came) and list(map(_texts, old)) != list(map(_texts, new))
    return ListChanges(added, removed, edited, reordered)


def _unmatched(cards: Sequence[CardDesign], others: Sequence[CardDesign]) -> list[CardDesign]:
    spare = Counter(frozenset(_texts(card).items()) for card in others)
    unmatched = []
    for card in cards:
        key = frozenset(_texts(card).items())
        if spare[key]:
            spare[key] -= 1
        else:
            unmatched.append(card)
    return unmatched


def _edit(old: CardDesign, new: CardDesign) -> EditedCard:
    before, after = _texts(old), _texts(new)
    pairs = {name: (before.get(name, ""), after.get(name, "")) for name in after | before}
    return EditedCard(new.name, {name: pair for name, pair in pairs.items() if pair[0] != pair[1]})


def _texts(card: CardDesign) -> dict[str, str]:
    """All that a row says, less its blanks: a new, empty column changes no card."""
    texts = {name: as_text(value) for name, value in card.fields.items()}
    texts |= {
        twin.name: twin.text for one in card.fields.values() for twin in twins_of(one).values()
    }
    texts["count"] = _count_text(card.count)
    texts["front"] = card.front.name if card.front else ""
    texts["back"] = card.back.name if card.back else ""
    return {name: text for name, text in texts.items() if text}


def _count_text(count: Count) -> str:
    tables = (f"{players} players: {number}" for players, number in count.by_players.items())
    return ", ".join(tables) or str(count.most)
