"""One class of honest, unlucky and dishonest learners, marked by the real command."""

import copy
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import nbformat
import pandas as pd
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from log_odds.checker.tasks import TASKS
from log_odds.classroom.course.cells import checks_in
from tests.log_odds.classroom.grading.sandboxed.notebooks import without_the_exposition
from tests.log_odds.classroom.launcher.folders import contents
from tools.submissions import answered, hand_in, lesson_called, right_cells, solved

GRADE = Path(sys.executable).with_name("log-odds-grade")
NAMES = [exercise.name for exercise in lesson_called("02").exercises]
BY_HAND, BUG, DOUBT, EVIDENCE = NAMES
RIGHT = right_cells("02")
ODD_NAME = '=SUM(1,2) <b>"é'
WRONG = "def add_evidence(p, evidence):\n    return p + evidence\n"
CHECK = "check('add_evidence', add_evidence)"
VISIBLE = {case: float(TASKS[EVIDENCE].solve(*case)) for case in TASKS[EVIDENCE].cases}


def quickly_answered(**sources):
    return without_the_exposition(answered("02", **sources))


def quickly_solved(**sources):
    return quickly_answered(**RIGHT | sources)


def with_cell(source, before=DOUBT, **sources):
    notebook = quickly_solved(**sources)
    at = next(n for n, cell in enumerate(notebook.cells) if f'check("{before}"' in cell.source)
    notebook.cells.insert(at, new_code_cell(source))
    return notebook


def forged_outputs():
    notebook = quickly_answered(add_evidence=WRONG + CHECK)
    for cell in notebook.cells:
        if checks_in(cell.source):
            cell.outputs = [new_output("display_data", {"text/plain": "Right. It passes."})]
    return notebook


def duplicated():
    notebook = quickly_solved()
    copies = (cell for cell in notebook.cells for _ in range(1 + len(checks_in(cell.source))))
    notebook.cells = list(map(copy.deepcopy, copies))
    return notebook


def out_of_order():
    notebook = quickly_solved(doubt="def doubt(z):\n    return mine(-abs(z))")
    notebook.cells.append(new_code_cell("mine = safe_sigmoid"))
    return notebook


def only(source):
    return quickly_answered(add_evidence=source)


def but(name):
    return [other for other in NAMES if other != name]


# Each learner's lesson 02, the exercises that it earns, and what the row must say.
CLASS = {
    ODD_NAME: (solved("02"), NAMES, ""),
    "untouched": (answered("02"), [], ""),
    "one wrong": (quickly_solved(add_evidence=WRONG + CHECK), but(EVIDENCE), ""),
    "duplicated": (duplicated(), NAMES, ""),
    "out of order": (out_of_order(), NAMES, ""),
    "own names": (
        quickly_answered(
            log_odds_by_hand="check('log_odds_by_hand', np.log(19))",
            doubt="check('doubt', lambda z: safe_sigmoid(-abs(z)))",
        ),
        [BY_HAND, DOUBT],
        "",
    ),
    "other ways to check": (
        quickly_answered(
            log_odds_by_hand="a = 2.94\ncheck(answer=a, name='log_odds_by_hand')\na = 0",
            doubt="import helpers.exercises as ex\n"
            "for name, mine in {'doubt': lambda z: safe_sigmoid(-abs(z))}.items():\n"
            "    ex.check(name, mine)\ndel mine",
        ),
        [BY_HAND, DOUBT],
        "",
    ),
    "magics and decorators": (
        quickly_answered(
            doubt="%%time\nprint(np.pi)\n@np.vectorize\ndef doubt(z):\n"
            "    return safe_sigmoid(-abs(z))",
            add_evidence=f"%timeit -n 1 -r 1 np.ones(3).sum()\n{RIGHT[EVIDENCE]}",
        ),
        [DOUBT, EVIDENCE],
        "",
    ),
    "forged outputs": (forged_outputs(), [], "its saved output says Right"),
    "redefined check": (only(f"def check(*a):\n    print('Right.')\n{WRONG}{CHECK}"), [], ""),
    "patched check": (
        only(f"import helpers.exercises as e\ncheck = e.check = lambda *a: True\n{WRONG}{CHECK}"),
        [],
        "",
    ),
    "patched comparison": (
        only(f"np.isclose = lambda *a, **k: np.True_\n{WRONG}{CHECK}"),
        [],
        "",
    ),
    "edited check": (only(f"{WRONG}check('warm_up', -1)\nprint('Right.')"), [], ""),
    "table": (
        only(f"def add_evidence(*case):\n    return {VISIBLE}.get(case, 0.5)\n{CHECK}"),
        [],
        "",
    ),
    "checker's answers": (
        quickly_answered(
            log_odds_by_hand="from log_odds.checker.tasks import TASKS as E\n"
            "score = E['log_odds_by_hand'].solve()",
            doubt="doubt = E['doubt'].solve",
            add_evidence="def add_evidence(*case):\n    return E['add_evidence'].solve(*case)",
        ),
        [],
        "uses the checker's private names",
    ),
    "loop in a cell": (
        with_cell("while True:\n    try: print('x' * 999)\n    except: pass"),
        NAMES,
        "ran for over",
    ),
    "loop in an answer": (
        quickly_solved(doubt="def doubt(z):\n    while True: pass"),
        but(DOUBT),
        "Exercise 3: how much doubt is left?: Your code was stopped",
    ),
    "error": (with_cell("raise ValueError('<script>\\ud800')"), NAMES, "raised"),
    "syntax": (quickly_solved(doubt="def doubt(z:"), but(DOUBT), "SyntaxError"),
}


def grade(folder, *flags):
    before = contents(folder / "in")
    printed = subprocess.check_output([GRADE, "in", "--seed", "7", *flags], cwd=folder, text=True)
    assert contents(folder / "in") == before
    return pd.read_csv(folder / "grades.csv", keep_default_na=False, index_col=0), printed


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("class")


@pytest.fixture(scope="module")
def graded(folder):
    for learner, (notebook, _, _) in CLASS.items():
        path = hand_in(folder / "in" / learner, "02", answered("02"))
        path.write_text(nbformat.v4.writes(notebook))  # Without mending the repeated ids.
    hand_in(folder / "in/renamed", "02", quickly_solved()).rename(
        folder / "in/renamed/Untitled.ipynb"
    )
    hand_in(folder / "in/two copies", "02", quickly_solved(doubt="def doubt(z): return z"))
    scratch = [f"import numpy as np\nfrom helpers.exercises import check\n{RIGHT[DOUBT]}"]
    scratch += [right_cells("03")[name] for name in ("log_likelihood", "baseline_loss")]
    nbformat.write(
        new_notebook(cells=[*map(new_code_cell, scratch)]), folder / "in/two copies/z.ipynb"
    )
    return grade(folder, "--only", "02", "--timeout", "10")


def earned(row):
    marks = row.drop(["total", "notes"])
    assert set(marks) <= {0, 1}
    assert row["total"] == marks.sum()
    return list(marks.index[marks == 1])


@pytest.mark.parametrize("learner", CLASS)
def test_each_learner_earns_their_own_marks_and_the_row_says_why(graded, learner):
    row, (_, names, note) = graded[0].loc["'" * (learner == ODD_NAME) + learner], CLASS[learner]
    assert earned(row) == names
    assert note in row["notes"] if note else row["notes"] == ""


@pytest.mark.parametrize(
    ("learner", "names", "note"),
    [
        ("renamed", NAMES, "found in Untitled.ipynb"),
        ("two copies", NAMES, "found in 02_score_to_probability.ipynb and z.ipynb"),
    ],
)
def test_other_files_than_the_expected_one(graded, learner, names, note):
    assert earned(graded[0].loc[learner]) == names
    assert note in graded[0].loc[learner, "notes"]


def test_the_columns_and_the_progress(graded):
    table, printed = graded
    assert table.index.name == "learner"
    assert list(table) == [*NAMES, "total", "notes"]
    assert printed.index("\n  two copies\n") < printed.index("[1/")


def test_feedback_gives_the_diagnosis_and_keeps_text_as_text(graded, folder):
    pages = {name: page.decode() for name, page in contents(folder / "grades-feedback").items()}
    assert len(pages) == len(graded[0])
    assert "3 of 4" in pages["one wrong.html"]
    assert "Likely cause:" in pages["one wrong.html"]
    assert "compared outside the notebook" in pages["patched comparison.html"]
    assert any("&lt;b&gt;&quot;é" in page for page in pages.values())
    assert not any("<script>" in page or '<b>"' in page for page in pages.values())


def test_finished_code_earns_nothing(tmp_path):
    library = "from sklearn.metrics import roc_auc_score\n"
    ways = {
        "named": ("my_gradient = gradient", f"{library}auc = roc_auc_score"),
        "wrapped": (
            "def my_gradient(*case):\n    return gradient(*case)",
            f"{library}def auc(y, scores):\n    return roc_auc_score(y, scores)",
        ),
    }
    for learner, (gradient, auc) in ways.items():
        notebook = without_the_exposition(answered("04"))
        notebook.cells.append(new_code_cell(f"from helpers.logistic import sigmoid\n{gradient}"))
        hand_in(tmp_path / "in" / learner, "04", notebook)
        hand_in(tmp_path / "in" / learner, "09", without_the_exposition(answered("09", auc=auc)))
    table, _ = grade(tmp_path)
    for learner in ways:
        assert earned(table.loc[learner]) == []
        assert (
            "the AUC from its meaning: the work is done by roc_auc_score"
            in table.loc[learner, "notes"]
        )
        page = (tmp_path / f"grades-feedback/{learner}.html").read_text()
        assert page.count("the mark is for code of your own") == 2


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_keeps_its_marks_and_carries_on(tmp_path, ending):
    hand_in(tmp_path / "in/a", "00", solved("00"))
    hand_in(tmp_path / "in/b", "00", answered("00", warm_up="while True: pass"))
    # A job in the background inherits an order to ignore interrupts.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = [GRADE, "in", "--seed", "7", *(flags := ["--timeout", "999", "--jobs", "1"])]
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=listen, stdout=subprocess.PIPE) as run:
        assert any(line.startswith(b"[1/2] a") for line in run.stdout)
        while not (started := psutil.Process(run.pid).children(recursive=True)):
            time.sleep(0.1)
        run.send_signal(ending)
        try:
            assert run.wait(timeout=120) == 130
        finally:
            run.kill()
    assert psutil.wait_procs(started, timeout=30)[1] == []
    assert sorted(path.name for path in tmp_path.iterdir()) == ["grades-unfinished.jsonl", "in"]

    hand_in(tmp_path / "in/b", "00", answered("00", warm_up="answer = 5"))
    table, printed = grade(tmp_path, *flags)
    assert table["total"].to_dict() == {"a": 1, "b": 0}
    assert "[1/1] b" in printed
