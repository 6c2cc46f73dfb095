"""A JSON Schema for cards.yaml, made from the loader's own keys."""

import json
from collections.abc import Collection
from typing import Any, get_args

from generator import limits
from generator.loading.schema import board_keys, keys
from generator.loading.schema.typos import typos_of
from generator.loading.sections.shapes import DECK_SHAPES, PIECE_SHAPES
from generator.loading.spreadsheet.list_keys import SEPARATOR_NAMES
from generator.model.game import Comparison
from generator.model.places import PLACES
from generator.model.sizes import CARD_SIZES

SCHEMA_FILE = "cards.schema.json"

Schema = dict[str, Any]

_DRAWING: Schema = {"type": "string", "pattern": r"\.[Ss][Vv][Gg]\s*$"}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _section(known: keys.Keys, *, own_fields: bool = False) -> Schema:
    """The schema of a mapping with these keys. One that is not required may be blank."""
    properties = {}
    for name, key in known.items():
        choices = [_ref(key.kind)]
        if not key.required:
            choices.append({"type": "null"})
        properties[name] = {"description": key.meaning, "anyOf": choices}
    section = {"type": "object", "properties": properties, "additionalProperties": own_fields}
    if required := [name for name, key in known.items() if key.required]:
        section["required"] = required
    return section


def _by_id(kind: str) -> Schema:
    return {"type": "object", "additionalProperties": _ref(kind)}


def _list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def _any_case(words: str) -> str:
    """A pattern that ignores letter case, since a schema's patterns take no flags."""
    return "".join(f"[{c.upper()}{c}]" if c.isalpha() else c for c in words)


def _text(pattern: str) -> Schema:
    return {"type": "string", "pattern": rf"^\s*({pattern})\s*$"}


def _named(names: Collection[str]) -> list[Schema]:
    """The schema of a choice of names: a list for editors, and a pattern that allows capitals."""
    return [{"enum": list(names)}, _text(_any_case("|".join(names)))]


def _design(known: keys.Keys, spelt: keys.Keys) -> Schema:
    """A card or a piece: any field is allowed, except a typo for one of the keys `spelt`."""
    typos = sorted(typo for key in spelt for typo in {key.title(), *typos_of(key)})
    return _section(known, own_fields=True) | {"propertyNames": {"not": {"enum": typos}}}


def _boards(measured: Schema) -> dict[str, Schema]:
    """The definitions that only boards use."""
    text, number = _ref("text"), _ref("number")
    space = {"type": ["object", "string", "number", "boolean", "null"]}
    point = [_list_of(text) | {"minItems": 2, "maxItems": 2}, {"type": ["string", "object"]}]
    parts = [_section(board_keys.keys_of(kind)) | {"required": [kind]} for kind in board_keys.KINDS]
    paper = _text(
        _any_case("(a[0-6]|letter|legal|tabloid),? *(landscape|portrait)?").replace("[0-6]", r"\d")
    )
    singular = [name.removesuffix("s") for name in board_keys.GRIDS]
    return {
        "boards": _by_id("board"),
        "board": _design(board_keys.BOARD, board_keys.BOARD) | {"required": ["parts"]},
        "board_size": {"anyOf": [{"enum": ["A4", "A3", "Letter"]}, paper, _ref("size")]},
        "space_size": {"anyOf": [{"type": "number"}, measured, _ref("size")]},
        "parts": {"type": "object", "additionalProperties": {"anyOf": parts}},
        "grid": {"anyOf": [*_named(board_keys.GRIDS), _text(_any_case("|".join(singular)))]},
        "path": {"anyOf": _named(board_keys.PATHS)},
        "none": {"anyOf": _named(["none"])},
        "number": _text(r"[1-9]\d*") | {"type": ["integer", "string"], "minimum": 1},
        "rows": {"anyOf": [text, _list_of(_ref("texts"))]},
        "point": {"anyOf": point},
        "spaces": {"type": "object", "additionalProperties": space},
        "track": {"anyOf": [text, _ref("from_to"), _list_of(space)]},
        "slots": {
            "anyOf": [
                number,
                _text(_any_case("one (for each|per) (pile|card|piece)")),
                _list_of(space),
            ]
        },
        "places": {"type": ["object", "array"]},
        "routes": {"type": ["object", "array"]},
        "table": _section(board_keys.TABLE),
        "labels": {"anyOf": [number, {"type": "array"}]},
    }


def schema_text() -> str:
    per_player = rf"\s*{_any_case('per')}\s+{_any_case('player')}(\s*[+-]\s*\d+)?"
    amount = _text(rf"\+?\d+([.,]00?)?({per_player})?")
    measured = _text(rf".*\d\.?\s*({_any_case('mm|cm|pt|in|inch|inches')}|\")")
    players = {"type": ["integer", "string"], "minimum": 1, "maximum": limits.PLAYERS}
    whole = _text(r"[+-]?\d+") | {"type": ["integer", "string"]}
    needs_field = {"between": ["field"], "one_of": ["field"]}
    one_mark = _text(r'[^A-Za-z0-9_"\r\n]')
    in_a_file = {"properties": {"cards": {"type": "string"}}}
    needs_file = {
        key: {"anyOf": [in_a_file, {"properties": {key: {"type": "null"}}}]}
        for key in ("sheet", "heading_row", "separator", "encoding")
    }
    is_spinner = {"properties": {"shape": _text(_any_case("spinner"))}, "required": ["shape"]}
    definitions = {
        "format": {"enum": [keys.FORMAT, str(keys.FORMAT)]},
        "games": _by_id("game"),
        "game": _section(keys.GAME),
        "about": _section(keys.ABOUT),
        "decks": _by_id("deck"),
        "deck": _section(keys.DECK) | {"dependencies": needs_file},
        "cards": {"anyOf": [_list_of(_ref("card")), {"type": "string"}]},
        "card": _design(keys.CARD, keys.CARD)
        | {"allOf": [{"properties": {"count": {"maximum": limits.COPIES_OF_A_CARD}}}]},
        "pieces": _by_id("piece"),
        "piece": _design({**keys.PIECE, **keys.LIDDED_BOX}, keys.PIECE)
        | {"allOf": [{"properties": {"cards": {"items": {"not": {"type": "object"}}}}}]}
        | {"if": is_spinner, "then": _section(keys.SPINNER, own_fields=True)},
        "wedges": {
            "anyOf": [
                _list_of({"anyOf": [_ref("text"), _ref("wedge")]}) | {"minItems": 1},
                _ref("from_to"),
                _text(r"settings\..+"),
            ]
        },
        "wedge": {
            "type": "object",
            "properties": {
                "name": {"description": "What is printed on the wedge."},
                "weight": {
                    "description": "Its share of the dial. The default is 1.",
                    "type": ["number", "string", "null"],
                    "exclusiveMinimum": 0,
                },
            },
        },
        "flag": {"type": "boolean"},
        **_boards(measured),
        "checks": {"anyOf": [_list_of(_ref("check")), _ref("check")]},
        "check": _section(keys.CHECK) | {"dependencies": needs_field},
        "text": {"type": ["string", "number", "boolean"]},
        "texts": {"anyOf": [_ref("text"), _list_of(_ref("text"))]},
        "keywords": {
            "type": "object",
            "additionalProperties": {"anyOf": [_ref("text"), {"type": "null"}]},
        },
        "words": _ref("keywords"),
        "use": _section({place: keys.Key("texts", about) for place, about in PLACES.items()}),
        "fields": {"type": "object"},
        "comparisons": _by_id("comparison"),
        "comparison": {"anyOf": _named(get_args(Comparison))},
        "separator": {"anyOf": [*_named(list(SEPARATOR_NAMES.values())), one_mark]},
        "skip": {"anyOf": _named(["skip"])},
        "row": {
            "anyOf": [{"type": "integer", "minimum": 1}, _text(r"[1-9]\d*"), *_named(["none"])]
        },
        "players": {"anyOf": [players | {"pattern": r"^\s*\d"}, _list_of(players)]},
        "size": {"anyOf": [*_named(CARD_SIZES), measured]},
        "shape": {"anyOf": [*_named(PIECE_SHAPES), _DRAWING]},
        "deck_shape": {"anyOf": [*_named(DECK_SHAPES), _DRAWING]},
        "amount": amount | {"type": ["integer", "string"], "minimum": 0},
        "count": {"anyOf": [_ref("amount"), _by_id("amount")]},
        "removals": {"anyOf": [_ref("amount"), _by_id("count")]},
        "each": {
            "anyOf": [
                {"type": "object", "additionalProperties": _ref("values")},
                _list_of(_ref("card")),
            ]
        },
        "values": {"anyOf": [{"type": "array", "minItems": 1}, _ref("from_to")]},
        "from_to": {
            "description": "Every whole number from one to the other, with both included.",
            "type": "object",
            "properties": {"from": whole, "to": whole},
            "required": ["from", "to"],
            "additionalProperties": False,
        },
        "range": _list_of({"type": "number"}) | {"minItems": 2, "maxItems": 2},
    }
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A cardmill project",
        **_section(keys.FILE),
        "definitions": definitions,
    }
    return json.dumps(schema, indent=1) + "\n"
