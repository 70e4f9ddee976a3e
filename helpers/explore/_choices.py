"""Explorers for the choices around a fit: penalty, threshold and amount of data."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from helpers import _marks as marks
from helpers import plots
from helpers._arrays import Array
from helpers._labels import name_directly
from helpers._marks import ACCENT, COLOURS, INK
from helpers.explore._controls import choice, slider
from helpers.explore._explorer import Explorer, panels
from helpers.logistic import sigmoid

POINTER: dict[str, Any] = {"color": ACCENT, "linestyle": "-", "linewidth": 1.5}


def penalty(strengths: Array, weights: Array, losses: Mapping[str, Sequence[float]]) -> Explorer:
    """Choose a penalty: its row of `weights`, and its place on the curves of `losses`."""
    figure, (left, right) = panels(2, width=9, height=4.2)
    places = np.arange(1, weights.shape[1] + 1)
    reach = np.abs(weights).max() * 1.5
    left.set_yscale("symlog", linthresh=1)
    left.set(xlim=(0, len(places) + 1), ylim=(-reach, reach), xlabel="feature")
    left.set_ylabel("weight (log scale beyond ±1)")
    plots.curves(strengths, losses, xscale="log", xlabel="penalty", ylabel="loss", ax=right)

    def draw(index: int) -> None:
        colours = [COLOURS[int(weight > 0)] for weight in weights[index]]
        left.vlines(places, 0, weights[index], colors=colours, linewidth=5)
        left.set_title(f"{np.sum(weights[index] < 0)} of {len(places)} weights are negative")
        right.axvline(strengths[index], **POINTER)
        right.set_title(", ".join(f"{name} {loss[index]:.3f}" for name, loss in losses.items()))

    options = {f"{strength:g}": index for index, strength in enumerate(strengths)}
    return Explorer(figure, draw, index=choice("penalty", options, start=len(options) // 2))


def costs(y: Array, p: Array, false_alarm_cost: float = 1) -> Explorer:
    """Choose what a false alarm costs, in misses, and a threshold: the errors and their cost."""
    figure, (spread, curve) = panels(2, width=9, height=4.2)
    is_one = np.asarray(y) == 1
    p = np.asarray(p)
    # The heights are random, and only keep the points apart.
    heights = is_one + np.random.default_rng(0).uniform(-0.35, 0.35, len(p))
    some = slice(None, None, 1 + len(p) // 3_000)
    plots.points(np.c_[p, heights][some], is_one[some], xlabel="p", ylabel="true class", ax=spread)
    spread.set(xlim=(-0.02, 1.02), yticks=[0, 1])
    curve.set(xlim=(0, 1), ylim=(0, 2), xlabel="threshold", ylabel="cost, relative to no model")
    thresholds = np.arange(101) / 100
    alarms = np.array([np.sum((p > threshold) & ~is_one) for threshold in thresholds])
    misses = np.array([np.sum((p <= threshold) & is_one) for threshold in thresholds])

    def draw(ratio: float, threshold: float) -> None:
        cost = (ratio * alarms + misses) / len(p)
        at = round(threshold * 100)
        no_model = min(ratio * np.mean(~is_one), np.mean(is_one)) or 1
        curve.plot(thresholds, cost / no_model, color=INK, linestyle="-")
        theory = ratio / (ratio + 1)
        curve.axvline(theory, color="0.5", linestyle=":")
        marks.write_beside(curve, theory, 1.9, f"theory: {theory:.2f}", on_left=theory > 0.5)
        for ax in (spread, curve):
            ax.axvline(threshold, **POINTER)
        spread.set_title(f"{alarms[at]:,} false positives, {misses[at]:,} false negatives")
        curve.set_title(f"mean cost {cost[at]:.3f}")

    offered = sorted({0.05, 0.1, 0.25, 0.5, 1, 2, 4, 9, 19, false_alarm_cost})
    ratios = {f"{ratio:g}": ratio for ratio in offered}
    start = list(ratios).index(f"{false_alarm_cost:g}")
    threshold = round(false_alarm_cost / (false_alarm_cost + 1), 2)
    return Explorer(
        figure,
        draw,
        ratio=choice("false positive costs", ratios, start=start),
        threshold=slider("threshold", threshold, 0, 1, 0.01),
    )


def training_size(y: Array, scores: Mapping[int, Mapping[str, Array]]) -> Explorer:
    """Choose a training size: two models' scores against each other, and their reliability."""
    figure, (plane, diagram) = panels(2, width=9, height=4.4)
    first, second = next(iter(scores.values()))
    plane.set(xlim=(-40, 40), ylim=(-15, 15), xlabel=f"{first} score", ylabel=f"{second} score")
    diagram.axis((-0.05, 1.05, -0.05, 1.05))

    def draw(size: int) -> None:
        z = np.column_stack(list(scores[size].values()))
        marks.scatter(plane, z[:600], y[:600], ("class 0", "class 1"), s=16, alpha=0.55)
        diagram.set_prop_cycle(None)
        plots.reliability(y, {name: sigmoid(z) for name, z in scores[size].items()}, ax=diagram)
        name_directly(plane)
        errors = np.mean((z > 0) != y[:, None], axis=0)
        plane.set_title(f"wrong: {first} {errors[0]:.1%}, {second} {errors[1]:.1%}")
        diagram.set_title(f"trained on {size:,}")

    sizes = {f"{size:,}": size for size in scores}
    return Explorer(figure, draw, size=choice("training size", sizes, start=len(sizes) - 1))
