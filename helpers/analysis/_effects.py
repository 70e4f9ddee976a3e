"""What each of the user's columns does to a model, found by giving rows each other's values."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import logit
from sklearn.inspection import permutation_importance
from sklearn.pipeline import Pipeline

from helpers._arrays import Array
from helpers.analysis._choosing import Folds, fitted_score
from helpers.preparation import Rows

BACKGROUND_ROWS = 500
CURVE_POINTS = 25
SHOWN_VALUES = 8
STAND_INS = 5
REASONS = 3
LEAST_REASON = 0.05
ROWS_AT_ONCE = 20_000


class Prepared:
    """Rows after a pipeline's first two steps, which are too slow to repeat for every trial.

    A date or a text becomes several features there, and those must change together.
    """

    def __init__(self, pipeline: Pipeline, rows: pd.DataFrame) -> None:
        self.tidied = pipeline[0].transform(rows).reset_index(drop=True)
        self.features = pipeline[1].transform(self.tidied)
        self.features_of: Mapping[str, list[str]] = pipeline[1].input_to_outputs_
        self.jobs = {name: pipeline[0].jobs[name] for name in self.tidied}

    def mixed(self, positions: Mapping[str, ArrayLike]) -> pd.DataFrame:
        """Rows that take each column from the row at the position given for it."""
        taken = {
            feature: self.features[feature].array.take(np.asarray(rows))
            for name, rows in positions.items()
            for feature in self.features_of[name]
        }
        return pd.DataFrame({feature: taken[feature] for feature in self.features}, copy=False)

    def with_value(self, name: str, rows: Rows, donor: int) -> pd.DataFrame:
        """Those rows, with one column set to the donor row's value."""
        return self.mixed(dict.fromkeys(self.jobs, rows) | {name: np.full(len(rows), donor)})

    def spread(self, name: str, rows: Rows, shares: Array) -> Rows:
        """The rows that lie at those shares of the way along one column's sorted values."""
        in_order = self.tidied[name].iloc[rows].sort_values(kind="stable").index.to_numpy()
        return in_order[(shares * len(rows)).astype(int)]


def importance(
    models: Sequence[Any], prepared: Prepared, y: NDArray[Any], folds: Folds
) -> pd.DataFrame:
    """How much each fold's held-out loss rises when one column is shuffled, largest first."""

    def score(model: Any, positions: pd.DataFrame, labels: ArrayLike) -> float:
        return fitted_score(model, prepared.mixed(positions), labels)

    rises = []
    for model, (_, rows) in zip(models, folds, strict=True):
        positions = pd.DataFrame(dict.fromkeys(prepared.jobs, rows))
        repeats = 3 if len(rows) < 1_000 else 1
        found = permutation_importance(
            model, positions, y[rows], scoring=score, n_repeats=repeats, random_state=0
        )
        rises.append(found.importances_mean)
    by_fold = pd.DataFrame(rises, columns=list(prepared.jobs))
    table = pd.DataFrame({"rise in loss": by_fold.mean(), "standard error": by_fold.sem()})
    return table.fillna(0).sort_values("rise in loss", ascending=False, kind="stable")


def leaned_on(importances: pd.DataFrame) -> list[str]:
    """The columns whose rise in loss is clear of luck, and not dwarfed by the largest."""
    rise, error = importances["rise in loss"], importances["standard error"]
    return list(importances.index[(rise > 2 * error) & (rise > 0.01 * rise.max())])


def partial_dependence(model: Any, prepared: Prepared, name: str) -> pd.DataFrame:
    """Each class's mean probability if every row had the same value, for some of the values."""
    column = prepared.tidied[name]
    background = _background(len(prepared.tidied))
    if prepared.jobs[name] == "category":
        commonest = column.value_counts().index[:SHOWN_VALUES]
        donors = column[column.isin(commonest)].drop_duplicates().index.to_numpy()
    else:
        known = np.flatnonzero(column.notna())
        donors = prepared.spread(name, known, np.linspace(0.02, 0.98, CURVE_POINTS))
        donors = column[donors].drop_duplicates().index.to_numpy()
        if len(donors) < 2:  # Nearly every row has one value, so show the extremes.
            donors = pd.unique(np.array([column.idxmin(), column.idxmax()]))
    trials = pd.concat([prepared.with_value(name, background, donor) for donor in donors])
    P = model.predict_proba(trials).reshape(len(donors), len(background), -1)
    return pd.DataFrame(P.mean(axis=1), pd.Index(column[donors], name=name), model.classes_)


def reasons(
    model: Pipeline, new: pd.DataFrame, known: pd.DataFrame, about: ArrayLike
) -> pd.DataFrame:
    """For each new row, the columns that most moved the log-odds of its class in `about`.

    A move is from the average over known rows. For a model that adds up its columns, it is exactly
    the column's term less that term's mean, which is also its SHAP value.
    """
    background = known[model[0].used_].iloc[_background(len(known))]
    classes = pd.Index(model.classes_).get_indexer(np.asarray(about))
    words = []
    for start in range(0, len(new), ROWS_AT_ONCE):
        part = slice(start, start + ROWS_AT_ONCE)
        prepared = Prepared(model, pd.concat([background, new[model[0].used_].iloc[part]]))
        moves = _moves(model[-1], prepared, len(background), classes[part])
        words += [_largest(list(prepared.jobs), row) for row in moves]
        if len(new) > ROWS_AT_ONCE:
            print(f"reasons found for {len(words):,} of {len(new):,} rows", flush=True)
    names = [f"reason {number + 1}" for number in range(REASONS)]
    return pd.DataFrame(words, new.index, names)


def _moves(classifier: Any, prepared: Prepared, known: int, classes: Rows) -> Array:
    """A row for each of the rows after the first `known`, and a column for each column."""

    def log_odds(features: pd.DataFrame) -> Array:
        return logit(np.clip(classifier.predict_proba(features).astype(float), 1e-7, 1 - 1e-7))

    everyone = np.arange(len(prepared.tidied))
    as_given = log_odds(prepared.features)
    moves = []
    for name in prepared.jobs:
        donors = prepared.spread(name, everyone[:known], (np.arange(STAND_INS) + 0.5) / STAND_INS)
        without = [log_odds(prepared.with_value(name, everyone, donor)) for donor in donors]
        change = as_given - np.mean(without, axis=0)
        change -= change[:known].mean(axis=0)
        moves.append(change[everyone[known:], classes])
    return np.column_stack(moves)


def _largest(names: list[str], moves: Array) -> list[str]:
    places = np.argsort(-np.abs(moves), kind="stable")[:REASONS]
    found = [f"{names[at]} ({moves[at]:+.2f})" for at in places if abs(moves[at]) >= LEAST_REASON]
    return found + [""] * (REASONS - len(found))


def _background(rows: int) -> Rows:
    return np.sort(np.random.default_rng(0).permutation(rows)[:BACKGROUND_ROWS])
