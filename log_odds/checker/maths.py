"""What the right answers share, in NumPy alone so that the checker loads quickly."""

import numpy as np
from numpy.typing import ArrayLike

from log_odds.checker.task import Array

CLIPPED = "something was clipped or padded, so a tiny probability comes out too large."


def sigmoid(z: ArrayLike) -> Array:
    return np.exp(-np.logaddexp(0, np.negative(z)))


def logit(p: ArrayLike) -> Array:
    return np.log(p) - np.log1p(np.negative(p))


def cross_entropy(y: Array, z: Array) -> float:
    return np.logaddexp(0, np.where(y, -z, z)).mean()


def gradient(
    X: Array, y: Array, w: Array, b: float, weight_decay: float = 0
) -> tuple[Array, float]:
    error = sigmoid(X @ w + b) - y
    return X.T @ error / len(y) + weight_decay * w, error.mean()


def log_softmax(Z: Array, axis: int | None = -1) -> Array:
    return Z - np.logaddexp.reduce(Z, axis=axis, keepdims=True)


def softmax(Z: Array, axis: int | None = -1) -> Array:
    return np.exp(log_softmax(Z, axis))


def same_probability(got: Array, expected: Array) -> Array:
    """A tiny probability may round to 0, but a floor under it is a wrong answer."""
    return np.isclose(got, expected, rtol=1e-6, atol=1e-100) | ((got == 0) & (expected < 1e-16))


def floored(got: Array, expected: Array) -> bool:
    wrong = ~same_probability(got, expected)
    return bool(np.all(expected[wrong] < 1e-3) and np.all((got > 0)[wrong] & (got < 2e-3)[wrong]))
