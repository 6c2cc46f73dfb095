"""Installs each tool in an environment of its own, and measures whole processes."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
WORK = HERE / ".work"
CACHE = WORK / "cache"
"""Where cardmill keeps its trainings during a run, in place of your own cache."""

GAMES = ("harvest-island", "hot-potato-harvest", "palm-island")

Command = Sequence[str | Path | int]

Row = tuple[str, str, str, bool | None]
"""The work, what was measured, the mark, and whether it holds."""


class Usage(NamedTuple):
    """CPU time counts every process and thread. Memory is the peak of the largest process.

    The mean of several runs keeps them in `rounds`.
    """

    cpu: float
    wall: float
    mebibytes: float
    output: str
    rounds: Sequence["Usage"] = ()


def environment(name: str, requirement: str, python: str = sys.executable) -> Path:
    """Its bin folder. A path is installed afresh each time, and a peer only once."""
    folder = WORK / name
    done = folder / "installed"
    pip = [str(folder / "bin/python"), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    if not done.exists():
        print(f"Installing {name}", file=sys.stderr)
        measure([python, "-m", "venv", "--clear", folder])
        measure([*pip, requirement])
        done.touch()
    elif Path(requirement).is_dir():
        measure([*pip, "--force-reinstall", "--no-deps", requirement])
    return folder / "bin"


def python_3_13() -> str:
    found = [*Path.home().glob(".pyenv/versions/3.13*/bin/python"), shutil.which("python3.13")]
    if not any(found):
        sys.exit("protograf needs Python 3.13. Put python3.13 on the PATH.")
    return str(next(filter(None, found)))


def measure(command: Command, folder: Path = HERE) -> Usage:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen([*map(str, command)], cwd=folder, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{command} failed:\n{errors.read()[-2000:]}")
        mebibytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Usage(usage.ru_utime + usage.ru_stime, wall, mebibytes, output.read())


def playtest(tools: Path, game: str, options: str, folder: Path = WORK) -> Usage:
    return measure([tools / "cardmill", "playtest", game, "--json", *options.split()], folder)


def side_by_side(runs: Sequence[Callable[[], Usage]], times: int) -> list[Usage]:
    """The means of each. They take turns, so that busy spells slow all alike.

    A shared machine has a fast and a slow pace, and a median would jump between the two.
    """
    rounds = [[run() for run in runs] for _ in range(times)]
    return [_mean(own) for own in zip(*rounds, strict=True)]


def _mean(rounds: Sequence[Usage]) -> Usage:
    means = (statistics.fmean(one[part] for one in rounds) for part in range(3))
    return Usage(*means, rounds[-1].output, rounds)


def spread(top: Usage, bottom: Usage, scale: float = 1, digits: int = 2, of: str = "cpu") -> str:
    """The range of `scale * top / bottom` over the rounds of `side_by_side`, as "0.71 to 0.83"."""
    pairs = zip(top.rounds, bottom.rounds, strict=True)
    ratios = [scale * getattr(one, of) / getattr(other, of) for one, other in pairs]
    return f"{min(ratios):.{digits}f} to {max(ratios):.{digits}f}"
