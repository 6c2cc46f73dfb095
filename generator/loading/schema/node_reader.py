"""Takes nodes apart, and reports each that has the wrong shape."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from generator.loading.schema.card_names import with_cards_named
from generator.loading.schema.keys import Keys
from generator.loading.schema.typos import unknown_key
from generator.loading.source.budget import Budget
from generator.loading.source.nodes import Entries, Items, Node, Scalar, is_blank
from generator.loading.yaml.parser import read_yaml
from generator.model import FileName
from generator.problems import Location, Problems, Refusal

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Reader:
    """Reads nodes, and reports problems with the file, game, deck and card that they are in."""

    location: Location
    problems: Problems
    players: tuple[int, ...] = ()
    budget: Budget = field(default_factory=Budget)
    languages: tuple[str, ...] = ()

    def within(self, name: str) -> "Reader":
        location = Location(self.location.file, self.location.line, (*self.location.subject, name))
        return Reader(location, self.problems, self.players, self.budget, self.languages)

    def in_file(self, file: str) -> "Reader":
        return replace(self, location=replace(self.location, file=file))

    def yaml(self, text: str) -> Node | None:
        """The YAML of this reader's file."""
        found = Problems()
        root = read_yaml(text, self.location, found, self.budget)
        self.problems.extend(with_cards_named(found, root))
        return root

    def at(self, node: Node) -> Location:
        return Location(self.location.file, node.line, self.location.subject, node.cell)

    def at_key(self, mapping: Entries, key: str) -> Location:
        return self.at(mapping).on_line(mapping.line_of(key))

    def error(self, node: Node, text: str) -> None:
        self.problems.error(self.at(node), text)

    def mapping(self, node: Node | None, what: str, example: str) -> Entries:
        """The node as a mapping, which is empty if the node is missing or blank."""
        if isinstance(node, Entries):
            return node
        if node and not is_blank(node):
            self.error(node, f'{what} must be "key: value" pairs, like {example}.')
        return Entries(node.line if node else 1)

    def section(self, node: Node, what: str, keys: Keys, example: str) -> dict[str, Node]:
        """The entries that are not blank, of a mapping that takes only `keys`."""
        errors = self.problems.error_count
        mapping = self.mapping(node, what, example)
        for key in mapping.entries:
            if key not in keys:
                self.problems.error(self.at_key(mapping, key), unknown_key(key, keys))
        given = {key: item for key, item in mapping.entries.items() if not is_blank(item)}
        if self.problems.error_count == errors:
            for key in keys:
                if keys[key].required and key not in given:
                    self.error(node, f'{what} needs "{key}", like {example}.')
        return given

    def text(self, node: Node | None, what: str) -> str | None:
        if node is None or is_blank(node):
            return None
        if isinstance(node, Scalar):
            return node.text.strip()
        self.error(node, f'"{what}" takes one value, not several. Keep one.')
        return None

    def texts(self, node: Node | None, what: str) -> list[str]:
        nodes = node.items if isinstance(node, Items) else [node]
        return [text for item in nodes if (text := self.text(item, what))]

    def file_name(self, node: Node | None, what: str) -> FileName | None:
        name = self.text(node, what)
        return FileName(name, self.at(node)) if node and name else None

    def parsed(self, node: Node | None, what: str, parse: Callable[[str], T]) -> T | None:
        text = self.text(node, what)
        if node is None or text is None:
            return None
        try:
            return parse(text)
        except Refusal as refusal:
            self.error(node, str(refusal))
            return None
