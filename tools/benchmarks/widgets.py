"""Time from a slider's key press to the new picture in Chromium: ours beside plain `interact`."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from playwright.sync_api import Locator

from tools.live_lab import command, live_lab
from tools.refresh import all_lessons

MOVES = 30
TEXT_BOXES = {"letters", "languages"}
SET_UP = """
import sys
from unittest.mock import patch
import ipywidgets, matplotlib.pyplot as plt

def pyplot_panels(count, width, height=3.9):
    figure, axes = plt.subplots(1, count, figsize=(width, height), squeeze=False)
    return figure, list(axes[0])

# Whoever uses interact would also work out a training run's losses only once.
def remembered(X, y, models, known={}, compute=explore._training._losses):
    key = models.tobytes()
    if key not in known:
        known[key] = compute(X, y, models)
    return known[key]

explore._training._losses = remembered

def with_interact(explorer, *data):
    '''The explorer's own drawing code, on a new pyplot figure for each move.'''
    module = sys.modules[explorer.__module__]

    def parts():
        unwrapped = lambda figure, draw, **controls: (draw, controls)
        with patch.multiple(module, panels=pyplot_panels, Explorer=unwrapped):
            return explorer(*data)

    def redraw(**values):
        nothing = lambda *_, **__: None
        with patch.multiple(module, create=True, slider=nothing, choice=nothing):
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


def races() -> Iterator[tuple[str, nbformat.NotebookNode]]:
    """For each slider widget, its lesson's code as far as the widget, and then its rival."""
    seen = set(TEXT_BOXES)
    for path in all_lessons():
        notebook = nbformat.read(path, as_version=4)
        code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        for index, source in enumerate(code):
            function, _, arguments = source.splitlines()[-1].partition("(")
            name = function.removeprefix("explore.")
            if name != function and name not in seen:
                seen.add(name)
                sources = [*code[: index + 1], f"{SET_UP}\nwith_interact({function}, {arguments}"]
                notebook.cells = [nbformat.v4.new_code_cell(source) for source in sources]
                yield name, notebook


def time_moves(pair: list[Locator]) -> list[float]:
    """Each cell's median time, as the two take turns to move their first slider to and fro."""
    for cell in pair:
        cell.locator("img").wait_for()
    handle = pair[0].locator(".noUi-handle").first
    at_left = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemin")
    keys = ["ArrowRight", "ArrowLeft"] if at_left else ["ArrowLeft", "ArrowRight"]
    times = [[move(cell, key) for cell in pair] for key in keys * (MOVES // 2)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def move(cell: Locator, key: str) -> float:
    cell.scroll_into_view_if_needed()
    cell.page.wait_for_timeout(300)
    return float(cell.evaluate(TIME_ONE_MOVE, key))


def main() -> None:
    print("| Widget | Ours, ms | `interact`, ms | Ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, live_lab(Path(folder)) as lab:
        for name, notebook in races():
            nbformat.write(notebook, Path(folder) / f"{name}.ipynb")
            with lab.open(f"{name}.ipynb") as page:
                command(page, "notebook:run-all-cells")
                cells = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-CodeCell").all()
                ours, plain = time_moves(cells[len(notebook.cells) - 2 : len(notebook.cells)])
            print(f"| `{name}` | {ours:.0f} | {plain:.0f} | {plain / ours:.1f} |", flush=True)


if __name__ == "__main__":
    main()
