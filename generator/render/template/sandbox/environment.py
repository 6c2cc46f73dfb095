"""A Jinja sandbox for other people's templates: no access to Python, and bounded work."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, NoReturn

from jinja2 import StrictUndefined, Undefined
from jinja2.exceptions import SecurityError, UndefinedError
from jinja2.runtime import Context, Macro
from jinja2.sandbox import SandboxedEnvironment

from generator import limits
from generator.model.twins import twins_of
from generator.model.values import Flag, as_text
from generator.problems import Refusal, quoted, suggest
from generator.render.template.context import TemplateFields
from generator.render.template.sandbox.field_cache import WHOLE_CARD
from generator.render.template.sandbox.instrumentation import WatchingCompiler

_CHARACTERS_A_STEP = limits.TEMPLATE_CHARACTERS // limits.TEMPLATE_STEPS
_LARGEST_NUMBER_BITS = 4096
_SEQUENCES = (str, bytes, list, tuple, dict, range)
_MAPPING_METHODS = ("items", "keys", "values", "get")
_WIDE_FORMAT = re.compile(r"%[^a-zA-Z%]*(?:\*|\d{6})|\{[^{}]*:[^{}]*(?:\{|\d{6})")
# Filters and methods whose result can be far larger than their arguments.
_MULTIPLYING = frozenset({"replace", "join", "indent", "wordwrap", "expandtabs", "translate"})
# These turn lists within lists into text, however often the same list is held.
_SPELLING_OUT = frozenset({"string", "pprint", "tojson", "format", "join", "e", "escape", "safe"})
_TAKING_TEXT = frozenset(
    "string e escape safe upper lower title capitalize trim replace striptags center".split()
)
_PADDING = frozenset({"center", "ljust", "rjust", "zfill", "batch", "slice", "round", "to_bytes"})


class TooMuchWork(Refusal):
    """A template has run past its limit of steps or characters."""

    def __init__(self) -> None:
        super().__init__(
            f"this template does more than the limit of {limits.TEMPLATE_STEPS:,} steps or "
            f"{limits.TEMPLATE_CHARACTERS:,} characters for one card. Look for a runaway loop."
        )


class UnknownKey(UndefinedError):
    """The error for a missing field, setting or the like. Its message says what to do."""


@dataclass
class Usage:
    """What a template has read of one card: which fields, and whether `only_for`."""

    fields: set[str] = field(default_factory=set)
    only_for: bool = False


class Sandbox(SandboxedEnvironment):
    """A Jinja environment that counts a template's work in steps, and records what it reads."""

    code_generator_class = WatchingCompiler
    intercepted_binops = frozenset({"*", "**", "+", "%"})
    steps_left = limits.TEMPLATE_STEPS

    def __init__(self, **options: Any) -> None:
        super().__init__(
            undefined=StrictUndefined,
            autoescape=True,
            trim_blocks=True,
            optimized=False,
            auto_reload=False,
            cache_size=-1,
            **options,
        )
        self.usage = Usage()
        del self.globals["lipsum"], self.filters["random"]  # the same input gives the same bytes
        self.filters = {
            name: self._bounded(name, function) for name, function in self.filters.items()
        }
        self.filters.update(_looped=self._looped, _spelt_out=self._spelt_out)
        self.tests["true"] = lambda value: isinstance(value, bool | Flag) and bool(value)
        self.tests["false"] = lambda value: isinstance(value, bool | Flag) and not value
        self.tests["boolean"] = lambda value: isinstance(value, bool | Flag)
        vars(self)["concat"] = self._concat

    def render(self, name: str, names: Mapping[str, Any]) -> tuple[str, Usage]:
        """Fills a template, with a fresh allowance of steps."""
        self.allow_steps(names)
        self.usage = usage = Usage()
        return self.get_template(name).render(names), usage

    def allow_steps(self, names: Mapping[str, Any]) -> None:
        given = (one.steps for one in names.values() if isinstance(one, TemplateFields))
        self.steps_left = limits.TEMPLATE_STEPS + sum(given)

    def add_filters(self, **filters: Callable[..., Any]) -> None:
        self.filters.update(filters)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """A plain dict. Jinja's ChainMap is slow to copy, as each render and import does."""
        return {**self.globals, **(d or {})}

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise TooMuchWork

    def noted(self, value: Any, name: str, field: str | None) -> Any:
        """Records that a template reads a name that differs between cards, or one field of it."""
        if name == "only_for":
            self.usage.only_for = True
        elif name in ("position", "printed") and not isinstance(value, TemplateFields):
            pass  # a macro's argument may have this name too
        elif name == "position" or field is None or field in _MAPPING_METHODS:
            self.usage.fields.add(WHOLE_CARD)
        else:
            self.usage.fields.add(field)
        return value

    def weigh(self, value: Any) -> Any:
        """Counts the steps for turning a value into text, and gives the value back."""
        self.spend(1 + len(value) // _CHARACTERS_A_STEP if isinstance(value, str) else 1)
        if isinstance(value, (list, tuple, dict)):
            items = value.values() if isinstance(value, dict) else value
            for item in items:
                self.weigh(item)
        return value

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Looks up `a.b`. A designer's field comes before a Python method of the same name."""
        if not isinstance(obj, dict):
            return super().getattr(obj, attribute)
        if attribute in obj:
            return obj[attribute]
        if attribute in _MAPPING_METHODS:
            return getattr(obj, attribute)
        return self._missing(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if not isinstance(obj, dict) or isinstance(argument, Undefined):
            return super().getitem(obj, argument)
        # Keys read from YAML are text, even where they look like numbers.
        for key in (argument, str(argument)):
            if key in obj:
                return obj[key]
        return self._missing(obj, str(argument))

    def _missing(self, mapping: Mapping[Any, Any], name: str) -> Any:
        what = "key"
        if isinstance(mapping, TemplateFields):
            what = mapping.what
            if name in mapping.extras:
                return mapping.extras[name]
        if name.startswith("__"):
            self.unsafe_undefined(mapping, name)
        # The error is worded only if it is raised: templates often just ask if a field is there.
        error: Any = partial(_unknown_key, what, name, mapping)
        return StrictUndefined(name=name, exc=error)

    def unsafe_undefined(self, obj: Any, attribute: str) -> NoReturn:
        raise SecurityError(attribute)

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if type(function) is Macro:  # most calls are, and need none of the checks below
            self.spend(1)
            return context.call(function, *args, **kwargs)
        owner = getattr(function, "__self__", None)
        name = "" if isinstance(function, Undefined) else getattr(function, "__name__", "")
        if name in ("format", "format_map"):
            owner = getattr(function, "__wrapped__", function).__self__
        self._check_call(name, (owner, *args, *kwargs.values()))
        return super().call(context, function, *args, **kwargs)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if isinstance(left, _SEQUENCES) or isinstance(right, _SEQUENCES):
            if operator == "*":
                _refuse_repeated_field(context.parent.get("card"), left, right)
            sizes = (_size(left), _size(right))
            if operator == "%":
                self._check_call("format", (left, right))
            self._afford(sizes[0] * sizes[1] if operator == "*" else _length(left) + _length(right))
        elif isinstance(left, int) and isinstance(right, int):
            bits = left.bit_length() * (right if operator == "**" else 1) + right.bit_length()
            if bits > _LARGEST_NUMBER_BITS:
                raise TooMuchWork
        return super().call_binop(context, operator, left, right)

    def get_template(self, *args: Any, **kwargs: Any) -> Any:
        self.spend(1)
        return super().get_template(*args, **kwargs)

    def _afford(self, characters: int) -> None:
        self.spend(max(characters, 0) // _CHARACTERS_A_STEP)

    def _check_call(self, name: str, values: tuple[Any, ...]) -> None:
        self.spend(1)
        if name in _SPELLING_OUT:
            self.weigh(values)
        if name in _MULTIPLYING and len(values) > 1:
            sizes = sorted(map(_size, values))
            self._afford(sizes[-1] * sizes[-2] // 10)
        elif name in _PADDING:
            self._afford(max(map(_size, values)))
        elif name.startswith("format") and any(
            isinstance(value, str) and _WIDE_FORMAT.search(value) for value in values
        ):
            raise TooMuchWork
        if name not in ("length", "count", "first", "last", "default", "d", "append", "get"):
            self._afford(sum(map(_length, values)))

    def _bounded(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def bounded(*args: Any, **kwargs: Any) -> Any:
            self._check_call(name, (*args, *kwargs.values()))
            if name in _TAKING_TEXT:
                args = tuple(map(self._spelt_out, args))
            return function(*args, **kwargs)

        return bounded

    def _looped(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self.spend(1)
            yield item

    def _spelt_out(self, value: Any) -> Any:
        """Counts a value that is about to become text, and keeps lists out of Python's notation."""
        self.weigh(value)
        return as_text(value) if type(value) in (list, tuple, dict) else value

    def _concat(self, parts: Iterable[str]) -> str:
        kept, total = [], 0
        for part in parts:
            total += len(part)
            if total > limits.TEMPLATE_CHARACTERS:
                raise TooMuchWork
            kept.append(part)
        return "".join(kept)


def _unknown_key(what: str, name: str, mapping: Mapping[Any, Any], _: str) -> UnknownKey:
    for source, value in mapping.items():
        if any(twin.name == name for twin in twins_of(value).values()):
            return UnknownKey(
                f"{quoted(name)} is the translation of {quoted(source)}, and prints in its place "
                f"with --language. Write {quoted(source)} here. To print both, rename the {what}."
            )
    return UnknownKey(f"unknown {what} {quoted(name)}. {suggest(name, map(str, mapping))}")


def _length(value: object) -> int:
    return len(value) if isinstance(value, _SEQUENCES) else 0


def _size(value: object) -> int:
    return abs(value) if isinstance(value, int) else _length(value)


def _refuse_repeated_field(card: object, *factors: object) -> None:
    """Refuses `card.cost * 2` for a mistyped cost, which would print "3o3o"."""
    for factor in factors:
        if isinstance(factor, str) and factor.strip() and isinstance(card, dict):
            for name, value in card.items():
                if value is factor and (len(factor) > 1 or factor.isalnum()):
                    raise Refusal(
                        f'{quoted(factor)} cannot be multiplied. Make "{name}" a number.',
                        value=factor,
                    )
