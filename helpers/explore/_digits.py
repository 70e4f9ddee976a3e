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
DIGIT_SIZE = np.array([5, 8])  # The data's digits were scaled to about this width and height.
# Across and down. With no limit, the wobble in a 1 or a dash would fill the box.
MOST_STRETCH = np.array([1.5, 3])
TRAIL = "#56b4e9"  # Shows on white paper and on black ink.


def digit(X: Array, y: Array, probabilities: Callable[[Array], Array]) -> Explorer:
    """Choose a row of `X` or draw a digit, shift it or fade it, and see its ten probabilities.

    A drawing on blank paper is scaled and centred. Ink on an example stays where it is put.
    """
    figure, (picture, chart) = panels(2, width=8, height=3.6)
    picture.set(xlim=(0, 8), ylim=(8, 0), aspect="equal", xlabel="column", ylabel="row")
    chart.set(
        xlim=(-0.6, 9.6), ylim=(0, 1.02), xticks=range(10), xlabel="digit", ylabel="probability"
    )
    strokes: list[Array] = []
    examples = choice("example", {str(row + 1): row for row in range(len(X))} | {"blank": -1})
    shifts = slider("shift", 0, -2, 2, 0.25)

    def clear() -> Settings:
        strokes.clear()
        return {"row": -1, "shift": 0, "ink": 1}

    def draw(row: int, shift: float, ink: float) -> None:
        if row >= 0:
            pixels = np.maximum(_inked(strokes), X[row].reshape(8, 8))
            inked = ", with your ink" if strokes else ""
            picture.set_title(f"true label {y[row]}{inked}")
        else:
            pixels = _inked(_scaled_and_centred(strokes))
            picture.set_title("your line, scaled and centred" if strokes else "draw here")
            for across, down in map(np.transpose, strokes):
                picture.plot(across + shift, down, "o-", color=TRAIL, markevery=[0], markersize=3)
        pixels = ink * ndimage.shift(pixels, (0, shift), order=1, mode="grid-constant")
        picture.pcolormesh(pixels, cmap="Greys", vmin=0, vmax=1)
        if not pixels.any():
            chart.set_title("no ink, so no answer")
            return
        p = probabilities(pixels.reshape(1, 64))[0]
        chart.vlines(range(10), 0, p, color="0.3", linewidth=16)
        chart.set_title(f"answer {np.argmax(p)}, with probability {p.max():.2f}")

    def grab(press: Array) -> Drag:
        strokes.append(press[None] - [shifts.value, 0])

        def stroke(trail: Array, released: bool) -> Settings:
            if strokes:  # A key can clear the paper while the pointer is down.
                strokes[-1] = np.vstack([strokes[-1], trail - [shifts.value, 0]])
            return {"ink": 1}

        return stroke

    examples.observe(lambda _: clear(), names="value")  # Each example starts on clean paper.
    controls = {"row": examples, "shift": shifts, "ink": slider("ink", 1, 0, 1, 0.1)}
    return Explorer(figure, draw, {picture: grab}, {"Clear": clear}, **controls)


def _scaled_and_centred(strokes: list[Array]) -> list[Array]:
    """The pen's path is scaled, and not its ink, so that a small digit keeps its holes."""
    if not strokes:
        return []
    places = np.vstack(strokes)
    low, high = places.min(axis=0), places.max(axis=0)
    scales = (DIGIT_SIZE - PEN / FINE) / np.maximum(high - low, 1 / FINE)
    scales = np.minimum(scales, MOST_STRETCH * scales.min())
    return [4 + scales * (stroke - (low + high) / 2) for stroke in strokes]


def _inked(strokes: list[Array]) -> Array:
    paper = Image.new("L", (8 * FINE, 8 * FINE))
    pen = ImageDraw.Draw(paper)
    for stroke in strokes:
        pen.line((FINE * stroke).ravel().tolist(), fill=255, width=PEN)
        for place in (FINE * stroke).tolist():
            pen.circle(place, PEN / 2, fill=255)
    return np.asarray(paper.reduce(FINE)) / 255
