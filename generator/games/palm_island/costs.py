"""Amounts of resources: how they are spelled, and which stored cards can pay them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from generator.engine import Kit, Unplayable
from generator.games.palm_island.parsing import Miswritten, suggest

Amount = tuple[int, ...]
"""How many of each resource, in the order of the `resources` setting."""

Cost = tuple[Amount, ...]
"""The alternatives, of which one is paid whole. "free" is one alternative of nothing."""

# The card templates split the same strings, so only the spelling that they print is accepted.
_TERM = re.compile(r"([1-9][0-9]{0,2}) (\S+)")
_RESOURCE = re.compile(r"(?!or$|free$)[^\W\d][\w-]*")


def read_resources(kit: Kit) -> tuple[str, ...]:
    names = kit.setting("resources", tuple)
    words = all(isinstance(name, str) and _RESOURCE.fullmatch(name) for name in names)
    if not names or not words or len(set(names)) < len(names):
        raise Unplayable(
            '"resources" must list different single words, like [wood, fish], '
            'and none can be "or" or "free".',
            setting="resources",
        )
    return names


def read_amount(text: str, resources: Sequence[str]) -> Amount:
    amount = dict.fromkeys(resources, 0)
    for term in text.split(" + "):
        found = _TERM.fullmatch(term)
        if not found:
            raise Miswritten(
                f'Write each term as a number from 1 to 999 and a resource, like "2 {resources[0]}"'
                ', and join terms with " + ".'
            )
        number, resource = found.groups()
        if resource not in amount:
            raise Miswritten(f'"{resource}" is not in "resources". {suggest(resource, resources)}')
        if amount[resource]:
            raise Miswritten(f"It names {resource} twice. Add the two numbers up.")
        amount[resource] = int(number)
    return tuple(amount.values())


def read_cost(text: str, resources: Sequence[str]) -> Cost:
    if text == "free":
        return ((0,) * len(resources),)
    try:
        return tuple(read_amount(part, resources) for part in text.split(" or "))
    except Miswritten as mistake:
        raise Miswritten(
            f'{mistake} A cost may join alternatives with " or ", or be just "free".'
        ) from None


@lru_cache(maxsize=1 << 12)
def still_owed(price: Amount, paid: Amount) -> Amount:
    return tuple([max(owed - given, 0) for owed, given in zip(price, paid, strict=True)])


def payments(price: Amount, stock: tuple[Amount, ...]) -> tuple[tuple[int, ...], ...]:
    """Each set of stored cards, by index, that covers a price with none to spare."""
    if not any(price):
        return ((),)
    if not stock:
        return ()
    earlier = stock[:-1]
    without = _known_payments(price, earlier)
    rest = still_owed(price, stock[-1])
    if rest == price or not (others := _known_payments(rest, earlier)):
        return without
    # The last card is spare beside any that cover the price by themselves.
    needing_it = [(*cards, len(earlier)) for cards in others if cards not in without]
    return tuple(sorted([*without, *needing_it]))


_known_payments = lru_cache(maxsize=1 << 15)(payments)
