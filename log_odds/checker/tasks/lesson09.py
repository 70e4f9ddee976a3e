"""Exercises of lesson 09."""

import numpy as np

from log_odds.checker.maths import logit, sigmoid
from log_odds.checker.task import FLIPPED_SIGN, Array, Exercise, by_hand


def auc(y: Array, scores: Array, tie: float = 0.5) -> float:
    return np.heaviside(scores[y == 1, None] - scores[y == 0], tie).mean()


EXERCISES = {
    "precision_by_hand": by_hand(
        90 / (90 + 495),
        {
            "that is the sensitivity, or recall. Precision divides by all who test positive.": 0.9,
            "that is the accuracy, or the specificity.": 0.9495,
            "the true positives belong in the denominator too.": 90 / 495,
            "the false positive rate is a share of the 9,900 who are well, not of all.": 90 / 590,
            "that ignores the base rate. The well outnumber the ill, so count people.": (
                0.9 / 0.95
            ),
            "that is the share of everybody who is flagged.": 585 / 10_000,
            "that has the false positives on top. Precision has the true ones.": 495 / 585,
            "that divides by too many. Only 5% of the well are false positives.": 90 / 9_495,
        },
    ),
    "auc": Exercise(
        lambda y, scores: auc(y, scores),
        cases=[
            ([0, 1], [0.2, 0.4]),
            ([0, 0, 1, 0, 1, 1], [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]),
            ([1, 0], [0.7, 0.7]),
            ([1, 0, 0, 1, 0], [0.5, 0.5, 0.1, 0.3, 0.9]),
            ([0, 1, 0, 1, 1, 0, 0], [0.3, 0.8, 0.6, 0.6, 0.2, 0.1, 0.45]),
        ],
        draw=lambda case: (case.labels(), [tenths / 10 for tenths in case.whole(1, 10, case.m)]),
        mistakes={
            "the classes are the wrong way round.": lambda y, scores: 1 - auc(y, scores),
            "a tie counts as a loss. It should count as half.": lambda y, z: auc(y, z, tie=0),
            "a tie counts as a win. It should count as half.": lambda y, z: auc(y, z, tie=1),
            "that is the number of wins. Divide by the number of pairs.": (
                lambda y, z: auc(y, z) * y.sum() * (1 - y).sum()
            ),
            "that divides by the number of points. Divide by the number of pairs.": (
                lambda y, z: auc(y, z) * y.sum() * (1 - y).sum() / len(y)
            ),
            "that divides by all pairs of points. Only pairs with one of each class count.": (
                lambda y, z: auc(y, z) * y.mean() * (1 - y).mean()
            ),
            "each point meets only one rival. Compare every pair.": (
                lambda y, z: np.mean(
                    [np.heaviside(a - b, 0.5) for a, b in zip(z[y == 1], z[y == 0], strict=False)]
                )
            ),
            "that is the accuracy at one threshold. The AUC compares pairs.": (
                lambda y, z: np.mean((z > 0.5) == y)
            ),
        },
    ),
    "churn_probability": Exercise(
        lambda classes, table: table[:, list(classes).index("churn")],
        cases=[(["churn", "stay"], [[0.9, 0.1]]), (["active", "churn"], [[0.7, 0.3], [0.2, 0.8]])],
        draw=lambda case: (
            sorted(["churn", case.pick(["active", "stay"])]),
            [[p, 1 - p] for p in case.chance(case.m)],
        ),
        starter=lambda classes, table: table[:, 1],
        bug="the column is picked by its place, which depends on sort order.",
        mistakes={
            "the column still depends on sort order. Look the name up in classes.": (
                lambda classes, table: table[:, 0]
            ),
            "that is a row. Each class has a column.": (
                lambda classes, table: table[list(classes).index("churn")]
            ),
            "that is the column of the other class.": (
                lambda classes, table: table[:, 1 - list(classes).index("churn")]
            ),
        },
    ),
    "new_base_rate": Exercise(
        lambda p, old, new: sigmoid(logit(p) - logit(old) + logit(new)),
        cases=[(0.9, 0.5, 0.1), (0.4, 0.4, 0.02), (0.7, 0.2, 0.6), (0.1, 0.3, 0.05)],
        draw=lambda case: tuple(case.chance(3)),
        mistakes={
            "probabilities were scaled. It is the odds that scale.": lambda p, a, b: p * b / a,
            "the old prior is still in the score. Subtract its log-odds.": (
                lambda p, old, new: sigmoid(logit(p) + logit(new))
            ),
            FLIPPED_SIGN: lambda p, old, new: sigmoid(logit(p) + logit(old) - logit(new)),
            "that uses the logs of the base rates. A prior enters as its log-odds.": (
                lambda p, old, new: sigmoid(logit(p) + np.log(new / old))
            ),
            "the base rates were added to the score as they are. Turn each into log-odds.": (
                lambda p, old, new: sigmoid(logit(p) + new - old)
            ),
            "p was used as if it were a score. Turn it into log-odds first.": (
                lambda p, old, new: sigmoid(p - logit(old) + logit(new))
            ),
            "probabilities were shifted. It is the log-odds that shift.": (
                lambda p, old, new: p + new - old
            ),
        },
    ),
}
