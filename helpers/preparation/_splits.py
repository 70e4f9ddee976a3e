"""Choose which rows train a model and which judge it."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.model_selection import PredefinedSplit, StratifiedKFold

from helpers._settings import require_column
from helpers._values import folded

Rows = NDArray[np.intp]
PARTS = 5


def splits(
    rows: pd.DataFrame,
    y: ArrayLike,
    time_column: str | None = None,
    group_column: str | None = None,
) -> list[tuple[Rows, Rows]]:
    """Up to five pairs: the positions of rows to train on, and of rows to hold out.

    With `time_column` the held-out rows are later, and the last pair holds out the latest. With
    `group_column` no group is on both sides. Every pair has every class to train on.
    """
    labels, classes = pd.factorize(np.asarray(y))
    groups = None if group_column is None else group_numbers(rows, group_column)
    if time_column is not None:
        pairs = list(_by_time(rows, time_column, groups))
    elif groups is not None:
        pairs = list(PredefinedSplit(_dealt(groups, labels)).split())
    else:
        parts = min(PARTS, np.bincount(labels).min())
        pairs = list(StratifiedKFold(parts, shuffle=True, random_state=0).split(labels, labels))
    usable = [(a, b) for a, b in pairs if len(b) and len(np.unique(labels[a])) == len(classes)]
    if not usable:
        raise ValueError(
            f"No split by {time_column or group_column!r} leaves every class to train on, and some "
            "rows to hold out. Collect more rows, merge rare classes, or split in another way."
        )
    return usable


def sample_rows(y: ArrayLike, most: int, fewest: int = 50) -> Rows:
    """The positions of a random sample, in order, in which each class keeps its share.

    It has about `most` rows, or as many more as it takes to hold `fewest` of the rarest class.
    """
    labels = pd.factorize(np.asarray(y))[0]
    rng = np.random.default_rng(0)
    by_class = [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]
    share = max(most / len(labels), fewest / min(map(len, by_class)))
    kept = [rng.permutation(rows)[: round(share * len(rows))] for rows in by_class]
    return np.sort(np.concatenate(kept))


def _dealt(groups: Rows, labels: Rows) -> Rows:
    """Each row's part. Groups are dealt out class by class, so that every part gets its share.

    (StratifiedGroupKFold does the like, in a Python loop that takes minutes for a large table.)
    """
    rarity = np.argsort(np.argsort(np.bincount(labels), kind="stable"))
    rarest_class = pd.Series(rarity[labels]).groupby(groups).min().to_numpy()
    shuffled = np.random.default_rng(0).permutation(len(rarest_class))
    turn = np.argsort(np.lexsort([shuffled, rarest_class]))
    return turn[groups] % PARTS


def group_numbers(rows: pd.DataFrame, name: str) -> Rows:
    """Each row's group, counted from 0."""
    require_column(rows, name)
    which, distinct = pd.factorize(rows[name])
    groups = np.append(pd.factorize(np.array([*map(folded, distinct)], dtype=object))[0], -1)[which]
    unknown = groups < 0
    groups[unknown] = groups.max() + 1 + np.arange(unknown.sum())  # Each is a group of its own.
    if groups.max() == 0:
        raise ValueError(f"group_column {name!r} has only one value, so it cannot be split.")
    return groups


def _by_time(rows: pd.DataFrame, name: str, groups: Rows | None) -> Iterator[tuple[Rows, Rows]]:
    require_column(rows, name)
    times = rows[name]
    if times.dtype.kind not in "iufM":
        raise ValueError(f"time_column {name!r} holds text, and must hold dates or numbers.")
    if times.dtype.kind == "M":
        times = times.mask(times.dt.year == 9999)
    # Rows with equal times share a part. A row with no time is in none, as it may be the latest.
    part = (times.rank() - 0.5).to_numpy() * (PARTS + 1) // max(times.count(), 1)
    for held_out in range(1, PARTS + 1):
        before = np.flatnonzero(part < held_out)
        after = np.flatnonzero(part == held_out)
        if groups is not None:
            before = before[~np.isin(groups[before], groups[after])]
        yield before, after
