"""WebAssembly has no flag for an overflow, so NumPy cannot warn of one. Some checks depend on it.

The exponentials, which are what overflows in this course, are therefore watched by their results.
"""

import ast
import builtins
import sys
import warnings
from typing import Any

import numpy as np

WATCHED = ["exp", "exp2", "expm1", "cosh", "sinh", "power", "pow", "float_power"]
POWER = "__watched_power__"


def watch_for_overflow() -> None:
    if sys.platform == "emscripten" and not hasattr(builtins, POWER):
        for name in WATCHED:
            setattr(np, name, _Watched(getattr(np, name)))
    setattr(builtins, POWER, _power)


class _Watched:
    __module__ = "numpy"

    def __init__(self, ufunc: np.ufunc) -> None:
        self._ufunc = ufunc

    def __call__(self, *given: Any, **options: Any) -> Any:
        result = self._ufunc(*given, **options)
        _report(self._ufunc.__name__, result, given[: self._ufunc.nin], options.get("where", True))
        return result

    def __getattr__(self, name: str) -> Any:
        return getattr(self._ufunc, name)

    def __repr__(self) -> str:
        return repr(self._ufunc)


def _power(base: Any, exponent: Any) -> Any:
    result = base**exponent
    _report("power", result, (base, exponent), True)
    return result


class WatchPowers(ast.NodeTransformer):
    """Sends `a ** z` through the same watch. `z ** 2` is no exponential, and is left as it is."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Pow) or isinstance(node.right, ast.Constant):
            return node
        call = ast.Call(ast.Name(POWER, ast.Load()), [node.left, node.right], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))


def _report(name: str, result: Any, inputs: tuple[Any, ...], where: Any) -> None:
    if np.asarray(result).dtype.kind != "f" or not np.isinf(result).any():
        return
    overflowed = np.isinf(result) & where
    for value in inputs:  # Zero to a negative power is a division by zero, and no overflow.
        overflowed = overflowed & np.isfinite(value) & np.not_equal(value, 0)
    if np.any(overflowed):
        message, wish = f"overflow encountered in {name}", np.geterr()["over"]
        if wish == "raise":
            raise FloatingPointError(message)
        if wish != "ignore":
            warnings.warn(message, RuntimeWarning, stacklevel=3)
