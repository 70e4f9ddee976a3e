"""Give an answer the names that it would find in the notebook, fetching only those that it uses."""

import ast
import importlib
import linecache
import pickle
from collections.abc import Callable
from contextlib import suppress
from types import CodeType
from typing import Any, Literal

from .names import names_in

# For each name, its "code", or the "file" that holds its value. None if it needs more than NumPy.
Recipes = dict[str, dict[str, str] | None]
# What a notebook could import, and the page cannot. Any other failed import is the learner's slip.
ONLY_IN_NOTEBOOKS = {
    *("helpers", "keras", "matplotlib", "pandas", "regex", "scipy"),
    *("sklearn", "skrub", "statsmodels", "tensorflow"),
}


class NeedsMore(Exception):
    """Its argument is a name that only a running copy of the course has."""


class Namespace:
    def __init__(self, recipes: Recipes, fetch: Callable[[str], bytes]) -> None:
        self.values: dict[str, Any] = {"__name__": "__main__"}
        self._recipes = dict(recipes)
        self._fetch = fetch

    def prepare_for(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            for node in ast.walk(statement):
                _try_import(node)
        bound, needed = names_in(statements)
        for name in sorted(needed):
            if name in self._recipes and (self._recipes[name] or name not in bound):
                self._provide(name)

    def _provide(self, name: str) -> None:
        if (recipe := self._recipes.pop(name)) is None:
            raise NeedsMore(name)
        if "file" in recipe:
            self.values[name] = pickle.loads(self._fetch(recipe["file"]))
            return
        tree = ast.parse(recipe["code"])
        self.prepare_for(tree.body)
        with suppress(Exception):  # An earlier answer that fails leaves its name unset.
            exec(compiled(tree, recipe["code"], f"<where {name} is set>"), self.values)


def recipes_in(answer: str) -> Recipes:
    """Each name that an earlier answer sets, with the statements that set it."""
    try:
        statements = ast.parse(answer).body
    except (SyntaxError, ValueError):
        return {}
    code: dict[str, list[str]] = {}
    for statement in statements:
        for name in names_in([statement])[0]:
            code.setdefault(name, []).append(source_of(statement, answer))
    return {name: {"code": "\n".join(lines)} for name, lines in code.items()}


def source_of(statement: ast.stmt, cell: str) -> str:
    decorators = [f"@{ast.unparse(one)}\n" for one in getattr(statement, "decorator_list", [])]
    return "".join(decorators) + (ast.get_source_segment(cell, statement) or "")


def compiled(tree: Any, source: str, file: str, mode: Literal["exec", "eval"] = "exec") -> CodeType:
    """Its lines can be looked up afterwards, as the checker and a traceback both do."""
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    return compile(tree, file, mode)


def _try_import(node: ast.AST) -> None:
    """Or the checker would call an answer wrong that is right in a notebook."""
    if isinstance(node, ast.Import):
        wanted = [(alias.name, "__name__") for alias in node.names]
    elif isinstance(node, ast.ImportFrom) and node.module:
        wanted = [(node.module, alias.name) for alias in node.names]
    else:
        return
    for module, name in wanted:
        if module.partition(".")[0] in ONLY_IN_NOTEBOOKS:
            try:
                __import__(module, fromlist=[name])
                getattr(importlib.import_module(module), "__name__" if name == "*" else name)
            except (ImportError, AttributeError):
                raise NeedsMore(module if name == "__name__" else f"{module}.{name}") from None
