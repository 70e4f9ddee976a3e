"""The part of grading that runs in the learner's kernel, where nothing can be trusted."""

import json
import sys
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from helpers import exercises
from helpers.classroom._unseen import pieces_of, with_unseen
from helpers.classroom._values import encode
from helpers.exercises import _earlier_than, _running
from helpers.exercises._borrowing import FINISHED as PACKAGES
from helpers.exercises._borrowing import _home, profiling
from helpers.exercises._judge import _described, judge
from helpers.exercises._verdict import Verdict

SECONDS = 20  # More than `check` allows: there are more cases, and the machine is busy.
UNTOUCHED = Verdict("Not attempted", "No cell of yours answers this.")
BORROWED = "Its results are right, but the mark is for code of your own."
ANSWER_KEYS = tuple(f"helpers.exercises._{part}" for part in ("lesson", "project", "maths"))
STAND_INS = ("stand_in.<locals>.model", "<lambda>.<locals>.<lambda>")  # Given as arguments.
# A package, and its function that does the whole of an exercise. __main__ is the lesson itself.
FINISHED = {
    "auc": ("sklearn", "roc_auc_score"),
    "cross_entropy": ("helpers", "cross_entropy"),
    "gradient": ("__main__", "gradient"),
    "sigmoid": ("helpers", "sigmoid"),
}


_checked: dict[str, tuple[Any, bool]] = {}


def record_checks() -> None:
    """Keep what `check` is given, however it is called, and whatever becomes of its name."""
    real_check = exercises.check

    def check(name: str, answer: object) -> Any:
        result = real_check(name, answer)
        if name not in _checked or not _checked[name][1]:
            _checked[name] = answer, result.passed
        return result

    exercises.check = check


def examine(
    name: str, expressions: Sequence[str], key: int, given: Collection[str]
) -> tuple[Verdict, list[list[Any]]]:
    """The verdict on the best answer to hand and, if it is Right, each piece's results.

    `given` names the functions that the lesson itself defines.
    """
    answers, failures = [_checked.pop(name)[0]] if name in _checked else [], []
    for expression in expressions:
        try:
            answers.append(eval(expression, vars(sys.modules["__main__"])))
        except Exception as error:
            evidence = {"error": _described(error)}
            failures.append(Verdict("Wrong", "There is no answer to mark.", evidence))
    verdicts = []
    for answer in {id(answer): answer for answer in answers}.values():
        verdict, results = _try(name, answer, key, given)
        if verdict.status == "Right":
            return verdict, results
        verdicts.append(verdict)
    return [*verdicts, *failures, UNTOUCHED][0], []


def report(path: str, *task: Any) -> None:
    """For log-odds-grade, which compares the results again in a process of its own."""
    verdict, results = examine(*task)
    Path(path).write_text(json.dumps(asdict(verdict) | {"results": encode(results)}))


def _try(
    name: str, answer: Any, key: int, given: Collection[str]
) -> tuple[Verdict, list[list[Any]]]:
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
        return Verdict("Wrong", BORROWED, cause=f"the work is done by {borrowed[0]}."), []
    return verdict, results


def _not_theirs(answer: Any, given: Collection[str]) -> list[str]:
    while isinstance(answer, partial | np.vectorize):
        answer = answer.func if isinstance(answer, partial) else answer.pyfunc
    name, home = getattr(answer, "__name__", ""), str(_home(answer))
    is_borrowed = name in given if home == "__main__" else home.partition(".")[0] in PACKAGES
    return [f"{name}, which you did not write"] * is_borrowed


def _watch(name: str, given: Collection[str], borrowed: list[str]) -> AbstractContextManager[None]:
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

    return profiling(on_event)
