"""Exercises of lesson 12."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.exercises._exercise import Array, Exercise, by_hand, not_finite


def filled(new: Array, value: ArrayLike) -> Array:
    return np.where(np.isnan(new), value, new)


EXERCISES = {
    "fill_missing": Exercise(
        lambda train, new: filled(new, np.nanmedian(train)),
        cases=[([1.0, 2.0, 9.0], [5.0, np.nan]), ([4.0, np.nan, 0.0, 1.0], [np.nan, 7.0, 8.0])],
        starter=lambda train, new: filled(new, np.nanmedian(new)),
        mistakes={
            "that is the mean, not the median.": lambda train, new: filled(new, np.nanmean(train)),
            "the new rows still have a say in the median.": (
                lambda train, new: filled(new, np.nanmedian(np.append(train, new)))
            ),
        },
        symptoms={"the training values have gaps too. Use np.nanmedian.": not_finite},
    ),
    "shared_share": Exercise(
        lambda train, test: np.isin(test, train).mean(),
        cases=[([1, 2, 3], [3, 4]), ([7, 8], [7, 7, 7, 9]), ([1, 1], [2])],
        mistakes={
            "that is the share of the training rows.": lambda a, b: np.isin(a, b).mean(),
            "that counts customers. Count test rows, repeats included.": (
                lambda train, test: np.isin(np.unique(test), train).mean()
            ),
        },
    ),
    "odds_per_unit_by_hand": by_hand(
        np.exp(0.2),
        {
            "that is the change in log-odds. Take the exponential.": 0.2,
            "that is for a whole standard deviation.": np.exp(0.8),
            "scale the weight before the exponential, not after.": np.exp(0.8) / 4,
        },
    ),
    "expected_catch": Exercise(
        lambda p, calls: np.sort(p)[::-1][:calls].sum(),
        cases=[([0.5, 0.9, 0.2], 1), ([0.3, 0.1, 0.8, 0.4], 2), ([0.6, 0.7], 0), ([0.2, 0.3], 5)],
        mistakes={
            "those are the least likely rows.": lambda p, calls: np.sort(p)[:calls].sum(),
            "the rows were not sorted.": lambda p, calls: p[:calls].sum(),
            "with no calls, [-0:] is the whole array.": lambda p, calls: np.sort(p)[-calls:].sum(),
        },
    ),
}
