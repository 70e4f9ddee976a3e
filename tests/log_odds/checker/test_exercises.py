"""Every exercise, against its lesson, its solution and its table of mistakes."""

import ast
import re
from dataclasses import replace

import numpy as np
import pytest
from IPython.core.inputtransformer2 import TransformerManager

from helpers.exercises import check
from log_odds.checker.judge import judge
from log_odds.checker.run.calls import run_all
from log_odds.checker.task import Exercise, steps_of
from log_odds.checker.tasks import TASKS
from log_odds.classroom.course.catalogue import solution_to
from log_odds.classroom.course.cells import checks_in
from tests.log_odds.checker.right_answers import RIGHT_ANSWERS
from tests.notebook_text import LESSONS, PROJECTS, cells, each, printed, prose

EXERCISES = {name: task for name, task in TASKS.items() if isinstance(task, Exercise)}
MISTAKES = {
    (name, cause): [piece for piece in steps_of(task) if cause in piece.mistakes]
    for name, task in TASKS.items()
    if name != "keras_model"  # Only a real model gets past its gate: see test_classes_and_models.
    for piece in steps_of(task)
    for cause in piece.mistakes
}
python = TransformerManager().transform_cell  # Turns a notebook's % lines into calls.


def verdicts_in(path):
    return [
        (name, printed(cell)) for cell in cells(path, "code") for name, _ in checks_in(cell.source)
    ]


def test_the_notebooks_set_every_exercise_once():
    names = [name for path in LESSONS + PROJECTS for name, _ in verdicts_in(path)]
    assert sorted(names) == sorted(TASKS)


@each(LESSONS + PROJECTS)
def test_exercises_start_unattempted_and_solutions_pass(path):
    tasks, solutions = verdicts_in(path), verdicts_in(solution_to(path))
    assert [name for name, _ in tasks] == [name for name, _ in solutions]
    assert all(verdict.startswith("Not attempted.") for _, verdict in tasks)
    assert all(re.search(r"^Right\.", verdict, re.MULTILINE) for _, verdict in solutions)


@each(LESSONS[1:])
def test_each_lesson_has_three_to_five_exercises_with_hints(path):
    tasks = prose(path).split("### Exercise")[1:]
    assert 3 <= len(tasks) == len(verdicts_in(path)) <= 5
    assert all(1 <= task.count("<summary>Hint") <= 2 for task in tasks)


@pytest.mark.parametrize("name", RIGHT_ANSWERS)
@pytest.mark.filterwarnings("error")
def test_another_right_answer_passes(name):
    result = check(name, RIGHT_ANSWERS[name])
    assert result.passed, result.message


@pytest.mark.parametrize("name", [name for name in EXERCISES if not EXERCISES[name].is_by_hand])
def test_no_constant_passes(name):
    for run in run_all(TASKS[name].solve, TASKS[name]):
        assert not check(name, lambda *given, value=run.value: value).passed


@pytest.mark.parametrize("name", [name for name in EXERCISES if EXERCISES[name].is_by_hand])
def test_a_guess_does_not_reveal_a_value(name):
    value = np.asarray(EXERCISES[name].solve(), dtype=float)
    message = check(name, (value + 123.4).tolist()).message
    assert message.startswith("Wrong.")
    assert "expected" not in message.lower()
    shown = [float(number) for number in re.findall(r"-?\d+\.?\d*", message)]
    assert not np.isclose(np.reshape(shown, (-1, 1)), value.ravel(), atol=0.006).any()


@each(LESSONS)
def test_a_solution_uses_no_import_that_its_exercise_lacks(path):
    def imported(cells):
        statements = [node for cell in cells for node in ast.parse(python(cell.source)).body]
        names = {getattr(node, "name", "") for node in statements}
        aliases = [alias for node in statements for alias in getattr(node, "names", [])]
        return {alias.asname or alias.name for alias in aliases}, names

    def up_to(name, path):
        code = cells(path, "code")
        return code[: 1 + next(i for i, cell in enumerate(code) if f'"{name}"' in cell.source)]

    for name, _ in verdicts_in(path):
        solved = up_to(name, solution_to(path))
        functions = [node for node in ast.parse(solved[-1].source).body if hasattr(node, "args")]
        used = {node.id for f in functions for node in ast.walk(f) if isinstance(node, ast.Name)}
        assert used & imported(solved)[0] <= set.union(*imported(up_to(name, path))), name


@pytest.mark.parametrize(("name", "cause"), MISTAKES)
def test_each_listed_mistake_is_told_from_the_others(name, cause):
    messages = []
    for piece in MISTAKES[name, cause]:
        # A lookalike gives results as they are after `use` has examined an answer.
        bare, lookalike = replace(piece, use=None), piece.mistakes[cause]
        # One that only crashed would match itself here, and never a learner's answer.
        assert any(run.value is not None for run in run_all(lookalike, bare))
        messages.append(repr(judge(bare, lookalike() if piece.is_by_hand else lookalike)))
    # Pieces may share a list, in which case one of them has to tell it.
    assert any(m.startswith("Wrong.") and m.endswith(f"Likely cause: {cause}") for m in messages)
