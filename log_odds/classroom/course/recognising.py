"""Tell which lesson or project a learner's notebook is, whatever its name."""

import re

from log_odds.classroom.course.catalogue import Lesson, lessons
from log_odds.classroom.course.cells import Cell, names_checked

SOLUTIONS_OPENING = re.compile(r"# Solutions? to (lesson|project) \d+\n\nTh\w+ go(es)? with \[")


def identify(file_name: str, cells: list[Cell]) -> Lesson | None:
    """The lesson with the most exercises in common, or else with the same name or title."""
    names = names_checked(cells)
    ids = {cell["id"] for cell in cells}

    def likeness(lesson: Lesson) -> tuple[int, bool, float]:
        shared = sum(one.name in names or one.cell_id in ids for one in lesson.exercises)
        is_named = lesson.stem in file_name or _has_title(cells, lesson)
        return shared, is_named, shared / len(lesson.exercises)

    best = max(lessons(), key=likeness)
    return best if any(likeness(best)) else None


def is_solutions(cells: list[Cell]) -> bool:
    """A lesson into which their opening has been pasted is still the lesson."""
    is_lesson = any(_has_title(cells, lesson) for lesson in lessons())
    return not is_lesson and any(SOLUTIONS_OPENING.match(cell["source"]) for cell in cells)


def _has_title(cells: list[Cell], lesson: Lesson) -> bool:
    heading = f"# {lesson.title}"
    return any(cell["source"].partition("\n")[0] == heading for cell in cells)
