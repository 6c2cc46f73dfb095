"""Reads the languages of a game."""

import re

from generator.loading.schema.node_reader import Reader
from generator.loading.source.nodes import Node
from generator.problems import quoted

_CODE = re.compile(r"([A-Za-z]{2,3})((?:[-_][A-Za-z0-9]{2,4})*)")


def read_languages(node: Node | None, reader: Reader) -> tuple[str, ...]:
    """Codes such as "de" and "pt-BR". The first is the language that the game is written in."""
    codes = []
    for written in reader.texts(node, "languages"):
        assert node
        if found := _CODE.fullmatch(written):
            codes.append(found[1].lower() + found[2].replace("_", "-"))
        else:
            advice = "Write one like [en], [de] or [pt-BR]."
            reader.error(node, f"{quoted(written)} is not a language's code. {advice}")
    return tuple(dict.fromkeys(codes))
