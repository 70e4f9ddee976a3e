"""What each exercise asks. Each file here holds one notebook's, as `EXERCISES`."""

from difflib import get_close_matches
from importlib import import_module
from pkgutil import iter_modules

from log_odds.checker.task import Task

BY_NOTEBOOK: list[dict[str, Task]] = [
    import_module(f"{__name__}.{module.name}").EXERCISES for module in iter_modules(__path__)
]
TASKS = {name: task for tasks in BY_NOTEBOOK for name, task in tasks.items()}


def earlier_than(name: str) -> list[Task]:
    """The tasks that come before `name` in its notebook."""
    for tasks in BY_NOTEBOOK:
        if name in tasks:
            return list(tasks.values())[: list(tasks).index(name)]
    if near := get_close_matches(name.lower(), TASKS, n=3, cutoff=0.5):
        advice = f"Did you mean {' or '.join(map(repr, near))}?"
    else:
        advice = f"The names are {', '.join(TASKS)}."
    raise ValueError(
        f"No exercise is called {name!r}. {advice} "
        "If the lesson has changed since you copied it, `log-odds --newer` gets you today's."
    )
