"""Exercises of lesson 02."""

import numpy as np
from scipy.special import logit

from helpers.exercises._exercise import FLIPPED_SIGN, LOG_BASE, Exercise, by_hand
from helpers.logistic import sigmoid

EXERCISES = {
    "log_odds_by_hand": by_hand(
        np.log(19),
        {
            "those are the odds. The score is their log.": 19,
            "that is the log of the probability. Turn it into odds first.": np.log(0.95),
            f"{FLIPPED_SIGN} The odds are p over 1 - p.": -np.log(19),
            LOG_BASE: np.log10(19),
        },
    ),
    "swap_classes": Exercise(
        lambda w, b: (-w, -b),
        cases=[([0.5, 1.0], -3.0), ([2.0, -1.0], 0.5), ([1.0, -2.0, 4.0], 7.0)],
        starter=lambda w, b: (-w, b),
        mistakes={
            "only the bias changed sign. Every term of the score must.": lambda w, b: (w, -b),
            "1 - p is right for probabilities, but a score just changes sign.": (
                lambda w, b: (-w, 1 - b)
            ),
        },
    ),
    "sigmoid": Exercise(
        lambda z: sigmoid(z),
        cases=[
            ([2.0],),
            ([-1.0],),
            ([-3.0, 0.0, 0.5],),
            ([-710.0],),
            ([710.0],),
            ([-1e308, -40.0, -12.0, 7.0, 40.0, 1e308],),
        ],
        mistakes={
            f"{FLIPPED_SIGN} This is 1 - p: a high score should give a high probability.": (
                lambda z: sigmoid(-z)
            ),
            "the sign of the score was dropped. Negative scores need the second form.": (
                lambda z: sigmoid(np.abs(z))
            ),
            "these are the odds. Divide them by 1 + odds.": lambda z: np.exp(z),
        },
        symptoms={
            "something was clipped, so a tiny probability comes out too large.": (
                lambda got, expected: np.all(expected < 1e-12) and np.all((got > 0) & (got < 1e-3))
            )
        },
        tolerance=1e-12,
    ),
    "add_evidence": Exercise(
        lambda p, evidence: sigmoid(logit(p) + evidence),
        cases=[(0.2, 1.0), (0.9, -2.0), (0.5, 3.0), (0.001, 4.6), (0.7, 0.0)],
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
        },
    ),
}
