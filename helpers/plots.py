"""The few plots that the lessons share. Importing this module sets the course's figure style.

Each function draws on `ax`, or on pyplot's current axes, so that calls can be layered.
Whatever has a name is labelled where it lies.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from sklearn.calibration import calibration_curve

from helpers import _marks as marks
from helpers._arrays import Array
from helpers._labels import name_directly
from helpers._marks import COLOURS, INK

__all__ = [
    "bars",
    "boundary",
    "clouds",
    "curves",
    "densities",
    "ellipse",
    "images",
    "points",
    "ranking",
    "regions",
    "reliability",
    "strips",
]

plt.style.use(Path(__file__).with_name("course.mplstyle"))

_SIGNED = LinearSegmentedColormap.from_list("signed", [COLOURS[0], "white", COLOURS[1]], N=255)
_THREE_COLOURS = (*COLOURS, "#009E73")
_THREE_MARKERS = (*marks.MARKERS, "s")


def points(
    X: ArrayLike,
    y: ArrayLike,
    *,
    notes: Sequence[str] | None = None,
    wrong: ArrayLike | None = None,
    names: Sequence[str] = ("class 0", "class 1"),
    xlabel: str = "$x_1$",
    ylabel: str = "$x_2$",
    ax: Axes | None = None,
) -> None:
    """Scatter two features by class, with `notes` beside the points and `wrong` ones ringed."""
    ax = ax or plt.gca()
    X, y = np.asarray(X, dtype=float), np.asarray(y)
    few = len(X) <= 50
    style = {"s": 55, "zorder": 2.5} if few else {"s": 16, "alpha": 0.55}
    marks.scatter(ax, X, y, names, **style)
    ax.margins(*((0.25, 0.1) if few else (0.05, 0.05)))
    ax.set(xlabel=xlabel, ylabel=ylabel)
    for locator in (ax.xaxis.get_major_locator(), ax.yaxis.get_major_locator()):
        if isinstance(locator, MaxNLocator):  # Chosen ticks, and a log scale's, have no steps.
            locator.set_params(steps=[1, 2, 5, 10])
    if notes is not None:
        marks.annotate(ax, X, notes)
    if wrong is not None:
        marks.ring(ax, X[np.asarray(wrong, dtype=bool)], label="wrong")
    name_directly(ax)


def boundary(
    w: ArrayLike, b: float, *, shade: bool = True, ax: Axes | None = None, **style: Any
) -> None:
    """Draw w·x + b = 0 across the current view, and shade the side on which it is positive."""
    ax = ax or plt.gca()
    region, crossings = marks.positive_part(ax, w, b)
    ax.set_autoscale_on(False)
    if shade and len(region):
        ax.add_artist(Polygon(region, color=COLOURS[1], alpha=0.1, linewidth=0, zorder=0.8))
    line = Line2D(crossings[:, 0], crossings[:, 1], color=INK, zorder=1.5)
    line.set(**style)
    ax.add_line(line)
    if "label" in style:
        name_directly(ax)


def regions(score: Callable[[Array], ArrayLike], *, ax: Axes | None = None) -> None:
    """Like `boundary`, for any function that gives a score to each row of two features."""
    ax = ax or plt.gca()
    x1, x2, rows = _grid(ax)
    z = np.reshape(score(rows), x1.shape)
    ax.contourf(x1, x2, z, levels=[0, np.inf], colors=COLOURS[1], alpha=0.1, zorder=0.8)
    ax.contour(x1, x2, z, levels=[0], colors=INK, linewidths=2)


def ellipse(
    mean: ArrayLike, covariance: ArrayLike, *, ax: Axes | None = None, **style: Any
) -> None:
    """The ring that lies two standard deviations from the middle of a bell in two features."""
    ax = ax or plt.gca()
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = 2 * np.column_stack([np.cos(angles), np.sin(angles)])
    ring = np.asarray(mean) + circle @ np.linalg.cholesky(np.asarray(covariance)).T
    (line,) = ax.plot(*ring.T, color=INK, linestyle="-")
    line.set(**style)


def clouds(
    X: ArrayLike,
    y: ArrayLike,
    names: Sequence[str],
    *,
    bells: Iterable[tuple[ArrayLike, ArrayLike]] = (),
    scores: Callable[[Array], ArrayLike] | None = None,
    ax: Axes | None = None,
    **settings: Any,
) -> None:
    """Scatter two or three classes, numbered from 0. `settings` go to `Axes.set`.

    `bells` holds each class's mean and covariance, to be drawn as an ellipse. `scores` gives a
    column for each class, and a boundary is drawn wherever the winner changes.
    """
    if len(names) > len(_THREE_COLOURS):
        raise ValueError(f"clouds draws at most three classes, and was given {len(names)} names.")
    ax = ax or plt.gca()
    X, y = np.asarray(X, dtype=float), np.asarray(y)
    for k, name in enumerate(names):
        look: dict[str, Any] = {"color": _THREE_COLOURS[k], "marker": _THREE_MARKERS[k]}
        ax.scatter(X[y == k, 0], X[y == k, 1], s=14, alpha=0.55, linewidth=0, label=name, **look)
    ax.margins(0.1)
    ax.set(**settings)
    ax.axis(ax.axis())  # The points alone set the view, so that panels can be compared.
    for (mean, covariance), colour in zip(bells, _THREE_COLOURS, strict=False):
        ellipse(mean, covariance, ax=ax, color=colour, linewidth=1.6)
    if scores is not None:
        x1, x2, rows = _grid(ax)
        Z = np.asarray(scores(rows))
        for k in range(len(names)):
            lead = Z[:, k] - np.delete(Z, k, axis=1).max(axis=1)
            ax.contour(x1, x2, lead.reshape(x1.shape), levels=[0], colors=INK, linewidths=1.2)
    name_directly(ax)


def curves(
    x: ArrayLike,
    series: Mapping[str, ArrayLike],
    *,
    marker: str = "",
    ax: Axes | None = None,
    **settings: Any,
) -> None:
    """One named curve for each of `series`. `settings` go to `Axes.set`: xlabel, yscale, ..."""
    ax = ax or plt.gca()
    for name, values in series.items():
        ax.plot(x, values, label=name, marker=marker, markersize=5)
    ax.set(**settings)
    name_directly(ax)


def densities(
    x: ArrayLike,
    series: Mapping[str, ArrayLike],
    samples: Iterable[ArrayLike],
    *,
    ax: Axes | None = None,
    **settings: Any,
) -> None:
    """For class 0 and class 1, a named density curve over a histogram whose area is 1."""
    ax = ax or plt.gca()
    edges = np.linspace(np.min(x), np.max(x), 31).tolist()
    for (name, heights), sample, colour in zip(series.items(), samples, COLOURS, strict=True):
        ax.hist(sample, edges, density=True, color=colour, alpha=0.25)
        ax.plot(x, heights, color=colour, label=name)
    ax.set(**settings)
    name_directly(ax)


def bars(
    names: Sequence[str],
    series: Mapping[str, ArrayLike],
    *,
    classes: bool = True,
    ax: Axes | None = None,
    **settings: Any,
) -> None:
    """Filled and hollow bars: for two series side by side, or for one series by its signs.

    They take the colours of class 1 and class 0, unless `classes` is false.
    """
    ax = ax or plt.gca()
    colours = COLOURS if classes else ("0.3", "0.3")
    places = np.arange(len(names))
    width = 0.8 / len(series)
    for index, (name, values) in enumerate(series.items()):
        heights = np.asarray(values, dtype=float)
        filled = heights > 0 if len(series) == 1 else np.full(len(names), index == 0)
        ax.bar(
            places - 0.4 + (index + 0.5) * width,
            heights,
            width,
            label=name if len(series) > 1 else None,
            **_bar_style(filled, colours),
        )
    ax.set_xticks(places, names, parse_math=False)
    ax.xaxis.grid(False)
    ax.set(**settings)
    name_directly(ax)


def ranking(values: Mapping[str, float], *, xlabel: str, ax: Axes | None = None) -> None:
    """Horizontal bars for values with long names, first at the top, styled by their signs."""
    ax = ax or plt.gca()
    names, widths = zip(*values.items(), strict=True)
    ax.barh(range(len(names)), widths, **_bar_style(np.array(widths) > 0, COLOURS))
    labels = [name if len(name) <= 45 else f"{name[:22]}…{name[-22:]}" for name in names]
    ax.set_yticks(range(len(names)), labels, parse_math=False)
    ax.set(xlabel=xlabel, ylim=(len(names) - 0.4, -0.6))
    ax.yaxis.grid(False)


def reliability(
    y: ArrayLike, probabilities: Mapping[str, ArrayLike], *, ax: Axes | None = None
) -> None:
    """For each model, sort the points by p into ten equal groups: mean p against share of ones."""
    ax = ax or plt.gca()
    ax.plot([0, 1], [0, 1], color="0.45", linewidth=0.7, linestyle="-", zorder=1, label="perfect")
    for name, p in probabilities.items():
        observed, predicted = calibration_curve(y, p, n_bins=10, strategy="quantile")
        ax.plot(predicted, observed, marker="o", markersize=5, label=name)
    ax.set(xlabel="predicted probability", ylabel="share that are class 1")
    name_directly(ax)


def strips(
    scores: ArrayLike,
    y: ArrayLike,
    *,
    names: Sequence[str],
    xlabel: str,
    unknown: Mapping[str, float] | None = None,
    ax: Axes | None = None,
) -> None:
    """A strip of scores for each class and, between the two, a named row for each of `unknown`."""
    ax = ax or plt.gca()
    scores, y = np.asarray(scores, dtype=float), np.asarray(y)
    rows = sorted(dict({} if unknown is None else unknown).items(), key=lambda row: row[1])
    middles = -2.5, len(rows) + 1.5
    jitter = np.random.default_rng(0).uniform(-1, 1, len(scores))
    style = {"s": 45, "alpha": 0.8} if len(scores) <= 200 else {"s": 14, "alpha": 0.45}
    heights = np.where(y == 1, middles[1], middles[0]) + jitter
    marks.scatter(ax, np.column_stack([scores, heights]), y, ("", ""), **style)
    for height, (name, score) in enumerate(rows):
        ax.scatter(score, height, s=30, marker="D", color=INK, zorder=2.5)
        marks.write_beside(ax, score, height, name, on_left=score < 0)
    ax.axvline(0, color=INK, linewidth=1, linestyle="-", zorder=1)
    ax.set_yticks(middles, names, parse_math=False)
    ax.set_xlabel(xlabel)
    ax.margins(x=0.08)
    ax.yaxis.grid(False)


def images(pictures: ArrayLike, titles: Sequence[str], scale: str, *, signed: bool = False) -> None:
    """Rows of 64 numbers as 8 by 8 pictures on one scale, which is labelled `scale`.

    It is grey or, if `signed`, runs from class 0's colour through white at zero to class 1's.
    """
    pictures = np.asarray(pictures)
    reach = np.abs(pictures).max()
    low, high = (-reach, reach) if signed else (pictures.min(), pictures.max())
    rows = -(-len(pictures) // 5)
    figure, axes = plt.subplots(rows, 5, figsize=(8, 0.3 + 1.6 * rows), squeeze=False)
    for ax in axes.flat[len(pictures) :]:
        ax.set_visible(False)
    for ax, picture, title in zip(axes.flat, pictures, titles, strict=False):
        image = ax.imshow(
            picture.reshape(8, 8), _SIGNED if signed else "Greys", vmin=low, vmax=high
        )
        ax.set(title=title, xticks=[], yticks=[])
        ax.spines[:].set_visible(True)
    figure.colorbar(image, ax=axes, label=scale, shrink=0.9)


def _grid(ax: Axes) -> tuple[Array, Array, Array]:
    """Places all over the current view: each coordinate as a table, and both as rows."""
    left, right, bottom, top = ax.axis()
    x1, x2 = np.meshgrid(np.linspace(left, right, 200), np.linspace(bottom, top, 200))
    return x1, x2, np.column_stack([x1.ravel(), x2.ravel()])


def _bar_style(filled: Array, colours: Sequence[str]) -> dict[str, Any]:
    return {
        "color": [colours[1] if one else "white" for one in filled],
        "edgecolor": [colours[int(one)] for one in filled],
    }
