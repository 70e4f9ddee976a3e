"""Each notebook in a live kernel: run whole, and then a cell at a time from the end."""

import hashlib
from copy import deepcopy

import nbformat
import pytest

from helpers.widget_saving import WIDGET_VIEW
from tests.notebook_text import LESSONS, PROJECTS, ROOT, TEMPLATES, cells, each, pictures, printed
from tests.solved_projects import solved
from tools.refresh import execute

SWEEP = f"import runpy\nrunpy.run_path({str(ROOT / 'tests/sweep.py')!r})['sweep'](Out.values())"


def shown(cell):
    """All that the cell shows, less the id of a live widget."""
    for output in cell.outputs:
        for kind, content in output.get("data", {"text": output.get("text")}).items():
            if kind != WIDGET_VIEW:
                is_picture = kind == "image/png"
                yield hashlib.sha256(content.encode()).hexdigest() if is_picture else content


def run_twice(notebook, folder, between="None"):
    """Going backwards, each cell meets what every later one has left behind."""
    first = [cell for cell in notebook.cells if cell.cell_type == "code"]
    again, middle = deepcopy(first), nbformat.v4.new_code_cell(between)
    notebook.cells = [*first, middle, *again[::-1]]
    execute(notebook, folder)
    for before, after in zip(first, again, strict=True):
        assert list(shown(after)) == list(shown(before)), before.source
    return first, middle


@each(LESSONS + TEMPLATES)
def test_a_lesson_draws_its_figures_obeys_its_controls_and_repeats_itself(path):
    live, swept = run_twice(nbformat.read(path, as_version=4), path.parent, between=SWEEP)
    stored = cells(path, "code")
    assert [len(pictures(cell)) for cell in live] == [len(pictures(cell)) for cell in stored]
    assert int(printed(swept)) == sum("explore." in cell.source for cell in stored)
    assert int(printed(swept)) >= (path in LESSONS[1:])


@each(PROJECTS)
def test_a_solved_project_repeats_itself(path):
    live, _ = run_twice(solved(path), path.parent)
    assert not any("Waiting." in printed(cell) for cell in live)


@each(PROJECTS)
def test_an_unsolved_project_repeats_itself(path):
    live, _ = run_twice(nbformat.read(path, as_version=4), path.parent)
    assert any("Waiting." in printed(cell) for cell in live)


def test_a_cell_that_depends_on_a_later_one_is_found(tmp_path):
    sources = ["data = [1]", "print(data)", "data.append(2)"]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    with pytest.raises(AssertionError, match=r"print\(data\)"):
        run_twice(notebook, tmp_path)
