"""A small deck of the tests' own, and positions arranged from it."""

from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from generator.engine import Kit, Turn
from generator.games.harvest_island import HarvestIsland
from generator.games.harvest_island.components import fruit_label
from generator.games.harvest_island.farm import Claim, Farm, Field
from generator.loading.project import read_project

DECK = """
games:
  orchard:
    title: Orchard
    players: 1-4
    rules: harvest-island
    settings:
      hand_size: 4
      cards_a_turn: 2
      supply_at_start: 2
      storage_at_start: 3
      storage_limit: 4
      catastrophe_at: 3
      medal_minimum: 3
      medal_maximum: 22
      medal_points: 8
      fertiliser_for_medals: 2
      unharvested_points: 2
    decks:
      seasons:
        size: poker
        front: harvest-island/fruit.svg
        piles: season
        remove_at_random:
          2 players: {winter: 2}
        defaults: {kind: fruit}
        cards:
          - {season: spring, name: Mango, each: {points: [1, 2, 3, 4, 5, 6, 6, 7, 8, 9]}}
          - {season: spring, name: Lychee, each: {points: [1, 2, 3, 4, 5, 6, 7, 8, 9]}}
          - {season: spring, name: Peach, each: {points: [1, 2, 3, 4, 5, 6, 7, 8, 9]}}
          - {season: spring, name: Sun, kind: weather, count: 3}
          - {season: spring, name: Rain, kind: weather, count: 3}
          - {season: winter, name: Grape, each: {points: [1, 2, 3, 4, 5, 6, 7, 8, 9]}}
          - {season: winter, name: Papaya, points: 4, count: 16}
          - {season: winter, name: Sun, kind: weather, count: 2}
      fertilisers:
        size: poker
        front: harvest-island/fertiliser.svg
        cards:
          - {name: Fertiliser, count: 12}
      fields:
        size: poker
        front: harvest-island/field.svg
        cards:
          - {name: Mountain, holds: 3, count: 1 per player}
          - {name: Hill, holds: 5, count: 1 per player}
          - {name: Plain, holds: any, count: 1 per player}
    pieces:
      medals:
        size: 44 mm
        front: harvest-island/medal.svg
        each: {fruit: [Mango, Lychee, Peach, Grape, Papaya]}
"""

PAPAYAS = "Papaya 4, Papaya 4, Papaya 4, Papaya 4"


@cache
def kit(*edits, players=2):
    """The kit after each (old, new) replacement in DECK."""
    text = DECK
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    with TemporaryDirectory() as folder:
        Path(folder, "cards.yaml").write_text(text, encoding="utf-8")
        return Kit(read_project(Path(folder)).games["orchard"], players)


@cache
def rules(*edits, players=2):
    assert not list(HarvestIsland.check(kit(*edits, players=players)))
    return HarvestIsland(kit(*edits, players=players))


def label(card):
    return fruit_label(card) if card.deck_id == "seasons" and card.kind == "fruit" else card.name


def named(cards):
    return ", ".join(map(label, cards))


def arrange(*farms, using=None, pile=None, supply="", storage="", weather="", claims=(), active=0):
    """A position at the start of a turn. Cards that it does not name are out of the game.

    A farm is a dict of "hand", "harvested" and fields by name. A field begins with its seed, and
    the pile with its top card. Hands that are not given hold Papayas.
    """
    using = using or rules(players=max(2, len(farms)))
    game = using.start(Random(0))
    spare = [*using.kit.cards("seasons"), *using.kit.cards("fertilisers")]

    def take(text):
        """The fruit or weather, and the Fertilisers."""
        cards = []
        for name in filter(None, text.split(", ")):
            cards.append(next(card for card in spare if label(card) == name))
            spare.remove(cards[-1])
        others = [card for card in cards if card.deck_id == "seasons"]
        return others, [card for card in cards if card not in others]

    for seat in range(using.kit.players):
        given = farms[seat] if seat < len(farms) else {}
        fields = []
        for plot in using.components.plots:
            fruit, fertilisers = take(given.get(plot.name, ""))
            fields.append(Field(plot, next(iter(fruit), None), (*fruit[1:],), (*fertilisers,)))
        hand, fertilisers = take(given.get("hand", PAPAYAS))
        game.farms[seat] = Farm(fields, hand, 0, fertilisers, take(given.get("harvested", ""))[0])
    game.supply, game.storage, game.weather = (take(text)[0] for text in (supply, storage, weather))
    grapes = ", ".join(f"Grape {points}" for points in range(1, 10))
    game.pile = take(grapes if pile is None else pile)[0][::-1]
    game.removed = [card for card in spare if card.deck_id == "seasons"]
    game.fertilisers = [card for card in spare if card.deck_id == "fertilisers"]
    game.claims = {fruit: Claim(seat, marker) for fruit, seat, marker in claims}
    game.active, game.news, game.dealt = active, [], []
    return game


def offered(game, beginning=""):
    return [str(move) for move in game.moves() if str(move).startswith(beginning)]


def play(game, *beginnings):
    """Makes moves, each given by enough of its words to tell it from the others."""
    for beginning in beginnings:
        moves = {str(move): move for move in game.moves()}
        (words,) = [beginning] if beginning in moves else offered(game, beginning)
        game.play(moves[words])
    return game


def release_two(game):
    for _ in range(2):
        play(game, offered(game, "Release")[0])
    return game


def growing(game, seat, name):
    """What lies on a field, without its seed."""
    (field,) = (field for field in game.farms[seat].fields if field.plot.name == name)
    return named([*field.fruit, *field.fertilisers])


def turn(game):
    return Turn(game, game.mover(), game.moves())


def positions(using, bots, seed):
    """One game, yielded before each move."""
    game = using.start(Random(seed))
    players = [bot(using, Random(f"{seed} {seat}")) for seat, bot in enumerate(bots)]
    for _ in range(using.move_cap):
        if game.mover() is None:
            return
        yield game
        game.play(players[game.mover()].choose(turn(game)))
    raise AssertionError("the game stalled")


def finished(using, bots, seed):
    *_, game = positions(using, bots, seed)
    return game
