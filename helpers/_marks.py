"""The colours and marks that the plots and the widgets share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import offset_copy
from numpy.typing import ArrayLike

from helpers._arrays import Array

COLOURS, MARKERS = ("#0072B2", "#D55E00"), ("o", "^")  # Of class 0, and of class 1.
INK = "#222222"
ACCENT = "#AA4499"
BACKING = {"color": "white", "alpha": 0.85, "pad": 0.5, "linewidth": 0}


def scatter(ax: Axes, X: Array, y: Array, names: Sequence[str] = ("", ""), **style: Any) -> None:
    for one in (1, 0):
        x1, x2 = X[y == one, :2].T
        ax.scatter(x1, x2, color=COLOURS[one], marker=MARKERS[one], label=names[one], lw=0, **style)


def ring(ax: Axes, X: Array, label: str | None = None, color: str = INK) -> None:
    ax.plot(*X[:, :2].T, "o", ms=14, mfc="none", mew=1.3, ls="", color=color, label=label)


def write_beside(ax: Axes, x: float, y: float, text: str, on_left: bool = False) -> None:
    shift = offset_copy(ax.transData, ax.get_figure(root=True), -10 if on_left else 10, 0, "points")
    side = "right" if on_left else "left"
    ax.text(
        x, y, text, transform=shift, ha=side, va="center", size=9.5, parse_math=False, bbox=BACKING
    )


def annotate(ax: Axes, X: Array, notes: Sequence[str]) -> None:
    """Put each note on the side of its point that faces away from the nearest other point."""
    gaps = np.linalg.norm(X[:, None] - X, axis=2) + np.diag(np.full(len(X), np.inf))
    for point, neighbour, note in zip(X, X[gaps.argmin(axis=1)], notes, strict=True):
        write_beside(ax, point[0], point[1], note, on_left=neighbour[0] > point[0])


def positive_part(ax: Axes, w: ArrayLike, b: float) -> tuple[Array, Array]:
    """The corners of the view's part where w·x + b is positive, and the two ends of the boundary.

    Nothing is divided by a weight, so a vertical line and w = 0 need no special case.
    """
    left, right, bottom, top = ax.axis()
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    scores = corners @ np.ravel(w) + b
    region, crossings = [], []
    for start in range(4):
        end = (start + 1) % 4
        if scores[start] > 0:
            region.append(corners[start])
        if (scores[start] > 0) != (scores[end] > 0):
            share = scores[start] / (scores[start] - scores[end])
            crossings.append(corners[start] + share * (corners[end] - corners[start]))
            region.append(crossings[-1])
    return np.reshape(region, (-1, 2)), np.reshape(crossings, (-1, 2))
