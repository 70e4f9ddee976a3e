"""The program that runs in the sandbox: it runs what it is sent, and tries the answers.

It reads a request from each line of its input, and writes a line in reply. Once a learner's code
has run here, none of it can be trusted.
"""

import json
import os
import sys
from collections import defaultdict
from dataclasses import asdict
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from helpers import exercises
from log_odds.checker.brief import described
from log_odds.classroom.grading.probe import examine
from log_odds.classroom.grading.stand_ins import earlier_milestones_right
from log_odds.classroom.grading.values import encode

MOST_ANSWERS = 10  # Of those that one statement gives to `check` under one name.
UNSET = object()


class Shell(InteractiveShell):
    """Runs magics as a notebook does, and shows nothing."""

    system = InteractiveShell.system_raw

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        pass

    def ask_exit(self) -> None:
        sys.exit()


class Worker:
    def __init__(self) -> None:
        self.shell = Shell.instance(config=Config(HistoryManager={"enabled": False}))
        self.untried: dict[str, list[Any]] = defaultdict(list)
        self.last_checked: dict[str, Any] = {}
        self.last_bound: dict[str, Any] = {}
        self.before_cell: dict[str, Any] = {}
        self._record_checks()

    def enter(self, folder: str, modules: str) -> dict[str, Any]:
        os.chdir(folder)
        sys.path[:] = ["", *sys.path, modules]
        return {}

    def run(self, source: str) -> dict[str, Any]:
        result = self.shell.run_cell(source)
        error = result.error_before_exec or result.error_in_exec
        return {"error": described(error) if error else "", "to_try": list(self.untried)}

    def end_cell(self, variables: dict[str, str], is_theirs: bool) -> dict[str, Any]:
        """Take as an answer each of the exercises' `variables` that a learner's cell has set."""
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")  # As Jupyter does.
        for name, variable in variables.items():
            answer = self.shell.user_ns.get(variable, UNSET)
            if is_theirs and answer is not UNSET and answer is not self.before_cell.get(name):
                self.last_bound[name] = answer
                if answer is not self.last_checked.get(name, UNSET):
                    self.untried[name].append(answer)
            self.before_cell[name] = answer
        return {"to_try": list(self.untried)}

    def try_new(self, name: str, key: int, given: list[str]) -> dict[str, Any]:
        return _report(name, self.untried.pop(name, []), key, given)

    def pass_over(self, name: str) -> dict[str, Any]:
        self.untried.pop(name, None)
        return {}

    def try_again(self, name: str, key: int, given: list[str]) -> dict[str, Any]:
        """What an answer calls may have been corrected since."""
        answers = [last[name] for last in (self.last_checked, self.last_bound) if name in last]
        return _report(name, answers, key, given)

    def try_alone(self, name: str, key: int, given: list[str], wrong: list[str]) -> dict[str, Any]:
        """As if the `wrong` milestones before it were right."""
        with earlier_milestones_right(wrong, self.shell.user_ns):
            return self.try_again(name, key, given)

    def _record_checks(self) -> None:
        """Keep what `check` is given, however it is called, and whatever becomes of its name."""
        real_check = exercises.check

        def check(name: str, answer: object) -> Any:
            result = real_check(name, answer)
            self.last_checked[name] = answer
            if result.passed or len(self.untried[name]) < MOST_ANSWERS:
                self.untried[name].append(answer)
            return result

        exercises.check = check


def _report(name: str, answers: list[Any], key: int, given: list[str]) -> dict[str, Any]:
    verdict, results = examine(name, answers, key, given)
    return asdict(verdict) | {"results": encode(results)}


def _cap(memory: int, file_size: int) -> None:
    """The grader measures both as well. These stop what would outrun it."""
    if sys.platform == "linux":
        import resource

        caps = {
            resource.RLIMIT_DATA: memory,
            resource.RLIMIT_FSIZE: file_size,
            resource.RLIMIT_CORE: 0,
        }
        for kind, cap in caps.items():
            hard = resource.getrlimit(kind)[1]
            cap = cap if hard == resource.RLIM_INFINITY else min(cap, hard)
            resource.setrlimit(kind, (cap, cap))


def main() -> None:
    _cap(*map(int, sys.argv[1:]))
    worker, own_process = Worker(), os.getpid()
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    for stream in range(3):  # A learner's input() and print() must not reach the grader.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    for request in requests:
        method, arguments = json.loads(request)
        reply = getattr(worker, method)(*arguments)
        if os.getpid() != own_process:  # The learner has forked.
            os._exit(0)
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


if __name__ == "__main__":
    # Loaded again under its own name, since IPython takes over __main__ for the notebook.
    from log_odds.classroom.grading import worker as this_module

    this_module.main()
