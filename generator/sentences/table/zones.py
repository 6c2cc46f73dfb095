"""Where every card is. Moves are logged, and become knowledge only when somebody asks for it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import groupby
from random import Random
from typing import Self

from generator.sentences.table.knowledge import Knowledge

NO_CARD = -1
"""Tables by card have one more entry at their end, which stands for no card."""

REMOVED, BOX = 0, 1
"""Every table starts with these zones: cards removed unseen, and those that no zone starts with."""

BY_PLACE, BY_NOBODY = -1, -2
"""Who picked cards, if no seat did: everyone saw where they lay, or nobody did."""

_MIXED, _SHOWN = -1, -2

LogEntry = tuple[int, Sequence[int], int, Sequence[int], int, Collection[int]]
"""The zone that cards went to, or _MIXED or _SHOWN; the cards; the zone that they were in; all that
it held; who picked them; and who was shown them."""


class NotRecorded(Exception):
    """A seat's knowledge was asked of a table that has stopped recording."""


@dataclass(frozen=True, slots=True)
class Zone:
    """One pile or hand. One that nobody sees is a stack, whose places anyone can count."""

    name: str
    owner: int | None
    viewers: frozenset[int]
    is_open: bool = False


class Table:
    """The cards of each zone, as numbers. The top of a zone is the end of its list.

    A zone `is_plain` if nothing in the rules follows from a card's coming or going.
    """

    def __init__(
        self, zones: Sequence[Zone], is_plain: Sequence[bool], designs: Sequence[int], players: int
    ) -> None:
        self.zones, self.is_plain = zones, is_plain
        self.designs = designs
        self.is_recording = True
        self._is_logged = [not zone.is_open for zone in zones]
        """Whether a card's leaving can change what a seat knows."""
        self.cards: list[list[int]] = [[] for _ in zones]
        self.cards[BOX] = list(range(len(designs)))
        self.where = [BOX] * len(designs) + [REMOVED]
        self.log: list[LogEntry] = []
        self.earlier_log: list[LogEntry] | None = None
        """While it is set, `log` holds what is still secret, and only this becomes knowledge."""
        self._seats = [Knowledge(designs) for _ in range(players)]

    def copy(self) -> Self:
        self._catch_up()
        twin = copy(self)
        twin.cards = [cards.copy() for cards in self.cards]
        twin.where, twin.log = self.where.copy(), self.log.copy()
        twin.earlier_log = None if self.earlier_log is None else []
        twin._seats = [seat.copy() for seat in self._seats]
        return twin

    def unrecorded(self) -> Self:
        """A copy of where the cards are, which keeps no record of who knows what."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.log, twin.where, twin.cards = [], self.where.copy(), [*map(list.copy, self.cards)]
        if self.is_recording:
            twin.stop_recording(self.is_plain)
        return twin

    def stop_recording(self, is_plain: Sequence[bool]) -> None:
        """Gives up the seats' knowledge, for a game that nobody will look at."""
        self.is_recording, self.is_plain = False, is_plain
        self._is_logged = [False] * len(self.zones)

    def arrange(self, cards: list[list[int]]) -> None:
        """Puts every card in place, unseen by anyone."""
        self.cards = cards
        for zone, held in enumerate(cards):
            for card in held:
                self.where[card] = zone

    def rearrange(self, cards: Sequence[list[int]], zones: Iterable[int]) -> None:
        """As `arrange`, where only these zones may differ. It keeps none of the lists."""
        where = self.where
        for zone in zones:
            if self.cards[zone] != cards[zone]:
                self.cards[zone][:] = cards[zone]
                for card in cards[zone]:
                    where[card] = zone

    def move(self, cards: Sequence[int], source: int, to: int, picker: int, under: bool) -> None:
        """Moves cards, which all lie in `source`, and keeps their order."""
        held = self.cards[source]
        if self._is_logged[source]:
            self.log.append((to, cards, source, tuple(held), picker, ()))
        if len(cards) == len(held):
            held.clear()
        elif cards == held[-len(cards) :]:
            del held[-len(cards) :]
        else:
            for card in cards:
                held.remove(card)
        if under:
            self.cards[to][:0] = cards
        else:
            self.cards[to] += cards
        where = self.where
        for card in cards:
            where[card] = to

    def put(self, card: int, picker: int, to: int) -> bool:
        """Puts one card on top of a zone, if both zones are plain. This is the commonest move."""
        source = self.where[card]
        if not (self.is_plain[source] and self.is_plain[to]):
            return False
        held = self.cards[source]
        if self._is_logged[source]:
            self.log.append((to, (card,), source, tuple(held), picker, ()))
        held.remove(card)
        self.cards[to].append(card)
        self.where[card] = to
        return True

    def sweep(self, cards: Sequence[int], first: int, end: int, to: int) -> bool:
        """As `gather`, for `cards` that are all of those in a range of like zones."""
        if self._is_logged[first] or not (self.is_plain[first] and self.is_plain[to]):
            return False
        where = self.where
        for held in self.cards[first:end]:
            held.clear()
        for card in cards:
            where[card] = to
        self.cards[to] += cards
        return True

    def gather(self, cards: Sequence[int], to: int) -> bool:
        """Puts cards on top of a zone, if all lie in plain zones and need no entry in the log."""
        where, zones = self.where, self.cards
        for card in cards:
            if self._is_logged[where[card]] or not self.is_plain[where[card]]:
                return False
        cards = tuple(cards)  # they may be a zone's own list
        for card in cards:
            zones[where[card]].remove(card)
            where[card] = to
        zones[to] += cards
        return True

    def by_zone(self, cards: Sequence[int]) -> list[tuple[int, list[int]]]:
        """Each run of cards that lie in one zone, with that zone."""
        return [(zone, [*run]) for zone, run in groupby(cards, self.where.__getitem__)]

    def mix(self, cards: Sequence[int], zone: int) -> None:
        """Logs that those who do not see the zone lose track of these cards."""
        self.log.append((_MIXED, tuple(cards), zone, (), BY_NOBODY, ()))

    def show(self, cards: Sequence[int], zone: int, picker: int, seats: Collection[int]) -> None:
        self.log.append((_SHOWN, cards, zone, tuple(self.cards[zone]), picker, seats))

    def keep_secrets(self) -> None:
        """Holds back what happens from now on, so that it is known only at `end_secrets`."""
        self.earlier_log, self.log = self.log, []

    def end_secrets(self) -> None:
        self.log, self.earlier_log = (self.earlier_log or []) + self.log, None

    def knowledge_with_secrets(self, seat: int) -> Knowledge:
        knowledge = self.knowledge(seat).copy()
        for entry in self.log:
            self._learn(seat, knowledge, entry)
        return knowledge

    def knowledge(self, seat: int) -> Knowledge:
        self._catch_up()
        return self._seats[seat]

    def _catch_up(self) -> None:
        if not self.is_recording:
            raise NotRecorded
        entries = self.log if self.earlier_log is None else self.earlier_log
        for seat, knowledge in enumerate(self._seats) if entries else ():
            for entry in entries:
                self._learn(seat, knowledge, entry)
        entries.clear()

    def _learn(self, seat: int, knowledge: Knowledge, entry: LogEntry) -> None:
        to, cards, source, held, picker, shown_to = entry
        viewers = self.zones[source].viewers
        if seat in viewers:
            return
        if to == _MIXED:
            knowledge.mix(cards)
            return
        sees = seat in (shown_to if to == _SHOWN else self.zones[to].viewers)
        followed = knowledge.knows(cards) and (
            picker == seat or list(cards) == list(knowledge.pointed_at)
        )
        knowledge.pointed_at = cards if to == _SHOWN and sees else ()
        if followed or (to == _SHOWN and not sees):
            return
        whole = len(cards) == len(held)
        if not viewers:
            if picker != BY_PLACE and not whole:
                knowledge.mix(held)
            if sees:
                knowledge.see(cards)
        elif sees:
            knowledge.see_from_hand(cards, held)
        elif not whole or not self.zones[to].viewers:  # the order of a hand is a secret too
            knowledge.mix(held)

    def redeal(self, seat: int, rng: Random) -> list[int]:
        """Shuffles each of a seat's pools among its places. Returns what each card became."""
        pool = self.knowledge(seat).pool
        places: dict[int, list[int]] = defaultdict(list)
        for zone, cards in zip(self.zones, self.cards, strict=True):
            if seat in zone.viewers:
                continue
            if zone.viewers:
                cards.sort(key=lambda card: (pool[card], card))
                rng.shuffle(cards)
            for card in cards:
                if pool[card]:
                    places[pool[card]].append(card)
        becomes = [*range(len(pool)), NO_CARD]
        for lying in places.values():
            # Sorted first, so that the result tells nothing of where the cards really were.
            dealt = sorted(lying)
            rng.shuffle(dealt)
            for old, new in zip(lying, dealt, strict=True):
                becomes[old] = new
        self.arrange([[becomes[card] for card in cards] for cards in self.cards])
        for knowledge in self._seats:
            knowledge.rename(becomes)
        return becomes
