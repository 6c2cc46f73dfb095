"""Everything that decides a playtest's games, checked, and in a form that travels to workers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from generator.engine import Bot, Kit, Rules, Search
from generator.engine.bots import RandomBot
from generator.engine.rules import sides_of
from generator.engine.sides import Sides
from generator.model import Game
from generator.playtesting.rules.loader import Engine
from generator.problems import UsageError, counted, listed, quoted


@dataclass(frozen=True)
class Setup:
    """With `rotate`, each deal is played once for each seat, and the bots move round.

    `aligned_with` is another version of the game, whose shuffles this one follows.
    `command` replays it, given the options of the fields above it.
    `can_search` is false once the contract has found that a search would see hidden things.
    """

    engine: Engine
    game: Game
    players: int
    bots: tuple[str, ...]
    seed: int = 1
    budget: int | None = None
    rotate: bool = False
    aligned_with: Game | None = None
    command: str = ""
    can_search: bool = True

    @cached_property
    def rules(self) -> Rules:
        with self.engine.running():
            return self.engine.rules_class()(Kit(self.game, self.players, self.aligned_with))

    @cached_property
    def sides(self) -> Sides:
        return sides_of(self.rules, self.players)

    @property
    def games_a_deal(self) -> int:
        return self.players if self.rotate else 1

    def seating(self, number: int) -> tuple[str, ...]:
        """The bots of a game, seat by seat. Games are numbered from 0."""
        shift = number % self.games_a_deal
        return self.bots[-shift:] + self.bots[:-shift]

    def chance(self, number: int, purpose: str) -> Random:
        """A stream of its own, so that one bot's thinking never changes a deal or another bot."""
        return Random(f"{self.seed}/{number // self.games_a_deal}/{purpose}")

    def allows(self, bot: str) -> bool:
        """False for a bot that these rules lack, or that would cheat by them."""
        kind = bots_of(type(self.rules)).get(bot)
        if kind is None:
            return False
        return self.can_search or not (bot == "search" or issubclass(kind, Search))

    @property
    def stand_in(self) -> str:
        """Who plays in place of a bot that is not allowed."""
        usual = usual_bot(type(self.rules))
        return usual if self.allows(usual) else "random"

    def allowed_bots(self) -> tuple[str, ...]:
        return tuple(bot if self.allows(bot) else self.stand_in for bot in self.bots)

    def bot(self, name: str, rng: Random) -> Bot:
        bot = bots_of(type(self.rules))[name](self.rules, rng)
        if self.budget is not None:
            bot.budget = self.budget
        return bot

    def replay(self, number: int) -> str:
        """The command that shows one game move by move."""
        bots = self.bots[:1] if len(set(self.bots)) == 1 else self.bots
        options = [f"--players {self.players}", f"--bots {','.join(bots)}", f"--seed {self.seed}"]
        if self.budget is not None:
            options.append(f"--budget {self.budget}")
        if self.rotate:
            options.append("--rotate")
        return " ".join([self.command, *options, f"--log {number + 1}"])

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "rules"}


def bots_of(rules: type[Rules]) -> dict[str, type[Bot]]:
    own = dict(rules.bots)
    return {"random": RandomBot, **own, "search": own.get("search", Search)}


def usual_bot(rules: type[Rules]) -> str:
    return "heuristic" if "heuristic" in rules.bots else "random"


def seat_bots(rules: type[Rules], names: str | Sequence[str] | None, seats: int) -> tuple[str, ...]:
    """One name fills every seat."""
    if isinstance(names, str):
        names = [name.strip() for name in names.split(",")]
    names = names or [usual_bot(rules)]
    known = bots_of(rules)
    for name in names:
        if name not in known:
            raise UsageError(f"There is no bot {quoted(name)}. Choose from {listed(known, 'or')}.")
    if len(names) not in (1, seats):
        raise UsageError(
            f"That is {counted(len(names), 'bot')} for {counted(seats, 'seat')}. Name one for each "
            "seat, or one for all, or change --players."
        )
    return tuple(names) if len(names) == seats else tuple(names) * seats
