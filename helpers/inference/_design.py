"""The matrix that is fitted. No formula is built, so no column's name is ever run as code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy import linalg

from helpers._arrays import Array
from helpers._values import folded

MOST_TERMS = 100
MOST_CELLS = 10_000_000
FURTHEST = 1e6  # In spreads. Further out, one value swamps the others' digits.
TOLERANCE = 1e-7  # A dependence or a tie that is this close is taken to be exact.


@dataclass(frozen=True)
class Term:
    """A number, or one level of a category set against its baseline."""

    column: str
    level: str | None = None
    baseline: str | None = None
    scale: float = 1  # How many of the column's own units make 1 in the matrix.
    step: float = 1  # How many of them a reader is shown the effect of.

    def name(self, per: float = 1) -> str:
        if self.level is not None:
            return f"{self.column} = {self.level}"
        return self.column if per == 1 else f"{self.column}, per {per:,.10g}"

    def label(self, per: float) -> str:
        if self.level is not None:
            return f"{self.name()} vs {self.baseline}"
        return f"{self.column}, per {per:,.10g}"


@dataclass(frozen=True)
class Design:
    """One row for each distinct kind of person. X has a column for each term, and no intercept."""

    rows: pd.DataFrame
    y: Array
    people: Array
    terms: list[Term]
    X: Array

    @property
    def columns(self) -> list[str]:
        return list(self.rows)

    def places(self, columns: Sequence[str]) -> list[int]:
        return [place for place, term in enumerate(self.terms) if term.column in columns]

    def matrix(self, columns: Sequence[str]) -> Array:
        """Those columns' terms, and last the intercept."""
        return np.column_stack([self.X[:, self.places(columns)], np.ones(len(self.y))])

    def tally(self, column: str) -> pd.DataFrame:
        """The people and the events at each level of a category."""
        return _tally(self.rows[column], self.y, self.people)


def design_of(
    columns: pd.DataFrame,
    y: pd.Series,
    people: pd.Series,
    baselines: Mapping[str, Any] | None = None,
    steps: Mapping[str, float] | None = None,
) -> Design:
    """Rows that agree are merged and sorted, so counts give just what single rows would."""
    baselines, steps = baselines or {}, steps or {}
    _require_kind(columns, "baselines", baselines, is_category=True)
    _require_kind(columns, "steps", steps, is_category=False)
    keys = [column for _, column in columns.items()] + [y]
    kind = people.groupby(keys, observed=True).ngroup().to_numpy()
    first = np.unique(kind, return_index=True)[1]
    rows = columns.iloc[first].reset_index(drop=True)
    outcomes = y.to_numpy(float)[first]
    counts = np.bincount(kind, people.to_numpy(float))

    terms = []
    for name in columns:
        if rows[name].nunique() < 2:
            raise ValueError(
                f"{name!r} is constant in the rows that have no gap. Take it out of predictors."
            )
        if rows[name].dtype == "category":
            rows[name] = rows[name].cat.remove_unused_categories()
            terms += _dummies(name, _tally(rows[name], outcomes, counts), baselines.get(name))
        else:
            terms.append(_number(rows[name], counts, steps.get(name)))
    if len(terms) > MOST_TERMS or len(terms) * len(rows) > MOST_CELLS:
        raise ValueError(
            f"There are {len(terms):,} terms and {len(rows):,} distinct rows. The limits are "
            f"{MOST_TERMS} terms, and {MOST_CELLS:,} for terms times rows. List fewer predictors, "
            "or merge levels."
        )
    X = np.column_stack([_values(rows[term.column], term) for term in terms])
    design = Design(rows, outcomes, counts, terms, X)
    _require_independent(design)
    return design


def _require_kind(
    columns: pd.DataFrame, setting: str, given: Mapping[str, Any], is_category: bool
) -> None:
    if not isinstance(given, Mapping):
        raise TypeError(f"{setting} takes a dictionary, as in {{'column': value}}.")
    suitable = [name for name in columns if (columns[name].dtype == "category") == is_category]
    if wrong := [name for name in given if name not in suitable]:
        advice = " A column of numbers must be in categories too." if is_category else ""
        raise ValueError(f"{setting} names {wrong[0]!r}, and is only for {suitable}.{advice}")


def _tally(column: pd.Series, y: Array, people: Array) -> pd.DataFrame:
    counts = pd.DataFrame({"people": people, "events": people * y})
    return counts.groupby(column, observed=True).sum().astype("int64")


def _dummies(name: str, tally: pd.DataFrame, wanted: object) -> list[Term]:
    levels = list(tally.index)
    if wanted is None:
        # Against a level that has one outcome only, no other would have an odds ratio.
        choices = [*tally.index[(tally.events > 0) & (tally.events < tally.people)], *levels]
    elif wanted in levels:
        choices = [wanted]
    else:
        choices = [level for level in levels if folded(level) == folded(wanted)]
    if not choices:
        raise ValueError(f"{name!r} is never {wanted!r} here. Choose its baseline from {levels}.")
    return [Term(name, level, choices[0]) for level in levels if level != choices[0]]


def _number(column: pd.Series, people: Array, step: object) -> Term:
    name, distinct = str(column.name), column.unique()
    distances = abs(distinct - np.median(distinct))
    if not distances.max() <= FURTHEST * np.median(distances):
        raise ValueError(
            f"{name!r} holds {distinct[distances.argmax()]:g}, over a million times further out "
            "than its usual values. If that means 'unknown', put it in missing_codes. If it is "
            "real, use the column's log."
        )
    typical = np.median(distances)
    deviation = typical * np.sqrt(np.cov(column / typical, aweights=people, ddof=0))
    spread = min(deviation, 3 * typical)
    is_small_and_whole = spread < 1 and not (distinct % 1).any()
    scale = 1.0 if 0.3 <= spread < 10 or is_small_and_whole else 10 ** np.floor(np.log10(spread))
    if step is None:
        return Term(name, scale=scale, step=scale)
    if not isinstance(step, Real) or not 0 < float(step) < np.inf:
        raise ValueError(f"The step for {name!r} must be a number above 0, and is {step!r}.")
    return Term(name, scale=scale, step=float(step))


def _values(column: pd.Series, term: Term) -> Array:
    if term.level is not None:
        return np.asarray(column == term.level, float)
    return np.asarray((column - np.median(column.unique())) / term.scale)


def dependence(X: Array) -> tuple[Array, Array]:
    """Which columns the others determine; and the places of a largest independent set."""
    X = X / abs(X).max(axis=1, keepdims=True)  # So that no far-out row drowns the rest.
    R = np.linalg.qr(X, mode="r")
    lengths = np.linalg.norm(R, axis=0)
    R = R / np.where(lengths > TOLERANCE, lengths, np.inf)
    free = linalg.null_space(R, rcond=TOLERANCE)
    order = linalg.qr(R, mode="r", pivoting=True)[1]
    is_determined = np.linalg.norm(free, axis=1) > 100 * TOLERANCE
    return is_determined, np.sort(order[: len(free) - free.shape[1]])


def _require_independent(design: Design) -> None:
    is_determined = dependence(design.matrix(design.columns))[0][:-1]
    terms = list(compress(design.terms, is_determined))
    if names := list(dict.fromkeys(term.column for term in terms)):
        levels = [term.name() for term in terms if term.level is not None]
        where = f" The levels involved are {levels}." if levels else ""
        raise ValueError(
            f"{names} are exactly collinear: in these rows one term can be worked out from the "
            f"rest, so it cannot change while they are held fixed.{where} Take a column out of "
            "predictors, or put a value that means 'unknown' in missing_codes."
        )
