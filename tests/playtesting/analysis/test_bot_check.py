"""Planted weak bots are found, their figures are no findings, and sound ones stay quiet."""

import pytest
from lxml import html

import generator
from generator.api.playing import prepare
from generator.playtesting.analysis import bot_check, study
from generator.playtesting.batch import work
from generator.playtesting.batch.duels import Bar
from tests.support.projects import ROOT, cardmill

RULES = """
from dataclasses import dataclass
from generator.engine import Bot, Move, Rules, State, redeal

@dataclass(frozen=True)
class Keep(Move):
    card: object
    def __str__(self): return f"Keep {self.card.name}"

@dataclass(frozen=True)
class Decline(Move):
    def __str__(self): return "Decline"

class Game(State):
    '''Each player keeps one of five cards. They score at once, or only at the end if LATE.'''
    def __init__(self, kit, rng):
        super().__init__(rng)
        self.deck = kit.deal("d", rng).cards
        self.hands = [[self.deck.pop() for _ in range(5)] for _ in range(kit.players)]
        self.dealt = [(seat, card) for seat, hand in enumerate(self.hands) for card in hand]
        self.kept = [[] for _ in self.hands]
        self.turn = 0
    def mover(self):
        seats = len(self.hands)
        return self.turn % seats if self.turn < 2 * seats else None
    def moves(self):
        if self.turn >= len(self.hands):
            return [Decline()]
        return [*map(Keep, self.hands[self.turn]), *EXTRA]
    def play(self, move):
        if isinstance(move, Keep):
            self.hands[self.turn].remove(move.card)
            self.kept[self.turn].append(move.card)
        self.turn += 1
    def view(self, seat): return tuple(self.hands[seat]), self.turn
    def scores(self):
        counts = self.mover() is None or not LATE
        return [sum(card.points for card in kept) * counts for kept in self.kept]
    def places(self):
        return {"deck": self.deck, **dict(enumerate(self.hands + self.kept))}
    def redeal_hidden(self, seat, rng):
        redeal([self.deck, *(cards for other, cards in enumerate(self.hands) if other != seat),
                *(cards for other, cards in enumerate(self.kept) if other != seat and LATE)], rng)

class Planted(Bot):
    def choose(self, turn):
        keeps = [move for move in turn.moves if isinstance(move, Keep)]
        ranked = sorted(keeps, key=lambda move: move.card.points) or turn.moves
        return CHOICE

class TheRules(Rules):
    bots = {"heuristic": Planted}
    def start(self, rng): return Game(self.kit, rng)

LATE, EXTRA = False, []
"""
BEST, MIDDLE, WORST = "ranked[-1]", "ranked[len(ranked) // 2]", "ranked[0]"


@pytest.fixture
def planted(project):
    def write(choice, *edits, points=range(1, 13), late=False):
        project.write("rules.py", RULES.replace("CHOICE", choice) + f"LATE = {late}\n")
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            project.edit("rules.py", old, new)
        cards = (f"- {{name: c{n}, points: {value}}}" for n, value in enumerate(points))
        return project.deck("\n".join(cards), game="players: 1-2\nrules: rules.py")

    return write


def played(**options):
    return generator.playtest(**options).to_json()


TOGETHER = (
    "    def places(self):",
    "    def winners(self): return [0, 1] * (sum(self.scores()) > 22)\n    def places(self):",
    "    bots = {",
    "    teams = [(0, 1)]\n    bots = {",
)


@pytest.mark.parametrize(("players", "edits"), [(1, ()), (2, ()), (2, TOGETHER)])
@pytest.mark.parametrize(
    ("choice", "late", "cards", "evidence"),
    [
        (WORST, True, False, "random play"),
        (MIDDLE, False, False, "the best score in one move"),
        (MIDDLE, True, True, "the search bot"),
    ],
)
def test_a_weak_heuristic_is_found(planted, players, edits, choice, late, cards, evidence):
    planted(choice, *edits, late=late)
    found = played(players=players, cards=cards, games=200, budget=8)
    assert found["bot_check"] == "weak"
    assert evidence in found["cautions"][0]
    assert found["balance"] in (None, "inconclusive")
    assert not any(card["flagged"] for card in found.get("cards", ()))


@pytest.mark.parametrize(("players", "edits"), [(1, ()), (2, ()), (2, TOGETHER)])
def test_a_sound_heuristic_is_quiet_and_its_cards_are_flagged(planted, players, edits):
    planted(BEST, *edits, points=[*range(1, 12), 30])
    found = played(players=players, cards=True, games=200, budget=8)
    assert (found["bot_check"], found["cautions"]) == ("sound", [])
    assert (found["cards"][0]["card"], found["cards"][0]["flagged"]) == ("c11", True)


def test_a_bot_that_does_worse_than_doing_nothing_is_found(planted):
    planted(BEST, "False, []", "False, [Decline()]", points=range(-12, 0), late=True)
    assert 'a bot that avoids "Keep" scores 0.0' in played()["cautions"][0]


def test_a_bot_that_goes_in_circles_or_stalls_is_found(planted):
    dither = "Decline() if self.rng.random() < 0.95 else ranked[-1]"
    waits = ("        self.turn += 1", "        self.turn += move != Decline() or self.turn > 0")
    project = planted(dither, "False, []", "False, [Decline()]", *waits)
    assert "goes in circles" in played()["cautions"][0]
    project.edit("rules.py", "    bots = {", "    move_cap = 20\n    bots = {")
    assert "games never ended" in played()["cautions"][0]


def test_a_card_is_not_flagged_if_stronger_play_contradicts_it(planted, monkeypatch):
    """Holding c0 makes the bot blunder, though the card is no worse than any other."""
    blunder = "ranked[0] if any(m.card.name == 'c0' for m in keeps) else ranked[-1]"
    planted(blunder, points=[12, *range(1, 12)], late=True)
    monkeypatch.setattr(bot_check, "BY_FAR", Bar(1, 99))
    found = played(cards=True, games=200, budget=8)
    card = next(card for card in found["cards"] if card["card"] == "c0")
    assert card["ci"][1] < 0
    assert (card["flagged"], card["withheld"]) == (False, "stronger play disagrees")
    assert any(card["flagged"] for card in found["cards"])


def test_no_command_gives_a_weak_bots_figures_as_findings(planted, project):
    planted(WORST)
    options = ("--players", 2, "--games", 100, "--jobs", 1, "--budget", 2)
    said = cardmill("playtest", *options, "--report", "r.html").out
    assert said.index("is weak at this game") < said.index("Win share")
    assert "Minutes" not in said and "not settled: weak bots" in said
    findings = html.parse("r.html").getroot().get_element_by_id("findings")
    assert "too weak to judge the game" in findings[0].text_content()
    assert "Cards that" not in findings.text_content()
    compared = cardmill("compare", "--set", "c0.points=-90", *options, "--json").json
    assert compared["bot_check"] == "weak"
    assert compared["metrics"]["mean_score"]["ci"][1] < 0
    assert not compared["metrics"]["mean_score"]["clear"]
    goal = ("--vary", "c0.points=1,2", "--goal", "game_length=4")
    tuned = cardmill("tune", *goal, *options, "--json").json
    assert (tuned["bot_check"], tuned["verdict"]) == ("weak", "inconclusive")


@pytest.mark.parametrize("options", [{"bots": "random"}, {"bots": "search"}, {"cards": True}])
def test_a_bot_that_was_not_checked_says_why(planted, options):
    planted(BEST)
    found = played(games=4, budget=2, **options)
    assert found["bot_check"] == "unchecked" and found["cautions"]


def test_a_search_that_is_too_much_work_leaves_the_bot_unchecked(planted, monkeypatch):
    planted(BEST)
    monkeypatch.setattr(bot_check, "_SEARCH_WORK", 100)
    found = played(games=100, cards=True)
    assert found["bot_check"] == "unchecked"
    assert "too much work" in found["cautions"][0]


def test_a_duel_that_is_cut_short_with_the_search_ahead_is_no_pass(planted, monkeypatch):
    planted(MIDDLE, late=True)
    monkeypatch.setattr(work.Workload, "searches_within", lambda *_: 5)
    found = played(games=100, cards=True)
    assert found["bot_check"] == "unchecked"
    assert "was ahead of the heuristic bot after 5 deals" in found["cautions"][0]


def test_a_report_plays_what_it_can_afford_unless_games_are_given(planted, project, monkeypatch):
    planted(BEST)
    monkeypatch.setattr(work, "TABLE_WORK", 900)  # a game of two is four moves
    monkeypatch.setattr(study, "_WORK_A_SEARCH_GAME", 1)
    report = project.folder / "report.html"
    assert played(players=2, budget=2, report=report)["games"] == 200
    assert "The search bot is left out" in report.read_text(encoding="utf-8")
    assert played(players=2, budget=2, report=report, games=300)["games"] == 300


def test_a_search_in_sentences_is_costed_by_the_size_of_the_game():
    def imagined(example):
        setup, _ = prepare(ROOT / "examples" / example, None, bots="random", contract=False)
        return work.Workload(setup).imagined_moves

    assert imagined("guildhall") > 10 * imagined("clover-hollow")


def test_palm_islands_heuristic_is_outplayed_so_market_is_not_flagged():
    found = played(project=ROOT, game="palm-island", cards=True, games=100, budget=20)
    assert found["bot_check"] == "weak" and "the search bot scores" in found["cautions"][0]
    assert not any(card["flagged"] for card in found["cards"])
