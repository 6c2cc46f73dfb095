"""A rough copy of a game, which plays itself out many times faster than the real one.

It has no cells, clues or reshuffles, and keeps poison for the last round. A chance of theft stands
in for Gossip and Till.
"""

from random import Random

from generator.engine import Card
from generator.games.hot_potato_harvest.bots import rollout_heuristics
from generator.games.hot_potato_harvest.bots.evaluation import exposure
from generator.games.hot_potato_harvest.bots.rollout_heuristics import Bed, minus, plus
from generator.games.hot_potato_harvest.components import VEGETABLE
from generator.games.hot_potato_harvest.farm import Farm
from generator.games.hot_potato_harvest.moves import Harvest
from generator.games.hot_potato_harvest.scoring import harvests
from generator.games.hot_potato_harvest.state import HotPotatoHarvestState
from generator.games.hot_potato_harvest.view import Step
from generator.games.hot_potato_harvest.weather import Weather

THEFT = 0.22
"""The chance that a turn ends with a try for a rival's vegetable, of a season picked at random."""

EXPOSED = 0.6
"""A card that rivals can name with this chance is stolen at the next Till."""

FULL_FIELD_WAIT = 3
"""The most rounds that a full field holds a harvest back for a better one."""

RatedAction = tuple[float, str, Bed]
"""How good an action looks, its season, and that season's bed after it."""


class FastRollout:
    """The calendar, and a `RolloutFarm` for each farm."""

    def __init__(self, game: HotPotatoHarvestState, rng: Random) -> None:
        self.game = game
        self.rng = rng
        self.components = game.components
        self.settings = game.settings
        self.rounds_left = game.rounds_left
        self._begin(game.season, game.weather)
        # With a pile each, one player's sowing does not change what another draws.
        players = len(game.farms)
        self.farms = [
            RolloutFarm(self, farm, game.seeds.pile[seat::players])
            for seat, farm in enumerate(game.farms)
        ]

    def final_scores(self) -> list[int]:
        for step, seat in reversed(self.game.agenda):
            self._take(step, seat)
        started = bool(self.game.past_weather)
        for pile in self.game.weather_piles:
            for card in reversed(pile):
                weather = self.components.weather[card]
                advances = started and not weather.hold_season
                self._begin(self.next_season if advances else self.season, weather)
                self._play_round()
                started = True
        return [farm.score for farm in self.farms]

    def _begin(self, season: str, weather: Weather) -> None:
        self.season, self.weather = season, weather
        self.next_season = self.components.season_after(season)
        self.ripe = (season, self.next_season) if weather.mixed_season else (season,)
        if weather.no_sow:
            self.seeds_a_sowing = 0
        elif weather.perfect_season:
            self.seeds_a_sowing = 1
        else:
            self.seeds_a_sowing = weather.seeds_a_sowing(self.settings.seeds_a_sowing)

    def _take(self, step: Step, seat: int) -> None:
        """One step of the round in progress."""
        farm = self.farms[seat]
        match step:
            case Step.DRAW:
                farm.draw()
            case Step.MEDDLE:
                self._meddle(seat)
            case Step.WORK | Step.MORE_WORK:
                farm.work()
            case Step.SOW | Step.PLANT:
                farm.sow(farm.best_sowing())
            case Step.HARVEST:
                farm.harvest()
            case Step.RIPEN:
                farm.ripen()
            case Step.LOSE_CROP:
                farm.lose_crop()

    def _play_round(self) -> None:
        weather = self.weather
        self.rounds_left -= 1
        actions = self.settings.perfect_season_actions if weather.perfect_season else 1
        for seat, farm in enumerate(self.farms):
            if weather.lose_crop:
                farm.lose_crop()
            if weather.ripen:
                farm.ripen()
            for _ in range(actions):
                farm.work()
            self._meddle(seat)
            farm.draw()

    def _meddle(self, seat: int) -> None:
        luck = self.rng.random()  # drawn every turn, so that all candidates meet the same luck
        if self.weather.no_till:
            return
        thief, victim = self.farms[seat], self.farms[seat - 1]
        while victim.exposed:
            if thief.steal(victim, victim.exposed.pop()):
                return
        if luck < THEFT and thief.room:
            seasons = self.settings.seasons
            down = victim.beds[seasons[int(luck / THEFT * len(seasons))]].down
            if down and down[0].kind == VEGETABLE:
                thief.steal(victim, down[0])


class RolloutFarm:
    """A farm that works itself by rules of thumb."""

    def __init__(self, rollout: FastRollout, farm: Farm, pile: list[Card]) -> None:
        self.rollout = rollout
        self.pile = pile
        self.size = rollout.settings.harvest_size
        self.score = farm.score
        self.held = len(farm.hand)
        self.room = rollout.settings.field_size - len(farm.up) - len(farm.down)
        sample = rollout.components.sample
        parts: dict[str, list[rollout_heuristics.Cards]] = {
            season: [(), (), ()] for season in rollout.settings.seasons
        }
        for place, cards in enumerate((farm.hand, farm.down.values(), farm.up.values())):
            for card in cards:
                bed = parts[card.season]
                bed[place] = plus(bed[place], sample[card])
        self.beds = {season: Bed(*bed) for season, bed in parts.items()}
        self.exposed = [
            sample[card]
            for cell, card in farm.down.items()
            if exposure(card, farm.clues[cell] & rollout.game.hidden, rollout.components) >= EXPOSED
        ]

    def work(self) -> None:
        """A Sow or a Reap."""
        rollout = self.rollout
        reaping = self.best_reaping(rollout.ripe)
        sowing = self.best_sowing() if rollout.seeds_a_sowing else None
        if not rollout.rounds_left and (reaping or self._can_harvest()):
            sowing = None
        if sowing and not (reaping and reaping[0] > self._urge_to_sow(sowing)):
            self.sow(sowing)
            for _ in range(rollout.seeds_a_sowing - 1):
                self.sow(self.best_sowing())
            return
        if reaping:
            _, season, self.beds[season] = reaping
        self.harvest()

    def _urge_to_sow(self, sowing: RatedAction) -> float:
        return min(1.4 * sowing[0] + 0.08 * min(self.room, 4) - 0.5, 1.4)

    def _can_harvest(self) -> bool:
        ready = any(len(bed.up) >= self.size for bed in self.beds.values())
        return ready or self._last_resort() is not None

    def _last_resort(self) -> Harvest | None:
        """The best harvest across seasons, where poison allows one and nothing is left to lose."""
        rollout = self.rollout
        if rollout.rounds_left or not rollout.settings.poison_fits_any_season:
            return None
        shown = [card for bed in self.beds.values() for card in bed.up]
        field = dict(zip(rollout.components.cells, shown, strict=False))
        return max(harvests(field, rollout.components), key=lambda one: one.points, default=None)

    def best_sowing(self) -> RatedAction | None:
        if not self.room:
            return None
        best, rollout = None, self.rollout
        for season, bed in self.beds.items():
            if bed.hand:
                rating, after = rollout_heuristics.sowing(bed, self.size)
                if rollout.rounds_left <= 2 * len(bed.down) + 1:
                    rating -= 0.6  # too late to be reaped
                if best is None or rating > best[0]:
                    best = rating, season, after
        return best

    def best_reaping(self, seasons: tuple[str, ...]) -> RatedAction | None:
        best = None
        for season in seasons:
            bed = self.beds[season]
            if bed.down:
                rating, after = rollout_heuristics.reaping(bed, self.size)
                if self.rollout.rounds_left < 2 * (self.size - len(after.up)):
                    rating -= 0.6  # too late to finish the set
                if best is None or rating > best[0]:
                    best = rating, season, after
        return best

    def sow(self, sowing: RatedAction | None) -> None:
        if sowing:
            _, season, self.beds[season] = sowing
            self.room -= 1
            self.held -= 1

    def ripen(self) -> None:
        if reaping := self.best_reaping(self.rollout.settings.seasons):
            _, season, self.beds[season] = reaping

    def harvest(self) -> None:
        rounds_left = self.rollout.rounds_left
        patience = rounds_left if self.room else min(rounds_left, FULL_FIELD_WAIT)
        for season, bed in self.beds.items():
            if len(bed.up) < self.size:
                continue
            if harvest := rollout_heuristics.harvesting(bed, patience, self.rollout.components):
                points, self.beds[season] = harvest
                self.score += points
                self.room += self.size
                return
        if poisoned := self._last_resort():
            for card in poisoned.cards:
                hand, down, up = self.beds[card.season]
                self.beds[card.season] = Bed(hand, down, minus(up, card))
            self.score += poisoned.points
            self.room += self.size

    def lose_crop(self) -> None:
        """Gives up a vegetable if it can, and best of all one that no set needs."""

        def loss(bed: Bed) -> tuple[bool, bool, int]:
            spare = len(bed.down + bed.up) % self.size == 1
            return bed.up[0].kind != VEGETABLE, not spare, len(bed.up)

        if shown := [bed for bed in self.beds.values() if bed.up]:
            hand, down, up = min(shown, key=loss)
            self.beds[up[0].season] = Bed(hand, down, up[1:])
            self.room += 1

    def steal(self, victim: "RolloutFarm", card: Card) -> bool:
        """Takes a card, if it is still face down."""
        hand, down, up = victim.beds[card.season]
        if card not in down:
            return False
        victim.beds[card.season] = Bed(hand, minus(down, card), up)
        victim.room += 1
        if self.room:
            hand, down, up = self.beds[card.season]
            self.beds[card.season] = Bed(hand, down, plus(up, card))
            self.room -= 1
        return True

    def draw(self) -> None:
        rollout = self.rollout
        while self.held < rollout.settings.hand_size and self.pile:
            card = rollout.components.sample[self.pile.pop()]
            hand, down, up = self.beds[card.season]
            self.beds[card.season] = Bed(plus(hand, card), down, up)
            self.held += 1
