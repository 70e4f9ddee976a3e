"""Average marginal effects. statsmodels' own take no account of a row's count."""

import numpy as np
import pandas as pd
from scipy.special import expit
from scipy.stats import norm

from helpers._arrays import Array
from helpers.inference._design import Design
from helpers.inference._fit import Fit


def marginal_effects(design: Design, fit: Fit) -> pd.DataFrame:
    """Each term's effect on the probability, with 95% limits by the delta method.

    A number's is the mean slope times its step, and a level's the mean difference from the
    baseline. The mean is over the people who are not separated.
    """
    rows = fit.rows
    effects = np.full((len(design.terms), 3), np.nan)
    for place in rows.finite:
        term = design.terms[place]
        at = rows.places.index(place)
        if term.level is None:
            effect, gradient = _slope(fit, at)
            size, bound = term.step / term.scale, np.inf
        else:
            present = [p for p in design.places([term.column]) if design.X[rows.is_kept, p].any()]
            if not set(present) <= set(rows.finite):  # Then some people cannot be moved.
                continue
            effect, gradient = _difference(fit, at, [rows.places.index(p) for p in present])
            size, bound = 1, 1
        margin = norm.ppf(0.975) * np.linalg.norm(gradient @ fit.root)
        effects[place] = np.clip(size * (effect + margin * np.array([0, -1, 1])), -bound, bound)
    return pd.DataFrame(effects, columns=["effect", "lower", "upper"])


def _slope(fit: Fit, at: int) -> tuple[float, Array]:
    """The mean of p(1 - p)w, and its gradient in the coefficients."""
    steepness = fit.information / fit.rows.people.sum()
    weight = fit.coefficients[at]
    gradient = weight * (steepness * (1 - 2 * expit(fit.scores))) @ fit.rows.X
    gradient[at] += steepness.sum()
    return weight * steepness.sum(), gradient


def _difference(fit: Fit, at: int, dummies: list[int]) -> tuple[float, Array]:
    """The mean probability with everyone at a level, less that at the baseline; its gradient."""
    X = fit.rows.X.copy()
    shares = fit.rows.people / fit.rows.people.sum()

    def mean_probability() -> tuple[float, Array]:
        p = expit(X @ fit.coefficients)
        return shares @ p, (shares * p * (1 - p)) @ X

    X[:, dummies] = 0
    before, gradient_before = mean_probability()
    X[:, at] = 1
    after, gradient_after = mean_probability()
    return after - before, gradient_after - gradient_before
