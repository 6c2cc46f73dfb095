"""What the readers of all kinds of part share: numbers, points, fields and the size of a space."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from generator import limits
from generator.files.project_folder import Folder
from generator.loading.schema.node_reader import Reader
from generator.loading.sections.boards.plan import PartKeys, SpaceSize
from generator.loading.sections.cards import field_names
from generator.loading.sections.languages import fields_with_twins, joined
from generator.loading.source.nodes import Entries, Items, Node, Scalar, is_blank, value_of
from generator.model import CardDesign, Component, Game, Size
from generator.model.board_wording import BoardWording
from generator.model.geometry import TOLERANCE
from generator.model.sizes import is_one_length, parse_length, parse_size
from generator.model.space_labels import SpaceWords, label_for
from generator.model.spaces import Point
from generator.model.values import Fields, Value, as_text
from generator.problems import Location, ProjectError, Refusal, quoted, suggest

SMALLEST_SPACE = 3.0

_COMMON_FIELDS = ("name", "colour", "icon", "effect")


@dataclass
class BoardSources:
    """What one game's boards may refer to, and what they have used.

    `texts` has the line of each text on the board that is being read.
    """

    folder: Folder
    components: Mapping[str, Component]
    game_title: str
    wording: BoardWording
    braces: dict[str, str]
    spaces: int = 0
    texts: dict[str, Location] = field(default_factory=dict)

    @classmethod
    def of(cls, game: Game, folder: Folder) -> "BoardSources":
        wording = BoardWording(game.translator)
        components = {component.id: component for component in game.components}
        return cls(folder, components, game.title, wording, braces_of(game, wording))

    def count(self, spaces: int, location: Location) -> None:
        self.spaces += spaces
        if self.spaces > limits.SPACES:
            raise ProjectError.at(
                location,
                f"this takes the game's boards past the limit of {limits.SPACES:,} "
                "spaces. Use fewer, or split the game.",
            )

    def spelt_out(self, text: str) -> str:
        return spelt_out(text, self.braces)


def braces_of(game: Game, wording: BoardWording) -> dict[str, str]:
    """What may stand in braces, such as a keyword, with the words that it prints."""
    words = wording.words
    braces = {name: f"{words(name)} ({words(text)})" for name, text in game.keywords.items()}
    braces |= {f"settings.{name}": wording.value(game.settings, name) for name in game.settings}
    return braces | {"game.title": words(game.title)}


def longest_values(cards: Sequence[CardDesign], wording: BoardWording) -> dict[str, str]:
    """The same for a board's own fields, each from the copy on which it is longest."""
    return {
        f"{owner}.{name}": max((wording.value(card.fields, name) for card in cards), key=len)
        for name in field_names(cards)
        for owner in ("card", "piece")
    }


def spelt_out(text: str, braces: Mapping[str, str]) -> str:
    """Rich text with its keywords and values written in, to judge how long it is."""

    def words(found: re.Match[str]) -> str:
        return braces.get(re.sub(r" \d+$", " N", found[1].strip()), found[0])

    return re.sub(r"\{([^{}]+)\}", words, text)


@dataclass(frozen=True)
class PartReader:
    """Reads the keys of one part. `given` has those that are not blank."""

    keys: PartKeys
    given: dict[str, Node]
    reader: Reader
    sources: BoardSources

    def error(self, key: str, text: str) -> None:
        self.reader.error(self.given[key], text)

    def count(self, spaces: int) -> None:
        self.sources.count(spaces, self.keys.location)
        self.reader.budget.read(spaces, self.keys.location)

    def number(self, key: str) -> int | None:
        return self.reader.parsed(self.given.get(key), key, parse_number)

    def choice(self, key: str, choices: Sequence[str], others: Mapping[str, str]) -> str | None:
        """One of some words. `others` are what people call them, and are offered in the error."""

        def parse(text: str) -> str:
            word = " ".join(text.lower().replace("-", " ").split())
            for choice in choices:
                if word in (choice, choice.removesuffix("s")):
                    return choice
            hint = f'Did you mean "{others[word]}"?' if word in others else suggest(word, choices)
            raise Refusal(f"unknown {key} {quoted(text)}. {hint}")

        return self.reader.parsed(self.given.get(key), key, parse)

    def fields(self, node: Node, without: Collection[str] = ()) -> dict[str, Value]:
        """The fields of a space. Words alone are its name."""
        if is_blank(node):
            return {}
        if isinstance(node, Scalar):
            node = Entries(node.line, {"name": node})
        written = self.reader.mapping(node, "a space", "{name: Forest, colour: green}")
        for name in written.entries:
            if name not in _COMMON_FIELDS and name.lower() in _COMMON_FIELDS:
                text = f'unknown key {quoted(name)}. Did you mean "{name.lower()}"?'
                self.reader.problems.error(self.reader.at_key(written, name), text)
        given = {n: one for n, one in written.entries.items() if n not in without}
        for item in given.values():
            self.note(value_of(item), self.reader.at(item))
        fields = fields_with_twins(written, self.reader, without)
        return {n: one for n, one in fields.items() if not isinstance(one, str) or one.strip()}

    def note(self, value: Value, location: Location) -> None:
        self.sources.texts.setdefault(as_text(value), location)

    def with_own_fields(self, spaces: Mapping[str, Fields]) -> dict[str, Fields]:
        """The fields of each space by its id, with those that `spaces` adds."""
        merged = dict(spaces)
        written = self.reader.mapping(self.given.get("spaces"), '"spaces"', "{10: {name: Well}}")
        by_capitals = {name.upper(): name for name in spaces} if written.entries else {}
        for typed, node in written.entries.items():
            fields = self.fields(node)
            names = [typed] if typed in spaces else [one.strip() for one in typed.split(",")]
            for name in names:
                if known := (name if name in spaces else by_capitals.get(name.upper())):
                    merged[known] = joined({**merged[known], **fields}, node, self.reader)
                    continue
                self.reader.problems.error(
                    self.reader.at_key(written, typed),
                    f"there is no space {quoted(name)}. The first is {next(iter(spaces))}, and "
                    f"the last is {next(reversed(merged))}.",
                )
        names = list(dict.fromkeys(name for fields in merged.values() for name in fields))
        for name in self.keys.unprinted if self.keys.kind != "places" else ():
            if name not in names:
                self.error(
                    "unprinted", f"no space has a field {quoted(name)}. {suggest(name, names)}"
                )
        return merged

    @property
    def held(self) -> list[Component]:
        return [self.sources.components[name] for name in self.keys.holds]

    def stated_space(self) -> Size | None:
        return self.reader.parsed(self.given.get("space"), "space", _parse_space)

    def space_size(self, suited: SpaceSize, needed: float = 0) -> SpaceSize:
        """The stated `space`, or else the one that is `suited`. What it holds has `needed` mm."""
        stated = self.stated_space()
        if stated is None:
            least = max(suited.least, needed + 1 if needed else 0)
            return SpaceSize(least, max(suited.best, least), max(suited.most, least))
        side = stated.width
        if stated.height != side:
            self.error("space", f'a space here has one size. Write "space: {side:g} mm".')
        elif side < needed - TOLERANCE:
            self.too_small(Size(side, side), f"{_rounded_up(needed):g} mm")
        elif side < suited.least - TOLERANCE:
            least = _rounded_up(suited.least)
            self.error("space", f'this is too small to print on. Make it "{least:g} mm" or more.')
        return SpaceSize(side, side, side)

    def too_small(self, space: Size, needed: str) -> None:
        sizes = ", ".join(f"{held.id} is {held.size}" for held in self.held)
        self.error(
            "space",
            f"a space of {space} is too small for what it holds: {sizes}. Make it "
            f'"{needed}" or more, or remove "space".',
        )


def _rounded_up(length: float) -> float:
    return -(-round(length * 10, 3) // 1) / 10


def parse_number(text: str) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,8}", text):
        raise Refusal(f"{quoted(text)} is not a whole number above 0. Write one, like 4.")
    return int(text)


def _parse_space(text: str) -> Size:
    if not is_one_length(text):
        return parse_size(text)
    side = parse_length(text)
    if not SMALLEST_SPACE <= side <= limits.PIECE_MILLIMETRES:
        raise Refusal(
            f"a space of {side:g} mm is out of range. Keep it between {SMALLEST_SPACE:g} mm and "
            f'{limits.PIECE_MILLIMETRES:,} mm, and give its unit, like "3 cm".'
        )
    return Size(side, side)


def read_point(node: Node | None, reader: Reader) -> Point | None:
    """The value of an `at`."""
    if node is None or is_blank(node):
        return None
    if isinstance(node, Scalar):
        node = Items(node.line, [Scalar(text, node.line) for text in node.text.split(",")])
    elif isinstance(node, Entries) and node.entries.keys() == {"x", "y"}:
        node = Items(node.line, [node.entries["x"], node.entries["y"]])
    if not isinstance(node, Items) or len(node.items) != 2 or any(map(is_blank, node.items)):
        reader.error(node, '"at" takes two lengths in mm, across and then down, like [20, 30].')
        return None
    x, y = (reader.parsed(item, "at", parse_length) for item in node.items)
    return None if x is None or y is None else (x, y)


def side_for(words: Iterable[SpaceWords], box: Size, sides: range, *, marked: bool) -> int:
    """The first of these sides on which all the words fit well, or else the last.

    `box` is the room for words on a space of 1 mm.
    """
    distinct = set(words)

    def fit(side: float) -> bool:
        width, height = box.width * side * 0.85, box.height * side * 0.85
        mark = "00" if marked else ""
        labels = (label_for(one, mark, width, height, always_marked=marked) for one in distinct)
        return all(label.complete for label in labels)

    return next(filter(fit, sides), sides[-1])
