"""The course as a class gets it, with nothing that gives an answer away."""

import json
import re

from log_odds.classroom.course.cells import checks_in, source_of
from log_odds.classroom.course.files import course_files
from log_odds.classroom.course.hashes import hashes_of

FOR_TEACHERS = (
    "notebooks/solutions/",
    "docs/book.md",
    "docs/grading.md",
    "docs/hub.md",
    "docs/teaching.md",
    "docs/troubleshooting.md",  # Its causes are the answers to the find-the-bug exercises.
)
HANDOUT_MARK = "log_odds_handout"  # In a notebook's metadata: the hash of its cells as handed out.
SOLUTIONS_LINK = r"\[Solutions?\]\([^)]*\)"
MENTION = re.compile(rf"{SOLUTIONS_LINK} · | · {SOLUTIONS_LINK}| The solutions are linked [^.]*\.")


def handout_files() -> dict[str, bytes]:
    return {
        name: _for_handout(content) if name.endswith(".ipynb") else content
        for name, content in course_files().items()
        if not name.startswith(FOR_TEACHERS)
    }


def _for_handout(content: bytes) -> bytes:
    notebook = json.loads(content)
    notebook["cells"] = [c for c in notebook["cells"] if "troubleshooting.md" not in source_of(c)]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = [MENTION.sub("", line) for line in cell["source"]]
        elif checks_in(source_of(cell)):
            # The stored verdict on a find-the-bug task shows what was expected.
            cell.update(outputs=[], execution_count=None)
    notebook["metadata"][HANDOUT_MARK] = hashes_of(".ipynb", json.dumps(notebook).encode()).cells
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
