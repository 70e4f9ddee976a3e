"""What `check` tells a learner, on wrong answers written as learners write them."""

import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from helpers.exercises import check
from helpers.frameworks import load_keras
from log_odds.checker.judge import judge
from log_odds.checker.task import Exercise
from log_odds.checker.tasks import TASKS
from tools.benchmarks.verdicts import read_answers, run_as_cell

P, LOSS = "logistic_probabilities", "logistic_loss"


def expit(z):
    """A milestone may not call SciPy's."""
    return np.exp(-np.logaddexp(0, -z))


def of_scores(function):
    return lambda X, w, b: function(X @ w + b)


def with_penalty(loss):
    return lambda X, y, w, b, decay: loss(y, X @ w + b) + decay * (w @ w) / 2


def naive_loss(y, p, log=np.log):
    return -np.mean(y * log(p) + (1 - y) * log(1 - p))


def both_branches(z):
    return np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))


def late_bias(X, y, w, b, rate, weight_decay):
    w = w - rate * ((expit(X @ w + b) - y) @ X / len(y) + weight_decay * w)
    return w, b - rate * (expit(X @ w + b) - y).mean()


def in_place(z):
    z[z > 0] *= -1
    return expit(z)


def step_in_place(X, y, w, b, rate):
    error = expit(X @ w + b) - y
    w -= rate * error @ X / len(y)
    return w, b - rate * error.mean()


def evidence(spam, ham, message):
    return message @ (np.log(spam / spam.sum()) - np.log(ham / ham.sum()))


def mixture_with_math(listed, spelt, coverage):
    return math.log(coverage * math.exp(listed) + (1 - coverage) * math.exp(spelt))


def posterior_with_math(log_1, log_0):
    return math.exp(log_1) / (math.exp(log_1) + math.exp(log_0))


def baseline_with_math(y):
    return -sum(share * math.log(share) for share in (y.mean(), 1 - y.mean()))


@pytest.mark.parametrize(
    ("name", "answer", "said"),
    [
        (P, of_scores(lambda z: 1 / (1 + np.exp(-z))), "cause: overflow"),
        (P, of_scores(lambda z: np.exp(z) / (1 + np.exp(z))), "cause: overflow"),
        (P, of_scores(lambda z: [1 / (1 + math.exp(-v)) for v in z]), "cause: overflow"),
        (P, of_scores(both_branches), "cause: overflow"),
        (P, of_scores(lambda z: 1 / (1 + np.exp(z))), "flipped sign"),
        (
            LOSS,
            with_penalty(lambda y, z: np.mean(np.log(1 + np.exp(z)) - y * z)),
            "cause: overflow",
        ),
        (LOSS, with_penalty(lambda y, z: naive_loss(y, expit(z))), "on a confident answer"),
        (LOSS, with_penalty(lambda y, z: naive_loss(y, expit(z).clip(1e-7, 1 - 1e-7))), "clipped"),
        (
            LOSS,
            with_penalty(lambda y, z: naive_loss(y, expit(z).clip(1e-15, 1 - 1e-15))),
            "clipped",
        ),
        (LOSS, with_penalty(lambda y, z: -naive_loss(y, expit(z))), "flipped sign"),
        (LOSS, with_penalty(lambda y, z: naive_loss(y, expit(z)) * len(y)), "sum where the mean"),
        (LOSS, with_penalty(lambda y, z: naive_loss(y, expit(z), np.log10)), "log base"),
        (
            LOSS,
            with_penalty(lambda y, z: naive_loss(y, expit(z).reshape(-1, 1))),
            "column broadcast",
        ),
        (
            "distance_to_nearest",
            lambda X, w, b: min(abs(X[:, ::-1] @ w + b)) / math.hypot(*w),
            "swapped",
        ),
        ("penalised_step", late_bias, "b was updated with the new w"),
        ("log_likelihood", lambda y, p: 1 - naive_loss(y, p) * len(y), "started at 1"),
        ("spam_score", lambda s, h, m, prior: evidence(s + 1, h + 1, m), "missing prior"),
        ("spam_score", lambda s, h, m, p: evidence(s, h, m) + np.log(p / (1 - p)), "zero count"),
        (P, of_scores(lambda z: expit(z.clip(-20, 20))), "clipped"),
        ("log_likelihood", lambda y, p: np.log(np.where(y, p, 1 - p).prod()), "underflow"),
        ("log_mixture", mixture_with_math, "log space was left too early"),
        ("posterior_from_logs", posterior_with_math, "log space was left too early"),
        ("baseline_loss", baseline_with_math, "0 × log 0"),
        (P, of_scores(lambda z: None), "returned None"),
        (P, of_scores(lambda z: expit(z)[:, None]), "Expected shape (1,), and got shape (1, 1)"),
        (P, of_scores(lambda z: z * np.nan), "came back: [nan]"),
        (P, of_scores(lambda z: "0.5"), "not made of numbers"),
        (P, of_scores(lambda z: 1 / 0), "ZeroDivisionError: division by zero"),
        ("doubt", lambda: 0, "TypeError"),
        ("doubt", 0.5, "the function itself"),
        ("side_by_hand", abs, "asks for a value"),
        ("side_by_hand", "-4", "not made of numbers"),
        ("original_units", lambda w, b, mean, std: b, "2 things"),
        ("one_step", step_in_place, "changed an argument"),
        (P, of_scores(lambda z: expit(z.clip(-30, 30))), "clipped"),
        ("design_matrix", lambda g, count: np.c_[g * 0 + 1, np.eye(max(g) + 1)[g, 1:]], "count"),
        ("precision_by_hand", 90 / 590, "of the 9,900"),
    ],
)
def test_a_wrong_answer_is_diagnosed(name, answer, said):
    result = check(name, answer)
    assert not result.passed
    assert result.message.startswith("Wrong.")
    assert said in result.message


def test_the_smallest_failing_input_is_shown_with_both_values():
    message = check("doubt", lambda z: expit(-z)).message
    assert all(part in message for part in ["z = [-2]", "[0.1192029]", "[0.8807971]"])


def test_an_unrecognised_mistake_gets_no_guess():
    assert "Likely cause" not in check("doubt", lambda z: expit(np.sin(z) + z**3)).message


def unfinished(z):
    raise NotImplementedError


@pytest.mark.parametrize("answer", [..., None, lambda z: ..., unfinished])
def test_not_attempted_is_not_wrong(answer):
    result = check("doubt", answer)
    assert not result.passed
    assert result.message.startswith("Not attempted.")


def test_a_changed_argument_is_accepted_and_does_not_spoil_the_next_check():
    assert check("doubt", in_place).passed
    assert check("doubt", lambda z: expit(-abs(z))).passed


def test_a_harmless_overflow_is_accepted_where_the_task_allows_it():
    assert check("posterior_from_logs", lambda one, zero: 1 / (1 + np.exp(zero - one))).passed


def test_a_right_value_that_overflowed_is_not_shown_as_a_difference():
    message = check(P, of_scores(both_branches)).message
    assert "overflowed" in message
    assert "came back" not in message


def right(x, rate):
    return rate * np.cos(x)


SMALL = [([0.5, 1.0], 0.3), ([0.2, 1.2, 0.7], 0.8), ([1.4, 0.1], 0.5)]


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (lambda value: 7 * value, "7 times"),
        (lambda value: -value, "sign"),
        (lambda value: value + 3, "+3"),
        (lambda value: 1 - value, "1 minus"),
        (lambda value: 100 * value, "percent"),
        (lambda value: value[:, None], "column"),
        (lambda value: value[:, None] + 0 * value, "broadcast"),
    ],
)
def test_a_general_fault_is_named_with_no_list_of_mistakes(fault, said):
    verdict = judge(Exercise(right, SMALL), lambda x, rate: fault(right(x, rate)))
    assert said in verdict.cause


def test_an_ignored_argument_is_named():
    assert "never uses rate" in judge(Exercise(right, SMALL), lambda x, rate: np.cos(x)).cause


def test_a_transposed_table_is_named():
    exercise = Exercise(lambda a, b: np.outer(a, b), [([1.0, 2.0], [3.0, 5.0, 7.0])])
    assert "transpose" in judge(exercise, lambda a, b: np.outer(b, a)).cause


def test_failing_only_on_large_input_is_named():
    exercise = Exercise(lambda x: np.log(x).sum(), [([0.5, 0.2],), ([0.1] * 900,)])
    assert "right on mild inputs" in judge(exercise, lambda x: np.log(x.prod())).cause


@pytest.mark.parametrize(
    ("value", "answer", "said"),
    [
        ({"a": 1, "b": 2}, {"a": 1, "b": 5}, "'b'"),
        ({"a": 1, "b": 2}, {"a": 1}, "'b'"),
        (pd.DataFrame({"u": [1, 2], "v": [3, 4]}), pd.DataFrame({"v": [3, 9], "u": [1, 2]}), "'v'"),
        ((1.0, "yes"), (1.0, "no"), "item 1"),
    ],
)
def test_the_first_wrong_piece_of_a_structure_is_pointed_at(value, answer, said):
    exercise = Exercise(lambda: value, [()])
    assert judge(exercise, lambda: value).status == "Right"
    verdict = judge(exercise, lambda: answer)
    assert said in verdict.summary + verdict.evidence.get("wrong at", "")


@pytest.mark.parametrize(
    ("units", "activation", "loss", "said"),
    [
        (1, "sigmoid", "binary_crossentropy", "Right."),
        (2, "sigmoid", "binary_crossentropy", "one unit for each class"),
        (1, "softmax", "binary_crossentropy", "always 1"),
        (1, "sigmoid", "mean_squared_error", "squared error"),
        (1, "sigmoid", None, "no loss yet"),
    ],
)
@pytest.mark.filterwarnings("ignore:You are using a softmax")
def test_a_keras_model_is_judged_and_left_as_it_was(units, activation, loss, said):
    _, keras = load_keras()
    model = keras.Sequential([keras.Input((3,)), keras.layers.Dense(units, activation)])
    if loss:
        model.compile(loss=loss)
    before = model.get_weights()[0]
    assert said in check("keras_model", model).message
    np.testing.assert_array_equal(model.get_weights()[0], before)


def test_an_unknown_name_lists_the_near_ones():
    with pytest.raises(ValueError, match="Did you mean 'doubt'.*log-odds --newer"):
        check("Dobt", expit)


def test_a_learners_text_stays_text():
    html = judge(TASKS["doubt"], lambda z: "<b>$x$</b>")._repr_html_()
    inside_pre = html[html.index("<pre") : html.index("</pre>")]
    assert "&lt;b&gt;$x$&lt;/b&gt;" in inside_pre


def test_answers_written_without_sight_of_the_checks_are_judged_rightly():
    answers = [*read_answers(), *read_answers(Path(__file__).with_name("answers.toml"))]
    verdicts = [judge(TASKS[a["exercise"]], run_as_cell(a["code"])) for a in answers]
    assert [v.status for v in verdicts] == ["Right" if a["right"] else "Wrong" for a in answers]


@pytest.mark.parametrize("answer", [tuple, lambda words: [*words, ("not", "good")]])
def test_pairs_must_be_strings_in_a_list(answer):
    assert "return a list of strings" in check("with_pairs", answer).message
