"""Exercises of lesson 07."""

from collections import Counter

import numpy as np

from helpers.exercises._exercise import Exercise, by_hand, not_finite


def mix(log_listed: float, log_spelt: float, coverage: float) -> float:
    return np.logaddexp(np.log(coverage) + log_listed, np.log(1 - coverage) + log_spelt)


def seen_once(words: str) -> int:
    return list(Counter(words.split()).values()).count(1)


EXERCISES = {
    "unseen_share": Exercise(
        lambda text: seen_once(text) / len(text.split()),
        cases=[("a b a",), ("to be or not to be",), ("one one",), ("x y z y z z w x v",)],
        mistakes={
            "divide by the number of words in the text, repeats included.": (
                lambda text: seen_once(text) / len(set(text.split()))
            ),
            "that counts every distinct word. Count those that occur just once.": (
                lambda text: len(set(text.split())) / len(text.split())
            ),
            "that is the share of words that will have been seen. Subtract it from 1.": (
                lambda text: 1 - seen_once(text) / len(text.split())
            ),
        },
    ),
    "interpolate_by_hand": by_hand(
        (1 + 4 * 0.25) / (6 + 4),
        {
            "that is the count alone, with no share for the shorter context.": 1 / 6,
            "spare is twice the number of different letters seen.": (1 + 2 * 0.25) / (6 + 2),
            "spare belongs in the denominator too.": (1 + 4 * 0.25) / 6,
        },
    ),
    "log_mixture": Exercise(
        mix,
        cases=[(-2.0, -3.0, 0.9), (-9.0, -4.0, 0.5), (-np.inf, -20.0, 0.9), (-np.inf, -900.0, 0.9)],
        starter=lambda log_listed, log_spelt, share: share * log_listed + (1 - share) * log_spelt,
        mistakes={
            "the two shares are missing.": lambda a, b, coverage: np.logaddexp(a, b),
            "the shares are swapped.": lambda a, b, coverage: mix(a, b, 1 - coverage),
            "a share multiplies a probability, so its log is added to the log.": (
                lambda a, b, coverage: np.logaddexp(coverage * a, (1 - coverage) * b)
            ),
        },
        symptoms={"log space was left too early. np.logaddexp adds two logs safely.": not_finite},
    ),
    "switch_point": Exercise(
        lambda first, second: np.argmax(np.cumsum([0, *(first - second)])),
        cases=[
            ([-1.0, -5.0], [-4.0, -2.0]),
            ([-1.0, -3.0, -1.0, -9.0, -7.0], [-4.0, -2.0, -6.0, -2.0, -3.0]),
            ([-5.0, -6.0], [-1.0, -2.0]),
            ([-1.0, -2.0], [-5.0, -6.0]),
            ([-1.0, -2.0, -2.0], [-3.0, -1.5, -8.0]),
        ],
        mistakes={
            "it stops at the first word that favours the second language. Compare whole cuts.": (
                lambda first, second: np.argmax([*(first < second), True])
            ),
            "the cut after the last word was not tried.": (
                lambda first, second: np.argmax(np.cumsum([0, *(first - second)])[:-1])
            ),
            "that is the position of the last word before the cut. The count is one more.": (
                lambda first, second: np.argmax(np.cumsum(first - second))
            ),
        },
    ),
}
