"""How one notebook's answers earn their marks, in a real sandbox."""

from dataclasses import replace

import numpy as np
import pytest

from log_odds.checker.tasks import TASKS
from log_odds.classroom.course.catalogue import ExerciseCell
from log_odds.classroom.grading import running
from log_odds.classroom.grading.marking import mark
from log_odds.classroom.grading.process import Limits
from log_odds.classroom.grading.submissions import Notebook
from log_odds.classroom.grading.worker_reports import verdict_in
from tests.log_odds.classroom.grading.sandboxed.notebooks import (
    CHECK,
    OPENING,
    RIGHT,
    WRONG,
    marked,
    statuses,
)
from tests.notebook_text import ROOT
from tools.submissions import lesson_called, right_cells, solved

CRASH = "__import__('os')._exit(1)"
KILLED = "__import__('os').kill(__import__('os').getpid(), 9)"
ENDLESS = "while True: pass"
BORROWED = "Task: the work is done by given, which you did not write"


@pytest.mark.parametrize(
    ("sources", "status", "notes"),
    [
        ([RIGHT, "score = 2.94"], "RR", []),
        ([WRONG, "score = 19"], "WW", []),
        ([WRONG, "score = ...", RIGHT], "RN", []),
        ([RIGHT, "score = 2.94", WRONG], "RR", []),
        (["doubt = lambda z: ...", "score = ...", WRONG], "WN", []),
        (["doubt = lambda z: later(z)", "score = 0", "later = given"], "RW", []),
        ([CHECK + "for f in abs, lambda z: given(z), abs: check('doubt', f)"], "RN", []),
        ([CHECK + "for f in [abs]: check('doubt', f)"], "WN", []),
        ([RIGHT + "\nopen('../data/spam.csv').close()"], "RN", []),
        (["1 / 0\n" + RIGHT], "RN", ["cell 3 raised ZeroDivisionError: division by zero"]),
        ([f"{CRASH}\n{RIGHT}", "score = 2.94"], "RR", ["cell 3 crashed Python"]),
        ([f"doubt = lambda z: {CRASH}", "score = 2.94"], "WR", []),
        (["doubt = given"], "WN", [BORROWED]),
        (["from functools import partial\ndoubt = np.vectorize(partial(given))"], "WN", [BORROWED]),
        (
            ["from log_odds.checker import maths\ndoubt = lambda z: maths.sigmoid(-abs(z))"],
            "WN",
            [
                "it uses the checker's private names",
                "Task: the work is done by the checker's own answer",
            ],
        ),
        (
            [RIGHT, "from helpers.exercises import _tasks\nscore = 2.94"],
            "RW",
            ["it uses the checker's private names"],
        ),
        ([RIGHT, "np.TASKS = my_tasks = log_odds = 4\nscore = 2.94"], "RR", []),
    ],
)
def test_marks_and_notes(workplace, sources, status, notes):
    marks = marked(workplace, *sources)
    assert (statuses(marks), marks.notes) == (status, notes)


def test_the_colab_copies_first_cell_is_not_worth_a_note(workplace):
    title = (ROOT / "tools/site/templates/colab_cell.py.j2").read_text().partition("\n")[0]
    assert marked(workplace, RIGHT, "score = 2.94", f"{title}\nraise RuntimeError").notes == []


def test_a_value_is_worked_out_again_once_its_function_is_corrected(workplace):
    sources = [f"f = lambda: 0\n{RIGHT}", "score = f()", "f = lambda: 2.94"]
    assert statuses(marked(workplace, *sources))[1] == "R"


def test_cells_are_also_run_in_the_order_that_the_learner_ran_them(workplace):
    sources = ["odds = 1", "score = np.log(twice / 2)", "twice = 2 * odds", "odds = 19"]
    assert statuses(marked(workplace, *sources))[1] == "W"
    assert statuses(marked(workplace, *sources, counts=[1, 9, 8, 7]))[1] == "R"


@pytest.mark.parametrize("name", ["mine.py", "mine-1.py", "elsewhere/mine (2).py"])
def test_an_answer_may_use_the_learners_own_module(workplace, tmp_path, name):
    (module := tmp_path / "x").write_text(f"import numpy as np\n{RIGHT}")
    assert statuses(marked(workplace, "from mine import *", companions={name: module})) == "RN"


def test_an_untouched_notebook_starts_no_process():
    untouched = Notebook("a", lesson := lesson_called("02"), lesson.cells)
    assert statuses(mark(untouched, "seed", workplace=None)) == "NNNN"


def test_a_table_of_the_visible_cases_earns_nothing(workplace):
    visible = [case[0] for case in TASKS["doubt"].cases]
    source = f"doubt = lambda z: given(z) * (list(z) in {visible})"
    marks = marked(workplace, source, saved_as_right={"doubt"})
    assert statuses(marks) == "WN"
    assert marks.notes == ["Task: its saved output says Right, but its code does not pass"]


def test_the_first_real_attempt_is_explained_with_no_temporary_name(workplace):
    first = "open(__import__('os').path.abspath('mine.csv'))\n" + WRONG
    marks = marked(workplace, first, "score = (", "doubt = abs")
    doubt, score = marks.verdicts.values()
    assert (doubt.cause, doubt.evidence["input"]) == ("a flipped sign.", "z = [2]")
    assert doubt.evidence["its cell"].endswith("No such file or directory: 'mine.csv'")
    assert (score.status, score.summary) == ("Wrong", "There is no answer to mark.")
    assert score.evidence["its cell"].startswith("SyntaxError")
    assert "ipython" not in repr(marks)


@pytest.mark.parametrize(
    ("source", "facts", "status"),
    [
        ("import absent\ndef doubt(z): return absent.f(z)", {}, "?W"),
        ("def doubt(z): return deleted(z)", {"saved_as_right": {"doubt"}}, "?W"),
        ("def doubt(z): return {}[0]", {"saved_as_right": {"doubt"}}, "?W"),
        ("def doubt(z): return deleted(z)", {}, "WW"),
        (f"import absent\n{WRONG}", {}, "WW"),
    ],
)
def test_an_answer_that_needs_what_the_grader_lacks_is_not_marked(workplace, source, facts, status):
    assert statuses(marked(workplace, source, "score = 0", **facts)) == status


@pytest.mark.parametrize("statement", [ENDLESS, CRASH, KILLED, "import absent"])
def test_a_failure_of_the_courses_own_code_is_never_a_zero(workplace, statement):
    opening = [f"{statement}\n{OPENING[0]}", OPENING[1]]
    marks = marked(workplace, RIGHT, "score = 0", opening=opening, limits=Limits(seconds=1))
    assert statuses(marks) == "R?"
    assert marks.notes[0].startswith("the course's own code in cell 1 ")


def test_the_courses_own_code_gets_a_second_and_longer_try(workplace):
    opening = [f"__import__('time').sleep(3)\n{OPENING[0]}", OPENING[1]]
    marks = marked(workplace, RIGHT, "score = 0", opening=opening, limits=Limits(seconds=2))
    assert (statuses(marks), marks.notes) == ("RW", [])


@pytest.mark.parametrize("statement", ["__import__('time').sleep(99)", KILLED])
def test_what_a_busy_machine_could_have_done_is_never_a_zero(workplace, statement):
    marks = marked(workplace, RIGHT, f"{statement}\nscore = 0", limits=Limits(seconds=1))
    assert statuses(marks) == "R?"
    assert "the machine may be the cause" in marks.notes[0]


def test_an_answer_that_gets_no_time_to_run_is_not_called_endless(workplace):
    hurry = "__import__('sys').modules['log_odds.classroom.grading.probe'].SECONDS = 0.2\n"
    asleep = "def doubt(z): __import__('time').sleep(9)"
    assert statuses(marked(workplace, hurry + asleep)) == "?N"
    assert statuses(marked(workplace, f"{hurry}def doubt(z):\n    {ENDLESS}")) == "WN"


def test_a_notebook_that_keeps_crashing_is_given_up(workplace, monkeypatch):
    monkeypatch.setattr(running, "MOST_STARTS", 2)
    marks = marked(workplace, RIGHT, "", CRASH, CRASH, "score = 2.94")
    assert (statuses(marks), marks.notes[0]) == ("R?", "the notebook was given up after 2 starts")


def test_a_process_that_never_starts_is_not_the_learners_fault(workplace):
    marks = marked(replace(workplace, sandbox=lambda scratch: ["false"]), RIGHT)
    assert statuses(marks) == "??"
    assert marks.notes[0].startswith("the grader could not run Python")


@pytest.mark.parametrize(
    ("status", "results", "given"),
    [
        ("Right", [[[0.5]] * 25], "Wrong"),
        ("Right", [[[1 / (1 + np.exp(2))]]], "Not marked"),  # Right as far as it goes.
        ("Right", [], "Not marked"),
        ("Not checked", [], "Not marked"),
    ],
)
def test_a_report_is_not_taken_on_trust(tmp_path, status, results, given):
    report = {"status": status, "summary": "", "evidence": {}, "cause": "", "results": results}
    assert verdict_in(report, "doubt", 1, tmp_path).status == given


@pytest.mark.parametrize(
    ("name", "source", "by"),
    [
        ("auc", "from sklearn.metrics import roc_auc_score as f", "roc_auc_score, which you"),
        ("doubt", "from log_odds.checker.tasks import TASKS\nf = TASKS['doubt'].solve", "<lambda>"),
        ("doubt", "from scipy.special import expit\nf = lambda z: expit(-abs(z))", ""),
        ("auc", "from sklearn.metrics import roc_auc_score as s\nf = lambda y, p: s(y, p)", "roc"),
    ],
)
def test_a_call_of_the_finished_function_earns_nothing(workplace, name, source, by):
    verdict = marked(workplace, source, exercises=[ExerciseCell(name, "f", "c3")]).verdicts[name]
    assert f"done by {by}" in verdict.cause if by else verdict.status == "Right"


@pytest.mark.parametrize(
    ("label", "slips"),
    [
        ("project1", [0]),
        ("project1", [2, 4, 5, 6]),
        ("project2", [2, 3]),
        ("project3", [0, 3, 6]),
    ],
)
def test_a_slip_in_a_milestone_costs_only_its_own_mark(workplace, label, slips):
    lesson, right = lesson_called(label), right_cells(label)
    wrong = [lesson.exercises[number] for number in slips]
    broken = {}
    for name, variable, _ in wrong:
        before, definition, after = right[name].partition(f"def {variable}(")
        broken[name] = before + definition + after.replace(":\n", ":\n    return 0\n", 1)
    marks = mark(Notebook("a", lesson, solved(label, **broken).cells), "seed", workplace)
    lost = {name: v.status for name, v in marks.verdicts.items() if v.status != "Right"}
    assert lost == {exercise.name: "Wrong" for exercise in wrong}
