"""How cards, players and lists are named in moves, in news and on the table."""

from collections.abc import Iterable

from generator.engine import Card


def face(fruit: Card) -> str:
    """All that tells fruit cards apart in play: "Mango 6"."""
    return f"{fruit.name} {int(fruit.points)}"


def player(seat: int) -> str:
    return f"Player {seat + 1}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(things: Iterable[object]) -> str:
    *others, last = [str(thing) for thing in things] or ["nothing"]
    return f"{', '.join(others)} and {last}" if others else last
