"""Texts that a person should read: those far from every class, and those most worth a label."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.metrics.pairwise import cosine_similarity

from helpers._arrays import Array
from helpers.analysis._choosing import Folds

SHARE_TURNED_AWAY = 0.05


def centroids(X: Any, y: ArrayLike) -> sparse.csr_array:
    """Each class's mean row, in the classes' sorted order."""
    _, labels, sizes = np.unique(np.asarray(y), return_inverse=True, return_counts=True)
    shares = sparse.csr_array((1 / sizes[labels], (labels, np.arange(len(labels)))))
    return sparse.csr_array(shares @ X, dtype=np.float32)


def nearness(X: Any, centroids: sparse.csr_array) -> Array:
    """Each row's cosine with the closest centroid."""
    return cosine_similarity(X, centroids).max(axis=1)


def least_nearness(X: Any, y: NDArray[Any], folds: Folds) -> float:
    """The nearness that all but one in twenty held-out rows reach."""
    held_out = [nearness(X[outside], centroids(X[inside], y[inside])) for inside, outside in folds]
    # A little lower, so that rounding cannot turn away a text that is a copy of the farthest.
    return float(np.quantile(np.concatenate(held_out), SHARE_TURNED_AWAY)) - 1e-5


def labelling_order(P: Array, texts: pd.Series, skip: ArrayLike) -> pd.Series:
    """Each text's place in the queue, from 1. Copies, and the rows to `skip`, get none.

    The predicted classes take turns, so that one muddled pair cannot fill the queue. Each offers
    its text with the smallest margin between the first and second choices.
    """
    ranked = np.sort(P, axis=1)
    rows = pd.DataFrame(
        {
            "margin": (ranked[:, -1] - ranked[:, -2]).round(5),
            "predicted": P.argmax(axis=1),
            "text": texts.str.casefold().str.strip(),
        },
        texts.index,
    )
    rows = rows[~np.asarray(skip, dtype=bool)].drop_duplicates("text")
    rows = rows.assign(turn=rows.groupby("predicted")["margin"].rank(method="first"))
    queue = rows.sort_values(["turn", "margin"]).index
    return pd.Series(np.arange(len(queue)) + 1, queue, dtype="Int64").reindex(texts.index)
