"""Lesson 08's Newton's method, with the safeguards that real data needs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from helpers.logistic._functions import cross_entropy, sigmoid

Floats = NDArray[np.float64]

MOST_STEPS = 100
SETTLED = 1e-7  # A step that moves no score by more than this share of its size ends the search.
FLAT = 1e-12  # A direction with less than this share of the greatest curvature is redundant.
WILD = 1e3  # A row this many times the usual size would swamp the others in a Hessian.
MANY_ROWS, THINNING = 50_000, 17  # A prime, which seldom falls in step with the rows' order.
BLOCK_ROWS = 2_048  # Few enough that a block stays in the processor's cache.


@dataclass
class Fit:
    theta: Floats
    covariance: Floats | None  # None unless the search converged.
    redundant: NDArray[np.bool_]
    ending: Literal["converged", "separable", "unfinished"]


def newton(A: Floats, y: Floats, penalty: Floats) -> Fit:
    """Minimise the summed loss plus ½ Σ penalty·θ². The first column of `A` is all ones."""
    sign = 2 * y - 1
    can_separate = not penalty.any()

    def loss(theta: Floats, z: Floats) -> float:
        return len(y) * cross_entropy(y, z) + float(penalty @ theta**2) / 2

    theta = np.zeros(A.shape[1])
    theta[0] = np.log(y.mean() / (1 - y.mean()))
    z = np.full(len(y), theta[0])
    if len(y) >= MANY_ROWS and np.ptp(y[::THINNING]):
        # A fit to some of the rows is a start that saves about half of the steps.
        rough = newton(A[::THINNING], y[::THINNING], penalty)
        rough_z = A @ rough.theta
        if rough.ending == "converged" and loss(rough.theta, rough_z) < loss(theta, z):
            theta, z = rough.theta, rough_z
    wild = max(A.max(), -A.min()) > WILD
    # Shrinking a row changes nothing about which columns can be made from others.
    gram = _gram(A, 1 / np.maximum(A.max(axis=1), -A.min(axis=1))) if wild else A.T @ A
    basis, redundant = _useful_directions(gram / 4 + np.diag(penalty))
    for _ in range(MOST_STEPS):
        # This is |p - y|, found without a subtraction that would round a tiny residual to zero.
        miss = sigmoid(-sign * z)
        gradient = A.T @ (-sign * miss) + penalty * theta
        try:
            factor = _hessian_factor(A, np.sqrt(miss * (1 - miss)), penalty, basis, wild)
            half = basis @ np.linalg.inv(factor)  # Times its transpose, it is the inverse Hessian.
        except np.linalg.LinAlgError:
            break
        step = -half @ (half.T @ gradient)
        change = A @ step
        if np.all(np.abs(change) <= SETTLED * (1 + np.abs(z))):
            return Fit(theta + step, half @ half.T, redundant, "converged")
        # The loss has stopped falling, yet the step helps some points and harms none: those
        # points are separable, and it would go on for ever.
        if can_separate and -step @ gradient < 1e-10 and _only_helps(sign * change):
            return Fit(theta, None, redundant, "separable")
        # A long step can overshoot. One that moves no score by more than 1 cannot.
        while np.abs(change).max() > 1 and loss(theta + step, z + change) > loss(theta, z):
            step, change = step / 2, change / 2
        theta, z = theta + step, z + change
        if can_separate and np.all(sign * z > 0):
            return Fit(theta, None, redundant, "separable")
    return Fit(theta, None, redundant, "unfinished")


def _hessian_factor(A: Floats, root: Floats, penalty: Floats, basis: Floats, wild: bool) -> Floats:
    """The triangle R for which RᵀR is the Hessian, within `basis`."""
    if not wild:
        hessian = basis.T @ (_gram(A, root) + np.diag(penalty)) @ basis
        return np.asarray(np.linalg.cholesky(hessian).T)
    # QR is slower, but never squares a row, and so keeps twice as many digits.
    factor = np.sqrt(penalty)[:, None] * basis
    for block in _blocks(A, root):
        factor = np.asarray(np.linalg.qr(np.vstack([factor, block @ basis]), mode="r"))
    return factor


def _gram(A: Floats, row_weights: Floats) -> Floats:
    return sum((block.T @ block for block in _blocks(A, row_weights)), np.zeros(1))


def _blocks(A: Floats, row_weights: Floats) -> Iterator[Floats]:
    for start in range(0, len(A), BLOCK_ROWS):
        yield A[start : start + BLOCK_ROWS] * row_weights[start : start + BLOCK_ROWS, None]


def _useful_directions(hessian: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """The directions in which the loss curves, and which columns take part in the others."""
    curvature, directions = np.linalg.eigh(hessian)
    flat = curvature < FLAT * curvature.max()
    redundant = np.linalg.norm(directions[:, flat], axis=1) > 1e-5
    return directions[:, ~flat] / np.sqrt(curvature[~flat]), redundant


def _only_helps(margin_changes: Floats) -> bool:
    return bool(margin_changes.max() > 0.1 and margin_changes.min() > -1e-8)
