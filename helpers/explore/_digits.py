"""The explorer for handwritten digits (lesson 10)."""

from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from helpers._arrays import Array
from helpers.explore._controls import choice, slider
from helpers.explore._explorer import Drag, Explorer, Settings, panels

# The data's digits were drawn on finer paper too, and each pixel is the share of its square inked.
FINE, PEN = 16, 22


def digit(X: Array, y: Array, probabilities: Callable[[Array], Array]) -> Explorer:
    """Choose a row of `X` or draw a digit, shift it or fade it, and see its ten probabilities."""
    figure, (picture, chart) = panels(2, width=8, height=3.6)
    picture.set(xlim=(0, 8), ylim=(8, 0), aspect="equal", xlabel="column", ylabel="row")
    chart.set(
        xlim=(-0.6, 9.6), ylim=(0, 1.02), xticks=range(10), xlabel="digit", ylabel="probability"
    )
    paper = Image.new("L", (8 * FINE, 8 * FINE))
    pen = ImageDraw.Draw(paper)
    examples = choice("example", {str(row + 1): row for row in range(len(X))} | {"blank": -1})
    shifts = slider("shift", 0, -2, 2, 0.25)

    def clear() -> Settings:
        paper.paste(0, (0, 0, *paper.size))
        return {"row": -1, "shift": 0, "ink": 1}

    def draw(row: int, shift: float, ink: float) -> None:
        drawn = np.asarray(paper.reduce(FINE)) / 255
        pixels = np.maximum(drawn, X[row].reshape(8, 8) if row >= 0 else 0)
        pixels = ink * ndimage.shift(pixels, (0, shift), order=1, mode="grid-constant")
        p = probabilities(pixels.reshape(1, 64))[0]
        picture.pcolormesh(pixels, cmap="Greys", vmin=0, vmax=1)
        chart.vlines(range(10), 0, p, color="0.3", linewidth=16)
        added = ", with your ink" * bool(drawn.any())
        picture.set_title(f"true label {y[row]}{added}" if row >= 0 else "draw here")
        chart.set_title(f"answer {np.argmax(p)}, with probability {p.max():.2f}")

    def grab(press: Array) -> Drag:
        def stroke(trail: Array, released: bool) -> Settings:
            nonlocal press
            places = FINE * (np.vstack([press, trail]) - [shifts.value, 0])
            pen.line(places.ravel().tolist(), fill=255, width=PEN)
            for place in places.tolist():
                pen.circle(place, PEN / 2, fill=255)
            press = trail[-1]
            return {"ink": 1}

        return stroke

    examples.observe(lambda _: clear(), names="value")  # Each example starts on clean paper.
    controls = {"row": examples, "shift": shifts, "ink": slider("ink", 1, 0, 1, 0.1)}
    return Explorer(figure, draw, {picture: grab}, {"Clear": clear}, **controls)
