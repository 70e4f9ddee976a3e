"""Causes that can be read in the answer's code."""

import ast
import inspect
import re

import numpy as np

from log_odds.checker.compare.comparison import Comparison
from log_odds.checker.reading_code import (
    globals_used,
    missing_self,
    nodes_of,
    returns_something,
    unused_parameters,
)

TABLE_AGAINST_ITS_ROWS = re.compile(r"broadcast together with shapes \((\d+),\d+\) \(\1,\)")
NO_RETURN = "a missing return. Printing a value, or storing it, does not hand it back."
RETURNS_NONE = (
    "the value after return is None. That is what a.sort() and print give, and what a tape gives "
    "for anything that it did not see being computed from a tf.Variable."
)


def use_of_self(comparison: Comparison) -> str:
    answer, error = comparison.answer, comparison.run.error
    if not inspect.isclass(answer):
        return ""
    if bare := missing_self(answer):
        return f"a method uses plain {bare[0]}. What belongs to the object is self.{bare[0]}."
    if lost := re.match(rf"'{answer.__name__}' object has no attribute '(\w+)'", str(error)):
        return f"self.{lost[1]} was never set. A plain {lost[1]} is forgotten when its method ends."
    if isinstance(error, NameError) and error.name in inspect.signature(answer).parameters:
        return f"{error.name} must be stored as self.{error.name}, and read in the same way."
    if re.match(rf"{answer.__name__}\.\w+\(\) takes \d+ positional", str(error)):
        return "self comes first in a method's def, and is left out when the method is called."
    return ""


def argument_order(comparison: Comparison) -> str:
    given = list(inspect.signature(comparison.answer).parameters)
    asked = list(inspect.signature(comparison.exercise.solve).parameters)
    if given != asked and sorted(given) == sorted(asked):
        return f"the def has its arguments in another order than the task's: {', '.join(asked)}."
    return ""


def division_by_one(comparison: Comparison) -> str:
    """Nobody means to divide by 1, so `a / 1 + b` is `a / (1 + b)` without its brackets."""
    for node in nodes_of(comparison.answer):
        match node:
            case ast.BinOp(ast.BinOp(_, ast.Div(), ast.Constant(1)), ast.Add() | ast.Sub()):
                return (
                    "missing brackets. Division comes before + and -, so your / 1 divides by the 1 "
                    "alone. Put brackets round the whole of the denominator."
                )
    return ""


def early_return(comparison: Comparison) -> str:
    """A loop that ends in a return which no `if` guards, and which no `continue` can pass."""
    for loop in nodes_of(comparison.answer):
        if isinstance(loop, ast.For | ast.While) and isinstance(loop.body[-1], ast.Return):
            can_go_on = any(isinstance(node, ast.Continue) for node in ast.walk(loop))
            if not can_go_on:
                return "a return inside the loop, which ends it on its first pass."
    return ""


def lost_axis(comparison: Comparison) -> str:
    """A table has met one number for each of its rows, from a call that dropped their axis."""
    if not TABLE_AGAINST_ITS_ROWS.search(str(comparison.run.error)):
        return ""
    for call in nodes_of(comparison.answer):
        if isinstance(call, ast.Call):
            given = {word.arg: ast.unparse(word.value) for word in call.keywords}
            if given.get("axis") in ("1", "-1") and "keepdims" not in given:
                return (
                    "one number for each row was left flat, and NumPy lines a flat array up with "
                    "the columns. Keep it as a column, with keepdims=True."
                )
    return ""


def nothing_returned(comparison: Comparison) -> str:
    if comparison.run.error or comparison.run.value is not None:
        return ""
    if any(run.value is not None for run in comparison.runs):
        return "on this input the function ends without reaching a return."
    return RETURNS_NONE if returns_something(comparison.answer) else NO_RETURN


def unused_argument(comparison: Comparison) -> str:
    if comparison.exercise.use:  # Its cases are not the answer's arguments.
        return ""
    if unused := unused_parameters(comparison.answer, len(comparison.exercise.cases[0])):
        return f"your function never uses {' or '.join(unused)}, and the answer depends on it."
    return ""


def notebook_variable(comparison: Comparison) -> str:
    for name, value in globals_used(comparison.answer).items():
        if isinstance(value, np.ndarray) or hasattr(value, "loc"):
            return f"it reads the notebook's {name}. Work from the arguments alone."
    return ""
