"""Exercises of lesson 09."""

import numpy as np
from scipy.special import logit

from helpers.exercises._exercise import FLIPPED_SIGN, Array, Exercise, by_hand
from helpers.logistic import sigmoid


def auc(y: Array, scores: Array, tie: float = 0.5) -> float:
    return np.heaviside(scores[y == 1, None] - scores[y == 0], tie).mean()


EXERCISES = {
    "precision_by_hand": by_hand(
        90 / (90 + 495),
        {
            "that is the recall. Precision divides by everybody who tests positive.": 0.9,
            "that is the accuracy.": (90 + 9405) / 10_000,
            "the true positives belong in the denominator too.": 90 / 495,
        },
    ),
    "auc": Exercise(
        lambda y, scores: auc(y, scores),
        cases=[
            ([0, 1], [0.2, 0.4]),
            ([0, 0, 1, 0, 1, 1], [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]),
            ([1, 0], [0.7, 0.7]),
            ([1, 0, 0, 1, 0], [0.5, 0.5, 0.1, 0.3, 0.9]),
        ],
        mistakes={
            "the classes are the wrong way round.": lambda y, scores: 1 - auc(y, scores),
            "a tie counts as a loss. It should count as half.": lambda y, z: auc(y, z, tie=0),
            "a tie counts as a win. It should count as half.": lambda y, z: auc(y, z, tie=1),
        },
    ),
    "churn_probability": Exercise(
        lambda classes, table: table[:, list(classes).index("churn")],
        cases=[(["churn", "stay"], [[0.9, 0.1]]), (["active", "churn"], [[0.7, 0.3], [0.2, 0.8]])],
        starter=lambda classes, table: table[:, 1],
        mistakes={
            "the column still depends on sort order. Look the name up in classes.": (
                lambda classes, table: table[:, 0]
            ),
        },
    ),
    "new_base_rate": Exercise(
        lambda p, old, new: sigmoid(logit(p) - logit(old) + logit(new)),
        cases=[(0.9, 0.5, 0.1), (0.4, 0.4, 0.02), (0.7, 0.2, 0.6), (0.1, 0.3, 0.05)],
        mistakes={
            "probabilities were scaled. It is the odds that scale.": lambda p, a, b: p * b / a,
            "the old prior is still in the score. Subtract its log-odds.": (
                lambda p, old, new: sigmoid(logit(p) + logit(new))
            ),
            FLIPPED_SIGN: lambda p, old, new: sigmoid(logit(p) + logit(old) - logit(new)),
        },
    ),
}
