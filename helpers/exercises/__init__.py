"""Check an answer to one of the lessons' exercises."""

from difflib import get_close_matches
from importlib import import_module
from pkgutil import iter_modules

from IPython.display import display

from helpers.exercises._judge import judge
from helpers.exercises._verdict import Result

__all__ = ["check"]

_EXERCISES = {
    name: exercise
    for module in iter_modules(__path__)
    if module.name.startswith("_lesson")
    for name, exercise in import_module(f"{__name__}.{module.name}").EXERCISES.items()
}


def check(name: str, answer: object) -> Result:
    """Show whether `answer` is not attempted, right or wrong; return `.passed` and `.message`."""
    if not isinstance(name, str):
        raise TypeError('The name of the exercise comes first, as in check("sigmoid", my_sigmoid).')
    if name not in _EXERCISES:
        near = get_close_matches(name.lower(), _EXERCISES, n=3, cutoff=0.5)
        advice = f"Did you mean {' or '.join(map(repr, near))}?"
        raise ValueError(
            f"No exercise is called {name!r}. "
            + (advice if near else f"The names are {', '.join(_EXERCISES)}.")
        )
    verdict = judge(_EXERCISES[name], answer)
    display(verdict)
    return Result(verdict.status == "Right", repr(verdict))
