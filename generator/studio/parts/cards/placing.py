"""Where each of a deck's columns prints: its `use` and `unprinted`, read and changed."""

import re
from collections.abc import Sequence

from generator.editing import Change, Scope, remove_value, set_value, value_at
from generator.loading.sections.languages import parse_language, source_name, split_language
from generator.loading.spreadsheet.table import field_name
from generator.model.game import PICTURE_SUFFIXES
from generator.model.places import ART_POSITION, PLACES, SINGLE_PLACES, LookKeys
from generator.problems import Refusal, quoted

NOWHERE, BY_LAYOUT = "nowhere", "layout"

_WORDS = {
    "title": ("Title", "the card's name, a question or a rank"),
    "text": ("Text", "a paragraph of its own"),
    "art": ("Art", "a picture or an icon"),
    "cost": ("Cost", "pips in the corner"),
    "type": ("Type", "the type line, or a suit"),
    "stat": ("Stat", "a labelled badge, or a quiz's choice"),
    "keywords": ("Keywords", "in bold, each with its reminder"),
    "icon": ("Icons", "a pip for each icon"),
    "flavour": ("Flavour", "in italics, after the text"),
    "small": ("Small print", "labelled with its heading"),
    "colour": ("Colour", "colours the card"),
    "back": ("On the back", "and not on the front"),
    BY_LAYOUT: ("By the layout", "wherever the layout shows this column"),
    NOWHERE: ("Not printed", "for your notes, or for the rules"),
}
_OWN_MEANINGS = {
    "count": "Copies",
    "each": "A card for each",
    "front": "Its own front",
    "back": "Its own back",
    ART_POSITION: "Moves the art",
}
READS_PLACES = re.compile(r"(?<![\w.-])place\.[a-z]")


def _languages_of(change: Change, game: str) -> tuple[str, ...]:
    written = value_at(change, ["games", game, "languages"])
    try:
        return (
            tuple(parse_language(str(one)) for one in written) if isinstance(written, list) else ()
        )
    except Refusal:
        return ()


class DeckPlaces:
    """One deck's places, as they are written. It works while the project has errors."""

    def __init__(self, change: Change, game: str, deck: str, fields: Sequence[str]) -> None:
        self._languages = _languages_of(change, game)
        fields = [source_name(field, self._languages) for field in fields]
        self._change, self._path, self._fields = change, ["games", game, "decks", deck], fields
        use = self._value("use")
        self._use = use if isinstance(use, dict) else {}
        self._unprinted = self._names(self._value("unprinted"))
        by_place = {key.lower(): tuple(self._names(names)) for key, names in self._use.items()}
        self._placed = LookKeys(by_place).fields_by_place(fields, self._unprinted)
        self._front = self._template("front")
        self._is_look = bool(READS_PLACES.search(self._front))

    def place_of(self, field: str) -> str:
        """Blank if it has none yet, and "fixed" if its name says what it is for."""
        field = source_name(field, self._languages)
        if self._translation_in(field):
            return "fixed"
        if field in self._unprinted:
            return NOWHERE
        places = (place for place, fields in self._placed.items() if field in fields)
        if self._is_look and (place := next(places, "")):
            return place
        if field in _OWN_MEANINGS:
            return "fixed"
        is_named = re.search(rf"""card(\.|\[["']|\.get\(["']){re.escape(field)}\b""", self._front)
        return BY_LAYOUT if is_named or not self._is_look else ""

    def caption(self, field: str) -> str:
        place = self.place_of(field)
        if place == "fixed":
            language = self._translation_in(field)
            return f"Translation ({language})" if language else _OWN_MEANINGS[field]
        return _WORDS[place][0] if place else "Has no place yet"

    def choices(self) -> list[dict[str, str]]:
        """The places to offer. One that takes a single column says which `holder` has it."""
        offered = [place for place in _WORDS if place in PLACES] if self._is_look else [BY_LAYOUT]
        if self._is_look and not re.search(r"place\.back", self._template("back")):
            offered.remove("back")
        holders = {place: fields[0] for place in SINGLE_PLACES if (fields := self._placed[place])}
        return [
            {
                "place": place,
                "label": _WORDS[place][0],
                "about": _WORDS[place][1],
                "holder": holders.get(place, ""),
            }
            for place in (*offered, NOWHERE)
        ]

    def move(self, field: str, place: str, scope: Scope) -> None:
        """Gives a field this place, and no other."""
        field = source_name(field, self._languages)
        if (now := self.place_of(field)) == "fixed" or (now and now == place):
            return
        choice = next((one for one in self.choices() if one["place"] == place), None)
        if not choice:
            raise Refusal("Choose where this column prints.")
        if holder := choice["holder"]:
            raise Refusal(
                f"{choice['label']} takes one column. Move {quoted(holder)} from it first."
            )
        keys = {key.lower(): key for key in self._use}
        if place in PLACES:
            fields = [*self._placed[place], field]
            self._write(["use", keys.get(place, place)], fields, scope)
        for key, names in self._use.items():
            if key.lower() != place and field in (fields := self._names(names)):
                self._write(["use", key], [one for one in fields if one != field], scope)
        others = [one for one in self._unprinted if one != field]
        if (unprinted := [*others, field] if place == NOWHERE else others) != self._unprinted:
            self._write(["unprinted"], unprinted, scope)

    def _translation_in(self, field: str) -> str:
        source, language = split_language(field, self._languages)
        return language if source in self._fields else ""

    def _write(self, keys: list[str], fields: list[str], scope: Scope) -> None:
        path = [*self._path, *keys]
        if not fields:
            remove_value(self._change, path, scope=scope)
        else:
            value = fields[0] if keys[-1] in SINGLE_PLACES else fields
            set_value(self._change, path, value, scope=scope)

    def _value(self, key: str) -> object:
        return value_at(self._change, [*self._path, key])

    def _names(self, written: object) -> list[str]:
        """Fields, which may be written as their headings are."""
        names = written if isinstance(written, list) else [written]
        texts = [name for name in names if name and isinstance(name, str)]
        return [name if name in self._fields else field_name(name) for name in texts]

    def _template(self, side: str) -> str:
        name = self._value(side)
        if not isinstance(name, str) or name.lower().endswith(PICTURE_SUFFIXES):
            return ""
        try:
            return self._change.folder.find(name, "templates").read_text("utf-8", "replace")
        except (Refusal, OSError):
            return ""
