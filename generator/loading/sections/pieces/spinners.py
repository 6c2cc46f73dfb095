"""Reads a spinner's wedges, and makes the pointer and the washer that come with it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

from generator.loading.schema.node_reader import Reader
from generator.loading.sections.languages import value_with_twins
from generator.loading.sections.ranges import is_range, range_meant, read_range
from generator.loading.source.nodes import Entries, Items, Node, Scalar, value_of
from generator.model import FileName, Game, Piece, Size
from generator.model.game import Shape, Spinner
from generator.model.spinners import EXAMPLE, WedgeRefusal, wedges_of
from generator.model.values import Flag, as_text
from generator.problems import Location, Problems, Refusal, quoted, suggest

_SETTING = "settings."
_SMALLEST_DIAL = 50
_POINTER_LENGTH, _POINTER_WIDTH, _NARROWEST_POINTER = 0.58, 0.13, 11
"""Shares of the dial's diameter, then millimetres."""
_LABEL_RADIUS, _SMALLEST_LABEL = 0.32, 2.6
"""The general dial's thinnest label starts at this share of its diameter, and needs these mm."""


def read_spinner(
    piece: Entries, given: Mapping[str, Node], size: Size | None, reader: Reader
) -> Spinner:
    if size and size.width < _SMALLEST_DIAL:
        text = f'a spinner under {_SMALLEST_DIAL} mm has no room for its pin. Try "size: 100 mm".'
        reader.error(given["size"], text)
    spins = value_of(given["spins"]) if "spins" in given else Flag(True)
    if not isinstance(spins, Flag):
        reader.error(given["spins"], '"spins" is true, or false for a dial that is set by hand.')
    written = given.get("wedges", Items(piece.line, []))
    spinner = Spinner(
        locations=(reader.at(written),),
        pointer=reader.file_name(given.get("pointer"), "pointer"),
        spins=bool(spins),
    )
    if isinstance(written, Scalar) and written.text.startswith(_SETTING):
        return replace(spinner, setting=written.text.removeprefix(_SETTING))
    nodes = _listed(written, reader)
    locations = tuple(map(reader.at, nodes)) or spinner.locations
    wedges = tuple(value_with_twins(node, reader) for node in nodes)
    return replace(spinner, listed=wedges, locations=locations)


def texts_of(spinner: Spinner) -> dict[str, Location]:
    """The line of each text on its wedges, so that a problem with one is reported there."""
    return {
        as_text(value): location
        for wedge, location in zip(spinner.listed, spinner.locations, strict=False)
        for value in (wedge.values() if isinstance(wedge, Mapping) else [wedge])
    }


def _listed(written: Node, reader: Reader) -> list[Node]:
    if isinstance(written, Items):
        return written.items
    if is_range(written):
        return read_range(written, reader)
    meant = range_meant(written)
    if isinstance(written, Scalar) and written.text.isdigit():
        meant = f"{{from: 1, to: {written.text}}}"
    reader.error(written, f'"wedges" takes a list or a range. Write "wedges: {meant or EXAMPLE}".')
    return []


def check_wedges(game: Game, piece: Piece, problems: Problems) -> None:
    """Reports a wedge that cannot be spun or printed, at its line or at its setting's."""
    spinner = piece.spinner
    assert spinner
    locations = spinner.locations
    if spinner.setting is not None:
        if spinner.setting not in game.settings:
            advice = suggest(spinner.setting, game.settings)
            problems.error(locations[0], f"there is no setting {quoted(spinner.setting)}. {advice}")
            return
        locations = (game.setting_locations[spinner.setting],)
    try:
        wedges = wedges_of(spinner.written(game.settings))
    except Refusal as refusal:
        index = refusal.index if isinstance(refusal, WedgeRefusal) else 0
        problems.error(locations[index % len(locations)], str(refusal))
        return
    if len(wedges) == 1 and spinner.spins:
        problems.error(locations[0], "a spinner needs two wedges or more. Put commas between them.")
    index, thinnest = min(enumerate(wedges), key=lambda pair: pair[1].share)
    needed = _SMALLEST_LABEL / _LABEL_RADIUS / math.radians(thinnest.angle)
    is_general = any(card.front and card.front.location is piece.location for card in piece.cards)
    if is_general and piece.size.width < needed:
        problems.error(
            locations[index % len(locations)],
            f"{quoted(thinnest.name)} is too thin for its name, at {thinnest.angle:.2g}°. Raise "
            f'its weight, or give the spinner "size: {math.ceil(needed)} mm" or more.',
        )


def parts_of_spinner(game: Game, dial: Piece, problems: Problems) -> Iterator[Piece]:
    """Its washer, and its pointer unless the designer has named one of their own."""
    assert dial.spinner
    across, own = dial.size.width, dial.spinner.pointer
    if own is None:
        width = max(across * _POINTER_WIDTH, _NARROWEST_POINTER)
        size = Size(round(across * _POINTER_LENGTH, 1), round(width, 1))
        yield _part(dial, "pointer", "pointer", size, back="pointer-back.svg")
    elif own.name not in (others := [name for name in game.pieces if name != dial.id]):
        advice = suggest(own.name, others) if others else "Add it, or remove this line."
        problems.error(own.location, f"there is no piece {quoted(own.name)} to point. {advice}")
    washer = min(max(round(across / 8.5), 11), 20)
    yield _part(dial, "washer", "circle", Size(washer, washer))


def _part(dial: Piece, noun: str, shape: Shape, size: Size, back: str = "") -> Piece:
    """A piece with a copy for each copy of the dial. It shares the dial's names and fields."""
    front = FileName(f"{noun}.svg", dial.location)
    behind = FileName(back, dial.location) if back else None
    return replace(
        dial,
        id=f"{dial.id}-{noun}",
        shape=shape,
        size=size,
        cards=tuple(replace(card, front=front, back=behind) for card in dial.cards),
        spinner=None,
        part_of=dial.id,
    )
