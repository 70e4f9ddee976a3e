"""Exercises of lesson 12."""

import numpy as np
from numpy.typing import ArrayLike

from log_odds.checker.maths import sigmoid
from log_odds.checker.random_case import Case, RandomCase
from log_odds.checker.task import Array, Exercise, by_hand, not_finite

STILL_MISSING = {
    "a missing value survives. NaN equals nothing, not even itself, so find it with np.isnan; and "
    "since training values can be missing too, their median needs np.nanmedian.": not_finite
}


def filled(new: Array, value: ArrayLike) -> Array:
    return np.where(np.isnan(new), value, new)


def scaled(values: Array, like: Array) -> Array:
    return (values - np.nanmean(like)) / np.nanstd(like)


def prepared(train: Array, new: Array) -> Array:
    return scaled(filled(new, np.nanmedian(train)), like=filled(train, np.nanmedian(train)))


def excess(losses: Array) -> Array:
    return losses - losses[:, [losses.mean(axis=0).argmin()]]


def standard_error(values: Array, ddof: int = 1) -> Array:
    return values.std(axis=0, ddof=ddof) / np.sqrt(len(values))


def spread(losses: Array) -> Array:
    return excess(losses).std(axis=0, ddof=1)


def within(losses: Array, margins: ArrayLike) -> Array:
    """The columns whose mean loss is within their margin of the best."""
    return np.flatnonzero(excess(losses).mean(axis=0) <= np.asarray(margins))


def fold_losses(case: RandomCase) -> Case:
    """Folds that differ more than the models do, of which the later tend to be better."""
    difficulty = case.between(0.3, 0.7, case.m, 1)
    noise = case.between(0, 0.05, case.m, case.n + 1)
    return ((np.add(difficulty, noise) - 0.005 * np.arange(case.n + 1)).tolist(),)


EXERCISES = {
    "prepare_column": Exercise(
        prepared,
        cases=[
            ([1.0, 5.0], [7.0, 2.0]),
            ([1.0, 2.0, 9.0], [5.0, np.nan, 6.0]),
            ([4.0, np.nan, 0.0, 1.0], [np.nan, 7.0, 8.0]),
            ([np.nan, 3.0, 10.0, np.nan, 4.0], [np.nan]),
        ],
        draw=lambda case: (case.gappy(), case.gappy()),
        mistakes={
            "the mean and spread come from the new rows. Only training rows may be learnt from.": (
                lambda train, new: scaled(*[filled(new, np.nanmedian(train))] * 2)
            ),
            "the median comes from the new rows. Only training rows may be learnt from.": (
                lambda train, new: prepared(train, filled(new, np.nanmedian(new)))
            ),
            "the mean and spread skip the missing values. The scaler sees them imputed.": (
                lambda train, new: scaled(filled(new, np.nanmedian(train)), like=train)
            ),
            "that imputes the mean, and not the median.": (
                lambda train, new: prepared(*(filled(x, np.nanmean(train)) for x in (train, new)))
            ),
            "the missing values are imputed, but nothing is standardised.": (
                lambda train, new: filled(new, np.nanmedian(train))
            ),
        },
        symptoms=STILL_MISSING,
    ),
    "shared_share": Exercise(
        lambda train, test: np.isin(test, train).mean(),
        cases=[
            ([1, 2, 3], [3, 4]),
            ([7, 8], [7, 7, 7, 9]),
            ([1, 1], [2]),
            ([4, 9, 4, 6, 2, 5, 1], [9, 4, 8, 9, 3]),
        ],
        draw=lambda case: (case.whole(1, 12, case.m), case.whole(1, 12, case.n + 3)),
        mistakes={
            "that is the share of the training rows.": lambda a, b: np.isin(a, b).mean(),
            "that counts customers. Count test rows, repeats included.": (
                lambda train, test: np.isin(np.unique(test), train).mean()
            ),
            "that is the count. Divide it by the number of test rows.": (
                lambda train, test: np.isin(test, train).sum()
            ),
            "that divides by the training rows. The share is of the test rows.": (
                lambda train, test: np.isin(test, train).sum() / len(train)
            ),
            "a customer with several test rows is counted once.": (
                lambda train, test: len(np.intersect1d(test, train)) / len(test)
            ),
        },
    ),
    "simplest_good_enough": Exercise(
        lambda losses: within(losses, standard_error(excess(losses)))[0],
        cases=[
            ([[0.5, 0.4], [0.6, 0.7], [0.7, 0.6]],),
            ([[0.32, 0.3], [0.53, 0.5], [0.71, 0.7]],),
            ([[0.5, 0.4], [0.7, 0.4], [0.38, 0.4]],),
            ([[0.9, 0.4, 0.3], [0.8, 0.39, 0.4]],),
            ([[0.6, 0.5, 0.4], [0.7, 0.6, 0.52], [0.5, 0.4, 0.31]],),
            ([[0.7, 0.48, 0.4, 0.42], [0.8, 0.5, 0.5, 0.45], [0.6, 0.43, 0.45, 0.52]],),
            ([[0.55, 0.5], [0.39, 0.4], [0.64, 0.6], [0.48, 0.5], [0.43, 0.4], [0.61, 0.6]],),
        ],
        draw=fold_losses,
        mistakes={
            "that is the best model. A simpler one may be within a standard error of it.": (
                lambda losses: losses.mean(axis=0).argmin()
            ),
            "that is the last model that qualifies. The simplest is the first.": (
                lambda losses: within(losses, standard_error(excess(losses)))[-1]
            ),
            "the standard error is of the best model's losses. Take it of the differences.": (
                lambda losses: within(losses, standard_error(losses)[losses.mean(0).argmin()])[0]
            ),
            "the standard error is of each model's own losses. Take it of the differences.": (
                lambda losses: within(losses, standard_error(losses))[0]
            ),
            "that is one standard deviation. Divide it by the root of the number of folds.": (
                lambda losses: within(losses, spread(losses))[0]
            ),
            "the root is of the number of models. It should be of the number of folds.": (
                lambda losses: within(losses, spread(losses) / np.sqrt(losses.shape[1]))[0]
            ),
            "NumPy's std needs ddof=1 to agree with pandas.": (
                lambda losses: within(losses, standard_error(excess(losses), ddof=0))[0]
            ),
            "the best model does not qualify, since 0 < 0 is false. Use <=.": (
                lambda losses: np.argmax(excess(losses).mean(0) < standard_error(excess(losses)))
            ),
        },
    ),
    "odds_per_unit_by_hand": by_hand(
        np.exp(0.2),
        {
            "that is the change in log-odds. Take the exponential.": 0.2,
            "that is for a whole standard deviation.": np.exp(0.8),
            "scale the weight before the exponential, not after.": np.exp(0.8) / 4,
            "100 is a quarter of a standard deviation, not four of them.": np.exp(3.2),
            "that is for one unit, and not for 100.": np.exp(0.002),
            "that is a probability. The odds ratio is e to the change in log-odds.": sigmoid(0.2),
            "that is the rise. The odds ratio is 1 more.": np.exp(0.2) - 1,
        },
    ),
    "expected_catch": Exercise(
        lambda p, calls: np.sort(p)[::-1][:calls].sum(),
        cases=[
            ([0.5, 0.9, 0.2], 1),
            ([0.3, 0.1, 0.8, 0.4], 2),
            ([0.6, 0.7], 0),
            ([0.2, 0.3], 5),
            ([0.15, 0.7, 0.45, 0.05, 0.95, 0.55], 4),
        ],
        draw=lambda case: (case.chance(case.m), case.whole(0, case.m + 2)),
        mistakes={
            "those are the least likely rows.": lambda p, calls: np.sort(p)[:calls].sum(),
            "the rows were not sorted.": lambda p, calls: p[:calls].sum(),
            "with no calls, [-0:] is the whole array.": lambda p, calls: np.sort(p)[-calls:].sum(),
            "that counts the rows above one half. Each row adds its own probability.": (
                lambda p, calls: np.sum(np.sort(p)[::-1][:calls] > 0.5)
            ),
            "that is the catch from random calls. Ring the likeliest.": (
                lambda p, calls: p.mean() * min(calls, len(p))
            ),
        },
    ),
}
