"""Says in a designer's words why a template could not be read or filled."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import jinja2
from jinja2.exceptions import SecurityError

from generator.problems import Refusal, nearest, quoted, suggest
from generator.render.template.sandbox.environment import TooMuchWork, UnknownKey

_UNDEFINED_NAME = re.compile(r"'(\w+)' is undefined")


def syntax_advice(error: jinja2.TemplateSyntaxError, filters: Iterable[str]) -> str:
    if unknown := re.match(r"No filter named '(\w+)'", error.message or ""):
        known = sorted(name for name in filters if not name.startswith("_"))
        return f'unknown filter "{unknown[1]}". {suggest(unknown[1], known)}'
    return (
        f"the template cannot be read: {(error.message or '').rstrip('.')}. "
        "Check that every {{ }} and {% %} is spelt right and closed."
    )


def filling_advice(error: Exception, names: Mapping[str, Any]) -> str:
    if isinstance(error, Refusal | UnknownKey):
        return str(error)
    if isinstance(error, SecurityError):
        return f"a template may not use Python's internals, such as {quoted(error)}. Remove it."
    if isinstance(error, RecursionError):
        return "this template includes or calls itself past the limit of nesting. Break the loop."
    if isinstance(error, SyntaxError):  # Python's own, at about 20 loops or 100 conditions deep
        return "this template's blocks are past the limit of nesting. Move some into a macro."
    if isinstance(error, OverflowError) and "range" in str(error).lower():
        return str(TooMuchWork())
    if isinstance(error, jinja2.UndefinedError):
        if unknown := _UNDEFINED_NAME.fullmatch(str(error)):
            fields = {field: f"card.{field}" for field in names.get("card", ())}
            meant = nearest(unknown[1], [*fields, *names]) or unknown[1]
            advice = suggest(fields.get(meant, meant), [*fields.values(), *names])
            return f'unknown name "{unknown[1]}". {advice}'
        return f"{error}. Correct the name."
    return (
        f"the template cannot work this out: {error}. Check that each value on this line is "
        "filled in, and is a number where one is needed."
    )
