"""Take an answer through the four steps, each once and in order: run, compare, explain, show."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from log_odds.checker.brief import brief, described
from log_odds.checker.compare.comparison import Comparison
from log_odds.checker.compare.pieces import pieces
from log_odds.checker.explain.causes import likely_cause
from log_odds.checker.random_case import Case
from log_odds.checker.reading_code import globals_used, is_stub, same_code
from log_odds.checker.run.borrowing import named_in
from log_odds.checker.run.calls import Run, run_all
from log_odds.checker.run.guards import GuardedRunner
from log_odds.checker.run.time_limit import OutOfTime
from log_odds.checker.show import report
from log_odds.checker.show.verdict import Verdict
from log_odds.checker.task import Exercise, Function, Milestone, Task

SECONDS = 8
# With less time left than this, a right answer to an earlier milestone could be called endless.
SECONDS_TO_LOOK_BACK = 2


def judge(
    task: Task, answer: Any, earlier: Sequence[Task] = (), seconds: float = SECONDS
) -> Verdict:
    """`earlier` holds the tasks before this one, whose answers this one may be built on."""
    if answer is ... or answer is None:
        return report.NO_ANSWER
    runner = GuardedRunner(seconds)
    try:
        if isinstance(task, Exercise):
            return _judge_exercise(task, answer, runner)
        verdict = _judge_milestone(task, answer, runner)
        if verdict.status == "Right" or is_stub(answer):
            return verdict
        return _blame_earlier(answer, earlier, runner) or verdict
    except Exception as error:  # The answer's own errors are caught where it is run.
        return report.not_checked(error)


def _judge_exercise(exercise: Exercise, answer: Any, runner: GuardedRunner) -> Verdict:
    if is_stub(answer):
        return report.NO_CODE
    if not _is_what_it_takes(exercise, answer):
        return report.wrong_thing(exercise)

    right = _right_runs(exercise)
    runs = runner.run_all(answer, exercise)
    if isinstance(error := runs[-1].error, OutOfTime):
        return report.stopped(exercise, exercise.cases[len(runs) - 1], error, runner.seconds)
    if all(run.value is ... or isinstance(run.error, NotImplementedError) for run in runs):
        return report.NO_CODE
    if exercise.assess:
        return _assessed(exercise.assess, exercise.cases, runs)

    comparison = Comparison(exercise, answer, runs, right)
    if not comparison.failing:
        return report.right(exercise)
    if exercise.starter and same_code(answer, exercise.starter):
        return report.bug_untouched(comparison)

    cause = likely_cause(comparison)
    return report.wrong(comparison, cause)


def _assessed(assess: Function, cases: Sequence[Case], runs: list[Run]) -> Verdict:
    """The verdict on the first case that fails, or else on the last."""
    for case, run in zip(cases, runs, strict=True):
        verdict = report.untried(run.error) if run.error else report.of(assess(run.value, *case))
        if verdict.status != "Right":
            break
    return verdict


def _judge_milestone(milestone: Milestone, answer: Any, runner: GuardedRunner) -> Verdict:
    runner.from_scratch = milestone.from_scratch
    runner.borrowed = named_in(answer) if milestone.from_scratch else []
    for number, (label, exercise) in enumerate(milestone.steps.items(), start=1):
        # A project's later cells use their data again, and its opening makes this demand.
        verdict = _judge_exercise(replace(exercise, keeps_arguments=True), answer, runner)
        if runner.borrowed:
            return report.borrowed(runner.borrowed[0])
        if verdict.status == "Right":
            continue
        if is_stub(answer) or not _is_what_it_takes(exercise, answer):
            return verdict
        return report.at_step(verdict, label, number, len(milestone.steps))
    return report.right(milestone)


def _blame_earlier(answer: Any, earlier: Sequence[Task], runner: GuardedRunner) -> Verdict | None:
    """The verdict on the first earlier milestone that the answer uses, and that fails."""
    used = globals_used(answer)
    runner.characters_left = 0
    for number, task in enumerate(earlier, start=1):
        if runner.seconds_left < SECONDS_TO_LOOK_BACK:
            break
        if isinstance(task, Milestone) and task.called in used:
            verdict = _judge_milestone(task, used[task.called], runner)
            if verdict.status != "Right":
                return report.at_earlier_milestone(verdict, task.called, number)
    return None


def _right_runs(exercise: Exercise) -> list[Run]:
    runs = run_all(exercise.solve, exercise)
    for run in runs:
        if run.error:
            raise RuntimeError(f"its own answer raised {described(run.error)}")
        for piece in pieces(run.value, run.value):
            if piece.misfit or (piece.is_numeric and np.isnan(piece.wanted).any()):
                raise RuntimeError(f"its own answer gave {brief(run.value)}")
    return runs


def _is_what_it_takes(exercise: Exercise, answer: Any) -> bool:
    is_model = hasattr(answer, "get_weights") and not inspect.isclass(answer)
    if exercise.takes == "value":
        return not callable(answer)
    if exercise.takes == "handover":
        return isinstance(answer, Mapping)
    if exercise.takes == "model":
        return is_model
    return callable(answer) and not is_model
