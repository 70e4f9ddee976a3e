"""Each kind of slip that the checker finds by undoing it, and each error that it explains."""

import pytest

from helpers.exercises import _repair
from helpers.exercises._attempt import Attempt
from helpers.exercises._errors import cause_of_error
from helpers.exercises._exercise import Exercise
from helpers.exercises._judge import judge
from helpers.exercises._repair import returns_inside_loop, smallest_repair
from helpers.exercises._running import Trial, run_all
from tools.benchmarks.verdicts import run_as_cell

CASES = [
    (2.5, 0.7, [0.3, 0.9], [[1.0, 2.0], [4.0, 8.0]]),
    (1.3, 1.3, [0.6, 0.2], [[3.0, -1.0], [5.0, 2.0]]),
    (-0.4, 3.1, [0.8, 0.45], [[-2.0, 7.0], [1.5, 6.0]]),
]


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """The search has limits by the clock, and this machine may be busy."""
    monkeypatch.setattr(_repair, "SECONDS", 60)
    monkeypatch.setattr(_repair, "SLOWEST_RUN", 5)
    monkeypatch.setattr(_repair, "Trial", lambda seconds, **rest: Trial(5, **rest))


def function(body):
    if "\n" not in body:
        return run_as_cell(f"answer = lambda a, b, x, M: {body}")
    return run_as_cell("def answer(a, b, x, M):\n " + body.replace("\n", "\n "))


def repair(right, wrong, seconds=60, took=0):
    exercise, answer = Exercise(function(right), CASES), function(wrong)
    runs = run_all(answer, exercise)
    for run in runs:
        run.seconds = took
    attempt = Attempt(exercise, answer, runs, run_all(exercise.solve, exercise))
    return smallest_repair(attempt, seconds)


LOOP = "t = 0\nfor v in x:\n {}\nreturn t"


@pytest.mark.parametrize(
    ("right", "wrong", "said", "at"),
    [
        ("a", "a + b", "does not belong", "a + b"),
        ("b", "a * b", "does not belong", "a * b"),
        ("a + b", "a - b", "flipped sign", "a - b"),
        ("a / b", "a * b", "multiplying and dividing", "a * b"),
        ("M @ x", "M * x", "* and @", "M * x"),
        ("a * b", "a + b", "adding and multiplying", "a + b"),
        ("a - b", "a / b", "subtracting and dividing", "a / b"),
        ("b ** a", "b * a", "* and **", "b * a"),
        ("a / b", "a // b", "/ and //", "a // b"),
        ("a > 0 and b > 1", "a > 0 or b > 1", "and and or", "a > 0 or b > 1"),
        ("a >= b", "a > b", "exact equality goes", "a > b"),
        ("a < b", "a <= b", "exact equality goes", "a <= b"),
        ("a < b", "a > b", "points the wrong way", "a > b"),
        ("a <= b", "a >= b", "points the wrong way", "a >= b"),
        ("a != b", "a == b", "points the wrong way", "a == b"),
        ("a in [b]", "a not in [b]", "points the wrong way", "a not in [b]"),
        ("a >= b", "a == b", "going past", "a == b"),
        ("a", "-a", "flipped sign", "-a"),
        ("a - b", "b - a", "two sides", "b - a"),
        ("M @ x", "x @ M", "two sides", "x @ M"),
        ("np.exp(a + b)", "np.exp(a) + b", "brackets", "np.exp(a) + b"),
        ("np.exp(a + b)", "a + np.exp(b)", "brackets", "a + np.exp(b)"),
        ("np.exp(a) + b", "np.exp(a + b)", "brackets", "np.exp(a + b)"),
        ("a + np.exp(b)", "np.exp(a + b)", "brackets", "np.exp(a + b)"),
        ("a / (b + 7)", "a / b + 7", "brackets", "a / b + 7"),
        ("(a + b) / 7", "a + b / 7", "brackets", "a + b / 7"),
        ("5 - a / (b + 7)", "5 - a / b + 7", "brackets", "5 - a / b + 7"),
        ("-(a**2)", "(-a) ** 2", "brackets", None),
        ("M.sum(axis=0)", "M.sum(axis=1)", "wrong axis", "M.sum(axis=1)"),
        ("M.sum(axis=1)", "M.sum(axis=0)", "wrong axis", "M.sum(axis=0)"),
        ("M.sum(axis=0)", "M.sum()", "no axis", "M.sum()"),
        ("M.sum(axis=1)", "M.sum()", "no axis", "M.sum()"),
        ("max(x)", "min(x)", "min is the wrong function", "min(x)"),
        ("np.maximum(a, b)", "np.minimum(a, b)", "minimum is the wrong", "np.minimum(a, b)"),
        ("np.exp(a)", "np.exp(b)", "b is used where another", "np.exp(b)"),
        ("[a for _ in x]", "[b for _ in x]", "b is used where another", "[b for _ in x]"),
        *[(f"a + {n}", "a + 7", "number 7 is", "a + 7") for n in (8, 6, 1, 0.5, 2)],
        ("max(a, 0)", "max(a, 7.5)", "number 7.5 is", "max(a, 7.5)"),
        ("np.where(x > 0.5, a, b)", "np.where(x > 0.5, b, a)", "two arguments", None),
        ("np.subtract(a, b)", "np.subtract(b, a)", "two arguments", None),
        ("x", "np.sin(x)", "a step too many", None),
        ("-x[::-1]", "x[::-1]", "flipped sign", None),
        ("1 - np.sin(a)", "np.sin(a)", "1 minus", None),
        ("np.sin(a + 1)", "np.sin(a)", "out by one", None),
        ("np.sin(a) - 1", "np.sin(a)", "out by one", None),
        ("abs(a - b)", "a - b", "only the size", None),
        ("np.sin(np.log(x))", "np.sin(x)", "a log is missing", None),
        ("np.sin(np.exp(x))", "np.sin(x)", "exponential is missing", None),
        ("np.sin(x**0.5)", "np.sin(x)", "square root is missing", None),
        ("np.sin(1 / (1 + np.exp(-x)))", "np.sin(x)", "a score is used", None),
        ("np.sin(np.log(x / (1 - x)))", "np.sin(x)", "log-odds are needed", None),
        ("np.sin(M.T)", "np.sin(M)", "transposed", None),
        (LOOP.format("t += v"), LOOP.format("t = v"), "overwritten", "t = v"),
        (LOOP.format("t += v"), LOOP.format("t -= v"), "flipped sign", "t -= v"),
        (
            LOOP.format("v *= a\n t += v\n t *= b\n t += 3"),
            LOOP.format("v *= a\n t *= b\n t += v\n t += 3"),
            "wrong order",
            "for v in x:",
        ),
        (
            LOOP.format("v *= a\n t += v\n t *= b"),
            LOOP.format("t += v\n v *= a\n t *= b"),
            "wrong order",
            "for v in x:",
        ),
    ],
)
def test_a_slip_is_named_and_pointed_at(right, wrong, said, at):
    cause, excerpt = repair(right, wrong)
    assert said in cause
    assert excerpt == (at or wrong)


@pytest.mark.parametrize(
    "group",
    [
        ["sum", "mean", "prod", "max", "min"],
        ["argmax", "argmin", "max"],
        ["any", "all"],
        ["log", "log2", "log10", "exp"],
        ["mean", "median"],
        ["nanmean", "mean"],
        ["nanmedian", "median"],
        ["nanstd", "std"],
        ["zeros", "ones"],
        ["std", "var"],
    ],
    ids=str,
)
def test_functions_that_are_confused_with_each_other(group):
    given = {"any": "M > 0", "log": "x", "zer": "2", "nan": "[*M.flat, np.nan]"}.get(
        group[0][:3], "M"
    )
    for right, wrong in zip(group, group[1:], strict=False):
        cause, _ = repair(f"np.{right}({given})", f"np.{wrong}({given})")
        assert cause.startswith(f"{wrong} is the wrong function")


def test_no_search_is_made_without_time_or_in_a_slow_answer():
    assert repair("a + b", "a - b", seconds=-1) is None
    assert repair("a + b", "a - b", took=6) is None
    assert repair("np.tan(a)", "a") is None


def test_the_learner_sees_where_to_look_in_code_that_uses_an_outer_name():
    shift = 7
    exercise = Exercise(lambda a: abs(a) * a + 7, [(2.0,), (-3.0,), (0.5,)])
    verdict = judge(exercise, lambda a: a * a + shift)
    assert (verdict.evidence["look at"], verdict.evidence["input"]) == ("a * a", "a = -3")


@pytest.mark.parametrize(
    ("body", "is_early"),
    [
        ("while a:\n b = 1\n return b", True),
        ("for v in x:\n if v:\n  return v", False),
        ("for v in x:\n if v:\n  continue\n return v", False),
    ],
)
def test_a_return_is_early_only_if_nothing_can_pass_it(body, is_early):
    assert returns_inside_loop(function(body)) == is_early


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


def test_a_list_that_is_changed_later_wants_a_copy():
    cause, _ = repair("x + a", "y = x\nx.fill(a)\nreturn y + x")
    assert "Copy it" in cause
