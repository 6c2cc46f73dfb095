"""Measures cardmill beside its peers, and prints the tables of docs/figures.md.

    python benchmarks/run.py [PART ...]

The parts are printing, frames, publishing, studio, playing, waiting, bots, balance, hearts,
board_games, learning and verdicts. With no name it runs them all, in that order. It needs Linux or
macOS, Python 3.13 for protograf, Chromium and DejaVu.
Beside each figure it shows the mark that we hold ourselves to, which the docs leave out.
"""

import os
import platform
import sys

from balance import print_balance
from bots import bots
from frames import frames
from playing import playing
from printing import printing
from tools import CACHE, HERE, environment, measure
from waiting import publishing, waiting

SCRIPTS = ("hearts", "board_games", "learning", "verdicts")
"""They print their own figures, and can also be run alone."""


def main() -> None:
    parts = {part.__name__: part for part in (printing, frames, publishing, playing, waiting, bots)}
    names = ["printing", "frames", "publishing", "studio", "playing", "waiting", "bots", "balance"]
    names += SCRIPTS
    if not set(sys.argv[1:]) <= set(names):
        sys.exit(__doc__)
    os.environ["CARDMILL_CACHE"] = str(CACHE)
    tools = environment("cardmill", str(HERE.parent))
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}"
    )
    for name in sys.argv[1:] or names:
        if name in SCRIPTS:
            print(f"\n{measure([tools / 'python', f'{name}.py']).output}", end="", flush=True)
            continue
        if name == "studio":
            python = environment("playwright", "playwright") / "python"
            print(f"\n{measure([python, 'studio.py', tools]).output}", end="", flush=True)
            continue
        if name == "balance":
            print_balance(tools)
            continue
        print(f"\n| {name.capitalize()} | Measured | Mark | Holds |\n|---|---|---|---|")
        for work, measured, mark, holds in parts[name](tools):
            verdict = {None: "", True: "yes", False: "**no**"}[holds]
            print(f"| {work} | {measured} | {mark} | {verdict} |", flush=True)


if __name__ == "__main__":
    main()
