"""The rules protocol: `Rules` describes a game, and a `State` is one play of it."""

import copy
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self

from generator.engine.kit import Card, Flaw, Kit
from generator.engine.news import PrivateNews, Trace, hears_news, hears_trace
from generator.engine.sides import Sides, read_teams
from generator.engine.table_view import Area, TableView, notes_on_view

if TYPE_CHECKING:
    from generator.engine.bots import Bot


class Move(ABC):
    """One choice. Subclass it as a frozen dataclass, so that equal moves compare equal."""

    __slots__ = ()

    @abstractmethod
    def __str__(self) -> str:
        """The move in English, as an order: "Plant Mango 6 in the hill"."""

    def public(self) -> str:
        """What the other players are told. Override it if the move has a secret."""
        return str(self)

    def kind(self) -> str:
        """What reports count it as. The default is the class's name, in words."""
        return _in_words(type(self).__name__)

    def menu(self) -> Sequence[str]:
        """The headings that lead to it, when `play` has too many moves for one list."""
        return (self.kind(),)

    def chosen_space(self) -> str:
        """The id of the space, or column, that it picks. In `play`, typing that makes the move."""
        return ""

    def uses(self) -> Iterable[Card]:
        """The cards that it puts to use. The default is every field that holds a card."""
        return [value for _, value in named_parts(self) if isinstance(value, Card)]


@cache
def _in_words(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", class_name).capitalize()


class State(ABC):
    """One play of a game, changed in place by `play`. Seats count from 0.

    Call `super().__init__(rng)` first, and take all chance from `self.rng`.
    """

    trace: Trace | None = None
    """Append lines for `--log` alone, secrets included. None while nobody listens."""

    _cardmill_sides = Sides()

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.events: Counter[str] = Counter()
        """Add to it whatever `playtest` should count: `self.events["thefts"] += 1`."""
        self.dealt: list[tuple[int, Card]] = []
        """Append (seat, card) whenever the shuffle alone gives a seat a card."""
        self.news: list[str] | None = [] if hears_news.get() else None
        """What `say` has said. None while nobody listens: test it before building costly text."""
        if hears_trace.get():
            self.trace = Trace()

    @abstractmethod
    def mover(self) -> int | None:
        """The seat that chooses next, or None once the game is over."""

    @abstractmethod
    def moves(self) -> Sequence[Move]:
        """Every legal move of the mover. There must be one, if only to pass."""

    @abstractmethod
    def play(self, move: Any) -> None:
        """Makes one of `moves()`, and all that follows from it up to the next choice."""

    @abstractmethod
    def view(self, seat: int) -> Any:
        """A snapshot of all that a seat may know, and no more. Views must compare with ==."""

    @abstractmethod
    def scores(self) -> Sequence[float]:
        """Each seat's score, were the game to end now."""

    @abstractmethod
    def places(self) -> Mapping[str, Iterable[Card]]:
        """Where every card is, hidden or not, under names of your choice."""

    @abstractmethod
    def redeal_hidden(self, seat: int, rng: Random) -> None:
        """Rearranges the cards that a seat cannot see, in any way that fits all it has seen.

        `redeal` does the work. If nothing is hidden, do nothing.
        """

    def winners(self) -> Sequence[int]:
        """The seats that share the win: all, some or none. The default is the best score."""
        return self._cardmill_sides.leaders(self.scores())

    def prompt(self) -> str:
        """Words for the choice that is due, which `play` shows to the mover."""
        return ""

    def public_words_for(self, move: Any) -> str:
        """What `play` tells the others of a move about to be made. Blank keeps it all secret."""
        words: str = move.public()
        return words

    def score_parts(self) -> Sequence[Mapping[str, float]]:
        """Where each seat's points come from. A seat's parts add up to its score."""
        return [{"points": score} for score in self.scores()]

    def verdict(self) -> Sequence[str]:
        """Lines to show under the final scores, such as a rating."""
        return ()

    def say(self, news: str) -> None:
        """Tells everyone of something that the move itself does not say."""
        if self.news is not None:
            if self.trace is not None:
                self.trace.length_at_news[len(self.news)] = len(self.trace)
            self.news.append(news)

    def tell(self, seats: int | Iterable[int], news: str) -> None:
        """Tells some seats only. What they must remember belongs in their views as well."""
        if self.news is not None:
            self.say(PrivateNews(news, [seats] if isinstance(seats, int) else seats))

    def copy(self) -> Self:
        """An independent copy. Override it, starting from `shallow_copy`, to search faster."""
        twin = self.shallow_copy()
        own = {name: value for name, value in vars(self).items() if name not in _BOOKKEEPING}
        vars(twin).update(copy.deepcopy(own, {id(self): twin, id(self.rng): twin.rng}))
        return twin

    def shallow_copy(self) -> Self:
        """A copy with its own `rng` and `events`, which still shares the subclass's lists."""
        twin = copy.copy(self)
        twin.rng = Random.__new__(Random)  # `copy.copy` would seed it first, which is slow
        twin.rng.setstate(self.rng.getstate())
        twin.events = self.events.copy()
        twin.dealt = []
        twin.news = twin.trace = None
        return twin


_BOOKKEEPING = ("rng", "events", "dealt", "news", "trace", "_cardmill_sides")


class Rules(ABC):
    """A game for one player count. It is made once, and starts any number of plays."""

    bots: ClassVar[Mapping[str, "type[Bot]"]] = {}
    """The game's own bots by name. One called "heuristic" becomes the default."""

    event_names: Sequence[str] = ()
    """The events to report even if they never happen."""

    move_cap: int = 10_000
    """A play that lasts this many moves is reported as stalled."""

    lowest_wins: bool = False
    """Whether the best score is the lowest. Scores stay as the players count them."""

    plays_for_score: bool = False
    """Whether bots play for the best score, as in a betting game, and not for the win."""

    teams: Sequence[Sequence[int]] = ()
    """Seats that win and lose together. One team of everyone is a co-operative game."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit

    @classmethod
    def check(cls, kit: Kit) -> Iterable[Flaw]:
        """What makes this kit unplayable. The rules are only made for a kit without flaws."""
        return ()

    @abstractmethod
    def start(self, rng: Random) -> State:
        """Shuffles and deals."""

    def show(self, view: Any) -> Sequence[Area]:
        """The table as `play` draws it. The default lists the view's fields."""
        return [
            Area("", [(name.replace("_", " "), _words(part)) for name, part in named_parts(view)])
        ]

    def table_view(self, view: Any) -> TableView:
        """All that `play` draws. The default has the areas of `show`, and the view's cards."""
        return TableView(list(self.show(view)), cards=notes_on_view(view, self.kit))

    def __deepcopy__(self, memo: object) -> Self:
        return self


def sides_of(rules: Rules, players: int) -> Sides:
    return Sides(read_teams(rules.teams, players) or (), bool(rules.lowest_wins))


def take_sides(state: State, sides: Sides) -> None:
    """Makes the default `winners()` of a state, and of its copies, follow its rules."""
    state._cardmill_sides = sides


def winners_of(state: State, sides: Sides) -> set[int]:
    """The seats that win, with their whole teams."""
    if type(state).winners is State.winners:
        return set(sides.leaders(state.scores()))
    return {seat for winner in state.winners() for seat in sides.side_of(winner)}


def named_parts(view: Any) -> Iterable[tuple[str, Any]]:
    """The fields of a view or a move, with their names."""
    if is_dataclass(view):
        return [(field.name, getattr(view, field.name)) for field in fields(view)]
    named = view._asdict() if hasattr(view, "_asdict") else view
    if isinstance(named, Mapping):
        return [(str(name), part) for name, part in named.items()]
    return [("", view)]


def _words(value: Any, depth: int = 0) -> str:
    if isinstance(value, Mapping):
        value = [f"{key}: {_words(item, depth + 1)}" for key, item in value.items()]
    if isinstance(value, list | tuple):
        inside = ", ".join(_words(item, depth + 1) for item in value) or "none"
        return f"({inside})" if depth else inside
    return "none" if value is None else str(value)
