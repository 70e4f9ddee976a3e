"""Find a slip by undoing it: if one small edit makes an answer pass, that is where it is wrong."""

import ast
import inspect
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from helpers.exercises import _maths
from helpers.exercises._attempt import Attempt, passes
from helpers.exercises._edits import FORGOTTEN, bolder_edits, likely_edits
from helpers.exercises._running import Trial

SECONDS = 3
# Hundreds of edits are tried, so each must be quick. This also leaves Keras models alone.
SLOWEST_RUN = 0.02


def smallest_repair(attempt: Attempt, seconds: float) -> tuple[str, str] | None:
    """The kind of slip and the code that holds it. The learner is never shown the edit itself."""
    if not inspect.isfunction(attempt.answer) or attempt.run.seconds > SLOWEST_RUN:
        return None
    deadline = time.monotonic() + min(SECONDS, seconds)
    function = _syntax_of(attempt.answer)
    surroundings = {
        **attempt.answer.__globals__,
        **inspect.getclosurevars(attempt.answer).nonlocals,
    }
    for name in FORGOTTEN:
        surroundings[f"_forgotten_{name}"] = getattr(_maths, name, None) or getattr(np, name)
    variables = [name for name in attempt.answer.__code__.co_varnames if name.isidentifier()]
    variables += attempt.answer.__code__.co_cellvars
    for edits in (likely_edits, bolder_edits):
        for parent, node in _nodes(function):
            for cause, replacement in edits(node, variables):
                if time.monotonic() > deadline:
                    return None
                with _replaced(parent, node, replacement):
                    edited = _compiled(function, surroundings)
                if edited and _passes_all(edited, attempt):
                    return cause, _excerpt(parent, node)
    return None


def returns_inside_loop(answer: Any) -> bool:
    """Whether a loop ends in a return that no `if` guards, and that no `continue` can pass."""
    return any(
        isinstance(loop.body[-1], ast.Return)
        and not any(isinstance(node, ast.Continue) for node in ast.walk(loop))
        for loop in ast.walk(_syntax_of(answer))
        if isinstance(loop, ast.For | ast.While)
    )


def _syntax_of(answer: Any) -> ast.FunctionDef:
    lines, _ = inspect.findsource(answer)
    first_line = answer.__code__.co_firstlineno
    (node,) = [
        node
        for node in ast.walk(ast.parse("".join(lines)))
        if isinstance(node, ast.FunctionDef | ast.Lambda) and node.lineno == first_line
    ]
    template: Any = ast.parse("def answer(): return").body[0]
    if isinstance(node, ast.FunctionDef):
        return node
    template.args, template.body[0].value = node.args, node.body
    return template


def _nodes(function: ast.FunctionDef) -> list[tuple[ast.AST, ast.AST]]:
    return [
        (parent, node) for parent in ast.walk(function) for node in ast.iter_child_nodes(parent)
    ]


@contextmanager
def _replaced(parent: ast.AST, node: ast.AST, replacement: Any) -> Iterator[None]:
    original = dict(ast.iter_fields(parent))
    for name, value in original.items():
        if value is node:
            setattr(parent, name, replacement)
        elif isinstance(value, list) and node in value:
            setattr(parent, name, [replacement if part is node else part for part in value])
    try:
        yield
    finally:
        vars(parent).update(original)


def _compiled(function: ast.FunctionDef, surroundings: dict[str, Any]) -> Any:
    namespace = dict(surroundings)
    try:
        module = ast.fix_missing_locations(ast.Module([function], []))
        exec(compile(module, "<edited answer>", "exec"), namespace)
    except Exception:  # Not every edit makes sense in every place.
        return None
    return namespace[function.name]


def _passes_all(edited: Any, attempt: Attempt) -> bool:
    exercise = attempt.exercise
    trial = Trial(0.02 + 10 * sum(run.seconds for run in attempt.runs), characters=0)
    failing_first = dict.fromkeys([*attempt.failing, *range(len(exercise.cases))])
    return all(
        passes(trial.run(edited, exercise, exercise.cases[at]), attempt.right[at], exercise)
        for at in failing_first
    )


def _excerpt(parent: ast.AST, node: ast.AST) -> str:
    """A lone name or number is hard to find, so it is shown in its setting."""
    lone = isinstance(node, ast.Name | ast.Constant | ast.Attribute | ast.keyword)
    return ast.unparse(parent if lone else node).splitlines()[0][:200]
