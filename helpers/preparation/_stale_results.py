"""Keeps a notebook's results from outliving the settings and the file that gave them."""

import ast
from pathlib import Path
from typing import Any

from IPython import get_ipython

# What the cells below the settings are taken to make, unless the caller says.
TABLE_RESULTS = (
    "table summary labels known y sizes jobs train test texts kinds some folds y_held alone shares "
    "tried losses best_l2 P_held happened threshold tested_model P_test weights model source new "
    "P_new answers"
)
TEXT_RESULTS = (
    "own own_labels own_known own_texts own_y some own_folds own_truth own_tried own_classes "
    "own_said own_best own_model source own_new own_answers"
)
WATCH = "_log_odds_watch"


def forget_if_changed(path: str | Path, settings: str = "", results: str = "") -> None:
    """From now on, delete the `results` if the file or one of the `settings` changes.

    Both are variables' names, with spaces between. The settings default to those that the calling
    cell sets. A cell that fails also loses the results that it sets, so that no later cell can
    work on what an earlier run left.
    """
    if (shell := get_ipython()) is None:
        return
    names = shell.user_ns
    watched = set(settings.split()) or _assigned(names["In"][-1])
    made = set((results or (TEXT_RESULTS if "text_column" in watched else TABLE_RESULTS)).split())
    if WATCH not in names:
        names[WATCH] = Watch(shell, made)
    names[WATCH].follow(Path(path).expanduser().absolute(), watched, made)


class Watch:
    """Looks at the settings and the file before and after every cell."""

    def __init__(self, shell: Any, results: set[str]) -> None:
        self.shell = shell
        self.names = shell.user_ns
        self.learners_own = {name: self.names[name] for name in results if name in self.names}
        self.last_stamp: object = None
        shell.events.register("pre_run_cell", self.compare)
        shell.events.register("post_run_cell", self.after_cell)

    def follow(self, file: Path, settings: set[str], results: set[str]) -> None:
        self.file = file
        self.settings = settings
        self.results = results
        self.compare()

    def compare(self, cell: object = None) -> None:
        values = {name: repr(self.names.get(name)) for name in self.settings}
        stamp = values, self.file.is_file() and self.file.stat().st_mtime_ns
        if stamp != self.last_stamp and self.forget(self.results):
            print("The settings or the file changed, so the results are gone. Run all cells again.")
        self.last_stamp = stamp

    def after_cell(self, outcome: Any) -> None:
        if self.names.get(WATCH) is not self:  # After %reset.
            self.shell.events.unregister("pre_run_cell", self.compare)
            self.shell.events.unregister("post_run_cell", self.after_cell)
            return
        if outcome is not None and not outcome.success:
            unfinished = _assigned(self.shell.transform_cell(outcome.info.raw_cell))
            if self.forget(self.results & unfinished):
                print("This cell failed, so its results are gone. Mend it, and run it again.")
        self.compare()

    def forget(self, results: set[str]) -> bool:
        stale = [
            name
            for name in results & self.names.keys()
            if name not in self.learners_own or self.names[name] is not self.learners_own[name]
        ]
        for name in stale:
            del self.names[name]
        return bool(stale)


def _assigned(source: str) -> set[str]:
    """The variables that a cell sets, leaving out those of its functions and comprehensions."""
    try:
        waiting: list[ast.AST] = [ast.parse(source)]
    except SyntaxError:
        return set()
    found = set()
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.add(node.id)
        elif not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.comprehension):
            waiting.extend(ast.iter_child_nodes(node))
    return found
