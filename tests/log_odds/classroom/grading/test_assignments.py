"""What `log-odds-assignments` writes, without nbgrader."""

import ast

import nbformat
import pytest

from log_odds.classroom.grading import assignments
from log_odds.classroom.grading.unseen import key_for
from tests.log_odds.classroom.launcher.folders import contents
from tests.notebook_text import ROOT, prose
from tools.submissions import lesson_called


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    assignments.main([str(folder), "--only", "02", "12", "--seed", "spring"])
    return folder


def test_each_exercise_has_a_solution_and_a_locked_test_of_one_point(course):
    lesson = lesson_called("02")
    path = course / f"source/{lesson.stem}/{lesson.stem}.ipynb"
    cells = [cell for cell in nbformat.read(path, 4).cells if "nbgrader" in cell.metadata]
    plain = {"schema_version": 3, "grade": False, "solution": False, "locked": False, "task": False}
    for (name, variable, _), task, test in zip(
        lesson.exercises, cells[::2], cells[1::2], strict=True
    ):
        assert task.metadata.nbgrader == plain | {"grade_id": f"{name}_answer", "solution": True}
        graded = {"grade_id": name, "grade": True, "locked": True, "points": 1}
        assert (test.id, test.metadata.nbgrader) == (f"test-{name}", plain | graded)
        stub, rest = task.source.split("### BEGIN SOLUTION\n")
        assert variable in stub and rest.endswith(f'SOLUTION\n\ncheck("{name}", {variable})')
        call = ast.parse(test.source).body[-1].value
        *arguments, given = map(ast.literal_eval, call.args)
        assert arguments == [name, variable, key_for("spring", name)]
        assert "safe_sigmoid" in given and variable not in given
    assert ".ipynb)" not in prose(path)


def test_an_assignment_takes_its_data_along(course):
    (folder,) = course.glob("source/12_*")
    text = next(folder.glob("*.ipynb")).read_text(encoding="utf-8")
    assert '\\"../data/' not in text and '\\"data/credit.csv\\"' in text
    assert (folder / "data/credit.csv").read_bytes() == (ROOT / "data/credit.csv").read_bytes()


def test_a_teachers_files_are_left_and_missing_settings_are_shown(tmp_path, capsys):
    arguments = [str(tmp_path), "--only", "00"]
    assignments.main(arguments)
    assert f"Wrote {tmp_path / 'nbgrader_config.py'}\n" in capsys.readouterr().out
    assignments.main(arguments)
    (line,) = capsys.readouterr().out.splitlines()
    assert "00_start_here.ipynb as it is" in line
    (tmp_path / "nbgrader_config.py").write_text("mine")
    before = contents(tmp_path)
    assignments.main(arguments)
    assert "ForgetCopies" in capsys.readouterr().out
    assert contents(tmp_path) == before
    with pytest.raises(SystemExit, match="1"):
        assignments.main([str(tmp_path / "nbgrader_config.py"), "--only", "00"])
    assert "cannot write to" in capsys.readouterr().err
