"""Explorers that replay a training run (lessons 04 and 05). A path has a row (w₁, w₂, b) a step."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers import plots
from helpers._arrays import Array
from helpers._marks import ACCENT, INK
from helpers.explore._controls import choice, slider
from helpers.explore._explorer import Drag, Explorer, Settings, panels
from helpers.logistic import cross_entropy, sigmoid

TRAIL: dict[str, Any] = {"color": ACCENT, "linestyle": "-", "marker": "o", "markevery": [-1]}
NOTCH = 0.2
PREVIEW = 100  # The steps that are shown while the start is being dragged.


def descent(X: Array, y: Array, paths: Mapping[float, Array]) -> Explorer:
    """Choose a rate, a step and a start: the boundary, the path over the loss, and the curve."""
    figure, (plane, surface, curve) = panels(3, width=9.4, height=3.6)
    plots.points(X, y, ax=plane)
    last = min(len(path) for path in paths.values()) - 1
    stops = sorted(
        {0, last, *(k * 10**e for e in range(7) for k in (1, 2, 3, 5) if k * 10**e < last)}
    )
    # More steps than these could not be told apart on a log axis.
    steps = np.union1d(np.geomspace(1, last, 200).round().astype(int), stops)
    losses = {rate: _losses(X, y, path[steps]) for rate, path in paths.items()}
    best = paths[min(losses, key=lambda rate: losses[rate][-1])][-1]
    visited = np.concatenate(list(paths.values()))
    origin = next(iter(paths.values()))[0]
    low = np.floor(visited.min(axis=0) - 1)
    high = np.ceil(visited.max(axis=0) + 1)
    every = np.concatenate([*losses.values(), _draw_surface(surface, X, y, best, low, high)])
    curve.set_xscale("symlog", linthresh=1, linscale=0.4)
    curve.set(xlim=(0, last * 1.5), yscale="log", xlabel="step", ylabel="loss (log scale)")
    curve.set_ylim(every.min() * 0.8, every.max() * 1.2)

    @lru_cache(maxsize=16)
    def run(rate: float, start: tuple[float, ...], count: int) -> tuple[Array, Array]:
        if np.abs(start - origin).max() <= 0.51 * NOTCH:
            return paths[rate][steps], losses[rate]
        models = _descend(X, y, rate, start, count)[steps[steps <= count]]
        return models, _losses(X, y, models)

    def draw(rate: float, step: int, w1: float, w2: float, b: float) -> None:
        whole = run(rate, (w1, w2, b), last if step > PREVIEW else step)
        models, heights = (part[: np.sum(steps <= step)] for part in whole)
        _draw_model(plane, X, y, models[-1])
        surface.plot(*models[:, 1:].T, linewidth=1.2, **TRAIL)
        surface.plot(*models[0, 1:], "o", color=ACCENT, mfc="white")
        curve.plot(steps[: len(heights)], heights, linewidth=1.2, **TRAIL)
        surface.set_title("w₂ = {:z.2f}, b = {:z.2f}".format(*models[-1, 1:]))
        curve.set_title(f"loss {heights[-1]:.4f}")

    def grab(press: Array) -> Drag:
        wanted = controls["step"].value

        def start_at(trail: Array, released: bool) -> Settings:
            step = min(wanted, last if released else PREVIEW)
            return {"w1": best[0], "w2": trail[-1, 0], "b": trail[-1, 1], "step": step}

        return start_at

    controls = {
        "rate": choice("rate α", {f"{rate:g}": rate for rate in paths}, start=len(paths) // 2),
        "step": choice("step", {f"{stop:,}": stop for stop in stops}, start=len(stops) - 1),
    }
    for at, (name, shown) in enumerate({"w1": "w₁", "w2": "w₂", "b": "b"}.items()):
        controls[name] = slider(f"first {shown}", origin[at], low[at], high[at], NOTCH)
    buttons = {"Start as before": lambda: dict(zip(("w1", "w2", "b"), origin, strict=True))}
    return Explorer(figure, draw, {surface: grab}, buttons, **controls)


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


def _descend(X: Array, y: Array, rate: float, start: tuple[float, ...], count: int) -> Array:
    """Lesson 04's loop, with the bias as a third weight."""
    A = np.c_[X, np.ones(len(y))]
    path = [np.array(start)]
    for _ in range(count):
        path.append(path[-1] - rate / len(y) * (sigmoid(A @ path[-1]) - y) @ A)
    return np.array(path)


def _losses(X: Array, y: Array, models: Array) -> Array:
    return np.array([cross_entropy(y, X @ model[:2] + model[2]) for model in models])


def _draw_model(ax: Axes, X: Array, y: Array, model: Array) -> None:
    plots.boundary(model[:2], model[2], ax=ax)
    ax.set_title(f"{np.sum((X @ model[:2] + model[2] > 0) != y):,} of {len(y):,} wrong")


def _draw_surface(ax: Axes, X: Array, y: Array, best: Array, low: Array, high: Array) -> Array:
    """Contours of the loss over (w₂, b), with w₁ held where the best run left it."""
    w2, b = np.meshgrid(np.linspace(low[1], high[1], 60), np.linspace(low[2], high[2], 60))
    heights = _losses(X, y, np.column_stack([np.full(w2.size, best[0]), w2.ravel(), b.ravel()]))
    levels = heights.min() * np.array([1.1, 1.5, 2.5, 5, 10, 20])
    contours = ax.contour(w2, b, heights.reshape(w2.shape), levels, colors="0.6", linewidths=0.8)
    ax.clabel(contours, levels[3:], fmt="%.1f", fontsize=8, colors="0.3")
    ax.plot(best[1], best[2], "+", markersize=16, color=INK)
    ax.set(xlabel="$w_2$", ylabel="$b$")
    ax.locator_params(steps=[1, 2, 5, 10])
    ax.grid(False)
    return heights
