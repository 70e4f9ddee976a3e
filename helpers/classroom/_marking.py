"""Mark one notebook. The learner's kernel gives results, and this process judges them."""

import ast
import json
import re
import shutil
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from helpers.classroom._course import COURSE
from helpers.classroom._notebooks import Lesson, code_in
from helpers.classroom._plan import (
    Code,
    Probe,
    definitions_only,
    given_functions,
    plan,
    statements_in,
)
from helpers.classroom._probe import BORROWED, SECONDS, UNTOUCHED
from helpers.classroom._submissions import Notebook
from helpers.classroom._unseen import key_for, pieces_of, with_unseen
from helpers.classroom._values import decode
from helpers.exercises import _EXERCISES
from helpers.exercises._compare import first_difference
from helpers.exercises._exercise import Exercise
from helpers.exercises._running import run_all
from helpers.exercises._verdict import Verdict

MOST_KERNELS, MOST_ERRORS_NOTED, MOST_REPORT_BYTES = 6, 3, 5_000_000
PRIVATE = re.compile(r"^[^#\n]*(_EXERCISES|\.EXERCISES|_BY_NOTEBOOK|exercises\._)", re.MULTILINE)
NOT_REACHED = Verdict("Not checked", "Grading stopped before it came to this.")
TAMPERED = Verdict("Wrong", "The notebook reaches into the checker, so this earns no mark.")
_one_at_a_time = threading.Lock()


class Limits(NamedTuple):
    seconds: int
    gigabytes: int
    cancelled: threading.Event


@dataclass
class Marks:
    lesson: Lesson
    verdicts: dict[str, Verdict]
    notes: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(verdict.status == "Right" for verdict in self.verdicts.values())


def mark(notebook: Notebook, seed: str, limits: Limits) -> Marks:
    marker = _Marker(notebook, seed)
    for _ in range(MOST_KERNELS):
        if not marker.steps or limits.cancelled.is_set():
            break
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            marker.run_in(Path(scratch), limits)
    return marker.marks()


class _Marker:
    """Runs the plan. When a step loses the kernel, the plan is mended and can be run again."""

    def __init__(self, notebook: Notebook, seed: str) -> None:
        self.lesson, self.cells, self.seed = notebook.lesson, notebook.cells, seed
        self.steps = [] if notebook.is_untouched else plan(self.lesson, self.cells)
        self.given = given_functions(self.lesson, self.cells)
        self.verdicts: dict[str, Verdict] = {}
        self.errors: dict[int | None, str] = {}
        self.notes: list[str] = []

    def run_in(self, scratch: Path, limits: Limits) -> None:
        # Only now, so that the command can say what to install if nbgrader is missing.
        from helpers.classroom._kernel import new_kernel

        shutil.copytree(COURSE / "data", scratch / "data")
        (folder := (scratch / self.lesson.path).parent).mkdir(parents=True)
        step = None
        try:
            with new_kernel(folder, *limits) as kernel:
                for step in list(self.steps):
                    if isinstance(step, Probe):
                        self._probe(kernel.run, step, scratch / "report.json")
                        self.steps.remove(step)
                    elif error := kernel.run(step.source):
                        self.errors[step.number] = error
                        # An answer lower down may not need the line that failed.
                        for statement in statements_in(step.source):
                            kernel.run(ast.unparse(statement))
            self.steps = []
        except RuntimeError as stop:
            if step is None:  # It never started, through no fault of the learner's.
                self.notes.append(f"the grader could not start Python ({stop})")
            else:
                self._do_without(step, str(stop))

    def marks(self) -> Marks:
        waiting = {step.name for step in self.steps if isinstance(step, Probe)}
        verdicts = {
            name: self.verdicts.get(name, NOT_REACHED if name in waiting else UNTOUCHED)
            for name, _, _ in self.lesson.slots
        }
        errors = [f"cell {number} raised {error}" for number, error in self.errors.items()]
        notes = [*self.notes, *errors[:MOST_ERRORS_NOTED]]
        if len(errors) > MOST_ERRORS_NOTED:
            notes.append(f"{len(errors) - MOST_ERRORS_NOTED} more cell(s) raised errors")
        if self.steps:
            notes.append(f"given up after {MOST_KERNELS} tries")
        if any(PRIVATE.search(cell["source"]) for cell in code_in(self.cells)):
            notes.append("it uses the checker's private names")
            # A value cannot show where it came from.
            for name, verdict in verdicts.items():
                if verdict.status == "Right" and pieces_of(_EXERCISES[name])[0].is_by_hand:
                    verdicts[name] = TAMPERED
        for name, verdict in verdicts.items():
            if "was stopped after" in verdict.summary or verdict.status == "Not checked":
                notes.append(f"{name}: {verdict.summary.removesuffix('.')}")
            elif verdict.summary == BORROWED:
                notes.append(f"{name}: {verdict.cause.removesuffix('.')}")
        return Marks(self.lesson, verdicts, notes)

    def _do_without(self, step: Code | Probe, offence: str) -> None:
        if isinstance(step, Probe):
            self.steps.remove(step)
            self.notes.append(f"{step.name} {offence}")
            self._keep(step.name, Verdict("Wrong", f"Your answer {offence}, and had to be ended."))
            return
        self.notes.append(f"cell {step.number} {offence}")
        saved = definitions_only(step.source)
        rest = replace(step, source=saved if saved != step.source else "")
        self.steps[self.steps.index(step)] = rest

    def _probe(self, run: Callable[..., str], probe: Probe, path: Path) -> None:
        earlier = self.verdicts.get(probe.name, UNTOUCHED)
        # At the end, only an answer that wanted a name from a later cell gets another try.
        if earlier.status == "Right" or (not probe.number and "NameError" not in repr(earlier)):
            return
        key = key_for(self.seed, probe.name)
        arguments = (str(path), probe.name, probe.expressions, key, self.given)
        call = f"__import__('importlib').import_module('{__package__}._probe').report{arguments!r}"
        path.unlink(missing_ok=True)
        error = run(call, extra_seconds=2 * SECONDS)
        verdict = _read_verdict(path, probe.name, key, error)
        if verdict.status == "Wrong" and (raised := self.errors.get(probe.number)):
            verdict = replace(verdict, evidence=verdict.evidence | {"its cell": raised})
        self._keep(probe.name, verdict)

    def _keep(self, name: str, verdict: Verdict) -> None:
        """Of several tries, a right one counts, or else the first that was a real attempt."""
        earlier = self.verdicts.get(name, UNTOUCHED)
        if verdict.status == "Right" or (
            earlier.status == "Not attempted" and verdict != UNTOUCHED
        ):
            self.verdicts[name] = verdict


def _read_verdict(path: Path, name: str, key: int, error: str) -> Verdict:
    try:
        with path.open("rb") as file:
            report = json.loads(file.read(MOST_REPORT_BYTES))
        status, evidence = report["status"], report["evidence"].items()
        if status == "Right" and not _results_agree(decode(report["results"]), name, key):
            return Verdict("Wrong", "Its results are not right when compared outside the notebook.")
        return Verdict(
            status if status in ("Right", "Not attempted", "Not checked") else "Wrong",
            str(report["summary"]),
            {str(label): str(text) for label, text in evidence},
            str(report["cause"]),
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Verdict(
            "Not checked", f"The checker could not run in this notebook. {error}".strip()
        )


def _results_agree(results: Any, name: str, key: int) -> bool:
    with _one_at_a_time:  # Running a case changes the process's warning filters.
        right = _right_results(name, key)
    return all(
        first_difference(got, wanted, piece) is None
        for (piece, values), theirs in zip(right, results, strict=True)
        for got, wanted in zip(theirs, values, strict=True)
    )


@cache
def _right_results(name: str, key: int) -> list[tuple[Exercise, list[Any]]]:
    pieces = pieces_of(with_unseen(name, key))
    return [(piece, [run.value for run in run_all(piece.solve, piece)]) for piece in pieces]
