"""The part of grading that runs in the learner's kernel, where nothing can be trusted."""

import json
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

from helpers.classroom._unseen import pieces_of, with_unseen
from helpers.classroom._values import encode
from helpers.exercises import _earlier_than, _running
from helpers.exercises._judge import _described, judge
from helpers.exercises._verdict import Verdict

SECONDS = 20  # More than `check` allows: there are more cases, and the machine is busy.
ANSWER_KEYS = tuple(f"helpers.exercises._{part}" for part in ("lesson", "project", "maths"))
STAND_INS = ("stand_in.<locals>.model", "<lambda>.<locals>.<lambda>")  # Given as arguments.
# A package, and its function that does the whole of an exercise. __main__ is the lesson itself.
FINISHED = {
    "auc": ("sklearn", "roc_auc_score"),
    "cross_entropy": ("helpers", "cross_entropy"),
    "gradient": ("__main__", "gradient"),
    "sigmoid": ("helpers", "sigmoid"),
}


def examine(
    name: str, expression: str, key: int, given: Collection[str]
) -> tuple[Verdict, list[list[Any]]]:
    """The verdict on the notebook's `expression` and, if it is Right, each piece's results.

    `given` names the functions that the lesson itself defines.
    """
    try:
        answer = eval(expression, vars(sys.modules["__main__"]))
    except Exception as error:
        return Verdict("Wrong", "There is no answer to mark.", {"error": _described(error)}), []
    task = with_unseen(name, key)
    usual, _running.SECONDS = _running.SECONDS, SECONDS
    try:
        verdict = judge(task, answer, _earlier_than(name))
    finally:
        _running.SECONDS = usual
    if verdict.status != "Right":
        return verdict, []

    pieces, trial = pieces_of(task), _running.Trial(3 * SECONDS)
    borrowed = _not_theirs(answer, given) if pieces[0].takes in ("function", "class") else []
    with _watch(name, given, borrowed):
        results = [[run.value for run in trial.run_all(answer, piece)] for piece in pieces]
    if borrowed:
        summary = "Its results are right, but the mark is for code of your own."
        return Verdict("Wrong", summary, cause=f"the work is done by {borrowed[0]}."), []
    return verdict, results


def report(path: str, name: str, expression: str, key: int, given: Collection[str]) -> None:
    """For log-odds-grade, which compares the results again in a process of its own."""
    verdict, results = examine(name, expression, key, given)
    Path(path).write_text(json.dumps(asdict(verdict) | {"results": encode(results)}))


def _not_theirs(answer: Any, given: Collection[str]) -> list[str]:
    while isinstance(answer, partial):
        answer = answer.func
    home = answer if hasattr(answer, "__name__") else type(answer)
    is_theirs = getattr(home, "__module__", "") == "__main__" and home.__name__ not in given
    return [] if is_theirs else [f"{home.__name__}, which you did not write in this notebook"]


@contextmanager
def _watch(name: str, given: Collection[str], borrowed: list[str]) -> Iterator[None]:
    """Add to `borrowed` any call of the checker's own answers, or of the finished function."""

    def on_event(frame: FrameType, event: str, argument: Any) -> None:
        if event != "call" or borrowed:
            return
        module, code = str(frame.f_globals.get("__name__")), frame.f_code
        if (module.partition(".")[0], code.co_name) == FINISHED.get(name):
            if module != "__main__" or code.co_name in given:
                borrowed.append(code.co_name)
        elif module.startswith(ANSWER_KEYS) and code.co_qualname not in STAND_INS:
            caller = frame.f_back and frame.f_back.f_globals.get("__name__")
            if caller == "__main__":
                borrowed.append("the checker's own answer")

    previous = sys.getprofile()
    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(previous)
