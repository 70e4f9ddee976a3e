"""Explorers in which the learner moves a line or a point by hand (lessons 01 to 03)."""

import numpy as np
from matplotlib.axes import Axes

from helpers import _marks as marks
from helpers import plots
from helpers._arrays import Array
from helpers._marks import ACCENT, INK
from helpers.explore._controls import choice, slider
from helpers.explore._explorer import Drag, Explorer, Settings, panels, under
from helpers.logistic import LogisticModel, cross_entropy, sigmoid

LARGEST, NOTCH = np.array([3, 3, 10]), 0.05  # Of w₁, w₂ and b, and of a weight.


def line(X: Array, y: Array) -> Explorer:
    """Move a line, and watch each point's score and the errors."""
    figure, (ax,) = panels(1, width=6.4, height=4.4)
    held = _HeldLine(ax, X, y)

    def draw(w1: float, w2: float, b: float) -> None:
        marks.annotate(ax, X, [f"{score:+z.2f}" for score in held.draw(w1, w2, b)])
        if w1 == w2 == 0:
            ax.set_title(f"{ax.get_title()}; no line, as every score equals b")

    return Explorer(figure, draw, {ax: held.grab}, **held.sliders)


def confidence(X: Array, y: Array, w: Array, b: float) -> Explorer:
    """Scale `w` and `b` together: the line stays and the probabilities change."""
    figure, (plane, curve) = panels(2, width=9, height=4.2)
    plots.points(X, y, ax=plane)
    plots.boundary(w, b, ax=plane)
    z = X @ w + b
    grid = np.linspace(z.min() - 1, z.max() + 1, 300)
    curve.set(xlim=grid[[0, -1]], ylim=(-0.05, 1.05), xlabel="score before scaling", ylabel="p")

    def draw(scale: float) -> None:
        p = sigmoid(scale * z)
        marks.annotate(plane, X, [f"{value:.2f}" for value in p])
        plane.set_title(f"p beside each point; {np.sum((scale * z > 0) != y)} of {len(y)} wrong")
        curve.plot(grid, sigmoid(scale * grid), color=INK, linestyle="-", zorder=1)
        marks.scatter(curve, np.c_[z, p], y, s=70, zorder=2.5)
        curve.set_title(f"w and b multiplied by {scale:g}")

    scales = {f"{scale:g}": scale for scale in (0, 0.1, 0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 20)}
    return Explorer(figure, draw, scale=choice("scale", scales, start=4))


def losses(X: Array, y: Array) -> Explorer:
    """Move a line, and watch each point slide along the loss curve."""
    figure, (plane, curve) = panels(2, width=9, height=4.2)
    held = _HeldLine(plane, X, y)
    _draw_loss_curve(curve, reach=8)

    def draw(w1: float, w2: float, b: float) -> None:
        margin, loss = _put_on_curve(curve, held.draw(w1, w2, b), y).T
        marks.annotate(plane, X, [f"{value:.2f}" for value in loss])
        beyond = f" ({count} off the chart)" if (count := np.sum(abs(margin) > 8)) else ""
        curve.set_title(f"mean loss {loss.mean():.3f}{beyond}")

    return Explorer(figure, draw, {plane: held.grab}, **held.sliders)


def outlier(X: Array, y: Array, w: Array, b: float) -> Explorer:
    """Move one point: its loss under the model `w`, `b`, and the best fit to all the points."""
    figure, (plane, curve) = panels(2, width=9, height=4.2)
    size = np.ptp(X, axis=0).max()
    low = X.min(axis=0) - [0.5 * size, 1.5 * size]
    high = X.max(axis=0) + 0.5 * size
    plane.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), xlabel="$x_1$", ylabel="$x_2$")
    plots.boundary(w, b, label="fixed line", ax=plane)
    _draw_loss_curve(curve, reach=np.abs(marks.positive_part(plane, [0, 0], 1)[0] @ w + b).max())
    reach, now = np.ceil(high - low), np.array(X, dtype=float)

    def draw(point: int, across: float, up: float) -> None:
        now[:] = X
        now[point] = np.clip(X[point] + [across, up], low, high)
        marks.scatter(plane, now, y, ("class 0", "class 1"), s=45, zorder=2.5)
        on_curve = _put_on_curve(curve, now @ w + b, y)
        for ax, places in [(plane, now), (curve, on_curve)]:
            marks.ring(ax, places[[point]], color=ACCENT)
        # While a line can split the points, only this trace of a penalty keeps the weights finite.
        best = LogisticModel(l2=1e-6).fit(now, y)
        _draw_best_fit(plane, best.coef_[0], best.intercept_[0])
        lowest = cross_entropy(y, now @ best.coef_[0] + best.intercept_)
        plane.set_title(f"mean loss: fixed line {on_curve[:, 1].mean():.3f}, best fit {lowest:.3f}")
        curve.set_title("this point: margin {:+z.2f}, loss {:.2f}".format(*on_curve[point]))

    def grab(press: Array) -> Drag | None:
        if (point := under(plane, now, press)) is None:
            return None
        names = ("point", "across", "up")
        return lambda trail, _: dict(zip(names, [point, *(trail[-1] - X[point])], strict=True))

    return Explorer(
        figure,
        draw,
        {plane: grab},
        point=choice("point", {str(row + 1): row for row in range(len(X))}),
        across=slider("across", 0, -reach[0], reach[0], 0.25),
        up=slider("up", 0, -reach[1], reach[1], 0.25),
    )


class _HeldLine:
    """A line among points. Either of its knobs turns it about the other; elsewhere, it slides."""

    def __init__(self, ax: Axes, X: Array, y: Array) -> None:
        plots.points(X, y, ax=ax)
        self.ax = ax
        self.X = X
        self.y = y
        self.knobs = np.empty((0, 2))
        self.just_turned = False
        self.sliders = {
            "w1": slider("w₁", 1, -LARGEST[0], LARGEST[0], NOTCH),
            "w2": slider("w₂", 1, -LARGEST[1], LARGEST[1], NOTCH),
            "b": slider("b", -3, -LARGEST[2], LARGEST[2], 0.25),
        }

    def draw(self, w1: float, w2: float, b: float) -> Array:
        self.w = np.array([w1, w2])
        z = self.X @ self.w + b
        wrong = (z > 0) != self.y
        plots.boundary(self.w, b, ax=self.ax)
        if self.just_turned and self.w.any():  # They stay in the hand, as far as notches allow.
            self.knobs -= np.outer(self.knobs @ self.w + b, self.w) / (self.w @ self.w)
        else:
            ends = marks.positive_part(self.ax, self.w, b)[1]
            self.knobs = 0.78 * ends + 0.22 * ends[::-1]
        self.just_turned = False
        self.ax.plot(*self.knobs.T, "s", ms=10, ls="", color=ACCENT, mec="white", zorder=3.5)
        marks.ring(self.ax, self.X[wrong])
        self.ax.set_title(f"{wrong.sum()} of {len(z)} wrong (ringed)")
        return z

    def grab(self, press: Array) -> Drag | None:
        w = self.w
        knob = under(self.ax, self.knobs, press)
        if knob is None:
            return (lambda trail, released: _through(trail[-1], w, released)) if w.any() else None
        pivot = self.knobs[1 - knob].copy()

        def square_to(place: Array) -> Array:
            return (place - pivot)[::-1] * [1, -1] / np.linalg.norm(place - pivot)

        length = square_to(self.knobs[knob]) @ w  # With a sign, so that the sides do not swap.

        def turn(trail: Array, released: bool) -> Settings:
            if under(self.ax, trail[-1:], pivot) is None:  # Any nearer gives no direction.
                self.knobs[knob] = trail[-1]
            self.just_turned = True
            return _through(pivot, length * square_to(self.knobs[knob]), released)

        return turn


def _through(place: Array, w: Array, released: bool) -> Settings:
    """The line through `place`, scaled down if the sliders could not hold it."""
    w = w / max(1, *np.abs([*w, w @ place]) / LARGEST)
    if released:  # The weights go to their notches first, so that the bias can make up for it.
        w = (w / NOTCH).round() * NOTCH
    return {"w1": w[0], "w2": w[1], "b": -w @ place}


def _draw_best_fit(ax: Axes, w: Array, b: float) -> None:
    ends = marks.positive_part(ax, w, b)[1]
    ax.plot(*ends.T, color=ACCENT, linestyle="--")
    if len(ends):
        left, right = np.array(sorted(ends.tolist()))
        # At the lower end, away from the points and their classes' names.
        end, side = (right, "right") if right[1] <= left[1] else (left, "left")
        name = ax.text(end[0], end[1], "    best fit    \n", color=ACCENT, weight="bold", ha=side)
        name.set(rotation=np.degrees(np.arctan2(*(right - left)[::-1])), va="center")
        name.set(rotation_mode="anchor", transform_rotates_text=True)


def _draw_loss_curve(ax: Axes, reach: float) -> None:
    grid = np.linspace(-reach, reach, 200)
    ax.plot(grid, np.logaddexp(0, -grid), zorder=1)
    ax.set(xlabel="margin: the score towards the true class", ylabel="loss of one point")


def _put_on_curve(ax: Axes, z: Array, y: Array) -> Array:
    margin = np.where(y == 1, z, -z)
    places = np.c_[margin, np.logaddexp(0, -margin)]
    marks.scatter(ax, places, y, s=70, zorder=2.5)
    return places
