"""What sentences do on a board: move pawns, lay cards on spaces, and spin."""

from bisect import bisect_right
from collections.abc import Sequence

from generator.problems import Refusal, listed
from generator.sentences.running.layers.card_acts import CardActs
from generator.sentences.table.zones import BY_PLACE
from generator.sentences.tree.kinds import NOWHERE


class SpaceActs(CardActs):
    """The layer of the state that knows spaces. It keeps nothing of its own.

    A pawn is a counter that holds a space. Each space has a counter of each kind that is for "each
    space", and two zones: an open one for its cards that lie face up, then a hidden one.
    """

    def one_space(self, spaces: Sequence[int]) -> int:
        if len(spaces) > 1:
            some = listed((self.layout.board.labels[space] for space in spaces), most=3)
            self.refuse_to_guess(
                f'this needs one space, and there were several: {some}. Write "the first space" '
                'of them, or use "Choose a space" or "For each space".'
            )
        return spaces[0] if spaces else NOWHERE

    def empty_spaces(self, spaces: Sequence[int]) -> Sequence[int]:
        """Those with no pawn and no card, and nothing in their counters."""
        layout, counters, zones = self.layout, self.counters, self.zones
        taken = {counters[address] for address in layout.pawns}
        empty = [space for space in spaces if space not in taken]
        for _, first in layout.space_counters:
            empty = [space for space in empty if not counters[first + space]]
        if layout.has_cards_on_spaces:
            up, down = layout.first_space_zone, layout.first_space_zone + 1
            empty = [one for one in empty if not (zones[up + 2 * one] or zones[down + 2 * one])]
        return empty

    def random_space(self, spaces: Sequence[int]) -> int:
        return spaces[self.chance(f"random space {self.me}") % len(spaces)] if spaces else NOWHERE

    def spin(self, spinner: int) -> int:
        board = self.layout.board
        name, first, totals = board.spinners[spinner]
        wedge = first + bisect_right(totals, self.chance(f"{name} {self.me}") % totals[-1])
        self.fuel -= 10
        if self.observer:
            self.observer.tell(f"Player {self.me + 1} spins the {name}: {board.labels[wedge]}")
        return wedge

    # Pawns

    def move_pawn(self, address: int, space: int) -> None:
        """Moves a pawn, unless there is no such space, as there is none beyond an edge."""
        if space != NOWHERE:
            self.set(address, space)

    def advanced(self, space: int, steps: float) -> int:
        board = self.layout.board
        end = board.advanced(space, steps)
        if self.observer and (landing := board.advanced(space, steps, jumps=False)) != end:
            self.observer.space_is_used(landing)
        return end

    def _pawns(self) -> list[tuple[int, int]]:
        """The owner and the space of each player's pawn that is on the board."""
        owners = ((self.layout.counters[at][1], self.counters[at]) for at in self.layout.pawns)
        return [(seat, space) for seat, space in owners if seat is not None and space != NOWHERE]

    def pawns_of(self, seats: Sequence[int]) -> list[int]:
        return sorted({space for seat, space in self._pawns() if seat in seats})

    def players_on(self, spaces: Sequence[int]) -> list[int]:
        return sorted({seat for seat, space in self._pawns() if space in spaces})

    # Cards

    def _zone_on(self, space: int, is_face_down: bool) -> int:
        return self.layout.first_space_zone + 2 * space + is_face_down

    def cards_on(self, spaces: Sequence[int]) -> list[int]:
        """The cards from the bottom up. Those that are face down lie under the others."""
        if not self.layout.has_cards_on_spaces:
            return []
        zones = (self._zone_on(space, down) for space in spaces for down in (True, False))
        return [card for zone in zones for card in self.zones[zone]]

    def spaces_of(self, cards: Sequence[int]) -> list[int]:
        places = (self.table.where[card] - self.layout.first_space_zone for card in cards)
        return sorted({place // 2 for place in places if place >= 0})

    def lie(self, cards: Sequence[int], face_down: bool) -> bool:
        """Whether there are cards, and all lie this way up."""
        zones = (self.layout.zones[self.table.where[card]] for card in cards)
        return bool(cards) and all(zone.is_open != face_down for zone in zones)

    def put_on(self, cards: Sequence[int], picker: int, spaces: Sequence[int], down: bool) -> None:
        """Lays cards on one space, or where there are several slots, each on the next empty one."""
        board = self.layout.board
        if len(spaces) < 2 or any(board.copy_of[space].map.kind != "slots" for space in spaces):
            if (space := self.one_space(spaces)) != NOWHERE:
                self.move(cards, picker, self._zone_on(space, down), False)
            return
        for card in cards:
            if not (empty := self.empty_spaces(spaces)):
                raise Refusal(
                    f"there is no empty slot in {board.copy_of[spaces[0]].name} for this card. "
                    'Check first that it "is not full".'
                )
            self.move_card(card, picker, self._zone_on(empty[0], down), False)

    def deal_on(self, source: int, each: float, spaces: Sequence[int], down: bool) -> None:
        self.deal(source, each, [self._zone_on(space, down) for space in spaces])

    def turn_cards(self, cards: Sequence[int], picker: int, way: str) -> None:
        """Turns cards on spaces "up", "down" or "over". Any others can only be shown."""
        first = self.layout.first_space_zone
        for zone, some in self.table.by_zone(cards):
            space, is_down = divmod(zone - first, 2)
            if zone < first and way == "down":
                raise Refusal('only a card on a space can lie face down. "Move" it to one.')
            if zone < first:
                self.show(some, picker, self.layout.seats)
            elif way != ("down" if is_down else "up"):
                self.move(some, BY_PLACE, self._zone_on(space, not is_down), False)
