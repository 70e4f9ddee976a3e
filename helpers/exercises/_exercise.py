"""What an exercise is made of, and the causes that several exercises share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Function = Callable[..., Any]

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


@dataclass(frozen=True)
class Exercise:
    """A task, defined by behaviour.

    solve: a right answer. Its parameter names label the failing input.
    cases: argument tuples, smallest first. Lists of numbers are passed as arrays.
    mistakes: a cause, and a function that behaves as an answer with that fault does.
    symptoms: a cause, and a test of (got, expected), for faults with no one behaviour.
    starter: in a find-the-bug task, how the code behaves as handed out.
    """

    solve: Function
    cases: Sequence[tuple[Any, ...]]
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    symptoms: Mapping[str, Callable[[Array, Array], Any]] = field(default_factory=dict)
    starter: Function | None = None
    tolerance: float = 1e-8

    @property
    def is_by_hand(self) -> bool:
        return self.cases == [()]


def by_hand(value: Any, mistakes: Mapping[str, Any], tolerance: float = 0.0051) -> Exercise:
    """A task whose answer is a value, right to two decimal places unless `tolerance` differs."""
    lookalikes = {cause: constant(wrong) for cause, wrong in mistakes.items()}
    return Exercise(constant(value), [()], lookalikes, tolerance=tolerance)


def constant(value: Any) -> Function:
    return lambda: value


def not_finite(got: Array, expected: Array) -> bool:
    return not np.isfinite(got).all()
