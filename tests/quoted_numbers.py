"""Ties each number in a notebook's prose to the code cells near it.

Decimals, percentages and whole numbers from 21 up are checked, with their signs. Each must be in
the code or output of the two code cells before its own cell, or of the one after. Exercises in
between are not counted. A cell that needs more says so in its metadata:

    "numbers": {"from": ["a-code-cell-id"], "given": ["95%", "1986"]}

`given` is for a fact, a problem's data or a widget's reading, and never for a cell's result.
"""

import re

import nbformat

from log_odds.classroom.course.catalogue import solution_to
from log_odds.classroom.course.cells import checks_in
from tests.notebook_text import PROJECTS, printed

SIGN = r"(?:(?<![\w)\]}%])[-−])?"  # After a name or a bracket, a dash is a subtraction or a range.
DIGITS = r"(?<![\w.])(?:\d{1,3}(?:(?:,|_|\{,\})\d{3})+(?!\d)|\d+)(?:\.\d+)?"
QUOTED = re.compile(rf"{SIGN}{DIGITS}(?!\w|\.\d)(?:\\?%)?")
SHOWN = re.compile(rf"{SIGN}{DIGITS}(?:e[-+]?\d+)?%?")
# A link's target; the time to allow; the sections and years of the texts to read next.
NO_CLAIM = re.compile(r"\]\([^)]*\)|(?:\d+ to )?\d+ minutes|## Further reading(?s:.*)")


def value_of(number):
    return float(re.sub(r"[,_{}%\\]", "", number.replace("−", "-")))


def quoted_in(text):
    numbers = QUOTED.findall(NO_CLAIM.sub("", text))
    return [n for n in numbers if "." in n or "%" in n or abs(value_of(n)) > 20]


def unsupported(numbers, evidence):
    """Those of `numbers` to which nothing in `evidence` rounds."""
    shown = [value_of(n) / (100 if "%" in n else 1) for n in SHOWN.findall(evidence)]

    def is_shown(number):
        scale = 100 if "%" in number else 1
        slack = 0.5000001 * 10.0 ** -len(re.sub(r"\D", "", number.partition(".")[2]))
        return any(abs(scale * value - value_of(number)) <= slack for value in shown)

    return [number for number in numbers if not is_shown(number)]


def claims(path):
    """Each prose cell, with the code and output that its numbers may come from."""
    cells = nbformat.read(path, as_version=4).cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    text = {cell.id: f"{cell.source}\n{printed(cell)}\n" for cell in code}
    if path in PROJECTS:
        _add_the_solution(text, code, solution_to(path))
    has_tasks = path.parent.name == "notebooks"
    for place, cell in enumerate(cells):
        if cell.cell_type == "markdown":
            near = [
                *_nearest(cells[:place][::-1], 2, has_tasks),
                *_nearest(cells[place:], 1, has_tasks),
                *cell.metadata.get("numbers", {}).get("from", []),
            ]
            yield cell, "".join(text[one] for one in near)


def given_in(cell):
    return cell.metadata.get("numbers", {}).get("given", [])


def _nearest(cells, count, has_tasks):
    for cell in cells:
        if count and cell.cell_type == "code":
            count -= not (has_tasks and checks_in(cell.source))
            yield cell.id


def _add_the_solution(text, code, solution):
    """A project is stored unsolved, so what its text promises is printed in its solution."""

    def key(cell):
        return calls[0].name if (calls := checks_in(cell.source)) else cell.source

    twins, twin = {key(cell): cell.id for cell in code}, code[0].id
    for cell in nbformat.read(solution, as_version=4).cells:
        if cell.cell_type == "code":
            twin = twins.get(key(cell), twin)
            text[twin] += f"{cell.source}\n{printed(cell)}\n"
