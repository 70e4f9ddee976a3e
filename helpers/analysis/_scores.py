"""Figures from a test set, each with a 95% interval that allows for rows coming in groups."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.stats import norm, rankdata, t

from helpers._arrays import Array

Z = norm.ppf(0.975)
MEANINGS = {
    "loss": "Loss judges the probabilities: 0 is perfect, and a confident mistake costs most.",
    "AUC": "AUC is how often a row of a class is ranked above a row of another: 0.5 is chance.",
    "accuracy": "Accuracy is the share of rows that got the right class.",
    "recall": "Recall is the share of the flagged class that was caught.",
    "precision": "Precision is the share of flags that were right.",
    "cost": "Cost is what the mistakes cost, for each row, counted in misses.",
}


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        if np.isnan(self.value):
            return "-"
        digits = 3 if self.high >= 0.01 else 5
        return f"{self.value:.{digits}f} ({self.low:.{digits}f} to {self.high:.{digits}f})"


UNKNOWN = Estimate(np.nan, np.nan, np.nan)


def score_table(
    y: ArrayLike,
    answers: Mapping[str, tuple[pd.DataFrame, ArrayLike]],
    positive: str | None = None,
    false_alarm_cost: float = 1,
    groups: ArrayLike | None = None,
) -> pd.DataFrame:
    """A column for each model. `answers` holds its probabilities by class, and its decisions."""
    truth = np.asarray(y)
    owners = owners_of(groups, len(np.asarray(y)))
    table = {}
    for name, (by_class, decisions) in answers.items():
        P, said = by_class.to_numpy(), np.asarray(decisions)
        is_class = by_class.columns.get_indexer(truth)[:, None] == np.arange(P.shape[1])
        losses = -np.log(np.maximum(P[is_class], np.finfo(P.dtype).eps)).astype(float)
        figures = {
            "loss": positive_mean(losses, owners),
            "AUC": auc(is_class, P, owners),
            "accuracy": share(said == truth, owners),
        }
        if positive is not None:
            is_one, flagged = truth == positive, said == positive
            costs = (is_one != flagged) * np.where(is_one, 1, false_alarm_cost)
            dearest = max(1, false_alarm_cost)
            figures["recall"] = share(flagged[is_one], owners[is_one])
            figures["precision"] = share(is_one[flagged], owners[flagged])
            figures["cost"] = Estimate(*dearest * np.array(share(costs / dearest, owners)))
        table[name] = pd.Series(figures, dtype=object)
    return pd.DataFrame(table)


def meanings(scores: pd.DataFrame) -> str:
    """What each of that table's rows is, for a reader who has not taken the course."""
    return " ".join(MEANINGS[name] for name in scores.index)


def share(values: NDArray[Any], owners: NDArray[np.intp]) -> Estimate:
    """The mean of values from 0 to 1, with Wilson's interval."""
    if not len(values):
        return UNKNOWN
    mean, groups = values.mean(), len(np.unique(owners))
    worth = _worth(mean, (values - mean) / len(values), owners)
    # Rows are worth no more than their number, and no less than that of their groups.
    return _wilson(mean, groups if np.isnan(worth) else np.clip(worth, groups, len(values)))


def positive_mean(values: Array, owners: NDArray[np.intp]) -> Estimate:
    """With an interval on the log scale, since a few large values skew such a mean."""
    mean = values.mean()
    reach = _reach((values - mean) / len(values), owners)
    factor = np.exp(min(reach / mean, 50)) if mean else 1
    return Estimate(mean, mean / factor, mean * factor)


def auc(is_class: NDArray[np.bool_], P: Array, owners: NDArray[np.intp]) -> Estimate:
    """Each class against the rest, averaged. Its variance is DeLong's."""
    areas = []
    influence = np.zeros(len(P))
    for is_one, p in zip(is_class.T, P.T, strict=True):
        ones, zeros = is_one.sum(), (~is_one).sum()
        if not ones or not zeros:
            continue
        ranks = rankdata(p)
        zeros_below = (ranks[is_one] - rankdata(p[is_one])) / zeros
        ones_above = 1 - (ranks[~is_one] - rankdata(p[~is_one])) / ones
        areas.append(zeros_below.mean())
        influence[is_one] += (zeros_below - areas[-1]) / ones
        influence[~is_one] += (ones_above - areas[-1]) / zeros
    if not areas:
        return UNKNOWN
    area = float(np.mean(areas))
    if np.ptp(P, axis=0).max() == 0:  # Equal probabilities tie every pair, in any test set.
        return Estimate(area, area, area)
    worth = _worth(area, influence / len(areas), owners)
    is_commonest = is_class[:, is_class.sum(axis=0).argmax()]
    return _wilson(area, len(np.unique(owners[~is_commonest])) if np.isnan(worth) else worth)


def _worth(value: float, influence: Array, owners: NDArray[np.intp]) -> float:
    """How many independent yes-or-no rows would be as precise. NaN, if no spread shows."""
    reach = _reach(influence, owners)
    return value * (1 - value) * (Z / reach) ** 2 if 1e-12 < reach < np.inf else np.nan


def _wilson(value: float, rows: float) -> Estimate:
    pull = Z**2 / rows
    middle = (value + pull / 2) / (1 + pull)
    half = np.sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
    return Estimate(value, max(middle - half, 0), min(middle + half, 1))


def _reach(influence: Array, owners: NDArray[np.intp]) -> float:
    """About two standard errors of a figure, given what each row adds to its error."""
    by_group = np.bincount(pd.factorize(owners)[0], influence)
    if (groups := len(by_group)) < 2:
        return np.inf
    return t.ppf(0.975, groups - 1) * np.sqrt(by_group @ by_group * groups / (groups - 1))


def owners_of(groups: ArrayLike | None, rows: int) -> NDArray[np.intp]:
    return np.arange(rows) if groups is None else np.asarray(groups)
