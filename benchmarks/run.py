"""Measures cardmill beside its peers, and prints the tables of docs/figures.md.

    python benchmarks/run.py [printing] [playing] [bots] [balance]

With no name it runs all four. It needs Linux or macOS, Python 3.13 for protograf, and DejaVu Sans.
Beside each figure it shows the mark that we hold ourselves to, which the docs leave out.
The table of verdicts comes from verdicts.py.
"""

import json
import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

from balance import print_balance
from decks import deck_of, photo_deck
from hearts import open_spiel, run_hearts
from tools import HERE, WORK, Usage, environment, measure, playtest, python_3_13, side_by_side

Row = tuple[str, str, str, bool | None]
"""The work, what was measured, the mark, and whether it holds."""

GAMES = ("harvest-island", "hot-potato-harvest", "palm-island")
_UNO_DECISIONS = 250_000
_HEARTS_DECISIONS = 500_000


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


def _uno(python: Path) -> Usage:
    """Its CPU time leaves out RLCard's start-up. Ours includes our own."""
    used = measure([python, HERE / "peers/rlcard_uno.py", _UNO_DECISIONS])
    return used._replace(cpu=float(used.output))


def _hearts(python: Path) -> Usage:
    """Its CPU time leaves out OpenSpiel's start-up."""
    used = run_hearts(python, "time", _HEARTS_DECISIONS)
    return used._replace(cpu=float(used.output))


def _bramble(tools: Path) -> Row:
    options, folder = "--bots random --games 400 --jobs 1", HERE.parent / "examples/bramble"
    runs = [partial(playtest, tools, "bramble", options, folder), partial(_hearts, open_spiel())]
    ours, peer = side_by_side(runs, 3)
    rate, theirs = json.loads(ours.output)["decisions"] / ours.cpu, _HEARTS_DECISIONS / peer.cpu
    return (
        "`bramble`, in sentences, 4 random, one core",
        f"{rate:,.0f} decisions a second, {rate / theirs:.2f} of OpenSpiel's {theirs:,.0f}",
        "",
        None,
    )


def playing(tools: Path) -> Iterator[Row]:
    uno = environment("rlcard", "rlcard==1.2.0") / "python"
    for game, players in zip(GAMES, (4, 4, 1), strict=True):
        options = f"--bots random --players {players} --games 4000 --jobs 1"
        marked = game == "harvest-island"
        runs = [partial(playtest, tools, game, options), partial(_uno, uno)]
        ours, peer = side_by_side(runs, 15 if marked else 3)
        rate, theirs = json.loads(ours.output)["decisions"] / ours.cpu, _UNO_DECISIONS / peer.cpu
        yield (
            f"`{game}`, {players} random, one core",
            f"{rate:,.0f} decisions a second, **{rate / theirs:.1f} times** RLCard's {theirs:,.0f}",
            "5 times" if marked else "",
            rate >= 5 * theirs if marked else None,
        )
    yield _bramble(tools)
    runs = [partial(playtest, tools, GAMES[0], f"--games 2000 --jobs {jobs}") for jobs in (1, 2)]
    one, two = side_by_side(runs, 7)
    yield (
        "2,000 games with `--jobs 2` (wall)",
        f"{two.wall:.1f} s, {one.wall / two.wall:.2f} times faster than `--jobs 1`",
        "1.7 times",
        one.wall >= 1.7 * two.wall and one.output == two.output,
    )


def bots(tools: Path) -> Iterator[Row]:
    for game in GAMES[:2]:
        for pair, games, mark in (("heuristic,random", 1000, 0.85), ("search,heuristic", 200, 0.6)):
            used = playtest(tools, game, f"--bots {pair} --rotate --games {games}")
            bot = json.loads(used.output)["bots"][0]
            low, high = bot["win_share_ci"]
            yield (
                f"`{game}`: {pair.replace(',', ' against ')}, {games:,} games",
                f"wins {bot['win_share']:.1%} ({low:.1%} to {high:.1%}); "
                f"{used.cpu / games:.2g} s a game",
                f"{mark:.0%}",
                bot["win_share"] >= mark,
            )
    for name, games, mark in (("heuristic", 1000, 24), ("search", 50, 38)):
        used = playtest(tools, GAMES[2], f"--bots {name} --games {games}")
        bot = json.loads(used.output)["bots"][0]
        low, high = bot["mean_score_ci"]
        yield (
            f"`{GAMES[2]}`: {name}, {games:,} deals",
            f"{bot['mean_score']:.1f} stars ({low:.1f} to {high:.1f}); "
            f"{used.cpu / games:.2g} s a game",
            f"{mark} stars; 5 s",
            bot["mean_score"] >= mark and used.cpu / games <= 5,
        )


def main() -> None:
    parts = {part.__name__: part for part in (printing, playing, bots)}
    if not set(sys.argv[1:]) <= {*parts, "balance"}:
        sys.exit(__doc__)
    tools = environment("cardmill", str(HERE.parent))
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}"
    )
    for name in sys.argv[1:] or [*parts, "balance"]:
        if name == "balance":
            print_balance(tools)
            continue
        print(f"\n| {name.capitalize()} | Measured | Mark | Holds |\n|---|---|---|---|")
        for work, measured, mark, holds in parts[name](tools):
            verdict = {None: "", True: "yes", False: "**no**"}[holds]
            print(f"| {work} | {measured} | {mark} | {verdict} |", flush=True)


if __name__ == "__main__":
    main()
