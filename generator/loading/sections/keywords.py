"""Reads a game's keywords, each with its reminder."""

import re

from generator.loading.schema.node_reader import Reader
from generator.loading.source.nodes import Node
from generator.problems import quoted

_NAME = re.compile(r"[^{}*\\:]{1,60}")


def read_keywords(node: Node | None, reader: Reader) -> dict[str, str]:
    mapping = reader.mapping(node, '"keywords"', "{Swift: May attack at once.}")
    keywords = {}
    for name, item in mapping.entries.items():
        if not _NAME.fullmatch(name):
            reader.problems.error(
                reader.at_key(mapping, name),
                f"the keyword {quoted(name)} could not be written in braces. Use up to 60 "
                'characters, with no brace, star, backslash or colon, like "Poison N".',
            )
        keywords[" ".join(name.split())] = reader.text(item, name) or ""
    return keywords
