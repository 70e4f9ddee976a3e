"""What a notebook gains when it becomes a page of the book."""

import re
from copy import deepcopy

from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat import NotebookNode

from log_odds.classroom.course.files import FIRST_LESSON
from tools.site._repository import Repository
from tools.site._templates import render

# The notebook's own word to the book's readers gives way to one with links.
BEFORE_RUNNING = re.compile(r"^(?:.*web book.*\n\n)?(?=.*Shift\+Enter)", re.MULTILINE)
# JupyterLab keeps a heading's capitals and punctuation in its address, and the book does not.
HEADING_LINK = re.compile(r"(?<=\.ipynb#)[^)]+")


def as_page(name: str, notebook: NotebookNode, repository: Repository | None) -> NotebookNode:
    page = deepcopy(notebook)
    root = "../" * name.count("/")
    title, _, opening = page.cells[0].source.partition("\n")
    links = render("launch.html", name=name, root=root, repository=repository)
    page.cells[0].source = f"{title}\n\n{links}\n\n{opening}"
    for cell in page.cells:
        if cell.cell_type == "markdown":
            cell.source = HEADING_LINK.sub(lambda to: default_slugify(to[0]), cell.source)
    if name == FIRST_LESSON:
        advice = render("running_copy.md", repository=repository)
        for cell in page.cells:
            cell.source = BEFORE_RUNNING.sub(f"{advice}\n\n", cell.source, count=1)
    if "/solutions/" in name:
        page.metadata["nosearch"] = True
    return page
