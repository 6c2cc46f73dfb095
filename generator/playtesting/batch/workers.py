"""Shares a job's deals between processes, here or on a Dask cluster."""

import os
import pickle
import signal
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from generator.playtesting.batch.totals import DealBatch, PlaytestTotals
from generator.problems import Location, ProjectError, UsageError
from generator.progress import Progress, unwatched

_MOST_PROCESSES = 61 if os.name == "nt" else 256


@dataclass(frozen=True)
class Workers:
    """`submit` is an executor's. Without one, this process plays. A chunk takes about `seconds`."""

    submit: Callable[..., Any] | None = None
    count: int = 1
    seconds: float = 0.25

    def run(
        self, job: DealBatch, games: int, progress: Progress = unwatched, task: str = ""
    ) -> PlaytestTotals:
        """Chunks are merged in order, so the first faulty game is the one that is reported."""
        games_a_deal = job.setup.games_a_deal
        deals = -(-games // games_a_deal)
        packed = pickle.dumps(job) if self.submit else b""
        tally, waiting = PlaytestTotals(), deque[Any]()
        sent = done = 0
        spent = 0.0
        while done < deals:
            progress(task or "Playing", done * games_a_deal, deals * games_a_deal)
            while sent < deals and len(waiting) < (3 * self.count if self.submit else 1):
                chunk = range(sent, sent + self._chunk_size(done, spent, deals - sent))
                waiting.append(self.submit(_play_packed, packed, chunk) if self.submit else chunk)
                sent = chunk.stop
            oldest = waiting.popleft()
            part, played, seconds = oldest.result() if self.submit else _play(job, oldest)
            tally.merge(part)
            done, spent = done + played, spent + seconds
        return tally

    def _chunk_size(self, done: int, spent: float, left: int) -> int:
        """Small while the pace is unknown, and at the end, so that all finish together."""
        by_pace = int(self.seconds * done / max(spent, 1e-6))
        return max(1, min(by_pace, 4 * done, left // (2 * self.count) if self.submit else left))


def _play(job: DealBatch, deals: range) -> tuple[PlaytestTotals, int, float]:
    started = time.perf_counter()
    return job.play(deals), len(deals), time.perf_counter() - started


def _play_packed(packed: bytes, deals: range) -> tuple[PlaytestTotals, int, float]:
    return _play(_unpacked(packed), deals)


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> DealBatch:
    """A worker sets the rules up once for all its chunks."""
    job: DealBatch = pickle.loads(packed)
    return job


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
    from multiprocessing import active_children

    others = set(active_children())
    # Ctrl-C reaches the workers too. They leave it to this process, which ends them.
    pool = ProcessPoolExecutor(count, None, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield Workers(pool.submit, count)
    except BaseException as error:
        for worker in set(active_children()) - others:
            worker.terminate()
        if isinstance(error, BrokenProcessPool):
            raise ProjectError.at(
                Location("--jobs"), "a worker died, perhaps for lack of memory. Try --jobs 1."
            ) from error
        raise
    finally:
        pool.shutdown()
