"""A game laid out for one player count: every zone, counter and card has a number."""

from collections import defaultdict
from collections.abc import Sequence
from hashlib import blake2b

from generator.engine import Card, Kit, player_name
from generator.engine.sides import Sides, Teams
from generator.model.values import BLANK, as_text
from generator.problems import shorten
from generator.sentences.compiling.board import BoardNumbering
from generator.sentences.table.zones import BOX, REMOVED, Zone
from generator.sentences.tree.kinds import Kind
from generator.sentences.tree.nodes import Act, Counter, EachPlayer, ZoneKind
from generator.sentences.tree.ops import Impact
from generator.sentences.tree.program import Program
from generator.sentences.tree.walk import every_statement

_LONGEST_DETAIL = 24


def hashed(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


class Layout:
    """The numbering of one game's cards, zones and counters.

    The first counters, one for each seat, say who is knocked out.
    """

    def __init__(self, program: Program, kit: Kit, teams: Teams) -> None:
        self.program, self.kit, self.teams = program, kit, teams
        self.seats = tuple(range(kit.players))
        self.cards: list[Card] = [card for deck in kit.deck_ids for card in kit.cards(deck)]
        self.dealings = [[(seat, card) for card in self.cards] for seat in self.seats]
        """The entries of `State.dealt`, by seat and card."""
        self.designs = [card.design for card in self.cards]
        self.has_twins = len(set(self.designs)) < len(self.designs)
        slots = [kit.slot(card) for card in self.cards]
        self.salts = [hashed("/".join(map(str, slot))) for slot in slots]
        """What a card is shuffled by. It is the same in both versions of a comparison."""
        ranks = {slot: rank for rank, slot in enumerate(sorted(slots))}
        order = [ranks[slot] for slot in slots]
        self.menu_order = None if order == sorted(order) else order.__getitem__
        """A key that sorts cards as written, in the base of a comparison, so that a bot picks alike
        in both. None if their numbers do that."""
        labels = _labels(kit, {column.name for column in program.effects})
        self.labels = [labels[design] for design in self.designs] + ["no card"]
        self.sides = list(map(Sides(teams).side_of, self.seats))
        self.turn_orders = {
            way: [tuple((seat + n * way) % kit.players for n in self.seats) for seat in self.seats]
            for way in (1, -1)
        }
        """Every seat from each seat on, either way round."""
        statements = every_statement(program.routines)
        impacts = {one.op.impact for one in statements if isinstance(one, Act)}
        self.knocks_out = Impact.KNOCKS_OUT in impacts
        self.acts_at_once = any(isinstance(one, EachPlayer) and one.at_once for one in statements)
        self.board = BoardNumbering(program.board, self.seats)
        self.has_cards_on_spaces = program.board.holds_cards
        self._lay_out_zones()
        self._lay_out_counters()
        watched = {trigger.zone for trigger in program.triggers}
        self.has_no_effects = [
            not (kind in watched - {None} or (self.card_counters and not zone.is_open))
            for zone, kind in zip(self.zones, self.kinds, strict=True)
        ]
        """Whether nothing in the game follows from a card's coming or going."""
        self.has_no_effects[REMOVED] = False  # a card stays there, whatever moves it
        self.is_plain = [
            has_none and not is_luck
            for has_none, is_luck in zip(self.has_no_effects, self.is_luck, strict=True)
        ]
        """Whether nothing follows in the record of what was dealt, either."""

    def _lay_out_zones(self) -> None:
        self.zones = [
            Zone("removed", None, frozenset()),
            Zone("box", None, frozenset(self.seats), True),
        ]
        self.first_zone: dict[ZoneKind, int] = {}
        self.kinds: list[ZoneKind | None] = [None, None]
        for kind in self.program.zones:
            self.first_zone[kind] = len(self.zones)
            for owner in self.seats if kind.each_player else (None,):
                viewers = {"open": self.seats, "private": (owner or 0,), "hidden": ()}[kind.sight]
                self.zones.append(Zone(kind.name, owner, frozenset(viewers), kind.sight == "open"))
                self.kinds.append(kind)
        self.zone_names = [
            f"the {zone.name}" if zone.owner is None else f"{player_name(zone.owner)}'s {zone.name}"
            for zone in self.zones
        ]
        self.first_space_zone = len(self.zones)
        """From here, each space has a zone for its cards that lie face up, and one for the rest."""
        for space, copy in enumerate(self.board.copy_of) if self.has_cards_on_spaces else ():
            name, everyone = self.board.labels[space], frozenset(self.seats)
            self.zones += [
                Zone(name, copy.owner, everyone, True),
                Zone(name, copy.owner, frozenset()),
            ]
            self.zone_names += [name, f"{name}, face down"]
            self.kinds += [None, None]
        self.shared_zones = {n for n, z in enumerate(self.zones) if n >= BOX and z.owner is None}
        self.is_luck = [
            not zone.viewers and (zone.owner is None or bool(kind and kind.decks))
            for zone, kind in zip(self.zones, self.kinds, strict=True)
        ]
        """Whether a card from its top is dealt by the shuffle alone. From a player's own deck, that
        is true only of the cards that it started with."""

    def _lay_out_counters(self) -> None:
        self.first_counter: dict[Counter, int] = {}
        self.counters: list[tuple[Counter | None, int | None]] = [(None, n) for n in self.seats]
        """For each, what it is, and the seat, card or space that has it."""
        for counter in self.program.counters:
            holders: Sequence[int | None] = self.seats if counter.holder == "player" else (None,)
            if counter.holder in ("card", "space"):
                self.counters.append((counter, -1))
                holders = range(len(self.cards) if counter.holder == "card" else self.board.count)
            self.first_counter[counter] = len(self.counters)
            self.counters += [(counter, holder) for holder in holders]
        self.card_counters = [
            (counter, first)
            for counter, first in self.first_counter.items()
            if counter.holder == "card"
        ]
        """The counters that each card has."""
        self.space_counters = [
            one for one in self.first_counter.items() if one[0].holder == "space"
        ]
        self.pawns = [
            address
            for address, (counter, _) in enumerate(self.counters)
            if counter and counter.kind is Kind.SPACE
        ]
        """The counters that hold a space."""

    def zone_of(self, kind: ZoneKind, owner: int | None) -> int:
        return self.first_zone[kind] + ((owner or 0) if kind.each_player else 0)

    def counter_name(self, address: int) -> str:
        counter, holder = self.counters[address]
        assert counter
        if holder is None:
            return counter.name
        if counter.holder == "space":
            return f"{counter.name} of {self.board.labels[holder]}"
        owner = self.labels[holder] if counter.holder == "card" else player_name(holder)
        return f"{owner}'s {counter.name}"

    def value_text(self, value: object, kind: Kind | None = None) -> str:
        if kind in (Kind.SPACE, Kind.WEDGE) and isinstance(value, int):
            return self.board.labels[value]
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, tuple | list):
            return player_name(value[0]) if value else "nobody"
        if isinstance(value, str):
            return self.program.spellings.get(value, value) or "none"
        return f"{value:g}" if isinstance(value, float) else str(value)


def _labels(kit: Kit, unsaid: set[str]) -> dict[int, str]:
    """Each design's name, with what tells it from its namesakes, such as "Satay (skewers 2)"."""
    labels = {}
    for deck in kit.deck_ids:
        fields = [field for field in kit.fields(deck) if field not in unsaid]
        namesakes: dict[str, list[Card]] = defaultdict(list)
        for card in kit.designs(deck):
            is_named = any(as_text(card[field]) == card.name for field in fields)
            namesakes[card.name if is_named else ""].append(card)
        for name, cards in namesakes.items():
            telling = _telling_fields(cards, fields)
            for card in cards:
                details = {
                    f: shorten(as_text(card[f]), _LONGEST_DETAIL)
                    for f in telling
                    if card[f] != BLANK
                }
                if not name:
                    labels[card.design] = " ".join(details.values()) or f"{deck} card"
                elif details:
                    told = ", ".join(f"{field} {value}" for field, value in details.items())
                    labels[card.design] = f"{shorten(name)} ({told})"
                else:
                    labels[card.design] = shorten(name)
    return labels


def _telling_fields(cards: Sequence[Card], fields: Sequence[str]) -> list[str]:
    """As few fields as tell the cards apart, in the order written."""

    def kinds(chosen: Sequence[str]) -> int:
        return len({tuple(as_text(card[field]) for field in chosen) for card in cards})

    telling: list[str] = []
    for field in sorted(fields, key=lambda field: -kinds([field])) if len(cards) > 1 else ():
        if kinds([*telling, field]) > kinds(telling):
            telling.append(field)
    return [field for field in fields if field in telling]
