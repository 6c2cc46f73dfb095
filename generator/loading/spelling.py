"""Tells a mistyped key from a designer's own field, which may have any name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from generator.loading.keys import COUNT_HEADINGS
from generator.model import Card
from generator.problems import Problems, Severity, quoted

# Real words that are one slip away from a key.
_WORDS = frozenset(
    "font court mount fount county frost frond fronte ack ach site side sire shade share "
    "shake shame shale shave scape snape".split()
)


def _swaps(word: str) -> set[str]:
    return {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)}


def _drops(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word))}


def _one_slip_apart(left: str, right: str) -> bool:
    if len(left) == len(right):
        return sum(a != b for a, b in zip(left, right, strict=True)) <= 1 or left in _swaps(right)
    return left in _drops(right) or right in _drops(left)


@lru_cache(maxsize=1024)
def mistaken_key(name: str, keys: tuple[str, ...]) -> tuple[Severity, str] | None:
    """Whether a field's name looks like a slip for one of `keys`, and how sure that is."""
    word = name.lower()
    if name in keys or word in _WORDS or len(word) > 20:
        return None
    for key in keys:
        doubled = {key[: at + 1] + key[at:] for at in range(len(key))}
        if word == key or word in _swaps(key) | _drops(key) | doubled:
            return "error", f'unknown key {quoted(name)}. Did you mean "{key}"?'
        # Too many words are one letter from "back" or "each" to doubt them.
        if (len(key) > 4 and _one_slip_apart(word, key)) or (
            key == "count" and word in COUNT_HEADINGS
        ):
            return (
                "warning",
                f'{quoted(name)} is read as a field of your own. Did you mean "{key}"?',
            )
    return None


def warn_of_rare_fields(cards: Sequence[Card], problems: Problems) -> None:
    """A rare field, on a card that lacks a common one of nearly the same name, is a slip."""
    written = {card.location.line: card for card in cards}.values()
    uses = Counter(name for card in written for name in card.fields)
    common = [name for name, _ in uses.most_common(100)]
    for card in written:
        for name in card.fields:
            if uses[name] <= 2 and (meant := _meant(name, card, common, uses)):
                problems.warn(
                    card.location,
                    f'other cards have "{meant}", but this one has {quoted(name)}. '
                    f'Did you mean "{meant}"?',
                )


def _meant(name: str, card: Card, common: Iterable[str], uses: Counter[str]) -> str | None:
    for other in common:
        # cost1 and cost2 are different fields on purpose.
        numbered = name.rstrip("0123456789") == other.rstrip("0123456789")
        if other in card.fields or uses[other] < uses[name] or numbered or len(name) > 40:
            continue
        mine, theirs = name.lower(), other.lower()
        if uses[other] == uses[name]:
            if mine in _swaps(theirs) and list(uses).index(other) < list(uses).index(name):
                return other
        elif mine == theirs or (len(other) > 3 and _one_slip_apart(mine, theirs)):
            return other
    return None
