"""Exercises of lesson 07."""

from collections import Counter

import numpy as np

from log_odds.checker.task import Array, Exercise, by_hand, not_finite


def mix(log_listed: float, log_spelt: float, coverage: float) -> float:
    return np.logaddexp(np.log(coverage) + log_listed, np.log(1 - coverage) + log_spelt)


def cuts(first: Array, second: Array) -> Array:
    """The log-likelihood of the cut after no words, after one word, and so on."""
    return np.cumsum([0, *(first - second)]) + second.sum()


def seen_once(words: str) -> int:
    return list(Counter(words.split()).values()).count(1)


EXERCISES = {
    "unseen_share": Exercise(
        lambda text: seen_once(text) / len(text.split()),
        cases=[
            ("a b a",),
            ("to be or not to be",),
            ("one one",),
            ("x y z y z z w x v",),
            ("an ant and a cat ran at a rat",),
        ],
        draw=lambda case: (case.text(),),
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
            "that divides by the number of characters. Divide by the number of words.": (
                lambda text: seen_once(text) / len(text)
            ),
            "that is the count. Divide it by the number of words.": lambda text: seen_once(text),
            "text.count also finds a word inside longer ones. Count in the list of words.": (
                lambda text: np.mean([text.count(word) == 1 for word in text.split()])
            ),
            "characters are being counted. Split the text into words.": (
                lambda text: list(Counter(text).values()).count(1) / len(text)
            ),
        },
    ),
    "interpolate_by_hand": by_hand(
        (1 + 4 * 0.25) / (6 + 4),
        {
            "that is the count alone, with no share for the shorter context.": 1 / 6,
            "there are two pseudocounts for each different letter seen.": (1 + 2 * 0.25) / (6 + 2),
            "the pseudocounts belong in the denominator too.": (1 + 4 * 0.25) / 6,
            "the pseudocounts go by different letters, not by all six sightings.": (1 + 12 * 0.25)
            / (6 + 12),
            "that is a plain average of the two estimates. Weight them as p_letter does.": (
                (1 / 6 + 0.25) / 2
            ),
            "the shorter context's probability must be multiplied by the pseudocounts.": (1 + 0.25)
            / (6 + 4),
            "that uses the count of a. The task asks about o.": (5 + 4 * 0.25) / (6 + 4),
            "the whole top line is divided, so it needs brackets.": 1 + 4 * 0.25 / (6 + 4),
        },
    ),
    "log_mixture": Exercise(
        mix,
        cases=[(-2.0, -3.0, 0.9), (-9.0, -4.0, 0.5), (-np.inf, -20.0, 0.9), (-np.inf, -900.0, 0.9)],
        draw=lambda case: (log := case.between(-900, -5), log + case.real(), case.chance()),
        starter=lambda log_listed, log_spelt, coverage: (
            coverage * log_listed + (1 - coverage) * log_spelt
        ),
        bug="the logs are mixed, where the probabilities should be.",
        mistakes={
            "the two shares are missing.": lambda a, b, coverage: np.logaddexp(a, b),
            "the shares are swapped.": lambda a, b, coverage: mix(a, b, 1 - coverage),
            "a share multiplies a probability, so its log is added to the log.": (
                lambda a, b, coverage: np.logaddexp(coverage * a, (1 - coverage) * b)
            ),
            "the shares were added as they are. In log space it is their logs that add.": (
                lambda a, b, coverage: np.logaddexp(coverage + a, 1 - coverage + b)
            ),
            "adding two logs multiplies the probabilities. The mixture is their sum.": (
                lambda a, b, coverage: np.log(coverage) + a + np.log(1 - coverage) + b
            ),
            "that is the mixture itself. Return its log.": (
                lambda a, b, coverage: np.exp(mix(a, b, coverage))
            ),
            "the second share is missing. It is what the first leaves over.": (
                lambda a, b, coverage: np.logaddexp(np.log(coverage) + a, b)
            ),
        },
        symptoms={"log space was left too early. np.logaddexp adds two logs safely.": not_finite},
    ),
    "switch_point": Exercise(
        lambda first, second: cuts(first, second).argmax(),
        cases=[
            ([-1.0, -5.0], [-4.0, -2.0]),
            ([-1.0, -3.0, -1.0, -9.0, -7.0], [-4.0, -2.0, -6.0, -2.0, -3.0]),
            ([-5.0, -6.0], [-1.0, -2.0]),
            ([-1.0, -2.0], [-5.0, -6.0]),
            ([-1.0, -2.0, -2.0], [-3.0, -1.5, -8.0]),
            (
                [-2.0, -6.0, -1.5, -2.5, -8.0, -3.0, -7.0],
                [-5.0, -4.0, -4.5, -4.0, -2.0, -3.5, -1.0],
            ),
        ],
        draw=lambda case: tuple(case.between(-9, -1, 2, case.m)),
        mistakes={
            "it stops at the first word that favours the second language. Compare whole cuts.": (
                lambda first, second: np.argmax([*(first < second), True])
            ),
            "the cut after the last word was not tried.": (
                lambda first, second: cuts(first, second)[:-1].argmax()
            ),
            "that is the position of the last word before the cut. The count is one more.": (
                lambda first, second: np.argmax(np.cumsum(first - second))
            ),
            "that is the best log-likelihood. Return the cut that gives it.": (
                lambda first, second: cuts(first, second).max()
            ),
            "that is the least likely cut.": lambda first, second: cuts(first, second).argmin(),
            "the cut before the first word was not tried.": (
                lambda first, second: cuts(first, second)[1:].argmax() + 1
            ),
            "that counts the words that favour the first language, wherever they are.": (
                lambda first, second: np.sum(first > second)
            ),
            "no cut ever wins. A best-so-far that starts at 0 is above every log-likelihood.": (
                lambda first, second: 0
            ),
        },
    ),
}
