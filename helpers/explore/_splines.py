"""The explorer for a spline of one column (lesson 12)."""

from functools import cache
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import TransformerMixin
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import SplineTransformer, StandardScaler

from helpers import _marks as marks
from helpers._arrays import Array
from helpers.explore._controls import choice
from helpers.explore._explorer import Explorer, panels

GROUPS = 20
KNOTS = (2, 3, 4, 6, 10, 20)
STRENGTHS = (0.001, 0.01, 0.1, 1, 10, 1_000)
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
# Neighbouring bumps overlap, and would be hard to follow if they looked alike.
BUMP_LOOKS: list[dict[str, Any]] = [
    {"color": marks.ACCENT, "linestyle": "-"},
    {"color": "0.45", "linestyle": "-"},
    {"color": marks.INK, "linestyle": ":"},
]


def spline(table: pd.DataFrame, y: ArrayLike) -> Explorer:
    """Choose a column, its knots and C: the curve that it alone gives, and the bumps beneath it.

    Rows in which the chosen column is missing are left out.
    """
    figure, (curve, bumps) = panels(2, width=9, height=4.2)
    curve.set(ylabel="log-odds of class 1")
    bumps.set(ylim=(-0.06, 1), ylabel="value of each new feature")

    def rows(column: str) -> tuple[Array, Array]:
        known = table[column].notna().to_numpy()
        return table[[column]].to_numpy(dtype=float)[known], np.asarray(y)[known]

    @cache
    def line(column: str) -> tuple[Pipeline, float, float]:
        return _fit(StandardScaler(), np.inf, *rows(column))

    @cache
    def bent(column: str, knots: int, C: float) -> tuple[Pipeline, float, float]:
        return _fit(SplineTransformer(n_knots=knots, knots="quantile"), C, *rows(column))

    def draw(column: str, knots: int, C: float) -> None:
        x, labels = rows(column)
        # A long tail would squeeze nearly all the rows into a corner.
        grid = np.linspace(x.min(), np.quantile(x, 0.99), 300)[:, None]
        for ax in (curve, bumps):
            ax.set(xlim=(x.min() - 0.03 * np.ptp(grid), grid.max()), xlabel=column)
        straight, _, straight_loss = line(column)
        model, training, held_out = bent(column, knots, C)

        middles, log_odds = _groups(x[:, 0], labels)
        curve.set_ylim(log_odds.min() - 0.7, log_odds.max() + 1)
        curve.plot(middles, log_odds, "o", color="0.5", markersize=5)
        curve.plot(grid, straight.decision_function(grid), color=marks.INK, linestyle="--")
        curve.plot(grid, model.decision_function(grid), color=marks.ACCENT, linestyle="-")
        curve.set_title(
            f"spline (solid): held-out loss {held_out:.3f}, training {training:.3f}\n"
            f"line (dashed): held-out loss {straight_loss:.3f}"
        )
        features = model[0].transform(grid)
        for bump, look in zip(features.T, cycle(BUMP_LOOKS)):
            bumps.plot(grid, bump, linewidth=1.4, **look)
        places = np.quantile(x, np.linspace(0, 1, knots))
        bumps.plot(places, np.full(knots, -0.03), "^", color=marks.INK, markersize=6)
        beyond = np.sum(places > grid.max())
        bumps.set_title(
            f"{knots} knots (▲, with {beyond} off to the right)\n"
            f"make {features.shape[1]} basis functions, each with a weight"
        )

    return Explorer(
        figure,
        draw,
        knots=choice("knots", {str(count): count for count in KNOTS}, start=KNOTS.index(4)),
        C=choice("C", {f"{C:g}": C for C in STRENGTHS}, start=STRENGTHS.index(1)),
        column=choice("column", {str(name): name for name in table}),
    )


def _fit(shape: TransformerMixin, C: float, x: Array, y: Array) -> tuple[Pipeline, float, float]:
    """The fitted model, its training loss and its cross-validated loss."""
    model = make_pipeline(shape, LogisticRegression(C=C, solver="newton-cholesky"))
    held_out = -cross_val_score(model, x, y, cv=FOLDS, scoring="neg_log_loss").mean()
    return model.fit(x, y), log_loss(y, model.predict_proba(x)), held_out


def _groups(x: Array, y: Array) -> tuple[Array, Array]:
    """Each group's median and log-odds. Half a row of each class keeps a pure group finite."""
    places = pd.qcut(x, GROUPS, labels=False, duplicates="drop")
    groups = pd.DataFrame({"x": x, "y": y}).groupby(places)
    ones = groups.y.sum().to_numpy()
    sizes = groups.size().to_numpy()
    return groups.x.median().to_numpy(), np.log((ones + 0.5) / (sizes - ones + 0.5))
