"""The explorer for handwritten digits (lesson 10)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from helpers.explore._explorer import Explorer, choice, panels, slider

Array = NDArray[Any]


def digit(X: Array, y: Array, probabilities: Callable[[Array], Array]) -> Explorer:
    """Choose a row of `X`, slide it sideways or fade it, and see its ten probabilities."""
    figure, (picture, chart) = panels(2, width=8, height=3.6)
    picture.set(xlim=(0, 8), ylim=(8, 0), aspect="equal", xlabel="column", ylabel="row")
    chart.set(
        xlim=(-0.6, 9.6), ylim=(0, 1.02), xticks=range(10), xlabel="digit", ylabel="probability"
    )

    def draw(row: int, shift: float, ink: float) -> None:
        pixels = ink * ndimage.shift(
            X[row].reshape(8, 8), (0, shift), order=1, mode="grid-constant"
        )
        p = probabilities(pixels.reshape(1, 64))[0]
        picture.pcolormesh(pixels, cmap="Greys", vmin=0, vmax=1)
        chart.vlines(range(10), 0, p, color="0.3", linewidth=16)
        picture.set_title(f"true label {y[row]}")
        chart.set_title(f"answer {np.argmax(p)}, with probability {p.max():.2f}")

    return Explorer(
        figure,
        draw,
        row=choice("example", {str(row + 1): row for row in range(len(X))}),
        shift=slider("shift", 0, -2, 2, 0.25),
        ink=slider("ink", 1, 0, 1, 0.1),
    )
