"""What can be said of a wrong answer from its results alone, whatever the exercise."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

from log_odds.checker.judge import judge
from log_odds.checker.task import Exercise, by_hand
from tests.log_odds.checker.test_tolerance import verdict_on
from tools.benchmarks.verdicts import run_as_cell

SHARES = [([0.2137],), ([0.6113, 0.0719],), ([0.3541, 0.9277, 0.4463],)]
SIGNED = [([-2.3137, 1.6],), ([4.6113, -0.7719, 3.2],)]


def cause(right, wrong, cases=SHARES, **settings):
    return judge(Exercise(right, cases, **settings), wrong).cause


@pytest.mark.parametrize(
    ("wrong", "cases", "said"),
    [
        (lambda x: x[::-1], SHARES, "the right numbers in reverse"),
        (lambda x: 1 - x, SHARES, "the complement"),
        (lambda x: 1 - x, SIGNED, "as if x were 1 - x"),
        (lambda x: 1 / x, SHARES, "upside down"),
        (lambda x: x / (1 - x), SHARES, "these are odds"),
        (logit, SHARES, "these are log-odds"),
        (np.transpose, [([[1, 2], [3, 4]],)], "transposed"),
        (np.abs, SIGNED, "sign was dropped"),
        (lambda x: x * np.log10(np.e), SHARES, "wrong log base"),
        (lambda x: x * np.log2(np.e), SHARES, "base 2"),
        (lambda x: x + 1, SHARES, "1 too large"),
        (lambda x: x - 1, SHARES, "1 too small"),
        (np.exp, SHARES, "a log is missing"),
        (np.log, SHARES, "an exp is missing"),
        (expit, SHARES, "a sigmoid too many"),
        (np.square, SHARES, "square root is missing"),
        (np.trunc, SIGNED, "cut off"),
        (lambda x: x * len(x), SHARES, "a sum where the mean"),
        (lambda x: x / len(x), SHARES, "division by the number"),
        (np.round, SIGNED, "was rounded"),
        (lambda x: x.round(3), SHARES, "was rounded"),
        (lambda x: x * 0 + 0.5, SHARES, "same result whatever"),
        (lambda x: x * 0, SHARES, "as if x were 0"),
        (lambda x: x * 0 + 1, SHARES, "as if x were 1."),
        (lambda x: x * 1.001, SHARES, "1.001 times"),
        (lambda x: x - 0.25, SHARES, "right value -0.25"),
        (lambda x: x.sum(), SHARES[1:], "collapsed into one"),
        (lambda x: x[0], SHARES[:1], "an axis is missing"),
        (lambda x: x[None], SHARES, "an extra axis"),
        (lambda x: x * np.ones((7, 1)), SHARES[1:], "never combined"),
        (lambda x: x if len(x) == 1 else None, SHARES, "without reaching a return"),
        (lambda x: np.where(x > 0.5, np.nan, x), SHARES, "right on mild inputs"),
        (lambda x: np.exp(x + 1_000), SHARES, "overflow"),
    ],
)
def test_a_relation_to_the_right_results_is_named(wrong, cases, said):
    assert said in cause(lambda x: x, wrong, cases)


@pytest.mark.parametrize(
    ("wrong", "cases"),
    [
        (np.sin, SHARES),
        (lambda x: np.full_like(x, x[0]), SHARES),
        (lambda x: x * np.nan, SHARES),
        (lambda x: np.r_[x, x], SHARES),
        (lambda x: x + (len(x) == 2) * 0.3, SHARES),
        (lambda x: np.where(x > 0.5, 0.1, x), [*SHARES[2:], ([0.1, 0.2],)]),
        (lambda x: x + 1, [(0.3,)]),
        (lambda x: x * 7, [(0.0,), (3.0,)]),
        (lambda x: 1 / x, [(4.0,)]),
    ],
)
def test_thin_evidence_gets_no_guess(wrong, cases):
    assert cause(lambda x: x, wrong, cases) == ""


def test_nan_is_no_evidence_of_an_altered_argument():
    assert cause(lambda x: np.log(x), lambda x: np.log(x) * np.nan) == ""


def test_a_table_of_pairs_where_one_number_is_wanted_is_a_broadcast():
    assert "broadcast" in cause(lambda x: x @ x, lambda x: x[:, None] * x)


@pytest.mark.parametrize(
    ("value", "got", "said"),
    [
        (0.25, 4, "upside down"),
        (0.25, 0.75, "complement"),
        (7.31, 7.4, "it is close"),
        (0.27, 0.3, "it is close"),
        (7.31, 7.5, ""),
    ],
)
def test_a_value_by_hand_gets_a_cause_and_no_evidence(value, got, said):
    verdict = judge(by_hand(value, {}), got)
    assert said in verdict.cause if said else verdict.cause == ""
    assert verdict.evidence == {}


def mixed(a, b, c):
    return np.sin(a).cumsum() * np.exp(b) + c**3


THREE = [([0.3, 0.8], 0.4, 1.7), ([1.1, 0.2], -0.6, 0.9)]


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        (lambda a, b, c: mixed(a, c, b), "as if b and c had changed places"),
        (lambda a, b, c: mixed(a, -b, c), "as if b had the opposite sign"),
        (lambda a, b, c: mixed(a[::-1], b, c), "as if a were in reverse order"),
        (lambda a, c, b: mixed(a, b, c), "another order than the task's: a, b, c"),
    ],
)
def test_the_right_function_of_the_wrong_arguments(wrong, said):
    assert said in cause(mixed, wrong, THREE)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("def answer(a, b, c):\n    print(a, b, c)", "a missing return"),
        ("def answer(a, b, c):\n    return print(a, b, c)", "the value after return is None"),
        ("def answer(a, b, c, d=0):\n    return a", "never uses b or c,"),
        ("X = np.ones(2)\ndef f(v): return v + X\ndef answer(*v): return f(v[0])", "notebook's X"),
        ("T = pd.Series([1])\ndef answer(*v): return v[0] + T[0]", "notebook's T"),
    ],
)
def test_what_the_code_shows(code, said):
    assert said in judge(Exercise(mixed, THREE), run_as_cell(code)).cause


NUMBERS = [(0.1,), (0.2,), (0.3,), (0.4,), (0.5,)]


def off_at(*places):
    return lambda x: x + np.sin(50 * x) * (x in places)


@pytest.mark.parametrize(
    ("wrong", "listed", "is_blamed"),
    [
        (off_at(0.1, 0.2, 0.3, 0.4), off_at(0.1, 0.2), True),
        (off_at(0.1, 0.2, 0.3), off_at(0.1), False),
        (off_at(0.1, 0.2, 0.3), off_at(0.2, 0.3), False),
        (off_at(0.1, 0.2), off_at(0.1, 0.2, 0.5), False),
    ],
)
def test_a_listed_mistake_must_explain_half_the_failures_and_no_pass(wrong, listed, is_blamed):
    assert (cause(lambda x: x, wrong, NUMBERS, mistakes={"it": listed}) == "it") == is_blamed


def test_the_listed_mistake_that_explains_most_is_named():
    mistakes = {"some": off_at(0.1), "all": off_at(0.1, 0.2)}
    assert cause(lambda x: x, off_at(0.1, 0.2), NUMBERS, mistakes=mistakes) == "all"


def test_a_yes_or_no_must_match_a_listed_mistake_everywhere():
    mistakes = {"it": lambda x: x > 0.25}
    assert cause(lambda x: x > 0.45, lambda x: x == 0.3, NUMBERS, mistakes=mistakes) != "it"
    assert (
        cause(lambda x: x > 0.35, lambda x: x == 0.3 or x > 0.45, NUMBERS, mistakes=mistakes) == ""
    )


def test_a_mistake_in_one_part_is_named_despite_another_in_the_next():
    mistakes = {"other": lambda x: (x, np.cos(x)), "it": lambda x: (np.sin(x), x)}
    named = cause(lambda x: (x, x), lambda x: (np.sin(x), np.cos(x)), NUMBERS, mistakes=mistakes)
    assert named == "it"


def test_a_symptom_is_read_from_text_and_from_an_error():
    symptoms = {"shouts": lambda got, wanted: got == wanted.upper()}
    assert verdict_on("NO", "no", symptoms=symptoms).cause == "shouts"
    symptoms = {"nan": lambda got, wanted: np.isnan(got) and wanted == 0.5}
    assert cause(lambda: (0.5, 2), lambda: 1 / 0, [()], symptoms=symptoms) == "nan"


TABLE = pd.DataFrame({"u": [1, 2], "v": [3, 4]}, index=["a", "b"])


@pytest.mark.parametrize(
    ("got", "wanted", "summary", "at", "said"),
    [
        (3, "a", "Expected a string.", "", "type int came back where the task asks for a string"),
        (" A", "a", "smallest case", "", "only the capitals"),
        ("b", "a", "smallest case", "", ""),
        ("1", 1, "not made of numbers", "", "Leave out the quotation marks"),
        (abs, 1, "not made of numbers", "", "not called"),
        ([1, None], [1, 2], "not made", "", "type list came back where the task asks for numbers"),
        (np.array(["1"], object), [1], "not made", "", "type ndarray"),
        ([[1], [1, 2]], [1, 2], "not made", "", "type list"),
        ((None, 2), (1, 2), "not made", "item 0", "None came back"),
        ([1, 2], 1, "Expected one number, and got shape (2,).", "", "never combined"),
        ((2, 1), (1, 2), "smallest case", "item 0", "wrong order"),
        ((1, 2, 3), (1, 2), "Expected 2 things, and got 3.", "", ""),
        (np.array(1), (1, 2), "Expected 2 things, and got 1.", "", ""),
        (np.ones(2), ([1], 1), "Expected 2 things, and got 1.", "", ""),
        ([1, 2, 3, 9], [1, 2, 3, 4], "smallest case", "", ""),
        ([1, 2, 3, 9, 8], [1, 2, 3, 4, 5], "smallest case", "[3] is 9, not 4", ""),
        ([1], {"a": 1}, "Expected a dictionary.", "", "type list"),
        (TABLE, {"a": 1}, "Expected a dictionary.", "", "type DataFrame"),
        (np.ones(2), TABLE.u, "Expected a pandas Series.", "", "labels were lost"),
        (np.eye(2), TABLE, "Expected a pandas DataFrame.", "", "labels were lost"),
        ({"a": 1, "b": 2, "c": 3}, {"a": 1}, "The labels", "'b' should not be there", ""),
        (pd.Series([1, 1], ["a", "a"]), {"a": 1}, "The labels", "a label is repeated", ""),
        ({"a": {"b": 5}}, {"a": {"b": 2}}, "smallest case", "['a']: ['b'] is 5, not 2", ""),
        ({"a": [1, 2]}, {"a": 1}, "and got shape (1, 2)", "", "each label holds several"),
        (TABLE.replace(2, 7), TABLE, "smallest case", "['b', 'u'] is 7, not 2", ""),
        (TABLE.T, TABLE, "The rows", "'a' is missing", "transposed"),
        (TABLE[["u"]], TABLE, "The columns", "'v' is missing", ""),
        (TABLE / TABLE.u, TABLE, "The columns", "'a' should not be there", "use .div"),
        (TABLE.T[["a"]], TABLE, "The rows", "'a' is missing", "use .div"),
    ],
)
def test_a_result_of_the_wrong_form(got, wanted, summary, at, said):
    verdict = judge(Exercise(lambda: wanted, [()]), lambda: got)
    assert summary in verdict.summary
    assert verdict.evidence.get("wrong at", "") == at
    assert said in verdict.cause if said else verdict.cause == ""


def test_parts_are_called_by_their_names():
    assert verdict_on((1, 5), (1, 2), parts=("w", "b")).evidence["wrong at"] == "b"
    verdict = verdict_on(1, (1, 2), parts=("w", "b"))
    assert verdict.summary == "Expected 2 things (w, b), and got 1."
    assert "2 separate things (w, b)" in verdict.cause


@pytest.mark.parametrize(
    ("got", "wanted", "at"),
    [((1, [5]), (1, [[5]]), "item 1"), ((1, {"k": "x"}), (1, {"k": "y"}), "item 1['k']")]
    + [((1, got), (1, TABLE), "item 1") for got in (0, None)]
    + [((1, got), (1, {"k": 1}), "item 1") for got in (0, TABLE)]
    + [((1, 0), (1, wanted), "item 1") for wanted in ("a", (1, 2))]
    + [((1, {}), (1, {"k": 1}), "item 1: 'k' is missing")]
    + [((1, TABLE[:1]), (1, TABLE), "item 1: 'b' is missing")]
    + [((1, TABLE * 3), (1, TABLE), "item 1: ['a', 'u'] is 3, not 1")],
)
def test_a_fault_inside_a_part_names_that_part(got, wanted, at):
    assert verdict_on(got, wanted).evidence["wrong at"] == at
