"""WebAssembly has no flag for an overflow, so NumPy cannot warn of one. Some checks depend on it.

The exponentials, which are what overflows in this course, are therefore watched by their results.
"""

import math
import warnings
from typing import Any

import numpy as np

WATCHED = ["exp", "exp2", "expm1", "cosh", "sinh", "power", "pow", "float_power"]


def watch_for_overflow() -> None:
    for name in WATCHED:
        setattr(np, name, _Watched(getattr(np, name)))
    for module in (np, math):
        vars(module)["e"] = _E(math.e)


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


class _E(float):
    """For `np.e ** z`."""

    def __pow__(self, exponent: Any, modulus: None = None) -> Any:
        result = float(self) ** exponent
        _report("power", result, (exponent,), True)
        return result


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
