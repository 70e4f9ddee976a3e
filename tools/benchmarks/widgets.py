"""Time from a slider's key press to the new picture in Chromium: ours beside plain `interact`."""

import statistics
import tempfile
from pathlib import Path

import nbformat
from playwright.sync_api import Locator

from tools.live_lab import command, live_lab
from tools.refresh import METADATA

MOVES = 30
CALLS = ["line(X, y)", "confidence(X, y, np.array([0.5, 1]), -3)", "losses(X, y)"]
SET_UP = """
from unittest.mock import patch
import ipywidgets, matplotlib.pyplot as plt, numpy as np
from helpers import datasets, explore

X, y = datasets.ten_points()

def pyplot_panels(count, width, height):
    figure, axes = plt.subplots(1, count, figsize=(width, height), squeeze=False)
    return figure, list(axes[0])

def with_interact(build):
    '''The explorer's own drawing code, on a new pyplot figure for each move.'''
    def parts():
        unwrapped = lambda figure, draw, **controls: (draw, controls)
        with patch.multiple(explore._lines, panels=pyplot_panels, Explorer=unwrapped):
            return build()

    def redraw(**values):
        with patch.multiple(explore._lines, slider=lambda *_: None, choice=lambda *_, **__: None):
            parts()[0](**values)
        plt.show()

    controls = parts()[1]
    plt.close()
    ipywidgets.interact(redraw, **controls)
"""
TIME_ONE_MOVE = """async (cell, key) => {
    const source = () => cell.querySelector("img")?.src, before = source();
    const start = performance.now();
    cell.querySelector(".noUi-handle").dispatchEvent(new KeyboardEvent("keydown", {key}));
    while (!source() || source() === before) await new Promise(done => setTimeout(done, 1));
    await cell.querySelector("img").decode();
    return performance.now() - start;
}"""


def move(cell: Locator, number: int) -> float:
    cell.scroll_into_view_if_needed()
    cell.page.wait_for_timeout(300)
    return float(cell.evaluate(TIME_ONE_MOVE, "ArrowRight" if number % 2 else "ArrowLeft"))


def main() -> None:
    sources = [SET_UP]
    for call in CALLS:
        sources += [f"explore.{call}", f"with_interact(lambda: explore.{call})"]
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(source) for source in sources], metadata=METADATA
    )
    print("| Widget | Ours, ms | `interact`, ms | Ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        nbformat.write(notebook, Path(folder) / "race.ipynb")
        with live_lab(Path(folder)) as lab, lab.open("race.ipynb") as page:
            command(page, "notebook:run-all-cells")
            for index, call in enumerate(CALLS):
                pair = [page.locator(".jp-CodeCell").nth(2 * index + side) for side in (1, 2)]
                for cell in pair:
                    cell.locator("img").wait_for()
                times = [[move(cell, number) for cell in pair] for number in range(MOVES)]
                ours, plain = map(statistics.median, zip(*times, strict=True))
                print(f"| `{call.split('(')[0]}` | {ours:.0f} | {plain:.0f} | {plain / ours:.1f} |")


if __name__ == "__main__":
    main()
