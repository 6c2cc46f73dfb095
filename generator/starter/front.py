"""Writes a first template for a card list: plain SVG that a designer can read and change."""

import html
import json
import math
from collections.abc import Iterator

from generator.starter.columns import Column, Columns

_LEFT, _WIDTH, _TOP, _BOTTOM = 5.0, 53.5, 15.5, 84.5
_STAT_HEIGHT, _GAP = 9.0, 1.2
_COLOUR = '"#2f6f8f"'
_CHARACTERS_A_LINE, _LINE_HEIGHT = 44, 2.9
"""At a little over the smallest size, to judge how much room the text needs."""


def front_for(columns: Columns) -> str:
    stats = math.ceil(len(columns.stats) / _across(columns)) * (_STAT_HEIGHT + _GAP)
    lines = sum(
        max(
            sum(len(line) // _CHARACTERS_A_LINE + 1 for line in value.split("\n"))
            for value in c.values
        )
        + 0.5
        for c in columns.texts
    )
    spare = _BOTTOM - _TOP - stats
    art = (
        min(max(spare - lines * _LINE_HEIGHT, 12), 36 if lines else spare)
        if columns.pictures
        else 0
    )
    colour = f"{_field(columns.colour)} or {_COLOUR}" if columns.colour else _COLOUR
    parts = [
        "{# A first front, which shows every column of your list. One unit is a millimetre. #}",
        f"{{% set colour = {colour} %}}",
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9" font-family="Nunito">',
        '  <rect x="-4" y="-4" width="71.5" height="96.9" fill="{{ colour }}"/>',
        '  <rect x="2.5" y="13.5" width="58.5" height="72.9" rx="2" fill="#fffdf8"/>',
        *_title(columns),
        *_pictures(columns, art),
        *_stats(columns, _TOP + art),
        *_texts(columns, _TOP + art + stats),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _field(column: Column) -> str:
    plain = column.name.isidentifier() and column.name.isascii()
    return f"card.{column.name}" if plain else f"card[{_string(column.name)}]"


def _string(text: str) -> str:
    """For Jinja, with nothing in it that could close the tag."""
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(f"\\u{ord(c):04x}" if c in "{}%&<>" else c for c in quoted)


def _value(column: Column) -> str:
    return f"{{{{ {_field(column)}{' | rich' * column.rich} }}}}"


def _label(column: Column) -> str:
    return html.escape(column.name.replace("_", " ").capitalize()).replace("{", "&#123;")


def _title(columns: Columns) -> Iterator[str]:
    if columns.title:
        yield (
            f'\n  <text x="{_LEFT:g}" y="3.3" data-box="{_WIDTH:g} 9.4" data-valign="middle" '
            'data-line-height="1" font-family="Baloo 2" font-weight="bold" font-size="5.6" '
            f'fill="{{{{ colour | ink_on }}}}">{{{{ {_field(columns.title)} }}}}</text>'
        )


def _pictures(columns: Columns, height: float) -> Iterator[str]:
    for index, column in enumerate(columns.pictures):
        width = _WIDTH / len(columns.pictures)
        yield f"\n  {{% if {_field(column)} %}}"
        yield (
            f'  <image href="{{{{ {_field(column)} }}}}" x="{_LEFT + index * width:.4g}" '
            f'y="{_TOP:g}" width="{width:.4g}" height="{height - _GAP:.4g}"/>'
        )
        yield "  {% endif %}"


def _across(columns: Columns) -> int:
    """As many as the widest label or value allows."""
    widest = max((max(len(c.name) * 1.55, c.longest * 1.3) for c in columns.stats), default=0)
    return max(min(int(_WIDTH / (widest + 2.5)), 4, len(columns.stats)), 1)


def _stats(columns: Columns, top: float) -> Iterator[str]:
    if not columns.stats:
        return
    across = _across(columns)
    pitch = (_WIDTH + _GAP) / across
    box = f'x="0.4" data-box="{pitch - _GAP - 0.8:.4g}'
    yield f"""
  {{# A small box for each short column. A blank one leaves its place empty. #}}
  {{% macro stat(x, y, label, value) %}}
  {{% if value != "" %}}
  <g transform="translate({{{{ x }}}} {{{{ y }}}})" text-anchor="middle">
    <rect width="{pitch - _GAP:.4g}" height="{_STAT_HEIGHT:g}" rx="1.2" fill="{{{{ colour | mix('white', 0.85) }}}}"/>
    <text y="0.6" {box} 2.8" font-size="2.2">{{{{ label }}}}</text>
    <text y="3.2" {box} 5.6" data-valign="middle" data-line-height="1" font-size="4.2" font-weight="bold">{{{{ value }}}}</text>
  </g>
  {{% endif %}}
  {{% endmacro %}}"""  # noqa: E501
    for index, column in enumerate(columns.stats):
        x, y = _LEFT + index % across * pitch, top + index // across * (_STAT_HEIGHT + _GAP)
        label = _string(column.name.replace("_", " ").upper())
        rich = " | rich" if column.rich and any("{" in value for value in column.values) else ""
        yield f"  {{{{ stat({x:.4g}, {y:.4g}, {label}, {_field(column)}{rich}) }}}}"


def _texts(columns: Columns, top: float) -> Iterator[str]:
    if not columns.texts:
        return
    yield "\n  {# The long columns share one box, and shrink together to fit it. #}"
    yield (
        f'  <text x="{_LEFT:g}" y="{top + 0.5:.4g}" data-box="{_WIDTH:g} '
        f'{max(_BOTTOM - top - 0.5, 3):.4g}" font-size="3.4">'
    )
    for column in columns.texts:
        label, end = "", "" if column is columns.texts[-1] else '{{ "\\n" }}'
        if len(columns.texts) > 1:
            label = f'<tspan font-weight="bold" fill="#55504a">{_label(column)}:</tspan> '
        yield f'    {{%- if {_field(column)} != "" %}}{label}{_value(column)}{end}{{% endif %}}'
    yield "  </text>"
