"""Notebooks that are quick to mark. The main one has three cells and two exercises."""

import ast
from dataclasses import replace

from log_odds.classroom.course.catalogue import ExerciseCell, Lesson, lessons
from log_odds.classroom.course.statements import DEFINITIONS, statements_in
from log_odds.classroom.grading.marking import mark
from log_odds.classroom.grading.process import Limits
from log_odds.classroom.grading.submissions import Notebook
from tests.log_odds.classroom.course.test_statements import as_cells

OPENING = ["import numpy as np", "def given(z): return 1 / (1 + np.exp(abs(z)))"]
STUBS = ["doubt = ...", "score = ..."]
EXERCISES = [ExerciseCell("doubt", "doubt", "c3"), ExerciseCell("log_odds_by_hand", "score", "c4")]
RIGHT = "def doubt(z): return 1 / (1 + np.exp(abs(z)))"
WRONG = "def doubt(z): return -1 / (1 + np.exp(abs(z)))"
CHECK = "from helpers.exercises import check\n"


def lesson_with(opening=OPENING, exercises=EXERCISES):
    heading = {"cell_type": "markdown", "id": "title", "source": "# Task"}
    return Lesson("notebooks/02_x.ipynb", [heading, *as_cells([*opening, *STUBS])], exercises)


def marked(
    workplace, *sources, opening=OPENING, exercises=EXERCISES, limits=None, counts=(), **facts
):
    cells = as_cells([*opening, *sources])
    for cell, count in zip(cells[len(opening) :], counts, strict=False):
        cell["execution_count"] = count
    notebook = Notebook("a.ipynb", lesson_with(opening, exercises), cells, **facts)
    return mark(notebook, "seed", replace(workplace, limits=limits or Limits()))


def statuses(marks):
    letters = {"Right": "R", "Wrong": "W", "Not attempted": "N", "Not marked": "?"}
    return "".join(letters[verdict.status] for verdict in marks.verdicts.values())


def without_the_exposition(notebook):
    """Keep a lesson's functions and exercises, and none of its slow imports, fits or figures."""
    opening, *code = (cell for cell in notebook.cells if cell.cell_type == "code")
    opening.source = f"import numpy as np\n{CHECK}"
    exercise_ids = {exercise.cell_id for lesson in lessons() for exercise in lesson.exercises}
    for cell in code:
        if cell.id not in exercise_ids and "nbgrader" not in cell.metadata:
            kept = [node for node in statements_in(cell.source) if isinstance(node, DEFINITIONS)]
            cell.source = "\n".join(map(ast.unparse, kept))
    notebook.cells = [notebook.cells[0], opening, *(cell for cell in code if cell.source)]
    return notebook
