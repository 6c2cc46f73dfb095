"""The legal moves at each step of a round."""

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


def legal_moves(game: RoundState, step: Step, seat: int) -> list[Move]:
    """A step with no moves lapses unannounced, so only public facts may leave it with none."""
    components, farm = game.components, game.farms[seat]
    match step:
        case Step.WORK:
            return _work(game, farm) or [m.NO_WORK]
        case Step.MEDDLE:
            return _meddling(game, seat) or [m.NO_MEDDLING]
        case Step.MORE_WORK:
            return [*_work(game, farm), m.NO_MORE_ACTIONS]
        case Step.SOW:
            return _sowings(game, farm)
        case Step.HARVEST:
            return _optional([*harvests(farm.up, components.settings)], m.NO_HARVEST)
        case Step.PLANT:
            cell = components.cells[len(farm.down)]
            samples = dict.fromkeys(components.sample[card] for card in farm.hand)
            return [components.plants[card][cell] for card in samples]
        case Step.RIPEN:
            crops = sorted(farm.down.items())
            return _optional([m.Ripen(card, cell) for cell, card in crops], m.NO_RIPENING)
        case Step.LOSE_CROP:
            return [m.Discard(card, cell) for cell, card in sorted(farm.up.items())]
        case Step.PENALTY:
            crops = sorted(game.farms[game.tiller].up.items())
            takings = [m.Take(game.tiller, card, cell) for cell, card in crops]
            return _optional([*takings, *_sowings(game, farm)], m.NO_PENALTY)
        case Step.PLACE if game.loot:
            return [m.PlaceLoot(game.loot, cell) for cell in farm.empty(components.cells)]
    return []


def _optional(moves: list[Move], refusal: Move) -> list[Move]:
    return [*moves, refusal] if moves else []


def _sowings(game: RoundState, farm: Farm) -> list[Move]:
    if game.weather.no_sow:
        return []
    components = game.components
    empty = farm.empty(components.cells)
    samples = dict.fromkeys([components.sample[card] for card in farm.hand])
    sows = [components.sows[card] for card in samples]
    return [sow[cell] for sow in sows for cell in empty]


def _work(game: RoundState, farm: Farm) -> list[Move]:
    components = game.components
    moves = _sowings(game, farm)
    for cell in sorted(farm.down):
        card = farm.down[cell]
        if card.season in game.ripe:
            moves.append(components.reaps[components.sample[card]][cell])
    moves += harvests(farm.up, components.settings)
    return moves


def _meddling(game: RoundState, seat: int) -> list[Move]:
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
    # Weather that stops Gossip must not force a blind Till, and its penalty, on everyone.
    return _optional(moves, m.NO_TILLING) if weather.no_gossip else moves
