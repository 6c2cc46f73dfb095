"""One game: each player works through a deck of their own, a round at a time."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Self

from generator.engine import Card, State, list_text, player_name
from generator.games.palm_island.cards import DECK, START, is_round_card
from generator.games.palm_island.components import Components
from generator.games.palm_island.goals import Achievement, Goals, rating_of
from generator.games.palm_island.island import Held, Island
from generator.games.palm_island.moves import Pass, Use, use
from generator.games.palm_island.view import View

EXPIRIES, GIVEN_UP, OVERPAID = EVENTS = ("expiries", "cards given up", "resources overpaid")


class PalmIslandState(State):
    def __init__(
        self, components: Components, passes: Mapping[Card, Pass], goals: Goals, rng: Random
    ) -> None:
        super().__init__(rng)
        self.components = components
        self.passes = passes
        self.goals = goals
        piles = [pile for pile in components.kit.deal(DECK, rng).piles.values() if pile]
        self.islands = [self._island(seat, piles[seat]) for seat in range(components.kit.players)]
        self.seat: int | None = 0

    def _island(self, seat: int, cards: list[Card]) -> Island:
        # `dealt` stays empty: a player always gets the whole deck, and only its order is luck.
        components = self.components
        round_card = next(filter(is_round_card, cards))
        cards.remove(round_card)
        deck = [Held(card, components.sides[card.design][START]) for card in (*cards, round_card)]
        return Island(tuple(deck), round_card, components.rounds[seat])

    def mover(self) -> int | None:
        return self.seat

    def moves(self) -> Sequence[Pass | Use]:
        if self.seat is None:
            return ()
        island = self.islands[self.seat]
        deck, stock = island.deck, island.stock
        amounts = tuple([held.facing.half.produces for _, held in stock]) if stock else ()
        options = self.components.options_with(amounts)
        moves: list[Pass | Use] = [self.passes[deck[0].card]]
        for place in (0, 1):
            held = deck[place]
            if not held.stored:
                for option in options[held.facing.number]:
                    moves.append(use(place, held.card, option, stock))
        return moves

    def play(self, move: Pass | Use) -> None:
        seat = self.seat
        assert seat is not None
        deck = list(self.islands[seat].deck)
        if type(move) is Use:
            for place, held in move.spent + move.given_up:
                deck[place] = Held(held.card, held.facing)
            del deck[move.place]
            deck.append(Held(move.card, move.becomes, move.action == "store"))
            self.events[GIVEN_UP] += len(move.given_up)
            self.events[OVERPAID] += move.overpaid
        else:
            deck.append(deck.pop(0))
        self._settle(seat, deck)

    def _settle(self, seat: int, deck: list[Held]) -> None:
        """Sends back every first card that leaves no choice: stored cards and the round card."""
        _, round_card, rounds, round_before = self.islands[seat]
        round_now = round_before
        while round_now <= rounds and (deck[0].stored or deck[0].card is round_card):
            first = deck.pop(0)
            deck.append(Held(first.card, first.facing))
            if first.stored:
                self.events[EXPIRIES] += 1
                if self.news is not None:
                    name, lost = first.card.name, first.facing.half.produces_text
                    self.say(f"{player_name(seat)}'s {name} expires, and {lost} is lost.")
            else:
                if self.news is not None:
                    self.say(f"{player_name(seat)} ends round {round_now} of {rounds}.")
                round_now += 1
        island = self.islands[seat] = Island(tuple(deck), round_card, rounds, round_now)
        if round_now > round_before:
            if island.finished:
                self._count_goals(island)
            self._hand_over(seat)

    def _hand_over(self, seat: int) -> None:
        players = len(self.islands)
        order = ((seat + step) % players for step in range(1, players + 1))
        self.seat = next((other for other in order if not self.islands[other].finished), None)

    def _count_goals(self, island: Island) -> None:
        if rating := rating_of(island, self.goals.ratings):
            self.events[rating.event] += 1
        self.events.update(goal.event for goal in self._achievements(island))

    def _achievements(self, island: Island) -> list[Achievement]:
        return [goal for goal in self.goals.achievements if goal.earned_by(island)]

    def scores(self) -> Sequence[float]:
        return [island.stars for island in self.islands]

    def score_parts(self) -> Sequence[Mapping[str, float]]:
        parts = []
        for island in self.islands:
            stars: Counter[str] = Counter()
            for held in island.deck:
                stars[held.card.name] += held.facing.half.stars
            parts.append({name: stars[name] for name in self.components.scoring_names})
        return parts

    def winners(self) -> Sequence[int]:
        results = [(island.stars, island.levels) for island in self.islands]
        return [seat for seat, result in enumerate(results) if result == max(results)]

    def verdict(self) -> Sequence[str]:
        lines = []
        for number, island in enumerate(self.islands, 1):
            if rating := rating_of(island, self.goals.ratings):
                lines.append(f"Player {number}'s rating: {rating.name}.")
            if earned := [goal.name for goal in self._achievements(island)]:
                lines.append(f"Player {number}'s achievements: {list_text(earned)}.")
        best = max(self.scores())
        levels = [str(island.levels) for island in self.islands if island.stars == best]
        if len(levels) > 1:
            lines.append(f"The stars are tied, and the levels add up to {list_text(levels)}.")
        return lines

    def view(self, seat: int) -> View:
        return View(seat, tuple(self.islands))

    def places(self) -> Mapping[str, Iterable[Card]]:
        places = {
            f"Player {number}'s deck": [held.card for held in island.deck]
            for number, island in enumerate(self.islands, 1)
        }
        in_play = {card for deck in self.components.decks for card in deck}
        places["box"] = [card for card in self.components.kit.cards(DECK) if card not in in_play]
        return places

    def redeal_hidden(self, seat: int, rng: Random) -> None:
        """Nothing is hidden from a player who looked through the decks and remembers."""

    def copy(self) -> Self:
        twin = self.shallow_copy()
        twin.islands = self.islands.copy()
        return twin
