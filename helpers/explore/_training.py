"""Explorers that replay a training run (lessons 04 and 05). A path has a row (w₁, w₂, b) a step."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from helpers import plots
from helpers.explore._explorer import Explorer, choice, panels
from helpers.logistic import cross_entropy

Array = NDArray[Any]
TRAIL: dict[str, Any] = {"color": "#AA4499", "linestyle": "-", "marker": "o", "markevery": [-1]}


def descent(X: Array, y: Array, paths: Mapping[float, Array]) -> Explorer:
    """Choose a learning rate and a step: the boundary, the path over the loss, and the curve."""
    figure, (plane, surface, curve) = panels(3, width=10, height=3.8)
    plots.points(X, y, ax=plane)
    last = min(len(path) for path in paths.values()) - 1
    stops = sorted(
        {0, last, *(k * 10**e for e in range(7) for k in (1, 2, 3, 5) if k * 10**e < last)}
    )
    # More steps than these could not be told apart on a log axis.
    steps = np.union1d(np.geomspace(1, last, 200).round().astype(int), stops)
    losses = {rate: _losses(X, y, path[steps]) for rate, path in paths.items()}
    best = paths[min(losses, key=lambda rate: losses[rate][-1])][-1]
    _draw_surface(surface, X, y, best, np.concatenate(list(paths.values())))
    every = np.concatenate(list(losses.values()))
    curve.set_xscale("symlog", linthresh=1, linscale=0.4)
    curve.set(xlim=(0, last * 1.5), yscale="log", xlabel="step", ylabel="loss (log scale)")
    curve.set_ylim(every.min() * 0.8, every.max() * 1.2)

    def draw(rate: float, step: int) -> None:
        path, so_far = paths[rate], steps <= step
        _draw_model(plane, X, y, path[step])
        surface.plot(*path[steps[so_far], 1:].T, linewidth=1.2, **TRAIL)
        curve.plot(steps[so_far], losses[rate][so_far], linewidth=1.2, **TRAIL)
        surface.set_title(f"w₂ = {path[step, 1]:.2f}, b = {path[step, 2]:.2f}")
        curve.set_title(f"loss {losses[rate][so_far][-1]:.4f}")

    return Explorer(
        figure,
        draw,
        rate=choice("rate α", {f"{rate:g}": rate for rate in paths}, start=len(paths) // 2),
        step=choice("step", {f"{stop:,}": stop for stop in stops}, start=len(stops) - 1),
    )


def epochs(X: Array, y: Array, path: Array) -> Explorer:
    """Step through the epochs: the boundary beside the loss curve."""
    figure, (plane, curve) = panels(2, width=9)
    plots.points(X, y, ax=plane)
    losses = _losses(X, y, path)
    curve.plot(losses, color="0.75")
    curve.set(yscale="log", xlabel="epoch", ylabel="loss (log scale)")

    def draw(epoch: int) -> None:
        _draw_model(plane, X, y, path[epoch])
        curve.plot(losses[: epoch + 1], **TRAIL)
        curve.set_title(f"loss {losses[epoch]:.4f}")

    numbers = {str(epoch): epoch for epoch in range(len(path))}
    return Explorer(figure, draw, epoch=choice("epoch", numbers, start=min(3, len(path) - 1)))


def _losses(X: Array, y: Array, models: Array) -> Array:
    return np.array([cross_entropy(y, X @ model[:2] + model[2]) for model in models])


def _draw_model(ax: Axes, X: Array, y: Array, model: Array) -> None:
    plots.boundary(model[:2], model[2], ax=ax)
    ax.set_title(f"{np.sum((X @ model[:2] + model[2] > 0) != y):,} of {len(y):,} wrong")


def _draw_surface(ax: Axes, X: Array, y: Array, best: Array, visited: Array) -> None:
    """Contours of the loss over (w₂, b), with w₁ held where the best run left it."""
    low, high = visited.min(axis=0) - 1, visited.max(axis=0) + 1
    w2, b = np.meshgrid(np.linspace(low[1], high[1], 60), np.linspace(low[2], high[2], 60))
    models = np.column_stack([np.full(w2.size, best[0]), w2.ravel(), b.ravel()])
    height = _losses(X, y, models).reshape(w2.shape)
    levels = height.min() * np.array([1.1, 1.5, 2.5, 5, 10, 20])
    ax.contour(w2, b, height, levels=levels, colors="0.65", linewidths=0.8)
    ax.plot(best[1], best[2], "+", markersize=16, color=plots._INK)
    ax.set(xlabel="$w_2$", ylabel="$b$")
    ax.locator_params(steps=[1, 2, 5, 10])
    ax.grid(False)
