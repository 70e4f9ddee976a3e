"""nbval's strictness, and refreshing."""

import subprocess
import sys

import pytest

from tests.notebook_text import LESSONS, ROOT
from tools.refresh import refresh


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
