"""Ratings and achievements, which judge a finished island."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from generator.engine import Kit, Unplayable
from generator.games.palm_island.cards import DECK, is_round_card
from generator.games.palm_island.island import Island
from generator.games.palm_island.parsing import Miswritten, read_count, read_pairs, suggest


class Rating(NamedTuple):
    name: str
    stars: int

    @property
    def event(self) -> str:
        return f"rating: {self.name}"


class Achievement(NamedTuple):
    name: str
    stars: int
    level: int
    card: str | None

    @property
    def event(self) -> str:
        return f"achievement: {self.name}"

    def earned_by(self, island: Island) -> bool:
        if island.stars < self.stars:
            return False
        halves = [held.facing.half for held in island.buildings]
        levels = [half.level for half in halves if self.card in (None, half.name)]
        return min(levels, default=-1) >= self.level


class Goals(NamedTuple):
    ratings: Sequence[Rating]
    achievements: Sequence[Achievement]


Goal = TypeVar("Goal", Rating, Achievement)


def rating_of(island: Island, ratings: Sequence[Rating]) -> Rating | None:
    stars = island.stars
    return next((rating for rating in reversed(ratings) if stars >= rating.stars), None)


def read_ratings(kit: Kit) -> list[Rating]:
    def read(item: object) -> Rating:
        pairs = read_pairs(item, ("from", "name"), "{from: 0, name: Beginner}")
        return Rating(_name(pairs), read_count(pairs, "from"))

    ratings = _read_list(kit, "ratings", read)
    starts = [rating.stars for rating in ratings]
    if any(starts[:1]) or any(low >= high for low, high in pairwise(starts)):
        raise Unplayable(
            '"ratings" must start with "from: 0" and rise, so that each score has one rating.',
            setting="ratings",
        )
    return ratings


def read_achievements(kit: Kit) -> list[Achievement]:
    names = dict.fromkeys(card.name for card in kit.cards(DECK) if not is_round_card(card))

    def read(item: object) -> Achievement:
        pairs = read_pairs(item, ("name", "stars", "level", "card"), "{name: Rich, stars: 25}")
        card = str(pairs["card"]) if "card" in pairs else None
        if card is not None and card not in names:
            raise Miswritten(f'no building is called "{card}". {suggest(card, names)}')
        if card is not None and "level" not in pairs:
            raise Miswritten(f'it names a card. Add the "level" that each {card} must reach.')
        if "stars" not in pairs and "level" not in pairs:
            raise Miswritten('it asks for nothing. Add "stars" or "level".')
        asked = {"stars": 0, "level": 0, **pairs}
        stars, level = read_count(asked, "stars"), read_count(asked, "level")
        return Achievement(_name(pairs), stars, level, card)

    return _read_list(kit, "achievements", read)


def _read_list(kit: Kit, setting: str, read: Callable[[object], Goal]) -> list[Goal]:
    goals: list[Goal] = []
    for number, item in enumerate(kit.setting(setting, tuple), 1):
        try:
            goal = read(item)
            if any(goal.name == other.name for other in goals):
                raise Miswritten(f'the name "{goal.name}" is taken. Choose another.')
        except Miswritten as mistake:
            raise Unplayable(f'item {number} of "{setting}": {mistake}', setting=setting) from None
        goals.append(goal)
    return goals


def _name(pairs: Mapping[str, Any]) -> str:
    name = pairs.get("name", "")
    if name == "" or isinstance(name, tuple | Mapping):
        raise Miswritten('it needs a "name", in plain text.')
    return str(name)
