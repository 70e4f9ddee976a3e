"""Exercises of lesson 02."""

import numpy as np

from log_odds.checker.maths import CLIPPED, floored, logit, sigmoid
from log_odds.checker.task import FLIPPED_SIGN, LOG_BASE, Exercise, by_hand

EXERCISES = {
    "log_odds_by_hand": by_hand(
        np.log(19),
        {
            "those are the odds. The score is their log.": 19,
            "that is the log of the probability. Turn it into odds first.": np.log(0.95),
            f"{FLIPPED_SIGN} The odds are p over 1 - p.": -np.log(19),
            LOG_BASE: np.log10(19),
            "that is the sigmoid of 0.95. The task goes the other way, from p to the score.": (
                sigmoid(0.95)
            ),
            "the odds are 95 to 5, not 100 to 5.": np.log(20),
            f"{LOG_BASE} This is base 2.": np.log2(19),
            "that is the probability itself. The score is its log-odds.": 0.95,
            "two logs were divided. The log of a ratio is a difference.": (
                np.log(0.95) / np.log(0.05)
            ),
        },
    ),
    "bias_for_threshold": Exercise(
        lambda b, threshold: b - logit(threshold),
        cases=[(-3.0, 0.5), (-3.0, 0.1), (1.0, 0.8), (0.5, 0.02)],
        draw=lambda case: (case.real(), case.chance()),
        starter=lambda b, threshold: b - (threshold - 0.5),
        bug="a change in probability is applied to a score, which is in log-odds.",
        mistakes={
            f"{FLIPPED_SIGN} A lower threshold should raise every score.": (
                lambda b, threshold: b + logit(threshold)
            ),
            "the threshold is a probability, and the bias is in log-odds.": lambda b, t: b - t,
            "that uses the log of the threshold. Turn it into odds first.": (
                lambda b, threshold: b - np.log(threshold)
            ),
            "that uses the odds. A score is their log.": lambda b, t: b - t / (1 - t),
            "the sigmoid goes from a score to a probability. This needs the way back.": (
                lambda b, threshold: b - sigmoid(threshold)
            ),
            LOG_BASE: lambda b, threshold: b - logit(threshold) / np.log(10),
        },
    ),
    "doubt": Exercise(
        lambda z: sigmoid(-np.abs(z)),
        cases=[([2.0],), ([-2.0],), ([-3.0, 0.0, 0.5],), ([-50.0],), ([50.0, -200.0, 600.0],)],
        draw=lambda case: (case.between(-60, 60, case.m),),
        mistakes={
            "that is the probability of class 0. For a negative score, the doubt is class 1's.": (
                lambda z: sigmoid(-z)
            ),
            "that is the probability of class 1. For a positive score, the doubt is class 0's.": (
                sigmoid
            ),
            "that is the probability that the decision is right.": lambda z: sigmoid(np.abs(z)),
            "those are the odds of a mistake, and not its probability.": lambda z: np.exp(-abs(z)),
        },
        symptoms={
            "a probability was rounded to 1, then taken from 1. Get the small one directly.": (
                lambda got, expected: np.any(got == 0) and np.allclose(got, expected)
            ),
            CLIPPED: floored,
        },
        tolerance=0,
    ),
    "add_evidence": Exercise(
        lambda p, evidence: sigmoid(logit(p) + evidence),
        cases=[(0.2, 1.0), (0.9, -2.0), (0.5, 3.0), (0.001, 4.6), (0.7, 0.0)],
        draw=lambda case: (case.chance(), case.real()),
        mistakes={
            "the evidence was added to the probability. Add it to the log-odds.": (
                lambda p, evidence: p + evidence
            ),
            "p was used as if it were a score. Turn it into log-odds first.": (
                lambda p, evidence: sigmoid(p + evidence)
            ),
            "these are the new log-odds. Turn them back into a probability.": (
                lambda p, evidence: logit(p) + evidence
            ),
            LOG_BASE: lambda p, evidence: sigmoid(logit(p) / np.log(10) + evidence),
            "the odds were multiplied by the evidence. The factor is e to that power.": (
                lambda p, evidence: p * evidence / (1 - p + p * evidence)
            ),
            "these are the new odds. Turn them back into a probability.": (
                lambda p, evidence: np.exp(logit(p) + evidence)
            ),
            "the evidence was added to the odds. Add it to their log.": (
                lambda p, evidence: (p / (1 - p) + evidence) / (1 + p / (1 - p) + evidence)
            ),
            "the odds were used as the score. Take their log first.": (
                lambda p, evidence: sigmoid(p / (1 - p) + evidence)
            ),
            "that starts from log p. The log-odds are the log of p / (1 - p).": (
                lambda p, evidence: sigmoid(np.log(p) + evidence)
            ),
            "the probability was multiplied. It is the odds that multiply.": (
                lambda p, evidence: p * np.exp(evidence)
            ),
        },
    ),
}
