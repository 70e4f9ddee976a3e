"""Take a result apart beside the right one, and find the first piece that differs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from log_odds.checker.brief import brief
from log_odds.checker.task import Array, Exercise

NUMBERS = "numbers"


@dataclass(frozen=True)
class WrongKind:
    asked_for: str


@dataclass(frozen=True)
class WrongCount:
    """A tuple has too many parts or too few. `names` are the right ones', if they have any."""

    names: Sequence[str]


@dataclass(frozen=True)
class WrongLabels:
    axis: Literal["labels", "rows", "columns"]
    detail: str


@dataclass(frozen=True)
class Piece:
    """Numbers or a string, beside what they should be.

    misfit: set when the two cannot be compared.
    labels: for a table or a dictionary, the names along each axis.
    """

    got: Any
    wanted: Any
    where: str = ""
    misfit: WrongKind | WrongCount | WrongLabels | None = None
    labels: Sequence[Sequence[Any]] = ()

    @property
    def is_text(self) -> bool:
        return self.misfit is None and isinstance(self.wanted, str)

    @property
    def is_numeric(self) -> bool:
        return self.misfit is None and not self.is_text

    @property
    def lines_up(self) -> bool:
        return self.is_numeric and self.got.shape == self.wanted.shape


def first_difference(got: Any, wanted: Any, exercise: Exercise) -> Piece | None:
    for piece in pieces(got, wanted, exercise.parts):
        if not fits(piece, exercise):
            return piece
    return None


def fits(piece: Piece, exercise: Exercise) -> bool:
    if piece.is_text:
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
        misfit = None if isinstance(got, str) else WrongKind("a string")
        yield Piece(got, wanted, where, misfit)
    elif hasattr(wanted, "columns"):
        yield _table(got, wanted, where)
    elif isinstance(wanted, Mapping) or hasattr(wanted, "to_dict"):
        yield from _entries(got, wanted, where)
    else:
        yield _numeric(got, wanted, where)


def _parts(got: Any, wanted: tuple[Any, ...], names: Sequence[str], where: str) -> Iterator[Piece]:
    is_row = isinstance(got, tuple | list) or (isinstance(got, np.ndarray) and got.ndim > 0)
    if isinstance(got, np.ndarray) and got.ndim == 1 and any(map(np.ndim, wanted)):
        is_row = False  # Its entries are single numbers, so the parts were run together.
    if not is_row or len(got) != len(wanted):
        yield Piece(got, wanted, where, WrongCount(names))
        return
    for index, (part, right) in enumerate(zip(got, wanted, strict=True)):
        yield from pieces(part, right, where=names[index] if names else f"item {index}")


def _entries(got: Any, wanted: Any, where: str) -> Iterator[Piece]:
    kind = "a dictionary" if isinstance(wanted, Mapping) else "a pandas Series"
    # A Series can stand in for a dictionary, but later cells would fail on the reverse.
    serves = hasattr(got, "to_dict") or (isinstance(got, Mapping) and isinstance(wanted, Mapping))
    if hasattr(got, "columns") or not serves:
        yield Piece(got, wanted, where, WrongKind(kind))
        return
    keys = list(wanted.keys())
    if detail := _mislabelled(list(got.keys()), keys):
        yield Piece(got, wanted, where, WrongLabels("labels", detail))
    elif _numbers([wanted[key] for key in keys]) is None:
        for key in keys:
            yield from pieces(got[key], wanted[key], where=f"{where}[{brief(key)}]")
    else:
        yield _numeric([got[key] for key in keys], [wanted[key] for key in keys], where, [keys])


def _table(got: Any, wanted: Any, where: str) -> Piece:
    if not hasattr(got, "columns"):
        return Piece(got, wanted, where, WrongKind("a pandas DataFrame"))
    rows, columns = list(wanted.index), list(wanted.columns)
    if detail := _mislabelled(list(got.index), rows):
        return Piece(got, wanted, where, WrongLabels("rows", detail))
    if detail := _mislabelled(list(got.columns), columns):
        return Piece(got, wanted, where, WrongLabels("columns", detail))
    return _numeric(got.loc[rows, columns], wanted, where, [rows, columns])


def _numeric(got: Any, wanted: Any, where: str, labels: Sequence[Sequence[Any]] = ()) -> Piece:
    numbers = _numbers(got)
    if numbers is None:
        return Piece(got, wanted, where, WrongKind(NUMBERS))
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
        return f"{brief(missing[0])} is missing"
    if extra := [label for label in given if label not in right]:
        return f"{brief(extra[0])} should not be there"
    return "a label is repeated" if len(given) != len(right) else ""
