import nbformat
import pytest
from playwright.sync_api import expect

from log_odds.classroom.launcher.folder import update_folder
from tests.notebook_text import GUIDED_PROJECTS
from tests.solved_projects import solved
from tools.live_lab import live_lab

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    update_folder(folder)
    for path in GUIDED_PROJECTS:
        nbformat.write(solved(path), folder / "notebooks/projects" / f"solved_{path.name}")
    return folder


@pytest.fixture(scope="module")
def lab(folder):
    with live_lab(folder) as lab:
        yield lab
