"""Reads a game's `about`."""

from generator.loading.schema import keys
from generator.loading.schema.node_reader import Reader
from generator.loading.source.nodes import Entries, Items, Node
from generator.model.about import About

BETWEEN_ITEMS = {"author": ", ", "credits": "\n"}
"""The facts that may be lists, and what joins their items."""
_LONGEST_VERSION = 20
"""It must fit whole in the margin of every sheet."""


def read_about(node: Node | None, reader: Reader) -> About:
    if node is None:
        return About()
    given = reader.section(node, '"about"', keys.ABOUT, "{author: A name, version: 1.2}")
    given = {name: item for name, item in given.items() if name in keys.ABOUT}
    facts = {name: _fact(name, item, reader) for name, item in given.items()}
    if len(facts.get("version", "")) > _LONGEST_VERSION:
        reader.error(
            given["version"],
            f"the version is printed in each sheet's margin, so keep it to {_LONGEST_VERSION} "
            'characters, like "1.2 beta". Put the rest in "credits".',
        )
    return About(**facts, locations={name: reader.at(item) for name, item in given.items()})


def _fact(name: str, node: Node, reader: Reader) -> str:
    if name in BETWEEN_ITEMS:
        return BETWEEN_ITEMS[name].join(_items(name, node, reader))
    return (reader.text(node, name) or "").replace("\n", " ")


def _items(name: str, node: Node, reader: Reader) -> list[str]:
    """A list's texts. YAML takes "Art: Ann" for a key and a value, but it prints as typed."""
    if isinstance(node, Items):
        return [text for item in node.items for text in _items(name, item, reader)]
    if isinstance(node, Entries):
        return [
            f"{key}: {', '.join(_items(name, value, reader))}".strip()
            for key, value in node.entries.items()
        ]
    return reader.texts(node, name)
