"""What `check` tells a learner, on wrong answers written as learners write them."""

import math

import numpy as np
import pytest
from scipy.special import expit

from helpers.exercises import _EXERCISES, check
from helpers.exercises._judge import judge


def naive_loss(y, p, log=np.log):
    return -np.mean(y * log(p) + (1 - y) * log(1 - p))


def both_branches(z):
    return np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))


def late_bias(X, y, w, b, rate, pull):
    w = w - rate * ((expit(X @ w + b) - y) @ X / len(y) + pull * w)
    return w, b - rate * (expit(X @ w + b) - y).mean()


def in_place(w, b):
    w *= -1
    return w, -b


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
        ("sigmoid", lambda z: 1 / (1 + np.exp(-z)), "cause: overflow"),
        ("sigmoid", lambda z: np.exp(z) / (1 + np.exp(z)), "cause: overflow"),
        ("sigmoid", lambda z: [1 / (1 + math.exp(-v)) for v in z], "cause: overflow"),
        ("sigmoid", both_branches, "cause: overflow"),
        ("sigmoid", lambda z: 1 / (1 + np.exp(z)), "flipped sign"),
        ("cross_entropy", lambda y, z: np.mean(np.log(1 + np.exp(z)) - y * z), "cause: overflow"),
        ("cross_entropy", lambda y, z: naive_loss(y, expit(z)), "on a confident answer"),
        ("cross_entropy", lambda y, z: naive_loss(y, expit(z).clip(1e-7, 1 - 1e-7)), "clipped"),
        ("cross_entropy", lambda y, z: naive_loss(y, expit(z).clip(1e-15, 1 - 1e-15)), "clipped"),
        ("cross_entropy", lambda y, z: -naive_loss(y, expit(z)), "flipped sign"),
        ("cross_entropy", lambda y, z: naive_loss(y, expit(z)) * len(y), "sum where the mean"),
        ("cross_entropy", lambda y, z: naive_loss(y, expit(z), np.log10), "log base"),
        ("cross_entropy", lambda y, z: naive_loss(y, expit(z).reshape(-1, 1)), "column broadcast"),
        (
            "distance_to_nearest",
            lambda X, w, b: min(abs(X[:, ::-1] @ w + b)) / math.hypot(*w),
            "swapped",
        ),
        ("penalised_step", late_bias, "b was updated with the new w"),
        ("log_likelihood", lambda y, p: 1 - naive_loss(y, p) * len(y), "started at 1"),
        ("spam_score", lambda s, h, m, prior: evidence(s + 1, h + 1, m), "missing prior"),
        ("spam_score", lambda s, h, m, p: evidence(s, h, m) + np.log(p / (1 - p)), "zero count"),
        ("sigmoid", lambda z: expit(z.clip(-20, 20)), "clipped"),
        ("log_likelihood", lambda y, p: np.log(np.where(y, p, 1 - p).prod()), "underflow"),
        ("log_mixture", mixture_with_math, "log space was left too early"),
        ("posterior_from_logs", posterior_with_math, "log space was left too early"),
        ("baseline_loss", baseline_with_math, "0 × log 0"),
        ("sigmoid", lambda z: None, "returned None"),
        ("sigmoid", lambda z: expit(z)[:, None], "Expected shape (1,), and got shape (1, 1)"),
        ("sigmoid", lambda z: z * np.nan, "came back: [nan]"),
        ("sigmoid", lambda z: "0.5", "not made of numbers"),
        ("sigmoid", lambda z: 1 / 0, "ZeroDivisionError: division by zero"),
        ("sigmoid", lambda: 0, "TypeError"),
        ("sigmoid", 0.5, "the function itself"),
        ("side_by_hand", abs, "asks for a value"),
        ("side_by_hand", "-4", "not made of numbers"),
        ("swap_classes", in_place, "changed an array"),
        ("swap_classes", lambda w, b: -b, "not made of numbers"),
    ],
)
def test_a_wrong_answer_is_diagnosed(name, answer, said):
    result = check(name, answer)
    assert not result.passed
    assert result.message.startswith("Wrong.")
    assert said in result.message


def test_the_smallest_failing_input_is_shown_with_both_values():
    message = check("sigmoid", lambda z: expit(abs(z))).message
    assert all(part in message for part in ["z = [-1]", "[0.2689414]", "[0.7310586]"])


def test_an_unrecognised_mistake_gets_no_guess():
    assert "Likely cause" not in check("sigmoid", lambda z: expit(z / 3)).message


def unfinished(z):
    raise NotImplementedError


@pytest.mark.parametrize("answer", [..., None, lambda z: ..., unfinished])
def test_not_attempted_is_not_wrong(answer):
    result = check("sigmoid", answer)
    assert not result.passed
    assert result.message.startswith("Not attempted.")


def test_a_changed_argument_does_not_spoil_the_next_check():
    check("swap_classes", in_place)
    assert check("swap_classes", lambda w, b: (-w, -b)).passed


def test_an_unknown_name_lists_the_near_ones():
    with pytest.raises(ValueError, match="Did you mean 'sigmoid'"):
        check("Sigmod", expit)


def test_a_learners_text_stays_text():
    html = judge(_EXERCISES["sigmoid"], lambda z: "<b>$x$</b>")._repr_html_()
    inside_pre = html[html.index("<pre") : html.index("</pre>")]
    assert "&lt;b&gt;$x$&lt;/b&gt;" in inside_pre
