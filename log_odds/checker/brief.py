"""Values and errors, written briefly for a verdict."""

import inspect
import reprlib
from collections.abc import Mapping
from itertools import islice
from typing import Any

import numpy as np

from log_odds.checker.task import Deferred

MOST = 12
_short = reprlib.Repr()
_short.maxstring = _short.maxother = 60


def brief(value: Any, depth: int = 0) -> str:
    if depth > 3:  # A list can contain itself.
        return "..."
    if isinstance(value, Deferred):
        return value.shown_as or brief(value.make())
    if hasattr(value, "columns"):
        table = value.rename_axis(index=None, columns=None)
        return "\n" + table.to_string(max_rows=MOST, max_cols=MOST, float_format=brief)
    if isinstance(value, Mapping) or hasattr(value, "to_dict"):
        entries = islice(value.items(), MOST + 1)
        text = _listed("{}", [f"{brief(key)}: {brief(part, depth + 1)}" for key, part in entries])
        return text if isinstance(value, Mapping) else f"Series({text})"
    if hasattr(value, "__array__") and not inspect.isclass(value):
        array = np.asarray(value)
        corner = tuple(slice(MOST + 1) for _ in array.shape)
        value = array[corner].tolist() if array.ndim else array.item()
    if isinstance(value, list | tuple):
        parts = [brief(part, depth + 1) for part in value[: MOST + 1]]
        return _listed("()" if isinstance(value, tuple) else "[]", parts)
    if isinstance(value, float):
        return f"{value:z.7g}"  # With the z, negative zero is written 0.
    return _short.repr(value)


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"[:500]


def _listed(brackets: str, parts: list[str]) -> str:
    shown = parts if len(parts) <= MOST else [*parts[:MOST], "..."]
    return brackets[0] + ", ".join(shown) + brackets[1]
