"""Reads the deck keys that say where a look prints each field, and in what colour."""

from collections.abc import Mapping, Sequence

from generator.loading.schema.node_reader import Reader
from generator.loading.sections.checks import read_field_name, read_field_names
from generator.loading.sections.languages import without_language
from generator.loading.source.nodes import Node, Scalar
from generator.model.places import PLACES, SINGLE_PLACES, LookKeys, value_key
from generator.problems import quoted, suggest

_OTHER_KEYS = {"count": "count_from", "nowhere": "unprinted"}
"""What `--use` also takes, and the deck key that says it."""


def read_placing(
    given: Mapping[str, Node], reader: Reader, fields: Sequence[str], headings: Mapping[str, str]
) -> LookKeys:
    labels = {}
    written = reader.mapping(given.get("labels"), '"labels"', "{hp: Health}")
    for key, node in written.entries.items():
        if name := read_field_name(Scalar(key, written.line_of(key)), "labels", reader, fields):
            labels[name] = reader.text(node, key) or ""
    by_value: dict[str, dict[str, str]] = {"colours": {}, "emblems": {}}
    locations = {}
    for key, example in (("colours", '"#b93a20"'), ("emblems", "flame")):
        written = reader.mapping(given.get(key), f'"{key}"', f"{{Ember: {example}}}")
        for value, node in written.entries.items():
            text = reader.text(node, value) or ""
            if not text and key == "colours":
                reader.error(node, f"{quoted(value)} has no colour. Write one like {example}.")
            by_value[key][value_key(value)] = text
            locations[text] = reader.at(node)
    use = _read_use(given.get("use"), reader, fields)
    headings = dict(without_language(*pair, reader.languages) for pair in headings.items())
    return LookKeys(use, labels, headings, by_value["colours"], by_value["emblems"], locations)


def _read_use(
    node: Node | None, reader: Reader, fields: Sequence[str]
) -> dict[str, tuple[str, ...]]:
    written = reader.mapping(node, '"use"', "{title: name, text: [effect, notes]}")
    use = {}
    for key, names in written.entries.items():
        place = key.lower()
        if place in _OTHER_KEYS:
            text = f'"{place}" is not a place. Give the deck the key "{_OTHER_KEYS[place]}".'
            reader.problems.error(reader.at_key(written, key), text)
        elif place not in PLACES:
            text = f"there is no place {quoted(key)}. {suggest(key, PLACES)}"
            reader.problems.error(reader.at_key(written, key), text)
        else:
            use[place] = read_field_names(names, key, reader, fields)
            if place in SINGLE_PLACES and len(use[place]) > 1:
                reader.error(names, f'"{place}" takes one field. Move the others to another place.')
    return use
