"""Check an answer to an exercise of the lessons, or to a milestone of the projects."""

from difflib import get_close_matches
from importlib import import_module
from pkgutil import iter_modules

from helpers.exercises._exercise import Exercise, Milestone
from helpers.exercises._judge import judge
from helpers.exercises._verdict import Result, Verdict

__all__ = ["check", "ready"]

_BY_NOTEBOOK: list[dict[str, Exercise | Milestone]] = [
    import_module(f"{__name__}.{module.name}").EXERCISES
    for module in iter_modules(__path__)
    if module.name.startswith(("_lesson", "_project"))
]
_EXERCISES = {name: task for tasks in _BY_NOTEBOOK for name, task in tasks.items()}
_passed: dict[str, bool] = {}


def check(name: str, answer: object) -> Result:
    """Show whether `answer` is not attempted, right or wrong; return `.passed` and `.message`."""
    earlier = _earlier_than(name)
    verdict = judge(_EXERCISES[name], answer, earlier)
    _passed[name] = verdict.status == "Right"
    _display(verdict)
    return Result(_passed[name], repr(verdict))


def ready(*names: str) -> bool:
    """Whether each of `names` was right when last checked. If not, show which are missing."""
    numbers = {name: len(_earlier_than(name)) + 1 for name in names}
    missing = [
        f"milestone {numbers[name]} ({getattr(_EXERCISES[name], 'called', name)})"
        for name in sorted(names, key=numbers.__getitem__)
        if not _passed.get(name)
    ]
    if missing:
        listed = " and ".join(filter(None, [", ".join(missing[:-1]), missing[-1]]))
        when = "its check says" if len(missing) == 1 else "their checks say"
        _display(Verdict("Waiting", f"This cell needs {listed}. Run it again when {when} Right."))
    return not missing


def _earlier_than(name: str) -> list[Exercise | Milestone]:
    """The tasks that come before `name` in its notebook."""
    if not isinstance(name, str):
        raise TypeError('The name of the exercise comes first, as in check("sigmoid", my_sigmoid).')
    for tasks in _BY_NOTEBOOK:
        if name in tasks:
            return list(tasks.values())[: list(tasks).index(name)]
    near = get_close_matches(name.lower(), _EXERCISES, n=3, cutoff=0.5)
    advice = f"Did you mean {' or '.join(map(repr, near))}?"
    raise ValueError(
        f"No exercise is called {name!r}. "
        + (advice if near else f"The names are {', '.join(_EXERCISES)}.")
    )


def _display(verdict: Verdict) -> None:
    from IPython.display import display  # A kernel has it already, and a script may never need it.

    display(verdict)
