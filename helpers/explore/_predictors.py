"""The explorer for putting predictors into a regression and taking them out (lesson 14)."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from scipy.special import logit, ndtri

from helpers import _marks as marks
from helpers._arrays import Array
from helpers.explore._controls import choice
from helpers.explore._explorer import Drag, Explorer, panels
from helpers.logistic import LogisticModel, cross_entropy

REACH = ndtri(0.975)  # Of a 95% interval, in standard errors.
OFFSET = 0.16  # Of each of a row's two marks from its middle.
GREY = "0.45"


class Regression(NamedTuple):
    """The coefficients and their errors leave out the intercept's."""

    coefficients: Array
    errors: Array
    deviance: float


def predictors(table: pd.DataFrame, y: ArrayLike) -> Explorer:
    """Each column's coefficient alone, and adjusted for the others that are in the model.

    The columns are numbers with no gaps, and `y` is 0 or 1. The first two columns start in.
    """
    names = [str(name) for name in table]
    labels = np.asarray(y)
    X = table.to_numpy(dtype=float)
    figure, (ax,) = panels(1, width=8, height=1.6 + 0.55 * len(names))

    @cache
    def fit(*columns: int) -> Regression:
        return _regress(X[:, list(columns)], labels)

    # No interval is much wider than with everything in, so the axis can stay still.
    everything = range(len(names))
    fits = [fit(*everything), *map(fit, everything)]
    ends = np.concatenate([np.abs(one.coefficients) + REACH * one.errors for one in fits])
    _draw_frame(ax, names, 1.1 * ends[np.isfinite(ends)].max(initial=0.1))
    for row in everything:
        (coefficient,), (error,), _ = fit(row)
        _draw_interval(ax, row - OFFSET, coefficient, error, alone=True)

    def draw(**included: bool) -> None:
        rows = [row for row in everything if included[f"row_{row}"]]
        coefficients, errors, deviance = fit(*rows)
        for row, coefficient, error in zip(rows, coefficients, errors, strict=True):
            _draw_interval(ax, row + OFFSET, coefficient, error, alone=False)
        ax.set_title(
            f"In the model: {', '.join(names[row] for row in rows) or 'only the intercept'}\n"
            f"deviance {deviance:.1f}, AIC {deviance + 2 * (len(rows) + 1):.1f}"
        )

    # A column's own name might be one of Explorer's parameters.
    switches = {
        f"row_{row}": choice(name, {"out": False, "in": True}, start=int(row < 2))
        for row, name in enumerate(names)
    }
    for switch in switches.values():
        switch.layout.width = f"{150 + 7 * len(switch.description)}px"
        switch.layout.margin = "2px 40px 2px 2px"  # Or its readout seems to belong to the next.

    def grab(press: Array) -> Drag:
        key = f"row_{np.clip(round(press[1]), 0, len(names) - 1)}"
        flipped = not switches[key].value
        return lambda *_: {key: flipped}

    return Explorer(figure, draw, {ax: grab}, None, **switches)


def _regress(X: Array, y: Array) -> Regression:
    if X.shape[1] == 0:
        scores = np.full(len(y), logit(y.mean()))
        return Regression(np.empty(0), np.empty(0), 2 * len(y) * cross_entropy(y, scores))
    model = LogisticModel().fit(X, y)
    deviance = 2 * len(y) * cross_entropy(y, model.decision_function(X))
    return Regression(model.coef_[0], model.standard_errors_[1:], deviance)


def _draw_frame(ax: Axes, names: list[str], reach: float) -> None:
    """The part to the right of `reach` is kept for the figures."""
    ax.set(xlim=(-reach, 1.9 * reach), ylim=(len(names) - 0.5, -0.5))
    ticks = MaxNLocator(8, steps=[1, 2, 5, 10]).tick_values(-reach, reach)
    ax.set_xticks([tick for tick in ticks if abs(tick) <= reach])
    ax.set_yticks(range(len(names)), names, parse_math=False)
    ax.set_xlabel("coefficient, with its 95% interval (and standard error)")
    ax.yaxis.grid(False)
    ax.axvline(0, color=marks.INK, linewidth=1, linestyle="-")
    for row in range(0, len(names), 2):
        ax.axhspan(row - 0.5, row + 0.5, color="0.96", zorder=0)


def _draw_interval(ax: Axes, height: float, coefficient: float, error: float, alone: bool) -> None:
    colour = GREY if alone else marks.ACCENT
    if np.isfinite(error):
        ends = coefficient + REACH * error * np.array([-1, 1])
        ax.plot(ends, [height, height], color=colour, linestyle="-")
        fill = "white" if alone else colour
        ax.plot(coefficient, height, "o", color=colour, markerfacecolor=fill, markersize=6)
        figures = f"{coefficient:z.2f} ({error:.2f})".replace("-", "−")
    else:
        figures = "no best value"
    name = "alone" if alone else "in model"
    place = ax.get_yaxis_transform()
    ax.text(0.72, height, name, transform=place, color=colour, va="center")
    ax.text(0.99, height, figures, transform=place, color=colour, va="center", ha="right")
