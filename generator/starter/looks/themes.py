"""Colours and emblems that suit the names of factions, suits and categories."""

import re
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

MOST_KINDS = 24


class Theme(NamedTuple):
    """`emblem` is a bundled icon, or blank."""

    colour: str
    emblem: str = ""


# Every colour reads on white. A word of five letters or more also matches as a prefix.
_WORDS = {
    Theme("#b93a20", "flame"): "ember fire flame blaze inferno lava magma cinder ash dragon red",
    Theme("#1f66a3", "drop"): "tide water sea ocean river wave rain aqua blue geography",
    Theme("#35763c", "leaf"): "grove forest nature leaf wild thorn verdant plant green spring",
    Theme("#4b3670", "moon"): "shadow night dark moon void dusk dream umbra space",
    Theme("#26242b", "skull"): "death undead grave bone curse necro plague black",
    Theme("#a86a0b", "sun"): "sun light dawn holy solar desert summer yellow",
    Theme("#2b7a8c", "gem"): "ice frost snow winter crystal gem",
    Theme("#4f5aa8", "bolt"): "storm thunder lightning air wind sky electric energy science",
    Theme("#6b645c", "stone"): "stone rock earth mountain grey gray",
    Theme("#7d4e2a", "wood"): "wood timber lumber brown autumn history",
    Theme("#94700f", "coin"): "gold coin coins treasure trade merchant money",
    Theme("#46607a", "shield"): "steel iron metal guard order knight defence defense armor armour",
    Theme("#8c2434", "sword"): "war attack weapon warrior blood battle sword swords",
    Theme("#77399a", "star"): "arcane magic spell mystic wizard star stars purple ancient",
    Theme("#b0346b", "heart"): "love heart hearts life heal healer pink dare",
    Theme("#8a6d1c", "wheat"): "farm food harvest grain wheat",
    Theme("#1f7a74", "card"): "draw deck",
    Theme("#b5530f"): "orange",
    Theme("#8f8672"): "white",
}
_SPARE = (
    "#2f6f8f #b3442e #3d7a45 #6a4c93 #a8650f #1f7a74 #a23b6c #4a5578 #6f6f1e #7a4b32 #3558a8 #555"
).split()


def theme_of(name: str) -> Theme | None:
    for word in re.findall(r"[a-z]+", name.lower()):
        for theme, words in _WORDS.items():
            if any(word == one or (len(one) > 4 and word.startswith(one)) for one in words.split()):
                return theme
    return None


def themes_for(names: Sequence[str]) -> dict[str, Theme]:
    """Names that suggest nothing, or the same as an earlier one, get a spare colour."""
    if len(names) > MOST_KINDS:
        return {}
    spare = cycle(_SPARE)
    themes: dict[str, Theme] = {}
    alike: dict[str, Theme] = {}
    for name in names:
        spelling = name.strip().casefold()
        if spelling not in alike:
            theme = theme_of(name)
            alike[spelling] = theme if theme and theme not in alike.values() else Theme(next(spare))
        themes[name] = alike[spelling]
    return themes
