"""nbval's strictness, and refreshing."""

import subprocess
import sys

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from tests.notebook_text import ROOT
from tools.refresh import METADATA, refresh

WIDGET = "from helpers import datasets, explore\nexplore.line(*datasets.ten_points())"


def test_a_second_refresh_changes_nothing(tmp_path):
    nbformat.write(new_notebook(cells=[new_code_cell(WIDGET)]), path := tmp_path / "a.ipynb")
    assert refresh(path)
    before = path.read_bytes()
    assert not refresh(path)
    assert path.read_bytes() == before


def test_nbval_fails_on_a_changed_number(tmp_path):
    stored = [new_output("stream", text="2.9678\n")]
    cell = new_code_cell("print(2.9679)", execution_count=1, outputs=stored)
    nbformat.write(new_notebook(cells=[cell], metadata=METADATA), path := tmp_path / "a.ipynb")
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "-q", path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert "1 failed" in result.stdout
    assert "2.9678" in result.stdout
