"""Work out why an answer is wrong, trying the surest kinds of evidence first."""

import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from helpers.exercises._attempt import Attempt
from helpers.exercises._code import globals_used, missing_self, returns_something, unused_parameters
from helpers.exercises._errors import cause_of_error
from helpers.exercises._exercise import OVERFLOW, Function, Unusable
from helpers.exercises._patterns import fitted_relation, known_relation, only_large, wrong_shape
from helpers.exercises._repair import returns_inside_loop, smallest_repair

IN_PLACE = "a change in place. Make a new array: a = a - b for a -= b, and np.sort(a) for a.sort()."
NO_RETURN = "a missing return. Printing a value, or storing it, does not hand it back."
EARLY_RETURN = "a return inside the loop, which ends it on its first pass."
RETURNS_NONE = (
    "the value after return is None. That is what a.sort() and print give, and what a tape gives "
    "for anything that it did not see being computed from a tf.Variable."
)
ALTERED = {
    "as if {} were 0. Its part of the formula is missing.": lambda value: 0 * value,
    "as if {} had the opposite sign.": lambda value: -value,
    "as if {} were 1. It is missing from a product or a division.": lambda value: 0 * value + 1,
    "as if {0} were 1 - {0}.": lambda value: 1 - value,
    "as if {} were in reverse order.": lambda value: value[::-1],
}


def diagnose(attempt: Attempt, seconds: float) -> tuple[str, str]:
    """The likely cause, if any, and the piece of the answer's code to look at, if known."""
    sure = [
        _demand,
        _use_of_self,
        _argument_order,
        _listed_mistake,
        _starter,
        _early_return,
        _symptom,
        _error,
        _listed_for_piece,
        _unused,
        _form,
        known_relation,
    ]
    if cause := _first(attempt, [*sure, wrong_shape]):
        return cause, ""
    with suppress(Exception):
        if repair := smallest_repair(attempt, seconds):
            return repair
    return _first(
        attempt, [_altered_argument, _notebook_variable, fitted_relation, _overflow, only_large]
    ), ""


def _first(attempt: Attempt, detectors: list[Function]) -> str:
    for detector in detectors:
        # The answer is wrong whatever happens here, so a detector that fails just has no opinion.
        with suppress(Exception), np.errstate(all="ignore"):
            if cause := detector(attempt):
                return cause
    return ""


def _demand(attempt: Attempt) -> str:
    if isinstance(attempt.run.error, Unusable):
        return str(attempt.run.error)
    if attempt.run.error or attempt.difference:
        return ""
    return OVERFLOW if attempt.exercise.quiet and attempt.run.overflowed else IN_PLACE


def _use_of_self(attempt: Attempt) -> str:
    if not inspect.isclass(attempt.answer):
        return ""
    name, error = attempt.answer.__name__, str(attempt.run.error)
    if bare := missing_self(attempt.answer):
        return f"a method uses plain {bare[0]}. What belongs to the object is self.{bare[0]}."
    if lost := re.match(rf"'{name}' object has no attribute '(\w+)'", error):
        return f"self.{lost[1]} was never set. A plain {lost[1]} is forgotten when its method ends."
    if isinstance(attempt.run.error, NameError) and attempt.run.error.name != "self":
        stored = inspect.signature(attempt.answer).parameters
        if (setting := attempt.run.error.name) in stored:
            return f"{setting} must be stored as self.{setting}, and read in the same way."
    if re.match(rf"{name}\.\w+\(\) takes \d+ positional", error):
        return "self comes first in a method's def, and is left out when the method is called."
    return ""


def _argument_order(attempt: Attempt) -> str:
    given, asked = (
        list(inspect.signature(function).parameters)
        for function in (attempt.answer, attempt.exercise.solve)
    )
    if given != asked and sorted(given) == sorted(asked):
        return f"the def has its arguments in another order than the task's: {', '.join(asked)}."
    return ""


def _early_return(attempt: Attempt) -> str:
    return EARLY_RETURN * returns_inside_loop(attempt.answer)


def _listed_mistake(attempt: Attempt) -> str:
    explained, failing = {}, attempt.failing
    for cause, lookalike in attempt.exercise.mistakes.items():
        matches = attempt.matches(lookalike)
        # One match may be chance; all of them is too much to ask of an answer with two faults.
        # But a result with few possible values, such as yes or no, matches by chance often.
        few_values = attempt.difference and np.all(np.mod(_numbers(attempt), 1) == 0)
        enough = (
            all(matches) if few_values else 2 * sum(matches[i] for i in failing) >= len(failing)
        )
        # And a fault that would spoil a case that the answer passes cannot be the answer's.
        consistent = all(match or index in failing for index, match in enumerate(matches))
        if matches[failing[0]] and enough and consistent:
            explained[cause] = sum(matches)
    return max(explained, key=explained.__getitem__, default="")


def _listed_for_piece(attempt: Attempt) -> str:
    mistakes = attempt.exercise.mistakes.items()
    return next((cause for cause, fault in mistakes if all(attempt.piece_matches(fault))), "")


def _numbers(attempt: Attempt) -> list[float]:
    return [x for piece in attempt.same_piece.values() for x in piece.wanted.ravel()]


def _starter(attempt: Attempt) -> str:
    starter = attempt.exercise.starter
    if starter and all(attempt.matches(starter)):
        return f"your change leaves the first bug in place: {attempt.exercise.bug}"
    return ""


def _symptom(attempt: Attempt) -> str:
    piece, error = attempt.difference, attempt.run.error
    if piece and (piece.lines_up or (piece.misfit is None and not piece.is_numeric)):
        got, wanted = piece.got, piece.wanted
    elif isinstance(error, ZeroDivisionError) or "math domain" in str(error):
        # Plain Python raises where NumPy would give NaN, and the cause is the same.
        right = attempt.right[attempt.failing[0]].value
        wanted = np.asarray(right[0] if isinstance(right, tuple) else right, dtype=float)
        got = np.full_like(wanted, np.nan)
    else:
        return ""
    symptoms = attempt.exercise.symptoms.items()
    return next((cause for cause, shows in symptoms if shows(got, wanted)), "")


def _error(attempt: Attempt) -> str:
    if attempt.run.error:
        return cause_of_error(attempt.run.error)
    if attempt.run.value is not None:
        return ""
    if any(run.value is not None for run in attempt.runs):
        return "on this input the function ends without reaching a return."
    return RETURNS_NONE if returns_something(attempt.answer) else NO_RETURN


def _unused(attempt: Attempt) -> str:
    count = 0 if attempt.exercise.use else len(attempt.exercise.cases[0])
    if unused := unused_parameters(attempt.answer, count):
        return f"your function never uses {' or '.join(unused)}, and the answer depends on it."
    return ""


def _form(attempt: Attempt) -> str:
    piece, right = attempt.difference, attempt.right[attempt.failing[0]].value
    if piece and isinstance(right, tuple):
        solve = attempt.exercise.solve
        if all(attempt.matches(lambda *case: solve(*case)[::-1])):
            return "the results are right, but in the wrong order."
    if piece and piece.misfit:
        return piece.misfit[1]
    if piece and isinstance(piece.wanted, str):
        same_letters = piece.got.strip().casefold() == piece.wanted.casefold()
        return "only the capitals or the spaces differ." * same_letters
    return ""


def _altered_argument(attempt: Attempt) -> str:
    """Is this the right function, of slightly different arguments?"""
    if attempt.difference is None or len(attempt.runs) < 2:
        return ""
    for description, lookalike in _alterations(attempt.exercise.solve):
        if all(attempt.matches(lookalike)):
            return f"it behaves {description}"
    return ""


def _alterations(solve: Function) -> Iterator[tuple[str, Function]]:
    def altered(at: int, alter: Function, *case: Any) -> Any:
        return solve(*case[:at], alter(case[at]), *case[at + 1 :])

    def swapped(i: int, j: int, *case: Any) -> Any:
        return solve(*(case[{i: j, j: i}.get(at, at)] for at in range(len(case))))

    names = list(enumerate(inspect.signature(solve).parameters))
    for (i, first), (j, second) in combinations(names, 2):
        yield f"as if {first} and {second} had changed places.", partial(swapped, i, j)
    for description, alter in ALTERED.items():
        for at, name in names:
            yield description.format(name), partial(altered, at, alter)


def _notebook_variable(attempt: Attempt) -> str:
    for name, value in globals_used(attempt.answer).items():
        if isinstance(value, np.ndarray) or hasattr(value, "loc"):
            return f"it reads the notebook's {name}. Work from the arguments alone."
    return ""


def _overflow(attempt: Attempt) -> str:
    return OVERFLOW if attempt.run.overflowed else ""
