"""Every exercise, against its lesson, its solution and its table of mistakes."""

import re

import pytest

from helpers.exercises import _EXERCISES, check
from helpers.exercises._judge import _run_all
from tests.notebook_text import LESSONS, cells, each, printed, prose
from tests.right_answers import RIGHT_ANSWERS

MISTAKES = [(name, cause) for name, exercise in _EXERCISES.items() for cause in exercise.mistakes]


def checks_in(path):
    return [
        (name, printed(cell))
        for cell in cells(path, "code")
        for name in re.findall(r'\bcheck\(\s*"(\w+)"', cell.source)
    ]


def test_the_lessons_set_every_exercise_once():
    assert sorted(name for path in LESSONS for name, _ in checks_in(path)) == sorted(_EXERCISES)


@each(LESSONS)
def test_exercises_start_unattempted_and_solutions_pass(path):
    tasks, solutions = checks_in(path), checks_in(path.parent / "solutions" / path.name)
    assert [name for name, _ in tasks] == [name for name, _ in solutions]
    assert all(verdict.startswith("Not attempted.") for _, verdict in tasks)
    assert all(re.search(r"^Right\.", verdict, re.MULTILINE) for _, verdict in solutions)


@each(LESSONS[1:])
def test_each_lesson_has_three_to_five_exercises_with_hints(path):
    tasks = prose(path).split("### Exercise")[1:]
    assert 3 <= len(tasks) == len(checks_in(path)) <= 5
    assert all(1 <= task.count("<summary>Hint") <= 2 for task in tasks)


@pytest.mark.parametrize("name", _EXERCISES)
def test_another_right_answer_passes(name):
    result = check(name, RIGHT_ANSWERS[name])
    assert result.passed, result.message


@pytest.mark.parametrize("name", [name for name in _EXERCISES if not _EXERCISES[name].is_by_hand])
def test_no_constant_passes(name):
    for run in _run_all(_EXERCISES[name].solve, _EXERCISES[name]):
        assert not check(name, lambda *given, value=run.value: value).passed


@pytest.mark.parametrize(("name", "cause"), MISTAKES)
def test_each_listed_mistake_is_told_from_the_others(name, cause):
    exercise = _EXERCISES[name]
    lookalike = exercise.mistakes[cause]
    message = check(name, lookalike() if exercise.is_by_hand else lookalike).message
    assert message.startswith("Wrong.")
    assert message.endswith(f"Likely cause: {cause}")
