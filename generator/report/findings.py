"""What a study found, in plain words."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from generator.model.counts import for_players
from generator.playtesting.analysis.cautions import cautions_for
from generator.playtesting.analysis.formatting import (
    card_source,
    card_unit,
    figure,
    hidden_effect,
    interval,
    number,
    settings_used,
    source,
    unweighed_notes,
)
from generator.playtesting.analysis.playtest import Playtest
from generator.playtesting.analysis.study import Study
from generator.playtesting.batch.watching import SECONDS_A_CHOICE
from generator.playtesting.stats.card_effects import CardKind, Designs
from generator.playtesting.stats.estimates import Estimate
from generator.problems import counted, listed

_RARE = 0.05
"""A kind of move that is chosen less often than this in a game is as good as unused."""

Mood = Literal["good", "look", "unsure", "fact"]


class ReportFinding(NamedTuple):
    mood: Mood
    headline: str
    detail: str
    source: str = ""
    """The games, bots and settings that it comes from."""


def findings_of(study: Study) -> list[ReportFinding]:
    """What needs a look comes first."""
    main = study.main
    found = [*_weak_bots(study), *_stalls(study), *_seats(study), *_wins(study), *_skill(study)]
    if not main.check.is_weak:
        found += [*_cards(main), *_unweighed(main), *_unused(main), *_scores(main)]
    return sorted(found, key=lambda finding: finding.mood != "look")


def _weak_bots(study: Study) -> Iterator[ReportFinding]:
    main = study.main
    playtests = [main, *study.by_players]
    weaknesses = dict.fromkeys(words for one in playtests for words in one.check.weaknesses)
    for words in weaknesses:
        yield ReportFinding(
            "look",
            "These bots are too weak to judge the game.",
            f"{words} So this report cannot tell whether seats are even, which cards are strong, "
            "or how people would score. That bot's figures below describe its own play.",
        )
    cautions = [words for words in main.cautions if words not in main.check.reasons]
    if not cautions and study.bot == "random":
        seated = [other for other in study.by_players if other.balance()]
        cautions = cautions_for(seated[0].setup, "seats") if seated else []
    for caution in cautions:
        yield ReportFinding("look", "These bots are too weak to settle every question.", caution)
    if not main.check.is_weak:
        for gap in main.check.gaps:
            yield ReportFinding("look", "The bots were not fully checked.", gap, source(main))


def _luck(rung: Playtest) -> float:
    """What one side would win if the bots were alike: an even share of the games that were won."""
    return sum(bot.win_share.value for bot in rung.bots) / len(rung.sides)


def _stalls(study: Study) -> Iterator[ReportFinding]:
    if study.unplayable:
        headline = f"The game cannot be played with {for_players(study.unplayable)}."
        yield ReportFinding("look", headline, '"cardmill validate" says why.')
    distinct = {
        id(playtest): playtest for playtest in (study.main, *study.by_players, *study.ladder)
    }
    for playtest in distinct.values():
        totals = playtest.totals
        if totals.first_stalled is not None:
            yield ReportFinding(
                "look",
                f"{totals.stalled:,} of {counted(totals.games, 'game')} never ended.",
                f"They count in no figure. See one: {playtest.setup.replay(totals.first_stalled)}",
                source(playtest),
            )


def _seats(study: Study) -> Iterator[ReportFinding]:
    judged = [one for one in study.by_players if one.setup.bots[0] == study.bot and one.finished]
    if unjudged := [one for one in judged if not one.balance()]:
        counts = for_players([one.setup.players for one in unjudged])
        reasons = " ".join(dict.fromkeys(one.why_no_balance for one in unjudged))
        headline = f"Seats get no verdict with {counts}."
        yield ReportFinding("fact", headline, reasons, source(unjudged[-1]))
    for playtest in judged:
        if not (balance := playtest.balance()):
            continue
        players = f"with {playtest.setup.players} players"
        noun = playtest.side_noun.capitalize()
        mood: Mood
        if balance.verdict == "uneven":
            mood, headline = "look", f"{noun}s are uneven {players}."
        elif balance.verdict == "balanced":
            mood, headline = "good", f"{noun}s are balanced {players}."
        elif balance.is_withheld:
            mood, headline = "unsure", f"{noun}s are not judged {players}."
        else:
            mood, headline = "unsure", f"{noun} advantage is inconclusive {players}."
        yield ReportFinding(mood, headline, balance.words, source(playtest))


def _wins(study: Study) -> Iterator[ReportFinding]:
    bot = study.bot
    for playtest in study.by_players:
        rate = playtest.win_rate or playtest.no_winner
        if playtest.setup.bots[0] != bot or not rate or playtest.check.is_weak:
            continue
        who = "Nobody wins" if playtest.has_rivals else "The bots win"
        players = counted(playtest.setup.players, "player")
        yield ReportFinding(
            "look" if rate.value in (0, 1) else "fact",
            f"{who} {number(rate.value, share=True)} of games with {players}.",
            f"The interval is {interval(rate, share=True)}.",
            source(playtest),
        )


def _skill(study: Study) -> Iterator[ReportFinding]:
    playtests = [playtest for playtest in study.ladder if playtest.finished]
    players = study.main.setup.players
    if len(playtests) < (1 if study.main.has_rivals else 2):  # one bot alone shows no skill
        return
    if study.main.has_rivals:
        clear = any((one.bots[0].win_share.low or 0) > _luck(one) for one in playtests)
        detail = listed(
            f"{playtest.bots[0].bot} wins {figure(playtest.bots[0].win_share, share=True)} against "
            + playtest.bots[1].bot
            for playtest in playtests
        )
        luck = dict.fromkeys(f"{_luck(playtest):.0%}" for playtest in playtests)
        detail += f", where luck alone would give {listed(luck)}"
    else:
        wins = study.ladder_measures_wins
        bots = [playtest.bots[0] for playtest in playtests]
        figures = {bot.bot: bot.win_share if wins else bot.score for bot in bots}
        weakest, *stronger = figures.values()
        if study.main.setup.sides.lowest_wins and not wins:
            clear = any(_is_above(weakest, other) for other in stronger)
        else:
            clear = any(_is_above(other, weakest) for other in stronger)
        verb = "wins" if wins else "scores"
        detail = listed(f"{bot} {verb} {figure(one, share=wins)}" for bot, one in figures.items())
    headline = "Skill matters." if clear else "Skill did not clearly pay."
    games = listed(f"{counted(one.finished, 'game')} of {one.bots[0].bot}" for one in playtests)
    origin = f"{games}, {counted(players, 'player')}, {settings_used(study.main)}"
    yield ReportFinding(
        "good" if clear else "unsure", headline, f"Among the bots, {detail}.", origin
    )


def _is_above(one: Estimate, other: Estimate) -> bool:
    return one.low is not None and other.high is not None and one.low > other.high


def _cards(playtest: Playtest) -> Iterator[ReportFinding]:
    cards = playtest.cards
    if not cards:
        yield ReportFinding(
            "unsure",
            "No card could be weighed.",
            "Too few were dealt in these games.",
            source(playtest),
        )
        return
    if not playtest.removal_effects:
        words = ("are clearly strong", "are clearly weak")
    elif playtest.cards_measure_wins:
        words = ("clearly help to win", "clearly make it harder to win")
    elif playtest.setup.sides.lowest_wins:
        words = ("clearly save points", "clearly add unwanted points")
    else:
        words = ("clearly add points", "clearly cost points")
    for sign, verb in zip((1, -1), words, strict=True):
        if flagged := [
            card for card in cards[::sign] if card.flagged and playtest.benefit(card) * sign > 0
        ]:
            unit = card_unit(playtest)
            top = figure(flagged[0].effect, share=playtest.cards_measure_wins, signed=True)
            copy = "A copy of the first" if len(flagged) > 1 else "A copy"
            yield ReportFinding(
                "fact" if playtest.removal_effects and sign > 0 else "look",
                f"Cards that {verb}: {len(flagged)} of {len(cards)}.",
                f"{listed((card.design.label for card in flagged), most=5)}. "
                f"{copy} is worth {top} {unit}.",
                card_source(playtest),
            )
    if withheld := [card for card in cards if card.withheld]:
        yield ReportFinding(
            "unsure",
            f"Cards that stand out, but are not settled: {len(withheld)} of {len(cards)}.",
            f"{listed((card.design.label for card in withheld), most=5)}: {withheld[0].withheld}.",
            card_source(playtest),
        )
    elif not any(card.flagged for card in cards):
        yield ReportFinding(
            "unsure",
            f"None of {counted(len(cards), 'card')} stands out from the noise.",
            hidden_effect(playtest),
            card_source(playtest),
        )


def _unweighed(playtest: Playtest) -> Iterator[ReportFinding]:
    if playtest.cards and (left := sum(map(len, playtest.unweighed.values()))):
        headline = f"{left} of {counted(left + len(playtest.cards), 'card')} could not be weighed."
        detail = " ".join(unweighed_notes(playtest))
        yield ReportFinding("unsure", headline, detail, card_source(playtest))


def unused_cards(playtest: Playtest) -> list[CardKind]:
    """Those that no chosen move used, in piles where others were."""
    in_use = {design[:2] for design in playtest.totals.used}
    copies = Designs(playtest.setup.game, playtest.setup.players).copies
    return [d for d, n in copies.items() if n and d[:2] in in_use and d not in playtest.totals.used]


def _unused(playtest: Playtest) -> Iterator[ReportFinding]:
    if not playtest.finished:
        return
    if rare := [kind for kind, times in playtest.moves.items() if times.value < _RARE]:
        detail = f"{listed(rare)}: legal at times, but chosen in under 1 game in {1 / _RARE:.0f}."
        yield ReportFinding(
            "look", "The bots seldom or never choose some moves.", detail, source(playtest)
        )
    else:
        yield ReportFinding(
            "good", "Every kind of move gets used.", f"{listed(playtest.moves)}.", source(playtest)
        )
    if unused := unused_cards(playtest):
        yield ReportFinding(
            "fact",
            f"No move used {counted(len(unused), 'card')}.",
            f"{listed((design.label for design in unused), most=8)}. That is as it should be for "
            "a card that acts by itself.",
            source(playtest),
        )


def _scores(playtest: Playtest) -> Iterator[ReportFinding]:
    if not playtest.finished:
        return
    totals, parts = playtest.totals, playtest.means("part")
    low, high = totals.scores.percentile(0.1), totals.scores.percentile(0.9)
    detail = f"The mean is {figure(totals.sample('score').mean())}."
    if playtest.setup.sides.lowest_wins:
        detail += " The lowest score is best."
    if len(parts) > 1:
        most = max(parts, key=lambda name: parts[name].value)
        detail += f" The largest part is {most}, at {figure(parts[most])}."
    yield ReportFinding(
        "fact", f"Most scores lie between {low:g} and {high:g}.", detail, source(playtest)
    )
    length = totals.length
    detail = f"The mean is {figure(length)}, counting every choice of every player."
    if course := playtest.course:
        minutes = counted(max(round(course.minutes.value), 1), "minute")
        detail += f" That is about {minutes}, at {SECONDS_A_CHOICE} seconds a choice."
    yield ReportFinding(
        "fact",
        f"A game lasts about {counted(round(length.value), 'move')}.",
        detail,
        source(playtest),
    )
