"""Running a template as its user does."""

import atexit
import re
from copy import deepcopy
from functools import cache

from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from tests.kernels import run_cell
from tests.notebook_text import printed
from tools.own_data import lesson_with


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@cache
def shared_kernel():
    """Importing the libraries again would take a third of each run."""
    manager, kernel = start_new_kernel(kernel_name="python3")
    atexit.register(manager.shutdown_kernel, now=True)
    return kernel


def run(folder, template, then="", first="", **settings):
    """All that it prints, on one line. `first` and `then` are code to run before and after it."""
    own = code_cells(lesson_with(f"templates/{template}", **settings))
    code = [new_code_cell(first), *own, new_code_cell(then)]
    run_cell(shared_kernel(), f"%reset -f\n__import__('os').chdir({str(folder)!r})")
    for cell in code:
        _, cell.outputs = run_cell(shared_kernel(), cell.source)
    assert [out.text for cell in code for out in cell.outputs if out.get("name") == "stderr"] == []
    return " ".join(" ".join(map(printed, code)).split())


def figure_of(said, name):
    """The model's test figure, which follows the baseline's."""
    return float(re.search(rf"{name} [\d.]+ \(.*?\) ([\d.]+) \(", said)[1])


def run_past_errors(notebook, folder):
    """As a learner does who goes on with Shift+Enter."""
    here = {"metadata": {"path": folder}}
    NotebookClient(notebook, kernel_name="python3", allow_errors=True, resources=here).execute()


def from_the_settings(notebook):
    cells = deepcopy(code_cells(notebook))
    start = next(at for at, cell in enumerate(cells) if "\noutput_path = " in cell.source)
    for cell in cells:
        cell["id"] = new_code_cell().id
    return cells[start:]


def errors_in(cells):
    return [out for cell in cells for out in cell.outputs if out.output_type == "error"]
