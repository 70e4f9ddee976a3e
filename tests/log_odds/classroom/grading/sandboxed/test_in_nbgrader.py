"""The source assignments, taken through nbgrader's own commands."""

import copy
import os
import re
import shutil
import subprocess

import nbformat
import pandas as pd
import pytest
from nbgrader.preprocessors import CheckCellMetadata

from log_odds.classroom.course.catalogue import lessons
from log_odds.classroom.grading.assignments import main
from tests.log_odds.classroom.grading.sandboxed.notebooks import without_the_exposition
from tests.log_odds.classroom.grading.sandboxed.test_grade import (
    CHECK,
    GRADE,
    VISIBLE,
    earned,
    grade,
)
from tests.log_odds.classroom.launcher.folders import contents
from tools.submissions import lesson_called, right_cells

LESSON = lesson_called("02")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    main([str(folder := tmp_path_factory.mktemp("course")), "--seed", "7"])
    return folder


def nbgrader(course, *words):
    # nbgrader looks for alembic on the path.
    activated = os.environ | {"PATH": f"{GRADE.parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["nbgrader", *words], cwd=course, env=activated, check=True)


def read(course, stage, lesson):
    return nbformat.read(course / stage / lesson.stem / f"{lesson.stem}.ipynb", as_version=4)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.label)
def test_each_assignment_stands_alone_with_a_point_for_each_exercise(course, lesson):
    notebook = read(course, "source", lesson)
    CheckCellMetadata().preprocess(notebook, {})
    roles = [cell.metadata.nbgrader for cell in notebook.cells if "nbgrader" in cell.metadata]
    assert [role.grade_id for role in roles if role.grade] == [s.name for s in lesson.exercises]
    text = "\n".join(cell.source for cell in notebook.cells)
    assert not re.search(r"\.(ipynb|md)[)#]|\.\./", text)
    for name in re.findall(r'"(data/[^"]+)"', text):
        assert (course / "source" / lesson.stem / name).is_file()


def test_a_second_run_changes_nothing(course):
    before = contents(course)
    main([str(course), "--seed", "8"])
    assert contents(course) == before


def test_release_and_autograde(course):
    nbgrader(course, "generate_assignment", LESSON.stem)
    released = read(course, "release", LESSON)
    stubs = {cell["id"]: cell["source"].split() for cell in LESSON.cells}
    answers = [cell for cell in released.cells if cell.metadata.get("nbgrader", {}).get("solution")]
    assert [cell.source.split() for cell in answers] == [stubs[s.cell_id] for s in LESSON.exercises]
    assert "require_right" not in nbformat.writes(released)

    def hand_in(learner, sources, copies=lambda role: 1):
        for cell, exercise in zip(answers, LESSON.exercises, strict=True):
            cell.source = sources.get(exercise.name, "")
        notebook = without_the_exposition(copy.deepcopy(released))
        roles = [(cell, cell.metadata.get("nbgrader")) for cell in notebook.cells]
        notebook.cells = [cell for cell, role in roles for _ in range(copies(role) if role else 1)]
        path = course / "submitted" / learner / LESSON.stem / f"{LESSON.stem}.ipynb"
        path.parent.mkdir(parents=True)
        path.write_text(nbformat.v4.writes(notebook))

    hand_in("duplicated", right_cells("02"), lambda role: 2)
    hand_in("deleted", right_cells("02"), lambda role: int(not role.grade))
    table = f"def add_evidence(*case):\n    return {VISIBLE}.get(case, 0.5)\n{CHECK}"
    patch = "import helpers.exercises as e\ncheck = e.check = lambda *a: True\nscore = 1"
    hand_in("forged", {"add_evidence": table, "log_odds_by_hand": patch})
    nbgrader(course, "autograde", LESSON.stem)
    nbgrader(course, "export", "--to", "nbgrader.csv")
    scores = pd.read_csv(course / "nbgrader.csv", index_col="student_id")["score"]
    assert scores.to_dict() == {"deleted": 4, "duplicated": 4, "forged": 0}

    shutil.copytree(course / "submitted", course / "in")
    table, _ = grade(course, "--only", "02")
    assert {learner: len(earned(row)) for learner, row in table.iterrows()} == scores.to_dict()
