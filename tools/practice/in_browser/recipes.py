"""How each name is to be made, should an answer turn out to use it."""

import ast
import re
from contextlib import suppress
from typing import Any, TypedDict

from .names import names_in

# For an answer that cannot be parsed.
SEEMS_TO_SET = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *=)", re.MULTILINE)


class Recipe(TypedDict, total=False):
    code: str  # The statement that sets the name.
    before: "Recipe | None"  # If that statement also reads the name, how it was set until then.
    file: str  # Or the pickle of its value,
    column: bool  # which may have been a pandas column.
    answer: int  # The number of the reader's answer that sets it,
    fault: str  # and why that cannot be run.


# None is for a name that takes more than NumPy.
Recipes = dict[str, Recipe | None]


def add_answer(recipes: Recipes, answer: str, number: int) -> None:
    try:
        statements = ast.parse(answer).body
    except SyntaxError as error:
        fault = f"Line {error.lineno}: {type(error).__name__}: {error.msg}"
        for names in SEEMS_TO_SET.findall(answer):
            recipes["".join(names)] = {"answer": number, "fault": fault}
        return
    for statement in statements:
        bound, needed = names_in([statement])
        is_lazy = isinstance(statement, ast.FunctionDef | ast.ClassDef)
        for name in bound | _starred(statement) | (_written_into(statement) & recipes.keys()):
            recipe: Recipe = {"code": source_of(statement, answer), "answer": number}
            if name in needed and name in recipes and not is_lazy:
                recipe["before"] = recipes[name]
            recipes[name] = recipe


def source_of(statement: ast.stmt, cell: str) -> str:
    decorators = [f"@{ast.unparse(one)}\n" for one in getattr(statement, "decorator_list", [])]
    return "".join(decorators) + (ast.get_source_segment(cell, statement) or "")


def _starred(statement: ast.stmt) -> set[str]:
    names: dict[str, Any] = {}
    if isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*":
        with suppress(ImportError):
            exec(ast.unparse(statement), {}, names)
    return set(names)


def _written_into(statement: ast.stmt) -> set[str]:
    """As `w` is, by `w[0] = 1`."""
    targets = getattr(statement, "targets", [getattr(statement, "target", None)])
    parts = [target for target in targets if isinstance(target, ast.Subscript | ast.Attribute)]
    return {re.split(r"[.[]", ast.unparse(part))[0] for part in parts}
