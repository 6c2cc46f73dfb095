"""The keywords that a weather card's `effect` may hold."""

from typing import NamedTuple

from generator.engine import Card


class Weather(NamedTuple):
    """Which effects are in force. The field names are the keywords."""

    mixed_season: bool = False
    perfect_season: bool = False
    hold_season: bool = False
    ripen: bool = False
    extra_seed: bool = False
    no_sow: bool = False
    no_gossip: bool = False
    no_till: bool = False
    lose_crop: bool = False

    @classmethod
    def of(cls, card: Card) -> "Weather":
        return cls(**dict.fromkeys(keywords(card), True))

    def seeds_a_sowing(self, usual: int) -> int:
        return usual + 1 if self.extra_seed else usual


KEYWORDS = Weather._fields

MEANINGS = {
    "mixed_season": "You may reap this season or the next.",
    "perfect_season": "You have several actions: each is one seed sown, or one Reap.",
    "hold_season": "The season did not advance.",
    "ripen": "Everyone may turn up one card, of any season.",
    "extra_seed": "A Sow plants one more seed.",
    "no_sow": "Nobody may Sow.",
    "no_gossip": "Nobody may Gossip, and nobody has to Till.",
    "no_till": "Nobody may Till.",
    "lose_crop": "Everyone discards one face-up card.",
}


def keywords(card: Card) -> list[str]:
    """A card's effect may be blank, one keyword, or a list of them."""
    effect = card["effect"]
    words = effect if isinstance(effect, tuple) else (effect,)
    return [str(word) for word in words if word != ""]
