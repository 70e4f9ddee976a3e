"""The part of grading that runs in the learner's process, where nothing can be trusted."""

import time
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from functools import partial
from types import FrameType
from typing import Any

import numpy as np

from log_odds.checker.judge import judge
from log_odds.checker.run.borrowing import FINISHED_PACKAGES, module_of, profiling
from log_odds.checker.run.guards import GuardedRunner
from log_odds.checker.show.report import STOPPED
from log_odds.checker.show.verdict import Verdict
from log_odds.checker.task import Task, steps_of
from log_odds.checker.tasks import TASKS, earlier_than
from log_odds.classroom.grading.unseen import with_unseen

SECONDS = 12  # More than `check` allows, since this machine may be slower than the learner's.
UNSEEN_SECONDS = 100  # There are several times as many cases.
UNTOUCHED = Verdict("Not attempted", "No cell of yours answers this.")
BORROWED = "Its results are right, but the mark is for code of your own."
ANSWER_KEYS = ("log_odds.checker.tasks", "log_odds.checker.maths", "log_odds.checker.visits")
STAND_INS = ("stand_in.<locals>.model", "<lambda>.<locals>.<lambda>")  # Given as arguments.
# A package, and its function that does the whole of an exercise. __main__ is the lesson itself.
FINISHED = {
    "auc": ("sklearn", "roc_auc_score"),
    "gradient": ("__main__", "gradient"),
}


def examine(
    name: str, answers: Sequence[Any], key: int, given: Collection[str]
) -> tuple[Verdict, list[list[Any]]]:
    """The verdict on the best of the answers and, if it is Right, each step's results.

    `given` names the functions that the lesson itself defines.
    """
    verdicts = []
    for answer in {id(answer): answer for answer in answers}.values():
        verdict, results = _try(name, answer, key, given)
        if verdict.status == "Right":
            return verdict, results
        verdicts.append(verdict)
    attempts = [verdict for verdict in verdicts if verdict.status != "Not attempted"]
    return [*attempts, *verdicts, UNTOUCHED][0], []


def _judged(task: Task, name: str, answer: Any, seconds: int) -> Verdict:
    """An answer is called endless only if the machine has let it run."""
    worked_before = time.process_time()
    for allowed in (seconds, 3 * seconds):
        verdict = judge(task, answer, earlier_than(name), allowed)
        if STOPPED not in verdict.summary or time.process_time() - worked_before > seconds / 2:
            return verdict
    return Verdict("Not marked", "It ran out of time, but the machine may have been too busy.")


def _try(
    name: str, answer: Any, key: int, given: Collection[str]
) -> tuple[Verdict, list[list[Any]]]:
    task = with_unseen(name, key)
    verdict = _judged(TASKS[name], name, answer, SECONDS)
    if verdict.status == "Right":
        verdict = _judged(task, name, answer, UNSEEN_SECONDS)
    if verdict.status != "Right":
        return verdict, []

    steps = steps_of(task)
    runner = GuardedRunner(3 * UNSEEN_SECONDS)
    borrowed = _not_theirs(answer, given) if steps[0].takes in ("function", "class") else []
    with _watch(name, given, borrowed):
        results = [[run.value for run in runner.run_all(answer, step)] for step in steps]
    if borrowed:
        return Verdict("Wrong", BORROWED, cause=f"the work is done by {borrowed[0]}."), []
    return verdict, results


def _not_theirs(answer: Any, given: Collection[str]) -> list[str]:
    while isinstance(answer, partial | np.vectorize):
        answer = answer.func if isinstance(answer, partial) else answer.pyfunc
    name = getattr(answer, "__name__", "")
    home = str(module_of(answer))
    if home == "__main__":
        is_borrowed = name in given
    else:
        is_borrowed = home.partition(".")[0] in {*FINISHED_PACKAGES, "log_odds"}
    return [f"{name}, which you did not write"] if is_borrowed else []


def _watch(name: str, given: Collection[str], borrowed: list[str]) -> AbstractContextManager[None]:
    """Add to `borrowed` any call of the checker's own answers, or of the finished function."""

    def on_event(frame: FrameType, event: str, argument: Any) -> None:
        if event != "call" or borrowed:
            return
        module = str(frame.f_globals.get("__name__"))
        code = frame.f_code
        if (module.partition(".")[0], code.co_name) == FINISHED.get(name):
            if module != "__main__" or code.co_name in given:
                borrowed.append(code.co_name)
        elif module.startswith(ANSWER_KEYS) and code.co_qualname not in STAND_INS:
            caller = frame.f_back and frame.f_back.f_globals.get("__name__")
            if caller == "__main__":
                borrowed.append("the checker's own answer")

    return profiling(on_event)
