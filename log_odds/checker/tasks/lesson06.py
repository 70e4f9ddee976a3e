"""Exercises of lesson 06."""

from collections.abc import Mapping

import numpy as np

from log_odds.checker.maths import logit, sigmoid
from log_odds.checker.random_case import RandomCase
from log_odds.checker.task import (
    FLIPPED_SIGN,
    LOG_BASE,
    STARTED_AT_ONE,
    Array,
    Exercise,
    by_hand,
    not_finite,
)

MISSING_PRIOR = "a missing prior. The evidence is added to the log-odds that you started with."
ZERO_COUNT = "a zero count. Laplace smoothing adds 1 to every count, before any division."
Counts = Mapping[str, int]
LANGUAGES = {"a": 2, "h": 5, "o": 3}, {"a": 10, "h": 1, "o": 9}


def shares(letters: str, counts: Counts) -> Array:
    return np.array([counts[letter] for letter in letters]) / sum(counts.values())


def evidence(letters: str, english: Counts, italian: Counts) -> Array:
    return np.log(shares(letters, english) / shares(letters, italian))


def named(log_odds: float) -> tuple[float, str]:
    return log_odds, "English" if log_odds > 0 else "Italian"


def word_weights(spam: Array, ham: Array, extra: float = 1) -> Array:
    return np.log((spam + 1) / (spam.sum() + extra * len(spam))) - np.log(
        (ham + 1) / (ham.sum() + extra * len(ham))
    )


def spam_score(spam: Array, ham: Array, message: Array, prior: float) -> float:
    return message @ word_weights(spam, ham) + logit(prior)


def draw_letter_counts(case: RandomCase) -> dict[str, int]:
    return dict(zip("aehot", case.whole(1, 900, 5), strict=True))


EXERCISES = {
    "posterior_by_hand": by_hand(
        0.4,
        {
            MISSING_PRIOR: 6 / 7,
            "those are the odds. Turn them into a probability.": 2 / 3,
            "the ratio multiplied the prior probability, not its odds; or that is P(Italian).": 0.6,
            "one book in ten is odds of 1 to 9, not 1 to 10.": 0.6 / 1.6,
            "the prior odds are upside down. English is the rare one.": 54 / 55,
            "the ratio is upside down. The letter favours English.": 1 / 55,
            "those are the log-odds. Turn them into a probability.": np.log(2 / 3),
            "the sigmoid was given the odds. It needs their log.": sigmoid(2 / 3),
        },
    ),
    "which_language": Exercise(
        lambda letters, english, italian: named(evidence(letters, english, italian).sum()),
        cases=[(text, *LANGUAGES) for text in ["h", "ao", "aha", "aaoh", "", "aaaaoho" * 500]],
        draw=lambda case: (
            "".join(case.pick(list("aehot"), case.m)),
            draw_letter_counts(case),
            draw_letter_counts(case),
        ),
        mistakes={
            "counts were used as probabilities. The two languages' totals differ.": (
                lambda text, en, it: named(sum(np.log(en[x] / it[x]) for x in text))
            ),
            "those are the odds. The task asks for their log.": (
                lambda *case: named(np.exp(evidence(*case).sum()))
            ),
            "the ratios were added. Ratios multiply; it is their logs that add.": (
                lambda *case: named(np.exp(evidence(*case)).sum())
            ),
            "each different letter counts once. A repeat is evidence too.": (
                lambda text, en, it: named(evidence("".join(set(text)), en, it).sum())
            ),
            STARTED_AT_ONE: lambda *case: named(evidence(*case).sum() + 1),
            "the languages have traded places. English is class 1.": (
                lambda text, en, it: named(evidence(text, it, en).sum())
            ),
            "the log-odds are right. English wins when they are above 0, and only then.": (
                lambda *case: (evidence(*case).sum(), named(evidence(*case).sum() + 1e-9)[1])
            ),
        },
        symptoms={
            "the log-odds are right. The name should follow their sign.": (
                lambda got, expected: isinstance(got, str) and got in ("English", "Italian")
            ),
            "underflow. Add the logs, and never form the product.": not_finite,
        },
        parts=("the log-odds", "the language"),
    ),
    "letters_to_decide": Exercise(
        lambda evidence, bound: np.argmax(np.abs(np.cumsum([0, *evidence])) >= bound),
        cases=[
            ([1.0, 2.0, 1.0], 2.5),
            ([-1.0, -2.0, -1.0], 2.5),
            ([2.0, -2.0, 1.0, 1.0, 1.0, -9.0], 3.0),
            ([0.5, -4.0], 3.0),
            ([1.0, -1.0, 1.0], 2.0),
            ([4.0, -1.0], 3.0),
            ([-0.7, 0.2, -1.1, -0.9, 0.3, -1.4, 0.6], 2.4),
        ],
        draw=lambda case: (case.real(2 * case.m), case.between(1, 5)),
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
            "when no bound is reached the answer should be 0, and this gives 1.": (
                lambda evidence, bound: np.argmax(np.abs(np.cumsum(evidence)) >= bound) + 1
            ),
            "when no bound is reached the answer should be 0, and this gives the length.": (
                lambda evidence, bound: (
                    np.argmax(np.abs(np.cumsum([0, *evidence])) >= bound) or len(evidence)
                )
            ),
            "each letter is tested alone. Keep a running total.": (
                lambda evidence, bound: np.argmax(np.abs([0, *evidence]) >= bound)
            ),
            "a total that lands exactly on the bound has reached it.": (
                lambda evidence, bound: np.argmax(np.abs(np.cumsum([0, *evidence])) > bound)
            ),
            "it gives up after one letter. Is the last return inside the loop?": (
                lambda evidence, bound: int(abs(evidence[0]) >= bound)
            ),
        },
    ),
    "posterior_from_logs": Exercise(
        lambda log_1, log_0: sigmoid(log_1 - log_0),
        cases=[
            (-1.0, -2.0),
            (-7.0, -4.5),
            (-900.0, -901.0),
            (-3000.0, -2000.0),
            (-2000.0, -3000.0),
        ],
        draw=lambda case: (log := case.between(-3_000, -5), log + case.real()),
        starter=lambda log_1, log_0: np.exp(log_1) / (np.exp(log_1) + np.exp(log_0)),
        bug="log space is left too early, and both exponentials underflow to 0.",
        mistakes={
            FLIPPED_SIGN: lambda log_1, log_0: sigmoid(log_0 - log_1),
            "these are the log-odds. Turn them into a probability.": lambda a, b: a - b,
            "logs were divided. The log of a ratio is a difference.": lambda a, b: a / (a + b),
            "these are the odds. Turn them into a probability.": (
                lambda log_1, log_0: np.exp(log_1 - log_0)
            ),
            "the sigmoid was given a ratio of logs. The log-odds are their difference.": (
                lambda log_1, log_0: sigmoid(log_1 / log_0)
            ),
            "that is the log of the probability.": (
                lambda log_1, log_0: log_1 - np.logaddexp(log_1, log_0)
            ),
        },
        symptoms={
            "the odds overflow when class 1 is far likelier. The sigmoid never forms them.": (
                lambda got, expected: expected == 1 and not_finite(got, expected)
            ),
            "log space was left too early. Subtract the logs before any exp.": not_finite,
            "the NaN is patched over, but both exponentials still underflow to 0.": (
                lambda got, expected: np.isclose(expected, sigmoid(1)) and got in (0, 0.5)
            ),
        },
    ),
    "spam_score": Exercise(
        lambda spam, ham, message, prior: spam_score(spam, ham, message, prior),
        cases=[
            ([2, 0], [0, 2], [1, 0], 0.2),
            ([2, 0], [0, 2], [1, 1], 0.6),
            ([5, 1, 0], [2, 9, 4], [2, 0, 1], 0.3),
            ([30, 2, 7, 1], [1, 40, 9, 25], [0, 3, 1, 2], 0.9),
        ],
        draw=lambda case: (*case.whole(0, 40, 2, case.n), case.whole(0, 4, case.n), case.chance()),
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
            "counts were used as probabilities. Divide each class's by its total.": (
                lambda s, h, m, prior: m @ np.log((s + 1) / (h + 1)) + logit(prior)
            ),
            "each total grew by 1. It grows by 1 for every word of the vocabulary.": (
                lambda s, h, m, prior: m @ word_weights(s, h, 1 / len(s)) + logit(prior)
            ),
            "a word counts once, however often it occurs.": (
                lambda s, h, m, prior: spam_score(s, h, m > 0, prior)
            ),
            "the prior was added as a probability. The bias is its log-odds.": (
                lambda s, h, m, prior: m @ word_weights(s, h) + prior
            ),
            "the prior was added as odds. The bias is their log.": (
                lambda s, h, m, prior: m @ word_weights(s, h) + prior / (1 - prior)
            ),
            "that is the probability of spam. The task asks for the log-odds.": (
                lambda s, h, m, prior: sigmoid(spam_score(s, h, m, prior))
            ),
        },
        symptoms={ZERO_COUNT: not_finite},
    ),
}
