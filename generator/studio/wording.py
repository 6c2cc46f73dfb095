"""Rewords messages that were written for the command line, for someone who has only the page."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from generator.problems import Problem


class Control(NamedTuple):
    """What the page calls an option, and each of its values."""

    label: str
    values: Mapping[str, str] = {}


Controls = Mapping[str, Control]
"""The page's controls, by the names of their options, such as "low_ink"."""

_OPTION = re.compile(r'(?<![\w"-])--([a-z]+(?:-[a-z]+)*)')
_COMMAND = re.compile(r'"cardmill [a-z]|(?:^|: )cardmill [a-z]')
_ADVICE_TO_ADD = re.compile(r'add --([a-z-]+) (?:"(.+?)"|(\S+)) to the command')
_TRANSLATE = re.compile(r'\b([Rr])un "cardmill translate [\w-]+"')
_SENTENCE_END = re.compile(r"(?<=[.?!]) (?=[A-Z\"-])")
_WITHOUT_A_TERMINAL = {
    '"cardmill icons WORD" finds others.': '"Icon", in Cards, finds others.',
    'Run "cardmill pull" to download it.': "Download the sheet, and save it under that name.",
}


def advised_values(text: str) -> list[tuple[str, str]]:
    """The options that a message says to add, each with its value."""
    return [(_name(one[1]), one[2] or one[3]) for one in _ADVICE_TO_ADD.finditer(text)]


def for_page(text: str, controls: Controls) -> str:
    """The message with each option called by its control. Advice that has none is left out."""

    def needs_terminal(words: str) -> bool:
        lacking = any(_name(flag) not in controls for flag in _OPTION.findall(words))
        return lacking or bool(_COMMAND.search(words))

    def as_setting(found: re.Match[str]) -> str:
        control, value = controls[_name(found[1])], found[2] or found[3]
        return f'set "{control.label}" to "{control.values.get(value, value)}"'

    def as_button(found: re.Match[str]) -> str:
        return f'{"Press" if found[1] == "R" else "press"} "Gather the texts" in Finish'

    kept: list[str] = []
    for sentence in _SENTENCE_END.split(_TRANSLATE.sub(as_button, text)):
        if sentence in _WITHOUT_A_TERMINAL or not needs_terminal(sentence):
            kept.append(_WITHOUT_A_TERMINAL.get(sentence, sentence))
            continue
        first, *others = sentence.removesuffix(".").split(", or ")
        if not needs_terminal(first):
            usable = [first, *(one for one in others if not needs_terminal(one))]
            kept.append(", or ".join(usable) + ".")
        elif not kept:  # the first sentence says what is wrong
            kept.append(sentence)
    text = _ADVICE_TO_ADD.sub(as_setting, " ".join(kept))
    for name, control in controls.items():
        text = _with_control(text, name, control)
    return text


def reworded(problem: Problem) -> Problem:
    """The problem for the list at the page's foot, which is beside no option's control."""
    return replace(problem, text=for_page(problem.text, {}))


def _name(flag: str) -> str:
    return flag.replace("-", "_")


def _with_control(text: str, name: str, control: Control) -> str:
    value = "|".join([*map(re.escape, control.values), r"[0-9]+(?:[.,x][0-9]+)*"])
    values = rf"(?: ((?:{value})(?:(?:, | or )(?:{value}))*)\b)?"

    def called(found: re.Match[str]) -> str:
        if not found[1]:
            return f'"{control.label}"'
        words = re.split("(, | or )", found[1])
        return f'"{control.label}: {"".join(control.values.get(one, one) for one in words)}"'

    return re.sub(rf'(?<![\w"-])--{name.replace("_", "-")}(?![\w-]){values}', called, text)
