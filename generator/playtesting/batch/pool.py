"""Opens the workers for a command: this process, a pool of processes, or a Dask cluster."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from generator.playtesting.batch.workers import Workers
from generator.problems import Location, ProjectError, UsageError

_MOST_PROCESSES = 61 if os.name == "nt" else 256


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
    started = False
    try:
        started = pool.submit(bool, 1).result()
        yield Workers(pool.submit, count)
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


def _start_worker() -> None:
    # Ctrl-C reaches the workers too. They leave it to the main process, which ends them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A main process that is killed cannot end its workers."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
