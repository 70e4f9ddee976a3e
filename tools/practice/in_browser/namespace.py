"""Give an answer the names that it would find in the notebook, fetching only those that it uses."""

import ast
import pickle
from collections.abc import Callable
from typing import Any, NoReturn

from .compiling import compiled
from .names import names_in
from .recipes import Recipe, Recipes

# What a notebook could import, and the page cannot. Any other failed import is the learner's slip.
ONLY_IN_NOTEBOOKS = {
    *("helpers", "keras", "matplotlib", "pandas", "regex", "scipy"),
    *("sklearn", "skrub", "statsmodels", "tensorflow"),
}


class NeedsMore(Exception):
    """Its argument is a name that only a running copy of the course has."""


class BrokenAnswer(Exception):
    """An earlier answer that is needed cannot be run. Its arguments are its number, and why."""


class Column(dict[str, Any]):
    """What the page has of a pandas column."""

    def _refuse(self, *given: object, error: type[Exception] = TypeError) -> NoReturn:
        raise error("in a notebook this is a pandas column, but here it is only a dictionary.")

    __add__ = __sub__ = __mul__ = __truediv__ = __matmul__ = __neg__ = _refuse
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rmatmul__ = _refuse

    def __getattr__(self, name: str) -> NoReturn:
        self._refuse(error=AttributeError)

    def __getitem__(self, key: Any) -> Any:
        return self._refuse() if isinstance(key, list | slice) else super().__getitem__(key)


class Namespace:
    """`built_on` holds the numbers of the earlier answers that have been drawn on."""

    def __init__(self, recipes: Recipes, fetch: Callable[[str], bytes]) -> None:
        self.values: dict[str, Any] = {"__name__": "__main__"}
        self.built_on: set[int] = set()
        self._recipes = dict(recipes)
        self._fetch = fetch

    def prepare_for(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            for node in ast.walk(statement):
                _try_import(node)
        bound, needed = names_in(statements)
        for name in sorted(needed):
            if name in self._recipes and (self._recipes[name] or name not in bound):
                self._provide(name, self._recipes.pop(name))

    def _provide(self, name: str, recipe: Recipe | None) -> None:
        if recipe is None:
            raise NeedsMore(name)
        if "file" in recipe:
            value = pickle.loads(self._fetch(recipe["file"]))
            self.values[name] = Column(value) if recipe.get("column") else value
            return
        if "fault" in recipe:
            raise BrokenAnswer(recipe["answer"], recipe["fault"])
        if "before" in recipe:
            self._provide(name, recipe["before"])
        tree = ast.parse(recipe["code"])
        self.prepare_for(tree.body)
        try:
            exec(compiled(tree, recipe["code"], f"<where {name} is set>"), self.values)
        except Exception as error:
            if "answer" not in recipe:
                raise
            raise BrokenAnswer(recipe["answer"], f"{type(error).__name__}: {error}") from None
        if "answer" in recipe:
            self.built_on.add(recipe["answer"])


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
                getattr(__import__(module, fromlist=[name]), "__name__" if name == "*" else name)
            except (ImportError, AttributeError):
                raise NeedsMore(module if name == "__name__" else f"{module}.{name}") from None
