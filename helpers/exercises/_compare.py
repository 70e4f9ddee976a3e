"""Take a result apart beside the right one, and find the first piece that differs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers._arrays import Array
from helpers.exercises._exercise import Exercise
from helpers.exercises._show import show


@dataclass(frozen=True)
class Piece:
    """Numbers or a string, beside what they should be.

    misfit: set when the two cannot be compared: a complaint, and its cause if one is plain.
    labels: for a table or a dictionary, the names along each axis.
    """

    got: Any
    wanted: Any
    where: str = ""
    misfit: tuple[str, str] | None = None
    labels: Sequence[Sequence[Any]] = ()
    detail: str = ""

    @property
    def is_numeric(self) -> bool:
        return self.misfit is None and not isinstance(self.wanted, str)

    @property
    def lines_up(self) -> bool:
        return self.is_numeric and self.got.shape == self.wanted.shape


def first_difference(got: Any, wanted: Any, exercise: Exercise) -> Piece | None:
    differing = (
        piece for piece in pieces(got, wanted, exercise.parts) if not fits(piece, exercise)
    )
    return next(differing, None)


def fits(piece: Piece, exercise: Exercise) -> bool:
    if piece.misfit is None and isinstance(piece.wanted, str):
        return bool(piece.got == piece.wanted)
    return piece.lines_up and bool(np.all(close(piece.got, piece.wanted, exercise)))


def close(got: Array, wanted: Array, exercise: Exercise) -> Any:
    with np.errstate(all="ignore"):
        if exercise.agrees:
            return exercise.agrees(got, wanted)
        return np.isclose(got, wanted, rtol=1e-6, atol=exercise.tolerance, equal_nan=True)


def pieces(got: Any, wanted: Any, names: Sequence[str] = (), where: str = "") -> Iterator[Piece]:
    if isinstance(wanted, tuple):
        yield from _parts(got, wanted, names, where)
    elif isinstance(wanted, str):
        misfit = None if isinstance(got, str) else _wrong_kind("a string", got)
        yield Piece(got, wanted, where, misfit)
    elif hasattr(wanted, "columns"):
        yield _table(got, wanted, where)
    elif isinstance(wanted, Mapping) or hasattr(wanted, "to_dict"):
        yield from _entries(got, wanted, where)
    else:
        yield _numeric(got, wanted, where)


def place(piece: Piece, exercise: Exercise) -> str:
    """Where in a result the first difference lies, unless a glance would show it."""
    spot = piece.detail
    if piece.lines_up and (piece.labels or piece.wanted.size > 4):
        index = tuple(np.argwhere(~close(piece.got, piece.wanted, exercise))[0].tolist())
        names = [axis[at] for axis, at in zip(piece.labels, index, strict=False)] or list(index)
        spot = f"{show(names)} is {show(piece.got[index])}, not {show(piece.wanted[index])}"
    return ": ".join(filter(None, [piece.where, spot]))


def _parts(got: Any, wanted: tuple[Any, ...], names: Sequence[str], where: str) -> Iterator[Piece]:
    is_row = isinstance(got, tuple | list) or (isinstance(got, np.ndarray) and got.ndim > 0)
    if isinstance(got, np.ndarray) and got.ndim == 1 and any(map(np.ndim, wanted)):
        is_row = False  # Its entries are single numbers, so the parts were run together.
    if not is_row or len(got) != len(wanted):
        listed = f" ({', '.join(names)})" if names else ""
        count = len(got) if isinstance(got, tuple | list) else 1
        complaint = f"Expected {len(wanted)} things{listed}, and got {count}."
        cause = f"the task asks for {len(wanted)} separate things{listed}, with commas between."
        yield Piece(got, wanted, where, (complaint, cause if names else ""))
        return
    for index, (part, right) in enumerate(zip(got, wanted, strict=True)):
        yield from pieces(part, right, where=names[index] if names else f"item {index}")


def _entries(got: Any, wanted: Any, where: str) -> Iterator[Piece]:
    kind = "a dictionary" if isinstance(wanted, Mapping) else "a pandas Series"
    # A Series can stand in for a dictionary, but later cells would fail on the reverse.
    serves = hasattr(got, "to_dict") or (isinstance(got, Mapping) and isinstance(wanted, Mapping))
    if hasattr(got, "columns") or not serves:
        yield Piece(got, wanted, where, _wrong_kind(kind, got))
        return
    keys = list(wanted.keys())
    if detail := _mislabelled(list(got.keys()), keys):
        yield Piece(got, wanted, where, ("The labels are not the right ones.", ""), detail=detail)
    elif _numbers([wanted[key] for key in keys]) is None:
        for key in keys:
            yield from pieces(got[key], wanted[key], where=f"{where}[{show(key)}]")
    else:
        yield _numeric([got[key] for key in keys], [wanted[key] for key in keys], where, [keys])


def _table(got: Any, wanted: Any, where: str) -> Piece:
    if not hasattr(got, "columns"):
        return Piece(got, wanted, where, _wrong_kind("a pandas DataFrame", got))
    rows, columns = list(wanted.index), list(wanted.columns)
    for axis, given, right in [("row", got.index, rows), ("column", got.columns, columns)]:
        if detail := _mislabelled(list(given), right):
            cause = ""
            if set(got.index) == set(columns) and set(got.columns) == set(rows):
                cause = "the table is transposed: its rows should be its columns."
            elif {*rows} <= {*got.columns} or {*columns} <= {*got.index}:
                cause = (
                    "/ and * pair a Series with the columns. For rows, use .div or .mul, axis=0."
                )
            misfit = f"The {axis}s are not the right ones.", cause
            return Piece(got, wanted, where, misfit, detail=detail)
    return _numeric(got.loc[rows, columns], wanted, where, [rows, columns])


def _numeric(got: Any, wanted: Any, where: str, labels: Sequence[Sequence[Any]] = ()) -> Piece:
    numbers = _numbers(got)
    if numbers is None:
        complaint = "The answer is not made of numbers in the form that the task asks for."
        return Piece(got, wanted, where, (complaint, _wrong_kind("numbers", got)[1]))
    return Piece(numbers, np.asarray(wanted, dtype=float), where, labels=labels)


def _numbers(value: Any) -> Array | None:
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O" and any(x is None or isinstance(x, str) for x in array.flat):
            return None
        return array.astype(float) if array.dtype.kind in "biufO" else None
    except (TypeError, ValueError, OverflowError):
        return None


def _mislabelled(given: list[Any], right: list[Any]) -> str:
    if missing := [label for label in right if label not in given]:
        return f"{show(missing[0])} is missing"
    if extra := [label for label in given if label not in right]:
        return f"{show(extra[0])} should not be there"
    return "a label is repeated" if len(given) != len(right) else ""


def _wrong_kind(kind: str, got: Any) -> tuple[str, str]:
    name = "None" if got is None else f"a value of type {type(got).__name__}"
    cause = f"{name} came back where the task asks for {kind}."
    if callable(got):
        cause = "a function was named but not called. Put brackets after it, as in .mean()."
    elif isinstance(got, str):
        cause = f"text came back where the task asks for {kind}. Leave out the quotation marks."
    elif isinstance(got, np.ndarray) and "pandas" in kind:
        cause = "the labels were lost on the way. Stay in pandas, or put them back at the end."
    return f"Expected {kind}.", cause
