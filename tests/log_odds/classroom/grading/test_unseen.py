"""The drawn cases must pass every right answer, and fail a table of the visible ones."""

import ast
import json

import numpy as np
import pandas as pd
import pytest

from log_odds.checker import visits
from log_odds.checker.compare.comparison import agree
from log_odds.checker.judge import judge
from log_odds.checker.run.calls import Run, arguments_of, run_all
from log_odds.checker.task import steps_of
from log_odds.checker.tasks import TASKS
from log_odds.classroom.course.catalogue import lessons
from log_odds.classroom.course.cells import code_in
from log_odds.classroom.course.statements import statements_in
from log_odds.classroom.grading.assignments import solution_code
from log_odds.classroom.grading.unseen import key_for, with_unseen
from log_odds.classroom.grading.values import decode, encode
from tests.log_odds.checker.right_answers import RIGHT_ANSWERS
from tools.benchmarks.verdicts import read_answers, run_as_cell

# `make grading-test` marks the solutions to these.
NEED_KERAS = {"keras_model", "hinge_gradient"} | {
    f"next_letter_{name}" for name in ("one_layer", "train", "network")
}
DRAWN = [name for name, task in TASKS.items() if not steps_of(task)[0].is_by_hand]
QUICK = [name for name in DRAWN if name not in NEED_KERAS]


def drawn_pieces(name, seed):
    pairs = zip(steps_of(TASKS[name]), steps_of(with_unseen(name, seed)), strict=True)
    return [(old, new) for old, new in pairs if len(new.cases) > len(old.cases)]


@pytest.mark.parametrize("name", DRAWN)
def test_every_task_gets_new_cases(name):
    assert drawn_pieces(name, 0), f"{name} needs a draw, or a table of its cases would earn marks."


@pytest.mark.parametrize("name", [name for name in QUICK if name in RIGHT_ANSWERS])
def test_an_answer_written_another_way_passes_for_any_seed(name):
    for seed in range(10):
        assert judge(with_unseen(name, seed), RIGHT_ANSWERS[name]).status == "Right", seed


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.label)
def test_the_solutions_pass_for_any_seed(lesson):
    code, notebook = solution_code(lesson), {"np": np, "pd": pd, "__name__": "__main__"}
    notebook["visits"] = visits.past_year() if lesson.label == "project4" else None
    exec("SYMBOLS = '.abcdefghijklmnopqrstuvwxyz'", notebook)
    for node in (n for cell in code_in(lesson.cells) for n in statements_in(cell["source"])):
        if isinstance(node, ast.FunctionDef) and f"{node.name}(" in "".join(code.values()):
            exec(ast.unparse(node), notebook)
    for name, variable, _ in lesson.exercises:
        if name not in NEED_KERAS:
            exec(code[name], notebook)
            for seed in range(3):
                verdict = judge(with_unseen(name, seed), notebook[variable])
                assert verdict.status == "Right", (name, seed, verdict)


@pytest.mark.parametrize("name", QUICK)
def test_no_one_result_fits_the_new_cases_and_each_survives_json(name):
    for old, new in drawn_pieces(name, 0):
        runs = run_all(new.solve, new)
        runs = runs if new.assess else runs[len(old.cases) :]  # It gets only one more.
        assert not all(agree(runs[0], run, new) for run in runs)
        for run in runs:
            assert agree(Run(decode(json.loads(json.dumps(encode(run.value))))), run, new)


def test_the_seed_chooses_the_cases():
    def last_case(seed):
        return repr(arguments_of(with_unseen("auc", key_for(seed, "auc")).cases[-1]))

    assert last_case("spring") == last_case("spring") != last_case("autumn")


def test_the_benchmarks_right_answers_pass():
    for entry in read_answers():
        if entry["right"] and (name := entry["exercise"]) not in NEED_KERAS:
            assert judge(with_unseen(name, 0), run_as_cell(entry["code"])).status == "Right", name
