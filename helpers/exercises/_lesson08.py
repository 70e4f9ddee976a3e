"""Exercises of lesson 08."""

import numpy as np

from helpers.exercises._exercise import FLIPPED_SIGN, Array, Exercise, by_hand
from helpers.logistic import sigmoid


def design(groups: Array, kept: range) -> Array:
    return np.column_stack([np.ones(len(groups)), *(groups == group for group in kept)])


def step(A: Array, y: Array, theta: Array, pull: Array, stiffness: Array) -> Array:
    p = sigmoid(A @ theta)
    hessian = A.T * (p * (1 - p)) @ A + np.diag(stiffness)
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
        },
    ),
    "odds_ratio_interval": Exercise(
        lambda w, error, change: np.sort(np.exp(change * (w + 2 * error * np.array([-1, 1])))),
        cases=[(0.5, 0.1, 1.0), (0.5, 0.1, 3.0), (-0.25, 0.1, -10.0)],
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
        },
    ),
    "design_matrix": Exercise(
        lambda groups, count: design(groups, range(1, count)),
        cases=[([0, 1], 2), ([2, 0, 1, 1], 3)],
        starter=lambda groups, count: design(groups, range(count)),
        mistakes={
            "that removes the redundancy, but the task makes group 0 the baseline.": (
                lambda groups, count: design(groups, range(count - 1))
            ),
            "that removes the redundancy, but the task keeps the column of ones.": (
                lambda groups, count: design(groups, range(count))[:, 1:]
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
        },
    ),
}
