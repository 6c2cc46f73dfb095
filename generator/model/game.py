"""The games of a project: the one model that printing, checking and playing all read."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from generator.model.about import About
from generator.model.counts import Count, for_players
from generator.model.places import LookKeys
from generator.model.sizes import Size
from generator.model.translator import Translator
from generator.model.twins import picture_in, twins_of
from generator.model.values import BLANK, Fields, Value, as_text
from generator.problems import Location, Problem, UsageError, listed, quoted

if TYPE_CHECKING:
    from generator.model.spaces import BoardLayout, BoardPart
    from generator.model.spinners import Wedge

NAMING_FIELDS = ("name", "title")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".gif", ".bmp")

Shape = Literal[
    "rectangle", "circle", "hexagon", "triangle", "drawn", "box", "standee", "die",
    "spinner", "pointer", "lidded box", "lid",
]  # fmt: skip
BOX_SHAPES = ("box", "lidded box", "lid")
Comparison = Literal["text", "list"]
"""How a field's values are compared: exactly as typed, or as the items between their commas."""


class FileName(NamedTuple):
    """A file as the designer named it, and where they did."""

    name: str
    location: Location

    @property
    def is_picture(self) -> bool:
        """Whether it is a picture. As a front or a back, that is the finished face."""
        return self.name.lower().endswith(PICTURE_SUFFIXES)

    def in_language(self, language: str) -> "FileName":
        """The file that prints in a language, which is that of `front_de` or the like."""
        name = picture_in(language, self.name)
        return self if name == self.name else FileName(name, twins_of(self.name)[language].location)


class OutlineFile(NamedTuple):
    """An SVG file to cut round. If it `keeps_proportions`, a size gives only its longer side."""

    file: FileName
    keeps_proportions: bool


@dataclass(frozen=True, slots=True, eq=False)
class CardDesign:
    """One design, printed `count` times. A piece's designs are cards too.

    `texts` has the line of each text that it prints from elsewhere, as a board does its parts'.
    """

    name: str
    fields: Fields
    count: Count
    front: FileName | None
    back: FileName | None
    location: Location
    texts: Mapping[str, Location] | None = None

    def get(self, field_name: str) -> Value:
        return self.fields.get(field_name, BLANK)


@dataclass(frozen=True, kw_only=True)
class Check:
    """One line of a deck's `checks`."""

    location: Location
    where: Mapping[str, tuple[Value, ...]]
    per: str | None = None
    count: Count | None = None
    at_least: Count | None = None
    at_most: Count | None = None
    field: str | None = None
    between: tuple[float, float] | None = None
    one_of: tuple[Value, ...] | None = None
    unique: str | None = None
    why: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Component:
    """What decks and pieces share.

    One that is not `valid` was read with errors. Without `size_known`, its size was among them.
    `picture_bleed` is in millimetres, and None where the designer has not stated it.
    A pointer, a washer or a lid is `part_of` the piece with that id, which it comes with.
    """

    id: str
    size: Size
    shape: Shape = "rectangle"
    drawing: OutlineFile | None = None
    picture_bleed: float | None = None
    unprinted: tuple[str, ...] = ()
    placing: LookKeys = field(default_factory=LookKeys)
    compare: Mapping[str, Comparison] = field(default_factory=dict)
    cards: tuple[CardDesign, ...]
    field_names: tuple[str, ...]
    location: Location
    valid: bool = True
    size_known: bool = True
    part_of: str = ""

    def printed(self, players: int | None) -> int:
        return sum(card.count.at(players) for card in self.cards)


class Link(NamedTuple):
    """The address of a Google Sheet, as it was written. `error` says why it cannot be pulled."""

    address: str
    location: Location
    error: str = ""


class PileCount(NamedTuple):
    """How many cards of a pile are printed, and how many of those are removed at random."""

    printed: int
    removed: int

    @property
    def in_play(self) -> int:
        return self.printed - self.removed

    def to_json(self) -> dict[str, int]:
        return {"printed": self.printed, "removed": self.removed, "in_play": self.in_play}


@dataclass(frozen=True, kw_only=True, eq=False)
class Deck(Component):
    """A deck of cards. Without `pile_field` it is one pile, whose name is blank.

    `notes` say what was skipped or assumed in reading its spreadsheet.
    """

    pile_field: str | None = None
    removals: Mapping[str, Count] = field(default_factory=dict)
    removals_location: Location | None = None
    checks: tuple[Check, ...] = ()
    card_file: FileName | None = None
    link: Link | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)

    def pile_of(self, card: CardDesign) -> str:
        return as_text(card.get(self.pile_field)) if self.pile_field else BLANK

    def removed(self, pile: str, players: int | None) -> int:
        return self.removals[pile].at(players) if pile in self.removals else 0

    def piles(self, players: int | None) -> dict[str, PileCount]:
        printed: Counter[str] = Counter()
        for card in self.cards:
            printed[self.pile_of(card)] += card.count.at(players)
        return {
            pile: PileCount(total, self.removed(pile, players)) for pile, total in printed.items()
        }

    def tally(self, players: int | None) -> PileCount:
        removed = sum(count.at(players) for count in self.removals.values())
        return PileCount(self.printed(players), removed)


@dataclass(frozen=True, kw_only=True)
class Spinner:
    """What makes a piece a spinner. Its wedges are `listed`, or are the items of a `setting`.

    `pointer` names a piece of the designer's own. A dial that is set by hand never `spins`.
    """

    listed: tuple[Value, ...] = ()
    setting: str | None = None
    locations: tuple[Location, ...] = ()
    pointer: FileName | None = None
    spins: bool = True

    def written(self, settings: Fields) -> Value:
        return self.listed if self.setting is None else settings.get(self.setting, BLANK)


@dataclass(frozen=True, kw_only=True, eq=False)
class Piece(Component):
    """A token, board or the like.

    A tuck box `holds` decks, and its `size` is that of their cards. A lidded box holds everything
    if it names nothing, and is made to fit unless its `floor` is given.
    """

    holds: tuple[str, ...] = ()
    holds_location: Location | None = None
    stock: float = 0.0
    piece_stock: float = 0.0
    floor: Size | None = None
    spinner: Spinner | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Board(Piece):
    """A piece that is made of parts, such as grids and tracks. It is among its game's `pieces`.

    `reworded` fits it to the words of a game's translator.
    """

    layout: "BoardLayout"
    reworded: "Callable[[Board, Game], Board] | None" = field(default=None, repr=False)

    @property
    def parts(self) -> "Mapping[str, BoardPart]":
        return self.layout.parts


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """A game, with its decks and pieces. `players` is empty if it states no player count."""

    id: str
    title: str
    players: tuple[int, ...]
    rules: FileName | None
    rulebook: FileName | None
    settings: Fields
    setting_locations: Mapping[str, Location]
    decks: Mapping[str, Deck]
    pieces: Mapping[str, Piece]
    location: Location
    valid: bool = True
    about: About = field(default_factory=About)
    languages: tuple[str, ...] = ()
    """The first is the one that it is written in."""
    translator: Translator = field(default_factory=Translator, repr=False)
    keywords: Mapping[str, str] = field(default_factory=dict)
    keyword_locations: Mapping[str, Location] = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        """What was skipped or assumed in reading its spreadsheets. Decks may share one."""
        return list(dict.fromkeys(note for deck in self.decks.values() for note in deck.notes))

    @property
    def boards(self) -> dict[str, Board]:
        return {name: one for name, one in self.pieces.items() if isinstance(one, Board)}

    @property
    def components(self) -> tuple[Component, ...]:
        return (*self.decks.values(), *self.pieces.values())

    def worded_by(self, translator: Translator) -> "Game":
        """The game as it prints with this translator, with its boards fitted to those words."""
        game = replace(self, translator=translator)
        boards = {n: one.reworded(one, game) for n, one in self.boards.items() if one.reworded}
        return replace(game, pieces={**self.pieces, **boards})

    def wedges(self, piece: Component) -> "tuple[Wedge, ...]":
        """A spinner's wedges, clockwise from the top. Anything else has none.

        They are worked out when asked for, so that they follow a setting that has been changed.
        """
        if not (isinstance(piece, Piece) and piece.spinner and piece.valid):
            return ()
        from generator.model.spinners import wedges_of

        return wedges_of(piece.spinner.written(self.settings))

    def language_called(self, code: str | None) -> str | None:
        """A language as the game lists it, or None if it does not."""
        wanted = (code or "").strip().lower().replace("_", "-")
        return next((one for one in self.languages if one.lower() == wanted), None)

    def player_counts(self, only: int | None = None) -> tuple[int | None, ...]:
        """The player counts to check: all of the game's, or `only` that one."""
        if only is None:
            return self.players or (None,)
        if only < 1 or (self.players and only not in self.players):
            valid = for_players(self.players) or "1 or more players"
            choices = f" Choose {listed(self.players, 'or')}." if self.players else ""
            raise UsageError(f"{self.id} is for {valid}, not {only}.{choices}")
        return (only,)


@dataclass(frozen=True, eq=False)
class Project:
    """A project's games, and the problems found in reading it. After `load`, those are warnings."""

    file: Path
    games: Mapping[str, Game]
    problems: tuple[Problem, ...] = ()

    @property
    def folder(self) -> Path:
        return self.file.parent

    def select(self, game_ids: Iterable[str] = ()) -> list[Game]:
        """The games named, or all of them."""
        return [self.game(game_id) for game_id in dict.fromkeys(game_ids) or self.games]

    def game(self, game_id: str | None = None) -> Game:
        """The game named, or the only one."""
        if game_id is None and len(self.games) == 1:
            return next(iter(self.games.values()))
        if game_id is None or game_id not in self.games:
            what = "Name a game." if game_id is None else f"There is no game {quoted(game_id)}."
            raise UsageError(f"{what} Choose from {listed(self.games, 'or')}.")
        return self.games[game_id]

    def problems_of(self, games: Iterable[Game]) -> list[Problem]:
        """The problems that concern these games, so that an error in another stops nothing."""
        others = self.games.keys() - {game.id for game in games}
        return [
            problem for problem in self.problems if others.isdisjoint(problem.location.subject[:1])
        ]
