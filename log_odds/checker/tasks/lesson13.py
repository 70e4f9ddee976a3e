"""Exercises of lesson 13."""

from collections.abc import Iterable

import numpy as np

from log_odds.checker.task import Array, Deferred, Exercise, Function, Unusable, by_hand

VOCABULARY = Deferred("a call now prize".split)


def bag(words: list[str], vocabulary: list[str]) -> list[int]:
    return [words.count(word) for word in vocabulary]


def pairs(words: list[str], step: int = 1, between: str = " ") -> list[str]:
    return [between.join(words[at : at + 2]) for at in range(0, len(words) - 1, step)]


def in_order(features: Iterable[str]) -> str:
    return " | ".join(sorted(features))


def listed(answer: Function, words: list[str]) -> str:
    features = answer(words)
    if not isinstance(features, list) or not all(isinstance(part, str) for part in features):
        raise Unusable('return a list of strings, with each bigram as one string: "not good".')
    return in_order(features)


def highest(p: Array, skipped: int) -> float:
    return np.sort(p)[::-1][skipped]


EXERCISES = {
    "bag_of_words": Exercise(
        lambda words, vocabulary: bag(words, vocabulary),
        cases=[
            (Deferred(text.split), VOCABULARY)
            for text in ["call now", "now call now", "recall a big prize", ""]
        ],
        draw=lambda case: (
            Deferred(case.text().split),
            Deferred(sorted({*case.text().split()}).copy),
        ),
        mistakes={
            "that says whether each word occurs. Count how often.": (
                lambda words, vocabulary: np.minimum(bag(words, vocabulary), 1)
            ),
            "there is an entry for each word of the message. It needs one for each column.": (
                lambda words, vocabulary: bag(words, words)
            ),
            "parts of words were counted: there is no call in recall.": (
                lambda words, vocabulary: [" ".join(words).count(word) for word in vocabulary]
            ),
        },
    ),
    "message_by_hand": by_hand(
        2 / 3,
        {
            "those are the odds. Turn them into a probability.": 2,
            "those are the log-odds. Turn them into a probability.": np.log(2),
            "the prior is missing. The odds start at 1 to 8.": 16 / 17,
            "free occurs twice, so its ratio counts twice.": 1 / 5,
            "lunch is evidence too, and against spam.": 8 / 9,
            "twice the word is the ratio squared, and not doubled.": 1 / 3,
            "one in nine is odds of 1 to 8, and not 1 to 9.": 16 / 25,
        },
    ),
    "with_pairs": Exercise(
        lambda words: in_order(words + pairs(words)),
        cases=[
            (Deferred(text.split),) for text in ["not good", "not very good", "no no no", "ok", ""]
        ],
        draw=lambda case: (Deferred(case.text().split),),
        mistakes={
            "the single words were lost. Keep them too.": lambda words: in_order(pairs(words)),
            "bigrams overlap: a word ends one, and begins the next.": (
                lambda words: in_order(words + pairs(words, step=2))
            ),
            "the two words of a bigram need a space between them.": (
                lambda words: in_order(words + pairs(words, between=""))
            ),
            "the last word begins no bigram.": (
                lambda words: in_order(words + pairs(words) + words[-1:])
            ),
            "repeats were dropped. A bag counts them.": (
                lambda words: in_order({*words, *pairs(words)})
            ),
        },
        use=listed,
    ),
    "safe_threshold": Exercise(
        lambda y, p, allowed: highest(p[y == 0], allowed),
        cases=[
            ([0, 0, 1], [0.2, 0.6, 0.9], 0),
            ([0, 1, 0, 0, 1, 0], [0.7, 0.8, 0.1, 0.95, 0.99, 0.3], 1),
            ([0, 0, 0, 1, 0, 0, 0], [0.9, 0.9, 0.4, 0.5, 0.2, 0.05, 0.1], 2),
            ([0, 0, 0, 1], [0.9, 0.9, 0.4, 0.5], 1),
        ],
        draw=lambda case: (case.labels(), case.chance(case.m), case.whole(0, 2)),
        mistakes={
            "spam was counted too. Only ham can give a false positive.": (
                lambda y, p, allowed: highest(p, allowed)
            ),
            "those are the lowest probabilities. It is the highest that get flagged.": (
                lambda y, p, allowed: np.sort(p[y == 0])[allowed]
            ),
            "that is one place out. A message at the threshold itself is not flagged.": (
                lambda y, p, allowed: highest(p[y == 0], allowed - 1)
            ),
            "equal probabilities were merged. Each is a message of its own.": (
                lambda y, p, allowed: highest(np.unique(p[y == 0]), allowed)
            ),
        },
    ),
}
