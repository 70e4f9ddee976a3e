"""The verdict for each way in which a check can end."""

from dataclasses import replace
from typing import Literal

from log_odds.checker.brief import described
from log_odds.checker.compare.comparison import Comparison
from log_odds.checker.compare.pieces import NUMBERS, Piece, WrongCount, WrongKind, WrongLabels
from log_odds.checker.random_case import Case
from log_odds.checker.show.evidence import evidence_of, input_of, line_of
from log_odds.checker.show.verdict import Verdict
from log_odds.checker.task import Array, Assessment, Exercise, Task, Unusable, steps_of

NO_ANSWER = Verdict("Not attempted", "Replace the ... with your answer, and run the cell again.")
NO_CODE = Verdict("Not attempted", "Replace the ... with your code, and run the cell again.")
STOPPED = "was stopped after"
WHAT_TO_GIVE = {
    "value": "This exercise asks for a value, and was given a function.",
    "model": "Give check a Keras model, such as keras.Sequential builds.",
    "handover": "Give check the dictionary, with its model, threshold and expected loss.",
    "function": "Give check the function itself: its name, with no brackets.",
    "class": "Give check the class itself: its name, with no brackets.",
}


def right(task: Task) -> Verdict:
    if isinstance(task, Exercise) and task.is_by_hand:
        return Verdict("Right", "That is the value.")
    cases = sum(len(step.cases) for step in steps_of(task))
    return Verdict("Right", f"It passes all {cases} cases.")


def wrong(comparison: Comparison, cause: str) -> Verdict:
    return Verdict("Wrong", _summary(comparison), evidence_of(comparison), cause)


def of(assessment: Assessment) -> Verdict:
    status: Literal["Right", "Wrong"] = "Right" if assessment.passed else "Wrong"
    return Verdict(status, assessment.summary, assessment.findings)


def untried(error: BaseException) -> Verdict:
    if isinstance(error, Unusable):
        return Verdict("Wrong", "It cannot be tried as it stands.", cause=str(error))
    summary = "Your model raised an error. It is given new rows, with every column but the label."
    return Verdict("Wrong", summary, {"error": described(error)} | line_of(error))


def wrong_thing(exercise: Exercise) -> Verdict:
    return Verdict("Wrong", WHAT_TO_GIVE[exercise.takes])


def bug_untouched(comparison: Comparison) -> Verdict:
    summary = "The bug that it came with is still there:"
    return Verdict("Not attempted", summary, evidence_of(comparison))


def stopped(exercise: Exercise, case: Case, error: BaseException, seconds: float) -> Verdict:
    summary = f"Your code {STOPPED} {seconds} seconds."
    if exercise.takes == "handover":
        return Verdict("Wrong", summary, cause="the model is too slow, or is fitted at each call.")
    cause = "a loop that never ends. Does each pass bring it closer to its way out?"
    return Verdict("Wrong", summary, input_of(exercise, case) | line_of(error), cause)


def borrowed(package: str) -> Verdict:
    cause = f"it calls on {package}. Write the calculation out yourself."
    return Verdict("Wrong", "This milestone is to be written from scratch.", cause=cause)


def at_step(verdict: Verdict, label: str, number: int, count: int) -> Verdict:
    step = f"Step {number} of {count} is the first that fails" if count > 1 else "The test"
    return replace(verdict, summary=f"{step}: {label}. {verdict.summary}")


def at_earlier_milestone(verdict: Verdict, called: str, number: int) -> Verdict:
    blame = f"It uses {called}, which does not pass milestone {number}. Start there."
    return replace(verdict, summary=f"{blame} {verdict.summary}")


def not_checked(error: Exception) -> Verdict:
    summary = "The checker itself failed. That is the course's fault, and not your answer's."
    return Verdict("Not checked", summary, {"error": described(error)})


def _summary(comparison: Comparison) -> str:
    exercise = comparison.exercise
    run = comparison.run
    piece = comparison.difference
    if isinstance(run.error, Unusable):
        return "It cannot be tried as it stands."
    if run.error:
        return "Your code raised an error."
    if run.value is None:
        return "Your function returned None."
    if piece is None and exercise.quiet and run.overflowed:
        return "It overflowed on the way to its answer, and this task asks for no warnings."
    if piece is None:
        return "Your function changed an argument, and this task asks it not to."
    if complaint := _complaint_of_form(piece):
        return complaint
    return "That is not the value." if exercise.is_by_hand else "The smallest case that fails:"


def _complaint_of_form(piece: Piece) -> str:
    match piece.misfit:
        case WrongKind(asked_for) if asked_for == NUMBERS:
            return "The answer is not made of numbers in the form that the task asks for."
        case WrongKind(asked_for):
            return f"Expected {asked_for}."
        case WrongCount(names):
            listed = f" ({', '.join(names)})" if names else ""
            count = len(piece.got) if isinstance(piece.got, tuple | list) else 1
            return f"Expected {len(piece.wanted)} things{listed}, and got {count}."
        case WrongLabels(axis):
            return f"The {axis} are not the right ones."
    if piece.is_numeric and not piece.lines_up:
        return f"Expected {_shape(piece.wanted)}, and got {_shape(piece.got)}."
    return ""


def _shape(array: Array) -> str:
    return "one number" if array.ndim == 0 else f"shape {array.shape}"
