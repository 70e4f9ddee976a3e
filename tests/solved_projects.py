"""The projects as a learner leaves them, with the solutions' definitions in place of the stubs."""

import ast

import nbformat

from log_odds.classroom.course.catalogue import solution_to
from log_odds.classroom.course.cells import checks_in
from tests.notebook_text import cells


def definitions(path):
    """The source of the functions and classes that solve each milestone, by its name."""
    return {
        call.name: "\n\n".join(
            ast.get_source_segment(cell.source, node)
            for node in ast.parse(cell.source).body
            if isinstance(node, ast.FunctionDef | ast.ClassDef)
        )
        for cell in cells(solution_to(path), "code")
        for call in checks_in(cell.source)
    }


def solved(path):
    notebook, answers = nbformat.read(path, as_version=4), definitions(path)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for name, variable in checks_in(cell.source):
                cell.source = f'{answers[name]}\n\ncheck("{name}", {variable})'
    return notebook
