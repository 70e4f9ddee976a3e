"""Exercises of lesson 06."""

import numpy as np

from helpers.exercises._exercise import (
    FLIPPED_SIGN,
    LOG_BASE,
    STARTED_AT_ONE,
    Array,
    Exercise,
    by_hand,
    not_finite,
)
from helpers.logistic import sigmoid

MISSING_PRIOR = "a missing prior. The evidence is added to the log-odds that you started with."
ZERO_COUNT = "a zero count. Add 1 to every count before turning counts into probabilities."


def spam_score(spam: Array, ham: Array, message: Array, prior: float) -> float:
    spam, ham = spam + 1, ham + 1
    return message @ np.log(spam / spam.sum() * ham.sum() / ham) + np.log(prior / (1 - prior))


EXERCISES = {
    "posterior_by_hand": by_hand(
        0.4,
        {
            MISSING_PRIOR: 6 / 7,
            "those are the odds. Turn them into a probability.": 2 / 3,
            "that is the probability of Italian.": 0.6,
            "the ratio multiplies the prior odds, not the prior probability.": 0.6 / 1.6,
        },
    ),
    "letters_to_decide": Exercise(
        lambda evidence, bound: np.argmax(np.abs(np.cumsum([0, *evidence])) >= bound),
        cases=[
            ([1.0, 2.0, 1.0], 2.5),
            ([-1.0, -2.0, -1.0], 2.5),
            ([2.0, -2.0, 1.0, 1.0, 1.0, -9.0], 3.0),
            ([0.5, -4.0], 3.0),
            ([1.0, -1.0, 1.0], 2.0),
        ],
        mistakes={
            "only the upper bound is watched. A total at or below -bound decides too.": (
                lambda evidence, bound: np.argmax(np.cumsum([0, *evidence]) >= bound)
            ),
            "that is the position, counted from 0. The number of letters read is one more.": (
                lambda evidence, bound: np.argmax(np.abs(np.cumsum(evidence)) >= bound)
            ),
            "evidence for and against must cancel. Take the size of the sum, not of each term.": (
                lambda evidence, bound: np.argmax(np.cumsum(np.abs([0, *evidence])) >= bound)
            ),
        },
    ),
    "posterior_from_logs": Exercise(
        lambda log_1, log_0: sigmoid(log_1 - log_0),
        cases=[(-1.0, -2.0), (-7.0, -4.5), (-900.0, -901.0), (-3000.0, -2000.0)],
        starter=lambda log_1, log_0: np.exp(log_1) / (np.exp(log_1) + np.exp(log_0)),
        mistakes={
            FLIPPED_SIGN: lambda log_1, log_0: sigmoid(log_0 - log_1),
            "these are the log-odds. Turn them into a probability.": lambda a, b: a - b,
            "logs were divided. The log of a ratio is a difference.": lambda a, b: a / (a + b),
        },
        symptoms={"log space was left too early. Subtract the logs before any exp.": not_finite},
    ),
    "spam_score": Exercise(
        lambda spam, ham, message, prior: spam_score(spam, ham, message, prior),
        cases=[
            ([2, 0], [0, 2], [1, 0], 0.2),
            ([2, 0], [0, 2], [1, 1], 0.6),
            ([5, 1, 0], [2, 9, 4], [2, 0, 1], 0.3),
            ([30, 2, 7, 1], [1, 40, 9, 25], [0, 3, 1, 2], 0.9),
        ],
        mistakes={
            MISSING_PRIOR: lambda spam, ham, message, prior: spam_score(spam, ham, message, 0.5),
            "the prior enters as log(prior / (1 - prior)), not as log(prior).": (
                lambda s, h, m, prior: spam_score(s, h, m, prior) + np.log(1 - prior)
            ),
            STARTED_AT_ONE: lambda s, h, m, prior: spam_score(s, h, m, prior) + 1,
            FLIPPED_SIGN: lambda s, h, m, prior: -spam_score(s, h, m, prior),
            LOG_BASE: lambda s, h, m, prior: spam_score(s, h, m, prior) / np.log(10),
            "the totals do not include the added ones, so the probabilities sum to more than 1.": (
                lambda spam, ham, message, prior: (
                    message @ np.log((spam + 1) / spam.sum() * ham.sum() / (ham + 1))
                    + np.log(prior / (1 - prior))
                )
            ),
        },
        symptoms={ZERO_COUNT: not_finite},
    ),
}
