"""Causes shown by the answer's behaving like a function with a known fault."""

import inspect
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from log_odds.checker.compare.comparison import Comparison, agree
from log_odds.checker.compare.pieces import fits, pieces
from log_odds.checker.run.calls import run_all
from log_odds.checker.task import Function

ALTERED = {
    "as if {} were 0. Its part of the formula is missing.": lambda value: 0 * value,
    "as if {} had the opposite sign.": lambda value: -value,
    "as if {} were 1. It is missing from a product or a division.": lambda value: 0 * value + 1,
    "as if {0} were 1 - {0}.": lambda value: 1 - value,
    "as if {} were in reverse order.": lambda value: value[::-1],
}


def listed_mistake(comparison: Comparison) -> str:
    """Of the exercise's own mistakes, the one that explains most."""
    explained = {}
    for cause, lookalike in comparison.exercise.mistakes.items():
        matches = _matches(comparison, lookalike)
        if _is_convincing(matches, comparison):
            explained[cause] = sum(matches)
    return max(explained, key=explained.__getitem__, default="")


def listed_mistake_in_one_piece(comparison: Comparison) -> str:
    """w may have a fault that b has not."""
    for cause, lookalike in comparison.exercise.mistakes.items():
        if _always_matches_at_the_difference(comparison, lookalike):
            return cause
    return ""


def first_bug(comparison: Comparison) -> str:
    exercise = comparison.exercise
    if exercise.starter and all(_matches(comparison, exercise.starter)):
        return f"your change leaves the first bug in place: {exercise.bug}"
    return ""


def listed_symptom(comparison: Comparison) -> str:
    piece, error = comparison.difference, comparison.run.error
    if piece and (piece.lines_up or piece.is_text):
        got, wanted = piece.got, piece.wanted
    elif isinstance(error, ZeroDivisionError) or "math domain" in str(error):
        # Plain Python raises where NumPy would give NaN, and the cause is the same.
        right = comparison.expected
        wanted = np.asarray(right[0] if isinstance(right, tuple) else right, dtype=float)
        got = np.full_like(wanted, np.nan)
    else:
        return ""
    symptoms = comparison.exercise.symptoms.items()
    return next((cause for cause, shows in symptoms if shows(got, wanted)), "")


def parts_reversed(comparison: Comparison) -> str:
    if comparison.difference is None or not isinstance(comparison.expected, tuple):
        return ""
    solve = comparison.exercise.solve
    if all(_matches(comparison, lambda *case: solve(*case)[::-1])):
        return "the results are right, but in the wrong order."
    return ""


def altered_argument(comparison: Comparison) -> str:
    """Is this the right function, of slightly different arguments?"""
    piece = comparison.difference
    if piece is None or len(comparison.runs) < 2:
        return ""
    if piece.is_numeric and not np.isfinite(piece.got).all():  # Many faults give the same NaN.
        return ""
    for description, lookalike in _alterations(comparison.exercise.solve):
        if all(_matches(comparison, lookalike)):
            return f"it behaves {description}"
    return ""


def _matches(comparison: Comparison, lookalike: Function) -> list[bool]:
    """For each case, whether the answer gave what `lookalike` gives."""
    pairs = zip(comparison.runs, run_all(lookalike, comparison.exercise), strict=True)
    return [agree(run, other, comparison.exercise) for run, other in pairs]


def _is_convincing(matches: list[bool], comparison: Comparison) -> bool:
    failing = comparison.failing
    if not matches[failing[0]]:
        return False
    # A fault that would spoil a case that the answer passes cannot be the answer's.
    if any(not match and index not in failing for index, match in enumerate(matches)):
        return False
    # A result with few possible values, such as yes or no, matches by chance often.
    if comparison.difference and _wants_whole_numbers(comparison):
        return all(matches)
    # Otherwise, all of them is too much to ask of an answer with two faults.
    return 2 * sum(matches[index] for index in failing) >= len(failing)


def _wants_whole_numbers(comparison: Comparison) -> bool:
    return all(np.all(piece.wanted % 1 == 0) for piece in comparison.same_piece.values())


def _always_matches_at_the_difference(comparison: Comparison, lookalike: Function) -> bool:
    exercise, difference = comparison.exercise, comparison.difference
    if difference is None:
        return False
    for run, other in zip(comparison.runs, run_all(lookalike, exercise), strict=True):
        found = pieces(run.value, other.value, exercise.parts)
        if not any(piece.where == difference.where and fits(piece, exercise) for piece in found):
            return False
    return True


def _alterations(solve: Function) -> Iterator[tuple[str, Function]]:
    def altered(at: int, alter: Function, *case: Any) -> Any:
        return solve(*case[:at], alter(case[at]), *case[at + 1 :])

    def swapped(i: int, j: int, *case: Any) -> Any:
        arguments = list(case)
        arguments[i], arguments[j] = case[j], case[i]
        return solve(*arguments)

    names = list(enumerate(inspect.signature(solve).parameters))
    for (i, first), (j, second) in combinations(names, 2):
        yield f"as if {first} and {second} had changed places.", partial(swapped, i, j)
    for description, alter in ALTERED.items():
        for at, name in names:
            yield description.format(name), partial(altered, at, alter)
