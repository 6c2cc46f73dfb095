"""Whose turn it is, who is still in, and who has won."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from generator.engine import list_text, player_name
from generator.problems import Refusal
from generator.sentences.compiling.blocks import Block, Code
from generator.sentences.compiling.layout import Layout
from generator.sentences.running.layers.machine import GameOver, Machine
from generator.sentences.running.observers import Observer
from generator.sentences.tree.program import Event


class Round(NamedTuple):
    """A "Take turns" that is running, in the step at `depth`. `before` is who was acting."""

    depth: int
    first: int
    turn_end: Block
    done: Block
    before: tuple[int, int | None, int]
    is_finishing: bool = False
    is_complete: bool = True


def _less_one(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    at = seats.index(seat)
    return seats[:at] + seats[at + 1 :]


class Turns(Machine):
    """The layer of the state that passes the turn, and knocks players out."""

    def __init__(self, layout: Layout, code: Code, rng: Random, observer: Observer | None) -> None:
        super().__init__(layout, code, rng, observer)
        self.direction = 1
        self.next_up: int | None = None
        self.skipped: tuple[int, ...] = ()
        self.extra_turns: tuple[int, ...] = ()
        self.given = 0
        """How often the turn has been given to someone."""
        self.rounds: tuple[Round, ...] = ()
        self.losers: frozenset[int] = frozenset()
        self.declared: tuple[int, ...] | None = None
        """The winners, if a sentence has named them."""

    def _tell(self, news: str) -> None:
        if self.observer:
            self.observer.tell(news)

    # Players

    def still_in(self) -> list[int]:
        if not self.layout.knocks_out:
            return list(self.layout.seats)
        return [seat for seat in self.layout.seats if not self.counters[seat]]

    def others(self, me: int) -> list[int]:
        return [seat for seat in self.layout.seats if seat != me and not self.counters[seat]]

    def partners(self, me: int) -> list[int]:
        return [seat for seat in self.layout.sides[me] if seat != me]

    def other_team(self, me: int) -> list[int]:
        return [seat for seat in self.layout.seats if seat not in self.layout.sides[me]]

    def opponents(self, me: int) -> list[int]:
        if self.layout.program.cooperative:
            return self.others(me)
        return [seat for seat in self.other_team(me) if not self.counters[seat]]

    def neighbour(self, seat: int, side: int) -> int:
        """The nearest seat on one side that is still in. The last player is their own."""
        players = len(self.layout.seats)
        for steps in range(1, players):
            if not self.counters[other := (seat + steps * side) % players]:
                return other
        return seat

    def seat_numbered(self, number: float) -> int:
        if number - 1 not in self.layout.seats:
            raise Refusal(f'there is no player {number}. Check "the number of players" first.')
        return int(number) - 1

    def in_turn_order(self, seats: Collection[int]) -> list[int]:
        """The seats in turn order, starting from whoever is acting."""
        return sorted(seats, key=self.layout.turn_orders[self.direction][self.me].index)

    def one_player(self, seats: Sequence[int]) -> int:
        if len(seats) == 1:
            return seats[0]
        if not seats:
            raise Refusal('this needs one player, and there was none. Check for that with an "If".')
        self.refuse_to_guess(
            'this needs one player, and there were several. Put "the first of" before them to take '
            'the first in turn order, break the tie with another "with", or use "Choose".'
        )
        return self.in_turn_order(seats)[0]

    def one_or_nobody(self, seats: Sequence[int]) -> tuple[int, ...]:
        return (self.one_player(seats),) if seats else ()

    def random_player(self, seats: Sequence[int]) -> int:
        return seats[self.chance("player") % len(seats)] if seats else self.one_player(seats)

    # Turn order

    def give_the_turn(self, seat: int) -> None:
        self.me = self.turn = seat
        self.given += 1
        if self.observer:
            self.observer.tell(f"the turn goes to {player_name(seat)}")

    def resume_acting(self, me: int, stand_in: int | None, given: int) -> None:
        """Restores who is acting after events, which each ran for a player of their own."""
        self.me, self.stand_in = me if given == self.given else self.turn, stand_in

    def goes_next(self, seat: int) -> None:
        self.next_up = seat
        self._tell(f"{player_name(seat)} goes next")

    def go_again(self) -> None:
        """Gives an extra turn: now, or if it is not the player's turn, after their next."""
        if self.me == self.turn:
            self.goes_next(self.me)
        else:
            self.extra_turns += (self.me,)
            self.fuel -= len(self.extra_turns)
            self._tell(f"{player_name(self.me)} gets an extra turn")

    def skip(self, seats: Sequence[int]) -> None:
        self.skipped += tuple(seats)
        self.fuel -= len(self.skipped)
        for seat in seats:
            self._tell(f"{player_name(seat)} misses a turn")

    def reverse(self) -> None:
        self.direction = -self.direction
        self._tell("the turn order is reversed")

    def begin_turns(self, turn_end: Block, done: Block) -> None:
        before = (self.turn, self.stand_in, self.given)
        first, self.next_up = self.me if self.next_up is None else self.next_up, None
        self.me = self.turn = self._first_able(first)[0]
        self.stand_in = None
        self.rounds += (Round(len(self.stack), self.turn, turn_end, done, before),)

    def begin_each_as_turns(self, next_player: Block) -> bool:
        """Makes the outermost "Each player" a round, in a game with no "Take turns"."""
        if self.rounds:
            return False
        self.rounds = (Round(len(self.stack), self.me, next_player, next_player, (0, None, 0)),)
        return True

    def _first_able(self, seat: int) -> tuple[int, list[int]]:
        """The first seat from this one on that may play, and all that the turn came to."""
        passed = [seat]
        while (self.counters[seat] or seat in self.skipped) and self.still_in():
            if seat in self.skipped:
                self.skipped = _less_one(self.skipped, seat)
            seat = (seat + self.direction) % len(self.layout.seats)
            passed.append(seat)
        return seat, passed

    def turns_are_over(self, condition: bool, finishes_round: bool) -> bool:
        if condition and finishes_round:
            self.finish_the_round()
        elif condition or self.counters[self.turn]:
            return True
        ends_with_one = self.layout.program.last_standing and len(self.layout.seats) > 1
        if ends_with_one and len({self.layout.sides[seat] for seat in self.still_in()}) < 2:
            return True
        current = self.rounds[-1]
        return current.is_finishing and current.is_complete

    def turn_event(self, event: Event) -> None:
        if len(self.rounds) == 1:
            self.set_off(event, None, self.turn)

    def turn_is_ending(self, passing: Block) -> None:
        self.me, self.stand_in = self.turn, None
        if self.code.triggers:
            self._change_round(turn_end=passing)

    def pass_turn(self, turn_end: Block) -> None:
        if self.turn in self.extra_turns and self.next_up is None:
            self.next_up, self.extra_turns = self.turn, _less_one(self.extra_turns, self.turn)
        again = self.next_up == self.turn
        following = (self.turn + self.direction) % len(self.layout.seats)
        seat, passed = self._first_able(following if self.next_up is None else self.next_up)
        current = self.rounds[-1]
        is_complete = current.first in passed and not (again and seat == self.turn)
        self.me = self.turn = seat
        self.next_up = self.stand_in = None
        if is_complete != current.is_complete or turn_end is not current.turn_end:
            self._change_round(is_complete=is_complete, turn_end=turn_end)

    def end_turns(self) -> None:
        """Leaves a "Take turns". One within a turn, as in an auction, gives that turn back."""
        (turn, stand_in, given), self.rounds = self.rounds[-1].before, self.rounds[:-1]
        if (self.rounds or stand_in is not None) and given == self.given:
            self.turn = turn
        self.stand_in = stand_in
        self.me = self.turn if stand_in is None else stand_in

    def _round(self) -> Round:
        if not self.rounds:
            raise Refusal('this ran when no turn was under way. Put it inside "Take turns".')
        return self.rounds[-1]

    def _change_round(self, **changes: object) -> None:
        self.rounds = (*self.rounds[:-1], self._round()._replace(**changes))  # type: ignore[arg-type]

    def finish_the_round(self) -> None:
        if not self._round().is_finishing:
            self._change_round(is_finishing=True)
            self._tell("this is the last round")

    def end_the_turn(self) -> Block:
        self.break_off(self._round())
        return self._round().turn_end

    def end_the_round(self) -> Block:
        self.break_off(self._round())
        return self._round().done

    def break_off(self, current: Round) -> None:
        self.unwind(current.depth)

    # Going out, and winning

    def knock_out(self, seats: Sequence[int]) -> None:
        for seat in self.in_turn_order(seats):
            if not self.counters[seat]:
                self.counters[seat] = True
                self._tell(f"{player_name(seat)} is knocked out")
                self.set_off(Event.KNOCKED_OUT, None, seat)

    def bring_back(self, seats: Sequence[int]) -> None:
        for seat in seats:
            if self.counters[seat] and seat not in self.losers:
                self.counters[seat] = False
                self._tell(f"{player_name(seat)} is back in")

    def end_the_game(self) -> None:
        raise GameOver

    def win(self, seats: Sequence[int]) -> None:
        if seats:
            winners = {other for seat in seats for other in self.layout.sides[seat]}
            self.declared = tuple(sorted(winners.union(self.declared or ())))
            self._tell(f"the game is won by {list_text(map(player_name, self.declared))}")
            self.end_the_game()

    def lose(self, seats: Sequence[int]) -> None:
        """Puts seats out for good, with their teams. The game ends if one side is left, or none."""
        losers = {other for seat in seats for other in self.layout.sides[seat]}
        self.losers |= losers
        left = [seat for seat in self.layout.seats if seat not in self.losers]
        if losers and len({self.layout.sides[seat] for seat in left}) < 2:
            self.declared = tuple(left)
            self._tell(f"the game is lost by {list_text(map(player_name, sorted(losers)))}")
            self.end_the_game()
            return
        for seat in sorted(losers):
            self._tell(f"{player_name(seat)} loses")
        self.knock_out(sorted(losers))
