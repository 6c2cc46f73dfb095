"""Figures as people read them, in the terminal and in the report alike."""

from generator.playtesting.play.setup import Setup
from generator.playtesting.stats.estimates import Estimate
from generator.problems import counted, listed


def who_played(setup: Setup) -> str:
    names = list(dict.fromkeys(setup.bots))
    bots = f"{listed(names)} {'bot' if setup.players == 1 else 'bots'}"
    return f"{counted(setup.players, 'player')}, {bots}" + ", seats rotated" * setup.rotate


def number(value: float, *, share: bool = False, signed: bool = False, like: float = 0) -> str:
    """A signed share is in percentage points. `like` is a figure to match in decimals."""
    value, sign = value * (100 if share else 1), "+" if signed else ""
    size = max(abs(value), abs(like))
    decimals = 1 if share or size >= 10 else 3 if 0 < size < 0.01 else 2
    return f"{round(value, decimals) + 0:{sign},.{decimals}f}" + "%" * (share and not signed)


def interval(estimate: Estimate, *, share: bool = False, signed: bool = False) -> str:
    if estimate.low is None or estimate.high is None:
        return "too few games"
    ends = (estimate.low, estimate.high)
    return " to ".join(number(end, share=share, signed=signed, like=estimate.value) for end in ends)


def figure(estimate: Estimate, *, share: bool = False, signed: bool = False) -> str:
    """ "51.2% (48.1% to 54.3%)" """
    value = number(estimate.value, share=share, signed=signed)
    return f"{value} ({interval(estimate, share=share, signed=signed)})"
