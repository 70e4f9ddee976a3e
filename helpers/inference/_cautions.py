"""Reasons to doubt a fit: too few events, collinearity, and an effect that bends."""

import numpy as np
import pandas as pd
from scipy.special import expit
from scipy.stats import chi2

from helpers._arrays import Array
from helpers.inference._design import Design
from helpers.inference._fit import Fit

EVENTS_FOR_A_TERM = 10
EVENTS_FOR_A_LEVEL = 5
MOST_INFLATION = 5
FALSE_BENDS = 0.05  # Shared among the numbers, so it is the chance of any false warning.
KNOTS = [0.05, 0.35, 0.65, 0.95]


def cautions(
    design: Design, fit: Fit, inflated: pd.Series, bent: pd.Series
) -> dict[str, list[str]]:
    """Each warning, with the columns that it concerns."""
    found = {}
    # Those who are separated tell the fit nothing about the terms that have an estimate.
    rows = fit.rows if fit.rows.finite else design
    terms = len(fit.rows.places) - 1 if fit.rows.finite else len(design.terms)
    rarer = min(rows.people @ rows.y, rows.people @ (1 - rows.y))
    if rarer < EVENTS_FOR_A_TERM * terms:
        found[
            f"Too few events: {rarer:,.0f} people in the fit had the rarer outcome, for {terms} "
            f"term(s), where the usual rule asks for {EVENTS_FOR_A_TERM} a term. The odds ratios "
            "are likely to be too far from 1."
        ] = design.columns
    for name in design.rows.select_dtypes("category"):
        tally = design.tally(name)
        is_thin = np.minimum(tally.events, tally.people - tally.events) < EVENTS_FOR_A_LEVEL
        if is_thin.any():
            found[
                f"Too few events in {name!r}: at {list(tally.index[is_thin])}, under "
                f"{EVENTS_FOR_A_LEVEL} people had one of the outcomes, so intervals and p-values "
                "that involve them are rough."
            ] = [name]
    if names := list(inflated.index[inflated > MOST_INFLATION]):
        found[
            f"Collinearity: the other predictors nearly determine {names}, so the adjusted "
            f"intervals of these are up to {np.sqrt(inflated.max()):,.1f} times as wide as they "
            "would otherwise be."
        ] = names
    for name in bent.index[bent * len(bent) < FALSE_BENDS]:
        found[
            f"Bent effect: a test against a spline finds that the log-odds are not a straight line "
            f"in {name!r}, so one odds ratio does not hold across its range."
        ] = [name]
    return found


def inflation(design: Design) -> pd.Series:
    """Each column's variance inflation factor. A category's does not depend on its baseline.

    That is the generalised factor, a ratio of determinants, to the power of 1 / dummies.
    """
    centred = design.X - np.average(design.X, axis=0, weights=design.people)
    R = np.asarray(np.linalg.qr(centred * np.sqrt(design.people)[:, None], mode="r"))
    inverse = np.linalg.inv(R)
    factors = {}
    for name in design.columns:
        own = design.places([name])
        logs = [np.log(np.linalg.svd(part, compute_uv=False)) for part in (R[:, own], inverse[own])]
        factors[name] = np.exp(2 * np.sum(logs) / len(own))
    return pd.Series(factors)


def bends(design: Design, fit: Fit) -> pd.Series:
    """For each number, the p-value of a score test against a restricted cubic spline."""
    rows, p_values = fit.rows, {}
    for place in rows.finite:
        x = design.X[rows.is_kept, place]
        if len(np.unique(x)) < 3:
            continue
        curves = _curves(x, rows.people)
        weights = np.sqrt(fit.information)[:, None]
        curves /= np.linalg.norm(curves * weights, axis=0)
        # Only the part of a curve that the model's own terms cannot make is tested.
        curves -= rows.X @ np.linalg.lstsq(rows.X * weights, curves * weights, rcond=None)[0]
        _, lengths, axes = np.linalg.svd(curves * weights, full_matrices=False)
        is_new = lengths > 1e-6
        if is_new.any():
            score = (rows.people * (rows.y - expit(fit.scores))) @ curves
            statistic = np.sum((axes[is_new] @ score / lengths[is_new]) ** 2)
            p_values[design.terms[place].column] = chi2.sf(statistic, is_new.sum())
    return pd.Series(p_values, dtype=float)


def _curves(x: Array, people: Array) -> Array:
    """The spline's terms other than the line: cubics that are straight beyond the outer knots."""
    knots = np.unique(np.quantile(x, KNOTS, weights=people, method="inverted_cdf"))
    if len(knots) < 3:  # Most people share one value.
        knots = np.unique(np.quantile(np.unique(x), KNOTS, method="inverted_cdf"))
    inside = np.minimum(x, knots[-1])[:, None]
    beyond = np.maximum(x - knots[-1], 0)[:, None]
    spans = knots[-1] - knots[:-1]
    ramps = np.maximum(inside - knots[:-1], 0) ** 3 / spans + 3 * spans * beyond
    return np.asarray(ramps[:, :-1] - ramps[:, -1:])
