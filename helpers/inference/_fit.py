"""The likelihood around statsmodels' estimate: profile intervals, and likelihood-ratio tests."""

from typing import Any

import numpy as np
from scipy import linalg
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import chi2

from helpers._arrays import Array
from helpers.inference._separation import Overlap

ALLOWED_FALL = chi2.ppf(0.95, 1) / 2
UNSETTLED = (
    "The fit did not settle, so no figure from it can be trusted. Look for far-out values, or for "
    "predictors that nearly repeat each other."
)


def safe_start(rows: Overlap) -> Array:
    """Coefficients near the best, by steps that are never allowed to make the fit worse.

    From its own start statsmodels takes whole Newton steps, which unequal counts can throw off.
    """
    against = 1 - 2 * rows.y
    shares = rows.people / rows.people.sum()
    X = rows.X / (sizes := np.sqrt(shares @ rows.X**2))

    def loss(w: Array) -> tuple[float, Array]:
        wrongness = against * (X @ w)
        return shares @ np.logaddexp(0, wrongness), (shares * against * expit(wrongness)) @ X

    def hessian(w: Array) -> Array:
        return np.asarray((X.T * (shares * expit(X @ w) * expit(-X @ w))) @ X)

    limits = {"gtol": 1e-12, "max_trust_radius": np.inf}
    start = np.zeros(len(sizes))
    best = minimize(loss, start, jac=True, hess=hessian, method="trust-exact", options=limits)
    return np.asarray(best.x / sizes)


class Fit:
    """`result` is statsmodels' fit to `rows`, or None if every row was separated."""

    def __init__(self, rows: Overlap, result: Any) -> None:
        self.rows = rows
        self.deviance = 0.0
        if result is None:
            return
        self.coefficients = np.asarray(result.params)
        self.scores = rows.X @ self.coefficients
        self._against = 1 - 2 * rows.y
        self._losses = np.logaddexp(0, self._against * self.scores)
        self.deviance = 2 * float(rows.people @ self._losses)
        self.information = rows.people * expit(self.scores) * expit(-self.scores)
        # The covariance is root @ root.T. Moves along root's columns have no units and do not
        # interfere, so that searches are short even among columns that nearly repeat each other.
        R = np.linalg.qr(rows.X * np.sqrt(self.information)[:, None], mode="r")
        if not np.diag(R).all():
            raise ArithmeticError(UNSETTLED)
        self.root = linalg.solve_triangular(R, np.eye(len(R)))
        self._moves = rows.X @ self.root
        if not np.linalg.norm(self._fall(np.zeros(len(R)))[1]) < 1e-4:
            raise ArithmeticError(UNSETTLED)

    def infer(self, place: int) -> tuple[float, float, float, float]:
        """A term's coefficient, its 95% limits and its p-value; or NaNs, if it has no estimate."""
        if place not in self.rows.finite:
            return np.nan, np.nan, np.nan, np.nan
        at = self.rows.places.index(place)
        estimate = self.coefficients[at]
        error = np.linalg.norm(self.root[at])
        along = self.root[at] / error
        lower = estimate - error * self._reach(-along)
        upper = estimate + error * self._reach(along)
        fall_at_zero = self._profile(along, -estimate / error)[0]
        return estimate, lower, upper, chi2.sf(2 * fall_at_zero, 1)

    def _fall(self, move: Array) -> tuple[float, Array]:
        """How far the log-likelihood falls for a move from the estimate, and its gradient."""
        wrongness = self._against * (self.scores + self._moves @ move)
        fall = self.rows.people @ (np.logaddexp(0, wrongness) - self._losses)
        return fall, (self.rows.people * self._against * expit(wrongness)) @ self._moves

    def _profile(self, along: Array, distance: float) -> tuple[float, float]:
        """The least fall with one coefficient so many standard errors away, and its slope."""
        across = linalg.null_space(along[None])
        last: dict[bytes, Array] = {}

        def fall(free: Array) -> tuple[float, Array]:
            value, gradient = self._fall(distance * along + across @ free)
            last[free.tobytes()] = gradient
            return value, gradient @ across

        free = np.zeros(across.shape[1])
        if not len(free):
            return fall(free)[0], float(last[b""] @ along)
        for _ in range(10):  # Far out, BFGS can stall on the curvature that it remembers.
            best = minimize(fall, free, jac=True, method="BFGS")
            if best.jac @ best.jac < 1e-6 * max(1, best.fun):
                return best.fun, float(last[best.x.tobytes()] @ along)
            free = best.x
        raise ArithmeticError(UNSETTLED)

    def _reach(self, along: Array) -> float:
        """The profile is convex, so Newton's method finds the limit from Wald's."""
        distance = np.sqrt(2 * ALLOWED_FALL)
        for _ in range(100):
            fall, slope = self._profile(along, distance)
            step = (ALLOWED_FALL - fall) / slope
            distance += step
            if abs(ALLOWED_FALL - fall) < 1e-4:  # The last step then leaves about its square.
                return float(distance)
        raise ArithmeticError(UNSETTLED)
