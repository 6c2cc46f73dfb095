"""What a game says besides its moves, and whether anybody is listening."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Self

hears_news = ContextVar("hears_news", default=False)
hears_trace = ContextVar("hears_trace", default=False)


@contextmanager
def listening(*, trace: bool = False) -> Iterator[None]:
    """A State made in here collects `news`, and `trace` if asked, from its first line on."""
    with_news, with_trace = hears_news.set(True), hears_trace.set(trace)
    try:
        yield
    finally:
        hears_news.reset(with_news)
        hears_trace.reset(with_trace)


class Told(str):
    """A line of news that only `seats` hear."""

    seats: tuple[int, ...]

    def __new__(cls, news: str, seats: Iterable[int] = ()) -> Self:
        line = super().__new__(cls, news)
        line.seats = tuple(sorted(set(seats)))
        return line


def is_heard(line: str, seat: int) -> bool:
    return not isinstance(line, Told) or seat in line.seats


class Trace(list[str]):
    """Lines for `--log` alone. Its class tells it from a `trace` of the rules' own."""

    def __init__(self) -> None:
        super().__init__()
        self.length_at_news: dict[int, int] = {}
        """By a line's index in the news, how many lines of trace came before it."""
