"""Call a function on a case, and record what it did."""

import copy
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from log_odds.checker.random_case import Case
from log_odds.checker.task import Deferred, Exercise, Function


@dataclass
class Run:
    """What one call did."""

    value: Any = None
    error: BaseException | None = None
    overflowed: bool = False
    changed_arguments: bool = False


def run_all(function: Function, exercise: Exercise) -> list[Run]:
    """Run one of the course's own functions, which needs no guards."""
    return [run(function, case) for case in exercise.cases]


def run(function: Function, case: Case) -> Run:
    result = Run()
    arguments = arguments_of(case)
    before = _contents(arguments)
    with warnings.catch_warnings(record=True) as caught, np.errstate(all="warn", under="ignore"):
        warnings.simplefilter("always")
        try:
            result.value = function(*arguments)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # SystemExit too, which is just a wrong answer.
            result.error = error
    warned_of_overflow = any("overflow" in str(warning.message) for warning in caught)
    result.overflowed = warned_of_overflow or isinstance(result.error, OverflowError)
    result.changed_arguments = _contents(arguments) != before
    return result


def arguments_of(case: Case) -> list[Any]:
    """New objects for each call, so that no answer can spoil a case."""
    return [_argument(part) for part in case]


def _argument(part: Any) -> Any:
    if isinstance(part, Deferred):
        return part.make()
    if isinstance(part, list):
        part = np.array(part)
    return copy.deepcopy(part)


def _contents(arguments: list[Any]) -> list[str]:
    arrays = [np.asarray(part) for part in arguments if hasattr(part, "__array__")]
    return [repr(_rounded(array).tolist()) for array in arrays]


def _rounded(array: Any) -> Any:
    """A number that is nudged and put back may differ in its last digit, or be -0."""
    if array.dtype.kind != "f":
        return array
    with np.errstate(over="ignore"):
        return array.round(12) + 0
