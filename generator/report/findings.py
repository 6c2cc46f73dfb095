"""What a study found, in plain words."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from generator.model.counts import for_players
from generator.playtesting.analysis.formatting import figure
from generator.playtesting.analysis.playtest import Playtest
from generator.playtesting.analysis.study import Study
from generator.playtesting.play.setup import usual_bot
from generator.playtesting.stats.card_effects import Design, Designs
from generator.problems import counted, listed

_RARE = 0.05
"""A kind of move that is chosen less often than this in a game is as good as unused."""


class ReportFinding(NamedTuple):
    mood: Literal["good", "look", "unsure", "fact"]
    headline: str
    detail: str


def findings_of(study: Study) -> list[ReportFinding]:
    """What needs a look comes first."""
    found = [
        *_stalls(study),
        *_seats(study),
        *_skill(study),
        *_cards(study.main),
        *_unused(study.main),
        *_scores(study.main),
    ]
    return sorted(found, key=lambda finding: finding.mood != "look")


def _stalls(study: Study) -> Iterator[ReportFinding]:
    if study.unplayable:
        headline = f"The game cannot be played with {for_players(study.unplayable)}."
        yield ReportFinding("look", headline, '"cardmill validate" says why.')
    for run in {id(run): run for run in (study.main, *study.by_players, *study.ladder)}.values():
        if run.tally.first_stalled is not None:
            yield ReportFinding(
                "look",
                f"{run.tally.stalled:,} of {counted(run.tally.games, 'game')} never ended.",
                f"They count in no figure. See one: {run.setup.replay(run.tally.first_stalled)}",
            )


def _seats(study: Study) -> Iterator[ReportFinding]:
    bot = usual_bot(type(study.main.setup.rules))
    verdicts = {
        run.setup.players: balance
        for run in study.by_players
        if run.setup.bots[0] == bot and (balance := run.balance())
    }
    for players, balance in verdicts.items():
        if balance.verdict == "uneven":
            yield ReportFinding("look", f"Seats are uneven with {players} players.", balance.words)
    if fair := [n for n, balance in verdicts.items() if balance.verdict == "balanced"]:
        yield ReportFinding(
            "good", f"Seats are balanced with {for_players(fair)}.", verdicts[fair[0]].words
        )
    if unsure := [n for n, balance in verdicts.items() if balance.verdict == "inconclusive"]:
        headline = f"Seat advantage is inconclusive with {for_players(unsure)}."
        yield ReportFinding("unsure", headline, verdicts[unsure[0]].words)


def _skill(study: Study) -> Iterator[ReportFinding]:
    runs, players = [run for run in study.ladder if run.finished], study.main.setup.players
    if not runs:
        return
    if players == 1:
        first, last = runs[0].bots[0].score, runs[-1].bots[0].score
        clear = last.low is not None and first.high is not None and last.low > first.high
        detail = listed(f"{run.bots[0].bot} scores {figure(run.bots[0].score)}" for run in runs)
    else:
        clear = any((run.bots[0].win_share.low or 0) > 1 / players for run in runs)
        detail = listed(
            f"{run.bots[0].bot} wins {figure(run.bots[0].win_share, share=True)} against "
            + run.bots[1].bot
            for run in runs
        )
        detail += f", where luck alone would give {1 / players:.0%}"
    headline = "Skill matters." if clear else "Skill did not clearly pay."
    yield ReportFinding("good" if clear else "unsure", headline, f"Among the bots, {detail}.")


def _cards(run: Playtest) -> Iterator[ReportFinding]:
    cards = run.cards
    if not cards:
        yield ReportFinding(
            "unsure", "No card could be weighed.", "Too few were dealt in these games."
        )
        return
    words = ("are clearly strong", "are clearly weak")
    words = ("clearly add points", "clearly cost points") if run.removal_effects else words
    for sign, verb in zip((1, -1), words, strict=True):
        if flagged := [
            card for card in cards[::sign] if card.flagged and card.effect.value * sign > 0
        ]:
            unit = "points of win share" if run.cards_measure_wins else "points"
            top = figure(flagged[0].effect, share=run.cards_measure_wins, signed=True)
            yield ReportFinding(
                "fact" if run.removal_effects and sign > 0 else "look",
                f"Cards that {verb}: {len(flagged)} of {len(cards)}.",
                f"{listed((card.design.label for card in flagged), most=5)}. "
                f"A copy{' of the first' * (len(flagged) > 1)} is worth {top} {unit}.",
            )
    if not any(card.flagged for card in cards):
        reach = sorted((card.effect.high or 0) - card.effect.value for card in cards)[
            len(cards) // 2
        ]
        size = (
            f"{reach * 100:.0f} points of win share"
            if run.cards_measure_wins
            else f"{reach:.1f} points"
        )
        yield ReportFinding(
            "unsure",
            f"None of {counted(len(cards), 'card')} stands out from the noise.",
            f"An effect under about {size} would not show in {counted(run.finished, 'game')}.",
        )


def unused_cards(run: Playtest) -> list[Design]:
    """Those that no chosen move used, in piles where others were."""
    in_use = {design[:2] for design in run.tally.used}
    copies = Designs(run.setup.game, run.setup.players).copies
    return [d for d, n in copies.items() if n and d[:2] in in_use and d not in run.tally.used]


def _unused(run: Playtest) -> Iterator[ReportFinding]:
    if not run.finished:
        return
    if rare := [kind for kind, times in run.moves.items() if times.value < _RARE]:
        detail = f"{listed(rare)}: legal at times, but chosen in under 1 game in {1 / _RARE:.0f}."
        yield ReportFinding("look", "The bots seldom or never choose some moves.", detail)
    else:
        yield ReportFinding("good", "Every kind of move gets used.", f"{listed(run.moves)}.")
    if unused := unused_cards(run):
        yield ReportFinding(
            "fact",
            f"No move used {counted(len(unused), 'card')}.",
            f"{listed((design.label for design in unused), most=8)}. That is as it should be for "
            "a card that acts by itself.",
        )


def _scores(run: Playtest) -> Iterator[ReportFinding]:
    if not run.finished:
        return
    tally, parts = run.tally, run.means("part")
    low, high = tally.scores.percentile(0.1), tally.scores.percentile(0.9)
    detail = f"The mean is {figure(tally.sample('score').mean())}."
    if len(parts) > 1:
        most = max(parts, key=lambda name: parts[name].value)
        detail += f" The largest part is {most}, at {figure(parts[most])}."
    yield ReportFinding("fact", f"Most scores lie between {low:g} and {high:g}.", detail)
    length = tally.sample("length").mean()
    yield ReportFinding(
        "fact",
        f"A game lasts about {length.value:.0f} moves.",
        f"The mean is {figure(length)}, counting every choice of every player.",
    )
