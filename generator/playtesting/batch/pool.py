"""Opens the workers for a command: this process, a pool of processes, or a Dask cluster."""

import logging
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

from generator.playtesting.batch.workers import Workers
from generator.problems import Location, ProjectError, UsageError

_MOST_PROCESSES = 61 if os.name == "nt" else 256
_SECONDS_TO_ANSWER_CTRL_C = 2
_SECONDS_TO_HOLD_CTRL_C = 0.1


def open_workers(jobs: int | None, scheduler: str | None = None) -> AbstractContextManager[Workers]:
    """`jobs` of None is one for each core."""
    if jobs is not None and jobs < 1:
        raise UsageError(f"There cannot be {jobs} jobs. Give 1 or more.")
    if scheduler:
        from generator.playtesting.batch.cluster import cluster

        return cluster(scheduler)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(jobs or cores or 1, _MOST_PROCESSES)
    return nullcontext(Workers()) if count == 1 else _processes(count)


@contextmanager
def _processes(count: int) -> Iterator[Workers]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children, get_start_method

    others = set(active_children())
    pool = ProcessPoolExecutor(count, initializer=_start_worker)
    tasks = _Tasks(pool, count)
    started = False
    try:
        with _signals_held():
            first = _Task(pool.submit(bool, 1))
        started = first.result()
        with tasks.naming_the_line():
            yield Workers(tasks.submit, count)
    except BaseException as error:
        for worker in set(active_children()) - others:
            worker.terminate()
        if isinstance(error, BrokenProcessPool):
            cause = "a worker died, perhaps for lack of memory. Try --jobs 1."
            if not started and get_start_method() != "fork":
                cause = (
                    "the workers could not start. Each one imports your script, so put its work "
                    'under `if __name__ == "__main__":`, or use jobs=1.'
                )
            raise ProjectError.at(Location("--jobs"), cause) from error
        raise
    finally:
        pool.shutdown()


@contextmanager
def _signals_held() -> Iterator[None]:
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
class _Task:
    """A future that takes Ctrl-C only between short waits."""

    future: Future[Any]

    def result(self) -> Any:
        while True:
            with _signals_held():
                if wait([self.future], _SECONDS_TO_HOLD_CTRL_C).done:
                    return self.future.result()


class _Tasks:
    """Ctrl-C reaches the workers too. It stops their tasks, which bring back where they were."""

    def __init__(self, pool: Executor, workers: int) -> None:
        self._pool = pool
        self._workers = workers
        self._unfinished = deque[Future[Any]]()

    def submit(self, function: Callable[..., Any], *arguments: object) -> _Task:
        stops_on_ctrl_c = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        with _signals_held():
            while self._unfinished and _succeeded(self._unfinished[0]):
                self._unfinished.popleft()
            if stops_on_ctrl_c:
                future = self._pool.submit(_until_ctrl_c, function, *arguments)
            else:  # the program ignores Ctrl-C, or has its own plans for it
                future = self._pool.submit(function, *arguments)
            self._unfinished.append(future)
        return _Task(future)

    @contextmanager
    def naming_the_line(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt as stop:
            with _signals_held():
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


def _start_worker() -> None:
    # Between tasks, Ctrl-C is left to the main process, which ends the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a forked worker starts with signals held
    logging.getLogger("cardmill").disabled = True  # or each worker would name a line
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A main process that is killed cannot end its workers."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
