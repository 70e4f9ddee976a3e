"""Run one notebook from top to bottom, and try each answer as it appears."""

import time
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from log_odds.checker.show.verdict import Verdict
from log_odds.classroom.course.cells import checks_in, code_in
from log_odds.classroom.course.statements import given_functions, split_up
from log_odds.classroom.grading.marks import best_of
from log_odds.classroom.grading.probe import UNTOUCHED
from log_odds.classroom.grading.process import ProcessLost
from log_odds.classroom.grading.submissions import Notebook
from log_odds.classroom.grading.unseen import key_for
from log_odds.classroom.grading.worker_reports import readable, verdict_in
from log_odds.classroom.grading.workplace import Workplace

MOST_STARTS = 10
MOST_TIMEOUTS = 30  # A whole notebook may take as long as this many statements at their limit.
ANSWER_SECONDS = 180  # The worker stops an endless answer sooner, unless it is stuck in C code.
CHECK_SECONDS = 10  # `check` has its own limit, which must be reached first.
PATIENCE = 3  # How many times as long a second try may take.
MACHINE_ERRORS = ("ModuleNotFoundError", "ImportError", "MemoryError", "OSError")


@dataclass
class Findings:
    """`errors` and `stops` are by cell, from 1. `doubts` are the grader's or machine's failures."""

    verdicts: dict[str, Verdict]
    errors: dict[int, str] = field(default_factory=dict)
    stops: dict[int, str] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)


class _StartAgain(Exception):
    pass


class Runner:
    """When a step loses the process, the notebook starts again: to retry it, or without it."""

    def __init__(self, notebook: Notebook, seed: str, workplace: Workplace) -> None:
        self.notebook = notebook
        self.seed = seed
        self.workplace = workplace
        lesson = notebook.lesson
        self.variables = {exercise.name: exercise.variable for exercise in lesson.exercises}
        self.given = given_functions(lesson, notebook.cells)
        self.course_statements = {
            statement
            for cell in code_in(lesson.cells)
            if not checks_in(cell["source"])
            for statement in split_up(cell["source"])
        }
        self.found = Findings(dict.fromkeys(self.variables, UNTOUCHED))
        self.retried: set[Hashable] = set()
        self.skipped: set[Hashable] = set()
        self.seconds = workplace.limits.seconds
        self.deadline = time.monotonic() + MOST_TIMEOUTS * max(self.seconds, 60)

    def run(self) -> Findings:
        for _ in range(MOST_STARTS):
            try:
                with suppress(_StartAgain), self.workplace.process_for(self.notebook) as process:
                    self.process = process
                    self._run_all()
                    return self.found
            except TimeoutError:
                failure = "the notebook took too long in all"
                break
            except (OSError, ProcessLost) as error:
                if "start" in self.retried:
                    failure = f"the grader could not run Python ({error})"
                    break
                self.retried.add("start")
        else:
            failure = f"the notebook was given up after {MOST_STARTS} starts"
        self.found.doubts.append(failure)
        return self.found

    def _run_all(self) -> None:
        for number in self.notebook.code:
            self._run_cell(number)
        self._try_unsolved("try_again")
        # A learner goes back and runs a cell again, once what it needs has been put right.
        for number in self.notebook.their_cells:
            if set(self.notebook.answered_in(number)) & set(self._unsolved()):
                self._run_cell(number)
        if self._unsolved() and (order := self.notebook.order_run()):
            for number in order:
                self._run_cell(number)
            self._try_unsolved("try_again")
        if self.notebook.lesson.is_project:
            self._try_unsolved("try_alone")

    def _unsolved(self) -> list[str]:
        """The exercises that the learner has worked on, and that are not yet right."""
        answered = {
            name for n in self.notebook.their_cells for name in self.notebook.answered_in(n)
        }
        return [
            name
            for name, verdict in self.found.verdicts.items()
            if verdict.status != "Right" and (verdict.status != "Not attempted" or name in answered)
        ]

    def _run_cell(self, number: int) -> None:
        for statement in split_up(self.notebook.code[number]["source"]):
            is_ours = statement in self.course_statements
            seconds = self.seconds + (CHECK_SECONDS if checks_in(statement) else 0)
            reply = self._step((number, statement), is_ours, seconds, "run", statement)
            if error := readable(reply.get("error", ""), self.process.scratch)[:200]:
                self.found.errors.setdefault(number, error)
                if is_ours and error.startswith(MACHINE_ERRORS):
                    self._doubt(f"the course's own code in cell {number} raised {error}")
            self._try_new(number, reply)
        is_theirs = number in self.notebook.their_cells
        reply = self._step((number, None), False, 60, "end_cell", self.variables, is_theirs)
        self._try_new(number, reply)

    def _try_new(self, number: int, reply: dict[str, Any]) -> None:
        to_try = reply.get("to_try")
        if not isinstance(to_try, list):
            return
        for name in self.variables:
            if name in to_try and not self._try(name, number, "try_new"):
                self._step((number, None), False, 60, "pass_over", name)

    def _try_unsolved(self, method: str) -> None:
        names = list(self.variables)
        for name in self._unsolved():
            earlier = names[: names.index(name)]
            wrong = [other for other in earlier if self.found.verdicts[other].status != "Right"]
            if method == "try_again":
                self._try(name, 0, method)
            elif wrong:
                self._try(name, 0, method, wrong)

    def _try(self, name: str, number: int, method: str, *more: Any) -> bool:
        """Whether it was tried."""
        step, before = (number, name, method), self.found.verdicts[name]
        if before.status == "Right" or step in self.skipped:
            return False
        key = key_for(self.seed, name)
        seconds = ANSWER_SECONDS + self.seconds
        try:
            report = self._ask(step, False, seconds, method, name, key, self.given, *more)
        except ProcessLost as lost:
            verdict = Verdict("Not marked" if lost.by_machine else "Wrong", f"Your code {lost}.")
            self.found.verdicts[name] = best_of([before, verdict])
            raise _StartAgain from None
        verdict = verdict_in(report, name, key, self.process.scratch)
        # On its own, a milestone's verdict names its own fault, and not an earlier one's.
        tries = [verdict, before] if method == "try_alone" else [before, verdict]
        if before is UNTOUCHED:
            tries = [verdict]
        self.found.verdicts[name] = best_of(tries)
        return True

    def _step(self, step: tuple[int, Any], is_ours: bool, *request: Any) -> dict[str, Any]:
        if step in self.skipped:
            return {}
        try:
            return self._ask(step, is_ours, *request)
        except ProcessLost as lost:
            number = step[0]
            if is_ours:
                self._doubt(f"the course's own code in cell {number} {lost}, twice")
            elif lost.by_machine:
                self._doubt(f"cell {number} {lost}, twice, and the machine may be the cause")
            else:
                self.found.stops.setdefault(number, str(lost))
            raise _StartAgain from None

    def _ask(self, step: Hashable, is_ours: bool, seconds: int, *request: Any) -> dict[str, Any]:
        """A loss that may be no fault of the learner's is given a second try before it counts."""
        if time.monotonic() > self.deadline:
            raise TimeoutError
        is_second_try = step in self.retried
        try:
            return self.process.ask(seconds, *request, patience=PATIENCE if is_second_try else 1)
        except ProcessLost as lost:
            if (is_ours or lost.by_machine) and not is_second_try:
                self.retried.add(step)
                raise _StartAgain from None
            self.skipped.add(step)
            raise

    def _doubt(self, reason: str) -> None:
        if reason not in self.found.doubts:
            self.found.doubts.append(reason)
