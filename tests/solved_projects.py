"""The projects as a learner leaves them, with the solutions' definitions in place of the stubs."""

import ast
import re

import nbformat

from tests.notebook_text import cells
from tools.refresh import solution_to

CHECK = re.compile(r'^check\("(\w+)", (\w+)\)$', re.MULTILINE)


def definitions(path):
    """The source of the functions and classes that solve each milestone, by its name."""
    return {
        found[1]: "\n\n".join(
            ast.get_source_segment(cell.source, node)
            for node in ast.parse(cell.source).body
            if isinstance(node, ast.FunctionDef | ast.ClassDef)
        )
        for cell in cells(solution_to(path), "code")
        if (found := CHECK.search(cell.source))
    }


def solved(path):
    notebook, answers = nbformat.read(path, as_version=4), definitions(path)
    for cell in notebook.cells:
        if cell.cell_type == "code" and (found := CHECK.search(cell.source)):
            cell.source = f"{answers[found[1]]}\n\n{found[0]}"
    return notebook
