"""Exercises of lesson 05. Checking them needs no TensorFlow."""

import numpy as np

from helpers.exercises._exercise import (
    COLUMN_AGAINST_ROW,
    FLIPPED_SIGN,
    SUM_FOR_MEAN,
    Array,
    Exercise,
    by_hand,
)


def hinge_gradient(X: Array, y: Array, w: Array) -> Array:
    sign = 2 * y - 1
    return -X.T @ (sign * (sign * (X @ w) < 1)) / len(y)


EXERCISES = {
    "updates_by_hand": by_hand(
        160,
        {
            "the short batch at the end of each epoch was left out. It makes an update too.": 155,
            "there is no such thing as a part of an update. Round each epoch's count up.": 156.25,
            "that is one epoch. There are five.": 32,
            "that counts points seen. There is one update for each batch.": 5000,
        },
    ),
    "momentum_path": Exercise(
        lambda slopes, rate, keep: (
            -rate * np.sum(slopes * np.cumsum(keep ** np.arange(len(slopes)))[::-1])
        ),
        cases=[
            ([2.0], 0.1, 0.9),
            ([1.0, 1.0], 0.1, 0.9),
            ([1.0, -1.0, 3.0], 0.5, 0.5),
            ([4.0, 0.0, 0.0, -1.0], 0.25, 0.8),
        ],
        mistakes={
            "the velocity is forgotten between steps, which leaves plain SGD.": (
                lambda slopes, rate, keep: -rate * slopes.sum()
            ),
            "that is the last velocity. The weight is the sum of all the velocities.": (
                lambda slopes, rate, keep: -rate * np.polyval(slopes, keep)
            ),
        },
        symptoms={FLIPPED_SIGN: lambda got, expected: np.isclose(got, -expected)},
    ),
    "logit_accuracy": Exercise(
        lambda y, logits: np.mean((logits.ravel() > 0) == y),
        cases=[
            ([0, 1], [[-0.3], [0.3]]),
            ([1, 1, 0], [[2.0], [0.1], [0.4]]),
            ([0, 1, 0, 1], [[-2.0], [0.2], [-0.1], [-3.0]]),
            ([0], [[0.0]]),
            ([1, 0], [[3.0], [-2.0]]),
        ],
        starter=lambda y, logits: np.mean((logits.ravel() > 0.5) == y),
        mistakes={
            COLUMN_AGAINST_ROW: lambda y, logits: np.mean((logits > 0) == y),
            "a tie went to class 1. In this course a score of exactly 0 goes to class 0.": (
                lambda y, logits: np.mean((logits.ravel() >= 0) == y)
            ),
            "argmax over one column, which is always 0.": lambda y, logits: np.mean(y == 0),
        },
    ),
    "hinge_gradient": Exercise(
        hinge_gradient,
        cases=[
            ([[2.0]], [1.0], [0.25]),
            ([[1.0, 2.0], [-1.0, 0.5]], [1.0, 0.0], [0.3, -0.6]),
            ([[1.0, 2.0], [3.0, -1.0], [0.0, 4.0]], [0.0, 1.0, 1.0], [-0.5, 0.7]),
        ],
        mistakes={
            FLIPPED_SIGN: lambda X, y, w: -hinge_gradient(X, y, w),
            SUM_FOR_MEAN: lambda X, y, w: hinge_gradient(X, y, w) * len(y),
            "the margin uses y where it needs 2y - 1, so points of class 0 count for nothing.": (
                lambda X, y, w: -X.T @ (y * (X @ w < 1)) / len(y)
            ),
        },
        tolerance=1e-5,
    ),
}
