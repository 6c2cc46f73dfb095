"""The duel, the push-your-luck game and the co-op play as their rulebooks say."""

import shutil
from random import Random

import pytest

from generator import load
from generator.api.playing import prepare
from tests.support.projects import ROOT, cardmill


def rules_of(name, players):
    return prepare(ROOT / "examples" / name, name, players=players, contract=False)[0].rules


def counter(state, name, owner=None):
    counters = state.view(0).counters
    return next(one.value for one in counters if (one.name, one.owner) == (name, owner))


def steps(rules, seed):
    """A random game: the state before each move, the move, and the state after it."""
    state, chance = rules.start(Random(seed)), Random(seed)
    while state.mover() is not None:
        before, move = state.copy(), chance.choice(state.moves())
        state.play(move)
        yield before, move, state


def test_a_raid_costs_life_and_a_guard_prevents_it():
    rules, raids = rules_of("millpond", 2), 0
    for seed in range(8):
        for before, move, after in steps(rules, seed):
            if str(move).startswith("Raid"):
                rival = 1 - before.mover()
                assert not any(card.guard for card in before.places()[f"Player {rival + 1}'s bank"])
                lost = counter(before, "life", rival) - counter(after, "life", rival)
                assert lost == move.card.attack
                raids += 1
        (winner,) = after.winners()
        assert after.scores()[winner] > 0 >= after.scores()[1 - winner]
    assert raids > 20


def test_only_surfacing_scores_and_never_with_two_dangers():
    gains = []
    for before, move, after in steps(rules_of("pearl-diver", 3), 1):
        water = before.places()["the water"]
        assert [card.kind for card in water].count("danger") < 2
        gains.append(sum(after.scores()) - sum(before.scores()))
        assert gains[-1] == (
            sum(card.worth or 0 for card in water) if str(move) == "Surface" else 0
        )
    assert max(after.scores()) >= 30


def careful(moves, _chance):
    """Plays a card whenever it can, the strongest first."""
    return max(moves, key=lambda move: (move.card.strength or 2) if move.card else 0)


def careless(moves, chance):
    return chance.choice(moves)


def wins(rules, choose, games):
    won = 0
    for seed in range(games):
        state, chance = rules.start(Random(seed)), Random(seed)
        while state.mover() is not None:
            state.play(choose(state.moves(), chance))
        assert len(state.winners()) in (0, rules.kit.players)
        assert bool(state.winners()) == (counter(state, "water") < 25)
        won += bool(state.winners())
    return won / games


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_boat_is_saved_by_care_and_now_and_then_by_luck(players):
    rules = rules_of("leaky-boat", players)
    assert 0 < wins(rules, careless, 200) < 0.25
    assert 0.5 < wins(rules, careful, 60) < 1


def test_millpond_prints_the_sentences_that_it_runs(project):
    shutil.copytree(ROOT / "examples/millpond", project.folder, dirs_exist_ok=True)
    project.edit("cards.csv", "Gain 3 life.", "Gain 4 life.")
    cardmill("build")
    pdf = project.pdf(game="millpond")
    printed = " ".join(" ".join(pdf.text(face).split()) for face in pdf.faces())
    assert "Gain 4 life. Draw a card." in printed
    for card in load().game().decks["pond"].cards:
        assert all(str(card.fields.get(name, "")) in printed for name in ("effect", "each_turn"))
