"""The course as the installed command copies it, under other versions or on another system.

There its numbers may differ from the stored ones. Its warnings and verdicts may not.
"""

from importlib.util import find_spec

import nbformat
import pytest

from log_odds.classroom.course.files import course_files
from log_odds.classroom.launcher.folder import MANIFEST
from tests.log_odds.classroom.launcher.folders import contents
from tests.notebook_text import ROOT, cells, every_notebook, printed
from tests.releases.release import VERDICT, todays_log_odds
from tools.refresh import execute


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    todays_log_odds(folder := tmp_path_factory.mktemp("course"))
    return folder


def warnings_and_verdicts(code_cells):
    outputs = [output for cell in code_cells for output in cell.outputs]
    return (
        [out.evalue for out in outputs if out.output_type == "error"],
        [out.text for out in outputs if out.get("name") == "stderr"],
        [VERDICT.findall(printed(cell)) for cell in code_cells],
    )


def test_the_copy_is_the_whole_course(tmp_path):
    todays_log_odds(tmp_path)
    copied = contents(tmp_path)
    del copied[MANIFEST]
    assert copied == course_files()


@every_notebook
def test_a_notebook_runs_with_no_new_warning_or_verdict(course, path):
    stored = cells(path, "code")
    if not find_spec("tensorflow") and any("load_keras()" in cell.source for cell in stored):
        pytest.skip("TensorFlow has no build for this system.")
    copy = course / path.relative_to(ROOT)
    execute(notebook := nbformat.read(copy, as_version=4), copy.parent)
    fresh = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert warnings_and_verdicts(fresh) == warnings_and_verdicts(stored)
