"""Read a cell's code without running it."""

import ast
import re
import warnings
from collections.abc import Iterable
from itertools import zip_longest

from IPython.core.inputtransformer2 import TransformerManager

from log_odds.classroom.course.catalogue import Lesson
from log_odds.classroom.course.cells import Cell, checks_in, code_in

DEFINITIONS = ast.FunctionDef | ast.ClassDef
# What these magics run is ordinary code, and once is enough.
TIMED = re.compile(r"^%%(?:time|timeit|capture)\b.*|%time(?:it)?(?: +-\w+(?: +\d+)?)* +", re.M)


def given_functions(lesson: Lesson, cells: Iterable[Cell] = ()) -> list[str]:
    """Those that the lesson defines, unless they are answers or the learner has rewritten them."""

    def definitions(cells: Iterable[Cell]) -> set[tuple[str, str]]:
        nodes = (node for cell in code_in(cells) for node in statements_in(cell["source"]))
        return {(node.name, _shape_of(node)) for node in nodes if isinstance(node, DEFINITIONS)}

    ours = definitions(cell for cell in lesson.cells if not checks_in(cell["source"]))
    return sorted({name for name, _ in ours} - {name for name, _ in definitions(cells) - ours})


def _shape_of(definition: ast.stmt) -> str:
    """The same for two definitions that differ only in what they call their variables."""
    names = [node for node in ast.walk(definition) if isinstance(node, ast.Name)]
    assigned = [node.id for node in names if isinstance(node.ctx, ast.Store)]
    for node in names:
        if node.id in assigned:
            node.id = str(assigned.index(node.id))
    return ast.dump(definition)


def statements_in(source: str) -> list[ast.stmt]:
    """Empty if the cell cannot be parsed. Running it will say why."""
    return _parsed(source)[1]


def split_up(source: str) -> list[str]:
    """The text of each statement, so that one can fail or be stopped and the others still run."""
    python, nodes = _parsed(source)
    lines = python.split("\n")
    pieces = []
    done = 0
    for node, following in zip_longest(nodes, nodes[1:]):
        end = node.end_lineno or node.lineno
        if not following or following.lineno > end:
            pieces.append("\n".join(lines[done:end]).strip("\n"))
            done = end
    return pieces or [source]


def _parsed(source: str) -> tuple[str, list[ast.stmt]]:
    plain = TIMED.sub("", re.sub(r"\r\n?", "\n", source))
    try:
        with warnings.catch_warnings(action="ignore"):
            python = TransformerManager().transform_cell(plain)
            return python, ast.parse(python).body
    except (SyntaxError, ValueError, RuntimeError, MemoryError):
        return source, []
