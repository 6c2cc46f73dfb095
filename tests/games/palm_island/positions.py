"""A small game with its own numbers, and positions arranged in it."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import yaml

from generator.engine import Kit, Turn
from generator.games.palm_island import PalmIsland
from generator.games.palm_island.island import Held
from generator.loading.project import read_project
from tests.games.kits import flaws_of


def half(level=0, stars=0, **arrows):
    return {"level": level, "stars": stars, **arrows}


def producer(name, produces, count=1, store="free"):
    return {"name": name, "count": count, "a": half(produces=produces, store=store)}


def upgradable(name, cost):
    return {"name": name, "a": half(rotate=cost), "b": half(1, 1)}


ROUND = {"name": "Round", "rounds": {"a": [1, 3], "b": [2]}}
CARDS = [
    producer("Wood", "1 wood", count=5),
    producer("Fish", "1 fish", count=2),
    producer("Shoal", "2 fish"),
    producer("Raft", "1 wood + 1 fish"),
    producer("Stall", "1 stone", store="1 wood or 2 fish"),
    {"name": "Rock", "count": 3, "a": half()},
    {
        "name": "Hut",
        "count": 2,
        "a": half(rotate="1 wood", flip="1 fish"),
        "b": half(1, 1, flip="2 wood + 1 fish"),
        "c": half(2, 1, rotate="1 stone"),
        "d": half(3, 5, produces="2 stone", store="free", rotate="1 wood", flip="1 fish"),
    },
    ROUND,
]
SETTINGS = {
    "resources": ["wood", "fish", "stone"],
    "storage_limit": 4,
    "ratings": [{"from": 0, "name": "Low"}, {"from": 5, "name": "High"}],
    "achievements": [],
}


def kit_with(cards=CARDS, players=1, deck=(), other_decks=(), **settings):
    each = [{"colour": "red"}, {"colour": "blue", "count": {"1 player": 0, "2 players": 1}}]
    island = {"piles": "colour", "each": each, "cards": cards, **dict(deck)}
    game = {
        "players": "1-2",
        "settings": {**SETTINGS, **settings},
        "decks": {"island": island, **dict(other_decks)},
    }
    with TemporaryDirectory() as folder:
        file = Path(folder) / "cards.yaml"
        file.write_text(yaml.safe_dump({"games": {"test": game}}), encoding="utf-8")
        project = read_project(file)
    assert not project.problems, project.problems
    return Kit(project.games["test"], players)


def rules_with(*cards_and_players, **changes):
    kit = kit_with(*cards_and_players, **changes)
    assert flaws_of(PalmIsland, kit) == []
    return PalmIsland(kit)


SOLO, DUEL = rules_with(), rules_with(CARDS, 2)


def position(*decks, round=1, rules=None):
    """A game of just these cards. "Hut:b" has half b up, and "Wood*" is stored.

    The round card goes last, unless it is named.
    """
    rules = rules or (SOLO, DUEL)[len(decks) - 1]
    game = rules.start(Random(0))
    game.news = []
    for seat, text in enumerate(decks):
        box, deck = list(rules.components.decks[seat]), []
        for word in (text if "Round" in text else f"{text} Round").split():
            name, _, side = word.rstrip("*").partition(":")
            card = next(card for card in box if card.name == name)
            box.remove(card)
            facing = rules.components.sides[card.design][side or "a"]
            deck.append(Held(card, facing, stored=word.endswith("*")))
        game.islands[seat] = game.islands[seat]._replace(deck=tuple(deck), round=round)
    return game


def deck_of(game, seat=0):
    """The deck, spelled as for `position`."""
    return " ".join(
        f"{held.card.name}:{held.facing.half.side}".removesuffix(":a") + "*" * held.stored
        for held in game.islands[seat].deck
    )


def offered(game, start=""):
    return [str(move) for move in game.moves() if str(move).startswith(start)]


def play(game, *starts):
    """Makes the one move that begins with each text."""
    for start in starts:
        (move,) = [move for move in game.moves() if str(move).startswith(start)]
        game.play(move)
    return game


def pass_to_the_end(game):
    while game.mover() is not None:
        play(game, "Pass")
    return game


def bot_for(game, name, budget=20):
    rules = PalmIsland(game.components.kit)
    bot = rules.bots[name](rules, Random(0))
    bot.budget = budget
    return bot


def choice_of(bot, game):
    moves = game.moves()
    move = bot.choose(Turn(game, game.mover(), moves))
    assert move in moves
    return move


def play_out(game, name, budget=20):
    bots = [bot_for(game, name, budget) for _ in game.islands]
    while game.mover() is not None:
        game.play(choice_of(bots[game.mover()], game))
    return game
