"""Exercises of lesson 04."""

from functools import partial

import numpy as np

from helpers.exercises._exercise import (
    COLUMN_AGAINST_ROW,
    FLIPPED_SIGN,
    SUM_FOR_MEAN,
    Array,
    Exercise,
    by_hand,
)
from helpers.logistic import sigmoid

UPHILL = f"{FLIPPED_SIGN} The gradient points uphill, so subtract it."
NEW_W = "b was updated with the new w. Find both slopes before moving either."
FITS = [
    ([[2.0]], [1], [0.5], 0.0, 1.0),
    ([[1.0, 2.0], [-1.0, 0.5]], [1, 0], [0.5, -1.0], 0.25, 0.3),
    ([[1.0, 2.0], [3.0, -1.0], [0.0, 4.0]], [0, 1, 1], [-0.5, 0.2], -1.0, 0.1),
]


def step(
    X: Array, y: Array, w: Array, b: float, rate: float, pull: float = 0, late_b: bool = False
) -> tuple[Array, float]:
    new_w = w - rate * (X.T @ (sigmoid(X @ w + b) - y) / len(y) + pull * w)
    return new_w, b - rate * np.mean(sigmoid(X @ (new_w if late_b else w) + b) - y)


EXERCISES = {
    "step_by_hand": by_hand(
        [0.1, -0.05],
        {
            UPHILL: [-0.1, 0.05],
            "that is the gradient. Multiply it by the rate and subtract it from w.": [-1, 0.5],
            "the learning rate was left out.": [1, -0.5],
            "p was taken to be 0. A score of 0 gives a probability of one half.": [0.2, -0.1],
        },
    ),
    "mean_residual": Exercise(
        lambda y, p: np.mean(np.abs(p.ravel() - y)),
        cases=[([1, 0], [[0.9], [0.1]]), ([0, 0, 1], [[0.2], [0.7], [0.4]]), ([1], [[0.25]])],
        starter=lambda y, p: np.mean(np.abs(p - y)),
        mistakes={
            SUM_FOR_MEAN: lambda y, p: np.sum(np.abs(p.ravel() - y)),
            COLUMN_AGAINST_ROW: lambda y, p: np.sum(np.abs(p - y)) / len(y),
        },
    ),
    "one_step": Exercise(
        lambda X, y, w, b, rate: step(X, y, w, b, rate),
        cases=FITS,
        starter=partial(step, late_b=True),
        mistakes={
            UPHILL: lambda X, y, w, b, rate: step(X, y, w, b, -rate),
            SUM_FOR_MEAN: lambda X, y, w, b, rate: step(X, y, w, b, rate * len(y)),
        },
    ),
    "original_units": Exercise(
        lambda w, b, mean, spread: (w / spread, b - w / spread @ mean),
        cases=[([2.0], 1.0, [10.0], [4.0]), ([1.0, -3.0], 0.5, [2.0, -6.0], [0.5, 100.0])],
        mistakes={
            "the bias is unchanged, but subtracting the mean adds a constant to the score.": (
                lambda w, b, mean, spread: (w / spread, b)
            ),
            "the bias needs the new weights, w / spread, not the old ones.": (
                lambda w, b, mean, spread: (w / spread, b - w @ mean)
            ),
            f"{FLIPPED_SIGN} The mean was subtracted from x.": (
                lambda w, b, mean, spread: (w / spread, b + w / spread @ mean)
            ),
        },
    ),
    "penalised_step": Exercise(
        lambda X, y, w, b, rate, pull: step(X, y, w, b, rate, pull),
        cases=[(*fit, pull) for fit, pull in zip(FITS, (0.2, 1.0, 3.0), strict=True)],
        mistakes={
            NEW_W: partial(step, late_b=True),
            UPHILL: lambda X, y, w, b, rate, pull: step(X, y, w, b, -rate, pull),
            "the penalty has no effect on the step.": lambda X, y, w, b, rate, pull: step(
                X, y, w, b, rate
            ),
            "the penalty's slope is doubled. The 2 from the square cancels the half.": (
                lambda X, y, w, b, rate, pull: step(X, y, w, b, rate, 2 * pull)
            ),
            "the penalty's slope was not multiplied by the rate.": (
                lambda X, y, w, b, rate, pull: step(X, y, w, b, rate, pull / rate)
            ),
            "the penalty pushes w away from zero. Its slope is added to the gradient.": (
                lambda X, y, w, b, rate, pull: step(X, y, w, b, rate, -pull)
            ),
            SUM_FOR_MEAN: lambda X, y, w, b, a, pull: step(X, y, w, b, a * len(y), pull / len(y)),
        },
    ),
}
