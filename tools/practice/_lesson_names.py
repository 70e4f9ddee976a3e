"""What a lesson has defined by the time that it reaches each exercise.

The page has only Python and NumPy. So functions and imports travel as code, and data as values,
which are worked out here. The lesson's plots and fitted models are not, since that takes minutes.
"""

import ast
import io
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from log_odds.classroom.course.catalogue import Lesson
from log_odds.classroom.course.cells import checks_in, code_in
from log_odds.classroom.course.files import COURSE
from log_odds.classroom.course.statements import DEFINITIONS, statements_in
from tools.practice.in_browser.names import names_in
from tools.practice.in_browser.recipes import Recipes, source_of

ON_THE_PAGE = (
    *sys.stdlib_module_names,
    *("numpy", "helpers.exercises.check", "helpers.logistic.cross_entropy"),
    "helpers.logistic.sigmoid",
)
MAKES_DATA = (
    *("pandas", "scipy", "regex", "helpers.datasets", "helpers.letters"),
    *("sklearn.datasets", "sklearn.model_selection.train_test_split"),
)
PYTHONS_OWN = {"__builtins__", "__warningregistry__"}
LARGEST_VALUE = 3_000_000  # Bytes.
CHANGES_ITS_OBJECT = {"append", "extend", "update", "add", "insert", "pop", "sort", "setdefault"}


def recipes_for(lesson: Lesson, keep: Callable[[bytes], str]) -> list[Recipes]:
    """For each exercise, what is new since the one before. `keep` stores a value, and names it."""
    run = _Run()
    layers: list[Recipes] = []
    sent: Recipes = {}
    folder = (COURSE / lesson.path).parent
    unread = io.StringIO()
    # On such small arrays, threads only get in one another's way.
    with chdir(folder), redirect_stdout(unread), redirect_stderr(unread), threadpool_limits(1):
        for cell in code_in(lesson.cells):
            if len(layers) == len(lesson.exercises):
                break
            if checks_in(cell["source"]):
                now = run.recipes(keep)
                layers.append({n: now[n] for n in now if n not in sent or now[n] != sent[n]})
                # If the lesson sets one of the answer's names again, that is news.
                answers_own = names_in(statements_in(cell["source"]))[0]
                run.forget(answers_own)
                sent = {name: now[name] for name in now.keys() - answers_own}
            else:
                for statement in statements_in(cell["source"]):
                    run.take(statement, cell["source"])
    return layers


class _Run:
    """Each name is either in `values`, or `left_out`. Those in `code` travel as that."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.code: dict[str, str] = {}
        self.left_out: set[str] = set()
        self.readers: set[str] = set()

    def take(self, statement: ast.stmt, cell: str) -> None:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for alias in statement.names:
                self._import(statement, alias)
            return
        bound, needed = names_in([statement])
        if "ready" in needed:  # It waits for the reader's answers, so sets nothing yet.
            return
        for name in bound:
            self.code.pop(name, None)
        if isinstance(statement, DEFINITIONS):
            self.code[statement.name] = source_of(statement, cell)
        if needed & (self.left_out | self.readers):
            self._leave_out(bound | set(self._changed_by(statement, needed)))
        else:
            self._execute(statement, bound)

    def forget(self, names: set[str]) -> None:
        """They are the reader's now."""
        self.readers |= names
        for name in names:
            self.code.pop(name, None)
            self.values.pop(name, None)
            self.left_out.discard(name)

    def recipes(self, keep: Callable[[bytes], str]) -> Recipes:
        recipes: Recipes = dict.fromkeys(sorted(self.left_out))
        for name in sorted(self.values.keys() - self.code.keys() - PYTHONS_OWN):
            value = self.values[name]
            is_column = isinstance(value, pd.Series) and _has_named_rows(value)
            content = _pickled(value.to_dict() if is_column else value)
            recipes[name] = {"file": keep(content), "column": is_column} if content else None
        return recipes | {name: {"code": code} for name, code in self.code.items()}

    def _import(self, statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> None:
        if isinstance(statement, ast.Import):
            path, alone = alias.name, f"import {ast.unparse(alias)}"
        else:
            path = f"{statement.module}.{alias.name}"
            alone = f"from {statement.module} import {ast.unparse(alias)}"
        (single,) = ast.parse(alone).body
        (name,) = names_in([single])[0]
        if _is_among(path, ON_THE_PAGE) or path == "helpers.logistic":
            self.code[name] = alone
        if _is_among(path, ON_THE_PAGE + MAKES_DATA):
            self._execute(single, {name})
        else:
            self._leave_out({name})

    def _execute(self, statement: ast.stmt, bound: set[str]) -> None:
        exec(compile(ast.Module([statement], []), "<lesson>", "exec"), self.values)
        self.left_out -= bound
        self.readers -= bound

    def _leave_out(self, names: set[str]) -> None:
        self.left_out |= names
        for name in names:
            self.values.pop(name, None)

    def _changed_by(self, statement: ast.stmt, needed: set[str]) -> Iterator[str]:
        """What would be stale if this statement were not run."""
        for node in ast.walk(statement):
            is_store = isinstance(getattr(node, "ctx", None), ast.Store)
            if isinstance(node, ast.Subscript | ast.Attribute) and (
                is_store or getattr(node, "attr", "") in CHANGES_ITS_OBJECT
            ):
                root = ast.unparse(node).replace("[", ".").partition(".")[0]
                if root in needed and root not in self.code:
                    yield root
        for name in needed:
            if isinstance(self.values.get(name), np.random.Generator | np.random.RandomState):
                yield name


def _is_among(path: str, places: tuple[str, ...]) -> bool:
    return any(f"{path}.".startswith(f"{place}.") for place in places)


def _has_named_rows(column: pd.Series) -> bool:
    return column.index.inferred_type == "string" and column.index.is_unique


class _PlainPickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        home = getattr(value, "__module__", None) if callable(value) else type(value).__module__
        if str(home).partition(".")[0] not in ("builtins", "collections", "copyreg", "numpy"):
            raise pickle.PicklingError
        return NotImplemented


def _pickled(value: Any) -> bytes | None:
    """None unless it opens with NumPy alone."""
    try:
        _PlainPickler(file := io.BytesIO(), protocol=4).dump(value)
    except (pickle.PicklingError, TypeError, AttributeError):
        return None
    return file.getvalue() if file.tell() <= LARGEST_VALUE else None
