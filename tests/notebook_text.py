"""Reading the stored notebooks, for the tests that inspect them."""

from pathlib import Path

import nbformat
import pytest

from log_odds.classroom.course.catalogue import all_notebooks, notebooks_in, solution_to

ROOT = Path(__file__).parents[1]
LESSONS = notebooks_in(".", ROOT)
PROJECTS = notebooks_in("projects", ROOT)
GUIDED_PROJECTS = [path for path in PROJECTS if b"### Milestone" in path.read_bytes()]
TEMPLATES = notebooks_in("templates", ROOT)
ALL_NOTEBOOKS = all_notebooks(ROOT)


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: str(path.relative_to(ROOT)))


every_notebook = each(ALL_NOTEBOOKS)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def prose(path):
    return "\n\n".join(cell.source for cell in cells(path, "markdown"))


def alt_text(cell):
    return cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")


def printed(cell):
    return "\n".join(
        output.get("text") or output.get("data", {}).get("text/plain", "")
        for output in cell.outputs
    )


def is_waiting(cell):
    return "Waiting. This cell needs milestone" in printed(cell)


def code_and_output(path):
    """A project is stored unsolved, so what its text promises is printed in its solution."""
    paths = [path, solution_to(path)] if path in PROJECTS else [path]
    return "\n".join(f"{c.source}\n{printed(c)}" for one in paths for c in cells(one, "code"))


def pictures(cell):
    return [out.data["image/png"] for out in cell.outputs if "image/png" in out.get("data", {})]
