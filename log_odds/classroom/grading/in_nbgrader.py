"""What runs inside nbgrader, for the assignments that `log-odds-assignments` writes."""

import sys
from collections.abc import Collection
from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import DeduplicateIds

from log_odds.classroom.grading.probe import examine


def require_right(name: str, variable: str, key: int, given: Collection[str]) -> None:
    """A hidden test. nbgrader gives the mark unless this raises."""
    notebook = vars(sys.modules["__main__"])
    verdict, _ = examine(name, [eval(variable, notebook)], key, given)
    if verdict.status != "Right":
        raise AssertionError(repr(verdict))


class ForgetCopies(DeduplicateIds):
    """nbgrader's own leaves empty metadata on a duplicated cell, and later refuses the notebook."""

    def preprocess_cell(self, cell: NotebookNode, *rest: Any) -> tuple[NotebookNode, Any]:
        cell, resources = super().preprocess_cell(cell, *rest)
        if cell.metadata.get("nbgrader") == {}:
            del cell.metadata["nbgrader"]
        return cell, resources
