"""Says where the bots are too weak for the question that was asked."""

from typing import Literal

from generator.playtesting.play.setup import Setup, usual_bot

Question = Literal["seats", "wins", "cards", "change"]

_BLIND_SPOTS: dict[Question, str] = {
    "seats": "a seat's advantage that takes skill to use will not show",
    "wins": "the game will look harder than it is",
    "cards": "they cannot weigh a card that must be chosen or played well, however strong it is",
    "change": "a change that matters only to a player who plans will not show",
}


def cautions_for(setup: Setup, *questions: Question) -> list[str]:
    if not questions:
        return []
    missed = ", and ".join(_BLIND_SPOTS[question] for question in questions)
    has_heuristic = usual_bot(type(setup.rules)) == "heuristic"
    advice = 'Give the rules a "heuristic" bot.'
    if has_heuristic:
        advice = "Try --bots heuristic."
    if set(setup.bots) == {"random"}:
        return [f"Random bots do not try to win: {missed}. {advice}"]
    if set(setup.bots) <= {"random", "search"} and not has_heuristic:
        return [
            "With no heuristic, the search judges a move by random play after it, so it misses "
            f"plans of several turns. Whatever rewards such a plan is underrated. {advice}"
        ]
    return []
