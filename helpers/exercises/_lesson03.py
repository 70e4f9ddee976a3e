"""Exercises of lesson 03."""

import numpy as np
from scipy.special import entr

from helpers.exercises._exercise import (
    COLUMN_AGAINST_ROW,
    FLIPPED_SIGN,
    LOG_BASE,
    STARTED_AT_ONE,
    SUM_FOR_MEAN,
    Exercise,
    by_hand,
    not_finite,
)
from helpers.logistic import cross_entropy, sigmoid

PRODUCT_OF_P = "every label was treated as 1. Where the label is 0, its probability is 1 - p."

EXERCISES = {
    "likelihood_by_hand": by_hand(
        0.9 * 0.8 * 0.4,
        {
            PRODUCT_OF_P: 0.9 * 0.2 * 0.6,
            "the probabilities were added. For all three to happen, multiply.": 0.9 + 0.8 + 0.4,
            "the third point was given its predicted class. Use its true label.": 0.9 * 0.8 * 0.6,
        },
    ),
    "log_likelihood": Exercise(
        lambda y, p: np.log(np.where(y, p, 1 - p)).sum(),
        cases=[
            ([1], [0.8]),
            ([0], [0.3]),
            ([1, 0, 0], [0.9, 0.2, 0.6]),
            ([0, 1], [0.99, 0.01]),
            ([1, 0] * 1_000, [0.4, 0.5] * 1_000),
        ],
        starter=lambda y, p: 1 + np.log(p).sum(),
        mistakes={
            STARTED_AT_ONE: lambda y, p: 1 + np.log(np.where(y, p, 1 - p)).sum(),
            PRODUCT_OF_P: lambda y, p: np.log(p).sum(),
            FLIPPED_SIGN: lambda y, p: -np.log(np.where(y, p, 1 - p)).sum(),
        },
        symptoms={"underflow. Add the logs, and never form the product.": not_finite},
    ),
    "cross_entropy": Exercise(
        lambda y, scores: cross_entropy(y, scores),
        cases=[
            ([1], [2.0]),
            ([0], [0.5]),
            ([1, 0], [2.2, -1.5]),
            ([0, 1, 1], [1.0, -0.5, 0.0]),
            ([1, 0, 0, 1, 0], [3.0, -6.0, 0.25, -4.0, -1.0]),
            ([1], [40.0]),
            ([0], [40.0]),
            ([1, 0, 1, 0], [-800.0, 900.0, 1000.0, -750.0]),
        ],
        mistakes={
            f"{FLIPPED_SIGN} A loss is never negative.": lambda y, z: -cross_entropy(y, z),
            f"{FLIPPED_SIGN} The classes have traded places.": lambda y, z: cross_entropy(y, -z),
            SUM_FOR_MEAN: lambda y, z: cross_entropy(y, z) * len(y),
            f"{LOG_BASE} This is base 10.": lambda y, z: cross_entropy(y, z) / np.log(10),
            f"{LOG_BASE} This is base 2.": lambda y, z: cross_entropy(y, z) / np.log(2),
            PRODUCT_OF_P: lambda y, z: np.logaddexp(0, -z).mean(),
            "points with label 0 add nothing. They need their own term.": (
                lambda y, z: (y * np.logaddexp(0, -z)).mean()
            ),
            COLUMN_AGAINST_ROW: lambda y, z: cross_entropy(*np.broadcast_arrays(y, z[:, None])),
            "that is the squared error.": lambda y, z: np.mean((sigmoid(z) - y) ** 2),
        },
        symptoms={
            "NaN or infinity on a confident answer. The probability was rounded to 0 or 1 before "
            "its log was taken; work from the score.": (
                lambda got, expected: not_finite(got, expected) and expected < 100
            ),
            "the probability was clipped or padded, which caps the loss of a confident mistake. "
            "Work from the score.": lambda got, expected: (
                (expected > 30 and 5 < got < expected) or expected < 1e-9 < got < 0.01
            ),
        },
    ),
    "baseline_loss": Exercise(
        lambda y: entr(y.mean()) + entr(1 - y.mean()),
        cases=[([0, 1],), ([0, 0, 0, 1],), ([1, 1, 0, 1, 1],), ([0] * 9 + [1],), ([0, 0],), ([1],)],
        mistakes={
            "that is the loss of saying one half. Use the share of ones.": lambda y: np.log(2),
            FLIPPED_SIGN: lambda y: -entr(y.mean()) - entr(1 - y.mean()),
            SUM_FOR_MEAN: lambda y: (entr(y.mean()) + entr(1 - y.mean())) * len(y),
        },
        symptoms={"0 × log 0. A class that never occurs adds nothing to the loss.": not_finite},
    ),
}
