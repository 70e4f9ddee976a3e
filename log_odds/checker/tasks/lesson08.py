"""Exercises of lesson 08."""

from collections.abc import Iterable

import numpy as np

from log_odds.checker.maths import sigmoid
from log_odds.checker.task import FLIPPED_SIGN, Array, Exercise, by_hand


def design(groups: Array, kept: Iterable[int]) -> Array:
    return np.column_stack([np.ones(len(groups)), *(groups == group for group in kept)])


def interval(w: float, error: float, change: float) -> Array:
    return np.sort(np.exp(change * (w + 2 * error * np.array([-1, 1]))))


def redundant_design(groups: Array, count: int) -> Array:
    dummies = [groups == group for group in range(count)]
    return np.column_stack([np.ones(len(groups)), *dummies])


def step(A: Array, y: Array, theta: Array, pull: Array, stiffness: Array) -> Array:
    p = sigmoid(A @ theta)
    hessian = A.T * (p * (1 - p)) @ A + (stiffness if stiffness.ndim == 2 else np.diag(stiffness))
    return theta - np.linalg.solve(hessian, A.T @ (p - y) + pull * theta)


def charged(theta: Array, l2: float) -> Array:
    return np.append(0, np.full(len(theta) - 1, l2))


EXERCISES = {
    "newton_by_hand": by_hand(
        1,
        {
            f"{FLIPPED_SIGN} Subtract slope / curvature.": -1,
            "the slope was multiplied by the curvature. Divide by it.": 4,
            "that is a gradient step with a rate of 1. Divide by the curvature.": 2,
            "the slope is a sum here and the curvature a mean. Treat them alike.": 8,
            "the slope is a mean here and the curvature a sum. Treat them alike.": 1 / 8,
            "that is the best bias. One step does not get all the way there.": np.log(3),
            "the curvature is p (1 - p) for each point, which is a quarter, and not a half.": 0.5,
            "that is a gradient step on the mean loss. Divide by the curvature.": 0.25,
            "that is the slope. Divide it by the curvature, and subtract.": -2,
        },
    ),
    "odds_ratio_interval": Exercise(
        interval,
        cases=[(0.5, 0.1, 1.0), (0.5, 0.1, 3.0), (-0.25, 0.1, -10.0)],
        draw=lambda case: (case.real(), case.chance(), case.real()),
        mistakes={
            "those are changes in log-odds. Take the exponential.": (
                lambda w, error, change: np.sort(change * (w + 2 * error * np.array([-1, 1])))
            ),
            "the error was added after the exponential. Build the interval for w first.": (
                lambda w, error, change: np.exp(change * w) + 2 * error * np.array([-1, 1])
            ),
            "the change must multiply the error too.": (
                lambda w, error, change: np.exp(change * w + 2 * error * np.array([-1, 1]))
            ),
            "a negative change swaps the ends. Put the lower one first.": (
                lambda w, error, change: np.exp(change * (w + 2 * error * np.array([-1, 1])))
            ),
            "that is one standard error each way. The task asks for two.": (
                lambda w, error, change: interval(w, error / 2, change)
            ),
            "the task asks for two standard errors, not 1.96.": (
                lambda w, error, change: interval(w, error * 0.98, change)
            ),
            "the change multiplies the log-odds, before the exponential.": (
                lambda w, error, change: np.sort(change * interval(w, error, 1))
            ),
        },
    ),
    "design_matrix": Exercise(
        lambda groups, count: design(groups, range(1, count)),
        cases=[([0, 1], 2), ([2, 0, 1, 1], 3), ([0, 1, 1], 3), ([3, 1], 4)],
        draw=lambda case: (case.whole(0, case.n, case.m), case.n),
        starter=redundant_design,
        bug="the dummy columns add up to the column of ones.",
        mistakes={
            "that removes the redundancy, but the task makes group 0 the baseline.": (
                lambda groups, count: design(groups, range(count - 1))
            ),
            "that removes the redundancy, but the task keeps the column of ones.": (
                lambda groups, count: design(groups, range(count))[:, 1:]
            ),
            "there is a column for a group that cannot exist. They run from 0 to count - 1.": (
                lambda groups, count: design(groups, range(1, count + 1))
            ),
            "the columns follow the groups that happen to occur. count says how many there are.": (
                lambda groups, count: design(groups, np.unique(groups)[1:])
            ),
            "the last group has lost its column too.": (
                lambda groups, count: design(groups, range(1, count - 1))
            ),
        },
    ),
    "penalised_newton": Exercise(
        lambda A, y, theta, l2: step(A, y, theta, charged(theta, l2), charged(theta, l2)),
        cases=[
            ([[1.0, -1.0], [1.0, 2.0]], [0, 1], [0.5, 1.0], 3.0),
            (
                [[1.0, 0.0, 1.0], [1.0, 2.0, -1.0], [1.0, 1.0, 3.0]],
                [1, 0, 1],
                [-0.5, 0.2, 0.4],
                0.7,
            ),
        ],
        draw=lambda case: (
            [[1.0, *row] for row in case.real(case.m, case.n)],
            case.labels(),
            case.between(-0.5, 0.5, case.n + 1),
            case.between(0.3, 3),
        ),
        mistakes={
            "the bias was penalised too. Leave entry 0 alone.": (
                lambda A, y, theta, l2: step(A, y, theta, l2, np.full(len(theta), l2))
            ),
            "the penalty is in the gradient, but it adds curvature too.": (
                lambda A, y, theta, l2: step(A, y, theta, charged(theta, l2), 0 * theta)
            ),
            "the penalty is in the Hessian, but it adds slope too.": (
                lambda A, y, theta, l2: step(A, y, theta, 0 * theta, charged(theta, l2))
            ),
            "the penalty's curvature was added all over the Hessian, not just on its diagonal.": (
                lambda A, y, theta, l2: step(
                    A, y, theta, charged(theta, l2), charged(theta, l2)[None]
                )
            ),
            "the penalty's slope is l2 times each weight, and the weight is missing.": (
                lambda A, y, theta, l2: step(
                    A, y, theta, charged(theta, l2) / theta, charged(theta, l2)
                )
            ),
            "the penalty is doubled. The 2 from the square cancels the half.": (
                lambda A, y, theta, l2: step(A, y, theta, *[charged(theta, 2 * l2)] * 2)
            ),
            "the loss is a mean here. The task's is a sum.": (
                lambda A, y, theta, l2: step(A, y, theta, *[charged(theta, len(y) * l2)] * 2)
            ),
            "that is the step. Return theta after taking it.": (
                lambda A, y, theta, l2: theta - step(A, y, theta, *[charged(theta, l2)] * 2)
            ),
        },
    ),
}
