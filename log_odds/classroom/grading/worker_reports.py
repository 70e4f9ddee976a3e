"""Turn what a learner's process reports of an answer into a verdict, taking no Right on trust."""

import re
import threading
from functools import cache
from pathlib import Path
from typing import Any

from log_odds.checker.compare.pieces import first_difference
from log_odds.checker.random_case import Case
from log_odds.checker.run.calls import run_all
from log_odds.checker.show.verdict import Verdict
from log_odds.checker.task import Exercise, steps_of
from log_odds.classroom.grading.unseen import with_unseen
from log_odds.classroom.grading.values import decode

DISAGREES = Verdict("Wrong", "Its results are not right when compared outside the notebook.")
GARBLED = Verdict("Not marked", "The checker could not run in this notebook.")
_one_at_a_time = threading.Lock()


def verdict_in(report: dict[str, Any], name: str, key: int, scratch: Path) -> Verdict:
    try:
        status = report["status"]
        if status == "Right" and not _results_agree(decode(report["results"]), name, key):
            return DISAGREES
        evidence = report["evidence"].items()
        return Verdict(
            status if status in ("Right", "Wrong", "Not attempted") else "Not marked",
            readable(report["summary"], scratch),
            {readable(label, scratch): readable(text, scratch) for label, text in evidence},
            readable(report["cause"], scratch),
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
        return GARBLED


def readable(text: object, scratch: Path) -> str:
    """With no temporary file's name, half a character, or control code of a terminal's."""
    text = re.sub(rf"{re.escape(str(scratch))}[/\\](\w+[/\\])*", "", str(text)[:2_000])
    text = re.sub(r"<ipython-input-[\w-]+>, |\(<ipython-input-[\w-]+>\)", "", text)
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)


def _results_agree(results: Any, name: str, key: int) -> bool:
    with _one_at_a_time:  # Running a case changes the process's warning filters.
        right = _right_results(name, key)
    return all(
        _is_right(got, wanted, step, case)
        for (step, values), theirs in zip(right, results, strict=True)
        for got, wanted, case in zip(theirs, values, step.cases, strict=True)
    )


def _is_right(got: Any, wanted: Any, step: Exercise, case: Case) -> bool:
    if step.assess:
        return step.assess(got, *case).passed
    return first_difference(got, wanted, step) is None


@cache
def _right_results(name: str, key: int) -> list[tuple[Exercise, list[Any]]]:
    steps = steps_of(with_unseen(name, key))
    return [(step, [run.value for run in run_all(step.solve, step)]) for step in steps]
