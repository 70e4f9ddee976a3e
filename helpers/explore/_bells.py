"""The explorer for two bell-shaped classes (lesson 15)."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from scipy.stats import multivariate_normal

from helpers import _marks as marks
from helpers import plots
from helpers._arrays import Array
from helpers.explore._controls import slider
from helpers.explore._explorer import Drag, Explorer, Settings, panels, under

REACH = 6
# Each slider's label, then its lowest value, highest value and step.
SLIDERS = {
    "mean1": ("mean x₁", -3, 3, 0.25),
    "mean2": ("mean x₂", -3, 3, 0.25),
    "sd1": ("sd x₁", 0.5, 2, 0.1),
    "sd2": ("sd x₂", 0.5, 2, 0.1),
    "correlation": ("correlation", -0.9, 0.9, 0.1),
}


class Bell(NamedTuple):
    mean1: float
    mean2: float
    sd1: float = 1
    sd2: float = 1
    correlation: float = 0

    @property
    def mean(self) -> Array:
        return np.array([self.mean1, self.mean2])

    @property
    def covariance(self) -> Array:
        together = self.correlation * self.sd1 * self.sd2
        return np.array([[self.sd1**2, together], [together, self.sd2**2]])

    def handles(self, side: int) -> Array:
        """The middle, then the ellipse's furthest points across and up, or the opposite ones."""
        furthest = 2 * self.covariance / [[self.sd1], [self.sd2]]
        return self.mean + np.vstack([[0, 0], side * furthest])

    def pulled(self, side: int, handle: int, to: Array) -> "Bell":
        across, up = side * (to - self.mean) / 2
        if handle == 0:
            return self._replace(mean1=to[0], mean2=to[1])
        if handle == 1:
            return self._replace(sd1=across, correlation=up / self.sd2)
        return self._replace(sd2=up, correlation=across / self.sd1)


START = Bell(-1, 0), Bell(1, 0)
SIDES = -1, 1  # Each class has its handles on its own side, so that they seldom hide each other.


def bells() -> Explorer:
    """Drag and stretch two equally common classes, and see what three models make of them."""
    figure, axes = panels(3, width=9.6, height=3.6)
    for ax in axes:
        ax.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), xlabel="$x_1$", aspect="equal")
    axes[0].set_ylabel("$x_2$")
    start = _settings(0, START[0]) | _settings(1, START[1])
    controls = {
        f"{name}_{k}": slider(f"class {k} {label}", start[f"{name}_{k}"], *notches)
        for name, (label, *notches) in SLIDERS.items()
        for k in (0, 1)
    }
    standard = _spiral(20_000)

    def classes() -> list[Bell]:
        return [Bell(*(controls[f"{name}_{k}"].value for name in SLIDERS)) for k in (0, 1)]

    def draw(**_: float) -> None:
        truth = classes()
        points = [bell.mean + standard @ np.linalg.cholesky(bell.covariance).T for bell in truth]
        for ax, (name, covariances) in zip(axes, _beliefs(truth).items(), strict=True):
            score = partial(_score, truth, covariances)
            plots.regions(score, ax=ax)
            _draw_classes(ax, truth, covariances)
            error = (np.mean(score(points[0]) > 0) + np.mean(score(points[1]) <= 0)) / 2
            ax.set_title(f"{name}: {error:.1%} wrong")

    def grab(ax: Axes, press: Array) -> Drag | None:
        truth = classes()
        handles = np.vstack([truth[k].handles(SIDES[k]) for k in (0, 1)])
        if (held := under(ax, handles, press)) is None:
            return None
        k, handle = divmod(held, 3)
        offset = handles[held] - press  # So that a press alone moves nothing.
        return lambda trail, _: _settings(k, truth[k].pulled(SIDES[k], handle, trail[-1] + offset))

    grabs = {ax: partial(grab, ax) for ax in axes}
    return Explorer(figure, draw, grabs, {"Start again": lambda: start}, **controls)


def _settings(k: int, bell: Bell) -> Settings:
    return {f"{name}_{k}": value for name, value in bell._asdict().items()}


def _beliefs(truth: Sequence[Bell]) -> dict[str, list[Array]]:
    """The covariances that each model would settle on, given unlimited data."""
    own = [bell.covariance for bell in truth]
    return {
        "naive Bayes": [np.diag(np.diag(covariance)) for covariance in own],
        "LDA": [(own[0] + own[1]) / 2] * 2,
        "QDA": own,
    }


def _score(truth: Sequence[Bell], covariances: Sequence[Array], X: Array) -> Array:
    log_0, log_1 = (multivariate_normal.logpdf(X, truth[k].mean, covariances[k]) for k in (0, 1))
    return log_1 - log_0


def _spiral(count: int) -> Array:
    """A standard bell's points, laid like a sunflower's seeds: far more even than random ones."""
    places = np.arange(count) + 0.5
    radii = np.sqrt(-2 * np.log(places / count))
    angles = np.pi * (3 - np.sqrt(5)) * places
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def _draw_classes(ax: Axes, truth: Sequence[Bell], believed: Sequence[Array]) -> None:
    for k, bell in enumerate(truth):
        colour = marks.COLOURS[k]
        plots.ellipse(bell.mean, bell.covariance, ax=ax, color=colour, linewidth=1.6)
        plots.ellipse(bell.mean, believed[k], ax=ax, color=colour, linewidth=1.1, linestyle="--")
        look: Settings = {"color": colour, "linestyle": "", "zorder": 3}
        middle, *edges = bell.handles(SIDES[k])
        ax.plot(*middle, marker=marks.MARKERS[k], markersize=(12, 9)[k], **look)
        ax.plot(*np.transpose(edges), marker="s", markersize=7, markerfacecolor="white", **look)
