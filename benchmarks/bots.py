"""How strong the bundled bots are."""

import json
from collections.abc import Iterator
from pathlib import Path

from tools import (
    GAMES,
    Row,
    playtest,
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
