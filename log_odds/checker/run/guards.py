"""Run a learner's code, which may loop, print or exit."""

import io
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TextIO

from log_odds.checker.run.borrowing import watch_calls
from log_odds.checker.run.calls import Run, run
from log_odds.checker.run.time_limit import OutOfTime, call_within
from log_odds.checker.task import Exercise

PRINTED_CHARACTERS = 4_000


@dataclass
class GuardedRunner:
    """It rations time and printing over all the calls of one check.

    borrowed: with `from_scratch`, the finished packages that the answer has leaned on.
    """

    seconds: float
    seconds_used: float = 0
    characters_left: int = PRINTED_CHARACTERS
    from_scratch: bool = False
    borrowed: list[str] = field(default_factory=list)

    @property
    def seconds_left(self) -> float:
        return self.seconds - self.seconds_used

    def run_all(self, answer: Any, exercise: Exercise) -> list[Run]:
        """A run for each case, ending early with one that had to be stopped."""
        if exercise.is_by_hand:
            return [Run(answer) for _ in exercise.cases]
        function = partial(exercise.use, answer) if exercise.use else answer
        runs = []
        for case in exercise.cases:
            runs.append(run(partial(self._call, function), case))
            if isinstance(runs[-1].error, OutOfTime):
                break
        return runs

    def _call(self, function: Any, *arguments: Any) -> Any:
        start = time.perf_counter()
        try:
            with ExitStack() as guards:
                guards.enter_context(redirect_stdout(_RationedOutput(self, sys.stdout)))
                guards.enter_context(_exit_raises())
                if self.from_scratch:
                    guards.enter_context(watch_calls(self.borrowed))
                return call_within(self.seconds_left, lambda: function(*arguments))
        finally:
            self.seconds_used += time.perf_counter() - start


class _RationedOutput(io.TextIOBase):
    """Passes on a learner's debugging output, until a runaway loop would swamp the page."""

    def __init__(self, runner: GuardedRunner, stream: TextIO) -> None:
        self.runner = runner
        self.stream = stream

    def write(self, text: str) -> int:
        if (left := self.runner.characters_left) > 0:
            self.runner.characters_left -= len(text)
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
