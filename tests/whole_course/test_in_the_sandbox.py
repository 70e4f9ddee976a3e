"""Every lesson and project, solved and marked whole. The sandbox is an environment of its own."""

from log_odds.classroom.course.catalogue import lessons
from tests.log_odds.classroom.grading.sandboxed.test_grade import earned, grade
from tools.submissions import hand_in, solved


def test_the_solutions_earn_every_mark(tmp_path):
    for lesson in lessons():
        hand_in(tmp_path / "in/solved", lesson.label, solved(lesson.label))
    table, _ = grade(tmp_path)
    names = [exercise.name for lesson in lessons() for exercise in lesson.exercises]
    assert earned(table.loc["solved"]) == names
    assert table.loc["solved", "notes"] == ""
