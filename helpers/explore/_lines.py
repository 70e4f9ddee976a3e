"""Explorers in which the learner moves a line by hand (lessons 01 to 03)."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import plots
from helpers.explore._explorer import Explorer, choice, panels, slider
from helpers.logistic import sigmoid

Array = NDArray[Any]


def line(X: Array, y: Array) -> Explorer:
    """Move a line, and watch each point's score and the errors."""
    figure, (ax,) = panels(1, width=6.4, height=4.6)
    plots.points(X, y, wrong=np.zeros(len(y)), ax=ax)

    def draw(w1: float, w2: float, b: float) -> None:
        z = _draw_line(ax, X, y, np.array([w1, w2]), b)
        plots._annotate(ax, X, [f"{score:+.2f}" for score in z])
        if w1 == w2 == 0:
            ax.set_title(f"{ax.get_title()}; no line, as every score equals b")

    return Explorer(figure, draw, **_line_sliders())


def confidence(X: Array, y: Array, w: Array, b: float) -> Explorer:
    """Scale `w` and `b` together: the line stays and the probabilities change."""
    figure, (plane, curve) = panels(2, width=9, height=4.4)
    plots.points(X, y, ax=plane)
    plots.boundary(w, b, ax=plane)
    z = X @ w + b
    grid = np.linspace(z.min() - 1, z.max() + 1, 300)
    curve.set(xlim=grid[[0, -1]], ylim=(-0.05, 1.05), xlabel="score before scaling", ylabel="p")

    def draw(scale: float) -> None:
        p = sigmoid(scale * z)
        plots._annotate(plane, X, [f"{value:.2f}" for value in p])
        plane.set_title(f"p beside each point; {np.sum((scale * z > 0) != y)} of {len(y)} wrong")
        curve.plot(grid, sigmoid(scale * grid), color=plots._INK, linestyle="-", zorder=1)
        _draw_by_class(curve, z, p, y)
        curve.set_title(f"w and b multiplied by {scale:g}")

    scales = {f"{scale:g}": scale for scale in (0, 0.1, 0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 20)}
    return Explorer(figure, draw, scale=choice("scale", scales, start=4))


def losses(X: Array, y: Array) -> Explorer:
    """Move a line, and watch each point slide along the loss curve."""
    figure, (plane, curve) = panels(2, width=9, height=4.4)
    plots.points(X, y, wrong=np.zeros(len(y)), ax=plane)
    reach = 8
    grid = np.linspace(-reach, reach, 200)
    curve.plot(grid, np.logaddexp(0, -grid), zorder=1)
    curve.set(xlabel="margin: the score towards the true class", ylabel="loss of one point")

    def draw(w1: float, w2: float, b: float) -> None:
        z = _draw_line(plane, X, y, np.array([w1, w2]), b)
        margin = np.where(y == 1, z, -z)
        loss, shown = np.logaddexp(0, -margin), np.abs(margin) <= reach
        plots._annotate(plane, X, [f"{value:.2f}" for value in loss])
        _draw_by_class(curve, margin[shown], loss[shown], y[shown])
        beyond = "" if shown.all() else f" ({np.sum(~shown)} off the chart)"
        curve.set_title(f"mean loss {loss.mean():.3f}{beyond}")

    return Explorer(figure, draw, **_line_sliders())


def _line_sliders() -> dict[str, Any]:
    return {
        "w1": slider("w₁", 1, -3, 3, 0.1),
        "w2": slider("w₂", 1, -3, 3, 0.1),
        "b": slider("b", -3, -10, 10, 0.1),
    }


def _draw_line(ax: Axes, X: Array, y: Array, w: Array, b: float) -> Array:
    z = X @ w + b
    wrong = (z > 0) != y
    plots.boundary(w, b, ax=ax)
    plots._ring(ax, X[wrong])
    ax.set_title(f"{wrong.sum()} of {len(y)} wrong")
    return z


def _draw_by_class(ax: Axes, across: Array, up: Array, y: Array) -> None:
    for label in (0, 1):
        plots._scatter(ax, np.column_stack([across, up])[y == label], label, s=70, zorder=2.5)
