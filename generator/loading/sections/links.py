"""Reads a deck's link to a Google Sheet. Only `pull` ever follows it."""

from pathlib import PurePath

from generator.loading.schema.node_reader import Reader
from generator.loading.source.nodes import Node, Scalar
from generator.model import FileName, Link
from generator.problems import Refusal


def card_file_name(given: dict[str, Node], reader: Reader) -> FileName | None:
    cards = given.get("cards")
    return reader.file_name(cards, "cards") if isinstance(cards, Scalar) else None


def read_link(given: dict[str, Node], reader: Reader) -> Link | None:
    address = reader.text(given.get("link"), "link")
    if not address:
        return None
    from generator.links.sheet_link import ONE_SHEET_SUFFIXES, parse_link

    location, file = reader.at(given["link"]), card_file_name(given, reader)
    try:
        link = parse_link(address)
        if not file:
            raise Refusal('a link needs a file to be saved as. Write "cards: cards.xlsx".')
        suffix = PurePath(file.name).suffix.lower()
        link.export_address(suffix)
    except Refusal as refusal:
        reader.problems.error(location, str(refusal))
        return Link(address, location, str(refusal))
    if link.gid not in ("", "0") and suffix not in ONE_SHEET_SUFFIXES and "sheet" not in given:
        reader.problems.warn(
            location,
            "this link points to one sheet, but a workbook holds them all, so another may be "
            'read. Name the sheet with "sheet", or save it alone with "cards: cards.csv".',
        )
    return Link(address, location)
