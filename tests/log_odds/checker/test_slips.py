"""Slips that show in an answer's code, and the errors that the checker explains."""

import pytest

from log_odds.checker.explain.errors import cause_of_error
from log_odds.checker.judge import judge
from log_odds.checker.task import Exercise
from log_odds.checker.tasks import TASKS
from tools.benchmarks.verdicts import run_as_cell


def test_a_wrong_answer_is_called_once_on_each_case_and_no_more():
    answer = run_as_cell("w = [1, 2]\ndef answer(z):\n    w[0] += 1\n    return 1 - np.cos(z)")
    assert judge(TASKS["doubt"], answer).status == "Wrong"
    assert answer.__globals__["w"] == [1 + len(TASKS["doubt"].cases), 2]


def test_a_slip_is_seen_in_another_function_of_the_notebook():
    code = "def squash(z): return 1 / 1 + np.exp(-z)\nanswer = lambda z: squash(-abs(z))"
    assert "missing brackets" in judge(TASKS["doubt"], run_as_cell(code)).cause


def cause_for(body):
    answer = run_as_cell("def answer(x):\n " + body.replace("\n", "\n "))
    return judge(Exercise(lambda x: 7.3, [([0.5, 2.0],)]), answer).cause


@pytest.mark.parametrize(
    ("body", "is_early"),
    [
        ("while True:\n b = x[0]\n return b", True),
        ("for v in x:\n if v:\n  return v", False),
        ("for v in x:\n if v < 1:\n  continue\n return v", False),
    ],
)
def test_a_return_is_early_only_if_nothing_can_pass_it(body, is_early):
    assert ("inside the loop" in cause_for(body)) == is_early


@pytest.mark.parametrize(
    ("formula", "lacks_brackets"),
    [("1 / 1 + x[0]", True), ("x[0] / 1.0 - x[0]", True), ("1 / (1 + x[0])", False)],
)
def test_a_division_by_one_is_a_denominator_without_its_brackets(formula, lacks_brackets):
    assert ("missing brackets" in cause_for(f"return {formula}")) == lacks_brackets


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("raise SystemExit", "exit was called"),
        ("wieght", "nothing is called wieght"),
        ("def f():\n total += 1\nf()", "total is used before"),
        ("def f(): f()\nf()", "calls itself"),
        ("math.exp(1000)", "overflow"),
        ("1 / 0", "division by zero"),
        ("math.log(0)", "not positive"),
        ("(lambda: 0)(1)", "different arguments"),
        ("bool(v)", "whole array"),
        ("bool(s)", "whole array"),
        ("math.exp(v)", "for one number"),
        ("v ^ 2", "not a power"),
        ("v @ 2", "needs two arrays"),
        ("s @ s[:1]", "different labels"),
        ("v @ np.ones(3)", "last length"),
        ("v + np.ones(3)", "entry by entry"),
        ("v.sum(axis=1)", "axis that the array lacks"),
        ("n = np.arange(2); n += 0.5", "fractions into"),
        ("v[0, 0]", "too few dimensions"),
        ("v[0.5]", "whole number"),
        ("v[2]", "past the end"),
        ("s.iloc[6]", "For a label, use .loc"),
        ("s.drop('z')", "drop was given"),
        ("s['z']", "a key or a label"),
        ("np.random.default_rng(0).choice(2, p=[[0.5, 0.5]])", "one row"),
        ("v(0)", "round brackets"),
        ("[1].index(2)", "does not hold"),
        ("None + 1", "a value is None"),
        ("v.append(1)", "append is for lists"),
        ("... + 1", "still standing in"),
        ("v.sum + 1", "not called"),
        ("v.length", "this ndarray has nothing called length"),
        ("np.ln", "numpy has nothing called ln"),
        ("a, b, c = v", "names left of"),
        ("len(1)", "one number was used"),
        ("[1] * 0.5", "Python list"),
        ("np.linalg.inv(np.ones((2, 2)))", "no single solution"),
        ("raise ValueError('mine')", ""),
    ],
)
def test_a_real_error_gets_its_usual_cause(code, said):
    with pytest.raises(BaseException) as raised:  # noqa: B017
        run_as_cell(f"v, s = np.ones(2), pd.Series([1, 2], ['a', 'b'])\n{code}")
    cause = cause_of_error(raised.value)
    assert said in cause if said else cause == ""


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("tape.watch(np.ones(2))", "watches only a tf.Variable"),
        ("tape.gradient(tf.Variable(1.0) * 2, np.ones(2))", "watches only a tf.Variable"),
        ("tf.ones(2, 'float32') * tf.ones(2, 'float64')", "Make both float64"),
    ],
)
def test_a_real_error_from_tensorflow_gets_its_usual_cause(code, said):
    with pytest.raises(Exception) as raised:  # noqa: B017
        run_as_cell(f"import tensorflow as tf\nwith tf.GradientTape() as tape:\n {code}")
    assert said in cause_of_error(raised.value)
