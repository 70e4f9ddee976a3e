"""What exercises and milestones are made of, and the causes that several of them share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from log_odds.checker.random_case import Case, RandomCase

Array = NDArray[Any]


class Function(Protocol):
    """Callable[..., Any], against which mypy cannot infer a dictionary of unlike lambdas."""

    def __call__(self, *arguments: Any, **named: Any) -> Any: ...


OVERFLOW = "overflow. exp was given a score above 709; arrange for it to see none above 0."
FLIPPED_SIGN = "a flipped sign."
SUM_FOR_MEAN = "a sum where the mean is needed. Divide by the number of points."
LOG_BASE = "the wrong log base. The course uses natural logs: np.log, or ln on a calculator."
SWAPPED_WEIGHTS = "swapped weights. w[0] multiplies x₁ and w[1] multiplies x₂."
STARTED_AT_ONE = "a sum started at 1. A product starts at 1, but a sum of logs starts at 0."
COLUMN_AGAINST_ROW = (
    "a column broadcast against a row. Shapes (m, 1) and (m,) combine into an m × m table, "
    "which pairs every score with every label."
)


class Assessment(NamedTuple):
    passed: bool
    summary: str
    findings: dict[str, str]


@dataclass(frozen=True)
class Exercise:
    """A task, defined by behaviour.

    solve: gives the right result: numbers, a string, a dictionary, a pandas table or column, or a
        tuple of these. Its parameter names label the failing input.
    cases: argument tuples, smallest first. Lists of numbers are passed as arrays.
    draw: makes a random case, for grading. It must ask nothing that the task's text does not. A
        value worked by hand has none, and nor has a step of a milestone that tests an edge.
    mistakes: a cause, and a function that gives the results of an answer with that fault.
    symptoms: a cause, and a test of (got, expected), for faults with no one behaviour.
    starter: in a find-the-bug task, the code exactly as the lesson hands it out.
    bug: the cause to give when an attempt still behaves as `starter` does.
    agrees: replaces the comparison of (got, expected) within `tolerance`.
    parts: names for the parts of a tuple.
    use: gets a result from (answer, *case), where calling the answer is not enough.
    assess: for a task with no one right result, judges (result, *case) in place of a comparison.
    takes: what `check` is to be given.
    quiet, keeps_arguments: demands that the task's text must state: no overflow on the way, and
        no change to an argument.
    """

    solve: Function
    cases: Sequence[Case]
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    symptoms: Mapping[str, Callable[[Any, Any], Any]] = field(default_factory=dict)
    starter: Function | None = None
    bug: str = ""
    tolerance: float = 1e-8
    agrees: Callable[[Array, Array], Any] | None = None
    parts: Sequence[str] = ()
    use: Function | None = None
    assess: Callable[..., Assessment] | None = None
    takes: Literal["value", "function", "class", "model", "handover"] = "function"
    quiet: bool = False
    keeps_arguments: bool = False
    draw: Callable[[RandomCase], Case] | None = None

    @property
    def is_by_hand(self) -> bool:
        return self.takes == "value"


@dataclass(frozen=True)
class Milestone:
    """A larger task, judged one step at a time.

    called: the name that the notebook gives to the answer, by which later answers use it.
    steps: what each step shows, and its exercise, with the most basic first.
    from_scratch: whether an answer may not call `helpers` or a library of models.
    """

    called: str
    steps: Mapping[str, Exercise]
    from_scratch: bool = True


Task = Exercise | Milestone


def steps_of(task: Task) -> list[Exercise]:
    return [task] if isinstance(task, Exercise) else list(task.steps.values())


@dataclass(frozen=True)
class Deferred:
    """An argument that is built when a case is run: it has state, or needs a heavy import."""

    make: Callable[[], Any]
    shown_as: str = ""


class Unusable(Exception):
    """Raised by an exercise's `use`, with the cause, when an answer gives it nothing to compare."""


def by_hand(value: Any, mistakes: Mapping[str, Any]) -> Exercise:
    """A task whose answer is a value, which may be rounded to two or more decimal places."""
    lookalikes = {cause: constant(wrong) for cause, wrong in mistakes.items()}
    return Exercise(constant(value), [()], lookalikes, agrees=rounds_to, takes="value")


def rounds_to(got: Array, expected: Array) -> Array:
    """A value must be right to the places that it gives, or to one part in a thousand."""
    gap = np.abs(got - expected)
    rounded = [(np.round(got, places) == got) & (gap < 0.501 / 10**places) for places in (2, 3, 4)]
    return np.any(rounded, axis=0) | (gap <= np.clip(np.abs(expected) / 1_000, 1e-9, 0.005))


def constant(value: Any) -> Function:
    return lambda *case: value


def not_finite(got: Array, expected: Array) -> bool:
    return not np.isfinite(got).all()
