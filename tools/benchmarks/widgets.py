"""Widgets in Chromium: a key press, beside plain `interact`, and the frame rate of a drag."""

import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from playwright.sync_api import Locator

from log_odds.classroom.course.catalogue import notebooks_in
from tools.live_hand import Hand
from tools.live_lab import command, live_lab

MOVES = 30
TEXT_BOXES = {"letters", "languages", "words"}
# A panel, and the two places between which the pointer swings.
DRAGS: dict[str, tuple[int, list[tuple[float, float]]]] = {
    "line": (0, [(1, 1), (2, 4)]),
    "losses": (0, [(1, 1), (2, 4)]),
    "outlier": (0, [(1.12, 5.76), (2, -7)]),
    "descent": (1, [(-9, 2), (-1, 9)]),
    "flights": (0, [(35, 0), (88, 0.2)]),
    "digit": (0, [(0.5, 0.5), (7.5, 7.5)]),
}
SET_UP = """
import sys
from unittest.mock import Mock, patch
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

def with_interact(explorer, *data, **named):
    '''The explorer's own drawing code, on a new pyplot figure for each move.'''
    module = sys.modules[explorer.__module__]

    def parts():
        unwrapped = lambda figure, draw, *_, **controls: Mock(draw=draw, controls=controls)
        with patch.multiple(module, panels=pyplot_panels, Explorer=unwrapped):
            return explorer(*data, **named)

    def redraw(**values):
        nothing = lambda *_, **__: Mock()
        with patch.multiple(module, create=True, slider=nothing, choice=nothing):
            parts().draw(**values)
        plt.show()

    controls = parts().controls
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
SWING = """async (picture, [[x0, y0], [x1, y1], strokes]) => {
    const frames = [], start = performance.now();
    const pause = ms => new Promise(done => setTimeout(done, ms));
    picture.onload = () => frames.push(performance.now());
    let now;
    while ((now = performance.now()) < start + 5000) {
        const share = 1 - Math.abs((strokes * (now - start) / 5000) % 2 - 1);
        const place = {clientX: x0 + share * (x1 - x0), clientY: y0 + share * (y1 - y0)};
        picture.dispatchEvent(new PointerEvent("pointermove", {pointerId: 1, ...place}));
        await pause(8);
    }
    await pause(2000);
    return [frames.filter(at => at < now).length / 5, frames.at(-1) - now];
}"""


def races() -> Iterator[tuple[str, nbformat.NotebookNode]]:
    """For each slider widget, its lesson's code as far as the widget, and then its rival."""
    seen = set(TEXT_BOXES)
    for path in notebooks_in("."):
        notebook = nbformat.read(path, as_version=4)
        code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        for index, source in enumerate(code):
            function, _, arguments = source.splitlines()[-1].partition("(")
            name = function.removeprefix("explore.")
            if name != function and name not in seen and name in (sys.argv[1:] or [name]):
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


def time_drag(hand: Hand) -> str:
    """Frames a second while the pointer moves, and how long after it stops the last one comes."""
    if hand.name not in DRAGS:
        return "|"
    panel, places = DRAGS[hand.name]
    ends = hand.pixels(places, panel)
    hand.press(*ends[0])
    strokes = 1 if hand.name == "digit" else 5  # Ink over ink would make no new frame.
    rate, lag = hand.picture.evaluate(SWING, [*ends, strokes])
    hand.release()
    return f"{rate:.0f} | {lag:.0f}"


def main() -> None:
    print("| Widget | Key, ms | `interact`, ms | Ratio | Drag, frames a second | Last frame, ms |")
    print("|---" + "|--:" * 5 + "|")
    with tempfile.TemporaryDirectory() as folder, live_lab(Path(folder)) as lab:
        for name, notebook in races():
            nbformat.write(notebook, Path(folder) / f"{name}.ipynb")
            with lab.open(f"{name}.ipynb") as page:
                command(page, "notebook:run-all-cells")
                cells = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-CodeCell").all()
                ours, plain = time_moves(cells[len(notebook.cells) - 2 : len(notebook.cells)])
                dragged = time_drag(Hand(page, name))
            print(
                f"| `{name}` | {ours:.0f} | {plain:.0f} | {plain / ours:.1f} | {dragged} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
