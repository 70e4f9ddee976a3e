"""Exercises of lesson 03."""

import numpy as np

from log_odds.checker.maths import cross_entropy
from log_odds.checker.task import (
    FLIPPED_SIGN,
    STARTED_AT_ONE,
    SUM_FOR_MEAN,
    Array,
    Exercise,
    by_hand,
    not_finite,
)

PRODUCT_OF_P = "every label was treated as 1. Where the label is 0, its probability is 1 - p."
SCORES_SYMPTOMS = {
    "NaN or infinity on a confident answer. The probability was rounded to 0 or 1 before "
    "its log was taken; work from the score.": (
        lambda got, expected: not_finite(got, expected) and expected < 100
    ),
    "the probability was clipped or padded, which caps the loss of a confident mistake. "
    "Work from the score.": (
        lambda got, expected: expected > 30 and 5 < got < expected or expected < 1e-09 < got < 0.01
    ),
}


def hurried_log_likelihood(y: Array, p: Array) -> float:
    total = 1
    for i in range(len(p)):
        total += np.log(p[i])
    return total


def group_losses(ones: Array, zeros: Array, z: Array) -> Array:
    return ones * np.logaddexp(0, -z) + zeros * np.logaddexp(0, z)


def grouped_loss(ones: Array, zeros: Array, z: Array) -> float:
    return group_losses(ones, zeros, z).sum() / np.sum(ones + zeros)


def entropy(y: Array) -> float:
    return sum(-share * np.log(share) for share in (y.mean(), 1 - y.mean()) if share > 0)


EXERCISES = {
    "likelihood_by_hand": by_hand(
        0.9 * 0.8 * 0.4,
        {
            PRODUCT_OF_P: 0.9 * 0.2 * 0.6,
            "the probabilities were added. For all three to happen, multiply.": 0.9 + 0.8 + 0.4,
            "the third point was given its predicted class. Use its true label.": 0.9 * 0.8 * 0.6,
            "that is the mean. For all three to happen, multiply.": 0.7,
            "that is the log-likelihood. The task asks for the likelihood itself.": np.log(0.288),
            "that is minus the log-likelihood. The task asks for the likelihood itself.": (
                -np.log(0.288)
            ),
            "that is the mean loss. The task asks for the likelihood itself.": -np.log(0.288) / 3,
            "the labels are the wrong way round. A label of 1 gets p.": 0.1 * 0.2 * 0.6,
            "that is the accuracy.": 2 / 3,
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
        draw=lambda case: (case.labels(), case.chance(case.m)),
        starter=hurried_log_likelihood,
        bug="the total starts in the wrong place, and the labels are ignored.",
        mistakes={
            STARTED_AT_ONE: lambda y, p: 1 + np.log(np.where(y, p, 1 - p)).sum(),
            PRODUCT_OF_P: lambda y, p: np.log(p).sum(),
            FLIPPED_SIGN: lambda y, p: -np.log(np.where(y, p, 1 - p)).sum(),
            "points with label 0 add nothing. They need their own term.": (
                lambda y, p: y @ np.log(p)
            ),
            "the labels are the wrong way round. A label of 1 gets p.": (
                lambda y, p: np.log(np.where(y, 1 - p, p)).sum()
            ),
            "the 1 - belongs inside the log.": (
                lambda y, p: np.where(y, np.log(p), 1 - np.log(p)).sum()
            ),
            "that is the mean. A log-likelihood is the sum.": (
                lambda y, p: np.log(np.where(y, p, 1 - p)).mean()
            ),
        },
        symptoms={"underflow. Add the logs, and never form the product.": not_finite},
    ),
    "grouped_loss": Exercise(
        grouped_loss,
        cases=[
            ([3], [1], [0.5]),
            ([1, 8], [4, 2], [-1.0, 2.0]),
            ([0, 5, 30], [10, 5, 1], [-3.0, 0.2, 1.5]),
            ([2], [0], [40.0]),
            ([1], [9], [-40.0]),
            ([0, 2], [1, 2], [50.0, -60.0]),
            ([4, 1], [1, 0], [900.0, -1000.0]),
        ],
        draw=lambda case: (case.whole(1, 9, case.n), case.whole(0, 9, case.n), case.real(case.n)),
        mistakes={
            "that is the total. Divide by the number of people.": (
                lambda *case: group_losses(*case).sum()
            ),
            "that divides by the number of groups. The loss is a mean over people.": (
                lambda *case: group_losses(*case).mean()
            ),
            "each group counts equally, whatever its size. The loss is a mean over people.": (
                lambda ones, zeros, z: np.mean(group_losses(ones, zeros, z) / (ones + zeros))
            ),
            "the classes have traded places. A high score is cheap for label 1.": (
                lambda ones, zeros, z: grouped_loss(zeros, ones, z)
            ),
            "people with label 0 add nothing. They need their own term.": (
                lambda ones, zeros, z: group_losses(ones, 0 * zeros, z).sum() / np.sum(ones + zeros)
            ),
        },
        symptoms=SCORES_SYMPTOMS,
    ),
    "baseline_loss": Exercise(
        entropy,
        cases=[([0, 1],), ([0, 0, 0, 1],), ([1, 1, 0, 1, 1],), ([0] * 9 + [1],), ([0, 0],), ([1],)],
        draw=lambda case: (case.labels() + case.whole(0, 2, case.whole(1, 20)),),
        mistakes={
            "that is the loss of saying one half. Use the share of ones.": lambda y: np.log(2),
            FLIPPED_SIGN: lambda y: -entropy(y),
            SUM_FOR_MEAN: lambda y: entropy(y) * len(y),
            "the points with label 0 are missing. They lose -log(1 - q) each.": (
                lambda y: -y.mean() * np.log(y.mean())
            ),
            "the two losses are not weighted by how many points bear each.": (
                lambda y: -np.log(y.mean()) - np.log(1 - y.mean())
            ),
            "every point was charged -log q. Only those with label 1 lose that.": (
                lambda y: -np.log(y.mean())
            ),
            "the share was used as a score. It is a probability.": (
                lambda y: cross_entropy(y, np.full(len(y), y.mean()))
            ),
        },
        symptoms={"0 × log 0. A class that never occurs adds nothing to the loss.": not_finite},
    ),
}
