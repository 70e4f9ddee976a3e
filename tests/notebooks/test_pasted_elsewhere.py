"""Lesson 12's modelling cells, pasted into a script in a project that lacks the course."""

import os
import re
import shutil
import subprocess
import sys

from log_odds.classroom.course.catalogue import NOTEBOOKS
from tests.notebook_text import ROOT, cells, printed

LESSON = NOTEBOOKS / "12_your_own_data.ipynb"
SHOWS_OR_CHECKS = re.compile(r"^(from helpers\b|plots\.|explore\.|check\()", re.MULTILINE)
# Python refuses to import a name for which sys.modules holds None.
WITHOUT_THE_COURSE = "import sys\nsys.modules.update(helpers=None, log_odds=None)\n"


def run_elsewhere(sources, folder):
    (folder / "data").mkdir()
    shutil.copy(ROOT / "data/credit.csv", folder / "data")
    script = folder / "project/model.py"
    script.parent.mkdir()
    script.write_text("\n".join([WITHOUT_THE_COURSE, *sources]), encoding="utf-8")
    return subprocess.run(
        [sys.executable, "-I", script],
        cwd=script.parent,
        env=os.environ | {"MPLBACKEND": "agg"},
        capture_output=True,
        text=True,
        timeout=600,
    )


def test_the_modelling_cells_print_the_lessons_results_without_the_course(tmp_path):
    pasted = [cell for cell in cells(LESSON, "code") if not SHOWS_OR_CHECKS.search(cell.source)]
    script = "\n".join(cell.source for cell in pasted)
    steps = ["read_csv", "GridSearchCV", "SplineTransformer", "HistGradientBoostingClassifier"]
    steps += ["permutation_importance", "FixedThresholdClassifier", "resample", "joblib.load"]
    assert [step for step in steps if f"{step}(" not in script] == []

    result = run_elsewhere([script], tmp_path)
    assert result.returncode == 0, result.stderr
    stored = [printed(cell) for cell in pasted if "plt.show()" not in cell.source]
    assert result.stdout == "".join(stored)


def test_the_course_is_out_of_reach_there(tmp_path):
    result = run_elsewhere(["from helpers.logistic import sigmoid"], tmp_path)
    assert "ModuleNotFoundError" in result.stderr
