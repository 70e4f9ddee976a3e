"""Check an answer to an exercise of the lessons, or to a milestone of the projects."""

from dataclasses import dataclass

from log_odds.checker import tasks as _tasks  # It holds the right answers.
from log_odds.checker.judge import judge
from log_odds.checker.show.verdict import Verdict

__all__ = ["check", "ready"]

_passed: dict[str, bool] = {}


@dataclass(frozen=True)
class CheckResult:
    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def _ipython_display_(self) -> None:
        """Show nothing at the end of a cell: `check` has already shown the verdict."""


def check(name: str, answer: object) -> CheckResult:
    """Show whether `answer` is not attempted, right or wrong; return `.passed` and `.message`."""
    _require_name(name)
    earlier = _tasks.earlier_than(name)
    verdict = judge(_tasks.TASKS[name], answer, earlier)
    _passed[name] = verdict.status == "Right"
    _display(verdict)
    return CheckResult(_passed[name], repr(verdict))


def ready(*names: str) -> bool:
    """Whether each of `names` was right when last checked. If not, show which are missing."""
    for name in names:
        _require_name(name)
    numbers = {name: len(_tasks.earlier_than(name)) + 1 for name in names}
    missing = [
        f"milestone {numbers[name]} ({getattr(_tasks.TASKS[name], 'called', name)})"
        for name in sorted(names, key=numbers.__getitem__)
        if not _passed.get(name)
    ]
    if not missing:
        return True
    *others, last = missing
    listed = f"{', '.join(others)} and {last}" if others else last
    when = "their checks say" if others else "its check says"
    _display(Verdict("Waiting", f"This cell needs {listed}. Run it again when {when} Right."))
    return False


def _require_name(name: object) -> None:
    if not isinstance(name, str):
        raise TypeError('The name of the exercise comes first, as in check("doubt", my_doubt).')


def _display(verdict: Verdict) -> None:
    from IPython.display import display  # A kernel has it already, and a script may never need it.

    display(verdict)
