"""Separation, found by linear programming.

Rows are separated if some weights give them all the right sign, and no row the wrong one. The
likelihood then rises for ever along those weights, and its upper bound is that of the other rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linprog

from helpers._arrays import Array
from helpers.inference._design import TOLERANCE, Design, dependence

SLACK = 1e-9  # How far on the wrong side the solver may leave a row.
BATCH = 500


@dataclass(frozen=True)
class Overlap:
    """The rows that are not separated, and the columns of the matrix that they can tell apart."""

    is_kept: Array
    X: Array
    y: Array
    people: Array
    places: list[int]  # Of each column of X among the design's terms. The intercept's is -1.
    finite: list[int]  # The places of the terms that have an estimate.


def overlap(design: Design, columns: Sequence[str]) -> Overlap:
    X = design.matrix(columns)
    places = np.array([*design.places(columns), -1])
    is_kept = ~separated(X, design.y)
    X, finite = X[is_kept], places
    if not is_kept.any():
        finite = places[:0]
    elif not is_kept.all():
        is_determined, independent = dependence(X)
        X, places, finite = X[:, independent], places[independent], places[~is_determined]
    y, people = design.y[is_kept], design.people[is_kept]
    return Overlap(is_kept, X, y, people, places.tolist(), finite[finite >= 0].tolist())


def separated(X: Array, y: Array) -> Array:
    """For each row, whether it is separated. X holds the intercept."""
    signed = X * ((2 * y - 1) / abs(X).max(axis=1))[:, None]
    found = np.zeros(len(y), bool)
    # One set of weights may leave ties that another breaks.
    while not found.all() and (more := _margins(signed[~found]) > TOLERANCE).any():
        found[~found] = more
    return found


def _margins(signed: Array) -> Array:
    """Each row's score, under weights that make the total greatest while none is negative."""
    total = signed.sum(axis=0)
    total /= max(abs(total).max(), 1)
    # A few rows usually settle it, so the others join only when the answer wrongs them.
    is_held = np.arange(len(signed)) % (1 + len(signed) // BATCH) == 0
    while True:
        answer = linprog(
            -total,
            A_ub=-signed[is_held],
            b_ub=np.zeros(is_held.sum()),
            bounds=(-1, 1),
            options={"primal_feasibility_tolerance": SLACK, "dual_feasibility_tolerance": SLACK},
        )
        if not answer.success:
            raise ArithmeticError(f"The search for separation failed: {answer.message}")
        margins = signed @ answer.x
        wronged = np.flatnonzero((margins < -SLACK) & ~is_held)
        if not len(wronged):
            return np.asarray(margins)
        is_held[wronged[np.argsort(margins[wronged])[:BATCH]]] = True


def separations(design: Design, rows: Overlap) -> list[str]:
    """Sentences that name the columns behind the separation in the fit of them all."""
    if rows.is_kept.all():
        return []

    def by(columns: Sequence[str]) -> Array:
        return separated(design.matrix(columns), design.y)

    sentences, unexplained = [], ~rows.is_kept
    for name in design.columns:
        alone = by([name])
        if alone.any():
            sentences.append(f"Separation by {name!r}: {_how(design, name, alone)}.")
            unexplained &= ~alone
    while unexplained.any():
        needed, together = design.columns, ~rows.is_kept
        for name in design.columns:
            rest = [other for other in needed if other != name]
            if ((without := by(rest)) & unexplained).any():
                needed, together = rest, without
        sentences.append(
            f"Separation by {needed} together: they give the outcome without error for "
            f"{design.people[together].sum():,.0f} people."
        )
        unexplained &= ~together
    return [*sentences, _consequence(design, rows)]


def _how(design: Design, name: str, is_separated: Array) -> str:
    if design.rows[name].dtype == "category":
        tally = design.tally(name)
        pure = tally[(tally.events == 0) | (tally.events == tally.people)]
        return "; ".join(
            f"at {level!r}, {events:,} of {people:,} had the event"
            for level, people, events in pure.itertuples()
        )
    events, others = (design.rows[name][design.y == side] for side in (1, 0))
    return (
        f"it runs from {events.min():g} to {events.max():g} with the event, and from "
        f"{others.min():g} to {others.max():g} without, which gives the outcome for "
        f"{design.people[is_separated].sum():,.0f} people"
    )


def _consequence(design: Design, rows: Overlap) -> str:
    advice = (
        "Is the column a result of the outcome? Then take it out. Otherwise merge rare levels, "
        "use fewer predictors, or turn to Firth's penalised regression."
    )
    if not rows.finite:
        return f"So no adjusted odds ratio has a finite estimate, and none is given. {advice}"
    lost = [term.name() for place, term in enumerate(design.terms) if place not in rows.finite]
    return (
        f"So there is no finite adjusted odds ratio for {lost}, and none is given. The others "
        f"rest on the {rows.people.sum():,.0f} people whose outcome is still in doubt. {advice}"
    )
