"""What a notebook gains when it becomes a page of the book."""

import json
import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from log_odds.classroom.course.cells import checks_in
from log_odds.classroom.course.files import FIRST_LESSON
from tools.practice import Practice
from tools.site._questions import with_questions_marked_up
from tools.site._repository import Repository
from tools.site._templates import render

BEFORE_RUNNING = re.compile(r"^(?=.*Shift\+Enter)", re.MULTILINE)
WAITING = "This cell runs on your own answers, so its result shows only in a running copy."
# JupyterLab keeps a heading's capitals and punctuation in its address, and the book does not.
HEADING_LINK = re.compile(r"(?<=\.ipynb#)[^)]+")


def as_page(
    name: str, notebook: NotebookNode, repository: Repository | None, practice: Practice | None
) -> NotebookNode:
    page = deepcopy(notebook)
    root = "../" * name.count("/")
    title, _, opening = page.cells[0].source.partition("\n")
    # Within a script element, "</script>" in a string would end it.
    description = json.dumps(practice and practice.pages.get(name)).replace("<", "\\u003c")
    about = {"name": name, "root": root, "repository": repository}
    links = render("launch.html", description=description, **about)
    page.cells[0].source = f"{title}\n\n{links}\n\n{opening}"
    for cell in page.cells:
        if cell.cell_type == "markdown":
            cell.source = HEADING_LINK.sub(lambda to: default_slugify(to[0]), cell.source)
            cell.source = with_questions_marked_up(cell.source)
        for output in cell.get("outputs", []):
            if output.get("data", {}).get("text/plain", "").startswith("Waiting. "):
                output.data = {"text/html": f'<p class="way-to-run">{WAITING}</p>'}
    if name == FIRST_LESSON:
        advice = render("running_copy.md", repository=repository, practice=practice)
        for cell in page.cells:
            cell.source = BEFORE_RUNNING.sub(f"{advice}\n\n", cell.source, count=1)
    if "/solutions/" in name:
        page.metadata["nosearch"] = True
    else:
        page.cells = list(_with_ways_to_run(page.cells, practice, about))
    return page


def _with_ways_to_run(
    cells: list[NotebookNode], practice: Practice | None, about: dict[str, Any]
) -> Iterator[NotebookNode]:
    """Each exercise is numbered for the page's script, and followed by a note on how to run it."""
    number = 0
    for cell in cells:
        yield cell
        if cell.cell_type == "code" and (calls := checks_in(cell.source)):
            cell.metadata["tags"] = [f"exercise-{(number := number + 1)}"]
            runs = practice and calls[0].name in practice.runnable
            yield new_markdown_cell(
                render("way_to_run.html", practice=practice, runs=runs, **about)
            )
