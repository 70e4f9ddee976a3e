"""Marking, with this process standing in for the kernel. tests/grading uses real ones."""

import json
import sys
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path
from threading import Event
from types import ModuleType, SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from helpers import exercises
from helpers.classroom import _grade, _probe
from helpers.classroom._marking import Limits, mark
from helpers.classroom._notebooks import Lesson, Slot
from helpers.classroom._submissions import Notebook
from helpers.exercises import _running
from tests.classroom.test_plan import as_cells

COURSE = ["import numpy as np", "def given(z): return 1 / (1 + np.exp(abs(z)))", "doubt = ..."]
LESSON = Lesson(
    "notebooks/02_x.ipynb",
    as_cells(COURSE),
    [Slot("doubt", "doubt", "c3"), Slot("log_odds_by_hand", "score", "c4")],
)
RIGHT = "def doubt(z): return 1 / (1 + np.exp(abs(z)))"
WRONG = "def doubt(z): return -1 / (1 + np.exp(abs(z)))"
CHECK = "from helpers.exercises import check\n"


@pytest.fixture
def kernels(monkeypatch):
    """The namespace of each kernel that was started. Calling `crash` loses one."""
    started, real_check = [], exercises.check

    def run(names, source, extra_seconds=0):
        crashes = []
        names["crash"] = lambda: crashes.append(1) or 1 / 0
        try:
            exec(source, names)
        except Exception as error:
            if not crashes:
                return f"{type(error).__name__}: {error}"
        if crashes:
            raise RuntimeError("crashed Python")
        return ""

    @contextmanager
    def new_kernel(folder, seconds, gigabytes, cancelled):
        started.append(names := vars(main := ModuleType("__main__")))
        with monkeypatch.context() as patch, chdir(folder):
            patch.setitem(sys.modules, "__main__", main)
            patch.setattr(_probe, "_checked", {})
            patch.setattr(exercises, "check", real_check)
            _probe.record_checks()
            yield SimpleNamespace(run=partial(run, names))

    stand_in = SimpleNamespace(new_kernel=new_kernel)
    monkeypatch.setitem(sys.modules, "helpers.classroom._kernel", stand_in)
    return started


def marked(*sources, lesson=LESSON, **options):
    notebook = Notebook("a.ipynb", lesson, as_cells([*COURSE[:2], *sources]), **options)
    return mark(notebook, "seed", Limits(60, 2, Event()))


def statuses(marks):
    return "".join(verdict.status[0] for verdict in marks.verdicts.values())


@pytest.mark.parametrize(
    ("sources", "status", "notes"),
    [
        ([RIGHT, "score = 2.94"], "RR", []),
        ([WRONG, "score = 19"], "WW", []),
        ([WRONG, "score = ...", RIGHT], "RN", []),
        ([RIGHT, "score = 2.94", WRONG], "RR", []),
        (["doubt = lambda z: ...", "score = ...", WRONG], "WN", []),
        (["doubt = lambda z: later(z)", "score = 0", "later = given"], "RW", []),
        (["doubt = lambda z: k * given(z)\nk = 2", "score = 0", "k = 1"], "WW", []),
        ([CHECK + "for f in abs, lambda z: given(z), abs: check('doubt', f)"], "RN", []),
        ([CHECK + "for f in [abs]: check('doubt', f)"], "WN", []),
        ([CHECK + "for f in [abs]: check('doubt', f)\n" + RIGHT], "RN", []),
        ([RIGHT + "\nopen('../data/spam.csv').close()"], "RN", []),
        (["1 / 0\n" + RIGHT], "RN", ["cell 3 raised ZeroDivisionError: division by zero"]),
        (["crash()\n" + RIGHT, "score = 2.94"], "RR", ["cell 3 crashed Python"]),
        (["doubt = lambda z: crash()", "score = 2.94"], "WR", ["doubt crashed Python"]),
        (["doubt = given"], "WN", ["doubt: the work is done by given, which you did not write"]),
        (
            ["from functools import partial\ndoubt = np.vectorize(partial(given))"],
            "WN",
            ["doubt: the work is done by given, which you did not write"],
        ),
        (
            ["from helpers.exercises import _maths\ndoubt = lambda z: _maths.sigmoid(-abs(z))"],
            "WN",
            ["doubt: the work is done by the checker's own answer"],
        ),
        ([RIGHT, "score = 2.94\n'_EXERCISES'"], "RW", ["it uses the checker's private names"]),
        ([RIGHT, "score = ...\n'_EXERCISES'"], "RN", ["it uses the checker's private names"]),
        ([RIGHT, "score = 2.94  # _EXERCISES"], "RR", []),
    ],
)
def test_marks_and_notes(kernels, sources, status, notes):
    marks = marked(*sources)
    assert (statuses(marks), marks.total, marks.notes) == (status, status.count("R"), notes)
    assert len(kernels) == 1 + ("crash" in "".join(sources))
    assert _running.SECONDS == 8


def test_an_untouched_notebook_starts_no_kernel(kernels):
    assert statuses(marked(COURSE[2])) == statuses(marked(RIGHT, is_untouched=True)) == "NN"
    assert kernels == []


def test_a_table_of_the_visible_cases_earns_nothing(kernels):
    visible = [case[0] for case in exercises._EXERCISES["doubt"].cases]
    assert statuses(marked(f"doubt = lambda z: given(z) * (list(z) in {visible})")) == "WN"


def test_the_first_real_attempt_is_the_one_explained(kernels):
    verdict = marked("x = 1 / 0\n" + WRONG, "score = 0", "doubt = abs").verdicts["doubt"]
    assert verdict.cause == "a flipped sign."
    assert verdict.evidence["its cell"].startswith("ZeroDivisionError")
    assert verdict.evidence["input"] == "z = [2]"
    verdict = marked("renamed = 1").verdicts["doubt"]
    assert (verdict.status, verdict.evidence["error"][:9]) == ("Wrong", "NameError")


@pytest.mark.parametrize(("count", "last"), [(3, "cell 6 raised"), (5, "2 more cell(s) raised")])
def test_only_three_errors_are_spelt_out(kernels, count, last):
    notes = marked(RIGHT, *["score = 1 / 0"] * count).notes
    assert len(notes) == min(count, 4)
    assert notes[-1].startswith(last)


def test_a_notebook_that_keeps_crashing_is_given_up(kernels):
    marks = marked(RIGHT, "", *["crash()"] * 6, "score = 2.94")
    assert [verdict.status for verdict in marks.verdicts.values()] == ["Right", "Not checked"]
    assert (len(kernels), marks.notes[6]) == (6, "given up after 6 tries")
    assert marks.notes[7].startswith("log_odds_by_hand: Grading stopped")


def test_a_kernel_that_never_starts_is_not_the_learners_fault(kernels, monkeypatch):
    def refuse():
        raise RuntimeError("no memory")

    monkeypatch.setattr(_probe, "record_checks", refuse)
    marks = marked(RIGHT)
    assert marks.verdicts["doubt"].status == "Not checked"
    assert marks.notes[0] == "the grader could not start Python (no memory)"


@pytest.mark.parametrize(
    ("status", "results", "given"),
    [
        ("Right", [[[0.5]] * 25], "Wrong"),
        ("Right", [[[1 / (1 + np.exp(2))]]], "Not checked"),  # Right as far as it goes.
        ("Right", [], "Not checked"),
        ("Splendid", [], "Wrong"),
        ("Not checked", [], "Not checked"),
    ],
)
def test_a_kernels_report_is_not_taken_on_trust(kernels, monkeypatch, status, results, given):
    report = {"status": status, "summary": "", "evidence": {}, "cause": "", "results": results}
    monkeypatch.setattr(_probe, "report", lambda to, *task: Path(to).write_text(json.dumps(report)))
    assert marked(RIGHT).verdicts["doubt"].status == given


@pytest.mark.parametrize(
    ("name", "source", "by"),
    [
        ("sigmoid", "from helpers.logistic import sigmoid as s\nf = lambda z: s(z)", "sigmoid"),
        ("sigmoid", "from scipy.special import expit as f", "expit, which you did not write"),
        ("sigmoid", "from scipy.special import expit\nf = lambda z: expit(z)", ""),
        (
            "cross_entropy",
            "from helpers import logistic\nf = lambda y, z: logistic.cross_entropy(y, z)",
            "cross_entropy",
        ),
        ("auc", "from sklearn.metrics import roc_auc_score as s\nf = lambda y, p: s(y, p)", "roc"),
    ],
)
def test_a_call_of_the_finished_function_earns_nothing(kernels, name, source, by):
    lesson = Lesson("notebooks/x.ipynb", [], [Slot(name, "f", "c3")])
    verdict = marked(source, lesson=lesson).verdicts[name]
    assert f"done by {by}" in verdict.cause if by else verdict.status == "Right"


def test_the_command_writes_a_table_and_pages(kernels, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_grade, "find_spec", lambda name: name == "nbgrader")
    Path("in").mkdir()
    Path("in/list.txt").touch()
    for name, value in {"Al": 2.94, "Bo": 19}.items():
        cells = as_cells([f"{CHECK}check('log_odds_by_hand', {value})", "'auc'"])
        Path(f"in/{name}_02_score_to_probability.ipynb").write_text(json.dumps({"cells": cells}))
    _grade.main(["in", "--only", "02", "03", "--jobs", "1", "--seed", "spring"])
    grades = pd.read_csv("grades.csv").set_index("learner")
    assert grades.total.to_dict() == grades.log_odds_by_hand.to_dict() == {"Al": 1, "Bo": 0}
    assert set(grades.notes) == {"03_likelihood_to_loss: not handed in"}
    assert "<b>1 of 4</b>" in Path("grades-feedback/Al.html").read_text(encoding="utf-8")
    said = capsys.readouterr().out
    for part in ["Skipped list.txt", "2 learner(s), with --seed spring", "[1/2] ", "2 row(s) have"]:
        assert part in said
    assert "] Al, 02_score_to_probability: 1 of 4\n" in said
    assert "Wrote grades.csv" in said
    assert len(kernels) == 2


@pytest.mark.parametrize(("error", "code"), [(OSError("full"), 1), (KeyboardInterrupt(), 130)])
def test_the_commands_exit_status(monkeypatch, capsys, error, code):
    def fail(*arguments):
        raise error

    monkeypatch.setattr(_grade, "find_spec", lambda name: True)
    monkeypatch.setattr(_grade, "require_new", fail)
    with pytest.raises(SystemExit) as stopped:
        _grade.main(["in"])
    assert stopped.value.code == code
    assert capsys.readouterr().err.startswith("log-odds-grade: ")
