"""The report's charts, as SVG pictures."""

import base64
import io
import math
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from statistics import fmean
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from generator.playtesting.analysis.playtest import Playtest
from generator.playtesting.analysis.seats import FAIR_MARGIN
from generator.playtesting.stats.estimates import Estimate, Sample
from generator.problems import printable, shorten

_BLUE, _ORANGE, _GREY = "#1f6f8b", "#c8611b", "#6b665f"
_WIDTH_INCHES = 3.8
"""About a phone's width, so that labels are never shrunk there."""
_MOST_BARS = 30
_STYLE: Any = {
    "svg.hashsalt": "cardmill",  # the same figures give the same bytes
    "text.parse_math": False,  # a $ in a name is a $
    "svg.fonttype": "none",  # the browser's fonts know more scripts
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": _GREY,
    "figure.constrained_layout.use": True,
}


@contextmanager
def chart_style() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def _address(figure: Figure) -> str:
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()


def _reaches(estimates: Sequence[Estimate]) -> list[list[float]]:
    return [
        [0 if one.low is None else max(one.value - one.low, 0) for one in estimates],
        [0 if one.high is None else max(one.high - one.value, 0) for one in estimates],
    ]


def seat_chart(playtests: Sequence[Playtest]) -> str:
    """Of one player count, with a series for each bot."""
    setup, sides = playtests[0].setup, len(playtests[0].sides)
    series = {one.setup.bots[0]: found.shares for one in playtests if (found := one.balance())}
    figure = Figure((_WIDTH_INCHES, 2.6))
    axes = figure.add_subplot()
    even = fmean(share.value for shares in series.values() for share in shares)
    axes.axhspan(even - FAIR_MARGIN, even + FAIR_MARGIN, color="#e4efe2")
    axes.axhline(even, color=_GREY, linewidth=0.8)
    for index, (bot, shares) in enumerate(series.items()):
        axes.errorbar(
            [seat + 1 + 0.24 * (index - (len(playtests) - 1) / 2) for seat in range(sides)],
            [share.value for share in shares],
            _reaches(shares),
            fmt="so"[index % 2],
            color=(_ORANGE, _BLUE)[index % 2],
            label=bot,
            markersize=5,
        )
    noun = playtests[0].side_noun.capitalize()
    axes.set(xlabel=f"{noun}, of {setup.players} players", xlim=(0.5, sides + 0.5))
    axes.set_xticks(range(1, sides + 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    return _address(figure)


def histogram(sample: Sample, label: str, mean: Estimate) -> str:
    low, high = math.floor(sample.lowest), math.floor(sample.highest)
    step = max(math.ceil((high - low + 1) / _MOST_BARS), 1)
    counts = sample.counts
    figure = Figure((_WIDTH_INCHES, 2.3))
    axes = figure.add_subplot()
    axes.hist(
        list(counts),
        [edge - 0.5 for edge in range(low, high + 2 * step, step)],
        weights=[times / sample.size for times in counts.values()],
        color=_BLUE,
        rwidth=0.9,
    )
    axes.axvline(mean.value, color=_ORANGE, label="Mean, with its interval")
    axes.axvspan(mean.low or mean.value, mean.high or mean.value, color=_ORANGE, alpha=0.35)
    axes.set_xlabel(label)
    axes.locator_params(axis="x", integer=True, nbins=5)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
    figure.legend(loc="outside upper right", frameon=False)
    return _address(figure)


def bars(
    estimates: Mapping[str, Estimate],
    label: str,
    *,
    shares: bool = False,
    even: float | None = None,
) -> str:
    """A line marks the `even` share."""
    values = list(estimates.values())[:_MOST_BARS]
    figure = Figure((_WIDTH_INCHES, 0.4 * len(values) + 0.75))
    axes = figure.add_subplot()
    rows = range(len(values))
    axes.barh(rows, [one.value for one in values], 0.62, xerr=_reaches(values), color=_BLUE)
    axes.set_yticks(
        rows, [textwrap.fill(printable(shorten(name, 40)), 24) for name in estimates][:_MOST_BARS]
    )
    axes.invert_yaxis()
    figure.supxlabel(label, fontsize="medium")
    axes.locator_params(axis="x", nbins=3)
    if even is not None:
        axes.axvline(even, color=_ORANGE)
    if shares:
        axes.set_xlim(0, 1)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    return _address(figure)
