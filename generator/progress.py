"""How long jobs say how far they are, without knowing who listens."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, how much is done, and how much there is."""


def unwatched(task: str, done: int, total: int) -> None:
    """The progress of a job that nobody watches."""
