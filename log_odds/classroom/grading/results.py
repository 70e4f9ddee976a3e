"""Gather each learner's marks from their notebooks, and set the class's out as a table."""

from typing import Any

from log_odds.checker.show.verdict import Verdict
from log_odds.classroom.course.catalogue import Lesson
from log_odds.classroom.grading.marks import MISSING, NOT_MARKED, LearnerResult, Marks, best_of
from log_odds.classroom.grading.submissions import Submission

UNREAD = Verdict("Not marked", "A file that may have held this answer could not be read.")
MOST_NOTE_CHARACTERS = 2_000


def result_of(
    learner: str, submission: Submission, marks: list[Marks], lessons: list[Lesson]
) -> LearnerResult:
    """`marks` has an entry for each of the submission's notebooks. A right answer in any counts."""
    result = LearnerResult(learner, [], [*submission.unread, *submission.notes])
    for lesson in lessons:
        pairs = zip(submission.notebooks, marks, strict=True)
        copies = [(n.file_name, one) for n, one in pairs if one.lesson.path == lesson.path]
        tried = [(name, one) for name, one in copies if one.is_attempted or one.notes] or copies[:1]
        verdicts = {
            exercise.name: best_of([*(one.verdicts[exercise.name] for _, one in tried), MISSING])
            for exercise in lesson.exercises
        }
        pooled = Marks(lesson, verdicts)
        if submission.unread and not pooled.is_attempted:
            pooled = Marks.all_alike(lesson, UNREAD)
        result.marks.append(pooled)
        result.notes += [f"{lesson.title}: {note}" for note in _notes(lesson, tried)]

    handed_in = {one.lesson.path for one in marks}
    missing = [lesson.label for lesson in lessons if lesson.path not in handed_in]
    if missing and not submission.unread:
        result.notes.append(f"not handed in: {', '.join(missing)}")
    return result


def _notes(lesson: Lesson, copies: list[tuple[str, Marks]]) -> list[str]:
    if len(copies) == 1:
        ((name, marks),) = copies
        return marks.notes if lesson.stem in name else [*marks.notes, f"found in {name}"]
    notes = [f"{name}, {note}" for name, marks in copies for note in marks.notes]
    return [*notes, f"found in {' and '.join(name for name, _ in copies)}"] if copies else []


def row_of(result: LearnerResult) -> dict[str, Any]:
    """Blank for one who handed in nothing: whether that is a 0 is for the teacher to say."""
    cells: dict[str, Any] = {
        name: "not marked" if verdict.status == NOT_MARKED else int(verdict.status == "Right")
        for marks in result.marks
        for name, verdict in marks.verdicts.items()
    }
    cells["total"] = result.total if result.is_complete else "not marked"
    if not result.handed_in:
        cells = dict.fromkeys(cells, "")
    return cells | {"notes": "; ".join(result.notes)[:MOST_NOTE_CHARACTERS]}
