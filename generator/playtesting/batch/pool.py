"""Opens the workers for a command: this process, a pool of processes, or a Dask cluster."""

import logging
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from generator.playtesting.batch.workers import Workers
from generator.problems import Location, ProjectError, UsageError

_MOST_PROCESSES = 61 if os.name == "nt" else 256
_SECONDS_TO_ANSWER_CTRL_C = 2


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
    tasks = _Tasks(pool)
    started = False
    try:
        started = pool.submit(bool, 1).result()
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


class _Tasks:
    """Ctrl-C reaches the workers too. It stops their tasks, which bring back where they were.

    On Windows that is also what wakes the main process, since Ctrl-C does not end a wait there.
    """

    def __init__(self, pool: Executor) -> None:
        self._pool = pool
        self._unfinished = deque[Future[Any]]()

    def submit(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        self._forget_finished()
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            task = self._pool.submit(_until_ctrl_c, function, *arguments)
        else:  # the program ignores Ctrl-C, or has its own plans for it
            task = self._pool.submit(function, *arguments)
        self._unfinished.append(task)
        return task

    @contextmanager
    def naming_the_line(self) -> Iterator[None]:
        """If a game hangs, it is in the oldest unfinished task."""
        try:
            yield
        except KeyboardInterrupt as stop:
            self._forget_finished()
            if self._unfinished:
                oldest = self._unfinished[0]
                if wait([oldest], _SECONDS_TO_ANSWER_CTRL_C).done:
                    _repeat_notes(oldest.exception(), stop)
            raise

    def _forget_finished(self) -> None:
        tasks = self._unfinished
        while tasks and tasks[0].done() and tasks[0].exception() is None:
            tasks.popleft()


def _repeat_notes(in_worker: BaseException | None, stop: KeyboardInterrupt) -> None:
    if isinstance(in_worker, KeyboardInterrupt) and hasattr(in_worker, "__notes__"):
        stop.__notes__ = in_worker.__notes__
        logging.getLogger("cardmill").warning(stop.__notes__[0])


def _until_ctrl_c(function: Callable[..., Any], *arguments: object) -> Any:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return function(*arguments)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def _start_worker() -> None:
    # Between tasks, Ctrl-C is left to the main process, which ends the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    logging.getLogger("cardmill").disabled = True  # or each worker would name a line
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A main process that is killed cannot end its workers."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
