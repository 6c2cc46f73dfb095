"""A real Dask cluster, on loopback."""

import os
import socket
import sys
import time

import pytest
from distributed import LocalCluster

import generator
from generator.playtesting.batch import cluster as clusters
from tests.support.projects import cardmill

# Before Python 3.13, Dask on Windows waits for five equal readings of the clock, which ticks
# coarsely there. Wine's can be too fine for that, and then the wait never ends.
needs_dasks_clock = pytest.mark.skipif(
    os.name == "nt" and sys.version_info < (3, 13) and len({time.time() for _ in range(1000)}) > 50,
    reason="Dask needs the coarse clock of Windows",
)

# The first worker to reach its 40th game dies on the spot.
DYING = """
import os
started = 0

def maybe_die():
    global started
    started += 1
    if started == 40 and os.getpid() != {parent} and not os.path.exists({mark!r}):
        open({mark!r}, "w").close()
        os._exit(1)
"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        local_directory=tmp_path_factory.mktemp("dask"),
        silence_logs=100,
    ) as cluster:
        yield cluster.scheduler_address


@needs_dasks_clock
def test_a_cluster_plays_a_rules_file_as_this_machine_does_and_survives_a_lost_worker(
    market, address
):
    mark = market.folder / "died"
    market.edit(
        "market_rules.py",
        "@dataclass(",
        DYING.format(parent=os.getpid(), mark=str(mark)) + "@dataclass(",
    )
    market.edit(
        "market_rules.py", "        return Market(", "        maybe_die()\n        return Market("
    )
    options = ["playtest", "--games", 300, "--cards", "--json"]
    assert cardmill(*options, "--scheduler", address).out == cardmill(*options, "--jobs", 1).out
    assert mark.exists()
    market.edit(
        "market_rules.py",
        "maybe_die()\n        return",
        f"1 / (os.getpid() == {os.getpid()})\n        return",
    )
    assert "ZeroDivisionError" in cardmill(*options, "--scheduler", address, status=1).err


@needs_dasks_clock
def test_no_scheduler_is_an_error(market, monkeypatch):
    monkeypatch.setattr(clusters, "_PATIENCE_SECONDS", 0.3)
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        with pytest.raises(generator.ProjectError, match="no scheduler answers"):
            generator.playtest(scheduler=f"tcp://127.0.0.1:{unlistening.getsockname()[1]}")


def test_without_dask_it_says_what_to_install(market, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install" in cardmill("playtest", "--scheduler", "unused", status=2).err


@needs_dasks_clock
def test_a_cluster_tunes_as_this_machine_does(market, address):
    options = ["tune", "--vary", "hand_size=2..4", "--goal", "seats", "--games", 40, "--json"]
    assert cardmill(*options, "--scheduler", address).out == cardmill(*options, "--jobs", 1).out
