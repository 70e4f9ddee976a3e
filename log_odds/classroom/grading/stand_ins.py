"""Right versions of a project's milestones, so that a later one can be judged on its own."""

import inspect
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from log_odds.checker.task import Exercise, Function, Milestone
from log_odds.checker.tasks import TASKS


@contextmanager
def earlier_milestones_right(names: Iterable[str], notebook: dict[str, Any]) -> Iterator[None]:
    """For a while, the functions of those milestones in `notebook` are the checker's own."""
    theirs = dict(notebook)
    lent = {}
    for task in (TASKS[name] for name in names):
        if isinstance(task, Milestone):
            first = next(iter(task.steps.values()))
            if first.takes == "function" and not first.use:
                lent[task.called] = _stand_in(first, theirs.get(task.called))
    notebook.update(lent)
    try:
        yield
    finally:
        for called in lent:
            del notebook[called]
        notebook.update({called: theirs[called] for called in lent if called in theirs})


def _stand_in(exercise: Exercise, theirs: Any) -> Function:
    """It is called as the learner's function would be, with its names and its defaults."""
    signature = inspect.signature(theirs if inspect.isfunction(theirs) else exercise.solve)

    def stand_in(*arguments: Any, **named: Any) -> Any:
        bound = signature.bind(*arguments, **named)
        bound.apply_defaults()
        return exercise.solve(*bound.args[: len(exercise.cases[0])])

    return stand_in
