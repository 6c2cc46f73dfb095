"""The balance of the decks that are our own design."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tools import HERE, WORK, measure, playtest

_HARVEST_GAMES, _MARKER_GAMES = 5000, 400
_POTATO_GAMES, _POTATO_CARD_GAMES = 600, 2000
_POTATO = "hot-potato-harvest"

_PLACES, _HIGHER_PLACES = {3: 12, 4: 8, 5: 6, 6: 4, 7: 4}, 2
"""For markers on each sum, as templates/harvest-island/board.svg draws them."""


def barred_project(tools: Path) -> Path:
    """Hot Potato Harvest, with the bots of barred_rules.py."""
    folder = WORK / "barred"
    shutil.rmtree(folder, ignore_errors=True)
    measure([tools / "cardmill", "new", folder, "--from", _POTATO])
    shutil.copy(HERE / "barred_rules.py", folder)
    cards = folder / "cards.yaml"
    cards.write_text(cards.read_text().replace(f"rules: {_POTATO}", "rules: barred_rules.py"))
    return folder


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
        options = f"--players {players} --games {_HARVEST_GAMES} --cards"
        found = _played(tools, "harvest-island", options)
        effects = [card["effect"] * 100 for card in found["cards"]]
        yield (
            players,
            ", ".join(map(_share, found["seats"])),
            found["balance"],
            f"{min(effects):+.1f} to {max(effects):+.1f}",
            f"{sum(card['flagged'] for card in found['cards'])} of {len(effects)}",
        )


def markers(tools: Path) -> Iterator[tuple[object, ...]]:
    counted = json.loads(measure([tools / "python", HERE / "markers.py", _MARKER_GAMES]).output)
    most = {int(total): count for total, count in counted.items()}
    higher = max((count for total, count in most.items() if total not in _PLACES), default=0)
    yield "Sum", *_PLACES, "Each higher one"
    yield "Markers", *(most.get(total, 0) for total in _PLACES), f"at most {higher}"
    yield "Places on the board", *_PLACES.values(), _HIGHER_PLACES


def hot_potato_harvest(tools: Path) -> Iterator[tuple[object, ...]]:
    folder = barred_project(tools)
    yield (
        "Players", "Games", "Harvests each", "Seeds run out, %", "Last seat wins",
        "First seat wins", "... without Gossip", "... without Till",
    )  # fmt: skip
    for players in range(2, 7):
        options = f"--players {players} --games {_POTATO_GAMES}"
        others = ",heuristic" * (players - 1)
        found = _played(tools, _POTATO, options)
        barred = [
            _played(tools, _POTATO, f"{options} --bots {bot}{others}", folder)["seats"][0]
            for bot in ("no-gossip", "no-till")
        ]
        yield (
            players,
            _POTATO_GAMES,
            _mean(found["events"]["harvests"], 1 / players, 2),
            _mean(found["events"]["seeds ran out"], 100, 1),
            *(_share(found["seats"][seat]) for seat in (-1, 0)),
            *map(_share, barred),
        )


def potatoes(tools: Path) -> str:
    found = _played(tools, _POTATO, f"--players 2 --games {_POTATO_CARD_GAMES} --cards")
    effects = [card["effect"] * 100 for card in found["cards"] if "Potato" in card["card"]]
    return (
        f"With two players, being dealt a potato adds {min(effects):.0f} to {max(effects):.0f} "
        f"points of win share (`--cards`, {_POTATO_CARD_GAMES:,} games)."
    )


def print_balance(tools: Path) -> None:
    for table in (harvest_island, markers, hot_potato_harvest):
        print()
        for number, row in enumerate(table(tools)):
            print("|", " | ".join(map(str, row)), "|", flush=True)
            if not number:
                print("|---" * len(row) + "|")
    print(f"\n{potatoes(tools)}")
