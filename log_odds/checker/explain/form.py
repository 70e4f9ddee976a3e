"""Causes of a result's having the wrong type, labels or shape, or of its breaking a demand."""

from typing import Any

import numpy as np

from log_odds.checker.compare.comparison import Comparison
from log_odds.checker.compare.pieces import WrongCount, WrongKind, WrongLabels
from log_odds.checker.task import COLUMN_AGAINST_ROW, OVERFLOW, Unusable

IN_PLACE = "a change in place. Make a new array: a = a - b for a -= b, and np.sort(a) for a.sort()."


def broken_demand(comparison: Comparison) -> str:
    run = comparison.run
    if isinstance(run.error, Unusable):
        return str(run.error)
    if run.error or comparison.difference:
        return ""
    return OVERFLOW if comparison.exercise.quiet and run.overflowed else IN_PLACE


def overflow(comparison: Comparison) -> str:
    return OVERFLOW if comparison.run.overflowed else ""


def wrong_form(comparison: Comparison) -> str:
    if (piece := comparison.difference) is None:
        return ""
    match piece.misfit:
        case WrongKind(asked_for):
            return _wrong_kind(piece.got, asked_for)
        case WrongCount(names) if names:
            listed = ", ".join(names)
            return (
                f"the task asks for {len(names)} separate things ({listed}), with commas between."
            )
        case WrongLabels("rows" | "columns"):
            return _wrong_table(piece.got, piece.wanted)
    if piece.is_text and piece.got.strip().casefold() == piece.wanted.casefold():
        return "only the capitals or the spaces differ."
    return ""


def wrong_shape(comparison: Comparison) -> str:
    misshapen = {at: piece for at, piece in comparison.same_piece.items() if not piece.lines_up}
    if comparison.failing[0] not in misshapen:
        return ""
    # A small case can hide the pattern: one point broadcast against itself is still one number.
    piece = max(misshapen.values(), key=lambda piece: piece.got.size + piece.wanted.size)
    got, wanted = piece.got, piece.wanted
    if piece.labels and got.ndim > wanted.ndim:
        return "each label holds several numbers, where it should hold one."
    is_square = got.ndim == 2 and got.shape[0] == got.shape[1] > 1
    if is_square and wanted.shape in [(), got.shape[:1]]:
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


def _wrong_kind(got: Any, asked_for: str) -> str:
    if callable(got):
        return "a function was named but not called. Put brackets after it, as in .mean()."
    if isinstance(got, str):
        return f"text came back where the task asks for {asked_for}. Leave out the quotation marks."
    if isinstance(got, np.ndarray) and "pandas" in asked_for:
        return "the labels were lost on the way. Stay in pandas, or put them back at the end."
    name = "None" if got is None else f"a value of type {type(got).__name__}"
    return f"{name} came back where the task asks for {asked_for}."


def _wrong_table(got: Any, wanted: Any) -> str:
    rows, columns = set(wanted.index), set(wanted.columns)
    if set(got.index) == columns and set(got.columns) == rows:
        return "the table is transposed: its rows should be its columns."
    if rows <= set(got.columns) or columns <= set(got.index):
        return "/ and * pair a Series with the columns. For rows, use .div or .mul, axis=0."
    return ""
