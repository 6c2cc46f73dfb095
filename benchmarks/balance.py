"""The balance of the decks that are our own design."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tools import HERE, WORK, measure, playtest


def _played(tools: Path, game: str, options: str, folder: Path = WORK) -> Any:
    return json.loads(playtest(tools, game, options, folder).output)


def _share(standing: Any) -> str:
    low, high = standing["win_share_ci"]
    return f"{standing['win_share']:.1%} ± {(high - low) * 50:.1f}"


def _mean(figure: Any, scale: float, decimals: int) -> str:
    reach = figure["ci"][1] - figure["mean"]
    return f"{figure['mean'] * scale:.{decimals}f} ± {reach * scale:.{decimals}f}"


def harvest_island(tools: Path) -> Iterator[tuple[object, ...]]:
    yield "Players", "Win share by seat", "Seats", "A card's effect", "Cards flagged"
    for players in (2, 3, 4):
        found = _played(tools, "harvest-island", f"--players {players} --games 5000 --cards")
        effects = [card["effect"] * 100 for card in found["cards"]]
        yield (
            players,
            ", ".join(map(_share, found["seats"])),
            found["balance"],
            f"{min(effects):+.1f} to {max(effects):+.1f}",
            f"{sum(card['flagged'] for card in found['cards'])} of {len(effects)}",
        )


def hot_potato_harvest(tools: Path) -> Iterator[tuple[object, ...]]:
    game, folder = "hot-potato-harvest", WORK / "barred"
    shutil.rmtree(folder, ignore_errors=True)
    measure([tools / "cardmill", "new", folder, "--from", game])
    shutil.copy(HERE / "barred_rules.py", folder)
    cards = folder / "cards.yaml"
    cards.write_text(cards.read_text().replace(f"rules: {game}", "rules: barred_rules.py"))
    yield (
        "Players", "Harvests each", "Seeds run out, %", "Last seat wins", "First seat wins",
        "... without Gossip", "... without Till",
    )  # fmt: skip
    for players in range(2, 7):
        found = _played(tools, game, f"--players {players} --games 1200")
        others = ",heuristic" * (players - 1)
        barred = [
            _played(tools, game, f"--bots {bot}{others} --games 1200", folder)["seats"][0]
            for bot in ("no-gossip", "no-till")
        ]
        yield (
            players,
            _mean(found["events"]["harvests"], 1 / players, 2),
            _mean(found["events"]["seeds ran out"], 100, 1),
            *(_share(found["seats"][seat]) for seat in (-1, 0)),
            *map(_share, barred),
        )


def print_balance(tools: Path) -> None:
    for table in (harvest_island, hot_potato_harvest):
        print()
        for number, row in enumerate(table(tools)):
            print("|", " | ".join(map(str, row)), "|", flush=True)
            if not number:
                print("|---" * len(row) + "|")
