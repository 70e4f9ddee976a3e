"""Exercises of lesson 10."""

import numpy as np

from log_odds.checker.maths import log_softmax, sigmoid, softmax
from log_odds.checker.random_case import Case, RandomCase
from log_odds.checker.task import FLIPPED_SIGN, SUM_FOR_MEAN, Array, Exercise, by_hand


def loss(y: Array, Z: Array, axis: int | None = 1) -> float:
    return -log_softmax(Z, axis=axis)[np.arange(len(y)), y].mean()


def circle(w: Array, b: float) -> tuple[Array, float]:
    centre = -w[:2] / (2 * w[2])
    return centre, np.sqrt(centre @ centre - b / w[2])


def draw_circle(case: RandomCase) -> Case:
    (c1, c2, scale), radius = case.real(3), case.between(0.5, 3)
    return [-2 * scale * c1, -2 * scale * c2, scale], scale * (c1**2 + c2**2 - radius**2)


EXERCISES = {
    "softmax_by_hand": by_hand(
        [1 / 8, 2 / 8, 5 / 8],
        {
            "those are the exponentials. Divide them by their sum.": [1, 2, 5],
            "the scores were divided by their sum. Take exponentials first.": np.log10([1, 2, 5]),
            "each score got its own sigmoid, so the three do not add to 1.": [1 / 2, 2 / 3, 5 / 6],
            "e to the power 0 is 1, not 0.": [0, 2 / 7, 5 / 7],
            "the scores are log 2 and log 5, not 2 and 5.": softmax(np.array([0, 2, 5])),
            "exp was applied twice. The exponentials are already 1, 2 and 5.": (
                softmax(np.array([1, 2, 5]))
            ),
            "the total is missing the first class's 1.": [1 / 7, 2 / 7, 5 / 7],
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
        draw=lambda case: (case.whole(0, case.n, case.m), case.between(-6, 6, case.m, case.n)),
        mistakes={
            FLIPPED_SIGN: lambda y, Z: -loss(y, Z),
            SUM_FOR_MEAN: lambda y, Z: loss(y, Z) * len(y),
            "the whole table was summed over. Each row needs its own total: axis=1.": (
                lambda y, Z: loss(y, Z, axis=None)
            ),
            "the sum runs down the columns. It should run along each row: axis=1.": (
                lambda y, Z: loss(y, Z, axis=0)
            ),
            "Z[:, y] picks whole columns, so every row meets every label.": (
                lambda y, Z: -log_softmax(Z)[:, y].mean()
            ),
            "the largest score was taken out of the log-sum-exp, and never added back.": (
                lambda y, Z: loss(y, Z) - Z.max(axis=1).mean()
            ),
            "the true scores are not compared with the others. The log-sum-exp is missing.": (
                lambda y, Z: -Z[np.arange(len(y)), y].mean()
            ),
            "that uses each row's largest score. Use the true class's.": (
                lambda y, Z: loss(Z.argmax(axis=1), Z)
            ),
            "every class counts. Only the true class's probability should.": (
                lambda y, Z: -log_softmax(Z).mean()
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
        cases=[
            ([[2.0], [-1.0]],),
            ([[-3.0], [0.2], [0.0]],),
            ([[0.4], [1.5], [-0.2], [-4.0], [0.7]],),
        ],
        draw=lambda case: (case.real(case.m, 1),),
        starter=lambda Z: softmax(Z).argmax(axis=1),
        bug="argmax over one column is always 0.",
        mistakes={
            "softmax over one column is always 1.": lambda Z: np.ones(len(Z)),
            "these are scores, so the threshold is 0, not one half.": lambda Z: Z[:, 0] > 0.5,
            "a score of exactly 0 goes to class 0.": lambda Z: Z[:, 0] >= 0,
            "those are probabilities. Turn each into a class, 0 or 1.": lambda Z: sigmoid(Z[:, 0]),
            "the classes are the wrong way round. A positive score is class 1.": (
                lambda Z: Z[:, 0] <= 0
            ),
        },
    ),
    "circle": Exercise(
        circle,
        cases=[
            ([0.0, 0.0, -1.0], 4.0),
            ([2.0, 0.0, -1.0], 8.0),
            ([4.0, -12.0, -2.0], 12.0),
            ([1.0, -3.0, 0.5], -2.0),
        ],
        draw=draw_circle,
        mistakes={
            "that is the square of the radius.": (
                lambda w, b: (circle(w, b)[0], circle(w, b)[1] ** 2)
            ),
            f"{FLIPPED_SIGN} (x - c)² is centred on +c.": (
                lambda w, b: (-circle(w, b)[0], circle(w, b)[1])
            ),
            "the radius ignores the centre. Completing the squares leaves a constant behind.": (
                lambda w, b: (circle(w, b)[0], np.sqrt(-b / w[2]))
            ),
            "the 2 is missing. (x - c)² is x² - 2cx + c².": (lambda w, b: circle(w * [2, 2, 1], b)),
            "the third weight was taken to be -1. Divide the whole equation by it first.": (
                lambda w, b: circle(np.append(w[:2], -1), b)
            ),
        },
        parts=("the centre", "the radius"),
    ),
}
