"""Figures whose labels are the user's own words."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from sklearn.calibration import CalibrationDisplay

from helpers import plots
from helpers._arrays import Array
from helpers._fonts import is_drawable
from helpers._marks import COLOURS, INK

SHOWN_COLUMNS = 12
LONGEST_LABEL = 34
MARKERS = "os^Dv"


class Keyed(NamedTuple):
    figure: Figure
    key: str


class Key:
    """Gives a label that a figure cannot draw whole a number, to be explained below the figure."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def label(self, value: object) -> str:
        text = " ".join(str(value).split())
        if is_drawable(text) and len(text) <= LONGEST_LABEL:
            return text
        number = self.numbers.setdefault(text, len(self.numbers) + 1)
        return f"{text[: LONGEST_LABEL - 6]}… [{number}]" if is_drawable(text) else f"[{number}]"

    def __str__(self) -> str:
        return "; ".join(f"[{number}] {text}" for text, number in self.numbers.items())


def importance_figure(importances: pd.DataFrame) -> Keyed:
    """A bar for each of the most important columns, with its standard error."""
    shown = importances[:SHOWN_COLUMNS]
    key = Key()
    rise, error = shown["rise in loss"], shown["standard error"]
    figure, ax = plt.subplots(figsize=(6.4, 1 + 0.28 * len(shown)))
    labels = map(key.label, shown.index)
    bars = dict(zip(labels, rise, strict=True))
    plots.ranking(bars, xlabel="rise in held-out loss when the column is shuffled", ax=ax)
    ax.errorbar(rise, range(len(shown)), xerr=error, fmt="none", ecolor=INK, elinewidth=1.2)
    return Keyed(figure, str(key))


def calibration_figure(happened: ArrayLike, p: Array) -> Figure:
    """scikit-learn's reliability diagram, zoomed to the data so that a rare class can be read."""
    figure, ax = plt.subplots(figsize=(5.2, 4))
    bins = int(np.clip(len(p) // 40, 3, 10))
    CalibrationDisplay.from_predictions(
        happened, p, pos_label=True, n_bins=bins, strategy="quantile", ref_line=False, ax=ax
    )
    top = 1.08 * np.max(ax.lines[0].get_xydata())
    ax.lines[0].set(label="the model", marker="o", markersize=5)
    ax.plot([0, 1], [0, 1], color="0.45", linewidth=0.7, linestyle="-", zorder=1, label="perfect")
    ax.legend(loc="upper left")
    ax.set(xlim=(-0.03 * top, top), ylim=(-0.03 * top, top))
    ax.set(xlabel="predicted probability", ylabel="how often it happened")
    return figure


def effects_figure(curves: Mapping[str, pd.DataFrame], classes: Sequence[str]) -> Keyed:
    """A panel for each column's partial dependence, on one scale."""
    key, across = Key(), min(max(len(curves), 1), 2)
    down = max(1, -(-len(curves) // across))
    figure, axes = plt.subplots(down, across, figsize=(4.4 * across, 2.6 * down), squeeze=False)
    for ax in axes.flat[len(curves) :]:
        ax.set_axis_off()
    if not curves:
        axes[0, 0].text(0.5, 0.5, "No number, date or category clearly matters.", ha="center")
    top = max((curve[classes].max().max() for curve in curves.values()), default=1)
    scale = (-0.03 * top, 1.08 * top)
    what = f"P({key.label(classes[0])})" if len(classes) == 1 else "probability"
    for ax, (name, curve) in zip(axes.flat, curves.items(), strict=False):
        ax.set_title(key.label(name), parse_math=False)
        if isinstance(curve.index, pd.CategoricalIndex):
            _dots(ax, curve[classes], key)
            ax.set_xlim(scale)
            ax.set_xlabel(what, parse_math=False)
        else:
            _lines(ax, curve[classes])
            ax.set_ylim(scale)
            ax.set_ylabel(what, parse_math=False)
    if len(classes) > 1 and curves:
        names = list(map(key.label, classes))
        legend = figure.legend(axes[0, 0].lines, names, loc="outside upper center", ncols=3)
        for text in legend.get_texts():
            text.set_parse_math(False)
    return Keyed(figure, str(key))


def _dots(ax: Axes, curve: pd.DataFrame, key: Key) -> None:
    curve = curve.sort_values(curve.columns[0])
    for number, (_, p) in enumerate(curve.items()):
        ax.plot(p, np.arange(len(p)), ls="", ms=7, **_look(number, curve.shape[1]))
    ax.set_yticks(range(len(curve)), list(map(key.label, curve.index)), parse_math=False)
    ax.set_ylim(-0.6, len(curve) - 0.4)


def _lines(ax: Axes, curve: pd.DataFrame) -> None:
    for number, (_, p) in enumerate(curve.items()):
        ax.plot(p.index, p, ls="-", lw=1.5, ms=3.5, **_look(number, curve.shape[1]))
    if curve.index.dtype.kind == "M":
        ax.xaxis.set_major_locator(ticks := AutoDateLocator(minticks=2, maxticks=6))
        ax.xaxis.set_major_formatter(ConciseDateFormatter(ticks))


def _look(number: int, classes: int) -> dict[str, Any]:
    return {"color": COLOURS[1] if classes == 1 else f"C{number}", "marker": MARKERS[number]}
