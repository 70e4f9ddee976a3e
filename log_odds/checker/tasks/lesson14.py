"""Exercises of lesson 14."""

import numpy as np

from log_odds.checker.maths import sigmoid
from log_odds.checker.random_case import Case, RandomCase
from log_odds.checker.task import FLIPPED_SIGN, SUM_FOR_MEAN, Array, Exercise, by_hand

# The first exercise's odds ratio is 2, with an interval from 1.25 to 3.2.
COEFFICIENT = np.log(2)
ERROR = np.log(3.2 / 1.25) / (2 * 1.96)


def average_change(z: Array, w: float, change: float) -> float:
    return np.mean(sigmoid(z + w * change) - sigmoid(z))


def without_the_product(
    w_distance: float, w_product: float, arsenic: float, change: float
) -> float:
    return np.exp(w_distance * change)


def coefficients(y: Array, *columns: Array) -> Array:
    """By Newton's method, since statsmodels cannot be installed everywhere."""
    A = np.column_stack(columns).astype(float)
    theta = np.zeros(A.shape[1])
    for _ in range(12):
        p = sigmoid(A @ theta)
        theta = theta - np.linalg.solve(A.T * (p * (1 - p)) @ A, A.T @ (p - y))
    return theta


def odds_ratio(cured: Array, treated: Array, *others: Array) -> float:
    return np.exp(coefficients(cured, treated, np.ones(len(cured)), *others)[0])


def dummies(clinic: Array) -> Array:
    return clinic[:, None] == np.unique(clinic)[1:]


def adjusted(cured: Array, treated: Array, clinic: Array) -> float:
    return odds_ratio(cured, treated, dummies(clinic))


def patients(*clinics: list[int]) -> Case:
    """Each clinic gives four counts: untreated and not cured, untreated and cured, then treated."""
    kinds = [(0, 0), (1, 0), (0, 1), (1, 1)]
    rows = [
        (cured, treated, clinic)
        for clinic, counts in enumerate(clinics, start=1)
        for (cured, treated), count in zip(kinds, counts, strict=True)
        for _ in range(count)
    ]
    return tuple(np.transpose(rows).tolist())


def drawn_patients(case: RandomCase) -> Case:
    """No count is zero, so there is always a best fit."""
    return patients(*case.whole(1, 9, case.n + 1, 4))


EXERCISES = {
    "z_from_interval_by_hand": by_hand(
        COEFFICIENT / ERROR,
        {
            "that is the standard error. Divide the coefficient by it.": ERROR,
            "that is the coefficient. Divide it by its standard error.": COEFFICIENT,
            "the whole interval is 2 × 1.96 standard errors wide.": COEFFICIENT / (2 * ERROR),
            "the table's interval uses 1.96 standard errors, not 2.": COEFFICIENT / (0.98 * ERROR),
            "half of the interval is 1.96 standard errors, not one.": COEFFICIENT / (1.96 * ERROR),
            "nothing was logged. The standard error belongs to the log of the odds ratio.": (
                2 / ((3.2 - 1.25) / 3.92)
            ),
            "the ends need their logs too.": COEFFICIENT / ((3.2 - 1.25) / 3.92),
            "the odds ratio needs its log too.": 2 / ERROR,
            "the division is upside down.": ERROR / COEFFICIENT,
        },
    ),
    "average_change": Exercise(
        average_change,
        cases=[([0.0, 2.0], 1.0, 1.0), ([-1.0, 0.5, 3.0], -0.9, 2.0), ([0.3, -2.5], 0.5, -3.0)],
        draw=lambda case: (case.real(case.m), case.real(), case.real()),
        mistakes={
            "that follows the slope, which holds only for a small change. Move the scores.": (
                lambda z, w, change: w * change * np.mean(sigmoid(z) * sigmoid(-z))
            ),
            "that is the change at the mean score. Find each row's change, then take the mean.": (
                lambda z, w, change: average_change(z.mean(), w, change)
            ),
            "that is the new mean probability. Subtract the old one.": (
                lambda z, w, change: sigmoid(z + w * change).mean()
            ),
            "the predictor moves by change, so the score moves by w times change.": (
                lambda z, w, change: average_change(z, 1, change)
            ),
            "change is missing: that is the answer for one unit.": (
                lambda z, w, change: average_change(z, w, 1)
            ),
            "two units do not move a probability twice as far as one. Put change in the score.": (
                lambda z, w, change: change * average_change(z, w, 1)
            ),
            "that is each row's change. Return their mean.": (
                lambda z, w, change: sigmoid(z + w * change) - sigmoid(z)
            ),
            "that is in percentage points. Return a change in probability, such as 0.1.": (
                lambda z, w, change: 100 * average_change(z, w, change)
            ),
            SUM_FOR_MEAN: lambda z, w, change: len(z) * average_change(z, w, change),
            f"{FLIPPED_SIGN} A change is the new value minus the old.": (
                lambda z, w, change: -average_change(z, w, change)
            ),
        },
    ),
    "distance_odds_ratio": Exercise(
        lambda w_distance, w_product, arsenic, change: np.exp(
            (w_distance + w_product * arsenic) * change
        ),
        cases=[(-0.6, -0.2, 2.0, 1.0), (-0.6, -0.2, 3.0, 0.5), (0.4, -0.3, 0.7, -2.0)],
        draw=lambda case: (case.real(), case.between(-0.5, 0.5), case.between(0.5, 4), case.real()),
        starter=without_the_product,
        bug="w_distance alone is the slope where arsenic is 0. The product's column moves too.",
        mistakes={
            "the product's coefficient must be multiplied by the level of arsenic.": (
                lambda w, product, arsenic, change: np.exp((w + product) * change)
            ),
            "the change must multiply the product's part too.": (
                lambda w, product, arsenic, change: np.exp(w * change + product * arsenic)
            ),
            "two odds ratios were added. Coefficients add, and so odds ratios multiply.": (
                lambda w, product, arsenic, change: (
                    np.exp(w * change) + np.exp(product * arsenic * change)
                )
            ),
            "that is the change in log-odds. Take the exponential.": (
                lambda w, product, arsenic, change: (w + product * arsenic) * change
            ),
            "the change multiplies the log-odds, before the exponential.": (
                lambda w, product, arsenic, change: np.exp(w + product * arsenic) * change
            ),
        },
    ),
    "adjusted_odds_ratio": Exercise(
        adjusted,
        cases=[
            patients([1, 3, 1, 1], [1, 1, 3, 2], [1, 2, 1, 1]),
            patients([5, 1, 2, 1], [1, 2, 1, 7], [4, 2, 1, 2], [2, 2, 3, 4]),
        ],
        draw=drawn_patients,
        tolerance=1e-5,
        mistakes={
            "the clinic's number was taken for a quantity. Write C(clinic).": odds_ratio,
            "that is the crude odds ratio. Put the clinic in the formula.": (
                lambda cured, treated, clinic: odds_ratio(cured, treated)
            ),
            "that is the coefficient. Take its exponential.": (
                lambda cured, treated, clinic: np.log(adjusted(cured, treated, clinic))
            ),
            "that is a coefficient, and the clinic's number was taken for a quantity.": (
                lambda cured, treated, clinic: np.log(odds_ratio(cured, treated, clinic))
            ),
            "with an interaction, that is the first clinic's odds ratio alone. Use + for *.": (
                lambda cured, treated, clinic: odds_ratio(cured[clinic == 1], treated[clinic == 1])
            ),
            "that is the second clinic's odds ratio. Dummies come first, so ask by name.": (
                lambda cured, treated, clinic: odds_ratio(
                    cured, clinic == 2, treated, dummies(clinic)[:, 1:]
                )
            ),
        },
    ),
}
