"""How fast games are played, beside RLCard and OpenSpiel."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from hearts import open_spiel, run_hearts
from tools import (
    GAMES,
    HERE,
    Row,
    Usage,
    environment,
    measure,
    playtest,
    side_by_side,
)

_UNO_DECISIONS = 250_000
_HEARTS_DECISIONS = 500_000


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
