"""How near an answer must be, and what else it may not do."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from helpers.exercises import check
from log_odds.checker.judge import judge
from log_odds.checker.maths import floored
from log_odds.checker.task import Exercise, by_hand
from log_odds.checker.tasks import TASKS


def verdict_on(got, wanted, **settings):
    return judge(Exercise(lambda: wanted, [()], **settings), lambda: got)


@pytest.mark.parametrize("size", [1, -1e3, 1e12])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_function_must_be_right_to_one_part_in_a_million(size, sign):
    assert verdict_on(size * (1 + sign * 0.9e-6), size).status == "Right"
    assert verdict_on(size * (1 + sign * 1.1e-6), size).status == "Wrong"


def test_zero_may_be_missed_only_by_rounding():
    assert [verdict_on(got, 0).status for got in (9e-9, 1.1e-8)] == ["Right", "Wrong"]
    assert verdict_on(1e-300, 0, tolerance=0).status == "Wrong"


def test_one_entry_in_many_is_enough_to_fail():
    assert verdict_on(np.r_[np.ones(999), 1.00001], np.ones(1_000)).status == "Wrong"


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (2.944439, [2.94, 2.944, 2.9444, 2.947], [2.9, 2.95, 2.941, 2.948, 3]),
        (0.0123456, [0.01, 0.012, 0.0123, 0.01235], [0.02, 0.013, 0.0124, 0.0122, 0.01236]),
        (0.125, [0.12, 0.13], [0.1, 0.124]),
        (-500, [-500.004], [-500.006, -500.4]),
        (0, [1e-10], [1e-8]),
    ],
)
def test_a_value_by_hand_is_right_to_the_places_that_it_gives(value, right, wrong):
    passed = [got for got in right + wrong if judge(by_hand(value, {}), got).status == "Right"]
    assert passed == right


def test_a_tiny_probability_may_be_zero_but_not_another_tiny_one():
    def accepts(sigmoid):
        step = TASKS["logistic_probabilities"].steps["extreme scores"]
        return judge(step, lambda X, w, b: sigmoid(X @ w + b)).status == "Right"

    assert accepts(lambda z: np.where(z < -37, 0, expit(z)))
    assert not accepts(lambda z: np.where(z < -11, 0, expit(z)))
    assert not accepts(lambda z: expit(z) + 1e-80)
    assert not accepts(lambda z: expit(z) * 1.00001)


@pytest.mark.parametrize(
    ("got", "wanted", "is_floor"),
    [(1e-3, 1e-9, True), (0, 1e-9, False), (2e-3, 1e-9, False), (1e-4, 1e-3, False)],
)
def test_a_floor_is_a_small_probability_in_place_of_a_tiny_one(got, wanted, is_floor):
    assert floored(np.array([0.5, got]), np.array([0.5, wanted])) == is_floor


@pytest.mark.parametrize(
    ("got", "wanted"),
    [
        ([1, 2], (1, 2)),
        (np.array([1, 2]), (1, 2)),
        (np.eye(2), ([1, 0], [0, 1])),
        (True, 1),
        (np.uint8(3), 3),
        (np.array([1, 2.5], object), [1, 2.5]),
        (pd.Series({"b": 2, "a": 1}), {"a": 1, "b": 2}),
        ({"a": "x", "b": 2}, {"b": 2, "a": "x"}),
        (np.inf, np.inf),
    ],
)
def test_another_form_of_the_same_result_is_right(got, wanted):
    assert repr(verdict_on(got, wanted)) == "Right. It passes all 1 cases."


def test_an_argument_that_is_nudged_and_put_back_is_unchanged():
    def restores(x):
        x += 0.1
        x -= 0.1
        return 0

    exercise = Exercise(lambda x: 0, [([0.3, -1e-20],)], keeps_arguments=True)
    assert judge(exercise, restores).status == "Right"
    verdict = judge(exercise, lambda x: np.add(x, 1e-10, out=x).sum() * 0)
    assert verdict.cause.startswith("a change in place")
    assert verdict.evidence == {"input": "x = [0.3, -1e-20]"}


@pytest.mark.parametrize("quiet", [False, True])
def test_an_answer_that_overflows_and_changes_an_argument_is_told_what_the_task_forbids(quiet):
    exercise = Exercise(lambda x: 0, [([1e3],)], quiet=quiet, keeps_arguments=True)
    verdict = judge(exercise, lambda x: 1 / np.exp(x, out=x)[0])
    assert verdict.cause.startswith("overflow" if quiet else "a change in place")
    assert ("overflowed" if quiet else "changed an argument") in verdict.summary


def test_underflow_is_no_overflow():
    assert judge(Exercise(lambda: 0, [()], quiet=True), lambda: np.exp(-1e4)).status == "Right"


def test_a_result_is_true_only_if_it_passed(capsys):
    assert check("log_odds_by_hand", 2.94)
    assert capsys.readouterr().out == "Right. That is the value.\n"
    assert not check("log_odds_by_hand", 3)
    assert capsys.readouterr().out.startswith("Wrong. That is not the value.")


def test_the_code_as_handed_out_is_not_attempted_but_an_edit_of_it_is():
    def handed_out(b: float, threshold):  # With a comment.
        return b - (threshold - 0.5)

    verdict = judge(TASKS["bias_for_threshold"], handed_out)
    assert (verdict.status, verdict.evidence["came back"]) == ("Not attempted", "-2.6")
    assert "still there" in verdict.summary
    verdict = judge(TASKS["bias_for_threshold"], lambda b, threshold: b - threshold + 0.5)
    assert verdict.status == "Wrong"
    assert "leaves the first bug in place: a change in probability" in verdict.cause
