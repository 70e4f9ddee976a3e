"""What has to be seen in a live kernel: widgets, figures, nbval's strictness and refreshing."""

import subprocess
import sys

import nbformat
import pytest

from tests.notebook_text import LESSONS, ROOT, cells, each, pictures, printed
from tools.refresh import execute, refresh


@each(LESSONS[1:])
def test_figures_are_drawn_and_every_control_redraws(path):
    notebook = nbformat.read(path, as_version=4)
    sweep = f"import runpy\nrunpy.run_path({str(ROOT / 'tests/sweep.py')!r})['sweep'](Out.values())"
    notebook.cells.append(nbformat.v4.new_code_cell(sweep))
    execute(notebook, path.parent)

    *live, swept = [cell for cell in notebook.cells if cell.cell_type == "code"]
    stored = cells(path, "code")
    assert [len(pictures(cell)) for cell in live] == [len(pictures(cell)) for cell in stored]
    assert int(printed(swept)) == sum("explore." in cell.source for cell in stored) >= 1


@pytest.fixture
def refreshed_copy(tmp_path):
    path = tmp_path / LESSONS[1].name
    path.write_bytes(LESSONS[1].read_bytes())
    refresh(path)
    return path


def test_a_second_refresh_changes_nothing(refreshed_copy):
    before = refreshed_copy.read_bytes()
    assert not refresh(refreshed_copy)
    assert refreshed_copy.read_bytes() == before


def test_nbval_fails_on_a_changed_number(tmp_path):
    stored = LESSONS[1].read_text(encoding="utf-8")
    path = tmp_path / "changed.ipynb"
    path.write_text(stored.replace("search:   2.9679", "search:   2.9678"), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "-q", path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert "1 failed" in result.stdout
    assert "2.9678" in result.stdout
