"""Small projects in a temporary folder, driven through the command line."""

import json
import os
import textwrap
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import typer.main
import typer.testing

from generator.cli import app
from tests.support.pdfs import Pdf

ROOT = Path(__file__).resolve().parents[2]

# Typer's runner reads the signature of every command at each call, which is most of a small test.
typer.testing._get_command = cache(typer.main.get_command)

NAME = '<text x="6" y="6" data-box="50 70" font-size="5">{{ card.name }}</text>'


def svg(body, background="white"):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ width }} {{ height }}">\n'
        f'<rect x="-25" y="-25" width="3100" height="3100" fill="{background}"/>\n{body}\n</svg>\n'
    )


def native(path):
    """A path as messages show it on this system."""
    return path.replace("/", os.sep)


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def cardmill(*arguments, status=0, typed=None):
    """Runs a command in this process. A traceback, or any other exit status, fails the test."""
    runner = typer.testing.CliRunner()
    ran = runner.invoke(app, [*map(str, arguments)], input=typed, catch_exceptions=False)
    assert status in (None, ran.exit_code), f"exit {ran.exit_code}\n{ran.stdout}\n{ran.stderr}"
    return Result(ran.exit_code, ran.stdout, ran.stderr)


class Scratch:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
        return path

    def edit(self, name, old, new):
        path = self.folder / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        line_end = "\r\n" if b"\r\n" in path.read_bytes() else "\n"
        path.write_text(text.replace(old, new), encoding="utf-8", newline=line_end)

    def deck(self, cards="- {name: Hen}", front=NAME, *, deck="", game=""):
        """Game `g` with deck `d`. With no `deck` or `game` lines, the first card is on line 8.

        `cards` is a list in YAML, or a file's name. The `front` starts on line 3 of front.svg.
        """
        cards = textwrap.dedent(cards).strip("\n")
        listed = "\n" + _indented(cards, 10) if cards.startswith("-") else f" {cards}\n"
        self.write("templates/front.svg", front if front.startswith(("<svg", "<?")) else svg(front))
        self.write(
            "cards.yaml",
            (
                f"format: 1\ngames:\n  g:\n{_indented(game, 4)}    decks:\n      d:\n"
                f"        front: front.svg\n{_indented(deck, 8)}        cards:{listed}"
            ).encode(),
        )
        return self

    def build(self, *options):
        """Builds with no warning, and returns cards.pdf."""
        said = cardmill("build", *options).err
        assert not said, said
        return self.pdf()

    def pdf(self, name="cards.pdf", game="g"):
        return Pdf(self.folder / "output" / game / name)

    def errors(self, *options):
        """What a build that must fail says."""
        return cardmill("build", *options, status=1).err

    def warnings(self, *options):
        """What a build that must succeed says."""
        return cardmill("build", *options).err


def _indented(text, spaces):
    text = textwrap.dedent(text).strip("\n")
    return textwrap.indent(text, " " * spaces) + "\n" if text else ""
