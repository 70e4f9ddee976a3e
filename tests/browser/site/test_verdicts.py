"""Every exercise that runs on a page gives the notebook's verdict, under the book's own Python."""

import json
import os
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from log_odds.checker.judge import judge
from log_odds.checker.task import steps_of
from log_odds.checker.tasks import TASKS, earlier_than
from log_odds.classroom.course.catalogue import lessons, solution_to
from log_odds.classroom.course.cells import checks_in
from tests.browser.site.reader import Reader
from tests.notebook_text import ROOT, cells, printed
from tools.benchmarks.verdicts import read_answers, run_as_cell
from tools.submissions import lesson_called, right_cells

pytestmark = pytest.mark.xdist_group("site")

NEED_MORE = {
    "05": {"keras_model", "hinge_gradient"},
    "14": {"adjusted_odds_ratio"},
    "15": {"posterior_with_gaps"},
    "project2": {name for name in TASKS if name.startswith("federalist")} - {"federalist_verdict"},
    "project3": {f"next_letter_{name}" for name in ("one_layer", "train", "network")},
}
WITH_EDITORS = [lesson for lesson in lessons() if lesson.label != "project4"]
ANSWERS = read_answers(ROOT / "tests/log_odds/checker/answers.toml")
MOST_BLIND = int(os.environ.get("MOST_BLIND", 2))  # Of those answers, for each exercise.
# What `run_as_cell` supplies.
IMPORTS = """import math, warnings
from collections import Counter
import numpy as np
from helpers.exercises import check
from helpers.logistic import sigmoid
"""
PLAINLY_WRONG = {
    "value": "answer = 123.4",
    "function": "def answer(*given):\n    return 0.5",
    "class": "class answer:\n    def __init__(self, *given):\n        pass",
}
# Python starts once, in the page's own worker, and not once for each lesson.
START = """async files => {
    window.worker = new Worker(`../_static/practice/${files.worker}`, {type: "module"});
    window.ask = (message, last) => new Promise((resolve, reject) => {
        const pieces = [];
        worker.onmessage = ({data}) => {
            if (data.kind == "failed") reject();
            data.kind == last ? resolve(pieces) : pieces.push(data);
        };
        worker.postMessage(message);
    });
    await ask({files}, "ready");
}"""


def exercises_on(book: Path, lesson):
    page = BeautifulSoup((book / lesson.path).with_suffix(".html").read_bytes(), "html.parser")
    return json.loads(page.select_one("#practice").string)


@pytest.fixture(scope="module")
def run(book, library):
    reader = Reader(*library)
    page = reader.open("notebooks/00_start_here.html")
    page.evaluate(START, exercises_on(book, lesson_called("00"))["files"])

    def run(exercises, answers):
        """The last of `answers` is run. Return all that it shows."""
        so_far = exercises[: len(answers)]
        recipes = [exercise["recipes"] for exercise in so_far]
        request = {"name": so_far[-1]["name"], "answers": answers, "recipes": recipes}
        pieces = page.evaluate("request => ask({request}, 'done')", request)
        return [piece for piece in pieces if piece["kind"] not in ("running", "fetching")]

    yield run
    page.close()
    assert reader.faults == []


def verdict_among(pieces):
    assert pieces[-1].get("isOwn"), pieces
    return pieces[-1]["text"]


def in_any_version(verdict):
    """Pythons word their errors differently, and the last digits of a blunder are noise."""
    verdict = re.sub(r"(?m)^(  error: +\w+).*", r"\1", verdict)
    return re.sub(r"-?\d(\.\d+)?e-1\d|0x[0-9a-f.]+|(?<![\d.])-?0(?![\d.])", "0", verdict)


@pytest.mark.parametrize("lesson", WITH_EDITORS, ids=lambda lesson: lesson.label)
def test_the_stub_the_solution_and_wrong_answers_get_the_notebooks_verdicts(book, run, lesson):
    exercises = exercises_on(book, lesson)["exercises"]
    left_out = {exercise["name"] for exercise in exercises if not exercise["runs"]}
    assert left_out == NEED_MORE.get(lesson.label, set())
    stored, solved = (
        {
            call.name: printed(cell)
            for cell in cells(path, "code")
            for call in checks_in(cell.source)
        }
        for path in (ROOT / lesson.path, solution_to(ROOT / lesson.path))
    )
    solutions = list(right_cells(lesson.label).values())

    for number, exercise in enumerate(exercises):
        name, before = exercise["name"], solutions[:number]
        if name in left_out:
            continue
        untouched = verdict_among(run(exercises, [*before, exercise["starter"]]))
        assert in_any_version(untouched) == in_any_version(stored[name])
        right = verdict_among(run(exercises, [*before, solutions[number]]))
        assert right.startswith("Right.") and right in solved[name]

        blind = [entry["code"] for entry in ANSWERS if entry["exercise"] == name]
        blind = [code for code in blind if not re.search(r"\bpd\.|scipy|sklearn|helpers", code)]
        for code in [PLAINLY_WRONG[steps_of(TASKS[name])[0].takes], *blind[:MOST_BLIND]]:
            expected = repr(judge(TASKS[name], run_as_cell(code), earlier_than(name)))
            assert expected.startswith("Wrong.") or code in blind
            cell = f'{IMPORTS}{code}\ncheck("{name}", answer)'
            got = verdict_among(run(exercises, [*before, cell]))
            assert in_any_version(got) == in_any_version(expected), code


@pytest.mark.parametrize(
    ("exponential", "status"),
    [
        ("np.exp(-z)", "Wrong"),
        ("np.e ** -z", "Wrong"),
        ("math.e ** -z", "Wrong"),
        ("np.exp(1) ** -z", "Wrong"),
        ("np.power(np.e, -z)", "Wrong"),
        ("np.errstate(over='ignore')(lambda: np.exp(-z))()", "Right"),
        ("np.exp(-z, where=z > -700, out=np.full(z.shape, np.inf))", "Right"),
    ],
)
def test_an_overflow_on_the_way_is_noticed_as_in_a_notebook(book, run, exponential, status):
    code = f"def answer(X, w, b):\n    z = X @ w + b\n    return 1 / (1 + {exponential})\n"
    exercises = exercises_on(book, lesson_called("project1"))["exercises"]
    got = verdict_among(run(exercises, [f"{IMPORTS}{code}check('logistic_probabilities', answer)"]))
    assert got == repr(judge(TASKS["logistic_probabilities"], run_as_cell(code)))
    assert got.startswith(status)


def lesson_04(book):
    return exercises_on(book, lesson_called("04"))["exercises"]


def test_the_lessons_names_have_the_values_that_it_printed(book, run):
    exercises = lesson_04(book)
    code = (
        "report(X, y, best)\nreport(X, y, descend(X, y, rate=1, steps=0, start=paths[1][-1])[-1])"
    )
    shown = run(exercises, [*(one["starter"] for one in exercises[:3]), code])
    (stored,) = (
        c for c in cells(ROOT / lesson_called("04").path, "code") if "\nbest = " in c.source
    )
    assert "".join(piece["text"] for piece in shown) == 2 * stored.outputs[0].text


@pytest.mark.parametrize(
    ("code", "kind", "said"),
    [
        ("w", "error", "NameError"),  # The lesson sets it further down.
        ("import nonsense", "error", "ModuleNotFoundError"),
        ("exit()", "error", "SystemExit"),
        ("input()", "error", "cannot be used on this page"),
        ("  x = 4\n  x", "printed", "4"),
        ("def f():\n    return f()\nf()", "error", "RecursionError"),
        ("def f():\n    return plots.points", "needs", "plots"),
        ("def f():\n    from scipy.special import expit", "needs", "scipy.special.expit"),
        ("from helpers import plots", "needs", "helpers.plots"),
        ("plots = 3\nplots", "printed", "3"),
        ("np.exp(np.array([1000.0]))", "printed", "RuntimeWarning: overflow"),
        ("print('x' * 20_000)", "printed", "The rest of what it printed is hidden"),
    ],
)
def test_what_else_a_cell_can_show(book, run, code, kind, said):
    first, *_ = run(lesson_04(book), [code])
    assert first["kind"] == kind
    assert said in json.dumps(first)


def test_an_earlier_answer_lends_its_names_and_runs_nothing_else(book, run):
    earlier = "import math\nprint('no')\nroot = math.sqrt(16)\nwhile True: pass"
    assert run(lesson_04(book), [earlier, "root"]) == [{"kind": "printed", "text": "4.0\n"}]


@pytest.mark.parametrize(
    ("earlier", "code", "said"),
    [
        ("from math import *", "floor(2.5)", "2"),
        ("w = w * 2\nw[0] = 7", "w", "array([7., 2.])"),
        ("", "for w in w:\n    pass\nw", "np.float64(1.0)"),
        ("def mine():\n    pass\nprint(", "mine()", "Line 3: SyntaxError: '(' was never closed"),
        ("mine = 1 / 0", "mine", "ZeroDivisionError: division by zero"),
        ("print(", "1 + 1", "2"),
    ],
)
def test_an_earlier_answer_counts_as_run_and_its_faults_are_its_own(book, run, earlier, code, said):
    exercises = exercises_on(book, lesson_called("02"))["exercises"]
    (shown,) = run(exercises, ["", earlier, code])
    assert shown.get("text", shown.get("message")).strip() == said
    assert shown.get("answer") == (1 if "Error" in said else None)


def test_a_pandas_column_can_be_looked_up_and_says_what_it_cannot_do(book, run):
    exercises = exercises_on(book, lesson_called("06"))["exercises"]
    assert (
        run(exercises, ["", "", "running_total('aa')[-1] / weights['a']"])[0]["text"]
        == "np.float64(2.0)\n"
    )
    for code in ["english / italian", "weights.max()", "weights[['a']]"]:
        assert "only a dictionary" in run(exercises, ["", "", code])[0]["message"]
