"""Sets and removes any value of a YAML file, by the keys that lead to it."""

from collections.abc import Iterator
from contextlib import contextmanager

from generator.editing.change import Change
from generator.editing.sharing import Scope, alias_sharing, ask_about
from generator.loading.yaml.spans import KeyPath, Span, Written, read_spans
from generator.loading.yaml.splicing import OddLayout, YamlEdit
from generator.loading.yaml.writing import structure_in, written
from generator.problems import Refusal, quoted


@contextmanager
def editing_yaml(change: Change, name: str, encoding: str | None = None) -> Iterator[YamlEdit]:
    """Gathers edits to one YAML or JSON file, and then adds them to the change."""
    file = read_spans(change.text(name, encoding))
    if file.fault:
        raise Refusal(f"{name} {file.fault}")
    edit = YamlEdit(file, is_json=name.lower().endswith(".json"))
    yield edit
    try:
        change.splice(name, edit.splices(), encoding)
    except OddLayout as odd:
        raise Refusal(
            f"the way that {name} is laid out leaves no safe place for this change, so nothing "
            "was saved. Make it in a text editor."
        ) from odd


def value_at(change: Change, path: KeyPath, *, file: str = "") -> Written | None:
    """The value as it is written, or None if there is none. `file` is cards.yaml unless given."""
    span = read_spans(change.text(file or change.project_file)).at(path)
    return span.value() if span else None


def set_value(
    change: Change,
    path: KeyPath,
    value: object,
    *,
    file: str = "",
    scope: Scope = None,
    after: str = "",
) -> None:
    """Sets a value, and adds the keys that are missing. An index just past a list adds to it.

    A new key goes `after` that one, if its mapping has it, or else last.
    """
    with editing_yaml(change, file or change.project_file) as edit:
        holder, depth, new = edit.file.root, 0, written(value)
        while depth < len(path) - 1 and (inner := holder.child(path[depth])):
            holder, depth = inner, depth + 1
        for step in reversed(path[depth + 1 :]):
            new = [new] if isinstance(step, int) else {step: new}
        old = holder.child(path[depth])
        if old is None or old.value() != new:
            sharing = alias_sharing(edit.file, holder, path[depth])
            ask_about([sharing], scope)
            is_own = scope == "one" and sharing is not None and sharing.can_be_own
            put(edit, holder, path[depth], new, is_own=is_own, after=after)


def set_typed(
    change: Change, path: KeyPath, text: str, *, file: str = "", scope: Scope = None
) -> None:
    """Sets a value from a text box. Brackets make a list, except in the place of other text."""
    old, text = value_at(change, path, file=file), text.strip()
    value = None if old and isinstance(old, str) else structure_in(text)
    if value is None and isinstance(old, list):
        value = structure_in(f"[{text}]")
    set_value(change, path, text if value is None else value, file=file, scope=scope)


def remove_value(change: Change, path: KeyPath, *, file: str = "", scope: Scope = None) -> None:
    """Removes a key with its value, or an item of a list, if it is there."""
    with editing_yaml(change, file or change.project_file) as edit:
        holder, span = edit.file.at(path[:-1]), edit.file.at(path)
        if holder and span:
            refuse_if_aliased(edit, [span], quoted(path[-1]))
            sharing = alias_sharing(edit.file, holder, path[-1])
            is_only_an_alias = span.parent is holder and sharing and sharing.can_be_own
            if sharing and not is_only_an_alias:
                ask_about([sharing._replace(can_be_own=False)], scope)
            edit.remove(span)


def put(
    edit: YamlEdit, holder: Span, step: str | int, value: Written, *, is_own: bool, after: str = ""
) -> None:
    """Sets the value under a key or an index. If it `is_own`, what aliases share stays as it is."""
    old, real = holder.child(step), holder.resolved
    if old and not is_own:
        edit.replace(old.resolved, value)
    elif old and old.parent is holder:
        edit.replace(old, value)
    elif real.kind == "text" and real.text:
        raise Refusal(f"{quoted(real.text)} is one value, so {quoted(step)} cannot go inside it.")
    elif real.kind == "mapping" or (real.kind == "text" and isinstance(step, str)):
        mapping = holder if is_own else real
        places = (at for at, key in enumerate(mapping.keys, 1) if after and key.text == after)
        edit.add_entry(mapping, str(step), value, next(places, None))
    elif step == len(real.items):
        edit.add_item(real, value)
    else:
        raise Refusal(f"this list has no item {quoted(step)}. Look at it again.")


def refuse_if_aliased(edit: YamlEdit, spans: list[Span], what: str) -> None:
    """Raises if taking these out would leave an alias with nothing to stand for."""
    if not edit.file.aliases:
        return
    going = {inner for span in spans for inner in span.walk()}
    for source, aliases in edit.file.aliases.items():
        if source in going and (left := [one for one in aliases if one not in going]):
            raise Refusal(
                f'{what} cannot be removed, because "*{source.anchor}" on line {left[0].line} '
                "takes its values from there. Remove that first, or write those values out."
            )
