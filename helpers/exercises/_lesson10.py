"""Exercises of lesson 10."""

import numpy as np
from scipy.special import log_softmax, softmax

from helpers.exercises._exercise import FLIPPED_SIGN, SUM_FOR_MEAN, Array, Exercise, by_hand

CORNERS = [[1.0, 1.0], [-1.0, 2.0], [-3.0, -0.5], [2.0, -1.0]]


def loss(y: Array, Z: Array, axis: int | None = 1) -> float:
    return -log_softmax(Z, axis=axis)[np.arange(len(y)), y].mean()


EXERCISES = {
    "softmax_by_hand": by_hand(
        [1 / 8, 2 / 8, 5 / 8],
        {
            "those are the exponentials. Divide them by their sum.": [1, 2, 5],
            "the scores were divided by their sum. Take exponentials first.": np.log10([1, 2, 5]),
            "each score got its own sigmoid, so the three do not add to 1.": [1 / 2, 2 / 3, 5 / 6],
        },
    ),
    "softmax_loss": Exercise(
        lambda y, Z: loss(y, Z),
        cases=[
            ([0], [[1.0, 2.0, 0.5]]),
            ([2, 0], [[0.0, 1.0, 3.0], [2.0, -1.0, 0.5]]),
            ([1, 1, 0], [[0.0, 1.0], [2.0, -1.0], [4.0, 3.0]]),
            ([0, 1], [[900.0, 0.0], [-900.0, -1_700.0]]),
        ],
        mistakes={
            FLIPPED_SIGN: lambda y, Z: -loss(y, Z),
            SUM_FOR_MEAN: lambda y, Z: loss(y, Z) * len(y),
            "the whole table was summed over. Each row needs its own total: axis=1.": (
                lambda y, Z: loss(y, Z, axis=None)
            ),
            "the sum runs down the columns. It should run along each row: axis=1.": (
                lambda y, Z: loss(y, Z, axis=0)
            ),
        },
        symptoms={
            "log space was left too early. Use log-sum-exp, row by row, and take no other log.": (
                lambda got, expected: expected > 100
            )
        },
    ),
    "one_column_classes": Exercise(
        lambda Z: (Z[:, 0] > 0).astype(int),
        cases=[([[2.0], [-1.0]],), ([[-3.0], [0.2], [0.0]],)],
        starter=lambda Z: softmax(Z, axis=1).argmax(axis=1),
        mistakes={
            "softmax over one column is always 1.": lambda Z: np.ones(len(Z)),
            "these are scores, so the threshold is 0, not one half.": lambda Z: Z[:, 0] > 0.5,
            "a score of exactly 0 goes to class 0.": lambda Z: Z[:, 0] >= 0,
        },
    ),
    "checkerboard": Exercise(
        lambda X: X[:, 0] * X[:, 1] > 0,
        cases=[(CORNERS[:2],), (CORNERS,), ([[0.1, 5.0], [-0.1, 5.0], [-0.2, -0.1], [9.0, -0.1]],)],
        mistakes={
            f"{FLIPPED_SIGN} Class 1 is where the signs agree.": lambda X: X[:, 0] * X[:, 1] < 0,
            "a sum is still a straight line.": lambda X: X[:, 0] + X[:, 1] > 0,
        },
    ),
}
