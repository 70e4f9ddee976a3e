"""Exercises of lesson 11."""

import numpy as np
from scipy.special import logit

from helpers.exercises._exercise import FLIPPED_SIGN, SUM_FOR_MEAN, Array, Exercise, by_hand
from helpers.logistic import sigmoid


def bernoulli_line(if_1: Array, if_0: Array, prior: float) -> tuple[Array, float]:
    return logit(if_1) - logit(if_0), logit(prior) + np.log((1 - if_1) / (1 - if_0)).sum()


def overconfidence(y: Array, z: Array) -> float:
    return sigmoid(np.abs(z)).mean() - np.mean((z > 0) == y)


EXERCISES = {
    "triple_count_by_hand": by_hand(
        27 / 28,
        {
            "that is the right belief. Naive Bayes counts the evidence three times.": 3 / 4,
            "the odds were tripled. It is the log-odds that triple.": 9 / 10,
            "those are the odds. Turn them into a probability.": 27,
        },
    ),
    "overconfidence": Exercise(
        lambda y, z: overconfidence(y, z),
        cases=[([1], [1.0]), ([0, 1], [-3.0, -2.0]), ([0, 0, 1, 0], [-1.0, 5.0, 0.5, -0.2])],
        mistakes={
            FLIPPED_SIGN: lambda y, z: -overconfidence(y, z),
            SUM_FOR_MEAN: lambda y, z: overconfidence(y, z) * len(y),
            "p is the confidence only when the answer is class 1. Otherwise it is 1 - p.": (
                lambda y, z: sigmoid(z).mean() - np.mean((z > 0) == y)
            ),
        },
    ),
    "recalibrate": Exercise(
        lambda z, slope, shift: sigmoid(slope * z + shift),
        cases=[([10.0], 0.2, 0.0), ([-4.0, 0.0, 30.0], 0.3, -0.5)],
        starter=lambda z, slope, shift: sigmoid(slope * sigmoid(z) + shift),
        mistakes={
            "those are the new scores. Turn them into probabilities.": lambda z, a, b: a * z + b,
            "the probability was scaled, not the score.": lambda z, a, b: a * sigmoid(z) + b,
        },
    ),
    "bernoulli_line": Exercise(
        bernoulli_line,
        cases=[([0.6], [0.2], 0.3), ([0.5, 0.1, 0.8], [0.25, 0.4, 0.7], 0.8)],
        mistakes={
            "an absent feature is evidence too.": lambda a, b, prior: (np.log(a / b), logit(prior)),
            "the weights are right. The bias also collects the evidence of every absence.": (
                lambda a, b, prior: (logit(a) - logit(b), logit(prior))
            ),
            "the bias is right. A presence must also cancel the absence that the bias assumed.": (
                lambda a, b, prior: (np.log(a / b), bernoulli_line(a, b, prior)[1])
            ),
            "a missing prior. Its log-odds go in the bias.": lambda a, b, _: bernoulli_line(
                a, b, 0.5
            ),
        },
    ),
}
