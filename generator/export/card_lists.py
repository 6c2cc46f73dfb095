"""A CSV for each deck, which reads back as the same deck."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product

from generator.export.contents import Contents, ExportedItem
from generator.export.job import ExportJob
from generator.export.labels import ExportLabels
from generator.loading.schema import keys
from generator.loading.spreadsheet.table import FORMULA_START, YAML_COLUMN, field_name
from generator.model import CardDesign, Count, Deck, Game
from generator.model.counts import for_players
from generator.model.twins import as_twin_field
from generator.model.values import BLANK, Value, from_text, is_number
from generator.problems import Problems

_PLAIN_IN_YAML = re.compile(r"[^\W\d_][\w +/-]*(?<! )|\d+ [\w +]*\w")
_LIKE_AN_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|#{5,}")  # a card list with #REF! is refused
# What a text file cannot hold as it is: control codes, and line ends other than a plain one.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def check_headings(game: Game, problems: Problems) -> None:
    for deck in game.decks.values():
        for name in deck.field_names:
            if not name or name != name.strip() or _UNWRITABLE.search(name):
                problems.error(
                    next(card.location for card in deck.cards if name in card.fields),
                    f"the field name {_quoted(name)} cannot head a column. Give it a name with "
                    "no invisible characters, and no spaces at its ends.",
                )


def export_csv(job: ExportJob) -> Contents:
    files = {}
    for deck in job.game.decks.values():
        languages = () if job.game.translator.translates else job.game.languages
        text = deck_as_csv(_translated(deck, job.labels), job.options.players, languages)
        files[deck.id] = job.folder.write(f"{deck.id}.csv", text)
    cards = [item for item in job.printables if not item.is_piece]
    return Contents(
        [ExportedItem(item, item.copies, {"file": files[item.component.id]}) for item in cards]
    )


def _translated(deck: Deck, labels: ExportLabels) -> Deck:
    def translated(card: CardDesign) -> CardDesign:
        printed = card.fields.keys() - deck.unprinted
        fields = {name: labels.value(card.fields[name], card.location) for name in printed}
        return replace(card, fields={**card.fields, **fields})

    return replace(deck, cards=tuple(map(translated, deck.cards)))


def deck_as_csv(deck: Deck, players: int | None, languages: Sequence[str] = ()) -> bytes:
    cards = [card for card in deck.cards if players is None or card.count.at(players)]
    columns = dict(_column(name, [card.get(name) for card in cards]) for name in deck.field_names)
    for name, language in product(deck.field_names, languages[1:]):
        if any(twins := [as_twin_field(card.get(name), language) for card in cards]):
            columns.update([_column(f"{name}_{field_name(language)}", twins)])
    columns["count"] = [_count(card.count, players) for card in cards]
    columns["front"] = [_guarded(card.front.name if card.front else "") for card in cards]
    if any(card.back for card in cards):
        columns["back"] = [_back(card) for card in cards]
    for side, language in product(("front", "back"), languages[1:]):
        files = (getattr(card, side) for card in cards)
        if any(twins := [as_twin_field(one.name if one else "", language) for one in files]):
            columns.update([_column(f"{side}_{field_name(language)}", twins)])
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_guarded(heading) for heading in columns)
    writer.writerows(zip(*columns.values(), strict=True))
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to know it for UTF-8


def _back(card: CardDesign) -> str:
    return _guarded(card.back.name) if card.back else "none"


def _column(name: str, values: Sequence[Value]) -> tuple[str, list[str]]:
    """A field's heading and cells, in YAML if plain cells would alter any value."""
    plain = field_name(name) == name and name not in keys.COUNT_HEADINGS
    if plain and all(map(_survives_a_cell, values)):
        return name, [str(v) if _is_plain_number(v) else _guarded(str(v)) for v in values]
    return name + YAML_COLUMN, [_guarded("" if v == BLANK else _as_yaml(v)) for v in values]


def _survives_a_cell(value: Value) -> bool:
    if not isinstance(value, str):
        return isinstance(value, int | float) and from_text(str(value)) == value
    is_error = _LIKE_AN_ERROR.fullmatch(value)
    return not (is_error or _UNWRITABLE.search(value)) and from_text(value.strip()) == value


def _is_plain_number(value: Value) -> bool:
    return is_number(value) and not str(value).startswith("+")


def _guarded(text: str) -> str:
    """The text, with an apostrophe in front if a spreadsheet would run it as a formula."""
    return f"'{text}" if FORMULA_START.match(text) else text


def _as_yaml(value: Value) -> str:
    if isinstance(value, Mapping):
        return _braced(f"{_as_yaml(key)}: {_as_yaml(item)}" for key, item in value.items())
    if isinstance(value, tuple):
        return f"[{', '.join(map(_as_yaml, value))}]"
    if not isinstance(value, str):
        reads_back = from_text(str(value), decimal_comma=True) == value
        return str(value) if reads_back else _number_as_yaml(value)
    bare = _PLAIN_IN_YAML.fullmatch(value) and from_text(value) == value
    return value if bare else _quoted(value)


def _number_as_yaml(value: float) -> str:
    """A number in YAML. A zero that a workbook shows as a dash stays a dash."""
    return _quoted("-") if str(value) == "-" else repr(float(value))


def _quoted(text: str) -> str:
    written = json.dumps(text, ensure_ascii=False)
    spelt = _UNWRITABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", written)
    return spelt.replace("\xa0", "\\u00a0")  # or it would look like a plain space


def _count(count: Count, players: int | None) -> str:
    if players or not count.by_players:
        return str(count.at(players))
    users: dict[int, list[int]] = defaultdict(list)
    for seats, copies in count.by_players.items():
        users[copies].append(seats)
    rows = ((for_players(seats), copies) for copies, seats in users.items())
    return _braced(f"{json.dumps(key) if ',' in key else key}: {copies}" for key, copies in rows)


def _braced(pairs: Iterable[str]) -> str:
    return "{" + ", ".join(pairs) + "}"
