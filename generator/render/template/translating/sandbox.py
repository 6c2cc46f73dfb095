"""The sandbox for a game in translation. It gives the same text as the plain one, with a trace."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial, wraps
from itertools import tee
from typing import Any, cast

from jinja2 import Undefined, nodes
from jinja2.compiler import Frame
from jinja2.filters import make_attrgetter
from jinja2.runtime import BlockReference, Context, LoopContext, Macro, markup_join, str_join
from markupsafe import Markup

from generator.render.template.context import dotted
from generator.render.template.rich_text.spans import text_of
from generator.render.template.sandbox.environment import Sandbox
from generator.render.template.sandbox.instrumentation import WatchingCompiler
from generator.render.template.traces import (
    Insert,
    Translating,
    escaped,
    is_traced,
    made_from,
    made_of,
    part_by_part,
    parts_of,
    replayed,
    with_trace,
)
from generator.render.template.translating import operations
from generator.render.template.translating.wording import Wording

_NAMED, _SLICED = "_named", "_sliced"
_IN_A_TAG = re.compile(r"<[\w:]+\s[^<>]*\Z")
_STEPS_FOR_ONE = 5
"""Tracing counts a value several times, and what fills in one language must fill in all."""


class TracingCompiler(WatchingCompiler):
    """Also hands the sandbox each slice and join, and the name of each value that is printed."""

    def write_commons(self) -> None:
        super().write_commons()
        for name in ("escape", "Markup", "markup_join", "str_join"):
            self.writeline(f"{name} = environment.in_place_of[{name!r}]")

    def visit_Output(self, node: nodes.Output, frame: Frame) -> None:
        is_in_tag = False  # most of what a drawing prints is, and it is never translated
        for at, part in enumerate(node.nodes):
            if isinstance(part, nodes.TemplateData):
                is_in_tag = bool(_IN_A_TAG.search("<tag " * is_in_tag + part.data))
            elif not is_in_tag:
                node.nodes[at] = _named(part, is_printed=True)
        super().visit_Output(node, frame)

    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:
        node.nodes = [_named(part, is_printed=False) for part in node.nodes]
        super().visit_Concat(node, frame)

    def visit_Getitem(self, node: nodes.Getitem, frame: Frame) -> None:
        if not isinstance(node.arg, nodes.Slice):
            super().visit_Getitem(node, frame)
            return
        bounds = [
            one or nodes.Const(None) for one in (node.arg.start, node.arg.stop, node.arg.step)
        ]
        is_typed = nodes.Const(node.arg.find(nodes.Name) is None)
        self.visit(nodes.Filter(node.node, _SLICED, [is_typed, *bounds], [], None, None), frame)

    def visit_Filter(self, node: nodes.Filter, frame: Frame) -> None:
        if node.name not in (_NAMED, _SLICED) or node.node is None:
            super().visit_Filter(node, frame)
            return
        self.write(f"environment.{node.name.lstrip('_')}(")
        for argument in (node.node, *node.args):
            self.visit(argument, frame)
            self.write(", ")
        self.write(")")


def _named(value: nodes.Expr, *, is_printed: bool) -> nodes.Expr:
    arguments = [nodes.Const(_name_in(value)), nodes.Const(is_printed)]
    return nodes.Filter(value, _NAMED, arguments, [], None, None, lineno=value.lineno)


def _name_in(node: nodes.Node) -> str:
    """What a translator would call an expression: `card.cost * 2` is "card.cost"."""
    if isinstance(node, nodes.Name):
        return node.name
    if isinstance(node, nodes.Getattr):
        return f"{_name_in(node.node)}.{node.attr}".lstrip(".")
    if isinstance(node, nodes.Filter) and node.name in ("length", "count"):
        return "number"
    if isinstance(node, nodes.Getitem):
        return _field_name(node.node, node.arg)
    if isinstance(node, nodes.Call) and isinstance(method := node.node, nodes.Getattr):
        key = node.args[0] if method.attr == "get" and node.args else None
        return _field_name(method.node, key) or "".join(map(_name_in, node.args[:1]))
    if isinstance(node, nodes.CondExpr):
        return _name_in(node.expr1)
    return next(filter(None, map(_name_in, node.iter_child_nodes())), "")


def _field_name(owner: nodes.Node, key: nodes.Node | None) -> str:
    """`card["hit points"]` is "card.hit_points", as it is when the value is a text."""
    is_typed = isinstance(key, nodes.Const) and isinstance(key.value, str)
    return dotted(_name_in(owner), cast(nodes.Const, key).value) if is_typed else _name_in(owner)


class TracingSandbox(Sandbox):
    """`wording` is that of the latest filling. `replaying` is set while `rich` translates."""

    code_generator_class = TracingCompiler
    wording: Wording

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.replaying: Translating | None = None
        self._latest_output: str = ""
        self.in_place_of = {
            "escape": escaped,
            "Markup": operations.as_safe,
            "markup_join": lambda pieces: made_of(markup_join(pieces), pieces),
            "str_join": lambda pieces: made_of(str_join(pieces), pieces),
        }
        self.finalize = partial(self._print, options["finalize"])
        self.add_filters(**{name: one for name, one in self.filters.items() if name[0] != "_"})

    def allow_steps(self, names: Mapping[str, Any]) -> None:
        super().allow_steps(names)
        self.steps_left *= _STEPS_FOR_ONE

    def add_filters(self, **filters: Callable[..., Any]) -> None:
        super().add_filters(**{name: self._tracing(name, one) for name, one in filters.items()})

    def named(self, value: Any, name: str, is_printed: bool) -> Any:
        """Makes a number, a list or the like into text, in which it stands under this name."""
        if value is None or isinstance(value, Undefined):
            return value
        if isinstance(value, str):
            is_nameless = is_traced(value) and not hasattr(value, "_parts")
            return replayed(str, value, name) if is_nameless else value
        if is_printed and type(value) in (int, float) and not self.wording.is_translated:
            digits = Markup(text_of(value))  # most of what a drawing prints, so it is made quickly
            return with_trace(digits, [Insert(name or "number", digits, lambda _: digits)])
        self.weigh(value)
        return replayed(text_of if is_printed else self._as_joined, value, name)

    def _as_joined(self, value: Any) -> str:
        return str(self._spelt_out(value))

    def _print(self, printer: Callable[[object], str], value: Any) -> Any:
        if isinstance(value, Markup) and is_traced(value):
            printer(value)
            return value
        return part_by_part(printer, value)

    def _concat(self, parts: Iterable[str]) -> str:
        kept, counted = tee(parts)
        text = super()._concat(counted)
        safe = (operations.as_safe(one) if is_traced(one) else one for one in kept)
        output: str = with_trace(Markup(text), [part for one in safe for part in parts_of(one)])
        self._latest_output = output
        return output

    def _looped(self, items: Iterable[Any]) -> Iterator[Any]:
        return super()._looped(self._letters(items))

    def _letters(self, value: Any) -> Any:
        if not is_traced(value):
            return value
        return [operations.letter_of(value, at) for at in range(len(value))]

    def sliced(self, value: Any, is_typed: bool, start: Any, stop: Any, step: Any) -> Any:
        """`[:3]` and `[1:]` suit any language. Other bounds fit only the source's words."""
        cut = slice(start, stop, step)
        if not is_traced(value):
            return value[cut]
        if is_typed and start in (None, 0, 1) and (stop or 0) >= 0:
            return replayed(lambda text: text[cut], value)
        return operations.piece_of(value, value[cut])

    def getitem(self, obj: Any, argument: Any) -> Any:
        result = super().getitem(obj, argument)
        if not (is_traced(obj) and isinstance(argument, int) and isinstance(result, str)):
            return result
        if argument > 0:
            return operations.letter_of(obj, argument)
        return operations.traced_result("", result, obj, [argument], super().getitem)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        result = super().call_binop(context, operator, left, right)
        if not isinstance(result, str):
            return result
        if operator == "+":
            return made_of(result, [left, right])
        if operator == "%":
            return self._percent(result, left, right)
        return result

    def _percent(self, result: str, form: str, values: Any) -> Any:
        if not is_traced(form):
            return operations.traced_percent(result, form, values)

        def translate(asked: Translating) -> str:
            words, given = asked.translated((form, values))
            self._check_call("format", (words, given))
            return cast(str, words % given)

        return made_from(result, form, translate)

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        args = tuple(map(operations.listed_once, args))
        result = super().call(context, function, *args, **kwargs)
        if isinstance(function, Macro | BlockReference | LoopContext):
            return self._output_of(function, result)
        owner = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        if not isinstance(owner, str):
            return result
        name, call = function.__name__, super().call

        def redo(text: str, *arguments: Any, **named: Any) -> Any:
            return call(context, self.getattr(text, name), *arguments, **{**kwargs, **named})

        if name == "join" and isinstance(args[0], list | tuple):
            return operations.traced_join(result, owner, args[0])
        if name == "format" and not is_traced(owner):
            return operations.traced_format(result, owner, args, kwargs)
        if name == "format":
            named = partial(_with_values, kwargs)
            return made_from(
                result, owner, lambda asked: redo(*asked.translated((owner, *args)), **named(asked))
            )
        return self._changed(name, result, owner, args, redo)

    def _output_of(self, function: object, result: Any) -> Any:
        """Jinja copies what a macro gives, so its trace is taken from the latest join."""
        output = self._latest_output
        if result != output:
            return result
        if self.wording.is_translated and isinstance(function, Macro) and _is_drawn(function):
            untranslated = replace(self.wording, is_translated=False)
            return made_from(output, output, lambda _: untranslated.translated(output))
        return output

    def _changed(
        self, name: str, result: Any, text: Any, arguments: Sequence[Any], redo: operations.Redo
    ) -> Any:
        takes_value = name == "replace" and isinstance(text, str) and any(map(is_traced, arguments))
        if is_traced(text) or takes_value:
            return operations.traced_result(name, result, text, arguments, redo)
        return result

    def _tracing(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """A filter that keeps traces. Jinja gives some filters an argument before the value."""
        skipped = int(hasattr(function, "jinja_pass_arg"))

        @wraps(function)
        def tracing(*args: Any, **kwargs: Any) -> Any:
            def redo(value: Any, *arguments: Any) -> Any:
                return function(*args[:skipped], value, *arguments, **kwargs)

            return self._filtered(name, args[skipped], args[skipped + 1 :], kwargs, redo)

        return tracing

    def _filtered(
        self,
        name: str,
        value: Any,
        arguments: Sequence[Any],
        options: dict[str, Any],
        redo: operations.Redo,
    ) -> Any:
        if name == "as_printed" and is_traced(value):
            measured = self.wording.measuring().translated(value)
            return made_from(measured, value, lambda asked: asked.translated(value))
        if name == "list":
            return redo(self._letters(value))
        if name in ("join", "lines"):
            value = operations.listed_once(value)
        elif name in _ON_ANY_VALUE and not isinstance(value, str):
            value = self.named(value, "", is_printed=name == "styled")
        result = redo(value, *arguments)
        if name == "rich" and isinstance(value, Markup):  # it reads a macro's words as plain text
            value = with_trace(str(value), parts_of(value))
        if name in ("rich", "lines"):
            return made_from(result, value, partial(self._replay, redo, value))
        if name == "join" and isinstance(value, list | tuple | dict):
            given = dict(zip(("d", "attribute"), arguments, strict=False)) | options
            items = [*map(make_attrgetter(self, given.get("attribute")), value)]
            return operations.traced_join(result, operations.spelt(given.get("d", "")), items)
        if name == "format" and isinstance(value, str):
            return self._percent(result, value, options or tuple(arguments))
        if name in _KEEPING_PARTS and is_traced(value):
            return _KEEPING_PARTS[name](value)
        return self._changed(name, result, value, arguments, redo)

    def _replay(self, redo: operations.Redo, value: Any, asked: Translating) -> Any:
        words, earlier = asked.translated(value), self.replaying
        self.replaying = asked
        try:
            return redo(words)
        finally:
            self.replaying = earlier


_ON_ANY_VALUE = frozenset("string styled upper lower title capitalize trim replace".split())
"""The filters that make text of a list or a number."""
_KEEPING_PARTS: dict[str, Callable[[Any], Any]] = {
    "string": lambda text: text,
    "safe": operations.as_safe,
    "escape": escaped,
    "e": escaped,
}


def _with_values(named: dict[str, Any], asked: Translating) -> dict[str, Any]:
    return {name: asked.translated(value) for name, value in named.items()}


def _is_drawn(macro: Macro) -> bool:
    """Whether it comes from a drawing, which has no translated file as Markdown has."""
    return not macro._func.__code__.co_filename.lower().endswith(".md")
