"""Notice when an answer that should be written from scratch leans on finished code."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import FrameType
from typing import Any

import numpy as np

from log_odds.checker.reading_code import globals_used, modules_imported

FINISHED_PACKAGES = {"helpers", "scipy", "sklearn", "statsmodels"}


def named_in(answer: Any) -> list[str]:
    """The finished packages that the answer's code mentions, or that it inherits from."""
    values = [*getattr(answer, "__mro__", [answer]), *globals_used(answer).values()]
    return _finished([*map(module_of, values), *modules_imported(answer)])


def watch_calls(called: list[str]) -> AbstractContextManager[None]:
    """Add to `called` each finished package that runs, however it was reached."""

    def on_event(frame: FrameType, event: str, argument: Any) -> None:
        if event == "call" and (module := frame.f_globals.get("__name__")) not in seen:
            seen.add(module)
            # pandas asks SciPy whether a table is sparse, through no wish of the learner's.
            called.extend(package for package in _finished([module]) if package != "scipy")

    seen: set[Any] = set()
    return profiling(on_event)


@contextmanager
def profiling(on_event: Callable[[FrameType, str, Any], None]) -> Iterator[None]:
    previous = sys.getprofile()
    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(previous)


def module_of(value: Any) -> Any:
    if isinstance(value, np.ufunc):
        from_scipy = getattr(sys.modules.get("scipy.special"), value.__name__, None) is value
        return "scipy" if from_scipy else "numpy"
    return value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None)


def _finished(modules: list[Any]) -> list[str]:
    # A check of a smaller piece, or a plot for debugging, lends the answer nothing.
    harmless = ("helpers.exercises", "helpers.plots")
    names = [str(module) for module in modules if not str(module).startswith(harmless)]
    return [package for name in names if (package := name.partition(".")[0]) in FINISHED_PACKAGES]
