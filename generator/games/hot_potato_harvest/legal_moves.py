"""The legal moves at each step of a round."""

from collections.abc import Callable
from typing import Protocol

from generator.engine import Card, Move
from generator.games.hot_potato_harvest import moves as m
from generator.games.hot_potato_harvest.components import Components
from generator.games.hot_potato_harvest.farm import Farm
from generator.games.hot_potato_harvest.scoring import harvests
from generator.games.hot_potato_harvest.view import Step
from generator.games.hot_potato_harvest.weather import Weather


class RoundState(Protocol):
    """The part of a game's state that decides what is legal."""

    components: Components
    farms: list[Farm]
    weather: Weather
    ripe: tuple[str, ...]
    tiller: int
    loot: Card | None


def _work(game: RoundState, seat: int) -> list[Move]:
    return _actions(game, game.farms[seat]) or [m.NO_WORK]


def _more_work(game: RoundState, seat: int) -> list[Move]:
    return [*_actions(game, game.farms[seat]), m.NO_MORE_ACTIONS]


def _sow(game: RoundState, seat: int) -> list[Move]:
    return _sowings(game, game.farms[seat])


def _meddle(game: RoundState, seat: int) -> list[Move]:
    moves: list[Move] = []
    components, weather = game.components, game.weather
    for rival, farm in enumerate(game.farms):
        if rival == seat:
            continue
        if not weather.no_gossip:
            moves += components.gossips[rival]
        if not weather.no_till:
            tills = components.tills[rival]
            for cell in sorted(farm.down):
                moves += tills[cell]
    if not moves:
        return [m.NO_MEDDLING]
    # Weather that stops Gossip must not force a blind Till, and its penalty, on everyone.
    return _optional(moves, m.NO_TILLING) if weather.no_gossip else moves


def _harvest(game: RoundState, seat: int) -> list[Move]:
    return _optional([*harvests(game.farms[seat].up, game.components)], m.NO_HARVEST)


def _plant(game: RoundState, seat: int) -> list[Move]:
    components, farm = game.components, game.farms[seat]
    cell = components.cells[len(farm.down)]
    samples = {components.sample[card]: None for card in farm.hand}
    return [components.plants[card][cell] for card in samples]


def _ripen(game: RoundState, seat: int) -> list[Move]:
    crops = sorted(game.farms[seat].down.items())
    return _optional([m.Ripen(card, cell) for cell, card in crops], m.NO_RIPENING)


def _lose_crop(game: RoundState, seat: int) -> list[Move]:
    return [m.Discard(card, cell) for cell, card in sorted(game.farms[seat].up.items())]


def _penalty(game: RoundState, seat: int) -> list[Move]:
    moves: list[Move] = []
    take, crops = game.components.take, game.farms[game.tiller].up
    for cell in sorted(crops):
        moves.append(take(game.tiller, crops[cell], cell))
    moves += _sowings(game, game.farms[seat])
    return _optional(moves, m.NO_PENALTY)


def _place(game: RoundState, seat: int) -> list[Move]:
    if not game.loot:
        return []
    return [m.PlaceLoot(game.loot, cell) for cell in game.farms[seat].empty(game.components.cells)]


LEGAL_MOVES: dict[Step, Callable[[RoundState, int], list[Move]]] = {
    Step.PLANT: _plant,
    Step.RIPEN: _ripen,
    Step.LOSE_CROP: _lose_crop,
    Step.WORK: _work,
    Step.MORE_WORK: _more_work,
    Step.SOW: _sow,
    Step.HARVEST: _harvest,
    Step.MEDDLE: _meddle,
    Step.PENALTY: _penalty,
    Step.PLACE: _place,
}
"""A step with no moves lapses unannounced, so only public facts may leave it with none."""


def _optional(moves: list[Move], refusal: Move) -> list[Move]:
    if moves:
        moves.append(refusal)
    return moves


def _sowings(game: RoundState, farm: Farm) -> list[Move]:
    moves: list[Move] = []
    components = game.components
    if game.weather.no_sow or len(farm.up) + len(farm.down) == len(components.cells):
        return moves
    empty = farm.empty(components.cells)
    offered = []
    for card in farm.hand:
        sample = components.sample[card]
        if sample not in offered:
            offered.append(sample)
            sows = components.sows[sample]
            for cell in empty:
                moves.append(sows[cell])
    return moves


def _actions(game: RoundState, farm: Farm) -> list[Move]:
    components = game.components
    moves = _sowings(game, farm)
    for cell in sorted(farm.down):
        card = farm.down[cell]
        if components.season_of[card] in game.ripe:
            moves.append(components.reaps[components.sample[card]][cell])
    moves += harvests(farm.up, components)
    return moves
