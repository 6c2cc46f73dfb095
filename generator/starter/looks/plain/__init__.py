"""A plain card, which has room for any columns."""

from collections.abc import Collection

from generator.starter.columns import Unplaced
from generator.starter.looks import jinja_source as jinja
from generator.starter.looks.plain.front_template import front_for
from generator.starter.looks.plain.places import sort_columns


def suits(columns: Unplaced) -> bool:
    return True


def templates(columns: Unplaced, icons: Collection[str]) -> dict[str, str]:
    return jinja.drawings("plain") | {"front.svg": front_for(sort_columns(columns))}
