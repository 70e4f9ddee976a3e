"""Ways in which wrong numbers are commonly related to the right ones, whatever the exercise."""

from collections.abc import Iterator

import numpy as np

from log_odds.checker.compare.comparison import Comparison
from log_odds.checker.compare.pieces import Piece, close
from log_odds.checker.maths import logit, sigmoid
from log_odds.checker.run.calls import arguments_of
from log_odds.checker.task import (
    FLIPPED_SIGN,
    LOG_BASE,
    SUM_FOR_MEAN,
    Array,
    Function,
)


def _if_share(right: Array) -> Array:
    return np.where((right >= 0) & (right <= 1), right, np.nan)


# Safe to name on the evidence of one number.
PLAIN: dict[str, Function] = {
    FLIPPED_SIGN: lambda right: -right,
    "a percentage where a fraction is needed. Write 50% as 0.5.": lambda right: 100 * right,
    "the right numbers in reverse order.": lambda right: right[::-1] if right.ndim else np.nan,
}
SHARES: dict[str, Function] = {
    "the complement: this is 1 minus the answer.": lambda right: 1 - _if_share(right),
    "a ratio that is upside down.": lambda right: 1 / right,
    "these are odds, and the task asks for a probability.": lambda p: np.exp(logit(p)),
    "these are log-odds, and the task asks for a probability.": logit,
}
SEVERAL: dict[str, Function] = {
    "the table is transposed: its rows should be its columns.": np.transpose,
    "the sign was dropped, by abs or by a square.": np.abs,
    LOG_BASE: lambda right: right / np.log(10),
    f"{LOG_BASE} This is base 2.": lambda right: right / np.log(2),
    "it is always 1 too large. Check where a count or a total starts.": lambda right: right + 1,
    "it is always 1 too small. Check where a count or a total starts.": lambda right: right - 1,
    "a log is missing at the end, or there is an exp too many.": np.exp,
    "an exp is missing at the end, or there is a log too many.": np.log,
    "a sigmoid too many: the answer was right before the last one.": sigmoid,
    "a square root is missing, or there is a square too many.": np.square,
    "the fraction was cut off, by // or int or an array of whole numbers.": np.trunc,
}


def known_relation(comparison: Comparison) -> str:
    """A relation with nothing to adjust, which holds on every case."""
    lined_up = _lined_up(comparison)

    def holds(relation: Function) -> bool:
        related = [(piece.got, relation(piece.wanted, at)) for at, piece in lined_up.items()]
        return all(
            got.shape == np.shape(other) and np.all(close(got, other, comparison.exercise))
            for got, other in related
        )

    if not lined_up or _is_constant(comparison):
        return ""
    return next((cause for cause, relation in _relations(comparison) if holds(relation)), "")


def _relations(comparison: Comparison) -> Iterator[tuple[str, Function]]:
    values = np.concatenate([piece.wanted.ravel() for piece in _lined_up(comparison).values()])
    several = len(set(values)) > 2
    relations = dict(PLAIN)
    if several or np.any(values % 1 != 0):
        relations |= SHARES
    if several:
        relations |= SEVERAL
    for cause, relation in relations.items():
        yield cause, lambda right, at, relation=relation: relation(right)
    if not several:
        return
    if sizes := _sizes(comparison):
        yield SUM_FOR_MEAN, lambda right, at: right * sizes[at]
        extra = "a division by the number of entries, which the task does not ask for."
        yield extra, lambda right, at: right / sizes[at]
    for places in range(7):
        cause = "the result was rounded. Return it as it is, and round only to print."
        yield cause, lambda right, at, places=places: right.round(places)


def fitted_relation(comparison: Comparison) -> str:
    """A constant factor or offset, or by hand a near miss."""
    lined_up = _lined_up(comparison).values()
    got = np.concatenate([piece.got.ravel() for piece in lined_up])
    right = np.concatenate([piece.wanted.ravel() for piece in lined_up])
    if comparison.exercise.is_by_hand:
        near = np.allclose(got, right, rtol=0.02, atol=0) or np.all(got == right.round(1))
        if near:
            return "it is close: a rounded figure, or a small slip in one. Keep more digits."
        return ""
    if len(set(right[right != 0])) < 2:
        return ""
    factor = got @ right / (right @ right)
    offset = np.mean(got - right)
    if _is_constant(comparison):
        return "it gives the same result whatever the input."
    if np.allclose(got, factor * right, rtol=1e-6, atol=1e-12):
        return f"a constant factor. It is always {factor:.4g} times the right value."
    if np.allclose(got - right, offset, rtol=1e-4, atol=0):
        return f"a constant offset. It is always the right value {offset:+.4g}."
    return ""


def not_finite_on_large_input(comparison: Comparison) -> str:
    """The first cases are the mild ones."""
    first, piece = comparison.failing[0], comparison.difference
    if first == 0 or piece is None or not piece.lines_up:
        return ""
    if not np.isfinite(piece.got).all():
        return (
            "it is right on mild inputs, and NaN or infinite on this one. Look for a log of 0, a "
            "division by 0, or a product that underflows."
        )
    return ""


def _is_constant(comparison: Comparison) -> bool:
    got = [piece.got.ravel() for piece in _lined_up(comparison).values()]
    return len(got) > 1 and np.ptp(np.concatenate(got)) == 0


def _lined_up(comparison: Comparison) -> dict[int, Piece]:
    """The cases with finite numbers of the right shape, provided that the first failure is one."""
    usable = {
        at: piece
        for at, piece in comparison.same_piece.items()
        if piece.lines_up and np.isfinite(piece.got).all()
    }
    return usable if comparison.failing[0] in usable else {}


def _sizes(comparison: Comparison) -> list[int]:
    """For each case, the length of its first array; nothing if a case has none."""
    sizes = [
        next((len(part) for part in arguments_of(case) if hasattr(part, "__array__")), 0)
        for case in comparison.exercise.cases
    ]
    return sizes if all(sizes) else []
