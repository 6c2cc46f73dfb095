"""Runs tasks in a pool of processes so that Ctrl-C stops them, and names the rules' line."""

import logging
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

_SECONDS_TO_ANSWER_CTRL_C = 2
_SECONDS_TO_HOLD_CTRL_C = 0.1


@contextmanager
def signals_held() -> Iterator[None]:
    """Ctrl-C inside the pool's own code can leave a lock taken, and then the pool never ends."""
    handlers = {}
    held = []
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            if callable(signal.getsignal(number)):
                handlers[number] = signal.signal(number, lambda came, _: held.append(came))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for came in held:
            signal.raise_signal(came)


@dataclass(frozen=True)
class Task:
    """A future that takes Ctrl-C only between short waits.

    The waits also wake the main process on Windows, where Ctrl-C does not end one.
    """

    future: Future[Any]

    def result(self) -> Any:
        while True:
            with signals_held():
                if wait([self.future], _SECONDS_TO_HOLD_CTRL_C).done:
                    return self.future.result()


class Tasks:
    """Ctrl-C reaches the workers too. It stops their tasks, which bring back where they were."""

    def __init__(self, pool: Executor, workers: int) -> None:
        self._pool = pool
        self._workers = workers
        self._unfinished = deque[Future[Any]]()

    def submit(self, function: Callable[..., Any], *arguments: object) -> Task:
        stops_on_ctrl_c = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        with signals_held():
            while self._unfinished and _succeeded(self._unfinished[0]):
                self._unfinished.popleft()
            if stops_on_ctrl_c:
                future = self._pool.submit(_until_ctrl_c, function, *arguments)
            else:  # the program ignores Ctrl-C, or has its own plans for it
                future = self._pool.submit(function, *arguments)
            self._unfinished.append(future)
        return Task(future)

    @contextmanager
    def naming_the_line(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt as stop:
            with signals_held():
                notes = self._notes_of_oldest_game()
            if notes:
                stop.__notes__ = notes
                logging.getLogger("cardmill").warning(notes[0])
            raise

    def _notes_of_oldest_game(self) -> list[str]:
        """A game that hangs is in the oldest task, unless that one had not reached the rules."""
        deadline = time.monotonic() + _SECONDS_TO_ANSWER_CTRL_C
        unfinished = [future for future in self._unfinished if not _succeeded(future)]
        for future in unfinished[: self._workers]:
            if wait([future], max(0, deadline - time.monotonic())).done:
                in_worker = future.exception()
                if isinstance(in_worker, KeyboardInterrupt) and hasattr(in_worker, "__notes__"):
                    return in_worker.__notes__
        return []


def _succeeded(future: Future[Any]) -> bool:
    return future.done() and future.exception() is None


def _until_ctrl_c(function: Callable[..., Any], *arguments: object) -> Any:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return function(*arguments)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
