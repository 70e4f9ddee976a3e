"""Run an answer on an exercise's cases, and work out from its behaviour what is wrong."""

import copy
import inspect
import reprlib
import traceback
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.exercises._exercise import OVERFLOW, Array, Exercise, Function, constant
from helpers.exercises._verdict import Verdict


@dataclass
class Run:
    """What one call did."""

    value: Any = None
    error: Exception | None = None
    overflowed: bool = False
    changed_arguments: bool = False


def judge(exercise: Exercise, answer: Any) -> Verdict:
    if answer is ... or answer is None:
        return Verdict("Not attempted", "Replace the ... with your answer, and run the cell again.")
    if exercise.is_by_hand and callable(answer):
        return Verdict("Wrong", "This exercise asks for a value, and was given a function.")
    if not exercise.is_by_hand and not callable(answer):
        return Verdict("Wrong", "Give check the function itself: its name, with no brackets.")

    runs = _run_all(constant(answer) if exercise.is_by_hand else answer, exercise)
    if all(run.value is ... or isinstance(run.error, NotImplementedError) for run in runs):
        return Verdict("Not attempted", "Replace the ... with your code, and run the cell again.")
    right = _run_all(exercise.solve, exercise)
    failing = [
        index
        for index, run in enumerate(runs)
        if run.overflowed or run.changed_arguments or not _agree(run, right[index], exercise)
    ]
    if not failing:
        passed = f"It passes all {len(runs)} cases."
        return Verdict("Right", "That is the value." if exercise.is_by_hand else passed)

    first = failing[0]
    evidence = _evidence(exercise, exercise.cases[first], runs[first], right[first])
    if exercise.starter and all(_matches(runs, exercise.starter, exercise)):
        return Verdict("Not attempted", "The bug that it came with is still there:", evidence)
    summary = _summary(exercise, runs[first], right[first])
    cause = _cause(exercise, runs, failing, right[first])
    return Verdict("Wrong", summary, evidence, cause, fold_evidence=exercise.is_by_hand)


def _run_all(function: Function, exercise: Exercise) -> list[Run]:
    return [_run(function, case) for case in exercise.cases]


def _run(function: Function, case: tuple[Any, ...]) -> Run:
    given = [np.array(part) if isinstance(part, list) else part for part in case]
    arguments, run = copy.deepcopy(given), Run()
    with warnings.catch_warnings(record=True) as caught, np.errstate(all="warn", under="ignore"):
        warnings.simplefilter("always")
        try:
            run.value = function(*arguments)
        except Exception as error:
            run.error = error
    run.overflowed = isinstance(run.error, OverflowError) or any(
        "overflow" in str(warning.message) for warning in caught
    )
    run.changed_arguments = repr(arguments) != repr(given)
    return run


def _numbers(value: Any, like: Any) -> list[Array] | None:
    """`value` as arrays of floats, one for each part of `like`; None if it cannot be read so."""
    try:
        parts = [np.asarray(part) for part in (value if isinstance(like, tuple) else [value])]
        if any(part.dtype.kind not in "biufO" or None in part.ravel().tolist() for part in parts):
            return None
        return [part.astype(float) for part in parts]
    except (TypeError, ValueError, OverflowError):
        return None


def _shapes(parts: list[Array]) -> str:
    return " and ".join("one number" if part.ndim == 0 else f"shape {part.shape}" for part in parts)


def _agree(run: Run, other: Run, exercise: Exercise) -> bool:
    got, wanted = _numbers(run.value, other.value), _numbers(other.value, other.value)
    if got is None or wanted is None or _shapes(got) != _shapes(wanted):
        return False
    return all(
        np.allclose(a, b, rtol=1e-6, atol=exercise.tolerance, equal_nan=True)
        for a, b in zip(got, wanted, strict=True)
    )


def _matches(runs: list[Run], lookalike: Function, exercise: Exercise) -> list[bool]:
    pairs = zip(runs, _run_all(lookalike, exercise), strict=True)
    return [
        _agree(run, other, exercise) and run.changed_arguments == other.changed_arguments
        for run, other in pairs
    ]


def _summary(exercise: Exercise, run: Run, right: Run) -> str:
    got, wanted = _numbers(run.value, right.value), _numbers(right.value, right.value)
    if run.error:
        return "Your function raised an error."
    if run.value is None:
        return "Your function returned None. Is a return missing, or is the value itself None?"
    if run.changed_arguments:
        return (
            "Your function changed an array that it was given. "
            "Make a new one: use a = a - b for a -= b, and np.sort(a) for a.sort()."
        )
    if got is None or wanted is None:
        return "The answer is not made of numbers in the form that the task asks for."
    if _shapes(got) != _shapes(wanted):
        return f"Expected {_shapes(wanted)}, and got {_shapes(got) or 'nothing'}."
    if _agree(run, right, exercise):
        return "The value is right, but NumPy warned on the way to it."
    return "That is not the value." if exercise.is_by_hand else "The smallest case that fails:"


def _cause(exercise: Exercise, runs: list[Run], failing: list[int], right: Run) -> str:
    run = runs[failing[0]]
    if _agree(run, right, exercise):
        return OVERFLOW if run.overflowed else ""
    explained = {}
    for cause, lookalike in exercise.mistakes.items():
        matches = _matches(runs, lookalike, exercise)
        # One match may be chance; all of them is too much to ask of an answer with two faults.
        if matches[failing[0]] and 2 * sum(matches[index] for index in failing) >= len(failing):
            explained[cause] = sum(matches)
    if explained:
        return max(explained, key=lambda cause: explained[cause])
    got, wanted = _numbers(run.value, right.value), _numbers(right.value, right.value)
    # Plain Python raises where NumPy would give NaN, and the cause is the same.
    if wanted and (isinstance(run.error, ZeroDivisionError) or "math domain" in str(run.error)):
        got = [np.full_like(part, np.nan) for part in wanted]
    if got and wanted and _shapes(got) == _shapes(wanted):
        for cause, shows in exercise.symptoms.items():
            if shows(got[0], wanted[0]):
                return cause
    return OVERFLOW if run.overflowed else ""


def _evidence(exercise: Exercise, case: tuple[Any, ...], run: Run, right: Run) -> dict[str, str]:
    names = inspect.signature(exercise.solve).parameters
    given = ", ".join(f"{name} = {_show(part)}" for name, part in zip(names, case, strict=True))
    rows = {"input": given} if given else {}
    rows["expected"] = _show(right.value)
    if run.error is None:
        return rows | {"came back": _show(run.value)}
    rows["error"] = f"{type(run.error).__name__}: {run.error}"[:500]
    # The first frame is the call in _run; the second is the learner's own line.
    for frame in traceback.extract_tb(run.error.__traceback__)[1:2]:
        rows["at"] = frame.line or f"line {frame.lineno}"
    return rows


def _show(value: Any) -> str:
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, list | tuple):
        inside = ", ".join([*map(_show, value[:12]), *(["..."] if len(value) > 12 else [])])
        return f"({inside})" if isinstance(value, tuple) else f"[{inside}]"
    return f"{value:.7g}" if isinstance(value, float) else reprlib.repr(value)
