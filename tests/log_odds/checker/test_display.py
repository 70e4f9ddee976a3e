"""How values, errors and verdicts are put before a learner."""

import re
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from helpers import exercises
from helpers.exercises import check, ready
from log_odds.checker.brief import brief
from log_odds.checker.judge import judge
from log_odds.checker.run.time_limit import call_within
from log_odds.checker.show.verdict import Verdict
from log_odds.checker.task import Deferred, Exercise, Milestone, Unusable
from tools.benchmarks.verdicts import run_as_cell

TWELVE = ", ".join(map(str, range(12)))
DOUBLE = Exercise(lambda x: 2 * x, [(1.0,), (3.0,)])


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (1 / 3, "0.3333333"),
        (np.int64(4), "4"),
        (np.array(0.25), "0.25"),
        (("a", [None]), "('a', [None])"),
        (np.arange(12), f"[{TWELVE}]"),
        (np.arange(10**6), f"[{TWELVE}, ...]"),
        (dict.fromkeys(range(13), 0), "{" + TWELVE.replace(",", ": 0,") + ": 0, ...}"),
        (pd.Series({"a": 0.5}), "Series({'a': 0.5})"),
        ([[[[[1]]]]], "[[[[...]]]]"),
        ({1: {2: {3: {4: 5}}}}, "{1: {2: {3: {4: ...}}}}"),
        (Deferred(lambda: [1]), "[1]"),
        (Deferred(list, "a model"), "a model"),
        (np.ndarray, "<class 'numpy.ndarray'>"),
        ("x" * 58, repr("x" * 58)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_value_is_shown_briefly(value, shown):
    assert brief(value) == shown


def test_a_large_table_is_cut_and_has_lines_of_its_own():
    table = pd.DataFrame(np.full((50, 50), 1 / 3)).rename_axis(index="rows", columns="columns")
    first, *lines = brief(table).splitlines()
    assert (first, len(lines), lines[1].split().count("0.3333333")) == ("", 14, 12)
    assert "columns" not in lines[0]
    assert len(brief("x" * 999)) == 60


def test_negative_zero_is_shown_as_zero():
    verdict = judge(Exercise(lambda: np.array([-0.0, 1.0]), [()]), lambda: [5, 5])
    assert verdict.evidence["expected"] == "[0, 1]"


def test_a_verdict_reads_as_aligned_rows():
    exercise = Exercise(lambda t, k: k, [(pd.DataFrame({"u": [1]}), 2)])
    assert repr(judge(exercise, lambda t, k: t.size + k - 5)).splitlines()[:7] == [
        "Wrong. The smallest case that fails:",
        "  input:     t = ",
        "                u",
        "             0  1",
        "             k = 2",
        "  expected:  2",
        "  came back: -2",
    ]
    assert repr(Verdict("Wrong", "No.", {"a": "\nx"})) == "Wrong. No.\n  a:         x"
    assert judge(Exercise(lambda a, b: a, [(1, 2)]), max).evidence["input"] == "a = 1, b = 2"
    assert "input" not in judge(Exercise(lambda: 1, [()]), int).evidence


@pytest.mark.parametrize("evidence", [{}, {"at": "a<b"}])
def test_the_page_says_what_the_text_does(evidence):
    verdict = Verdict("Wrong", "<i> & co.", evidence, "x<y")
    page = BeautifulSoup(verdict._repr_html_(), "html.parser")
    assert page.get_text(" ").split() == repr(verdict).split()
    assert bool(page.pre) == bool(evidence)


def test_right_wrong_and_neither_have_stripes_of_their_own():
    pages = [Verdict(status, "")._repr_html_() for status in ("Right", "Wrong", "Waiting")]
    assert len({re.search(r"solid (#\w{6});", page)[1] for page in pages}) == 3


@pytest.mark.parametrize(
    ("code", "at"),
    [
        ("def f(x):\n    return x[0]\nanswer = lambda x: f(x)", "return x[0]  (in f)"),
        ("answer = lambda x: pd.Series()[x]", "answer = lambda x: pd.Series()[x]"),
        ("import json\ndef answer(x):\n    json.loads(x)", "json.loads(x)  (in answer)"),
        ("def answer(x):\n    sigmoid('a')", "sigmoid('a')  (in answer)"),
        ("answer = eval('lambda x: x[0]')", "line 1"),
    ],
)
def test_an_error_is_placed_in_the_learners_own_code(code, at):
    verdict = judge(DOUBLE, run_as_cell(code))
    assert "raised an error" in verdict.summary and "Error: " in verdict.evidence["error"]
    assert (verdict.evidence["at"], verdict.evidence["expected"]) == (at, "2")


def test_a_stopped_answer_shows_the_case_and_the_line():
    exercise = Exercise(lambda x: x, [(0,), (60,), (61,)])
    answer = run_as_cell("import time\ndef answer(x):\n    x and time.sleep(x)")
    verdict = judge(exercise, answer, seconds=0.5)
    assert verdict.evidence == {"input": "x = 60", "at": "x and time.sleep(x)  (in answer)"}
    assert verdict.status == "Wrong" and "never ends" in verdict.cause


def test_the_time_limit_is_for_all_the_cases_together():
    verdict = judge(Exercise(lambda: 1, [()] * 5), lambda: time.sleep(0.04) or 1, seconds=0.1)
    assert "stopped after 0.1 seconds" in verdict.summary


def test_a_quick_call_returns_in_any_thread_and_leaves_another_timer_running():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(call_within, 5, lambda: time.sleep(0.01) or 7).result() == 7
    signal.setitimer(signal.ITIMER_REAL, 500)
    call_within(5, int)
    assert signal.setitimer(signal.ITIMER_REAL, 0)[0] > 400


def test_printing_is_passed_on_up_to_a_limit(capsys):
    judge(DOUBLE, lambda x: print("a") or 2 * x)
    assert capsys.readouterr().out == "a\na\n"
    judge(DOUBLE, lambda x: print("é" * 3_000, end="") or 2 * x)
    assert re.fullmatch(r"é{4000}\n\(The rest .* is hidden\.\)\n", capsys.readouterr().out)
    judge(DOUBLE, lambda x: print("a") or x * x)
    assert capsys.readouterr().out == "a\na\n"


def test_exit_in_a_notebook_does_not_end_the_kernel(monkeypatch):
    shell = SimpleNamespace()
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    assert "exit was called" in judge(DOUBLE, lambda x: shell.ask_exit()).cause
    assert vars(shell) == {}


def test_an_answer_that_cannot_be_tried_is_told_why():
    def use(answer, x):
        raise Unusable("it is not built.")

    verdict = judge(Exercise(abs, [(1,)], use=use), lambda x: x)
    assert (verdict.cause, verdict.evidence) == ("it is not built.", {"input": "x = 1"})
    assert "cannot be tried" in verdict.summary


class Model:
    def get_weights(self): ...
    def __call__(self, x): ...


@pytest.mark.parametrize(
    ("takes", "answer", "said"),
    [
        ("function", Model(), "the function itself"),
        ("class", 3, "the class itself"),
        ("model", Model, "a Keras model"),
        ("model", 3, "a Keras model"),
    ],
)
def test_the_wrong_kind_of_thing_is_not_run(takes, answer, said):
    exercise = Exercise(abs, [(1,)], takes=takes)
    for task in (exercise, Milestone("f", {"all": exercise})):
        assert repr(judge(task, answer)).startswith(f"Wrong. Give check {said}")


def test_a_fault_of_the_courses_is_shown():
    verdict = judge(Exercise(lambda: 1 / 0, [()]), int)
    assert "raised ZeroDivisionError" in verdict.evidence["error"]
    assert "gave [1, nan]" in judge(Exercise(lambda: [1, np.nan], [()]), int).evidence["error"]


FIRST = Milestone("double", {"doubling": DOUBLE})
SECOND = Milestone("more", {"small": DOUBLE, "large": Exercise(lambda x: 2 * x, [(9.0,)])})


@pytest.mark.parametrize(
    ("double", "answer", "begins"),
    [
        ("2 * x", "double(x)", "Right. It passes all 3 cases."),
        ("x", "2 * double(x)", "Right."),
        ("2 * x", "double(x % 5)", "Wrong. Step 2 of 2 is the first that fails: large. The"),
        (
            "x",
            "double(x)",
            "Wrong. It uses double, which does not pass milestone 2. Start there. The test: doub",
        ),
        ("...", "double(x)", "Not attempted. It uses double"),
        ("x", "x", "Wrong. Step 1 of 2"),
        ("x", "...", "Not attempted. Replace"),
        ("2 * x", "double(x) + 0 * sigmoid(x)", "Wrong. This milestone is to be written from"),
    ],
)
def test_a_milestone_is_judged_by_steps_and_blames_the_one_before(double, answer, begins):
    code = f"def double(x): return {double}\ndef answer(x): return {answer}"
    assert repr(judge(SECOND, run_as_cell(code), [DOUBLE, FIRST])).startswith(begins)


@pytest.mark.parametrize(
    ("code", "package"),
    [
        ("def answer(x):\n    import scipy.special\n    return 2 * x", "scipy"),
        ("import sklearn\nanswer = lambda x: [sklearn for _ in []] or 2 * x", "sklearn"),
        ("import statsmodels\nanswer = lambda x: statsmodels and 2 * x", "statsmodels"),
        ("from scipy.special import expit as answer", "scipy"),
        ("tools = [sigmoid]\nanswer = lambda x: 0 * tools[0](x) + 2 * x", "helpers"),
        ("from numpy import add\nanswer = lambda x: add(x, x)", None),
        ("from helpers import plots\nanswer = lambda x: plots and 2 * x", None),
        (
            "from scipy import sparse\nt = [sparse]\nanswer = lambda x: t[0].issparse(x) or 2 * x",
            None,
        ),
    ],
)
def test_which_packages_count_as_finished_code(code, package):
    verdict = judge(FIRST, answer := run_as_cell(code))
    assert f"calls on {package}." in verdict.cause if package else verdict.status == "Right"
    assert "calls on" not in judge(Milestone("f", FIRST.steps, from_scratch=False), answer).cause


def test_a_class_with_only_its_settings_written_is_not_attempted():
    class Fitter:
        def __init__(self, x):
            self.x = x

        def fit(self):
            return ...

    assert judge(FIRST, Fitter).status == "Not attempted"


def test_ready_lists_what_is_missing_in_order(monkeypatch, capsys):
    monkeypatch.setattr(exercises, "_passed", {})
    assert ready()
    ready("logistic_loss")
    assert re.match(r"Waiting.* needs milestone 2 \(loss\)\. .*its check", capsys.readouterr().out)
    ready("logistic_gradient", "logistic_loss", "doubt")
    said = r"2 \(loss\), milestone 3 \(gradient\) and milestone 3 \(doubt\)\. .*their checks"
    assert re.search(said, capsys.readouterr().out)


def test_a_wrong_name_gets_the_right_ones():
    with pytest.raises(TypeError, match="name of the exercise comes first"):
        check(abs, "doubt")
    with pytest.raises(ValueError, match="The names are warm_up, side_by_hand, "):
        check("qqqq", abs)
    with pytest.raises(ValueError, match=r"Did you mean 'logistic_loss' or '\w+' or '\w+'\?"):
        check("LOGISTIC_LOS", abs)


def test_check_blames_an_earlier_milestone_and_hides_its_printing(capsys):
    code = "def probabilities(X, w, b): print('mine')\nanswer = lambda *given: probabilities and 0"
    assert "It uses probabilities" in check("logistic_gradient", run_as_cell(code)).message
    assert capsys.readouterr().out.startswith("Wrong.")
