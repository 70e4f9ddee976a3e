"""Run an answer on a task's cases, and give the verdict."""

import inspect
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from helpers.exercises import _running
from helpers.exercises._attempt import Attempt
from helpers.exercises._borrowing import named_in
from helpers.exercises._causes import diagnose
from helpers.exercises._code import globals_used, is_stub, same_code
from helpers.exercises._compare import Piece, pieces, place
from helpers.exercises._exercise import Exercise, Milestone, Unusable
from helpers.exercises._running import Run, Trial, run_all
from helpers.exercises._show import input_of, line_of, show
from helpers.exercises._time_limit import Stopped
from helpers.exercises._verdict import Verdict

Task = Exercise | Milestone

NO_ANSWER = Verdict("Not attempted", "Replace the ... with your answer, and run the cell again.")
NO_CODE = Verdict("Not attempted", "Replace the ... with your code, and run the cell again.")


def judge(task: Task, answer: Any, earlier: Sequence[Task] = ()) -> Verdict:
    """`earlier` holds the tasks before this one, whose answers this one may be built on."""
    if answer is ... or answer is None:
        return NO_ANSWER
    trial = Trial(_running.SECONDS)
    try:
        if isinstance(task, Exercise):
            return _judge_exercise(task, answer, trial)
        verdict = _judge_milestone(task, answer, trial)
        if verdict.status == "Right" or is_stub(answer):
            return verdict
        return _blame_earlier(answer, earlier, trial) or verdict
    except Exception as error:  # The answer's own errors are caught where it is run.
        summary = "The checker itself failed. That is the course's fault, and not your answer's."
        return Verdict("Not checked", summary, {"error": _described(error)})


def _judge_milestone(milestone: Milestone, answer: Any, trial: Trial) -> Verdict:
    trial.from_scratch = milestone.from_scratch
    trial.borrowed = named_in(answer) if milestone.from_scratch else []
    count = len(milestone.pieces)
    for number, (label, exercise) in enumerate(milestone.pieces.items(), start=1):
        # A project's later cells use their data again, and its opening makes this demand.
        verdict = _judge_exercise(replace(exercise, keeps_arguments=True), answer, trial)
        if trial.borrowed:
            cause = f"it calls on {trial.borrowed[0]}. Write the calculation out yourself."
            return Verdict("Wrong", "This milestone is to be written from scratch.", cause=cause)
        if verdict.status == "Right":
            continue
        if is_stub(answer) or _wrong_thing(exercise, answer):
            return verdict
        step = f"Step {number} of {count} is the first that fails" if count > 1 else "The test"
        return replace(verdict, summary=f"{step}: {label}. {verdict.summary}")
    cases = sum(len(exercise.cases) for exercise in milestone.pieces.values())
    return Verdict("Right", f"It passes all {cases} cases.")


def _blame_earlier(answer: Any, earlier: Sequence[Task], trial: Trial) -> Verdict | None:
    """The verdict on the first earlier milestone that the answer uses, and that fails."""
    used = globals_used(answer)
    trial.characters = 0
    for number, task in enumerate(earlier, start=1):
        # With little time left, a right answer to the earlier one could be called endless.
        if isinstance(task, Milestone) and task.called in used and trial.seconds > 2:
            verdict = _judge_milestone(task, used[task.called], trial)
            if verdict.status != "Right":
                blame = (
                    f"It uses {task.called}, which does not pass milestone {number}. Start there."
                )
                return replace(verdict, summary=f"{blame} {verdict.summary}")
    return None


def _judge_exercise(exercise: Exercise, answer: Any, trial: Trial) -> Verdict:
    if is_stub(answer):
        return NO_CODE
    if complaint := _wrong_thing(exercise, answer):
        return Verdict("Wrong", complaint)
    right = _right_runs(exercise)
    runs = trial.run_all(answer, exercise)
    if isinstance(stopped := runs[-1].error, Stopped):
        evidence = input_of(exercise, exercise.cases[len(runs) - 1]) | line_of(stopped)
        summary = f"Your code was stopped after {_running.SECONDS} seconds."
        cause = "a loop that never ends. Does each pass bring it closer to its way out?"
        return Verdict("Wrong", summary, evidence, cause)
    if all(run.value is ... or isinstance(run.error, NotImplementedError) for run in runs):
        return NO_CODE

    attempt = Attempt(exercise, answer, runs, right)
    if not attempt.failing:
        passed = f"It passes all {len(runs)} cases."
        return Verdict("Right", "That is the value." if exercise.is_by_hand else passed)
    if exercise.starter and same_code(answer, exercise.starter):
        summary = "The bug that it came with is still there:"
        return Verdict("Not attempted", summary, _evidence(attempt))
    cause, suspect = diagnose(attempt, trial.seconds)
    evidence = _evidence(attempt) | ({"look at": suspect} if suspect else {})
    return Verdict("Wrong", _summary(attempt), evidence, cause)


def _right_runs(exercise: Exercise) -> list[Run]:
    runs = run_all(exercise.solve, exercise)
    for run in runs:
        if run.error:
            raise RuntimeError(f"its own answer raised {_described(run.error)}")
        for piece in pieces(run.value, run.value):
            if piece.misfit or (piece.is_numeric and np.isnan(piece.wanted).any()):
                raise RuntimeError(f"its own answer gave {show(run.value)}")
    return runs


def _wrong_thing(exercise: Exercise, answer: Any) -> str:
    is_model = hasattr(answer, "get_weights") and not inspect.isclass(answer)
    if exercise.takes == "value":
        return "This exercise asks for a value, and was given a function." * callable(answer)
    if exercise.takes == "model":
        return "" if is_model else "Give check a Keras model, such as keras.Sequential builds."
    if is_model or not callable(answer):
        return f"Give check the {exercise.takes} itself: its name, with no brackets."
    return ""


def _summary(attempt: Attempt) -> str:
    run, piece = attempt.run, attempt.difference
    if isinstance(run.error, Unusable):
        return "It cannot be tried as it stands."
    if run.error:
        return "Your code raised an error."
    if run.value is None:
        return "Your function returned None."
    if piece is None and attempt.exercise.quiet and run.overflowed:
        return "It overflowed on the way to its answer, and this task asks for no warnings."
    if piece is None:
        return "Your function changed an argument, and this task asks it not to."
    if piece.misfit:
        return piece.misfit[0]
    if piece.is_numeric and not piece.lines_up:
        return f"Expected {_shape(piece.wanted)}, and got {_shape(piece.got)}."
    return (
        "That is not the value." if attempt.exercise.is_by_hand else "The smallest case that fails:"
    )


def _evidence(attempt: Attempt) -> dict[str, str]:
    exercise, run, first = attempt.exercise, attempt.run, attempt.failing[0]
    if exercise.is_by_hand:  # To show the expected value would be to do the exercise.
        return {}
    rows = input_of(exercise, exercise.cases[first])
    if isinstance(run.error, Unusable):
        return rows
    if run.error is None and attempt.difference is None:
        return rows
    rows["expected"] = show(attempt.right[first].value)
    if run.error:
        return rows | {"error": _described(run.error)} | line_of(run.error)
    return rows | {"came back": show(run.value)} | _place(attempt.difference, exercise)


def _place(piece: Piece | None, exercise: Exercise) -> dict[str, str]:
    spot = place(piece, exercise) if piece else ""
    return {"wrong at": spot} if spot else {}


def _shape(array: Any) -> str:
    return "one number" if array.ndim == 0 else f"shape {array.shape}"


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"[:500]
