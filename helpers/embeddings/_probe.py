"""A linear probe that makes use of what its classes are called."""

from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import LogisticRegression

from helpers.embeddings._encoder import SentenceEncoder, Vectors


class NamedProbe(LogisticRegression):
    """Logistic regression on embeddings, with each class's name as one more text."""

    __module__ = "helpers.embeddings"  # So that a saved model names no private module.

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        classes = np.unique(np.asarray(y))
        names = _embedded(tuple(str(label).replace("_", " ") for label in classes))
        return super().fit(np.vstack([X, names]), np.concatenate([np.asarray(y), classes]))


@lru_cache(1)
def _embedded(names: tuple[str, ...]) -> Vectors:
    return SentenceEncoder().transform(names)
