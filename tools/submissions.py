"""Notebooks as learners hand them in, for the grader's tests and its benchmark."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from log_odds.classroom.course.catalogue import Lesson, lessons
from log_odds.classroom.course.files import COURSE
from log_odds.classroom.grading.assignments import solution_code


def lesson_called(label: str) -> Lesson:
    return next(lesson for lesson in lessons() if lesson.label == label)


def answered(label: str, **sources: str) -> NotebookNode:
    """The lesson, with the cell of each named exercise replaced."""
    lesson = lesson_called(label)
    notebook = nbformat.read(COURSE / lesson.path, as_version=4)
    cells = {cell.id: cell for cell in notebook.cells}
    for name, _, cell_id in lesson.exercises:
        cells[cell_id].source = sources.get(name, cells[cell_id].source)
    return notebook


def right_cells(label: str) -> dict[str, str]:
    lesson = lesson_called(label)
    code = solution_code(lesson)
    # Lesson 00 imports check in its exercise's own cell.
    opening = "from helpers.exercises import check\n" if label == "00" else ""
    return {
        name: f'{opening}{code[name]}\n\ncheck("{name}", {variable})'
        for name, variable, _ in lesson.exercises
    }


def solved(label: str, **sources: str) -> NotebookNode:
    return answered(label, **right_cells(label) | sources)


def hand_in(folder: Path, label: str, notebook: NotebookNode) -> Path:
    path = folder / f"{lesson_called(label).stem}.ipynb"
    folder.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    return path
