"""What can be read from an answer's code, without running it."""

import ast
import dis
import inspect
from collections.abc import Iterator
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any

# Python adds or omits these according to the surroundings of the same source.
BOOKKEEPING = {"EXTENDED_ARG", "NOP", "PUSH_NULL", "RESUME"}


def functions_of(answer: Any) -> list[FunctionType]:
    """The function itself, or the methods of a class."""
    members = vars(answer).values() if inspect.isclass(answer) else [answer]
    return [member for member in members if inspect.isfunction(member)]


def is_stub(answer: Any) -> bool:
    """Whether the function, or each method but `__init__`, is still `return ...`."""
    written = [function for function in functions_of(answer) if function.__name__ != "__init__"]
    return bool(written) and all(same_code(function, lambda: ...) for function in written)


def same_code(answer: Any, other: Any) -> bool:
    """Whether two functions differ in nothing but their layout, comments and annotations."""
    return inspect.isfunction(answer) and _steps(answer.__code__) == _steps(other.__code__)


def returns_something(answer: Any) -> bool:
    """Whether the function has a return with more than None after it."""
    steps = list(dis.get_instructions(answer))
    return any(
        step.opname == "RETURN_VALUE" and (before.opname, before.argval) != ("LOAD_CONST", None)
        for before, step in pairwise(steps)
    )


def unused_parameters(answer: Any, count: int) -> list[str]:
    """Those of the first `count` parameters whose values the function never reads."""
    if not inspect.isfunction(answer):
        return []
    code = answer.__code__
    read = set(code.co_cellvars)
    for step in dis.get_instructions(code):
        if "LOAD_FAST" in step.opname:
            read.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    return [name for name in code.co_varnames[: min(count, code.co_argcount)] if name not in read]


def globals_used(answer: Any) -> dict[str, Any]:
    """What the answer takes from its notebook, directly or through other functions there."""
    found: dict[str, Any] = {}
    waiting = functions_of(answer)
    while waiting:
        function = waiting.pop()
        for step in _instructions(function.__code__):
            name = step.argval
            if step.opname == "LOAD_GLOBAL" and name in function.__globals__ and name not in found:
                found[name] = function.__globals__[name]
                others = functions_of(found[name])
                waiting += [other for other in others if other.__globals__ is function.__globals__]
    return found


def missing_self(answer: Any) -> list[str]:
    """The attributes and methods of a class that its methods use as if they were plain names."""
    steps = _steps_of(answer)
    own = {step.argval for step in steps if step.opname == "STORE_ATTR"} | set(vars(answer))
    return [step.argval for step in steps if step.opname == "LOAD_GLOBAL" and step.argval in own]


def modules_imported(answer: Any) -> list[str]:
    """The modules that the answer imports in its own body."""
    return [step.argval for step in _steps_of(answer) if step.opname == "IMPORT_NAME"]


def nodes_of(answer: Any) -> Iterator[ast.AST]:
    """The syntax of the answer, and of its notebook's functions that it calls."""
    own = functions_of(answer)
    used = [function for value in globals_used(answer).values() for function in functions_of(value)]
    for function in own + [one for one in used if one.__globals__ is own[0].__globals__]:
        lines, _ = inspect.findsource(function)
        for node in ast.walk(ast.parse("".join(lines))):
            is_function = isinstance(node, ast.FunctionDef | ast.Lambda)
            if is_function and getattr(node, "lineno", 0) == function.__code__.co_firstlineno:
                yield from ast.walk(node)


def _steps_of(answer: Any) -> list[dis.Instruction]:
    return [step for function in functions_of(answer) for step in _instructions(function.__code__)]


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            yield from _instructions(step.argval)
        else:
            yield step


def _steps(code: CodeType) -> list[tuple[str, Any]]:
    return [
        (step.opname.replace("METHOD", "ATTR"), None if step.opcode in dis.hasjrel else step.argval)
        for step in _instructions(code)
        if step.opname not in BOOKKEEPING
    ]
