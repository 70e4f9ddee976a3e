"""The rows under a verdict: the input, the two results, and where they part."""

import inspect
import re
import sys
import traceback

import numpy as np

from log_odds.checker.brief import brief, described
from log_odds.checker.compare.comparison import Comparison
from log_odds.checker.compare.pieces import Piece, WrongLabels, close
from log_odds.checker.random_case import Case
from log_odds.checker.task import Exercise, Unusable

NOT_THE_LEARNERS = {"helpers", "log_odds", *sys.stdlib_module_names}


def evidence_of(comparison: Comparison) -> dict[str, str]:
    exercise, run = comparison.exercise, comparison.run
    if exercise.is_by_hand:  # To show the expected value would be to do the exercise.
        return {}
    rows = input_of(exercise, exercise.cases[comparison.failing[0]])
    if run.error and not isinstance(run.error, Unusable):
        rows["expected"] = brief(comparison.expected)
        rows["error"] = described(run.error)
        rows |= line_of(run.error)
    elif comparison.difference:
        rows["expected"] = brief(comparison.expected)
        rows["came back"] = brief(run.value)
        if place := _place(comparison.difference, exercise):
            rows["wrong at"] = place
    return rows


def input_of(exercise: Exercise, case: Case) -> dict[str, str]:
    names = inspect.signature(exercise.solve).parameters
    given = [f"{name} = {brief(part)}" for name, part in zip(names, case, strict=False)]
    separator = "\n" if any("\n" in part for part in given) else ", "
    return {"input": separator.join(given)} if given else {}


def line_of(error: BaseException) -> dict[str, str]:
    """The last line of the learner's own that was running."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    lines = traceback.extract_tb(error.__traceback__)
    for frame, line in reversed(list(zip(frames, lines, strict=False))):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        is_installed = re.search(r"(site|dist)-packages|\.pyx$", line.filename)
        if not is_installed and package not in NOT_THE_LEARNERS:
            where = "" if line.name.startswith("<") else f"  (in {line.name})"
            return {"at": (line.line or f"line {line.lineno}") + where}
    return {}


def _place(piece: Piece, exercise: Exercise) -> str:
    """Where in a result the first difference lies, unless a glance would show it."""
    spot = ""
    if isinstance(piece.misfit, WrongLabels):
        spot = piece.misfit.detail
    elif piece.lines_up and (piece.labels or piece.wanted.size > 4):
        index = tuple(np.argwhere(~close(piece.got, piece.wanted, exercise))[0].tolist())
        names = [axis[at] for axis, at in zip(piece.labels, index, strict=False)] or list(index)
        spot = f"{brief(names)} is {brief(piece.got[index])}, not {brief(piece.wanted[index])}"
    return ": ".join(filter(None, [piece.where, spot]))
