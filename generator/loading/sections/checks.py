"""Reads a deck's `checks`, and its other keys that name fields."""

from collections.abc import Sequence

from generator import limits
from generator.loading.schema import keys
from generator.loading.schema.node_reader import Reader
from generator.loading.sections.counts import read_count
from generator.loading.sections.languages import source_name, split_language
from generator.loading.source.nodes import Entries, Node, as_list, value_of
from generator.loading.spreadsheet.table import field_name
from generator.model import Check
from generator.model.game import Comparison
from generator.model.values import Value, is_number
from generator.problems import Refusal, listed, quoted, suggest

_COUNTING = ("count", "at_least", "at_most")
_DEMANDS = (*_COUNTING, "between", "one_of", "unique")


def read_checks(node: Node | None, reader: Reader, fields: Sequence[str]) -> tuple[Check, ...]:
    if node is None:
        return ()
    checks = [_read_check(item, reader, fields) for item in as_list(node)]
    return tuple(check for check in checks if check)


def read_field_name(
    node: Node | None, what: str, reader: Reader, fields: Sequence[str]
) -> str | None:
    """Reads the name of a field, which may be given as its column's heading is typed."""
    name = reader.text(node, what)
    if name and name not in fields:
        for spelt in (name, field_name(name)):
            if (source := source_name(spelt, reader.languages)) in fields:
                return source
            if what == "unprinted" and split_language(spelt, reader.languages)[0] in fields:
                return None  # a translation prints only where its source does
    return name if node and name and _is_field(name, node, reader, fields) else None


def read_field_names(
    node: Node | None, what: str, reader: Reader, fields: Sequence[str]
) -> tuple[str, ...]:
    names = (read_field_name(item, what, reader, fields) for item in as_list(node)) if node else ()
    return tuple(name for name in names if name)


def read_compare(node: Node | None, reader: Reader) -> dict[str, Comparison]:
    written = reader.mapping(node, '"compare"', "{tags: list, number: text}")
    read = {name: reader.parsed(item, name, _comparison) for name, item in written.entries.items()}
    return {name: comparison for name, comparison in read.items() if comparison}


def _comparison(text: str) -> Comparison:
    if text.lower() == "text":
        return "text"
    if text.lower() == "list":
        return "list"
    raise Refusal(f'a field is compared as "text" or as a "list", not {quoted(text)}.')


def check_compared_fields(node: Node | None, reader: Reader, fields: Sequence[str]) -> None:
    if isinstance(node, Entries):
        for name, item in node.entries.items():
            _is_field(name, item, reader, fields)


def read_where(node: Node | None, reader: Reader) -> dict[str, tuple[Value, ...]]:
    written = reader.mapping(node, '"where"', "{faction: Ember}")
    for name, item in written.entries.items():
        if not _choices(item):
            reader.error(item, f'an empty list matches no card. For a blank, write {name}: "".')
    return {name: _choices(item) for name, item in written.entries.items()}


def _is_field(name: str, node: Node, reader: Reader, fields: Sequence[str]) -> bool:
    if name not in fields:
        reader.error(
            node, f"no card of this deck has a field {quoted(name)}. {suggest(name, fields)}"
        )
    return name in fields


def _read_check(node: Node, reader: Reader, fields: Sequence[str]) -> Check | None:
    errors = reader.problems.error_count
    given = reader.section(node, "a check", keys.CHECK, "{at_least: 2 per player}")
    if reader.problems.error_count == errors and given.keys().isdisjoint(_DEMANDS):
        reader.error(node, f"this check demands nothing. Add {listed(_DEMANDS, 'or')}.")
    elif ("field" in given) != ("between" in given or "one_of" in given):
        reader.error(
            node, '"field" goes with "between" or "one_of": {field: cost, between: [1, 9]}.'
        )
    where = read_where(given.get("where"), reader)
    count, at_least, at_most = (
        read_count(given.get(key), reader, limits.CARDS_IN_A_GAME) for key in _COUNTING
    )
    check = Check(
        location=reader.at(node),
        where={
            name: wanted
            for name, wanted in where.items()
            if _is_field(name, given["where"], reader, fields)
        },
        per=read_field_name(given.get("per"), "per", reader, fields),
        count=count,
        at_least=at_least,
        at_most=at_most,
        field=read_field_name(given.get("field"), "field", reader, fields),
        between=_read_range(given["between"], reader) if "between" in given else None,
        one_of=_choices(given["one_of"]) if "one_of" in given else None,
        unique=read_field_name(given.get("unique"), "unique", reader, fields),
        why=reader.text(given.get("why"), "why") or "",
    )
    return check if reader.problems.error_count == errors else None


def _choices(node: Node) -> tuple[Value, ...]:
    value = value_of(node)
    return value if isinstance(value, tuple) else (value,)


def _read_range(node: Node, reader: Reader) -> tuple[float, float] | None:
    match _choices(node):
        case (int() | float() as low, int() | float() as high) if low <= high:
            if is_number(low) and is_number(high):
                return low, high
    reader.error(node, '"between" takes the lowest and the highest number, like [1, 9].')
    return None
