"""Find the exercises that run on a page, by trying each solution with nothing but NumPy.

This is run as a program, whose path has the page's own copy of the course. It reads a request for
each exercise, and writes the names of those whose solutions are Right.
"""

import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

PRESENT = {*sys.stdlib_module_names, "helpers", "in_browser", "log_odds", "numpy"}


class NothingElse:
    @staticmethod
    def find_spec(name: str, *details: Any) -> None:
        if name.partition(".")[0] not in PRESENT and not name.startswith("_sysconfigdata"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def main(course: str, values: Path) -> None:
    sys.path.insert(0, course)
    # The finder of an editable install would supply the rest of `helpers`.
    own = [finder for finder in sys.meta_path if "importlib" in finder.__module__]
    sys.meta_path[:] = [NothingElse, *own]
    run = import_module("in_browser.cell").run
    right = []
    for request in json.load(sys.stdin):
        shown: list[dict[str, Any]] = []
        run(request, lambda file: (values / file).read_bytes(), shown.append)
        if any(piece.get("status") == "Right" for piece in shown):
            right.append(request["name"])
    json.dump(right, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
