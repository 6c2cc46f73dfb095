"""A JSON Schema for cards.yaml, made from the loader's own keys."""

import json
from typing import Any

from generator import limits
from generator.loading import keys
from generator.loading.pieces import SHAPES
from generator.model.sizes import CARD_SIZES

SCHEMA_FILE = "cards.schema.json"

Schema = dict[str, Any]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _section(known: keys.Keys, *, own_fields: bool = False) -> Schema:
    """A key that is not required may be left blank."""
    properties = {
        name: {
            "description": key.meaning,
            "anyOf": [_ref(key.kind), *[{"type": "null"}] * (not key.required)],
        }
        for name, key in known.items()
    }
    required = [name for name, key in known.items() if key.required]
    section = {"type": "object", "properties": properties, "additionalProperties": own_fields}
    return section | ({"required": required} if required else {})


def _by_id(kind: str) -> Schema:
    return {"type": "object", "additionalProperties": _ref(kind)}


def _list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def schema_text() -> str:
    amount = r"^\s*\+?\d+([.,]0+)?(\s*[Pp]er\s+[Pp]layer(\s*[+-]\s*\d+)?)?\s*$"
    definitions = {
        "format": {"enum": [keys.FORMAT, str(keys.FORMAT)]},
        "games": _by_id("game"),
        "game": _section(keys.GAME),
        "decks": _by_id("deck"),
        "deck": _section(keys.DECK),
        "cards": {"anyOf": [_list_of(_ref("card")), {"type": "string"}]},
        "card": _section(keys.CARD, own_fields=True),
        "pieces": _by_id("piece"),
        "piece": _section({**keys.PIECE, **keys.BOX}, own_fields=True),
        "checks": _list_of(_section(keys.CHECK)),
        "text": {"type": ["string", "number", "boolean"]},
        "texts": {"anyOf": [_ref("text"), _list_of(_ref("text"))]},
        "fields": {"type": "object"},
        "players": {"type": ["integer", "string"], "minimum": 1, "maximum": limits.PLAYERS},
        "size": {"anyOf": [{"enum": list(CARD_SIZES)}, {"type": "string", "pattern": r"\d"}]},
        "shape": {"enum": list(SHAPES)},
        "amount": {"type": ["integer", "string"], "minimum": 0, "pattern": amount},
        "count": {"anyOf": [_ref("amount"), _by_id("amount")]},
        "removals": {"anyOf": [_ref("amount"), _by_id("count")]},
        "each": {
            "anyOf": [
                {"type": "object", "additionalProperties": {"type": "array"}},
                _list_of(_ref("card")),
            ]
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
