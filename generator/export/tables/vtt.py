"""A room for VirtualTabletop.io: one ZIP file, with the widgets as JSON and their pictures."""

import io
import json
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from generator.export.contents import Contents, ExportedItem, missing_backs
from generator.export.job import ExportJob
from generator.export.tables import vtt_widgets as widgets
from generator.export.tables.parts import USUAL_SEATS, by_pile, on_the_table, stays_put
from generator.export.tables.vtt_assets import RoomAssets
from generator.export.tables.vtt_layout import lay_out
from generator.export.tables.vtt_widgets import Dial, Pile, Tokens, Turner, Widget
from generator.model import CardDesign, Component, Deck, Piece
from generator.model.sizes import CARD_SIZES
from generator.model.spinners import Wedge
from generator.press.faces.printables import Printable
from generator.problems import counted

_FORMAT_VERSION = 16
_LARGEST_ROOM_MIB = 20
_SMALLEST_SCALE = 0.7

Parts = Mapping[Component, Sequence[Printable]]


def export_vtt(job: ExportJob) -> Contents:
    """Writes the room, laid for the players asked for, or else for the most."""
    game, assets = job.game, RoomAssets(job)
    players = job.options.players or max(game.players, default=None)
    everything, notes = on_the_table(job)
    parts = {part: list(_used_by(players, items)) for part, items in everything.items()}
    spun = [part for part in parts if isinstance(part, Piece) and _spins(part)]
    wedges = {dial.id: game.wedges(dial) for dial in spun}
    own_pointers = {
        dial.spinner.pointer.name for dial in spun if dial.spinner and dial.spinner.pointer
    }
    parts = {
        part: items
        for part, items in parts.items()
        if items and part.part_of not in wedges and part.id not in own_pointers
    }

    items = [item for items in parts.values() for item in items]
    pictures = []
    for done, item in enumerate(items):
        job.progress("Exporting", done, len(items))
        pictures.append(_pictures(item, assets))

    room, scale = _room(job, parts, wedges, players, assets)
    about = {"name": job.labels.title(game), "players": str(players or "")}
    if job.credit:
        about["attribution"] = job.credit
    state = {"_meta": {"version": _FORMAT_VERSION, "info": about}} | {w["id"]: w for w in room}
    text = json.dumps(state, separators=(",", ":")).encode()
    if len(text) >= _LARGEST_ROOM_MIB * 2**20:
        job.problems.error(
            game.location,
            f"this table is past VirtualTabletop.io's limit of {_LARGEST_ROOM_MIB} MiB for a room. "
            "Export fewer cards, with --deck or --where.",
        )
    file = job.folder.write(f"{game.id}.vtt", _zipped({"0.json": text, **assets.files}))

    for part, printables in parts.items():
        if isinstance(part, Deck):
            notes += missing_backs(part, printables)
    if players and len(game.player_counts(job.options.players)) > 1:
        notes.append(
            f"The table is laid for {counted(players, 'player')}. For fewer, give --players."
        )
    if scale < _SMALLEST_SCALE:
        notes.append("So much is on the table that it is all small. --deck leaves decks out.")
    button = job.labels.translator.own("Gather and shuffle")
    notes.append(f'Add {file} to a room at virtualtabletop.io, and press "{button}".')
    exported = [
        ExportedItem(item, item.copies, {"file": file, "assets": addresses})
        for item, addresses in zip(items, pictures, strict=True)
    ]
    return Contents(exported, notes)


def _spins(piece: Piece) -> bool:
    """Whether it gets the site's arrow, in place of its printed pointer."""
    return piece.spinner is not None and piece.spinner.spins


def _used_by(players: int | None, items: Sequence[Printable]) -> Iterator[Printable]:
    """The copies that this many players use, which are the first of each card."""
    taken: Counter[CardDesign] = Counter()
    for item in items:
        if copies := min(item.copies, item.card.count.at(players) - taken[item.card]):
            taken[item.card] += copies
            yield replace(item, copies=copies)


def _pictures(item: Printable, assets: RoomAssets) -> list[str]:
    if item.component.shape == "die":
        return assets.sides(item)
    if item.is_piece and not item.back:
        return [assets.front(item)]
    return [assets.front(item), assets.back(item)]


def _room(
    job: ExportJob,
    parts: Parts,
    wedges: Mapping[str, Sequence[Wedge]],
    players: int | None,
    assets: RoomAssets,
) -> tuple[list[Widget], float]:
    """The room's widgets, and its scale in pixels a millimetre."""
    piles: list[Pile] = []
    tokens: list[Tokens | Dial] = []
    boards: list[Printable] = []
    for part, items in parts.items():
        if isinstance(part, Deck):
            for name, cards in by_pile(part, items).items():
                removed = min(part.removed(name, players), sum(one.copies for one in cards))
                piles.append(Pile(f"pile{len(piles) + 1}", part, name, cards, removed))
        elif part.id in wedges:
            for item in items:
                for _ in range(item.copies):
                    tokens.append(Dial(f"spinner{len(tokens) + 1}", item, wedges[part.id]))
        elif stays_put(job, part, items):
            boards += [item for item in items for _ in range(item.copies)]
        else:
            tokens.append(Tokens(f"piece{len(tokens) + 1}", items))

    tallest = max((pile.card for pile in piles), key=lambda card: card.height, default=None)
    card = tallest or CARD_SIZES["poker"]
    others: list[Pile | Turner | Tokens | Dial] = [*piles, Turner(card), *tokens]
    layout = lay_out([one.front.size for one in boards], [one.size for one in others], card.height)

    room = [*widgets.seats(players or USUAL_SEATS)]
    room += [
        widgets.hand(layout.hand, card.width * layout.scale, piles, job),
        widgets.gather_button(piles, job),
    ]
    for number, (item, box) in enumerate(zip(boards, layout.boards, strict=True), 1):
        room.append(widgets.board(f"board{number}", item, box, layout.scale, assets))
    for other, box in zip(others, layout.others, strict=True):
        room += other.widgets(box, layout.scale, assets)
    return room, layout.scale


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """The files as a ZIP with no dates, so that the same project gives the same file."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return output.getvalue()
