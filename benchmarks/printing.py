"""How fast cards are built, beside protograf."""

import json
import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

from decks import deck_of, photo_deck
from tools import (
    HERE,
    WORK,
    Row,
    Usage,
    environment,
    measure,
    python_3_13,
    side_by_side,
)


def build(tools: Path, folder: Path) -> Usage:
    shutil.rmtree(folder / "output", ignore_errors=True)
    return measure([tools / "cardmill", "build"], folder)


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in (folder / "output").rglob("*.pdf")) / 1e6


def printing(tools: Path) -> Iterator[Row]:
    peer = environment("protograf", "protograf==0.6.0", python_3_13()) / "python"

    def protograf(folder: Path) -> Usage:
        return measure([peer, HERE / "peers/protograf_deck.py", "cards.csv", "peer.pdf"], folder)

    small, large, empty = deck_of(200), deck_of(2000), WORK / "empty"
    empty.mkdir(exist_ok=True)
    protograf(small)  # warms its font cache
    runs = [partial(build, tools, small), partial(protograf, small), partial(build, tools, empty)]
    ours, theirs, kits = side_by_side(runs, 15)
    yield _beside("200 cards", ours, theirs, megabytes(small), (8, 200, 0.5))
    more, theirs_more = side_by_side([partial(build, tools, large), partial(protograf, large)], 3)
    yield _beside("2,000 cards", more, theirs_more, megabytes(large), (12, 450, 5))
    more, most = side_by_side([partial(build, tools, deck) for deck in (large, deck_of(20_000))], 5)
    yield (
        "20,000 cards",
        f"{most.cpu:.1f} s, {most.cpu / more.cpu:.1f} times our 2,000; {most.mebibytes:.0f} MiB",
        "at most 11 times; under 1.5 GiB",
        most.cpu <= 11 * more.cpu and most.mebibytes < 1536,
    )
    folder = photo_deck(200, tools / "python")
    photos = build(tools, folder)
    yield (
        "200 cards, each with a 12-megapixel photo",
        f"{photos.cpu:.1f} s; {photos.mebibytes:.0f} MiB; {megabytes(folder):.1f} MB",
        "under 1 GiB and 60 MB",
        photos.mebibytes < 1024 and megabytes(folder) < 60,
    )
    yield (
        "All three bundled kits",
        f"{kits.cpu:.2f} s, {kits.cpu / theirs.cpu:.2f} of protograf's 200 cards",
        "at most 0.5",
        kits.cpu <= theirs.cpu / 2,
    )
    delay = _preview_delay(tools, deck_of(200, "preview"))
    yield (
        "From saving one card of 200 to its picture in `preview` (wall)",
        f"{delay:.2f} s, {delay / ours.wall:.2f} of a cold build",
        "at most 0.5",
        delay <= ours.wall / 2,
    )
    commands = ([tools / "cardmill", "--help"], [tools / "python", "-c", "import typer"])
    shown, bare = side_by_side([partial(measure, command) for command in commands], 11)
    yield (
        "`cardmill --help`",
        f"{shown.cpu:.3f} s, {shown.cpu / bare.cpu:.1f} times `import typer`",
        "at most 3 times",
        shown.cpu <= 3 * bare.cpu,
    )


def _beside(work: str, ours: Usage, theirs: Usage, size: float, mark: tuple[float, ...]) -> Row:
    times, memory, largest = mark
    return (
        work,
        f"{ours.cpu:.2f} s, **{theirs.cpu / ours.cpu:.1f} times faster** than protograf's "
        f"{theirs.cpu:.1f} s; {ours.mebibytes:.0f} MiB; {size:.2f} MB",
        f"{times} times; {memory} MiB; {largest} MB",
        theirs.cpu >= times * ours.cpu and ours.mebibytes <= memory and size <= largest,
    )


def _preview_delay(tools: Path, folder: Path) -> float:
    """It asks what the page asks: the new state, then the changed picture."""
    command = [str(tools / "cardmill"), "preview", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            greeting = server.stdout.readline() if server.stdout else ""
            address = re.findall(r"http://\S+/", greeting)[0]
            fetch = build_opener(ProxyHandler({})).open
            state, cards, delays = json.load(fetch(f"{address}state")), folder / "cards.csv", []
            original = cards.read_text()
            for edit in range(7):
                time.sleep(0.3)
                started, before = time.perf_counter(), _first_face(state)
                cards.write_text(original.replace("\n", f"\n{edit} ", 1))
                while _first_face(state) == before:
                    state = json.load(fetch(f"{address}state?after={state['version']}"))
                fetch(f"{address}faces/{_first_face(state)}.png").read()
                delays.append(time.perf_counter() - started)
        finally:
            server.terminate()  # not Ctrl-C, which a background job ignores
    return statistics.median(delays)


def _first_face(state: Any) -> str:
    return str(state["games"][0]["decks"][0]["cards"][0]["front"])
