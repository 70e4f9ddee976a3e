"""The forest plot."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from helpers._marks import INK
from helpers.analysis import LONGEST_LABEL, Key, Keyed
from helpers.inference._design import Design, Term
from helpers.inference._estimates import CRUDE_SIZES, SIZES
from helpers.inference._wording import interval

WIDEST = 1e4  # A longer interval runs off the edge, so that the others can still be read.


def forest_figure(design: Design, ratios: pd.DataFrame, event: str) -> Keyed:
    """Each term's crude and adjusted odds ratio on a log scale, the latter in figures too."""
    key, heights = Key(), np.arange(len(ratios))
    figure, ax = plt.subplots(figsize=(8.4, 1.4 + 0.42 * len(ratios)))
    ax.set_xscale("log")
    shown = np.clip(ratios[SIZES + CRUDE_SIZES].to_numpy(), 1 / WIDEST, WIDEST)
    low = np.nanmin([*shown.flat, 0.9])
    high = np.nanmax([*shown.flat, 1.1])
    room = (high / low) ** 0.05
    ax.set(xlim=(low / room, high * room), ylim=(len(ratios) - 0.4, -0.6))
    ax.axvline(1, color="0.45", linewidth=0.8)
    for name, columns, shift, colour, marker, fill in [
        ("crude", CRUDE_SIZES, -0.17, "0.5", "o", "white"),
        ("adjusted", SIZES, 0.17, INK, "s", INK),
    ]:
        middle, lower, upper = np.clip(ratios[columns].to_numpy(), WIDEST**-2, WIDEST**2).T
        ax.hlines(heights + shift, lower, upper, color=colour, linewidth=1.5)
        ax.plot(middle, heights + shift, marker, color=colour, mfc=fill, ms=5.5, label=name)

    labels = [_label(term, per, key) for term, per in zip(design.terms, ratios.per, strict=True)]
    ax.set_yticks(heights, labels, parse_math=False)
    figures = ax.secondary_yaxis("right")
    figures.set_yticks(heights, [interval(*row) for row in ratios[SIZES].to_numpy()])
    figures.spines["right"].set_visible(False)
    figures.tick_params(length=0)
    ax.annotate("adjusted (95% CI)", (1, 1), (3.5, 6), "axes fraction", "offset points")
    if high / low < 6:
        ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    else:
        ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high / low < 300 else (1,)))
    ax.xaxis.set_major_formatter(FuncFormatter(lambda ratio, _: f"{ratio:g}"))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.set_xlabel(f"odds ratio for {key.label(event)} (log scale)", parse_math=False)
    ax.grid(axis="y", visible=False)
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False, borderaxespad=0)
    return Keyed(figure, str(key))


def _label(term: Term, per: float, key: Key) -> str:
    """On two lines if it is long, so that the level and the step are seldom what is cut."""
    if len(whole := term.label(per)) <= LONGEST_LABEL:
        return key.label(whole)
    rest = whole.removeprefix(term.name()).lstrip(", ")
    return f"{key.label(term.name())}\n{key.label(rest)}"
