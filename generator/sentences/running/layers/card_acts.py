"""What sentences do with cards: move, draw, deal, shuffle and show them."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any

from generator.problems import Refusal, quoted
from generator.sentences.compiling.blocks import Code
from generator.sentences.compiling.layout import Layout
from generator.sentences.compiling.library import top_cards
from generator.sentences.running.layers.machine import PRIME
from generator.sentences.running.layers.turns import Turns
from generator.sentences.running.observers import Observer
from generator.sentences.table.zones import BOX, BY_PLACE, NO_CARD, REMOVED, Table
from generator.sentences.tree.program import Event

_LEAVES, _ENTERS = Event.LEAVES, Event.ENTERS  # a member of an Enum is slow to reach


class CardActs(Turns):
    """The layer of the state that holds the cards."""

    def __init__(self, layout: Layout, code: Code, rng: Random, observer: Observer | None) -> None:
        super().__init__(layout, code, rng, observer)
        self.table = Table(layout.zones, layout.is_plain, layout.designs, len(layout.seats))
        self.zones = self.table.cards
        self.placed: frozenset[int] = frozenset()
        """Cards put on a shared deck since its last shuffle, or ever put in a player's own.
        Drawing one is not luck."""
        self.starting: Sequence[Any] = ()
        """The counters as they started."""
        self.may_refill = True

    def cards_in_play(self) -> list[int]:
        return [card for cards in self.zones[BOX + 1 :] for card in cards]

    def zone_like(self, zone: int, owner: int) -> int:
        kind = self.layout.kinds[zone]
        if kind is None:
            raise Refusal("a space has no side for each player. Name a zone.")
        return self.layout.zone_of(kind, owner)

    def owners(self, cards: Sequence[int]) -> list[int]:
        owners = []
        for card in cards:
            owner = self.layout.zones[self.table.where[card]].owner
            if owner is not None and owner not in owners:
                owners.append(owner)
        return owners

    def one_owner(self, cards: Sequence[int]) -> int:
        owner = self.layout.zones[self.table.where[cards[0]]].owner if len(cards) == 1 else None
        return self.one_player(self.owners(cards)) if owner is None else owner

    def one_card(self, cards: Sequence[int]) -> int:
        if len(cards) > 1 and len({self.layout.designs[card] for card in cards}) > 1:
            self.refuse_to_guess(
                'this needs one card, and there were several. Put "the top of" before them to take '
                'that one, or use "Choose" or "For each card".'
            )
        return cards[-1] if cards else NO_CARD

    def card_answers(self, cards: Sequence[int]) -> list[Any]:
        """An answer for each card that differs from the others, in kind, place or counters."""
        if self.only_card is not None or not cards:
            return [self.only_card] if self.only_card in cards else []
        layout, where = self.layout, self.table.where
        zone = where[cards[0]]
        for card in cards:
            if where[card] != zone:
                for zone in {where[card] for card in cards}:
                    self._refuse_unseen([card for card in cards if where[card] == zone], zone)
                return self._told_apart(sorted(cards, key=layout.menu_order), by_zone=True)
        if self.me not in layout.zones[zone].viewers:
            self._refuse_unseen(cards, zone)
        return self.answers_in_sight(cards)

    def answers_in_sight(self, cards: Sequence[int]) -> list[Any]:
        """As `card_answers`, for cards of one zone, which the chooser knows."""
        layout, in_order = self.layout, [*cards]
        in_order.sort(key=layout.menu_order)
        if layout.card_counters:
            return self._told_apart(in_order, by_zone=False)
        if not layout.has_twins:
            return in_order
        in_order.reverse()  # so that the first of each design is the one that stays
        firsts = dict(zip(map(layout.designs.__getitem__, in_order), in_order, strict=True))
        return sorted(firsts.values(), key=layout.menu_order)

    def _told_apart(self, cards: Sequence[int], *, by_zone: bool) -> list[tuple[int, str]]:
        """The cards that differ, each with the words that tell it from its other copies."""
        layout = self.layout
        answers: dict[tuple[int, str], tuple[int, str]] = {}
        for card in cards:
            details = self.changed_counters(card)
            if by_zone:
                details.insert(0, layout.zone_names[self.table.where[card]])
            detail = f" ({', '.join(details)})" if details else ""
            answers.setdefault((layout.designs[card], detail), (card, detail))
        return list(answers.values())

    def changed_counters(self, card: int) -> list[str]:
        """A card's counters that are not at their start, in words."""
        counters = self.counters
        return [
            f"{counter.name} {self.layout.value_text(counters[first + card])}"
            for counter, first in self.layout.card_counters
            if counters[first + card] != self.starting[first + card]
        ]

    def _refuse_unseen(self, cards: Sequence[int], zone: int) -> None:
        if self.me in self.layout.zones[zone].viewers:
            return
        if not self.table.knowledge_with_secrets(self.me).knows(cards):
            name = self.layout.zone_names[zone]
            raise Refusal(
                f"Player {self.me + 1} would choose among cards in {quoted(name)} that they cannot "
                'see. Put "Look at" before this, or take "a random card".'
            )

    def move_card(self, card: int, picker: int, to: int, under: bool) -> None:
        source = self.table.where[card]
        if source != REMOVED:
            self._move([card], source, to, picker, under)

    def move(self, cards: Sequence[int], picker: int, to: int, under: bool) -> None:
        self.fuel -= len(cards)
        is_quiet = self.table.is_plain[to] and not (under or self.observer)
        if is_quiet and self.table.gather(cards, to):
            return
        for source, some in self.table.by_zone(cards):
            if source != REMOVED:
                self._move(some, source, to, picker, under)

    def _move(self, cards: Sequence[int], source: int, to: int, picker: int, under: bool) -> None:
        self.table.move(cards, source, to, picker, under)
        is_plain = self.table.is_plain
        if self.observer or not (is_plain[source] and is_plain[to]):
            self._have_moved(cards, source, to, picker, under)

    def _have_moved(
        self, cards: Sequence[int], source: int, to: int, picker: int, under: bool
    ) -> None:
        layout = self.layout
        if self.observer:
            self.observer.cards_move(cards, source, to, under)
        owner = layout.zones[to].owner
        if layout.is_luck[source] and picker == BY_PLACE and owner is not None and source != to:
            dealt, placed = layout.dealings[owner], self.placed
            self.dealt += [dealt[card] for card in cards if card not in placed]
        if layout.is_luck[to]:
            self.placed = self.placed.union(cards)
        if layout.card_counters and source != to and not layout.zones[to].is_open:
            self._reset_card_counters(cards)
        if self.code.triggers and source != to:
            for event, zone in ((_LEAVES, source), (_ENTERS, to)):
                seat = layout.zones[zone].owner
                for card in cards if (event, zone) in self.code.triggers else ():
                    self.set_off(event, zone, self.me if seat is None else seat, card)

    def _reset_card_counters(self, cards: Sequence[int]) -> None:
        for _, first in self.layout.card_counters:
            for card in cards:
                self.counters[first + card] = self.starting[first + card]

    def shuffled(self, cards: Collection[int], purpose: str) -> list[int]:
        """The cards shuffled by their salts, so that one more or less leaves the rest in order."""
        salts, factor = self.layout.salts, self.chance(purpose)
        self.fuel -= len(cards)
        places = {card: salts[card] * factor % PRIME for card in cards}
        return sorted(cards, key=places.__getitem__)

    def shuffle(self, zone: int) -> None:
        cards = self.zones[zone]
        cards[:] = self.shuffled(cards, self.layout.zone_names[zone])
        self.table.mix(cards, zone)
        if self.placed and self.layout.zones[zone].owner is None:
            self.placed = self.placed.difference(cards)
        if self.observer and cards:
            self.observer.tell(f"{self.layout.zone_names[zone]} is shuffled")

    def refilled(self, zone: int, wanted: float) -> list[int]:
        """The zone's cards. If they are too few, its refill is first shuffled in under them."""
        held, kind = self.zones[zone], self.layout.kinds[zone]
        if len(held) >= wanted or not (kind and kind.refills_from and self.may_refill):
            return held
        source = self.layout.zone_of(kind.refills_from, self.layout.zones[zone].owner)
        spare = self.zones[source][:-1] if kind.leaves_top else self.zones[source]
        if spare:
            cards = self.shuffled(spare, self.layout.zone_names[zone])
            self.table.move(cards, source, zone, BY_PLACE, True)
            self.table.mix(cards, zone)
            self._reset_card_counters(cards)
            is_shared = self.layout.zones[zone].owner is None
            self.placed = self.placed.difference(cards) if is_shared else self.placed.union(cards)
            if self.observer:
                names = self.layout.zone_names
                self.observer.tell(f"{names[source]} is shuffled into {names[zone]}")
        return held

    def draw(self, source: int, many: float, to: int) -> Sequence[int]:
        cards = top_cards(self.refilled(source, many), many)
        if self.observer and len(cards) < int(many):
            self.observer.runs_short(source, int(many) - len(cards))
        if cards:
            self.fuel -= len(cards)
            self._move(cards, source, to, BY_PLACE, False)
        return cards

    def deal(self, source: int, each: float, zones: Sequence[int]) -> None:
        """Deals `each` cards to every zone. If there are too few, they go round while they last."""
        wanted = max(int(each), 0) * len(zones)
        there = min(wanted, len(self.refilled(source, wanted)))
        if self.observer and there < wanted:
            self.observer.runs_short(source, wanted - there)
        self._deal_round(source, there, zones)

    def deal_out(self, source: int, zones: Sequence[int]) -> None:
        self._deal_round(source, len(self.zones[source]), zones)

    def _deal_round(self, source: int, cards: int, zones: Sequence[int]) -> None:
        for place, zone in enumerate(zones):
            self.draw(source, len(range(place, cards, len(zones))), zone)

    def swap(self, first: int, second: int) -> None:
        if first != second:
            self.pass_round([first, second], 1)

    def swap_cards(self, first: int, second: int, first_picker: int, second_picker: int) -> None:
        """Puts each card on top of the other's zone."""
        zones = self.table.where[first], self.table.where[second]
        if REMOVED not in zones:
            self.move_card(first, first_picker, zones[1], False)
            self.move_card(second, second_picker, zones[0], False)

    def pile_of(self, card: int) -> int:
        if self.table.where[card] <= BOX:
            raise Refusal('this card is in no zone, or there is none. Check for that with an "If".')
        return self.table.where[card]

    def pass_round(self, zones: Sequence[int], side: int) -> None:
        """Passes each zone's cards to the next. All are lifted first, so that none is mixed."""
        if len(zones) < 2:
            return
        lifted = [tuple(self.zones[zone]) for zone in zones]
        for zone in zones:
            self.zones[zone].clear()
        arrived: dict[int, list[int]] = {}
        for place, (source, cards) in enumerate(zip(zones, lifted, strict=True)):
            to = zones[(place + side) % len(zones)]
            self.zones[source][:] = cards
            self.fuel -= len(cards)
            if cards:
                self._move(cards, source, to, self.me, False)
            arrived[to], self.zones[to][:] = self.zones[to].copy(), []
        for zone, held in arrived.items():
            self.zones[zone][:] = held

    def show(self, cards: Sequence[int], picker: int, seats: Sequence[int]) -> None:
        self.fuel -= len(cards)
        for zone, some in self.table.by_zone(cards):
            self.table.show(some, zone, picker, tuple(seats))
            if self.observer and seats:
                self.observer.cards_are_shown(some, zone, seats)

    def random_cards(self, cards: Sequence[int], many: float) -> Sequence[int]:
        for zone, some in self.table.by_zone(cards):
            self.table.mix(some, zone)
        return top_cards(self.shuffled(cards, f"random card {self.me}"), many)
