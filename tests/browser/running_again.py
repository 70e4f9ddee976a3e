"""After Run All, any cell can be run again with the same result."""

import hashlib
from pathlib import Path

from helpers.widget_saving import WIDGET_VIEW
from tests.kernels import run_cell
from tools.live_lab import NOTEBOOK

SWEEP = """import runpy
runpy.run_path({script!r})["sweep"](Out[run] for run in Out if run > {after})"""


def code_cells_on(page):
    cells = page.evaluate(f"{NOTEBOOK}.context.model.toJSON().cells")
    return [cell for cell in cells if cell["cell_type"] == "code"]


def shown(outputs):
    """All that is printed and all that is displayed, less the id of a live widget."""
    printed = "".join(output.get("text", "") for output in outputs)
    displayed = [
        hashlib.sha256(content.strip().encode()).hexdigest() if kind == "image/png" else content
        for output in outputs
        for kind, content in sorted(output.get("data", {}).items())
        if kind != WIDGET_VIEW
    ]
    return printed, displayed


def assert_each_cell_repeats_itself(kernel, cells):
    """Going backwards, each cell meets what every later one has left behind."""
    for cell in reversed(cells):
        _, outputs = run_cell(kernel, cell["source"])
        assert shown(outputs) == shown(cell["outputs"]), cell["source"]


def sweep_the_widgets(kernel, after):
    """Move every control of those made since the cell numbered `after`, and count them."""
    script = str(Path(__file__).with_name("sweep.py"))
    _, (result,) = run_cell(kernel, SWEEP.format(script=script, after=after))
    return int(result["data"]["text/plain"])
