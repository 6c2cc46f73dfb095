"""One play of Harvest Island, from the deal to the scores."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Self

from generator.engine import Card, Move, State, count_text, list_text, player_name
from generator.games.harvest_island.components import (
    FERTILISERS,
    MEDALS,
    SEASONS,
    WEATHER,
    Components,
    Plot,
    fruit_label,
)
from generator.games.harvest_island.farm import Claim, Farm, Field, medal_sums, sum_to_claim
from generator.games.harvest_island.moves import (
    DECLINE,
    DRAW,
    DRAW_FERTILISER,
    Decline,
    Draw,
    DrawFertiliser,
    Expose,
    Fertilise,
    Harvest,
    MoveBook,
    Plant,
    Release,
    Sow,
    Take,
)
from generator.games.harvest_island.redeal import redeal_unseen
from generator.games.harvest_island.view import View, farm_view


class HarvestIslandState(State):
    """A turn is one harvest, or plays until `plays_left` is 0 and then draws to refill the hand."""

    def __init__(self, components: Components, book: MoveBook, rng: Random) -> None:
        super().__init__(rng)
        self.components, self.book, self.settings = components, book, components.settings
        deal = components.kit.deal(SEASONS, rng)
        # Weather met while dealing is shuffled back, which is the same as passing over it.
        spring = next(iter(deal.piles.values()))
        fruit = [card for card in spring if card.kind != WEATHER]
        spring[:] = [card for card in spring if card.kind == WEATHER]
        self.supply = [fruit.pop() for _ in range(self.settings.supply_at_start)]
        self.storage = [fruit.pop() for _ in range(self.settings.storage_at_start)]
        self.farms = []
        for seat in range(components.players):
            hand = [fruit.pop() for _ in range(self.settings.hand_size)]
            self.farms.append(Farm([Field(plot) for plot in components.plots], hand, 0, [], []))
            self.dealt += [(seat, card) for card in hand]
        spring += fruit
        rng.shuffle(spring)

        self.pile = deal.cards
        """All the seasons, each on top of the next."""
        self.removed = [card for cards in deal.removed.values() for card in cards]
        self.fertilisers = list(components.kit.cards(FERTILISERS))
        self.weather: list[Card] = []
        self.discards: list[Card] = []
        self.claims: dict[str, Claim] = {}
        self.struck: list[int] = []
        """The seats that have yet to suffer the catastrophe. The first has a tie to break."""
        self.active = 0
        self.plays_left = self.settings.cards_a_turn
        self.fertiliser_due = True
        """Whether this turn has only released cards, and has not yet drawn its Fertiliser."""
        self.over = False

    def mover(self) -> int | None:
        if self.struck:
            return self.struck[0]
        return None if self.over else self.active

    def moves(self) -> Sequence[Move]:
        if left := self.plays_left:
            may_harvest = left == self.settings.cards_a_turn
            return self.farms[self.active].options(self.book, left, may_harvest)
        if self.struck:
            return [self.book.expose[f.plot.index] for f in self.farms[self.struck[0]].fullest()]
        moves: list[Move] = [DRAW] if self.pile else []
        labels = []
        for card in self.supply:
            its = self.book.fruit[card]
            if its.label not in labels:
                labels.append(its.label)
                moves.append(its.take)
        if self.fertiliser_due and self.fertilisers:
            if not moves:
                return [DRAW_FERTILISER, DECLINE]
            moves.append(DRAW_FERTILISER)
        return moves

    def play(self, move: Move) -> None:
        farm = self.farms[self.active]
        if type(move) is Release:
            farm.give_up(move.card)
            self.storage.append(move.card)
            self.plays_left -= 1
        elif type(move) is Take:
            self.supply.remove(move.card)
            farm.hand.insert(0, move.card)
            farm.shown += 1
        elif type(move) is Draw:
            self._draw(farm)
        elif type(move) is Sow or type(move) is Plant or type(move) is Fertilise:
            self._cultivate(farm, move)
        elif type(move) is Harvest:
            self._harvest(farm, move.plots)
            self._end_turn()
        elif type(move) is DrawFertiliser:
            farm.fertilisers.append(self.fertilisers.pop())
            self.fertiliser_due = False
            self.events["fertilisers drawn"] += 1
        elif type(move) is Decline:
            self.fertiliser_due = False
        elif type(move) is Expose:
            self._strike(self.struck.pop(0), move.plot)
            self._spread_catastrophe()

        if not (self.plays_left or self.struck) and (
            len(farm.hand) + len(farm.fertilisers) >= self.settings.hand_size
            or not (self.pile or self.supply or (self.fertiliser_due and self.fertilisers))
        ):
            self._check_storage()
            self._end_turn()

    def _cultivate(self, farm: Farm, move: Sow | Plant | Fertilise) -> None:
        plot = move.plot
        field = farm.fields[plot.index]
        seed, fruit, fertilisers = field.seed, field.fruit, field.fertilisers
        if type(move) is Fertilise:
            farm.fertilisers.remove(move.card)
            fertilisers += (move.card,)
        else:
            farm.give_up(move.card)
            if seed is None:
                seed = move.card
            else:
                fruit += (move.card,)
        farm.fields[plot.index] = Field(plot, seed, fruit, fertilisers)
        self.plays_left -= 1
        self.fertiliser_due = False

    def _draw(self, farm: Farm) -> None:
        card = self.pile.pop()
        if card.kind == WEATHER:
            self._add_weather(card)
        else:
            farm.hand.append(card)
            self.dealt.append((self.active, card))
        if self.news is not None:
            if not self.pile:
                self.say("The last card has been drawn: the game ends with this round.")
            elif (season := self.components.season_of[self.pile[-1]]) != self.components.season_of[
                card
            ]:
                self.say(f"The {season} pile begins.")

    def _check_storage(self) -> None:
        if len(self.storage) >= self.settings.storage_limit:
            self.discards += self.supply
            self.supply, self.storage = self.storage, []
            self.events["supplies replaced"] += 1
            if self.news is not None:
                self.say(
                    f"Storage replaces the Supply: {list_text(map(fruit_label, self.supply))}."
                )

    def _end_turn(self) -> None:
        self.active = (self.active + 1) % len(self.farms)
        self.plays_left = self.settings.cards_a_turn
        self.fertiliser_due = True
        self.over = self.active == 0 and not self.pile

    def _add_weather(self, card: Card) -> None:
        if self.weather and self.weather[-1].name != card.name:
            if self.news is not None:
                self.say(f"{card.name} is drawn, and cancels one {self.weather[-1].name}.")
            self.discards += (self.weather.pop(), card)
            self.events["weather cancelled"] += 1
            return
        self.weather.append(card)
        count, most = len(self.weather), self.settings.catastrophe_at
        if self.news is not None:
            self.say(f"{card.name} is drawn: {count} of {most}.")
        if count >= most:
            self.say("Catastrophe! It strikes each player's fullest field.")
            self.events["catastrophes"] += 1
            self.struck = [*range(self.active, len(self.farms)), *range(self.active)]
            self._spread_catastrophe()

    def _spread_catastrophe(self) -> None:
        """Strikes farm after farm, and stops at an owner who has a tie to break."""
        while self.struck:
            fullest = self.farms[self.struck[0]].fullest()
            if len(fullest) > 1 and any(field.at_risk() for field in fullest):
                return
            self._strike(self.struck.pop(0), fullest[0].plot)
        self.discards += self.weather
        self.weather = []

    def _strike(self, seat: int, plot: Plot) -> None:
        field = self.farms[seat].fields[plot.index]
        if lost := field.at_risk():
            kept = tuple(card for card in field.fruit if card not in lost)
            self.farms[seat].fields[plot.index] = Field(plot, field.seed, kept, field.fertilisers)
            self.discards += lost
            self.events["fruit lost to weather"] += len(lost)
        if self.news is not None:
            where = f" from {plot}" if lost else ""
            self.say(f"{player_name(seat)} loses {list_text(map(fruit_label, lost))}{where}.")

    def _harvest(self, farm: Farm, plots: Sequence[Plot]) -> None:
        self.events["harvests"] += 1
        fields = []
        picked: list[Card] = []
        for plot in plots:
            field = farm.fields[plot.index]
            fields.append(field)
            assert field.seed is not None
            picked += field.fruit
            self.fertilisers += field.fertilisers
            self.discards.append(field.seed)
            farm.fields[plot.index] = Field(plot)
        farm.harvested += picked
        if self.news is not None:
            points = count_text(sum(card.points for card in picked), "point")
            self.say(f"{player_name(self.active)} picks {len(picked)} fruit, worth {points}.")
        if picked:
            for name, total in medal_sums(fields, self.settings).items():
                if total >= sum_to_claim(self.claims.get(name), self.settings):
                    self._award(name, total)

    def _award(self, fruit: str, total: int) -> None:
        old, who = self.claims.get(fruit), player_name(self.active)
        self.claims[fruit] = Claim(self.active, total)
        if old is None:
            self.events["medals"] += 1
            self.say(f"{who} claims the {fruit} medal with {total}.")
        elif old.seat == self.active:
            self.events["markers raised"] += 1
            self.say(f"{who} raises the {fruit} marker to {total}.")
        else:
            self.events["medals changing hands"] += 1
            self.say(f"{who} takes the {fruit} medal from {player_name(old.seat)} with {total}.")

    def medals_of(self, seat: int) -> list[str]:
        return [fruit for fruit, claim in self.claims.items() if claim.seat == seat]

    def score_parts(self) -> Sequence[Mapping[str, float]]:
        return [
            {
                "harvested fruit": sum(card.points for card in farm.harvested),
                "medals": len(self.medals_of(seat)) * self.settings.medal_points,
                "left in fields": sum(field.size for field in farm.fields)
                * self.settings.unharvested_points,
            }
            for seat, farm in enumerate(self.farms)
        ]

    def scores(self) -> Sequence[float]:
        return [sum(parts.values()) for parts in self.score_parts()]

    def verdict(self) -> Sequence[str]:
        held = [(seat, self.medals_of(seat)) for seat in range(len(self.farms))]
        return [
            f"{player_name(seat)}'s medals: {list_text(fruit)}." for seat, fruit in held if fruit
        ]

    def view(self, seat: int) -> View:
        own = self.farms[seat]
        return View(
            seat,
            tuple(own.hand),
            tuple(own.harvested),
            tuple([farm_view(farm, self.components.season_of) for farm in self.farms]),
            len(self.pile),
            tuple(self.supply),
            tuple(self.storage),
            tuple(self.weather),
            tuple(self.discards),
            len(self.fertilisers),
            self.claims.copy(),
            self.active,
            self.plays_left,
            self.fertiliser_due,
            tuple(self.struck),
            self.over,
        )

    def places(self) -> Mapping[str, Iterable[Card]]:
        components = self.components
        won = [components.medals[fruit] for fruit in self.claims]
        found = {
            "season piles": self.pile,
            "removed": self.removed,
            "Supply": self.supply,
            "Storage": self.storage,
            "weather": self.weather,
            "Fertilisers": self.fertilisers,
            "discards": self.discards,
            "medals": [medal for medal in components.kit.cards(MEDALS) if medal not in won],
        }
        for seat, farm in enumerate(self.farms):
            whose = f"{player_name(seat)}'s"
            found[f"{whose} hand"] = farm.hand + farm.fertilisers
            found[f"{whose} score pile"] = farm.harvested
            found[f"{whose} medals"] = [components.medals[fruit] for fruit in self.medals_of(seat)]
            for card, field in zip(components.field_cards[seat], farm.fields, strict=True):
                found[f"{whose} field: {field.plot}"] = [card, *field.cards()]
        return found

    def redeal_hidden(self, seat: int, rng: Random) -> None:
        rivals = self.farms[:seat] + self.farms[seat + 1 :]
        redeal_unseen(rivals, (self.pile, self.removed), self.components.season_of, rng)

    def copy(self) -> Self:
        twin = self.shallow_copy()
        twin.farms = [farm.copy() for farm in self.farms]
        twin.pile, twin.removed, twin.discards = self.pile[:], self.removed[:], self.discards[:]
        twin.supply, twin.storage, twin.weather = self.supply[:], self.storage[:], self.weather[:]
        twin.fertilisers, twin.struck = self.fertilisers[:], self.struck[:]
        twin.claims = self.claims.copy()
        return twin
