"""The sigmoid and the loss."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit


def sigmoid(z: ArrayLike) -> NDArray[np.float64]:
    """The probability whose log-odds are `z`, for any float and without overflow (lesson 02)."""
    return expit(np.asarray(z, dtype=float))


def cross_entropy(y: ArrayLike, scores: ArrayLike) -> float:
    """The mean negative log-likelihood of labels `y`, computed from scores (lesson 03)."""
    labels = np.asarray(y, dtype=float)
    z = np.asarray(scores, dtype=float)
    if labels.shape != z.shape:
        raise ValueError(
            f"y has shape {labels.shape} but scores has shape {z.shape}: "
            "give one score for each label (.ravel() flattens a column)."
        )
    if labels.size == 0:
        raise ValueError("y is empty, and the mean loss of no points is undefined.")
    outside = labels[~((labels >= 0) & (labels <= 1))]
    if outside.size:
        raise ValueError(f"Labels must lie in [0, 1], but y holds {outside[0]:g}: recode them.")
    if np.isnan(z).any():
        raise ValueError("scores holds NaN: look for a missing feature or a diverged weight.")
    size = np.abs(z)
    against = np.where(z > 0, 1 - labels, labels)
    # A score counts only if a label goes against it; otherwise an infinite one gives 0 * inf.
    losses = np.log1p(np.exp(-size)) + against * np.where(against > 0, size, 0)
    return float(np.sum(losses / labels.size))
