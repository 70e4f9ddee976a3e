"""From what running a notebook has found to its marks, and the notes for the teacher."""

import re
from dataclasses import replace

from log_odds.checker.show.report import STOPPED
from log_odds.checker.show.verdict import Verdict
from log_odds.checker.task import steps_of
from log_odds.checker.tasks import TASKS
from log_odds.classroom.grading.marks import NOT_MARKED, Marks
from log_odds.classroom.grading.probe import BORROWED, UNTOUCHED
from log_odds.classroom.grading.running import Findings, Runner
from log_odds.classroom.grading.submissions import Notebook
from log_odds.classroom.grading.workplace import Workplace

MOST_NOTED = 3
# A notebook's only way to the checker is `helpers.exercises`' `check` and `ready`.
REACHES_INTO_CHECKER = re.compile(
    r"^[^#\n]*(\blog_odds\.checker\b|\bfrom log_odds import\b"
    r"|helpers\.exercises(\._| import .*\b_)|\b_tasks\.(TASKS|BY_NOTEBOOK)\b)",
    re.MULTILINE,
)
COLAB_SET_UP = "# @title Run this first"  # It needs a network, and the course is here already.
LACKING = ("NameError", "ModuleNotFoundError", "ImportError")
TAMPERED = Verdict("Wrong", "The notebook reaches into the checker, so this earns no mark.")
IN_DOUBT = Verdict("Not marked", "The grader could not run this notebook whole.")


def mark(notebook: Notebook, seed: str, workplace: Workplace) -> Marks:
    if not notebook.their_cells:
        return Marks.all_alike(notebook.lesson, UNTOUCHED)
    found = Runner(notebook, seed, workplace).run()
    marks = Marks(notebook.lesson, {}, _notes_on_cells(notebook, found))
    is_tampered = any(REACHES_INTO_CHECKER.search(c["source"]) for c in notebook.code.values())
    if is_tampered:
        marks.notes.append("it uses the checker's private names")
    for name in found.verdicts:
        verdict = _settled(name, notebook, found)
        # A value, or a fitted model, cannot show where it came from.
        is_untraceable = steps_of(TASKS[name])[0].takes in ("value", "handover")
        if is_tampered and verdict.status == "Right" and is_untraceable:
            verdict = TAMPERED
        marks.verdicts[name] = verdict
        if note := _note_on(verdict, name in notebook.saved_as_right):
            marks.notes.append(f"{notebook.lesson.heading_of(name)}: {note.removesuffix('.')}")
    return marks


def _settled(name: str, notebook: Notebook, found: Findings) -> Verdict:
    verdict = found.verdicts[name]
    if verdict.status in ("Right", NOT_MARKED):
        return verdict
    if found.doubts:
        return IN_DOUBT

    cells = [number for number in notebook.their_cells if name in notebook.answered_in(number)]
    mishaps = [*map(found.stops.get, cells), *map(found.errors.get, cells)]
    if mishap := next(filter(None, mishaps), ""):
        if verdict.status == "Not attempted":
            verdict = Verdict("Wrong", "There is no answer to mark.")
        verdict = replace(verdict, evidence=verdict.evidence | {"its cell": mishap})

    if "came back" in verdict.evidence and not found.stops:  # It ran, and gave a wrong result.
        return verdict
    # The learner may have had a package or its earlier version, a file, or a cell since deleted.
    errors = [mishap, verdict.evidence.get("error", "")]
    lacks_module = any(e.startswith("ModuleNotFound") for e in [*errors, *found.errors.values()])
    ran_for_them = any(errors) and name in notebook.saved_as_right
    if ran_for_them or (lacks_module and any(error.startswith(LACKING) for error in errors)):
        summary = "It cannot run here, but it may have run in the learner's own Python."
        return Verdict("Not marked", summary, verdict.evidence)
    return verdict


def _notes_on_cells(notebook: Notebook, found: Findings) -> list[str]:
    errors = [
        f"cell {number} raised {error}"
        for number, error in found.errors.items()
        if not notebook.code[number]["source"].startswith(COLAB_SET_UP)
    ]
    if len(errors) > MOST_NOTED:
        errors[MOST_NOTED:] = [f"{len(errors) - MOST_NOTED} more cell(s) raised errors"]
    stops = [f"cell {number} {what}" for number, what in found.stops.items()]
    return [*found.doubts[:MOST_NOTED], *stops, *errors]


def _note_on(verdict: Verdict, saw_right: bool) -> str:
    if verdict.status == "Right" or verdict is IN_DOUBT:
        return ""
    if verdict.status == NOT_MARKED:
        return " ".join(filter(None, [verdict.summary, verdict.evidence.get("error")]))
    if verdict.summary == BORROWED:
        return verdict.cause
    if saw_right:
        return "its saved output says Right, but its code does not pass"
    return verdict.summary if STOPPED in verdict.summary else ""
