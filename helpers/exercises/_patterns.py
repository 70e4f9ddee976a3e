"""Ways in which wrong numbers are commonly related to the right ones, whatever the exercise."""

from collections.abc import Iterator

import numpy as np

from helpers._arrays import Array
from helpers.exercises._attempt import Attempt
from helpers.exercises._compare import Piece, close
from helpers.exercises._exercise import (
    COLUMN_AGAINST_ROW,
    FLIPPED_SIGN,
    LOG_BASE,
    SUM_FOR_MEAN,
    Function,
)
from helpers.exercises._maths import logit, sigmoid
from helpers.exercises._running import arguments_of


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


def known_relation(attempt: Attempt) -> str:
    """A relation with nothing to adjust, which holds on every case."""
    lined_up = _lined_up(attempt)

    def holds(relation: Function) -> bool:
        related = [(piece.got, relation(piece.wanted, at)) for at, piece in lined_up.items()]
        return all(
            got.shape == np.shape(other) and np.all(close(got, other, attempt.exercise))
            for got, other in related
        )

    if not lined_up or _is_constant(attempt):
        return ""
    return next((cause for cause, relation in _relations(attempt) if holds(relation)), "")


def _relations(attempt: Attempt) -> Iterator[tuple[str, Function]]:
    values = np.concatenate([piece.wanted.ravel() for piece in _lined_up(attempt).values()])
    several, whole = len(set(values)) > 2, np.all(values % 1 == 0)
    relations = PLAIN | (SHARES if several or not whole else {}) | (SEVERAL if several else {})
    for cause, relation in relations.items():
        yield cause, lambda right, at, relation=relation: relation(right)
    if not several:
        return
    if sizes := _sizes(attempt):
        yield SUM_FOR_MEAN, lambda right, at: right * sizes[at]
        extra = "a division by the number of entries, which the task does not ask for."
        yield extra, lambda right, at: right / sizes[at]
    for places in range(7):
        cause = "the result was rounded. Return it as it is, and round only to print."
        yield cause, lambda right, at, places=places: right.round(places)


def fitted_relation(attempt: Attempt) -> str:
    """A constant factor or offset, or by hand a near miss."""
    lined_up = _lined_up(attempt).values()
    got = np.concatenate([piece.got.ravel() for piece in lined_up])
    right = np.concatenate([piece.wanted.ravel() for piece in lined_up])
    if attempt.exercise.is_by_hand:
        near = np.allclose(got, right, rtol=0.02, atol=0) or np.all(got == right.round(1))
        return "it is close: a rounded figure, or a small slip in one. Keep more digits." * bool(
            near
        )
    if len(set(right[right != 0])) < 2:
        return ""
    factor, offset = got @ right / (right @ right), np.mean(got - right)
    if _is_constant(attempt):
        return "it gives the same result whatever the input."
    if np.allclose(got, factor * right, rtol=1e-6, atol=1e-12):
        return f"a constant factor. It is always {factor:.4g} times the right value."
    if np.allclose(got - right, offset, rtol=1e-4, atol=0):
        return f"a constant offset. It is always the right value {offset:+.4g}."
    return ""


def wrong_shape(attempt: Attempt) -> str:
    if (
        attempt.failing[0] not in attempt.same_piece
        or attempt.same_piece[attempt.failing[0]].lines_up
    ):
        return ""
    # A small case can hide the pattern: one point broadcast against itself is still one number.
    piece = max(
        (piece for piece in attempt.same_piece.values() if not piece.lines_up),
        key=lambda piece: piece.got.size + piece.wanted.size,
    )
    got, wanted = piece.got, piece.wanted
    if piece.labels and got.ndim > wanted.ndim:
        return "each label holds several numbers, where it should hold one."
    if (
        got.ndim == 2 > wanted.ndim
        and got.shape[0] == got.shape[1] > 1
        and (wanted.shape in [(), got.shape[:1]])
    ):
        return COLUMN_AGAINST_ROW
    if got.shape == wanted.shape[::-1]:
        return "a transposed shape: its rows should be its columns."
    if got.squeeze().shape == wanted.squeeze().shape:
        if got.ndim > wanted.ndim:
            return "an extra axis. A column is not a flat array, nor is [x] a number; see .ravel()."
        return "an axis is missing. Keep the shape that the task gives, even for one row."
    if got.ndim > wanted.ndim:
        return "the entries were never combined. A sum or the like is missing, or * stands for @."
    if got.ndim < wanted.ndim:
        return (
            "several results were collapsed into one: by a sum or the like with no axis, or by a "
            "return inside a loop."
        )
    return ""


def only_large(attempt: Attempt) -> str:
    """Right on the first, small cases, and wrong on later ones."""
    first, piece = attempt.failing[0], attempt.difference
    if first == 0 or piece is None or not piece.lines_up:
        return ""
    if not np.isfinite(piece.got).all():
        return (
            "it is right on mild inputs, and NaN or infinite on this one. Look for a log of 0, a "
            "division by 0, or a product that underflows."
        )
    sizes = _sizes(attempt)
    if sizes.count(1) > 0 and attempt.failing == [at for at, size in enumerate(sizes) if size > 1]:
        return (
            "it is right for one entry and wrong for several. Look for a return inside a loop, a "
            "total that is overwritten, or the wrong axis."
        )
    return ""


def _is_constant(attempt: Attempt) -> bool:
    got = [piece.got.ravel() for piece in _lined_up(attempt).values()]
    return len(got) > 1 and np.ptp(np.concatenate(got)) == 0


def _lined_up(attempt: Attempt) -> dict[int, Piece]:
    """The cases with finite numbers of the right shape, provided that the first failure is one."""
    usable = {
        at: piece
        for at, piece in attempt.same_piece.items()
        if piece.lines_up and np.isfinite(piece.got).all()
    }
    return usable if attempt.failing[0] in usable else {}


def _sizes(attempt: Attempt) -> list[int]:
    """For each case, the length of its first array; nothing if a case has none."""
    sizes = [
        next((len(part) for part in arguments_of(case) if hasattr(part, "__array__")), 0)
        for case in attempt.exercise.cases
    ]
    return sizes if all(sizes) else []
