"""Exercises of lesson 11."""

import numpy as np

from log_odds.checker.maths import logit, sigmoid
from log_odds.checker.task import FLIPPED_SIGN, SUM_FOR_MEAN, Array, Exercise, by_hand


def bernoulli_line(if_1: Array, if_0: Array, prior: float) -> tuple[Array, float]:
    return logit(if_1) - logit(if_0), logit(prior) + np.log((1 - if_1) / (1 - if_0)).sum()


def overconfidence(y: Array, z: Array) -> float:
    return sigmoid(np.abs(z)).mean() - np.mean((z > 0) == y)


def squashed_twice(z: Array, slope: float, shift: float) -> Array:
    p = sigmoid(z)
    return sigmoid(slope * p + shift)


EXERCISES = {
    "triple_count_by_hand": by_hand(
        27 / 28,
        {
            "that is the right belief. Naive Bayes counts the evidence three times.": 3 / 4,
            "the odds were tripled. It is the log-odds that triple.": 9 / 10,
            "those are the odds. Turn them into a probability.": 27,
            "the probability was cubed. It is the odds that multiply.": 27 / 64,
            "the sigmoid was given a sum of ratios. It needs a sum of their logs.": sigmoid(9),
            "those are the log-odds. Turn them into a probability.": np.log(27),
            "the probability was tripled. It is the log-odds that triple.": 9 / 4,
        },
    ),
    "overconfidence": Exercise(
        lambda y, z: overconfidence(y, z),
        cases=[
            ([1], [1.0]),
            ([0, 1], [-3.0, -2.0]),
            ([0, 0, 1, 0], [-1.0, 5.0, 0.5, -0.2]),
            ([1, 0, 1, 0, 1], [0.3, 0.2, -1.4, -2.2, 0.1]),
        ],
        draw=lambda case: (case.labels(), case.real(case.m)),
        mistakes={
            FLIPPED_SIGN: lambda y, z: -overconfidence(y, z),
            SUM_FOR_MEAN: lambda y, z: overconfidence(y, z) * len(y),
            "p is the confidence only when the answer is class 1. Otherwise it is 1 - p.": (
                lambda y, z: sigmoid(z).mean() - np.mean((z > 0) == y)
            ),
            "that is the probability of the true class. Confidence is in the class picked.": (
                lambda y, z: sigmoid(np.where(y, z, -z)).mean() - np.mean((z > 0) == y)
            ),
            "the accuracy cuts scores at one half. Their threshold is 0.": (
                lambda y, z: sigmoid(np.abs(z)).mean() - np.mean((z > 0.5) == y)
            ),
            "the size of the score is not a probability. It needs the sigmoid.": (
                lambda y, z: np.abs(z).mean() - np.mean((z > 0) == y)
            ),
            "the gap may be negative, for a model that is too timid. Keep its sign.": (
                lambda y, z: abs(overconfidence(y, z))
            ),
        },
    ),
    "recalibrate": Exercise(
        lambda z, slope, shift: sigmoid(slope * z + shift),
        cases=[([10.0], 0.2, 0.0), ([-4.0, 0.0, 30.0], 0.3, -0.5)],
        draw=lambda case: (case.between(-20, 20, case.m), case.chance(), case.real()),
        starter=squashed_twice,
        bug="the line is applied to a probability, and it was fitted to scores.",
        mistakes={
            "those are the new scores. Turn them into probabilities.": lambda z, a, b: a * z + b,
            "the probability was scaled, not the score.": lambda z, a, b: a * sigmoid(z) + b,
        },
    ),
    "bernoulli_line": Exercise(
        bernoulli_line,
        cases=[([0.6], [0.2], 0.3), ([0.5, 0.1, 0.8], [0.25, 0.4, 0.7], 0.8)],
        draw=lambda case: (case.chance(case.n), case.chance(case.n), case.chance()),
        parts=("w", "b"),
        mistakes={
            "an absent feature is evidence too.": lambda a, b, prior: (np.log(a / b), logit(prior)),
            "the weights are right. The bias also collects the evidence of every absence.": (
                lambda a, b, prior: (logit(a) - logit(b), logit(prior))
            ),
            "the bias is right. A presence must also cancel the absence that the bias assumed.": (
                lambda a, b, prior: (np.log(a / b), bernoulli_line(a, b, prior)[1])
            ),
            "a missing prior. Its log-odds go in the bias.": (
                lambda a, b, _: bernoulli_line(a, b, 0.5)
            ),
            "the prior enters as its log-odds, not as log(prior).": (
                lambda a, b, prior: (
                    bernoulli_line(a, b, prior)[0],
                    bernoulli_line(a, b, prior)[1] + np.log(1 - prior),
                )
            ),
        },
    ),
}
