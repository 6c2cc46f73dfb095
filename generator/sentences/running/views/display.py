"""The table as `play` draws it, made from one seat's view and nothing else of the game."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from generator.engine import (
    Area,
    BoardView,
    Card,
    OnSpace,
    SpaceMap,
    TableView,
    count_text,
    player_name,
)
from generator.engine.table_view import CardNote, note_on
from generator.model.values import BLANK, as_text
from generator.sentences.compiling.layout import Layout
from generator.sentences.running.views.board_view import PartView, SpaceView
from generator.sentences.running.views.view import View, ZoneView
from generator.sentences.tree.kinds import Kind

_MARKS = "XO#%&$"


def table_of(view: View, layout: Layout) -> TableView:
    """The shared things, then the other players in turn, and the viewer last, next to the menu."""
    by_design = {card.design: card for card in layout.cards}
    notes = [_note(by_design[design], layout) for design in view.designs]
    by_label = {note.name: note for note in notes}
    seats = range(len(view.sides))
    owners = (None, *seats[view.seat + 1 :], *seats[: view.seat + 1])
    areas = [Area(_title(one, view), [*_rows(one, view, layout, by_label)]) for one in owners]
    boards = [
        _board(part, copy.map, view, layout)
        for part, copy in zip(view.parts, layout.board.copies, strict=True)
    ]
    boards = [one for one in boards if one.spaces.kind != "table" or any(one.contents.values())]
    return TableView([area for area in areas if area.rows], boards, notes)


def _board(part: PartView, spaces: SpaceMap, view: View, layout: Layout) -> BoardView:
    contents = {space.id: [*_things_on(space, view.seat, layout)] for space in part.spaces}
    title = _whose(part.owner, part.name, view.seat)
    return BoardView(title[0].upper() + title[1:], spaces, contents)


def _whose(owner: int | None, thing: str, viewer: int) -> str:
    if owner is None:
        return f"the {thing}"
    return f"your {thing}" if owner == viewer else f"{player_name(owner)}'s {thing}"


def _things_on(space: SpaceView, viewer: int, layout: Layout) -> Iterator[OnSpace]:
    """Pawns, marks, other counters and cards. Where signs could be confused, they have a tag."""
    counters = [one for one in layout.program.counters if one not in layout.program.scratch]
    pawns = [one for one in counters if one.kind is Kind.SPACE]
    marks = [one.name for one in counters if one.holder == "space" and one.kind is Kind.PLAYERS]
    shares = {one.name: one.share for one in counters if one.share}
    others = [one.name for one in counters if one.holder == "space"]
    others = [name for name in others if name not in marks and name not in shares]
    for name, owner in space.pawns:
        alike = [one.name for one in pawns if (one.holder == "table") == (owner is None)]
        if name in alike:
            number = "" if owner is None else owner + 1
            yield OnSpace(f"@{_tag(name, alike)}{number}", _whose(owner, name, viewer))
    for name, value, text in space.counters:
        if name in marks:
            yield OnSpace(_tag(name, marks) + _mark(value[0]), _whose(value[0], name, viewer))
        elif name in shares:
            pieces, seat = shares[name]
            sign = _tag(pieces, [one for one, _ in shares.values()]) + _mark(seat)
            yield OnSpace(f"{sign}:{text}", f"{_whose(seat, pieces, viewer)} {text}")
        elif name in others and value is True:
            yield OnSpace(f"+{_tag(name, others)}", name)
        elif name in others:
            yield OnSpace(f"{_tag(name, others)}:{text}".lstrip(":"), f"{name} {text}")
    for card in space.face_down:
        yield OnSpace(f"[{card}]", f"{card}, face down") if card else OnSpace("?", "face down")
    for card in map(str, space.cards):
        yield OnSpace(card, card)


def _mark(seat: int) -> str:
    return _MARKS[seat] if seat < len(_MARKS) else f"<{seat + 1}>"


def _tag(name: str, names: Sequence[str]) -> str:
    """The shortest start of a name that tells it from the rest."""
    others = [other for other in names if other != name]
    starts = (name[:length] for length in range(len(name)))
    return next((one for one in starts if not any(o.startswith(one) for o in others)), name)


def _note(card: Card, layout: Layout) -> CardNote:
    """A card's values, less those in its label, and less its sentences if it has other text."""
    label, fields = layout.labels[card.serial], layout.kit.fields(card.deck_id)
    words = label.replace(",", " ").replace("(", " ").replace(")", " ")
    is_named = any(as_text(card[field]) == card.name for field in fields)
    unsaid = [
        field
        for field in fields
        if f" {f'{field} ' * is_named}{as_text(card[field])} " in f" {words} "
    ]
    if any(field.lower() == "text" and card[field] != BLANK for field in fields):
        unsaid += [column.name for column in layout.program.effects]
    return note_on(card, layout.kit, label, unsaid)


def _title(seat: int | None, view: View) -> str:
    if seat is None:
        return "The table"
    notes = ["you"] if seat == view.seat else []
    if seat != view.seat and view.seat in view.sides[seat] and len(set(view.sides)) > 1:
        notes.append("your partner")
    if seat in view.knocked_out:
        notes.append("knocked out")
    return player_name(seat) + (f" ({', '.join(notes)})" if notes else "")


def _rows(
    owner: int | None, view: View, layout: Layout, notes: Mapping[str, CardNote]
) -> Iterator[tuple[str, str]]:
    """A row for each zone and counter. Of a player's empty zones, only the hand is worth one."""
    hands = {zone.name for zone in layout.program.zones if zone.sight == "private"}
    scratch = {counter.name for counter in layout.program.scratch}
    zones = [zone for zone in view.zones if zone.owner == owner]
    for zone in zones:
        if owner == view.seat and zone.name in hands and zone.cards:
            yield from _own_hand(zone, notes)
        elif zone.cards or owner is None or zone.name == "hand":
            yield zone.name, _cards_text(zone)
    for counter in view.counters:
        if counter.owner == owner and counter.name not in scratch:
            yield counter.name, counter.text
    if owner is None and view.direction < 0:
        yield "turn order", "reversed"
    if owner in view.knocked_out and not any(zone.cards for zone in zones):
        yield "cards", "none"


def _own_hand(zone: ZoneView, notes: Mapping[str, CardNote]) -> Iterator[tuple[str, str]]:
    """The cards in the order of their list, with a line for each that has values to tell."""
    places = {label: place for place, label in enumerate(notes)}
    cards = sorted(map(str, zone.cards), key=lambda card: places.get(card, len(places)))
    values = {card: notes[card].values if card in notes else "" for card in cards}
    names = {card: _counted([card] * n) for card, n in Counter(cards).items() if values[card]}
    width = max(map(len, names.values()), default=0)
    lines = [f"{name:{width}}  {values[card]}" for card, name in names.items()]
    if plain := [card for card in cards if not values[card]]:
        lines.insert(0, _counted(plain))
    yield from zip_longest([zone.name], lines, fillvalue="")


def _cards_text(zone: ZoneView) -> str:
    known = [card for card in zone.cards if card is not None]
    if not known:
        return count_text(len(zone.cards), "card") if zone.cards else "empty"
    if zone.is_stack:
        places = (f"{place}. {card}" for place, card in enumerate(zone.cards[::-1], 1) if card)
        return f"{count_text(len(zone.cards), 'card')}; from the top: {', '.join(places)}"
    text = _counted(known)
    if len(known) < len(zone.cards):
        return f"{text}, and {len(zone.cards) - len(known)} unseen"
    return text if known[-1] == list(Counter(known))[-1] else f"{text} ({known[-1]} on top)"


def _counted(cards: Sequence[str]) -> str:
    return ", ".join(card if n == 1 else f"{n} x {card}" for card, n in Counter(cards).items())
