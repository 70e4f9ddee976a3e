"""Right answers, written in the untidy ways that learners have, must earn every mark."""

import random

import nbformat
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from log_odds.classroom.grading.command import main
from tools.submissions import answered, lesson_called, right_cells

LABELS = ["01", "02", "03", "06", "09", "project2"]
LEARNERS = 12


class Work:
    """One exercise's cell, the cells that a learner puts before and after it, and their files."""

    def __init__(self, exercise, right):
        self.name, self.variable, _ = exercise
        self.code, _, call = right.rpartition("\n\ncheck(")
        self.check = f"check({call}"
        self.before, self.after, self.files = [], [], {}

    def pass_through(self, function):
        """Make the answer depend on `function`, which is right if it gives back its argument."""
        self.code += f"\n{self.variable} = {function}({self.variable})"


def own_name(work):
    work.code += f"\nmine = {work.variable}"
    work.check = f"check('{work.name}', answer=mine)"


def no_check(work):
    work.check = ""


def check_in_its_own_cell(work):
    work.after.insert(0, work.check)
    work.check = ""


def own_module(work):
    work.files["my_tools.py"] = "def same(x):\n    return x\n"
    work.code = f"import my_tools\n{work.code}"
    work.pass_through("my_tools.same")


def helper_defined_further_down(work):
    work.pass_through(f"late_{work.name}")
    work.after.append(f"def late_{work.name}(x):\n    return x")


def helper_corrected_further_down(work):
    work.before.append(f"def keep_{work.name}(x):\n    return 0")
    work.pass_through(f"keep_{work.name}")
    work.after.append(f"def keep_{work.name}(x):\n    return x")


def helper_written_by_a_magic(work):
    work.before.append(f"%%writefile for_{work.name}.py\ndef same(x):\n    return x")
    work.code = f"from for_{work.name} import same\n{work.code}"
    work.pass_through("same")


def wrong_attempt_first(work):
    work.before.append(f"{work.variable} = lambda *a: 0\ncheck('{work.name}', {work.variable})")


def unfinished_cells(work):
    work.before += ["def oops(:", "my notes: ask about this", "print(undefined)"]


def debugging(work):
    work.code = f"print('here'); 1 / 0\nfor n in range(999): print(n)\n{work.code}"


def magics(work):
    work.before += ["%matplotlib inline\n%load_ext autoreload\n%autoreload 2\n!ls\nlen?"]
    work.code = f"%%time\n{work.code}"


def plots(work):
    work.code = f"import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\n{work.code}"


def leftovers(work):
    work.before += [
        "N_EXERCISES = 4\nname = input('Name? ')",
        "open('C:/Users/me/x.csv')",
        "exit()",
    ]


def windows_line_ends(work):
    work.code = work.code.replace("\n", "\r\n")


HABITS = [
    own_name,
    no_check,
    check_in_its_own_cell,
    own_module,
    helper_defined_further_down,
    helper_corrected_further_down,
    helper_written_by_a_magic,
    wrong_attempt_first,
    unfinished_cells,
    debugging,
    plots,
    leftovers,
    magics,
    windows_line_ends,
]


def hand_in_untidily(folder, label, rng):
    notebook, right, files = answered(label), right_cells(label), {}
    for exercise in lesson_called(label).exercises:
        work = Work(exercise, right[exercise.name])
        for habit in sorted(rng.sample(HABITS, 3), key=HABITS.index):
            habit(work)
        at = [cell.id for cell in notebook.cells].index(exercise.cell_id)
        notebook.cells[at].source = f"{work.code}\n{work.check}"
        notebook.cells[at + 1 : at + 1] = map(new_code_cell, work.after)
        notebook.cells[at:at] = map(new_code_cell, work.before)
        files |= work.files
    notebook.cells.insert(0, new_markdown_cell("# Solution to homework 1"))
    name = rng.choice(["Untitled3", "solutions/my solution", f"{lesson_called(label).stem} (2)"])
    (path := folder / f"{name}.ipynb").parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)
    for file, text in files.items():
        (path.parent / file).write_text(text)


@pytest.mark.parametrize("seed", [0])
def test_every_right_answer_earns_its_mark(tmp_path, seed):
    rng, deserved = random.Random(seed), {}
    for number in range(LEARNERS):
        label = LABELS[number % len(LABELS)]
        learner = f"learner {chr(ord('a') + number)}"
        hand_in_untidily(tmp_path / "in" / learner, label, rng)
        deserved[learner] = [exercise.name for exercise in lesson_called(label).exercises]
    main([str(tmp_path / "in"), "--output", str(output := tmp_path / "grades.csv")])
    marks = pd.read_csv(output, index_col="learner").drop(columns=["total", "notes"])
    assert {learner: list(row.index[row == 1]) for learner, row in marks.iterrows()} == deserved
