"""Figures as people read them, in the terminal and in the report alike."""

from generator.playtesting.play.setup import Setup
from generator.playtesting.stats.estimates import Estimate
from generator.problems import counted, listed


def who_played(setup: Setup) -> str:
    names = list(dict.fromkeys(setup.bots))
    bots = f"{listed(names)} {'bot' if setup.players == 1 else 'bots'}"
    words = f"{counted(setup.players, 'player')}, {bots}"
    if setup.rotate:
        words += ", seats rotated"
    return words


def number(value: float, *, share: bool = False, signed: bool = False, like: float = 0) -> str:
    """A signed share is in percentage points. `like` is a figure to match in decimals."""
    if share:
        value *= 100
    size = max(abs(value), abs(like))
    if share or size >= 10:
        decimals = 1
    elif 0 < size < 0.01:
        decimals = 3
    else:
        decimals = 2
    sign = "+" if signed else ""
    unit = "%" if share and not signed else ""
    value = round(value, decimals) + 0  # adding 0 turns -0.0 into 0.0
    return f"{value:{sign},.{decimals}f}{unit}"


def interval(estimate: Estimate, *, share: bool = False, signed: bool = False) -> str:
    if estimate.low is None or estimate.high is None:
        return "too few games"
    ends = (estimate.low, estimate.high)
    return " to ".join(number(end, share=share, signed=signed, like=estimate.value) for end in ends)


def figure(estimate: Estimate, *, share: bool = False, signed: bool = False) -> str:
    """ "51.2% (48.1% to 54.3%)" """
    value = number(estimate.value, share=share, signed=signed)
    return f"{value} ({interval(estimate, share=share, signed=signed)})"
