"""Reads a range of numbers in `each`, and notices one that is written another way."""

import re

from generator.loading.schema.node_reader import Reader
from generator.loading.source.nodes import Entries, Items, Node, Scalar, value_of
from generator.model.values import as_text
from generator.problems import quoted

_END = re.compile(r"[+-]?[0-9]{1,9}")
_DOTTED = re.compile(r"(-?\d+) *(?:\.{2,3}|…) *(-?\d+)")
_DASHED = re.compile(r"(-?\d+) *(?:-|\u2013|to) *(-?\d+)")


def is_range(node: Node) -> bool:
    return isinstance(node, Entries) and not node.entries.keys().isdisjoint(("from", "to"))


def range_ends(node: Node) -> list[Scalar]:
    """The first and last number, if this is a range with just those."""
    if not isinstance(node, Entries) or node.entries.keys() != {"from", "to"}:
        return []
    ends = (node.entries["from"], node.entries["to"])
    numbers = [end for end in ends if isinstance(end, Scalar) and _END.fullmatch(end.text)]
    return numbers if len(numbers) == 2 else []


def read_range(node: Node, reader: Reader) -> list[Node]:
    """Both ends are included. A faulty range gives one value, so that reading can go on."""
    ends = range_ends(node)
    if not ends:
        reader.error(
            node,
            'a range takes "from" and "to", each a whole number of up to 9 digits, like '
            "{from: 2, to: 10}. Put any other values in a list, like [2, 4, 6].",
        )
        return [Scalar("1", node.line)]
    first, last = (int(end.text) for end in ends)
    if first > last:
        reader.error(node, f"a range counts upwards. Write {{from: {last}, to: {first}}}.")
        return [ends[0]]
    reader.budget.afford(last - first + 1, 1, reader.at(node))
    width = len(ends[0].text) if ends[0].text.startswith("0") else 1
    numbers = range(first, last + 1)
    return [Scalar(f"{number:0{width}}", node.line, cell=node.cell) for number in numbers]


def range_meant(node: Node, *, alone: bool) -> str | None:
    """How to write it as a range. Beside other values, 1-2 is likelier to be card text."""
    if not isinstance(node, Scalar) or node.quoted:
        return None
    found = _DOTTED.fullmatch(node.text)
    if alone and not found:
        found = _DASHED.fullmatch(node.text)
    return f"{{from: {found[1]}, to: {found[2]}}}" if found else None


def warn_of_ranges(name: str, values: Items, reader: Reader) -> None:
    alone = len(values.items) == 1
    # A list of several mappings may well be routes, from one place to another.
    all_mappings = not alone and all(isinstance(item, Entries) for item in values.items)
    for item in values.items:
        meant = range_meant(item, alone=alone)
        if range_ends(item) and not all_mappings:
            meant = as_text(value_of(item))
        if meant:
            where = "" if alone else ", and give the other values a card of their own"
            reader.problems.warn(
                reader.at(item),
                f"{quoted(as_text(value_of(item)))} is one value, so it makes one card. For a "
                f"card of each number, write {name}: {meant}{where}. To print it as it is, put "
                "it in quotes.",
            )
