"""One play of the game. A round is an agenda of steps, and a move may add more."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from random import Random
from typing import Self

from generator.engine import Card, Move, State, player_name, redeal
from generator.games.hot_potato_harvest import moves as m
from generator.games.hot_potato_harvest.components import (
    POTATO,
    SWEET_POTATO,
    Components,
    card_set,
)
from generator.games.hot_potato_harvest.farm import Farm, Seeds
from generator.games.hot_potato_harvest.legal_moves import LEGAL_MOVES
from generator.games.hot_potato_harvest.moves import Cell, packet
from generator.games.hot_potato_harvest.redeal import redeal_seeds
from generator.games.hot_potato_harvest.scoring import score_parts
from generator.games.hot_potato_harvest.view import Step, View
from generator.games.hot_potato_harvest.weather import Weather

# Looking a member up on its Enum is slow, and these are needed at most moves.
_WORK, _SOW, _HARVEST, _PENALTY = Step.WORK, Step.SOW, Step.HARVEST, Step.PENALTY


class HotPotatoHarvestState(State):
    def __init__(self, components: Components, rng: Random) -> None:
        super().__init__(rng)
        self.components = components
        self.settings = settings = components.settings
        seats, anything = range(components.kit.players), components.all_seeds

        deal = components.kit.deal("weather", rng)
        self.weather_piles = list(deal.piles.values())
        self.unused_weather = list(deal.removed.values())
        self.rounds_left = len(deal.cards)
        self.past_weather: tuple[Card, ...] = ()
        self.weather = Weather()
        self.season = settings.seasons[0]
        self.ripe: tuple[str, ...] = ()  # the seasons that may be reaped

        deal = components.kit.deal("seeds", rng)
        removed = [card for pile in deal.removed.values() for card in pile]
        self.seeds = Seeds(deal.cards, removed, [], anything, anything)
        hands = [[self.seeds.pile.pop() for _ in range(settings.opening_deal)] for _ in seats]
        self.farms = [Farm(hand, anything) for hand in hands]
        # Later draws depend on how much a player sows, so they are not luck alone.
        self.dealt += [(seat, card) for seat in seats for card in hands[seat]]
        self.hidden = anything  # the packets that are not on show
        self.loot: Card | None = None  # a card won from a rival, and not yet placed
        self.tiller = 0
        self._moves: list[Move] = []

        planting = [(Step.PLANT, seat) for seat in seats for _ in range(settings.planted_at_start)]
        self.agenda = planting[::-1]  # the last is due now
        self.advance()

    def mover(self) -> int | None:
        return self.agenda[-1][1] if self.agenda else None

    def moves(self) -> Sequence[Move]:
        return self._moves

    def advance(self) -> None:
        """Works through the agenda, and the rounds, until somebody has a move."""
        while self.agenda or self.rounds_left:
            if not self.agenda:
                self._start_round()
            step, seat = self.agenda[-1]
            legal_moves = LEGAL_MOVES.get(step)
            if legal_moves is None:  # to draw is no choice
                self._draw(self.farms[seat])
            elif moves := legal_moves(self, seat):
                self._moves = moves
                return
            self.agenda.pop()
        self._moves = []

    def _start_round(self) -> None:
        card = next(filter(None, self.weather_piles)).pop()
        self.weather = weather = self.components.weather[card]
        if self.past_weather and not weather.hold_season:
            self.season = self.components.season_after(self.season)
        self.past_weather += (card,)
        self.rounds_left -= 1
        self.ripe = (self.season,)
        if weather.mixed_season:
            self.ripe += (self.components.season_after(self.season),)
        if self.news is not None:
            self.say(f"Round {len(self.past_weather)}: {card.name}. It is {self.season}.")
        actions = self.settings.perfect_season_actions
        self.agenda = list(_agenda(weather, len(self.farms), actions))

    def _draw(self, farm: Farm) -> None:
        seeds = self.seeds
        while len(farm.hand) < self.settings.hand_size:
            if not seeds.pile:
                self.events["seeds ran out"] = 1  # once a game, so that its mean is a share
                if not seeds.discards:
                    self.events["short hands"] += 1
                    self.say("There are no seeds left to draw.")
                    return
                self.hidden |= seeds.reshuffle(self.farms, self.rng)
                self.events["reshuffles"] += 1
                self.say("The seed discards are shuffled into a new pile.")
            farm.hand.append(seeds.pile.pop())
            farm.hand_clue |= seeds.pile_clue

    def play(self, move: Move) -> None:
        step, seat = self.agenda.pop()
        farm = self.farms[seat]
        # A match statement would ask Move's metaclass about each class, at many times the cost.
        if type(move) is m.Sow or type(move) is m.Plant:
            self._sow(step, seat, move)
        elif type(move) is m.Till:
            self._till(seat, move)
        elif type(move) is m.Reap:
            self._turn_up(farm, move.cell, step)
            self.agenda.append((_HARVEST, seat))
        elif type(move) is m.Pass:
            self._pass(farm, move)
        elif type(move) is m.Gossip:
            self._gossip(move)
        elif type(move) is m.Harvest:
            self._harvest(farm, move)
        elif type(move) is m.Ripen:
            self._turn_up(farm, move.cell, step)
        elif type(move) is m.Take:
            self.events["cards taken as a penalty"] += 1
            self._win(seat, self.farms[move.rival].up.pop(move.cell))
        elif type(move) is m.PlaceLoot:
            farm.up[move.cell], self.loot = move.card, None
        elif type(move) is m.Discard:
            self.events["crops lost to weather"] += 1
            self.seeds.discards.append(farm.up.pop(move.cell))
        self.advance()

    def _sow(self, step: Step, seat: int, move: m.Sow) -> None:
        farm, sample = self.farms[seat], self.components.sample
        farm.deeds.append((step, move.cell, None, self.ripe))
        for card in farm.hand:
            if sample[card] is move.card:
                farm.sow(card, move.cell)
                break
        if step is _WORK and not self.weather.perfect_season:
            more = self.weather.seeds_a_sowing(self.settings.seeds_a_sowing) - 1
            self.agenda += [(_SOW, seat)] * min(more, len(farm.hand))

    def _pass(self, farm: Farm, move: m.Pass) -> None:
        if move == m.NO_WORK:
            # Only a player with no card in season may pass, so a pass is a clue.
            for season in self.ripe:
                farm.own_up(self.components.having["season"].get(season, 0))
            self.events["turns with no Sow or Reap"] += 1
            self._stop_work()
        elif move == m.NO_MORE_ACTIONS:
            self._stop_work()

    def _stop_work(self) -> None:
        while self.agenda[-1][0] is Step.MORE_WORK:
            self.agenda.pop()

    def _turn_up(self, farm: Farm, cell: Cell, step: Step = Step.MEDDLE) -> Card:
        card = farm.turn_up(cell)
        farm.deeds.append((step, cell, card, self.ripe))
        self.hidden &= ~(1 << card.serial)
        return card

    def _harvest(self, farm: Farm, move: m.Harvest) -> None:
        farm.harvest(move)
        self.events["harvests"] += 1
        if move.poisoned:
            self.events["poison potatoes"] += len(move.poisoned)
        elif not card_set(move.cards) & ~self.components.potatoes:
            self.events["all-potato harvests"] += 1

    def _gossip(self, move: m.Gossip) -> None:
        farm = self.farms[move.rival]
        cells = farm.own_up(self.components.having[move.trait][move.value])
        if self.news is not None:
            cells += [cell for cell, card in farm.up.items() if card[move.trait] == move.value]
            self.say(f"{player_name(move.rival)} answers: {', '.join(sorted(cells)) or 'none'}.")

    def _till(self, seat: int, move: m.Till) -> None:
        farm = self.farms[move.rival]
        card = self._turn_up(farm, move.cell)
        if self.news is not None:
            self.say(f"It is {packet(card)}.")
        kind = card.kind
        if kind == SWEET_POTATO:
            for cell in self.components.neighbours[move.cell]:
                if cell in farm.down:
                    self.say(f"It turns up {packet(self._turn_up(farm, cell))} in {cell}.")
        if move.guess and move.guess.name == card.name:
            self.events["thefts"] += 1
            self.say(f"{player_name(seat)} steals the {card.name}.")
            self._win(seat, farm.up.pop(move.cell))
            return
        if kind == POTATO:
            self.events["potatoes dug up"] += 1
            self.say(f"{player_name(move.rival)} loses the potato.")
            self.seeds.discards.append(farm.up.pop(move.cell))
        if move.guess:
            self.events["wrong guesses"] += 1
        if move.guess or not self.settings.penalty_only_for_wrong_guess:
            self.tiller = seat
            self.agenda.append((_PENALTY, move.rival))

    def _win(self, seat: int, card: Card) -> None:
        farm = self.farms[seat]
        if len(farm.up) + len(farm.down) < self.settings.field_size:
            self.loot = card
            self.agenda.append((Step.PLACE, seat))
        else:
            self.say(f"{player_name(seat)}'s field is full, so the {card.name} is discarded.")
            self.seeds.discards.append(card)

    def view(self, seat: int) -> View:
        own = self.farms[seat]
        return View(
            seat,
            tuple(own.hand),
            own.down.copy(),
            [farm.view() for farm in self.farms],
            tuple(self.agenda),
            self.season,
            self.weather,
            self.past_weather,
            self.rounds_left,
            len(self.seeds.pile),
            tuple(self.seeds.discards),
            self.loot,
            self.hidden & ~card_set([*own.hand, *own.down.values()]),
        )

    def scores(self) -> Sequence[float]:
        return [farm.score for farm in self.farms]

    def score_parts(self) -> Sequence[Mapping[str, float]]:
        return [score_parts(farm.harvests, self.settings) for farm in self.farms]

    def verdict(self) -> Sequence[str]:
        return [
            f"{player_name(seat)}'s harvests: "
            + (" + ".join(str(stack.points) for stack in farm.harvests) or "none")
            for seat, farm in enumerate(self.farms)
        ]

    def places(self) -> Mapping[str, Iterable[Card]]:
        places: dict[str, Iterable[Card]] = {
            "weather deck": [card for pile in self.weather_piles for card in pile],
            "weather removed": [card for pile in self.unused_weather for card in pile],
            "weather drawn": self.past_weather,
            "seed deck": self.seeds.pile,
            "seeds removed": self.seeds.removed,
            "seed discards": self.seeds.discards,
            "changing hands": [self.loot] if self.loot else [],
        }
        for seat, farm in enumerate(self.farms):
            owner = player_name(seat)
            places[f"{owner}'s hand"] = farm.hand
            places[f"{owner}'s face-down cards"] = [farm.down[at] for at in sorted(farm.down)]
            places[f"{owner}'s face-up cards"] = [farm.up[at] for at in sorted(farm.up)]
            places[f"{owner}'s harvests"] = [c for stack in farm.harvests for c in stack.cards]
        return places

    def redeal_hidden(self, seat: int, rng: Random) -> None:
        for pile, unused in zip(self.weather_piles, self.unused_weather, strict=True):
            redeal([pile, unused], rng)
        redeal_seeds(self.farms[:seat] + self.farms[seat + 1 :], self.seeds, rng)
        if self.mover() != seat:
            self.advance()  # the mover holds other cards now

    def copy(self) -> Self:
        twin = self.shallow_copy()
        twin.weather_piles = [pile.copy() for pile in self.weather_piles]
        twin.unused_weather = [pile.copy() for pile in self.unused_weather]
        twin.seeds = self.seeds.copy()
        twin.farms = [farm.copy() for farm in self.farms]
        twin.agenda = self.agenda.copy()
        return twin


@cache
def _agenda(weather: Weather, players: int, perfect_actions: int) -> Sequence[tuple[Step, int]]:
    """The steps of a round, last to first."""
    seats = range(players)
    more = perfect_actions - 1 if weather.perfect_season else 0
    turn = [Step.WORK, *[Step.MORE_WORK] * more, Step.MEDDLE, Step.DRAW]
    steps = []
    if weather.lose_crop:
        steps += [(Step.LOSE_CROP, seat) for seat in seats]
    if weather.ripen:
        steps += [(Step.RIPEN, seat) for seat in seats]
    steps += [(step, seat) for seat in seats for step in turn]
    return steps[::-1]
