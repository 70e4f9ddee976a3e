"""Copies of a notebook that can be opened alone: one to download, and one for Colab."""

import posixpath
import re
from collections.abc import Callable
from copy import deepcopy

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from log_odds.classroom.course.files import without_local_links
from tools.site._archive import ARCHIVE
from tools.site._colab_packages import colab_packages
from tools.site._repository import Repository
from tools.site._templates import render

LOCAL_TARGET = re.compile(r"(?<=\]\()[^):#]*\.(?:ipynb|md)(?=[#)])")
DATA_FILE = re.compile(r'"(?:\.\./)+data/([^"]+)"')
DATA_FOLDER = "log-odds-data"


def for_download(name: str, notebook: NotebookNode, repository: Repository | None) -> NotebookNode:
    copy = _alone(notebook, "download_cell.py", repository=repository)
    for cell in _cells(copy, "markdown"):
        if repository:
            cell.source = _relinked(name, cell.source, repository.page)
        else:
            cell.source = without_local_links(cell.source)
    return copy


def for_colab(name: str, notebook: NotebookNode, repository: Repository) -> NotebookNode:
    def address(target: str) -> str:
        return repository.colab(target) if target.endswith(".ipynb") else repository.page(target)

    course = repository.beside_colab_copies(ARCHIVE)
    copy = _alone(notebook, "colab_cell.py", course=course, packages=colab_packages())
    copy.cells[0].metadata["cellView"] = "form"  # Colab shows the title, and folds the code.
    for cell in _cells(copy, "markdown"):
        cell.source = _relinked(name, cell.source, address)
    return copy


def _alone(notebook: NotebookNode, template: str, **values: object) -> NotebookNode:
    """Add a first cell, which also supplies the files that the course's folder would have."""
    copy, data = deepcopy(notebook), set()
    for cell in _cells(copy, "code"):
        data.update(DATA_FILE.findall(cell.source))
        cell.source = DATA_FILE.sub(rf'"{DATA_FOLDER}/\1"', cell.source)
    source = render(template, archive=ARCHIVE, data=sorted(data), folder=DATA_FOLDER, **values)
    copy.cells.insert(0, new_code_cell(source, id="set-up"))
    return copy


def _relinked(name: str, markdown: str, address: Callable[[str], str]) -> str:
    folder = posixpath.dirname(name)
    return LOCAL_TARGET.sub(lambda to: address(posixpath.normpath(f"{folder}/{to[0]}")), markdown)


def _cells(notebook: NotebookNode, kind: str) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == kind]
