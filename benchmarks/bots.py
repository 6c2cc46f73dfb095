"""How strong the bundled bots are."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from balance import barred_project
from tools import GAMES, Row, playtest

_HARVEST, _POTATO, _PALM = GAMES

# A game of `search` takes seconds, so it plays what keeps the whole within half an hour of CPU.
_MATCHES = (
    (_HARVEST, "heuristic,random", 1000, 0.85),
    (_HARVEST, "search,heuristic", 200, 0.6),
    (_POTATO, "heuristic,random", 1000, 0.85),
    (_POTATO, "search,heuristic", 120, 0.6),
)
"""The game, the bots, the number of games, and the share that the first bot must win."""
_SOLOS = (("heuristic", 1000, 24), ("search", 20, 38))
"""The bot, the number of deals, and the stars that it must score."""
_VARIANTS = (
    ("poison_fits_any_season=true", "heuristic,no-poison", 1000),
    ("penalty_only_for_wrong_guess=true", "heuristic,no-nameless", 1000),
)


def _wins(bot: Any) -> str:
    low, high = bot["win_share_ci"]
    return f"wins {bot['win_share']:.1%} ({low:.1%} to {high:.1%})"


def bots(tools: Path) -> Iterator[Row]:
    for game, pair, games, mark in _MATCHES:
        used = playtest(tools, game, f"--bots {pair} --rotate --games {games}")
        bot = json.loads(used.output)["bots"][0]
        yield (
            f"`{game}`: {pair.replace(',', ' against ')}, {games:,} games",
            f"{_wins(bot)}; {used.cpu / games:.2g} s a game",
            f"{mark:.0%}",
            bot["win_share"] >= mark,
        )
    for name, games, mark in _SOLOS:
        used = playtest(tools, _PALM, f"--bots {name} --games {games}")
        bot = json.loads(used.output)["bots"][0]
        low, high = bot["mean_score_ci"]
        yield (
            f"`{_PALM}`: {name}, {games:,} deals",
            f"{bot['mean_score']:.1f} stars ({low:.1f} to {high:.1f}); "
            f"{used.cpu / games:.2g} s a game",
            f"{mark} stars; 5 s",
            bot["mean_score"] >= mark and used.cpu / games <= 5,
        )
    folder = barred_project(tools)
    for setting, pair, games in _VARIANTS:
        options = f"--set {setting} --bots {pair} --rotate --games {games}"
        bot = json.loads(playtest(tools, _POTATO, options, folder).output)["bots"][0]
        yield f"`--set {setting} --bots {pair}`, {games:,} games", _wins(bot), "", None
