"""Call an answer on a case, and record what it did."""

import copy
import io
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass, field
from typing import Any, TextIO

import numpy as np

from helpers.exercises._borrowing import watch_calls
from helpers.exercises._exercise import Exercise, Function, Made
from helpers.exercises._time_limit import Stopped, call_within

SECONDS = 8
PRINTED_CHARACTERS = 4_000


@dataclass
class Run:
    """What one call did."""

    value: Any = None
    error: BaseException | None = None
    overflowed: bool = False
    changed_arguments: bool = False
    seconds: float = 0


@dataclass
class Trial:
    """The time and the printing that a learner's code is allowed, over all the calls of a check."""

    seconds: float
    characters: int = PRINTED_CHARACTERS
    from_scratch: bool = False
    borrowed: list[str] = field(default_factory=list)

    def run_all(self, answer: Any, exercise: Exercise) -> list[Run]:
        """A run for each case, ending early with one that had to be stopped."""
        runs = []
        for case in exercise.cases:
            runs.append(self.run(answer, exercise, case))
            if isinstance(runs[-1].error, Stopped):
                break
        return runs

    def run(self, answer: Any, exercise: Exercise, case: tuple[Any, ...]) -> Run:
        if exercise.is_by_hand:
            return Run(answer)

        def call(*arguments: Any) -> Any:
            return exercise.use(answer, *arguments) if exercise.use else answer(*arguments)

        def guarded(*arguments: Any) -> Any:
            with ExitStack() as guards:
                guards.enter_context(redirect_stdout(_Rationed(self, sys.stdout)))
                guards.enter_context(_exit_raises())
                if self.from_scratch:
                    guards.enter_context(watch_calls(self.borrowed))
                return call_within(self.seconds, lambda: call(*arguments))

        result = run(guarded, case)
        self.seconds -= result.seconds
        return result


def run_all(function: Function, exercise: Exercise) -> list[Run]:
    """Run one of the course's own functions, which needs no guards."""
    return [run(function, case) for case in exercise.cases]


def run(function: Function, case: tuple[Any, ...]) -> Run:
    arguments, result = arguments_of(case), Run()
    before, start = _contents(arguments), time.perf_counter()
    with warnings.catch_warnings(record=True) as caught, np.errstate(all="warn", under="ignore"):
        warnings.simplefilter("always")
        try:
            result.value = function(*arguments)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # SystemExit too, which is just a wrong answer.
            result.error = error
    result.seconds = time.perf_counter() - start
    result.overflowed = isinstance(result.error, OverflowError) or any(
        "overflow" in str(warning.message) for warning in caught
    )
    result.changed_arguments = _contents(arguments) != before
    return result


def arguments_of(case: tuple[Any, ...]) -> list[Any]:
    """New objects for each call, so that no answer can spoil a case."""
    made = [np.array(part) if isinstance(part, list) else part for part in case]
    return [part.make() if isinstance(part, Made) else copy.deepcopy(part) for part in made]


def _contents(arguments: list[Any]) -> list[str]:
    """Rounded, since a number that is nudged and put back may differ in its last digit."""
    arrays = [np.asarray(part) for part in arguments if hasattr(part, "__array__")]
    with np.errstate(over="ignore"):
        return [repr((a.round(12) + 0 if a.dtype.kind == "f" else a).tolist()) for a in arrays]


class _Rationed(io.TextIOBase):
    """Passes on a learner's debugging output, until a runaway loop would swamp the page."""

    def __init__(self, trial: Trial, stream: TextIO) -> None:
        self.trial, self.stream = trial, stream

    def write(self, text: str) -> int:
        if (left := self.trial.characters) > 0:
            self.trial.characters -= len(text)
            cut = "" if len(text) < left else "\n(The rest of what it printed is hidden.)\n"
            self.stream.write(text[:left] + cut)
        return len(text)


@contextmanager
def _exit_raises() -> Iterator[None]:
    """In a notebook, exit() and quit() would shut the kernel down instead of raising."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        yield
        return
    shell.ask_exit = sys.exit
    try:
        yield
    finally:
        del shell.ask_exit
