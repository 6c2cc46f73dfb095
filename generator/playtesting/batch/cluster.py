"""Workers on a Dask cluster. Dask itself replays the chunks of a worker that is lost."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from generator.playtesting.batch.workers import Workers
from generator.problems import Location, ProjectError, UsageError

_PATIENCE_SECONDS = 15
_CHUNK_SECONDS = 1.5


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise UsageError(
            '--scheduler needs Dask. Install it with: pip install "dask[distributed]"'
        ) from None
    dask: Any = distributed
    location = Location(f"--scheduler {address}")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = dask.Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ProjectError.at(
            location,
            'no scheduler answers there. Start one with "dask scheduler", and give the address '
            "that it prints, like tcp://127.0.0.1:8786.",
        ) from error
    with client:
        _check_workers(client, location)
        threads = sum(client.nthreads().values())
        try:
            yield Workers(partial(client.submit, pure=False), threads, _CHUNK_SECONDS)
        except (dask.KilledWorker, dask.CancelledError) as error:
            raise ProjectError.at(
                location,
                "the cluster lost its scheduler, or several workers in a row. See its logs.",
            ) from error


def _check_workers(client: Any, location: Location) -> None:
    """Another version's bots could play differently, and the result would be a blend."""
    try:
        client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
    except TimeoutError as error:
        raise ProjectError.at(
            location, 'the scheduler has no workers. Start some with "dask worker ADDRESS".'
        ) from error
    ours = version("cardmill")
    for worker, theirs in client.run(version, "cardmill", on_error="return").items():
        if theirs != ours and not isinstance(theirs, OSError):
            raise ProjectError.at(
                location, f"the worker {worker} lacks cardmill {ours}. Install it."
            )
