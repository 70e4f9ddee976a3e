"""The `log-odds-assignments` command: nbgrader's source files, from the lessons and solutions."""

import argparse
import ast
import re
import secrets
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import nbformat

from log_odds.classroom.course.catalogue import Lesson, solution_to
from log_odds.classroom.course.cells import cells_of, checks_in, code_in
from log_odds.classroom.course.files import COURSE, without_local_links
from log_odds.classroom.course.handout import handout_files
from log_odds.classroom.course.statements import DEFINITIONS, given_functions, statements_in
from log_odds.classroom.grading.options import add_only_option, chosen_lessons
from log_odds.classroom.grading.unseen import key_for
from log_odds.classroom.writing import write_whole

CONFIG = """c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "log-odds"
# Each cell keeps its own stub, or its bug, outside the solution.
c.ClearSolutions.code_stub = {"python": ""}
c.Execute.timeout = 120
# Without these, a deleted test cell loses its mark, and a duplicated cell loses every mark.
c.OverwriteCells.add_missing_cells = True
c.Autograde.sanitize_preprocessors = [
    "nbgrader.preprocessors.ClearOutput",
    "helpers.classroom.autograde.ForgetCopies",
    "nbgrader.preprocessors.OverwriteKernelspec",
    "nbgrader.preprocessors.OverwriteCells",
    "nbgrader.preprocessors.CheckCellMetadata",
]
"""
HIDDEN_TEST = """# Your answer above is marked here, on cases that you have not seen.
### BEGIN HIDDEN TESTS
from helpers.classroom.autograde import require_right

require_right{arguments!r}
### END HIDDEN TESTS"""
DATA_FILE = re.compile(r'"(?:\.\./)+(data/[^"]+)"')


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="log-odds-assignments",
        description="Write an nbgrader source assignment for each lesson and project. "
        "No file that is already there is changed.",
    )
    parser.add_argument("course", type=Path, help="nbgrader's course folder, new or not")
    parser.add_argument("--seed", help="chooses the hidden cases; default: a random one")
    add_only_option(parser)
    options = parser.parse_args(arguments)
    course = options.course.expanduser()
    seed = options.seed or secrets.token_hex(8)

    files = {"nbgrader_config.py": CONFIG.encode()}
    handout = handout_files()
    for lesson in chosen_lessons(options.only):
        for name, content in _assignment(lesson, handout[lesson.path], seed):
            files[f"source/{lesson.stem}/{name}"] = content
    try:
        for name, content in files.items():
            path = course / name
            if not path.exists():
                write_whole(path, content)
                print("Wrote", path)
            elif name != "nbgrader_config.py":
                print(f"Left {path} as it is. Remove it to get a new one.")
            elif b"ForgetCopies" not in path.read_bytes():
                print(f"Left {path} as it is. Add these settings to it:\n\n{CONFIG}")
    except OSError as error:
        parser.exit(1, f"log-odds-assignments: cannot write to {course}: {error}\n")


def solution_code(lesson: Lesson) -> dict[str, str]:
    """For each exercise, code that leaves a right answer in the lesson's variable."""
    cells = code_in(cells_of(solution_to(COURSE / lesson.path).read_bytes()))
    opening, *sources = (cell["source"] for cell in cells)
    imports = [line for line in opening.splitlines() if "import " in line]
    variables = {exercise.name: exercise.variable for exercise in lesson.exercises}
    code = {}
    for source in sources:
        for name, answer in checks_in(source):
            if not answer:
                raise ValueError(f"The solution to {name} must give check a plain variable.")
            # A function's trial runs are left out, but a value needs its working.
            nodes = statements_in(source)[:-1]
            definitions = [node for node in nodes if isinstance(node, DEFINITIONS)]
            if answer in {node.name for node in definitions}:
                nodes = [*definitions]
            lines = [ast.get_source_segment(source, node) or "" for node in nodes]
            if answer != variables[name]:
                lines.append(f"{variables[name]} = {answer}")
            words = set(re.findall(r"\w+", "\n".join(lines)))
            used = [line for line in imports if line.split()[-1] in words]
            code[name] = "\n".join([*used, *lines])
    return code


def _assignment(lesson: Lesson, content: bytes, seed: str) -> Iterator[tuple[str, bytes]]:
    """An assignment is fetched alone, so it takes its data along and links to no other."""
    notebook = nbformat.reads(content.decode(), as_version=4)
    solutions = solution_code(lesson)
    given = given_functions(lesson)
    cells = []
    for cell in notebook.cells:
        cells.append(cell)
        if cell.cell_type == "markdown":
            cell.source = without_local_links(cell.source)
            continue
        for name in DATA_FILE.findall(cell.source):
            yield name, (COURSE / name).read_bytes()
        cell.source = DATA_FILE.sub(r'"\1"', cell.source)
        for name, variable in checks_in(cell.source):
            # The call is the cell's last line.
            stub, _, call = cell.source.rstrip().rpartition("\n")
            solution = f"### BEGIN SOLUTION\n{solutions[name]}\n### END SOLUTION"
            cell.source = f"{stub.rstrip()}\n{solution}\n\n{call}"
            cell.metadata["nbgrader"] = _role(f"{name}_answer", solution=True)
            source = HIDDEN_TEST.format(arguments=(name, variable, key_for(seed, name), given))
            test = nbformat.v4.new_code_cell(source, id=f"test-{name}")
            test.metadata["nbgrader"] = _role(name, grade=True, locked=True, points=1)
            cells.append(test)
    notebook.cells = cells
    yield f"{lesson.stem}.ipynb", nbformat.writes(notebook).encode()


def _role(grade_id: str, **chosen: Any) -> dict[str, Any]:
    plain = dict.fromkeys(["grade", "solution", "locked", "task"], False)
    return plain | {"schema_version": 3, "grade_id": grade_id} | chosen
