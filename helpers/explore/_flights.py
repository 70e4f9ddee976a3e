"""The explorer for Challenger's flights (lesson 08)."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from helpers import _marks as marks
from helpers.explore._controls import choice, slider
from helpers.explore._explorer import Drag, Explorer, Settings, panels, under
from helpers.logistic import newton, sigmoid

COLDEST = 25
WARMEST = 90
LAUNCH = 31
CUT_OFF = 1.96**2 / 2  # The fall in log-likelihood at the end of a 95% interval.


def flights(temperature: marks.Array, y: marks.Array) -> Explorer:
    """Move a flight or add one, and watch the fitted curve and its band."""
    figure, (ax,) = panels(1, width=8, height=4.4)
    ax.set(xlim=(COLDEST - 1, WARMEST + 1), ylim=(-0.22, 1.22), yticks=[0, 0.25, 0.5, 0.75, 1])
    ax.set(xlabel="launch temperature (°F)", ylabel="probability of damage")
    ax.axvline(LAUNCH, color="0.4", linestyle=":")
    for height, name in [(-0.16, "no damage"), (1.16, "damage")]:
        ax.text(
            LAUNCH + 2, height, name, color=marks.COLOURS[height > 0], weight="bold", va="center"
        )
    given = np.c_[temperature, y].tolist()
    rows = list(given)
    chosen = slider("flight", 1, 1, len(rows), 1)
    controls = {
        "degrees": slider("°F", rows[0][0], COLDEST, WARMEST, 1),
        "damage": choice("damage", {"no": 0, "yes": 1}, start=int(rows[0][1])),
    }

    def show(row: int) -> Settings:
        return {"flight": row + 1, "degrees": rows[row][0], "damage": rows[row][1]}

    def add(degrees: float = LAUNCH, damage: int = 0) -> Settings:
        rows.append([degrees, damage])
        chosen.max = len(rows)
        return show(len(rows) - 1)

    def start_again() -> Settings:
        rows[:] = given
        chosen.max = len(rows)
        return show(0)

    def draw(flight: float, degrees: float, damage: int) -> None:
        rows[round(flight) - 1] = [degrees, damage]
        across, labels = np.transpose(rows)
        marks.scatter(ax, places := _stacked(rows), labels, s=55, zorder=2.5)
        marks.ring(ax, places[[round(flight) - 1]], color=marks.ACCENT)
        _draw_fit(ax, across, labels)

    def grab(press: marks.Array) -> Drag:
        if (row := under(ax, _stacked(rows), press)) is None:
            add()
            row = len(rows) - 1
        return lambda trail, _: {
            "flight": row + 1,
            "degrees": round(trail[-1, 0]),
            "damage": int(trail[-1, 1] > 0.5),
        }

    # This comes before the explorer's own observer, which would copy one flight over another.
    chosen.observe(lambda change: explorer._set(show(round(change.new) - 1)), names="value")
    buttons = {"Add a flight": add, "Start again": start_again}
    explorer: Explorer = Explorer(figure, draw, {ax: grab}, buttons, flight=chosen, **controls)
    return explorer


def _stacked(rows: list[list[float]]) -> marks.Array:
    """Where to draw each flight, so that equal ones do not hide each other."""
    degrees, damage = np.transpose(rows)
    earlier = pd.Series(degrees).groupby([degrees, damage]).cumcount().to_numpy()
    return np.c_[degrees, damage + 0.045 * np.minimum(earlier, 4) * (2 * damage - 1)]


def _draw_fit(ax: Axes, degrees: marks.Array, y: marks.Array) -> None:
    # Measured from the launch, the bias is the score at the launch.
    A = np.c_[np.ones(len(y)), degrees - LAUNCH]
    fit = newton(A, y, np.zeros(2)) if np.ptp(y) and np.ptp(degrees) else None
    if fit is None or fit.covariance is None:
        why = "the two classes do not overlap" if np.ptp(degrees) else "all are at one temperature"
        ax.set_title(f"{len(y)} flights, and no best fit:\n{why}")
        return
    grid = np.arange(COLDEST - 1, WARMEST + 1.5, 0.5)
    a = np.c_[np.ones(len(grid)), grid - LAUNCH]
    scores = a @ _plausible_edge(A, y, fit.theta, fit.covariance)
    low, best, high = sigmoid([scores.min(axis=1), a @ fit.theta, scores.max(axis=1)])
    ax.fill_between(grid, low, high, color="black", alpha=0.12, linewidth=0)
    ax.plot(grid, best, color=marks.INK, linestyle="-")
    ax.text(WARMEST, high[-32:].max() + 0.02, "95% likelihood band", color="0.35", ha="right")
    at = np.searchsorted(grid, LAUNCH)
    w_error = np.sqrt(fit.covariance[1, 1])
    ax.set_title(
        f"{len(y)} flights: w = {fit.theta[1]:z.3f}, with standard error {w_error:.3f}\n"
        f"at {LAUNCH} °F: low {low[at]:.2f}, best {best[at]:.4f}, high {high[at]:.4f}"
    )


def _plausible_edge(
    A: marks.Array, y: marks.Array, best: marks.Array, covariance: marks.Array
) -> marks.Array:
    """A ring of (bias, weight) columns, at each of which the log-likelihood has fallen by CUT_OFF.

    A score's extremes on this ring are its profile-likelihood interval, so one ring serves for
    every temperature, and is quick enough to follow a drag.
    """
    angles = np.linspace(0, 2 * np.pi, 720, endpoint=False)
    rays = np.linalg.cholesky(covariance) @ [np.cos(angles), np.sin(angles)]
    against = (1 - 2 * y)[:, None]
    start, speed = against * (A @ best)[:, None], against * (A @ rays)
    target = np.logaddexp(0, start).sum() + CUT_OFF
    distance = np.full(len(angles), 1.96)
    for _ in range(12):  # Newton's method along each ray, where the loss is convex and rising.
        z = start + speed * distance
        distance -= (np.logaddexp(0, z).sum(axis=0) - target) / (speed * sigmoid(z)).sum(axis=0)
    return np.asarray(best[:, None] + rays * distance)
