"""A small kit of the tests' own, and positions arranged with it."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import yaml

from generator.engine import Kit, Turn
from generator.games.hot_potato_harvest import HotPotatoHarvest
from generator.games.hot_potato_harvest.bots.search import SearchBot
from generator.games.hot_potato_harvest.components import card_set
from generator.games.hot_potato_harvest.farm import Farm
from generator.games.hot_potato_harvest.view import Step
from generator.loading.project import read_project

SETTINGS = {
    "seasons": ["spring", "summer", "fall"],
    "hand_size": 5,
    "planted_at_start": 6,
    "field_rows": 3,
    "field_columns": 3,
    "seeds_a_sowing": 2,
    "perfect_season_actions": 4,
    "harvest_size": 3,
    "harvest_points": 1,
    "one_colour_points": 1,
    "potato_points": 1,
    "all_potato_points": 5,
    "poison_colour": "green",
    "penalty_only_for_wrong_guess": False,
    "poison_fits_any_season": False,
}


def packet(name, colour, season, kind="vegetable", count=9):
    return {"name": name, "colour": colour, "season": season, "kind": kind, "count": count}


SEEDS = [
    packet("Pea", "green", "spring"),
    packet("Radish", "red", "spring"),
    packet("Corn", "yellow", "summer"),
    packet("Tomato", "red", "summer"),
    packet("Kale", "green", "fall"),
    packet("Spud", "red", "spring", "potato", 3),
    packet("Tater", "yellow", "summer", "potato", 3),
    packet("Yam", "red", "spring", "sweet potato", 3),
]
FAIR = ""
FULL = "Kale " * 9


def kit(players=2, weather=(FAIR,) * 4, seeds=SEEDS, decks=None, **settings):
    """`weather` lists effects. `decks` adds keys to a deck. A setting of None is left out."""
    days = [{"name": f"Day {day}", "effect": effect} for day, effect in enumerate(weather, 1)]
    written = {"seeds": {"cards": seeds}, "weather": {"cards": days}}
    for deck, keys in (decks or {}).items():
        written[deck] = {**written.get(deck, {}), **keys}
    game = {
        "players": "1-6",
        "settings": {k: v for k, v in {**SETTINGS, **settings}.items() if v is not None},
        "decks": {deck: {"front": "card.svg", **keys} for deck, keys in written.items()},
    }
    with TemporaryDirectory() as folder:
        path = Path(folder, "cards.yaml")
        path.write_text(yaml.safe_dump({"games": {"test": game}}, sort_keys=False))
        return Kit(read_project(path).games["test"], players)


def farm(field="", hand=""):
    """A field reads from A1: "Pea" is face down, "PEA" is face up, and "-" is empty."""
    return field.split(), hand.split()


def position(*farms, season="spring", **options):
    """The start of round 1, with the weather in the order given and all other seeds undrawn."""
    game = HotPotatoHarvest(kit(len(farms), **options)).start(Random(0))
    components = game.components
    pile = game.seeds.pile = list(components.seeds)

    def take(name):
        card = next(card for card in pile if card.name == name.title())
        pile.remove(card)
        return card

    for seat, (field, hand) in enumerate(farms):
        own = game.farms[seat] = Farm([take(name) for name in hand], components.all_seeds)
        for cell, name in zip(components.cells, field, strict=False):
            if name.isupper():
                own.up[cell] = take(name)
            elif name != "-":
                own.down[cell], own.clues[cell] = take(name), components.all_seeds
        game.hidden &= ~card_set(own.up.values())
    game.weather_piles = [list(reversed(components.kit.cards("weather")))]
    game.season, game.agenda = season, []
    game.advance()
    return game


def meddling(*farms, **options):
    """The same, when Player 1 is to Gossip or Till."""
    game = position(*farms, **options)
    while game.agenda[-1][0] is not Step.MEDDLE:
        game.agenda.pop()
    game.advance()
    return game


def offered(game):
    return [str(move) for move in game.moves()]


def kinds(game):
    return {move.kind() for move in game.moves()}


def play(game, *moves):
    """Plays each move, given by words that only one legal move has."""
    for words in moves:
        (move,) = [m for m in game.moves() if all(word in str(m) for word in words.split())]
        game.play(move)


def field(game, seat):
    """A field, as `farm` reads it."""
    own = game.farms[seat]
    names = {cell: card.name for cell, card in own.down.items()}
    names |= {cell: card.name.upper() for cell, card in own.up.items()}
    return " ".join(names.get(cell, "-") for cell in game.components.cells).rstrip(" -")


def due(game):
    return game.agenda[-1]


def finish_round(game):
    """Plays the first move on offer until the round is over."""
    played = len(game.past_weather)
    while game.mover() is not None and len(game.past_weather) == played:
        game.play(game.moves()[0])


def turn_of(game):
    return Turn(game, game.mover(), game.moves())


class HastySearchBot(SearchBot):
    budget = 1
    width = 2


def choice(bot, game):
    return bot(HotPotatoHarvest(game.components.kit), Random(0)).choose(turn_of(game))


def playthrough(rules, bots, seed):
    """Yields a game before each of its moves, and at its end."""
    game = rules.start(Random(seed))
    seats = [bot(rules, Random(seed + seat)) for seat, bot in enumerate(bots)]
    for _ in range(rules.move_cap):
        yield game
        if game.mover() is None:
            return
        move = seats[game.mover()].choose(turn_of(game))
        assert move in game.moves()
        game.play(move)
    raise AssertionError("the game stalled")
