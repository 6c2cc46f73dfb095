"""How long a designer waits for a playtest, a report, and a kit to publish."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from tools import CACHE, WORK, Row, Usage, measure, playtest, side_by_side, spread

_BOARD_EXAMPLES = ("paper-boats", "clover-hollow")


def _new(tools: Path, example: str) -> Path:
    """A project made from an example, with no training in the cache."""
    folder = WORK / example
    for old in (folder, CACHE):
        shutil.rmtree(old, ignore_errors=True)
    measure([tools / "cardmill", "new", folder, "--from", example])
    return folder


def _run(tools: Path, folder: Path, command: str) -> Usage:
    shutil.rmtree(folder / "output", ignore_errors=True)
    return measure([tools / "cardmill", *command.split()], folder)


def publishing(tools: Path) -> Iterator[Row]:
    folder = _new(tools, "paper-boats")
    runs = [
        lambda: _run(tools, folder, "build"),
        lambda: _run(tools, folder, "build --language de"),
        lambda: _run(tools, folder, "export pnp"),
    ]
    english, german, published = side_by_side(runs, 3)
    yield (
        "`build --language de` of `paper-boats`",
        f"{german.cpu:.1f} s, {german.cpu / english.cpu:.2f} times its English build "
        f"({spread(german, english)})",
        "",
        None,
    )
    sizes = [path.stat().st_size / 1e6 for path in folder.glob("output/*/pnp/*.pdf")]
    yield (
        f"Its `export pnp`, which is {len(sizes)} PDFs",
        f"{published.cpu:.1f} s; {published.mebibytes:.0f} MiB; at most {max(sizes):.1f} MB each",
        "",
        None,
    )


def waiting(tools: Path) -> Iterator[Row]:
    folder = _new(tools, "guildhall")
    for run in ("the first time, which trains once", "again, from the cache"):
        used = _run(tools, folder, "playtest --jobs 1")
        yield f"`playtest` of `guildhall`, {run}", f"{used.cpu:.0f} s", "", None
    used = playtest(tools, "harvest-island", "--cards --games 100")
    yield (
        "`playtest harvest-island --cards --games 100`, which sets `search` against the heuristic",
        f"{used.cpu:.0f} s, and finds it {json.loads(used.output)['bot_check']}",
        "",
        None,
    )
    for example in _BOARD_EXAMPLES:
        used = _run(tools, _new(tools, example), "playtest --report report.html")
        yield (
            f"`playtest --report` of `{example}`, the first time",
            f"{used.cpu:.0f} s; {used.wall:.0f} s wall",
            "",
            None,
        )
