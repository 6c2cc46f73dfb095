"""Checks the example Bramble against OpenSpiel's Hearts, on every mover, set of moves and score.

    python benchmarks/hearts.py [DEALS]

The default is 1,000 deals. They are left in .work/hearts.jsonl, from which the lines of
tests/examples/hearts.jsonl are taken.
"""

import sys
from pathlib import Path

from tools import HERE, WORK, Usage, environment, measure


def open_spiel() -> Path:
    return environment("open_spiel", "open_spiel==2.0.2") / "python"


def run_hearts(python: Path, task: str, number: int) -> Usage:
    return measure([python, HERE / "peers/open_spiel_hearts.py", task, number])


def main() -> None:
    recorded = run_hearts(open_spiel(), "record", int(sys.argv[1]) if sys.argv[1:] else 1000)
    deals = WORK / "hearts.jsonl"
    deals.write_text(recorded.output)
    python = environment("cardmill", str(HERE.parent)) / "python"
    print(measure([python, "-m", "tests.examples.hearts", deals], HERE.parent).output, end="")


if __name__ == "__main__":
    main()
